// asm("..." : outputs : inputs : clobbers), which holds PTX.
#include "compiler/syntax/declarations.h"

static const char *parse_text(void) {
    if (parser.token->kind != TOKEN_STRING)
        expected("text in quotes");
    return take_token()->string.bytes;
}

static AsmOperand parse_operand(bool is_output) {
    if (looking_at("["))
        refuse_at(here(), "named operands of asm");
    Location at = here();
    AsmOperand operand = {.constraint = parse_text()};
    Expression *value = parse_parenthesised();
    if (is_output !=
        (operand.constraint[0] == '=' || operand.constraint[0] == '+'))
        error_at(at, "the constraint of an output, and only of an output, "
                     "begins with = or +");
    if (is_output && (!value->is_lvalue || is_const(value->type)))
        error_at(value->location,
                 "an output of asm must be something that can be changed");
    operand.value =
        is_output ? as_object(value) : full_expression(as_value(value));
    if (!is_scalar(operand.value->type))
        error_at(value->location,
                 "an operand of asm must be a number or a pointer");
    return operand;
}

// Passes the colon before a section. Two may be one token.
static bool consume_colon(bool *has_half) {
    if (!looking_at("::"))
        return consume(":");
    *has_half = !*has_half;
    if (!*has_half)
        take_token();
    return true;
}

static void parse_sections(Statement *statement) {
    enum { OUTPUTS, INPUTS, CLOBBERS };
    Asm *assembly = statement->assembly;
    bool has_half = false;
    for (int section = OUTPUTS; section <= CLOBBERS && consume_colon(&has_half);
         section++) {
        if (is_among(parser.token, ": :: )"))
            continue;
        do {
            if (section == CLOBBERS) {
                assembly->clobbers_memory |= same(parse_text(), "memory");
                continue;
            }
            AsmOperand operand = parse_operand(section == OUTPUTS);
            statement->depth =
                (unsigned)larger(statement->depth, operand.value->depth + 1);
            if (section == OUTPUTS)
                *PUSH(assembly->outputs) = operand;
            else
                *PUSH(assembly->inputs) = operand;
        } while (consume(","));
    }
}

void parse_asm(void) {
    Statement *statement = new_statement(STATEMENT_ASM, take_token()->at);
    Asm *assembly = statement->assembly = NEW(Asm);
    assembly->is_volatile = consume_qualifiers() & QUALIFIER_VOLATILE;
    if (looking_at("goto"))
        refuse_at(here(), "asm goto");
    const Token *opening = parser.token;
    expect_token("(");
    assembly->text = parse_text();
    parse_sections(statement);
    expect_closing(opening);
    expect_token(";");
    if (*assembly->text && parser.body->function->runs == RUNS_ON_HOST &&
        !is_builtin(statement->location))
        refuse_at(statement->location, "assembly in host code");
    emit_statement(statement);
}
