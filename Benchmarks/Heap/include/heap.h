#include <stdbool.h>

/// Whether the figures below are real. They need glibc.
bool heap_is_measurable(void);

/// Counting slows allocation down, so it is off while time is measured.
void heap_set_counting(bool is_on);

/// The allocations that all threads made while counting was on.
long heap_allocations(void);

long heap_bytes_in_use(void);
