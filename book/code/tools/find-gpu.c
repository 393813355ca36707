// Usage: find-gpu [architectures]
// Prints the name of the GPU that programs will run on, or why there is none.
// With the argument, prints the architecture of each GPU instead, as in 90.
#include <cuda_runtime_api.h>
#include <stdio.h>

static int architecture(const struct cudaDeviceProp *gpu) {
    return 10 * gpu->major + gpu->minor;
}

int main(int argc, char **argv) {
    (void)argv;
    struct cudaDeviceProp gpu;
    cudaError_t error = cudaGetDeviceProperties(&gpu, 0);
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (error != cudaSuccess) {
        puts(driver == 0 ? "no NVIDIA driver is installed"
                         : cudaGetErrorString(error));
        return 1;
    }
    if (CUDART_VERSION >= 13000 && architecture(&gpu) < 75) {
        printf("the %s is too old for CUDA 13\n", gpu.name);
        return 1;
    }
    if (argc == 1)
        puts(gpu.name);
    for (int i = 0; argc > 1 && !cudaGetDeviceProperties(&gpu, i); i++)
        if (CUDART_VERSION < 13000 || architecture(&gpu) >= 75)
            printf("%d\n", architecture(&gpu));
    return 0;
}
