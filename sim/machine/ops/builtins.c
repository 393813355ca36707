// The functions that a kernel may call but its module does not define: printf,
// assert, malloc and free.
#include "base/format.h"
#include "machine/running.h"

#define MAX_STRING 65536

// One thread's call.
typedef struct {
    Warp *warp;
    const Op *op;
    int lane;
    bool has_failed;
    uint64_t next_value; // the address of printf's next argument
} Call;

static uint64_t read_bytes(Call *call, uint64_t address, unsigned size) {
    uint64_t value = 0;
    const Region *region =
        call->has_failed ? NULL : region_for(call->warp, address, size);
    if (!region) {
        if (!call->has_failed)
            stop_with(
                call->warp, call->op,
                (Fault){STRAY_ACCESS, call->lane, address, size, READ, NULL});
        call->has_failed = true;
        return 0;
    }
    size_t at = address - region->base + call->lane * region->lane_stride;
    if (region->marks)
        NOTIFY(call->warp->launch, consume, call->warp, call->op, call->lane,
               region->marks + at, size);
    memcpy(&value, region->data + at, size);
    return value;
}

static uint64_t argument(Call *call, unsigned i) {
    const Variable *variable = call->op->arguments[i].variable;
    return read_bytes(call,
                      call->warp->frame->parameters.base + variable->offset,
                      (unsigned)smaller(variable->size, 8));
}

// The caller frees it.
static char *read_string(Call *call, uint64_t address, size_t most) {
    if (!address)
        return strdup("(null)");
    LIST(char) chars = {0};
    for (char c;
         chars.count < most && (c = (char)read_bytes(call, address++, 1));)
        *PUSH(chars) = c;
    *PUSH(chars) = '\0';
    return chars.items;
}

// printf's arguments are packed, each at a multiple of its size.
static uint64_t next_value(Call *call, unsigned size) {
    call->next_value = round_up(call->next_value, size) + size;
    return read_bytes(call, call->next_value - size, size);
}

static int next_int(void *call) {
    return (int)next_value(call, 4);
}

static int limited(int amount) {
    return amount > MAX_STRING    ? MAX_STRING
           : amount < -MAX_STRING ? -MAX_STRING
                                  : amount;
}

// Prints the conversion that begins after a %, and returns where it ends.
static const char *convert(Call *call, const char *format, Text *out) {
    Conversion conversion;
    const char *end = read_conversion(format, &conversion, next_int, call);
    conversion.width = limited(conversion.width);
    conversion.precision = limited(conversion.precision);
    unsigned size = value_size(&conversion);
    if (size) {
        add_value(out, &conversion, next_value(call, size));
    } else if (conversion.kind == 's') {
        char *string = read_string(
            call, next_value(call, 8),
            conversion.precision < 0 ? MAX_STRING : conversion.precision);
        add_padded(out, &conversion, string, strlen(string));
        free(string);
    } else {
        text_add(out, "%%%.*s",
                 conversion.kind == '%' ? 0 : (int)(end - format), format);
    }
    return end;
}

// Returns how many arguments there were, as a GPU's printf does.
static uint64_t device_printf(Call *call) {
    Text *out = call->warp->launch->output;
    char *format = read_string(call, argument(call, 0), MAX_STRING);
    call->next_value = argument(call, 1);
    uint64_t count = 0;
    bool is_dropped = out->length >= MAX_OUTPUT;
    call->warp->launch->dropped_prints += is_dropped;
    for (const char *at = format; *at && !call->has_failed && !is_dropped;) {
        int plain = (int)strcspn(at, "%");
        text_add(out, "%.*s", plain, at);
        at += plain;
        if (*at) {
            count += at[1] != '%';
            at = convert(call, at + 1, out);
        }
    }
    free(format);
    return count;
}

static uint64_t device_assert(Call *call) {
    char *condition = read_string(call, argument(call, 0), MAX_STRING);
    char *file = read_string(call, argument(call, 1), MAX_STRING);
    char *function = read_string(call, argument(call, 3), MAX_STRING);
    const Warp *warp = call->warp;
    Shape block = warp->block->index;
    Shape thread =
        position_in(warp->launch->block, 32 * warp->index + call->lane);
    text_add(warp->launch->complaints,
             "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` "
             "failed.\n",
             file, (unsigned)argument(call, 2), function, block.x, block.y,
             block.z, thread.x, thread.y, thread.z, condition);
    free(condition);
    free(file);
    free(function);
    if (!call->has_failed)
        stop_with(call->warp, call->op,
                  (Fault){.kind = ASSERTION_FAILED, .lane = call->lane});
    call->has_failed = true;
    return 0;
}

static uint64_t device_malloc(Call *call) {
    const Launch *launch = call->warp->launch;
    int device = launch->program->device;
    uint64_t size = larger(argument(call, 0), 1);
    if (size > launch->heap_limit ||
        memory_in_use(device, DEVICE_HEAP) > launch->heap_limit - size) {
        launch->program->refused_malloc =
            own_place(call->warp->frame, call->op);
        return 0;
    }
    Allocation *made = memory_allocate(DEVICE_HEAP, device, size);
    if (!made)
        return 0;
    made->made_by = "malloc";
    made->made_in = own_place(call->warp->frame, call->op);
    return made->region.base;
}

static uint64_t device_free(Call *call) {
    uint64_t address = argument(call, 0);
    Allocation *made = memory_at(address);
    if (made && made->kind == DEVICE_HEAP && !made->is_freed &&
        made->region.base == address)
        memory_free(made);
    else if (address)
        call->has_failed = !stop_with(
            call->warp, call->op,
            (Fault){.kind = BAD_FREE, .lane = call->lane, .address = address});
    return 0;
}

static void give_result(const Call *call, uint64_t value) {
    const Variable *result = call->op->result;
    const Region *region = &call->warp->frame->parameters;
    size_t at = call->lane * region->lane_stride + result->offset,
           size = smaller(result->size, 8);
    memcpy(region->data + at, &value, size);
    if (region->marks)
        memset(region->marks + at, 0, size);
}

bool call_builtin(Warp *warp, const Op *op, const Function *callee,
                  uint32_t mask) {
    static const struct {
        uint64_t (*run)(Call *);
        unsigned arguments;
    } builtins[] = {{device_printf, 2},
                    {device_assert, 5},
                    {device_malloc, 1},
                    {device_free, 1}};
    int which = word_index("vprintf __assertfail malloc free", callee->name);
    if (which < 0 || builtins[which].arguments != op->argument_count)
        return stop_with(
            warp, op, (Fault){.kind = UNSUPPORTED, .lane = first_lane(mask)});
    if (needs_turn(warp))
        return false;
    EACH_LANE (lane, mask) {
        Call call = {.warp = warp, .op = op, .lane = (int)lane};
        uint64_t result = builtins[which].run(&call);
        if (call.has_failed)
            return false;
        if (op->result)
            give_result(&call, result);
    }
    return true;
}
