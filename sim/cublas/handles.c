// Handles, and the settings that they hold.
#include "cublas/blas.h"

// A handle is a number that is never used twice, so a stale one is noticed.
#define FIRST_HANDLE 0xB1A5000000000000ull

static LIST(Blas) created;

Status find_blas(BlasHandle handle, Blas **blas) {
    uint64_t i = handle - FIRST_HANDLE;
    if (i >= created.count) {
        reject(NOT_INITIALIZED, "that handle was never created",
               "call cublasCreate(&handle) first");
        return NOT_INITIALIZED;
    }
    *blas = &created.items[i];
    if (!(*blas)->result)
        return reject(NOT_INITIALIZED, "that handle has been destroyed",
                      "call cublasDestroy once, after the handle's last use");
    return SUCCESS;
}

Status find_ready_blas(BlasHandle handle, Blas **blas) {
    REQUIRE(find_blas(handle, blas));
    if ((*blas)->device != current_device)
        return reject(EXECUTION_FAILED,
                      words("that handle belongs to device %d, and the current "
                            "device is %d",
                            (*blas)->device, current_device),
                      "create a handle for each device, after cudaSetDevice");
    // This fails if the stream has gone, or if a kernel has faulted.
    enum cudaStreamCaptureStatus capture;
    return cudaStreamIsCapturing((*blas)->stream, &capture) ? EXECUTION_FAILED
                                                            : SUCCESS;
}

static Status check_answer(Pointer answer) {
    return answer ? SUCCESS
                  : reject(INVALID_VALUE, "the pointer for its answer is null",
                           NULL);
}

static Status give(Pointer answer, const void *value, size_t size) {
    memcpy(host_destination((uint64_t)answer, size), value, size);
    return SUCCESS;
}

static Status create(Pointer answer) {
    REQUIRE(check_answer(answer));
    Blas blas = {.device = current_device};
    if (cudaMalloc(&blas.result, sizeof(double)) != cudaSuccess)
        return NOT_INITIALIZED;
    BlasHandle handle = FIRST_HANDLE + created.count;
    *PUSH(created) = blas;
    return give(answer, &handle, sizeof handle);
}

// Freeing waits for the device, as cuBLAS's own cublasDestroy does. The memory
// may have gone already, with cudaDeviceReset.
static Status destroy(BlasHandle handle) {
    Blas *blas;
    REQUIRE(find_blas(handle, &blas));
    const Allocation *home = memory_at((uint64_t)blas->result);
    if (home && !home->is_freed)
        cudaFree(blas->result);
    blas->result = 0;
    return SUCCESS;
}

BLAS_CALL(Create, _v2, (Pointer answer), create(answer))
BLAS_CALL(Destroy, _v2, (BlasHandle handle), destroy(handle))

static Status check_mode(int value, bool is_known) {
    return is_known ? SUCCESS
                    : reject(INVALID_VALUE,
                             words("%d is not one of its modes", value), NULL);
}

// The emulated modes, 4 and 8, promise the accuracy of the default.
static bool is_math_mode(int value) {
    return (value & ~(NO_REDUCED_PRECISION | 4 | 8 | TF32_MATH)) == 0;
}

#define SETTING(name, ending, Value, field, check)                             \
    static Status set_##field(BlasHandle handle, Value value) {                \
        Blas *blas;                                                            \
        REQUIRE(find_blas(handle, &blas));                                     \
        REQUIRE(check);                                                        \
        blas->field = value;                                                   \
        return SUCCESS;                                                        \
    }                                                                          \
    static Status get_##field(BlasHandle handle, Pointer answer) {             \
        Blas *blas;                                                            \
        REQUIRE(find_blas(handle, &blas));                                     \
        REQUIRE(check_answer(answer));                                         \
        return give(answer, &blas->field, sizeof(Value));                      \
    }                                                                          \
    BLAS_CALL(Set##name, ending, (BlasHandle handle, Value value),             \
              set_##field(handle, value))                                      \
    BLAS_CALL(Get##name, ending, (BlasHandle handle, Pointer answer),          \
              get_##field(handle, answer))

SETTING(Stream, _v2, cudaStream_t, stream, SUCCESS)
SETTING(PointerMode, _v2, int, pointer_mode,
        check_mode(value, value == 0 || value == 1))
SETTING(AtomicsMode, , int, atomics_mode,
        check_mode(value, value == 0 || value == 1))
SETTING(MathMode, , int, math_mode, check_mode(value, is_math_mode(value)))

// Our kernels need no workspace.
static Status set_workspace(BlasHandle handle, ConstPointer workspace) {
    Blas *blas;
    REQUIRE(find_blas(handle, &blas));
    if ((uint64_t)workspace % 256 != 0)
        return reject(INVALID_VALUE,
                      "the workspace is not aligned to 256 bytes", NULL);
    return SUCCESS;
}

BLAS_CALL(SetWorkspace, _v2,
          (BlasHandle handle, Pointer workspace, UNUSED uint64_t bytes),
          set_workspace(handle, workspace))
