/* Symbolic states as flat records, which can be copied, queued and compared without the model. */
#pragma once

#include "model/network.h"
#include "zone/kernels.h"

#include <string.h>

typedef struct {
    uint32_t bytes;           /* of the whole record, a multiple of 4 */
    uint32_t ticket;          /* the search's name for it */
    uint16_t rows, columns;   /* of the zone */
    uint32_t depth : 26;      /* actions from the initial state */
    uint32_t timed : 1;       /* the zone has the timer; see explorer.h */
    uint32_t approximate : 1; /* a delay with stopwatches may have added points that no run reaches */
    uint32_t committed : 2;   /* processes, up to 2 */
    uint32_t instant : 1;     /* if asked for: a location, or a clock at a fixed ceiling, lets no time pass */
    uint32_t rested : 1;      /* the zone is closed under delay up to the fixed ceilings */
    uint32_t key[];           /* the packed locations and variables; the dense zone follows */
} State;

/* Records are made of 32-bit words. */
static inline size_t padded(size_t bytes)
{
    return (bytes + 3) & ~(size_t)3;
}

/* Otherwise its zone is the zero clock alone, and it has no outline. */
static inline bool state_has_clocks(const State *state)
{
    return state->rows + state->columns > 2;
}

typedef struct {
    size_t offset;          /* of the state; its outline follows it */
    uint32_t outline_bytes; /* 0 if no clock is active */
    uint32_t parent;        /* its ticket */
    uint32_t ordinal;       /* among the successors of that parent, from 0 */
    bool is_tick, resumed;
    uint16_t cause;             /* the low bits of Move.serial of its first edge */
    int first_edge, edge_count; /* in Batch.edges */
    uint64_t hash;              /* of the key; left to the store */
} Successor;

/* The successors of one or more states, gathered so that the store can fetch their buckets ahead. */
typedef struct {
    Successor *successors;
    int count, capacity;
    char *data;
    size_t used, size;
    GPtrArray *edges; /* if the owner sets it: the Edges of each transition, the sender first */
} Batch;

void batch_grow(Batch *batch, size_t bytes);
void batch_clear(Batch *batch);

static inline void batch_reset(Batch *batch)
{
    batch->count = 0;
    batch->used = 0;
    if (batch->edges)
        g_ptr_array_set_size(batch->edges, 0);
}

/* With room for `bytes` at its offset, and the slack that kernels need after them. */
static inline Successor *batch_append(Batch *batch, size_t bytes)
{
    if (batch->count == batch->capacity || batch->used + bytes + KERNEL_SLACK > batch->size)
        batch_grow(batch, bytes + KERNEL_SLACK);
    Successor *successor = &batch->successors[batch->count++];
    successor->offset = batch->used;
    batch->used += padded(bytes);
    return successor;
}

/* Appends a copy of a state and its outline, which must lie outside the batch. */
static inline Successor *batch_adopt(Batch *batch, const Successor *successor, const State *state)
{
    Successor *copy = batch_append(batch, state->bytes + successor->outline_bytes);
    size_t offset = copy->offset;
    *copy = *successor;
    copy->offset = offset;
    memcpy(batch->data + offset, state, state->bytes + successor->outline_bytes);
    return copy;
}

static inline State *batch_state(const Batch *batch, const Successor *successor)
{
    return (State *)(batch->data + successor->offset);
}

static inline const void *state_outline(const State *batched)
{
    return (const char *)batched + batched->bytes;
}

/* A copy with slack after it, for g_free. */
State *state_copy(const State *state);
