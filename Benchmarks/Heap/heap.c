#include "heap.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_bool is_counting;
static atomic_long allocations;

void heap_set_counting(bool is_on) { is_counting = is_on; }
long heap_allocations(void) { return allocations; }

#ifdef __GLIBC__
#include <errno.h>
#include <malloc.h>

bool heap_is_measurable(void) { return true; }

long heap_bytes_in_use(void) {
    struct mallinfo2 info = mallinfo2();
    return (long)(info.uordblks + info.hblkhd);
}

// An executable's own allocation functions replace the C library's, for the Swift runtime too.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *pointer, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static void count_allocation(void) {
    if (atomic_load_explicit(&is_counting, memory_order_relaxed)) allocations++;
}

void *malloc(size_t size) {
    count_allocation();
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    count_allocation();
    return __libc_calloc(count, size);
}

void *realloc(void *pointer, size_t size) {
    count_allocation();
    return __libc_realloc(pointer, size);
}

int posix_memalign(void **result, size_t alignment, size_t size) {
    count_allocation();
    *result = __libc_memalign(alignment, size);
    return *result ? 0 : ENOMEM;
}
#else
bool heap_is_measurable(void) { return false; }
long heap_bytes_in_use(void) { return 0; }
#endif
