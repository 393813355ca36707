// What is checked once a file has been parsed.
#pragma once
#include "compiler/constant.h"
#include "compiler/diagnostics.h"

// spaces.c. These reject what nvcc does of code that runs on one side and uses
// what belongs to the other. The second also puts the values of the host's
// constants in place of their names in device code.
void check_host_code(const Unit *unit, const CompilerOptions *options);
void check_device_code(const Unit *unit, const CompilerOptions *options);

// warnings.c
void give_warnings(const Unit *unit);

// formats.c
void check_format_arguments(const Expression *call);

// flow.c
bool can_reach_end(const Statement *body);

// What an object is a member or an element of, at the outermost; or itself.
static inline const Expression *whole_object(const Expression *part) {
    while (part->kind == EXPRESSION_MEMBER ||
           (part->kind == EXPRESSION_INDEX &&
            part->left->type->kind == TYPE_ARRAY))
        part = part->left;
    return part;
}

static inline const Expression *without_conversions(const Expression *value) {
    while (value->kind == EXPRESSION_CONVERT && !value->is_cast)
        value = value->left;
    return value;
}
