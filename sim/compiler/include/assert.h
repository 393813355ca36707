// This may be included again, after NDEBUG has changed.
#include <cudasim/common.h>

__BEGIN_C
__BOTH_SIDES void __assert_fail(const char *, const char *, unsigned,
                                const char *) __NO_RETURN;
__END_C

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                            \
    ((__VA_ARGS__) ? (void)0                                                   \
                   : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__,           \
                                   __PRETTY_FUNCTION__))
#endif

#ifndef __cplusplus
#define static_assert _Static_assert
#endif
