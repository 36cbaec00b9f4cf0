/* Breadth first, with one store for the states before a tick and one for those after. */
#include "search/tick_loop.h"

#include "search/path.h"
#include "store/queue.h"

#include <string.h>

enum { BEFORE_TICK, AFTER_TICK, SIDES };

typedef struct {
    Search *search;
    bool covers; /* otherwise only equivalent states merge */
    Store stores[SIDES], target;
    Queue waiting[SIDES];
    Batch batch;
    uint32_t found;
} LoopSearch;

static bool is_known(const LoopSearch *loop, const Bucket *bucket)
{
    for (long entry = bucket->count; (entry = bucket_last_covering(bucket, entry)) >= 0;)
        if (loop->covers || bucket_covers_entry(bucket, entry))
            return true;
    return false;
}

static void take_in(LoopSearch *loop, int side, Successor *successor)
{
    State *state = batch_state(&loop->batch, successor);
    Bucket bucket;
    if (side == AFTER_TICK && store_open(&loop->target, state, successor, &bucket) &&
        bucket_last_covered(&bucket, bucket.count) >= 0) {
        loop->found = search_issue_ticket(loop->search, successor);
        return;
    }
    if (!store_open(&loop->stores[side], state, successor, &bucket) || is_known(loop, &bucket))
        return;
    state->ticket = search_issue_ticket(loop->search, successor);
    void *queued = bucket_add(&bucket, state->ticket) ? queue_push(&loop->waiting[side], state->bytes) : NULL;
    if (queued)
        memcpy(queued, state, state->bytes);
}

static void expand_one(LoopSearch *loop, int side, const State *state)
{
    batch_reset(&loop->batch);
    explorer_load(loop->search->explorer, state);
    explorer_expand(loop->search->explorer, &loop->batch);
    store_prepare(&loop->stores[side], &loop->batch);
    for (int i = 0; i < loop->batch.count && !loop->found; i++)
        take_in(loop, loop->batch.successors[i].is_tick ? AFTER_TICK : side, &loop->batch.successors[i]);
}

/* A state is stored from a batch, with its outline, so the start goes through one. */
static void set_target(LoopSearch *loop, const State *start)
{
    Explorer *explorer = loop->search->explorer;
    Bucket bucket;
    explorer_load(explorer, start);
    explorer_repeat(explorer, &loop->batch);
    store_prepare(&loop->target, &loop->batch);
    if (store_open(&loop->target, batch_state(&loop->batch, loop->batch.successors), loop->batch.successors,
                   &bucket))
        bucket_add(&bucket, start->ticket);
}

static uint32_t search_loop(Search *search, uint32_t start, bool covers)
{
    LoopSearch loop = {search, covers, .waiting = {{.budget = &search->budget}, {.budget = &search->budget}}};
    Store *stores[] = {&loop.stores[BEFORE_TICK], &loop.stores[AFTER_TICK], &loop.target};
    for (size_t i = 0; i < G_N_ELEMENTS(stores); i++)
        store_init(stores[i], &search->budget, search->system, search->explorer);
    g_autofree State *first = state_with_ticket(search, start);
    search_enter_phase(search, search->explorer, true);
    set_target(&loop, first);
    expand_one(&loop, BEFORE_TICK, first);
    while (!loop.found && search_goes_on(search, 0) &&
           loop.waiting[BEFORE_TICK].count + loop.waiting[AFTER_TICK].count) {
        int side = loop.waiting[AFTER_TICK].count ? AFTER_TICK : BEFORE_TICK;
        expand_one(&loop, side, queue_pop(&loop.waiting[side]));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(stores); i++)
        store_clear(stores[i]);
    queue_clear(&loop.waiting[BEFORE_TICK]);
    queue_clear(&loop.waiting[AFTER_TICK]);
    batch_clear(&loop.batch);
    return loop.found;
}

/* Where steps split zones, as under priorities, the pieces of a larger zone may cover the start only
 * together. The graph in which the cycle was found has no covering. */
uint32_t find_tick_loop(Search *search, uint32_t start)
{
    uint32_t found = search_loop(search, start, true);
    return found || !search_is_sound(search) ? found : search_loop(search, start, false);
}
