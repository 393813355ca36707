// Writes PTX.
#pragma once
#include "compiler/codegen/link.h"

typedef struct {
    const Target *target;
    Text text;
    LIST(const char *) paths; // file number n is paths.items[n - 1]
    unsigned serial;

    // Of the function in hand. One register past the others is spare, for
    // exchanges, and the next is never written.
    const Function *function;
    unsigned spare_register;
    Location location;
} Printer;

// ---- print_text.c

// Like printf, but fast, and with these conversions:
//   %s  a string                  %u  an unsigned     %U  a uint64_t
//   %v  a Value, as an operand    %o  an Object's name
//   %i  a name from the source, with _ for each byte that PTX forbids
//   %r  a register: its Kind, then its number
//   %b  a Block's label           %a  the address of an access
void put(Printer *p, const char *format, ...);
void put_bytes(Printer *p, const char *bytes, size_t length);
void put_location(Printer *p, Location location);
unsigned file_number(Printer *p, const Source *source);

const char *type_name(Kind kind, bool is_signed); // as in add.s32
const char *bits_name(Kind kind);                 // as in and.b32
const char *sized_name(Kind kind, unsigned size, bool is_signed);
const char *space_name(Space space);

// ---- print_instructions.c, print_asm.c and print_function.c

void print_instruction(Printer *p, const Value *value);
void print_asm(Printer *p, const Value *value);
void print_heading(Printer *p, const Function *function);
void print_function(Printer *p, Function *function);
