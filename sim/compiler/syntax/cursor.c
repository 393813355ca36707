// Moves through the tokens.
#include "compiler/syntax/parser.h"

Parser parser;
Translation translation;

static const char common_keywords[] =
    "auto break case char const continue default do double else enum extern "
    "float for goto if inline int long register return short signed sizeof "
    "static struct switch typedef union unsigned void volatile while asm "
    "typeof _Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn "
    "_Static_assert _Thread_local __asm __asm__ __attribute __attribute__ "
    "__alignof __alignof__ __const __const__ __extension__ __inline __inline__ "
    "__int128 __restrict __restrict__ __signed__ __thread __typeof __typeof__ "
    "__volatile __volatile__ __auto_type __builtin_va_list";

static const char cuda_keywords[] =
    "alignas alignof bool catch char16_t char32_t class const_cast constexpr "
    "decltype delete dynamic_cast explicit false friend mutable namespace new "
    "noexcept nullptr operator private protected public reinterpret_cast "
    "static_assert static_cast template this thread_local throw true try "
    "typeid typename using virtual wchar_t __align__ __constant__ __device__ "
    "__forceinline__ __global__ __grid_constant__ __host__ __launch_bounds__ "
    "__managed__ __maxnreg__ __cluster_dims__ __noinline__ __shared__";

// A list of words is searched often, so each becomes a table at its first use.
static const Map *table_of(const char *words) {
    static Map tables;
    Map *table = map_get(&tables, words);
    if (table)
        return table;
    table = NEW(Map);
    for (const char *word = words; *word;) {
        size_t length = strcspn(word, " ");
        map_put(table, intern_bytes(word, length), table);
        word += length + (word[length] == ' ');
    }
    map_put(&tables, words, table);
    return table;
}

bool is_among(const Token *token, const char *words) {
    return map_get(table_of(words), token->text) != NULL;
}

bool is_identifier(const Token *token) {
    if (token->kind != TOKEN_NAME || is_among(token, common_keywords))
        return false;
    return !is_among(token, translation.is_cuda ? cuda_keywords : "restrict");
}

const Token *following(const Token *token) {
    return token->kind == TOKEN_END ? token : token + 1;
}

const Token *take_token(void) {
    const Token *token = parser.token;
    parser.token = following(token);
    return token;
}

bool next_is(const char *text) {
    return token_is(following(parser.token), text);
}

bool consume(const char *text) {
    if (!looking_at(text))
        return false;
    take_token();
    return true;
}

bool consume_cuda(const char *keyword) {
    return translation.is_cuda && consume(keyword);
}

// Just past the previous token, if the next is on another line: that is where
// something was left out.
static Location place_of_omission(bool is_always_behind) {
    if (parser.token == translation.first)
        return here();
    const Token *previous = parser.token - 1;
    Location at = previous->at;
    if (!is_always_behind && at.source == here().source &&
        at.line == here().line)
        return here();
    at.column += (uint32_t)strlen(previous->text);
    return at;
}

static const char *upcoming_words(void) {
    if (parser.token->kind == TOKEN_END)
        return "at the end of the file";
    return intern_format("before '%.40s'", parser.token->text);
}

void expected(const char *what) {
    refuse_unsupported_keyword(parser.token);
    error_at(parser.token->kind == TOKEN_END ? place_of_omission(true) : here(),
             "expected %s %s", what, upcoming_words());
}

void expect_token(const char *text) {
    if (consume(text))
        return;
    refuse_unsupported_keyword(parser.token);
    error_at(place_of_omission(same(text, ";")), "expected '%s' %s", text,
             upcoming_words());
}

static const char *closing_of(const Token *opening) {
    return token_is(opening, "(") ? ")" : token_is(opening, "[") ? "]" : "}";
}

void expect_closing(const Token *opening) {
    if (!looking_at(closing_of(opening)))
        note_at(opening->at, "to match this '%s'", opening->text);
    expect_token(closing_of(opening));
}

void expect_closing_angle(void) {
    if (!looking_at(">>")) {
        expect_token(">");
        return;
    }
    if (parser.is_between_angles)
        take_token();
    parser.is_between_angles = !parser.is_between_angles;
}

const Token *expect_identifier(const char *what) {
    if (is_identifier(parser.token))
        return take_token();
    refuse_unsupported_keyword(parser.token);
    if (parser.token->kind == TOKEN_NAME)
        error_at(here(), "expected %s, but '%s' is a keyword", what,
                 parser.token->text);
    expected(what);
}

const Token *after_brackets(const Token *opening) {
    const char *closing = closing_of(opening);
    size_t depth = 0;
    for (const Token *token = opening; token->kind != TOKEN_END; token++) {
        if (token->text == opening->text)
            depth++;
        else if (token_is(token, closing) && --depth == 0)
            return token + 1;
    }
    error_at(opening->at, "this '%s' has no matching '%s'", opening->text,
             closing);
}

// If they end halfway through a >>, that is what comes after them.
const Token *after_angles(const Token *opening) {
    const Token *token = opening + 1;
    for (int depth = 1; depth > 0 && token->kind != TOKEN_END;) {
        if (token_is(token, ">>") && depth == 1)
            break;
        depth += token_is(token, "<") - token_is(token, ">") -
                 2 * token_is(token, ">>");
        token = token_is(token, "(") ? after_brackets(token) : token + 1;
    }
    return token;
}

void skip_brackets(void) {
    if (!is_among(parser.token, "( [ {"))
        expect_token("(");
    parser.token = after_brackets(parser.token);
}

Deferred *defer_here(void) {
    Deferred *deferred = NEW(Deferred);
    *deferred = (Deferred){.token = parser.token, .scope = parser.scope};
    if (!is_builtin(here()))
        deferred->horizon =
            parser.horizon ? parser.horizon : translation.serial;
    return deferred;
}

// The commas in f<a, b> end nothing.
static bool opens_template_arguments(void) {
    const Entity *entity = is_identifier(parser.token) && next_is("<")
                               ? look_up_name(parser.token->text)
                               : NULL;
    return entity && entity->kind == ENTITY_FUNCTIONS;
}

Deferred *defer_until(const char *words) {
    Deferred *deferred = defer_here();
    size_t angles = 0;
    while (parser.token->kind != TOKEN_END &&
           !is_among(parser.token, ") ] } ;") &&
           (angles || !is_among(parser.token, words))) {
        if (opens_template_arguments())
            angles++;
        else if (angles && looking_at(">"))
            angles--;
        if (is_among(parser.token, "( [ {"))
            skip_brackets();
        else
            take_token();
    }
    return deferred;
}

Parser jump_to(const Deferred *deferred) {
    Parser saved = parser;
    parser = (Parser){.token = deferred->token,
                      .scope = deferred->scope,
                      .horizon = deferred->horizon};
    return saved;
}

void enter_construct(void) {
    if (++translation.nesting > MAX_CONSTRUCT_NESTING)
        refuse_at(here(), "constructs nested more than %d deep",
                  MAX_CONSTRUCT_NESTING);
}

void leave_construct(void) {
    translation.nesting--;
}
