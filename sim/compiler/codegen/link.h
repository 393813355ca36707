// One side of a program, host or device, with the names of all its files
// matched up.
#pragma once
#include "compiler/codegen/codegen.h"
#include "compiler/codegen/ir.h"

typedef LIST(Object *) Objects;

typedef struct {
    Target target;
    const Units *units;
    Map unit_numbers; // from 1, for each symbol
    Map definitions;  // the symbol for each name that files share
    Map objects;      // for each name, or string
    unsigned serial;  // tells apart what would have the same name
} Program;

// ---- link.c

void link_units(Program *program);

// For a function or a variable with static storage. It is an error, at the
// place of use, if there is no definition.
Object *object_for(Program *program, const Symbol *symbol, Location use);
Object *string_object(Program *program, const char *text);

// A function that the machine or the library provides. The signature has a
// letter for the result and each parameter: v (void), i (I32) or l (I64).
Object *runtime_function(Program *program, const char *name,
                         const char *signature);

// Whether it defines a kernel, or a device variable that the host can name.
bool is_known_to_runtime(const Symbol *symbol);

// The name of a kernel or a device variable in the device's PTX.
const char *device_name(const Program *program, const Symbol *symbol);

// The definition that all files share, or else the symbol itself.
const Symbol *definition_for(const Program *program, const Symbol *symbol);

// Works out a variable's first value, and the objects that it points to.
void fill_object(Program *program, Object *object);

Kind kind_of(const Type *type);     // NOTHING unless it is a scalar
unsigned rank_of(const Type *type); // how many subscripts it takes

// The machine checks the rows of an array with no more subscripts than this.
#define MAX_DESCRIBED_RANK 4

// ---- start.c

Object *make_entry_point(Program *program);

// ---- statements.c

void lower_function(Program *program, Function *function);

// ---- print_module.c

Text print_module(const Program *program, const Objects *objects);
