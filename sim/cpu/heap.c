// The blocks that malloc and new give out.
#include "cpu/code.h"

static const char *maker_name(Allocator allocator) {
    if (allocator != BY_MALLOC)
        return allocator == BY_NEW ? "new" : "new[]";
    return cpu.external ? cpu.external->name : "malloc";
}

uint64_t cpu_allocate(uint64_t size, uint64_t alignment, Allocator allocator) {
    unsigned copies = cpu.mode == MODE_CHECK ? 2 : 1;
    if (size > smaller(MAX_OBJECT_BYTES, SIZE_MAX / 2 - 1))
        return 0;
    uint8_t *data = calloc(copies, size + !size);
    Object *block =
        data ? object_make(site_here(maker_name(allocator)), size, alignment)
             : NULL;
    if (!block) {
        free(data);
        return 0;
    }
    block->data = data;
    block->known = copies == 2 ? data + size : NULL;
    block->allocator = allocator;
    return block->base;
}

static Object *block_to_free(uint64_t address, Allocator allocator) {
    Object *block = object_near(address);
    if (block->kind != HEAP_OBJECT || block->is_dead || block->base != address)
        fail_free(address, allocator);
    if (block->allocator != allocator)
        report_mismatch(block, allocator);
    return block;
}

static void retire_block(Object *block) {
    block->freed_at = site_here(maker_name(BY_MALLOC));
    // The machine may still have a pointer to the bytes of a registered block.
    if (!block->registrations)
        free(block->data);
    object_retire(block);
}

void cpu_free(uint64_t address, Allocator allocator) {
    if (address)
        retire_block(block_to_free(address, allocator));
}

// The block always moves, so that a pointer to the old one is always caught.
uint64_t cpu_reallocate(uint64_t address, uint64_t size) {
    if (!address)
        return cpu_allocate(size, 0, BY_MALLOC);
    Object *old = block_to_free(address, BY_MALLOC);
    uint64_t moved = size ? cpu_allocate(size, 0, BY_MALLOC) : 0;
    if (moved)
        cpu_copy(moved, address, smaller(size, old->size));
    if (moved || !size)
        retire_block(old);
    return moved;
}
