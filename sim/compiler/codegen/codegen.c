// Compiles whatever can be reached from main, or from the kernels.
#include "compiler/codegen/link.h"
#include "compiler/codegen/passes.h"
#include "compiler/diagnostics.h"

// What ptxas allows.
#define MAX_SHARED_BYTES (48 << 10)
#define MAX_CONSTANT_BYTES (64 << 10)

// Adds the functions and static variables that an object mentions.
static void add_mentioned(Objects *objects, const Object *object) {
    EACH (pointer, object->pointers)
        *PUSH(*objects) = pointer->target;
    if (!object->function)
        return;
    EACH_BLOCK(block, object->function)
    EACH_VALUE(value, block)
    for (unsigned i = 0; i < value->operand_count; i++) {
        const Value *used = operand(value, i);
        if (used->op == OP_ADDRESS && !is_local_address(used) &&
            used->object->space != SPACE_PARAMETER)
            *PUSH(*objects) = used->object;
    }
}

// Gives each object once, before those that are reached only through it.
static Objects reached_from(Object *const *roots, size_t count) {
    Objects reached = {0}, pending = {0};
    unsigned stamp = new_stamp();
    for (size_t i = 0; i < count; i++)
        *PUSH(pending) = roots[i];
    for (size_t i = 0; i < pending.count; i++) {
        Object *object = pending.items[i];
        if (object->stamp == stamp)
            continue;
        object->stamp = stamp;
        *PUSH(reached) = object;
        add_mentioned(&pending, object);
    }
    free((void *)pending.items);
    return reached;
}

static void expand(Program *program, Object *object) {
    if (!object->function)
        fill_object(program, object);
    else if (object->function->definition)
        lower_function(program, object->function);
}

// A function is optimised after those that it calls, so that they are ready to
// be inlined. A NULL on the stack says that the object beneath it has had its
// turn to add to the stack.
static void compile_from(Program *program, const Objects *roots) {
    Objects stack = {0};
    for (size_t i = roots->count; i-- > 0;)
        *PUSH(stack) = roots->items[i];
    while (stack.count) {
        Object *object = stack.items[--stack.count];
        if (!object) {
            Function *function = stack.items[--stack.count]->function;
            if (function && function->first)
                optimise_function(function, &program->target);
        } else if (!object->is_expanded) {
            object->is_expanded = true;
            expand(program, object);
            *PUSH(stack) = object;
            *PUSH(stack) = NULL;
            add_mentioned(&stack, object);
        }
    }
    free((void *)stack.items);
}

static uint64_t bytes_in(const Objects *objects, Space space) {
    uint64_t total = 0;
    EACH (object, *objects)
        if ((*object)->space == space)
            total = round_up(total, (*object)->alignment) + (*object)->size;
    return total;
}

static void check_shared_memory(Object *kernel) {
    Objects used = reached_from(&kernel, 1);
    uint64_t total = bytes_in(&used, SPACE_SHARED);
    free((void *)used.items);
    if (total > MAX_SHARED_BYTES)
        error_at(kernel->symbol->location,
                 "the kernel '%s' uses too much shared data: its __shared__ "
                 "variables take %llu bytes, and the most is %d",
                 kernel->symbol->name, (unsigned long long)total,
                 MAX_SHARED_BYTES);
}

static void check_limits(const Objects *all) {
    uint64_t constant_bytes = bytes_in(all, SPACE_CONSTANT);
    EACH (entry, *all) {
        Object *object = *entry;
        if (object->space == SPACE_CONSTANT &&
            constant_bytes > MAX_CONSTANT_BYTES)
            error_at(
                object->symbol->location,
                "the __constant__ variables take %llu bytes, but a GPU has "
                "room for %d; keep large data in global memory",
                (unsigned long long)constant_bytes, MAX_CONSTANT_BYTES);
        if (object->function && object->function->is_kernel)
            check_shared_memory(object);
    }
}

static Text generate(Program *program, Objects roots) {
    compile_from(program, &roots);
    Objects all = reached_from(roots.items, roots.count);
    if (!program->target.is_host)
        check_limits(&all);
    EACH (object, all)
        if ((*object)->function && (*object)->function->first)
            finish_function((*object)->function, &program->target);
    Text text = print_module(program, &all);
    free((void *)all.items);
    free((void *)roots.items);
    return text;
}

Text generate_host_code(const Units *units, const CompilerOptions *options) {
    Program program = {
        .target = {.is_host = true, .reassociates_reals = options->fast_math},
        .units = units};
    link_units(&program);
    Objects roots = {0};
    Object *start = make_entry_point(&program);
    *PUSH(roots) = start;
    return generate(&program, roots);
}

Text generate_device_code(const Units *units, const CompilerOptions *options) {
    Program program = {
        .target = {.is_optimised = options->optimise,
                   .fuses = options->optimise && !options->no_fmad},
        .units = units};
    link_units(&program);
    Objects roots = {0};
    EACH (unit, *units)
        EACH (symbol, (*unit)->symbols)
            if (is_known_to_runtime(*symbol))
                *PUSH(roots) =
                    object_for(&program, *symbol, (*symbol)->location);
    return generate(&program, roots);
}
