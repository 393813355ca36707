// A reduction over a tile or a coalesced group.
#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups {

// In plus<int>(), plus is a function here, and gives a struct for its
// operation.
#define __OPERATION(name, result)                                              \
    struct __##name {};                                                        \
    template <class _T> __INTRINSIC __##name name() {                          \
        return __##name();                                                     \
    }                                                                          \
    template <class _T> __INTRINSIC _T __apply(__##name, _T __a, _T __b) {     \
        return result;                                                         \
    }
__OPERATION(plus, __a + __b)
__OPERATION(less, __b < __a ? __b : __a)
__OPERATION(greater, __a < __b ? __b : __a)
__OPERATION(bit_and, (__a & __b))
__OPERATION(bit_or, __a | __b)
__OPERATION(bit_xor, __a ^ __b)

template <class _Group, class _T, class _Operation>
__INTRINSIC _T reduce(const _Group &__group, _T __x, _Operation __operation) {
    for (unsigned __by = 16; __by > 0; __by /= 2) {
        if (__by >= __group.size())
            continue;
        _T __other = __group.shfl_down(__x, __by);
        if (__group.thread_rank() + __by < __group.size())
            __x = __apply(__operation, __x, __other);
    }
    return __group.shfl(__x, 0);
}

} // namespace cooperative_groups
