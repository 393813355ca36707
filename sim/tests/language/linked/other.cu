#include "shared.h"

int counter;
static int local() {
    return 2;
}
namespace {
struct Helper {
    int get() {
        return 2;
    }
};
} // namespace

template <class T> T doubled(T value) {
    return 2 * value;
}
template float doubled(float);
__global__ void mark(int *out) {
    *out = SIDE;
}

int shapes::Square::made;
shapes::Square::Square(int side) : side(side) {
    made++;
}
shapes::Square::~Square() {
    made--;
}
int shapes::Square::area() const {
    return side * side;
}
int shapes::measure(const Square &square) {
    return square.area();
}
int shapes::measure(Point point) {
    return point.x * point.y;
}

int from_other(int *out) {
    fill<<<1, 1>>>(out, 5);
    return next_ticket() + local() + Helper().get();
}
