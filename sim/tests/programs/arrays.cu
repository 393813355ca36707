// Uses of arrays that look like overruns, misalignment or overlap, and are not.
#include "expect.h"

#define AT(row, column) tile[row][column]

__device__ int total(const int *begin, const int *end) {
    int sum = 0;
    while (end != begin)
        sum += *--end;
    return sum;
}

__global__ void flattened(int two) {
    __shared__ __align__(16) int tile[8][4];
    __shared__ int stages[2][4][8];
    int t = threadIdx.x;
    (&tile[0][0])[t] = t;
    (&stages[two - 1][0][0])[t] = t;
    __syncthreads();
    DEVICE_EXPECT(((int *)tile)[t] == t);
    DEVICE_EXPECT(reinterpret_cast<int *>(tile[two])[t % 16] == 8 + t % 16);
    DEVICE_EXPECT((&tile[two][0])[t % 16] == 8 + t % 16);
    DEVICE_EXPECT(*(&tile[two][0] + t % 16) == 8 + t % 16);
    const int *rows = &tile[two][0];
    DEVICE_EXPECT(rows[t % 16] == 8 + t % 16);
    DEVICE_EXPECT(((int4 *)tile)[t / 4].w == (t | 3));
    DEVICE_EXPECT(total(&tile[two][0], &tile[two][2 * two]) == 38);
    DEVICE_EXPECT(AT(t / 4, t % 4) == t);
    DEVICE_EXPECT(t % 8 >= 4 || tile[t / 8][t % 8] == t / 8 * 4 + t % 8);
    DEVICE_EXPECT(stages[1][t / 8][t % 8] == t && stages[1][3][t % 8] > 23);
    DEVICE_EXPECT(stages[two - 1][0][t % 8] == t % 8);
}

struct Pair {
    int first, second;
};

struct Lists {
    int low[2], high[2];
};

__global__ void locals(int one) {
    int first[4] = {1, 2, 3, 4}, second[2][3] = {{1, 1, 1}, {2, 2, 2}};
    Lists lists = {{1, 2}, {3, 4}};
    Pair pairs[2][2] = {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}};
    DEVICE_EXPECT(total(first, first + 4) == 10);
    DEVICE_EXPECT(total(second[0], second[0] + 6) == 9);
    DEVICE_EXPECT(total((int *)&lists, (int *)(&lists + 1)) == 10);
    DEVICE_EXPECT(pairs[one][one].second == 8 && pairs[one][1].second == 8);
    int *from = first, *to = second[0];
    for (int round = 0; round < 3; round++) {
        to[one] = from[one] + 1;
        int *old = from;
        from = to, to = old;
    }
    DEVICE_EXPECT(from[one] == 5 && (one ? second[1] : first)[2] == 2);
}

// A Pair has the size of an int2, but not its alignment.
__global__ void not_vectors(int *words, int2 *vectors) {
    int *odd = words + 1;
    ((Pair *)odd)[1] = ((Pair *)odd)[0];
    Pair pair = ((Pair *)odd)[1];
    vectors[0] = make_int2(odd[0], odd[1]);
    ((int2 *)words)[4] = make_int2(odd[0], odd[1]);
    int2 swapped = {odd[1], odd[0]};
    odd[1] = swapped.y, odd[0] = pair.first;
}

__global__ void members_of_vectors(int *words, int2 *vectors) {
    int *odd = words + 1;
    int2 vector = vectors[0];
    odd[0] = vector.x, odd[1] = vector.y;
    vectors[1] = {odd[0], odd[1]};
    vector = {odd[0], odd[1]};
    vectors[2] = vector;
}

__device__ void double_in_place(void) {
    extern __shared__ int helpers[];
    helpers[threadIdx.x] *= 2;
}

__global__ void aliases(void) {
    extern __shared__ int whole[];
    extern __shared__ float real[];
    extern __shared__ unsigned char bytes[];
    int t = threadIdx.x;
    whole[t] = t;
    real[32 + t] = 0.5f;
    __syncthreads();
    double_in_place();
    __syncthreads();
    DEVICE_EXPECT(whole[t] == 2 * t && real[32 + t] == 0.5f);
    __syncthreads();
    whole[32 + t] = 3;
    DEVICE_EXPECT(whole[32 + t] == 3);
    whole[64 + t] = 0;
    __syncthreads();
    bytes[4 * (64 + t)] = 7;
    __syncthreads();
    DEVICE_EXPECT(whole[64 + t] == 7);
}

// The compiler clears these as if each were one long row.
__global__ void initialisers(int last) {
    float sums[16][16] = {{0}};
    int first[9][20] = {}, second[9][20]{{1}};
    DEVICE_EXPECT(sums[last][last] == 0 && first[last][last] == 0);
    DEVICE_EXPECT(second[0][0] == 1 && second[last][last] == 0);
}

int main() {
    DeviceInts words(16), vectors(8);
    flattened<<<1, 32>>>(2);
    initialisers<<<1, 1>>>(8);
    locals<<<1, 2>>>(1);
    not_vectors<<<1, 1>>>(words.data, (int2 *)vectors.data);
    members_of_vectors<<<1, 1>>>(words.data, (int2 *)vectors.data);
    aliases<<<2, 32, 96 * sizeof(int)>>>();
    return finish(__FILE__);
}
