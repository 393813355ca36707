// Refuse a negative size.
#include "../../programs/expect.h"

__global__ void insist(int n) {
    if (n < 0)
        __trap(); /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
#ifdef FIXED
    insist<<<1, 1>>>(1);
#else
    insist<<<1, 1>>>(-1);
#endif
    return finish(__FILE__);
}
