// Writes a module: its variables, its functions and the names of its files.
#include "compiler/codegen/print.h"

static int by_offset(const void *a, const void *b) {
    uint64_t left = ((const Pointer *)a)->offset,
             right = ((const Pointer *)b)->offset;
    return (left > right) - (left < right);
}

// An address is given a byte at a time, by masks, so that it can be anywhere.
static void print_pointer(Printer *p, const Pointer *pointer) {
    bool is_generic = !p->target->is_host && !pointer->target->function;
    for (unsigned i = 0; i < 8; i++) {
        put(p, i ? ",0xFF" : "0xFF");
        put_bytes(p, "00000000000000", 2 * i);
        put(p, is_generic ? "(generic(%o)" : "(%o", pointer->target);
        put(p, pointer->addend ? "+%v)" : ")",
            constant_of(I64, (uint64_t)pointer->addend));
    }
}

// Zeros at the end need not be given.
static void print_first_value(Printer *p, const Object *object) {
    const Pointer *pointer = object->pointers.items;
    size_t pointers_left = pointer ? object->pointers.count : 0;
    uint64_t end = object->bytes ? object->size : 0;
    while (end && !object->bytes[end - 1])
        end--;
    if (pointer)
        qsort(object->pointers.items, pointers_left, sizeof *pointer,
              by_offset);
    uint64_t at = 0;
    while (at < end || pointers_left) {
        put(p, at ? "," : " = {");
        if (pointers_left && pointer->offset <= at) {
            print_pointer(p, pointer++);
            pointers_left--;
            at += 8;
        } else {
            put(p, "%u", object->bytes ? (unsigned)object->bytes[at] : 0);
            at++;
        }
    }
    put(p, at ? "}" : "");
}

static void print_variable(Printer *p, Object *object) {
    bool is_managed = !p->target->is_host && object->symbol &&
                      object->symbol->memory == MEMORY_MANAGED;
    if (object->is_extern) {
        put(p, ".extern .shared .align %U .b8 %o[];\n",
            larger(object->alignment, 16), object);
        return;
    }
    put(p, ".%s%s .align %U .u8 %o[%U]", space_name(object->space),
        is_managed ? " .attribute(.managed)" : "", object->alignment, object,
        larger(object->size, 1));
    print_first_value(p, object);
    put(p, ";\n");
}

// Whatever a first value points to has to be declared before it.
static void print_declarations(Printer *p, const Objects *objects) {
    EACH (object, *objects)
        if ((*object)->function && !(*object)->function->is_kernel) {
            print_heading(p, (*object)->function);
            put(p, ";\n");
        }
    EACH (object, *objects)
        if (!(*object)->function && !(*object)->pointers.count)
            print_variable(p, *object);
    for (size_t i = objects->count; i-- > 0;)
        if (objects->items[i]->pointers.count)
            print_variable(p, objects->items[i]);
}

static void print_file(Printer *p, unsigned number) {
    put(p, ".file %u \"", number);
    for (const char *at = p->paths.items[number - 1]; *at; at++) {
        unsigned byte = (unsigned char)*at;
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            put(p, "\\%u%u%u", byte >> 6, byte >> 3 & 7, byte & 7);
        else
            put_bytes(p, at, 1);
    }
    put(p, "\"\n");
}

Text print_module(const Program *program, const Objects *objects) {
    Printer p = {.target = &program->target};
    put(&p, ".version 8.0\n.target %s\n.address_size 64\n\n",
        p.target->is_host ? "host" : "sm_80");
    print_declarations(&p, objects);
    put(&p, "\n");
    EACH (object, *objects)
        if ((*object)->function && (*object)->function->first)
            print_function(&p, (*object)->function);
    for (unsigned number = 1; number <= p.paths.count; number++)
        print_file(&p, number);
    free((void *)p.paths.items);
    return p.text;
}
