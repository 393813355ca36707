// What the files of one program share.
#pragma once

typedef struct {
    int x, y;
} Point;

extern "C" int from_c(Point point);
extern int counter;
const int SIDE = 3;

inline int next_ticket() {
    static int ticket = ++counter;
    return ticket++;
}
inline int starts = ++counter;
template <class T> T doubled(T value);
template <class T> __global__ void fill(T *out, T value) {
    *out = value;
}
__global__ void mark(int *out);

namespace shapes {
struct Square {
    static int made;
    int side;
    explicit Square(int side = SIDE);
    ~Square();
    int area() const;
};
int measure(const Square &square);
int measure(Point point);
} // namespace shapes

int from_other(int *out);
