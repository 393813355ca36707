// The rules that a function's declaration must keep.
#include "compiler/syntax/declarations.h"

static void check_kernel(const Symbol *kernel, unsigned flags) {
    Location at = kernel->location;
    if (flags & (FLAG_HOST | FLAG_DEVICE))
        error_at(
            at,
            "a __global__ function cannot be __host__ or __device__ as well");
    if (kernel->type->base->kind != TYPE_VOID)
        error_at(
            at, "a __global__ function must have a void return type; pass it a "
                "pointer to store its results through");
    if (flags & FLAG_CONSTEXPR)
        error_at(at, "a __global__ function cannot be constexpr");
    if (kernel->type->is_variadic)
        error_at(at, "a __global__ function cannot have ellipsis");
    if (kernel->owner)
        error_at(at, "a __global__ function or function template cannot be a "
                     "member function");
}

static void check_operator(const Symbol *function) {
    const char *sign = function->name + strlen("operator");
    size_t count = function->type->parameters.count + function->has_this;
    if (word_index("= [] () ->", sign) >= 0 && !function->has_this)
        error_at(function->location, "'%s' must be a member function",
                 function->name);
    bool may_be_unary = word_index("+ - * & ++ -- ! ~ ->", sign) >= 0;
    bool may_be_binary = word_index("! ~ ->", sign) < 0;
    if (same(sign, "()") || (count == 1 && may_be_unary) ||
        (count == 2 && may_be_binary))
        return;
    error_at(function->location, "'%s' cannot take %zu operand%s%s",
             function->name, count, count == 1 ? "" : "s",
             function->has_this
                 ? "; in a member function, the object itself is the first"
                 : "");
}

void check_signature(const Symbol *function, unsigned flags) {
    Location at = function->location;
    const Type *type = function->type;
    if (function->runs == RUNS_AS_KERNEL)
        check_kernel(function, flags);
    if (flags & (FLAG_SHARED | FLAG_CONSTANT | FLAG_MANAGED))
        error_at(at, "a function cannot be given a memory space");
    if (is_operator_name(function->name))
        check_operator(function);
    if (type->is_const_method &&
        (!function->has_this || function->is_constructor ||
         function->is_destructor))
        error_at(at, "only an ordinary member function can be const");
    if (function->is_destructor &&
        (!function->owner || !function->scope->name ||
         !same(function->name + 1, function->scope->name) ||
         type->parameters.count))
        error_at(at, "a destructor has its class's name, and no parameters");
    if ((function->is_constructor || function->is_destructor) &&
        type->base->kind != TYPE_VOID)
        error_at(at, "a constructor or a destructor has no return type");
    if (function->is_constructor && type->parameters.count == 1 &&
        same_unqualified(type->parameters.items[0].type, function->owner))
        error_at(at, "a copy constructor must take a reference: const %s &",
                 function->name);
    if (translation.is_cuda && same(function->name, "main") &&
        function->scope == translation.globals &&
        (type->base->kind != TYPE_INT || function->runs != RUNS_ON_HOST))
        error_at(at, "'main' must return 'int', and runs on the host");
}
