// Vectors and matrices, and whether they lie in the memory that they are given.
// cuBLAS cannot check that, and its kernels fault or write over other data.
#include "cublas/blas.h"

Array vector_of(const char *name, const char *step_name, ConstPointer start,
                Type type, int64_t count, int64_t step) {
    return (Array){.name = name,
                   .step_name = step_name,
                   .start = (uint64_t)start,
                   .element_size = type_size(type),
                   .rows = count,
                   .columns = 1,
                   .step = step,
                   .batches = 1,
                   .is_vector = true};
}

Array matrix_of(const char *name, const char *step_name, ConstPointer start,
                Type type, Operation operation, int64_t rows, int64_t columns,
                int64_t step) {
    bool is_transposed = operation != OP_N;
    return (Array){.name = name,
                   .step_name = step_name,
                   .start = (uint64_t)start,
                   .element_size = type_size(type),
                   .rows = is_transposed ? columns : rows,
                   .columns = is_transposed ? rows : columns,
                   .step = step,
                   .batches = 1,
                   .is_transposed = is_transposed};
}

// With a negative increment, BLAS begins at the far end of the same memory.
Layout layout_of(const Array *array) {
    uint64_t start = array->start;
    if (array->is_vector && array->step < 0)
        start -=
            (uint64_t)array->step * (array->rows - 1) * array->element_size;
    bool steps_down = array->is_vector || array->is_transposed;
    return (Layout){start, steps_down ? array->step : 1,
                    steps_down ? 1 : array->step, array->batch_step};
}

// From its first byte to its last. A double cannot overflow, and is exact for
// any size that could fit.
static double bytes_of(Array array) {
    double step = __builtin_fabs((double)array.step);
    double last = array.is_vector ? (double)(array.rows - 1) * step
                                  : (double)(array.columns - 1) * step +
                                        (double)(array.rows - 1);
    if (array.batch_step > 0)
        last += (double)(array.batches - 1) * (double)array.batch_step;
    return (last + 1) * array.element_size;
}

static const char *shape_words(const Array *array) {
    const char *step = words("%s = %jd", array->step_name, array->step);
    if (array->is_vector)
        return words("%jd elements, %s", array->rows, step);
    const char *one =
        words("%jd rows by %jd columns, %s", array->rows, array->columns, step);
    if (array->batches == 1)
        return one;
    return words("%jd matrices of %s, stride%s = %jd", array->batches, one,
                 array->name, array->batch_step);
}

// Names a cause only if putting it right would make the array fit.
static const char *advice_for_shortage(const Array *array, double room) {
    Array packed = *array, batched = *array;
    packed.step = array->is_vector ? 1 : array->rows;
    batched.batch_step = array->step * array->columns;
    if (room * array->element_size == bytes_of(*array))
        return "there is one byte for each element, so the allocation's size "
               "may lack a sizeof";
    if (array->batches > 1 && bytes_of(batched) <= room)
        return words("it would fit with stride%s = %jd; a stride counts "
                     "elements, not bytes",
                     array->name, batched.batch_step);
    if (bytes_of(packed) <= room && array->is_vector)
        return words("it would fit with %s = 1; an increment counts elements, "
                     "not bytes",
                     array->step_name);
    if (bytes_of(packed) <= room)
        return words("it would fit with %s = %jd. cuBLAS is column-major: a "
                     "leading dimension is the number of elements from one "
                     "column to the next",
                     array->step_name, packed.step);
    return words("compare the call's sizes, and its %u-byte elements, with the "
                 "size of the allocation",
                 array->element_size);
}

static bool fits(const Array *array, const Region *region) {
    int64_t offset = (int64_t)(array->start - region->base);
    double room = (double)region->size - (double)offset;
    if (offset >= 0 && bytes_of(*array) <= room)
        return true;
    complain(words("out of bounds: %s needs %.0f bytes for '%s' (%s), starting "
                   "at byte %jd of %s",
                   current_call, bytes_of(*array), array->name,
                   shape_words(array), offset, region_words(region)),
             region, offset < 0 ? NULL : advice_for_shortage(array, room));
    return false;
}

static void explain_stray(const Array *array) {
    uint64_t address = array->start;
    const char *given =
        words("the '%s' given to %s", array->name, current_call);
    if (!address)
        complain(words("null pointer: %s is null", given), NULL,
                 "was it ever given a value by cudaMalloc?");
    else if (is_device_address(address) || address < 65536 || address >> 48)
        complain(words("wild pointer: %s is %#jx, which is in no allocation",
                       given, address),
                 NULL, "look for a pointer that was never set");
    else
        complain(words("host pointer: %s is in the CPU's memory, and must be "
                       "in the GPU's",
                       given),
                 NULL,
                 words("pass a pointer from cudaMalloc as '%s', with no & "
                       "before it",
                       array->name));
}

bool is_in_gpu_memory(const Array *array) {
    if (array->rows == 0 || array->columns == 0)
        return true;
    uint64_t address = array->start;
    const Allocation *home =
        is_device_address(address) ? memory_near(address) : memory_at(address);
    if (!home)
        explain_stray(array);
    else if (home->is_freed)
        complain(words("use after free: the '%s' given to %s is in %s, already "
                       "freed",
                       array->name, current_call, region_words(&home->region)),
                 &home->region,
                 "free memory only after the last call that uses it");
    return home && !home->is_freed && fits(array, &home->region);
}

// On a GPU the call succeeds, the work before it is done, and later calls fail.
bool is_usable(const Array *array) {
    if (is_in_gpu_memory(array))
        return true;
    hurry();
    if (!devices[current_device].sticky_error)
        devices[current_device].sticky_error = cudaErrorIllegalAddress;
    return false;
}

// An operand whose factor is 0 is not read, and may be anything. If the factor
// is on the GPU, only the kernel can tell whether a null pointer matters.
bool is_operand_usable(const Array *operand, Factor factor) {
    bool is_unread = factor.pointer ? !operand->start : factor.value == 0;
    return is_unread || is_usable(operand);
}

void check_apart(const Array *result, const Array *operand, Factor factor) {
    if (mode == MODE_CHECK && result->start == operand->start &&
        (factor.pointer || factor.value != 0) && operand->rows > 0 &&
        operand->columns > 0)
        complain(words("data race: %s writes '%s' while it reads '%s', and "
                       "they are the same memory",
                       current_call, result->name, operand->name),
                 NULL, "give the result memory of its own");
}
