// Names match across files, or stay apart, as their linkage says.
#include "../check.h"
#include "shared.h"

static int local() {
    return 1;
}
namespace {
struct Helper {
    int get() {
        return 1;
    }
};
} // namespace

int main() {
    int *out;
    cudaMallocManaged(&out, 3 * sizeof(int));
    CHECK(starts == 1 && next_ticket() == 2 && from_other(out) == 7);
    CHECK(next_ticket() == 4 && local() + Helper().get() == 2 &&
          doubled(2.5f) == 5);
    CHECK(measure(shapes::Square()) == 9 && shapes::Square::made == 1);
    CHECK(shapes::measure(Point{2, 5}) == 10 && from_c({1, 2}) == 3);
    fill<<<1, 1>>>(out + 1, 6);
    mark<<<1, 1>>>(out + 2);
    cudaDeviceSynchronize();
    CHECK(out[0] == 5 && out[1] == 6 && out[2] == SIDE);
    cudaFree(out);
    return finish();
}
