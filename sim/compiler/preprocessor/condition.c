// The arithmetic of #if, in which every integer has 64 bits.
#include "compiler/preprocessor/preprocessor.h"

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Integer;

typedef struct {
    Preprocessor *preprocessor;
    Token next;
    unsigned unevaluated; // how many of &&, || and ?: leave this part out
} Condition;

static Lexemes read_query_operand(Preprocessor *preprocessor,
                                  const Lexeme *name) {
    Lexemes operand = {0};
    Lexeme lexeme = next_unexpanded(preprocessor);
    if (is_punctuator(&lexeme, "("))
        while ((lexeme = next_unexpanded(preprocessor)).kind != LEXEME_END) {
            if (is_punctuator(&lexeme, ")"))
                return operand;
            *PUSH(operand) = lexeme;
        }
    error_at(name->at, "%s needs an operand in parentheses", name->text);
}

// The answer about attributes and built-in functions is no, which leads a
// program to its portable code.
static bool answer_query(Preprocessor *preprocessor, const Lexeme *name) {
    Lexemes operand = read_query_operand(preprocessor, name);
    bool answer = same(name->text, "__has_include") &&
                  can_include(preprocessor, name->at, operand);
    free(operand.items);
    return answer;
}

static bool answer_defined(Preprocessor *preprocessor, Location at) {
    Lexeme name = next_unexpanded(preprocessor);
    bool has_parentheses = is_punctuator(&name, "(");
    if (has_parentheses)
        name = next_unexpanded(preprocessor);
    if (name.kind != LEXEME_NAME)
        error_at(at, "'defined' must be followed by the name of a macro");
    if (has_parentheses) {
        Lexeme closing = next_unexpanded(preprocessor);
        if (!is_punctuator(&closing, ")"))
            error_at(name.at, "expected ')' after '%s'", name.text);
    }
    return find_macro(preprocessor, name.text);
}

static bool value_of_name(Preprocessor *preprocessor, const Lexeme *name) {
    if (same(name->text, "defined"))
        return answer_defined(preprocessor, name->at);
    Macro *macro = find_macro(preprocessor, name->text);
    if (macro && macro->kind == MACRO_QUERY)
        return answer_query(preprocessor, name);
    return preprocessor->language == LANGUAGE_CUDA && same(name->text, "true");
}

static void advance(Condition *condition) {
    Preprocessor *preprocessor = condition->preprocessor;
    Lexeme lexeme = next_expanded(preprocessor);
    if (lexeme.kind == LEXEME_STRING)
        error_at(lexeme.at, "#if works with integers, and not with strings");
    condition->next = token_of(&lexeme, preprocessor->language);
    if (condition->next.kind == TOKEN_NAME) {
        condition->next.kind = TOKEN_INTEGER;
        condition->next.integer = value_of_name(preprocessor, &lexeme);
    }
}

static bool accept(Condition *condition, const char *text) {
    bool is_next = token_is(&condition->next, text);
    if (is_next)
        advance(condition);
    return is_next;
}

static NO_RETURN void reject(const Condition *condition, const char *wanted) {
    const Token *next = &condition->next;
    if (next->kind == TOKEN_END)
        error_at(next->at, "this condition ends too soon: expected %s", wanted);
    if (token_is(next, "="))
        error_at(next->at, "to compare two values, write == and not =");
    error_at(next->at, "expected %s in this condition, but found '%s'", wanted,
             next->text);
}

static Integer read_conditional(Condition *condition);

static Integer read_primary(Condition *condition) {
    Token token = condition->next;
    if (accept(condition, "(")) {
        Integer value = read_conditional(condition);
        while (accept(condition, ","))
            value = read_conditional(condition);
        if (!accept(condition, ")"))
            reject(condition, "')'");
        return value;
    }
    if (token.kind != TOKEN_INTEGER && token.kind != TOKEN_CHARACTER)
        reject(condition, "an integer");
    advance(condition);
    bool is_unsigned =
        token.kind == TOKEN_INTEGER &&
        (token.integer > INT64_MAX ||
         (token.literal != LITERAL_INT && strpbrk(token.text, "uU")));
    return (Integer){token.integer, is_unsigned};
}

