// What the host may do with pinned and managed memory while work is queued.
#include "buffer.h"
#include <atomic>
#include <fstream>
#include <thread>
#include <unistd.h>

__global__ void twice(int *out, const int *in, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        out[i] = 2 * in[i];
}

__global__ void wait_then_copy(volatile int *flag, int *data) {
    while (*flag == 0) {
    }
    __threadfence_system();
    data[1] = data[0];
}

__global__ void count(int *progress) {
    atomicAdd(progress, 1);
    __threadfence_system();
}

template <class T> T *pinned(size_t n) {
    T *p;
    CHECK(cudaMallocHost(&p, n * sizeof(T)));
    return p;
}

int *managed(size_t n) {
    int *p;
    CHECK(cudaMallocManaged(&p, n * sizeof(int)));
    return p;
}

// The halves share a page, whatever n is.
void other_half(int n) {
    int *m = managed(2 * n);
    for (int i = 0; i < n; i++)
        m[i] = i;
    twice<<<1, 32>>>(m, m, n);
    for (int i = n; i < 2 * n; i++)
        m[i] = i;
    twice<<<1, 32>>>(m + n, m + n, n);
    CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < 2 * n; i++)
        EXPECT(m[i] == 2 * i);
    CHECK(cudaFree(m));
}

void reading_what_the_kernel_reads() {
    int n = 5000, *in = managed(n), *out = managed(n);
    for (int i = 0; i < n; i++)
        in[i] = i;
    twice<<<1, 32>>>(out, in, n);
    std::vector<int> copy(in, in + n);
    FILE *file = tmpfile();
    twice<<<1, 32>>>(out, in, n);
    EXPECT(fwrite(in, sizeof(int), n, file) == n);
    twice<<<1, 32>>>(out, in, n);
    EXPECT(write(fileno(file), in, 40) == 40);
    twice<<<1, 32>>>(out, in, n);
    std::ofstream sink("/proc/self/fd/" + std::to_string(fileno(file)));
    EXPECT(sink.write((char *)in, n * sizeof(int)).flush().good());
    CHECK(cudaDeviceSynchronize());
    EXPECT(out[n - 1] == 2 * copy[n - 1]);
    fclose(file);
}

// One half is read from a file while the other is on its way to the device.
void double_buffering(bool in_thread) {
    const int n = 2500, pieces = 6;
    FILE *file = tmpfile();
    for (int i = 0; i < n * pieces; i++)
        fwrite(&i, sizeof i, 1, file);
    rewind(file);
    int *halves = pinned<int>(2 * n);
    Buffer<int> all(n * pieces);
    cudaEvent_t sent[2];
    for (cudaEvent_t &event : sent)
        CHECK(cudaEventCreate(&event));
    for (int piece = 0; piece < pieces; piece++) {
        int *half = halves + piece % 2 * n;
        auto load = [&] { EXPECT(fread(half, sizeof(int), n, file) == n); };
        CHECK(cudaEventSynchronize(sent[piece % 2]));
        if (in_thread)
            std::thread(load).join();
        else
            load();
        CHECK(cudaMemcpyAsync(all.data + piece * n, half, n * sizeof(int),
                              cudaMemcpyHostToDevice));
        CHECK(cudaEventRecord(sent[piece % 2]));
    }
    std::vector<int> got = all.read();
    for (int i = 0; i < n * pieces; i++)
        EXPECT(got[i] == i);
    fclose(file);
}

void threads_on_one_page() {
    int *m = managed(4 * 64);
    auto work = [m](int part) {
        cudaStream_t stream;
        CHECK(cudaStreamCreate(&stream));
        int *own = m + 64 * part;
        for (int round = 0; round < 50; round++) {
            for (int i = 0; i < 64; i++)
                own[i] = round + i;
            twice<<<1, 32, 0, stream>>>(own, own, 64);
            CHECK(cudaStreamSynchronize(stream));
            EXPECT(own[63] == 2 * (round + 63));
        }
    };
    std::vector<std::thread> threads;
    for (int part = 0; part < 4; part++)
        threads.emplace_back(work, part);
    for (std::thread &thread : threads)
        thread.join();
}

void handing_over_by_flag() {
    int *p = pinned<int>(3);
    p[2] = 0;
    wait_then_copy<<<1, 1>>>(p + 2, p);
    p[0] = 5;
    __sync_synchronize();
    *(volatile int *)&p[2] = 1;
    CHECK(cudaDeviceSynchronize());
    EXPECT(p[1] == 5);
}

void hold(void *is_ready) {
    while (!*(std::atomic<bool> *)is_ready) {
    }
}

void handing_over_by_host_function() {
    std::atomic<bool> is_ready(false);
    int *p = pinned<int>(2);
    CHECK(cudaLaunchHostFunc(0, hold, &is_ready));
    twice<<<1, 1>>>(p + 1, p, 1);
    p[0] = 4;
    is_ready = true;
    CHECK(cudaDeviceSynchronize());
    EXPECT(p[1] == 8);
}

void watching_progress() {
    volatile int *progress = pinned<int>(1);
    *progress = 0;
    count<<<8, 1>>>((int *)progress);
    while (cudaStreamQuery(0) == cudaErrorNotReady)
        EXPECT(*progress <= 8);
    EXPECT(*progress == 8);
}

void polling_a_copy() {
    Buffer<int> one(std::vector<int>{1});
    volatile int *flag = pinned<int>(1);
    *flag = 0;
    CHECK(
        cudaMemcpyAsync((int *)flag, one.data, sizeof(int), cudaMemcpyDefault));
    while (*flag == 0)
        usleep(1000);
}

// It does not matter what a test of bandwidth copies.
void copying_rubbish() {
    char *p = pinned<char>(1001), *device;
    CHECK(cudaMalloc(&device, 1001));
    CHECK(cudaMemcpy(device, p, 1001, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(p, device, 1000, cudaMemcpyDeviceToHost));
}

struct Padded {
    unsigned char letter;
    double weight;
};

__global__ void weigh(const Padded *items, double *total) {
    Padded item = items[threadIdx.x];
    atomicAdd(total, item.letter * item.weight);
}

// One of the letters is sure to be what the fresh memory held already.
void members_beside_padding() {
    Padded *items = pinned<Padded>(256);
    double *total = pinned<double>(1);
    for (int i = 0; i < 256; i++)
        items[i].letter = i, items[i].weight = 2;
    *total = 0;
    weigh<<<1, 256>>>(items, total);
    CHECK(cudaDeviceSynchronize());
    EXPECT(*total == 255 * 256);
}

int main() {
    other_half(7);
    other_half(30001);
    reading_what_the_kernel_reads();
    double_buffering(false);
    double_buffering(true);
    threads_on_one_page();
    handing_over_by_flag();
    handing_over_by_host_function();
    watching_progress();
    polling_a_copy();
    copying_rubbish();
    members_beside_padding();
    return finish(__FILE__);
}
