// Copies that look like mistakes, and are not.
#include "buffer.h"
#include <array>

__constant__ int weights[4];
int global_rows[4][16];

__global__ void weigh(int *out) {
    out[threadIdx.x] = weights[threadIdx.x];
}

__global__ void set_bits(unsigned *word) {
    atomicOr(word, 1u << threadIdx.x);
}

__global__ void test_bits(const unsigned *word) {
    DEVICE_EXPECT(*word >> threadIdx.x & 1);
}

void fetch(void *to, const Buffer<int> &from, size_t bytes) {
    CHECK(cudaMemcpy(to, from.data, bytes, cudaMemcpyDeviceToHost));
}

void buffers_that_just_fit() {
    Buffer<int> device(4096);
    fetch(global_rows, device, sizeof global_rows);
    fetch(global_rows[3], device, sizeof global_rows[3]);
    for (size_t n = 1; n < 4096; n += 1 + n / 3) {
        int *grown = (int *)realloc(malloc(4), n * sizeof(int));
        fetch(grown, device, n * sizeof(int));
        fetch(grown + n - 1, device, sizeof(int));
        free(grown);
        int on_stack[n];
        fetch(on_stack, device, sizeof on_stack);
    }
    {
        int small[16];
        fetch(small, device, sizeof small);
    }
    fetch(std::array<int, 500>().data(), device, 2000);
    struct {
        int *pointer, rest[6];
    } mixed;
    fetch(&mixed.pointer, device, sizeof mixed);
    fetch(&mixed.pointer, device, sizeof mixed.pointer);
    EXPECT(!mixed.pointer);
}

void only_a_quarter() {
    Buffer<int> device(64);
    int host[64];
    CHECK(cudaMemcpy(host, device.data, 16 * sizeof(int), cudaMemcpyDefault));
}

// The columns of two streams interleave, and never meet.
void interleaved_rows() {
    Buffer<int> grid(8 * 8);
    cudaStream_t streams[2];
    for (int i = 0; i < 2; i++) {
        CHECK(cudaStreamCreate(&streams[i]));
        CHECK(cudaMemset2DAsync(grid.data + 4 * i, 32, i, 16, 8, streams[i]));
    }
    EXPECT(grid.read()[59] == 0 && grid.read()[60] == 0x01010101);
    CHECK(cudaMemcpy2D(grid.data, 32, grid.data + 4, 32, 16, 8,
                       cudaMemcpyDeviceToDevice));
    EXPECT(grid.read()[59] == 0x01010101);
}

void only_the_bits_that_were_set() {
    unsigned *word;
    CHECK(cudaMalloc(&word, sizeof *word));
    set_bits<<<1, 13>>>(word);
    test_bits<<<1, 13>>>(word);
    CHECK(cudaFree(word));
}

void host_twin_as_source() {
    Buffer<int> out(4);
    weights[2] = 6;
    CHECK(cudaMemcpyToSymbol(weights, weights, sizeof weights));
    weigh<<<1, 4>>>(out.data);
    EXPECT(out.read()[2] == 6);
}

int main() {
    buffers_that_just_fit();
    only_a_quarter();
    interleaved_rows();
    only_the_bits_that_were_set();
    host_twin_as_source();
    return finish(__FILE__);
}