static Integer read_unary(Condition *condition) {
    enter_nesting(condition->next.at);
    Integer value;
    if (accept(condition, "+")) {
        value = read_unary(condition);
    } else if (accept(condition, "-")) {
        value = read_unary(condition);
        value.bits = -value.bits;
    } else if (accept(condition, "~")) {
        value = read_unary(condition);
        value.bits = ~value.bits;
    } else if (accept(condition, "!")) {
        value = (Integer){!read_unary(condition).bits, false};
    } else {
        value = read_primary(condition);
    }
    leave_nesting();
    return value;
}

// As in gcc, a negative count shifts the other way.
static Integer shifted(Integer value, Integer count, bool is_left) {
    if (!count.is_unsigned && (int64_t)count.bits < 0) {
        is_left = !is_left;
        count.bits = -count.bits;
    }
    bool is_negative = !value.is_unsigned && (int64_t)value.bits < 0;
    uint64_t fill = is_negative && !is_left ? UINT64_MAX : 0;
    if (count.bits >= 64)
        value.bits = fill;
    else if (is_left)
        value.bits <<= count.bits;
    else
        value.bits = ((value.bits ^ fill) >> count.bits) ^ fill;
    return value;
}

static uint64_t divided(uint64_t a, uint64_t b, bool is_unsigned) {
    if (!b)
        return 0;
    if (is_unsigned)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static Integer applied(const char *sign, Integer left, Integer right) {
    uint64_t a = left.bits, b = right.bits;
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    bool is_less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    if (same(sign, "<<") || same(sign, ">>"))
        return shifted(left, right, sign[0] == '<');
    int index = word_index("< >= <= > == != && ||", sign);
    if (index >= 0) {
        bool truths[] = {is_less,
                         !is_less,
                         is_less || a == b,
                         !is_less && a != b,
                         a == b,
                         a != b,
                         a && b,
                         a || b};
        return (Integer){truths[index], false};
    }
    uint64_t quotient = divided(a, b, is_unsigned);
    uint64_t results[] = {a + b, a - b, a * b, quotient, a - quotient * b,
                          a & b, a | b, a ^ b};
    return (Integer){results[word_index("+ - * / % & | ^", sign)], is_unsigned};
}

// Higher binds more tightly, and 0 is not a binary operator.
static size_t precedence_of(const Token *token) {
    static const char *const levels[] = {"||",  "&&",    "|",         "^",
                                         "&",   "== !=", "< > <= >=", "<< >>",
                                         "+ -", "* / %"};
    for (size_t i = 0; i < COUNT(levels); i++)
        if (word_index(levels[i], token->text) >= 0)
            return i + 1;
    return 0;
}

static Integer read_binary(Condition *condition, size_t weakest) {
    Integer left = read_unary(condition);
    while (precedence_of(&condition->next) >= weakest) {
        Token sign = condition->next;
        advance(condition);
        bool is_decided = token_is(&sign, left.bits ? "||" : "&&");
        condition->unevaluated += is_decided;
        Integer right = read_binary(condition, precedence_of(&sign) + 1);
        condition->unevaluated -= is_decided;
        if (!right.bits && !condition->unevaluated &&
            (token_is(&sign, "/") || token_is(&sign, "%")))
            error_at(sign.at, "this condition divides by zero");
        left = applied(sign.text, left, right);
    }
    return left;
}

static Integer read_branch(Condition *condition, bool is_taken) {
    enter_nesting(condition->next.at);
    condition->unevaluated += !is_taken;
    Integer value = read_conditional(condition);
    condition->unevaluated -= !is_taken;
    leave_nesting();
    return value;
}

static Integer read_conditional(Condition *condition) {
    Integer test = read_binary(condition, 1);
    if (!accept(condition, "?"))
        return test;
    Integer first = read_branch(condition, test.bits);
    if (!accept(condition, ":"))
        reject(condition, "':'");
    Integer second = read_branch(condition, !test.bits);
    return (Integer){test.bits ? first.bits : second.bits,
                     first.is_unsigned || second.is_unsigned};
}

bool is_condition_true(Preprocessor *preprocessor, Location at, Lexemes line) {
    if (!line.count)
        error_at(at, "expected a condition");
    Condition condition = {.preprocessor = preprocessor};
    begin_isolation(preprocessor, line);
    advance(&condition);
    Integer value = read_conditional(&condition);
    if (token_is(&condition.next, "("))
        error_at(condition.next.at, "#if cannot use sizeof or call a function; "
                                    "it knows only numbers and macros");
    if (condition.next.kind != TOKEN_END)
        reject(&condition, "an operator");
    end_isolation(preprocessor);
    return value.bits;
}
