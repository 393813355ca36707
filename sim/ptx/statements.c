// The body of a function.
#include "ptx/parser.h"

#define MAX_NESTING 64
#define MAX_OPERANDS 4096

// A number, or a name with perhaps an offset.
Operand parse_value(Parser *p) {
    Operand value = {.kind = SINK};
    if (p->kind == NUMBER || looking_at(p, "-")) {
        value = expect_number(p);
    } else if (skip_if(p, "WARP_SZ")) {
        value = (Operand){.kind = INTEGER, .value = 32};
    } else if (p->kind == WORD &&
               look_up(p, p->token.chars, p->scope, &value) &&
               value.kind == REGISTER) {
        advance(p);
    } else if (!skip_if(p, "_")) {
        value = (Operand){.kind = OTHER_NAME, .name = expect_word(p)};
    }
    if (skip_if(p, "+") || looking_at(p, "-"))
        value.value += expect_number(p).value;
    return value;
}

static const char *closer_of(Parser *p) {
    return skip_if(p, "{")   ? "}"
           : skip_if(p, "(") ? ")"
           : skip_if(p, "[") ? "]"
                             : NULL;
}

static void parse_operand(Parser *p, Operand form, unsigned depth) {
    const char *closer = closer_of(p);
    if (depth > 2 || p->operands.count >= MAX_OPERANDS)
        refuse(p, "an instruction's operands are too many or too deep");
    if (closer) {
        form.is_address |= *closer == ']';
        form.in_brackets = true;
        if (ends_at(p, closer))
            return;
        do
            parse_operand(p, form, depth + 1);
        while (skip_if(p, ","));
        expect(p, closer);
        return;
    }
    bool negated = skip_if(p, "!");
    Operand operand = parse_value(p);
    operand.negated = negated;
    operand.position = form.position;
    operand.is_address = form.is_address;
    operand.in_brackets = form.in_brackets;
    *PUSH(p->operands) = operand;
}

static void parse_operands(Parser *p, Statement *statement) {
    p->operands.count = 0;
    Operand form = {0};
    while (!ends_at(p, ";")) {
        if (p->operands.count > 0 && !skip_if(p, "|")) {
            expect(p, ",");
            form.position += form.position < UINT8_MAX;
        }
        parse_operand(p, form, 0);
    }
    statement->operand_count = (unsigned)p->operands.count;
    statement->operands = arena_copy(&p->module->arena, p->operands.items,
                                     p->operands.count * sizeof(Operand));
    for (unsigned i = 0; i < statement->operand_count; i++)
        resolve_later(p, &statement->operands[i],
                      starts_with(statement->name, "call"));
}

static void parse_instruction(Parser *p, const char *name, Operand guard) {
    Statement statement = {.name = name, .guard = guard, .place = p->place};
    // Inline assembly may leave a gap before a modifier.
    while (p->kind == DIRECTIVE) {
        size_t length = strlen(statement.name);
        if (length > 200)
            refuse(p, "an instruction's name is too long");
        char *longer =
            arena_take(&p->module->arena, length + p->token.length + 1);
        memcpy(longer, statement.name, length + 1);
        memcpy(longer + length, p->token.chars, p->token.length + 1);
        statement.name = longer;
        advance(p);
    }
    parse_operands(p, &statement);
    *PUSH(p->function->statements) = statement;
}

static void parse_guarded(Parser *p) {
    bool negated = skip_if(p, "!");
    Operand guard = parse_value(p);
    if (guard.kind != REGISTER)
        refuse(p, "a guard is not a register");
    guard.negated = negated;
    parse_instruction(p, expect_word(p), guard);
}

static void parse_label_or_instruction(Parser *p) {
    const char *word = expect_word(p);
    unsigned next = (unsigned)p->function->statements.count;
    if (skip_if(p, ":"))
        declare(p, word, (Operand){.kind = LABEL, .index = next}, 0);
    else
        parse_instruction(p, word, (Operand){.kind = SINK});
}

// Our own compiler has no DWARF. It tells the checks what they need in pragmas,
// which ptxas passes over:
//
//     "cudasim variable SYMBOL, NAME, STRIDE, ..."
//     "cudasim subscript.read BYTES, SYMBOL, LEVEL"
//     "cudasim defined REGISTER, REGISTER"
//
// The last two are instructions. One keeps a subscript within its row, and the
// other says that a register has a value.
static void parse_pragma(Parser *p) {
    const char *start = "\"cudasim ", *resume = p->at;
    if (p->kind == STRING && starts_with(p->token.chars, start)) {
        char *text =
            arena_string(&p->module->arena, p->token.chars, p->token.length);
        text[p->token.length - 1] = ';';
        p->at = text + strlen(start);
        advance(p);
        if (skip_if(p, "variable"))
            parse_declaration(p);
        else
            parse_instruction(p, expect_word(p), (Operand){.kind = SINK});
        p->at = p->is_refused ? p->at : resume;
        advance(p);
    }
    skip_past(p, ";");
}

// Reads from just after an opening brace to just after its closing one.
void parse_body(Parser *p, unsigned depth) {
    if (depth > MAX_NESTING)
        refuse(p, "braces are nested more than %d deep", MAX_NESTING);
    uint64_t parameter_top = p->parameter_top;
    open_scope(p);
    while (!ends_at(p, "}")) {
        if (p->kind == WORD)
            parse_label_or_instruction(p);
        else if (skip_if(p, ".loc"))
            parse_loc(p);
        else if (skip_if(p, "@"))
            parse_guarded(p);
        else if (skip_if(p, "{"))
            parse_body(p, depth + 1);
        else if (skip_if(p, ".reg"))
            parse_registers(p);
        else if (at_variable(p))
            parse_variables(p, false);
        else if (skip_if(p, ".branchtargets"))
            parse_instruction(p, "branchtargets", (Operand){.kind = SINK});
        else if (skip_if(p, ".pragma"))
            parse_pragma(p);
        else if (skip_if(p, ".callprototype") || skip_if(p, ".calltargets"))
            skip_past(p, ";");
        else if (!skip_if(p, ";"))
            expect(p, "an instruction");
    }
    close_scope(p);
    p->parameter_top = parameter_top;
}
