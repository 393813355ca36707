// Tensor-core products of small integers, which every type holds exactly.
#include "buffer.h"
#include <cuda_bf16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda::wmma;

// Wider than any tile, so that a mishandled stride shows.
constexpr int stride = 48, size = stride * 32;

template <class Layout> int at(int row, int column) {
    return std::is_same<Layout, row_major>::value ? row * stride + column
                                                  : column * stride + row;
}

template <class T> std::vector<T> pattern(int period) {
    std::vector<T> values(size);
    for (int i = 0; i < size; i++)
        values[i] = T(float(i % period - period / 2));
    return values;
}

// Computes c = 2 * (a * b + c).
template <int M, int N, int K, class Element, class A, class B, class In,
          class Out>
__global__ void product(const In *a, const In *b, Out *c, layout_t layout) {
    fragment<matrix_a, M, N, K, Element, A> left;
    fragment<matrix_b, M, N, K, Element, B> right;
    fragment<accumulator, M, N, K, Out> sum;
    load_matrix_sync(left, a, stride);
    load_matrix_sync(right, b, stride);
    load_matrix_sync(sum, c, stride, layout);
    if constexpr (std::is_same<Element, precision::tf32>::value) {
        for (float &x : left.x)
            x = __float_to_tf32(x);
        for (float &x : right.x)
            x = __float_to_tf32(x);
    }
    mma_sync(sum, left, right, sum);
    for (int i = 0; i < sum.num_elements; i++)
        sum.x[i] = sum.x[i] + sum.x[i];
    store_matrix_sync(c, sum, stride, layout);
}

template <int M, int N, int K, class In, class Out, class Element, class A,
          class B>
bool matches() {
    auto a = pattern<In>(7), b = pattern<In>(5);
    auto c = pattern<Out>(11);
    Buffer<In> left(a), right(b);
    Buffer<Out> sum(c);
    layout_t layout =
        std::is_same<A, row_major>::value ? mem_row_major : mem_col_major;
    product<M, N, K, Element, A, B>
        <<<1, 32>>>(left.data, right.data, sum.data, layout);
    auto got = sum.read();
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            float want = c[at<A>(i, j)];
            for (int k = 0; k < K; k++)
                want += float(a[at<A>(i, k)]) * float(b[at<B>(k, j)]);
            if (float(got[at<A>(i, j)]) != 2 * want)
                return false;
        }
    return true;
}

template <int M, int N, int K, class In, class Out, class Element = In>
bool every_layout() {
    return matches<M, N, K, In, Out, Element, row_major, row_major>() &&
           matches<M, N, K, In, Out, Element, row_major, col_major>() &&
           matches<M, N, K, In, Out, Element, col_major, row_major>() &&
           matches<M, N, K, In, Out, Element, col_major, col_major>();
}

int main() {
    EXPECT(every_layout<16, 16, 16, half, float>());
    EXPECT(every_layout<32, 8, 16, half, float>());
    EXPECT(every_layout<8, 32, 16, half, float>());
    EXPECT(every_layout<16, 16, 16, half, half>());
    EXPECT(every_layout<16, 16, 16, __nv_bfloat16, float>());
    EXPECT(every_layout<16, 16, 8, float, float, precision::tf32>());
    EXPECT(every_layout<16, 16, 16, signed char, int>());
    EXPECT(every_layout<8, 8, 4, double, double>());
    return finish(__FILE__);
}
