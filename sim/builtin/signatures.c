// What a kernel's name, as compiler/syntax/mangle.c makes it, says of its
// parameters.
#include "builtin/builtin.h"
#include <ctype.h>

static const char *after(const char *at, char end) {
    while (*at && *at != end)
        at++;
    return *at ? at + 1 : at;
}

// Passes over a name or a type. Several together end with an E.
static const char *after_part(const char *at) {
    at += strspn(at, "RPKV");
    if (isdigit((unsigned char)*at)) {
        char *name;
        size_t length = strtoul(at, &name, 10);
        return name + strnlen(name, length);
    }
    if (*at == 'A')
        return after_part(after(at, '_'));
    if (*at == 'L')
        return after(at, 'E');
    if (*at == 'N' || *at == 'I' || *at == 'F') {
        for (at++; *at && *at != 'E';)
            at = after_part(at);
    }
    return at + strnlen(at, *at == 'D' ? 2 : 1);
}

// A struct in a namespace looks like two types, and then the answer is no.
bool is_reference(const Function *kernel, size_t parameter) {
    if (!starts_with(kernel->name, "_Z"))
        return false;
    const char *at = after_part(kernel->name + 2 + (kernel->name[2] == 'L'));
    if (*at == 'I')
        at = after_part(at);
    bool is_found = false;
    size_t count = 0;
    for (; *at && *at != '_'; at = after_part(at), count++)
        is_found |= count == parameter && *at == 'R';
    return is_found && count == kernel->parameters.count;
}

// No other type without a name may be a kernel's template argument.
bool takes_lambda(const Function *kernel) {
    return strstr(kernel->name, "__Ut");
}
