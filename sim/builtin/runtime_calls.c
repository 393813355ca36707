// From the program's calls of the runtime to api/. A pointer that api/ follows
// itself is checked, and turned into one of ours. The rest stay numbers.
#include "api/api.h"
#include "builtin/builtin.h"

// api/ has its own words for a null pointer.
static void *place_for(uint64_t address, uint64_t size) {
    return address ? cpu_write(address, size) : NULL;
}

static const void *value_at(uint64_t address, uint64_t size) {
    return address ? cpu_read(address, size) : NULL;
}

static uint64_t bytes_for_nodes(uint64_t count) {
    return smaller(count, UINT32_MAX) * sizeof(cudaGraphNode_t);
}

static cudaGraphNode_t *place_for_nodes(uint64_t address, uint64_t count_at) {
    if (!address || !count_at)
        return NULL;
    return cpu_write(address, bytes_for_nodes(cpu_load(count_at, 8)));
}

// Each takes the position of an argument.
#define OUT(n, type) (__typeof__(type) *)place_for(a[n], sizeof(type))
#define IN(n, type) (const __typeof__(type) *)value_at(a[n], sizeof(type))
#define VALUE(n, type) *(const __typeof__(type) *)cpu_read(a[n], sizeof(type))
#define UNREAD(n) value_at(a[n], 1)
#define TEXT(n, length) place_for(a[n], (int)a[length] > 0 ? (int)a[length] : 0)
#define NODES(n, count) value_at(a[n], bytes_for_nodes(a[count]))
#define ROOM_FOR_NODES(n, count) place_for_nodes(a[n], a[count])

#define CALL(name, ...)                                                        \
    static uint64_t call_##name(UNUSED const uint64_t *a) {                    \
        return name(__VA_ARGS__);                                              \
    }
#define WRAPPED CALL
#include "builtin/runtime_calls.inc"
#undef CALL
#undef WRAPPED

const ErrorText error_texts[] = {
#define MEANS(name, meaning) {name, #name, meaning},
#include "builtin/error_texts.inc"
    {0}};

// There is no driver.
const char *driver_error_name(UNUSED int code) {
    return NULL;
}

// The program's own copy of one of our constant strings.
static uint64_t address_of(const char *text) {
    typedef struct {
        const char *text;
        uint64_t address;
    } Copy;
    static LIST(Copy) copies;
    EACH (copy, copies)
        if (copy->text == text)
            return copy->address;
    size_t size = strlen(text) + 1;
    uint64_t address = cpu_static(size, "the text of an error");
    memcpy(cpu_write(address, size), text, size);
    *PUSH(copies) = (Copy){text, address};
    return address;
}

static uint64_t error_name(const uint64_t *a) {
    return address_of(cudaGetErrorName((cudaError_t)a[0]));
}

static uint64_t error_string(const uint64_t *a) {
    return address_of(cudaGetErrorString((cudaError_t)a[0]));
}

const Extern runtime_externs[] = {
#define CALL(name, ...) {#name, call_##name},
#define WRAPPED(name, ...) {"__" #name, call_##name},
#include "builtin/runtime_calls.inc"
    {"cudaGetErrorName", error_name},
    {"cudaGetErrorString", error_string},
    {0}};
