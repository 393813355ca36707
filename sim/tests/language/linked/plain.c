typedef struct {
    int x, y;
} Point;

int from_c(Point point) {
    return point.x + point.y;
}
