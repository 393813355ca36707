// What a kernel's mangled name says of its parameters.
#include "linux/linux.h"
#include <dlfcn.h>

// The C++ library's spelling of a function and its parameters, or NULL. The
// caller frees it.
static char *signature_of(const char *symbol) {
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY);
    char *(*demangle)(const char *, char *, size_t *, int *) =
        library ? dlsym(library, "__cxa_demangle") : NULL;
    return demangle ? demangle(symbol, NULL, NULL, NULL) : NULL;
}

// Counts back from the last parameter, since what comes first is less regular.
bool is_reference(const Function *kernel, size_t parameter) {
    char *signature = signature_of(kernel->name);
    size_t number = kernel->parameters.count - 1;
    bool is_found = false;
    int depth = 0;
    for (size_t i = signature ? strlen(signature) : 0; i-- > 1;) {
        char c = signature[i];
        depth += (c == ')' || c == '>') - (c == '(' || c == '<');
        if (!depth)
            break;
        number -= depth == 1 && c == ',';
        // A reference to an array is spelt as in int (&) [4].
        is_found |= number == parameter && c == '&' &&
                    (depth == 1 || (depth == 2 && signature[i - 1] == '('));
    }
    free(signature);
    return is_found;
}

bool takes_lambda(const Function *kernel) {
    char *signature = signature_of(kernel->name);
    bool is_found = signature && strstr(signature, "{lambda");
    free(signature);
    return is_found;
}
