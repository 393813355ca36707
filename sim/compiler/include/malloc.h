#pragma once
#include <stdlib.h>

__BEGIN_C
void *memalign(size_t, size_t);
__END_C

#pragma cudasim unsupported(malloc_usable_size, malloc_trim, mallopt, mallinfo)
