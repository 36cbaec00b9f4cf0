/* The one door through which memory for states is allocated. It counts, and refuses instead of failing. Any
 * number of threads may use it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t limit;
    _Atomic size_t used;
    _Atomic bool exhausted; /* an allocation has been refused */
} Budget;

static inline size_t budget_left(const Budget *budget)
{
    size_t used = budget->used;
    return used < budget->limit ? budget->limit - used : 0;
}

/* Most of what the machine, or the process's control group, allows. */
size_t budget_default_limit(void);

/* The most that this process has had resident. */
size_t process_peak_bytes(void);

/* Zeroed, or NULL. A large block is mapped on huge pages, and costs nothing until it is touched. */
void *budget_allocate(Budget *budget, size_t bytes);

/* `bytes` is the size that was asked for. */
void budget_release(Budget *budget, void *block, size_t bytes);

enum { HUGE_PAGE_BYTES = 2 * 1024 * 1024 };

/* Gives the memory of `bytes` bytes at `part` of a large block back early, both being multiples of a huge
 * page. The block must still be released. */
void budget_discard(void *part, size_t bytes);

/* A zeroed array that doubles, for what a search keeps by the number of a state. */
typedef struct {
    void *data;
    size_t bytes;
} Buffer;

bool buffer_grow(Budget *budget, Buffer *buffer, size_t bytes);

static inline bool buffer_reserve(Budget *budget, Buffer *buffer, size_t bytes)
{
    return bytes <= buffer->bytes || buffer_grow(budget, buffer, bytes);
}

static inline void buffer_release(Budget *budget, Buffer *buffer)
{
    budget_release(budget, buffer->data, buffer->bytes);
    *buffer = (Buffer){0};
}
