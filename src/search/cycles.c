/* Where only cycles with a tick count, that is the one mark of couvreur.h, and a run must come back to an
 * equivalent state, for find_tick_loop. Otherwise the first cycle ends the search. */
#include "search/cycles.h"

#include "search/path.h"
#include "search/policy.h"
#include "search/tick_loop.h"

#include <string.h>

/* On the stack, followed by the state and its outline. The queue aligns it to four bytes only. */
typedef struct __attribute__((packed, aligned(4))) {
    Successor successor;
    bool entered;       /* its successors lie above it */
    bool covers_others; /* once it has finished, they can go */
} Frame;

void cycles_init(Cycles *cycles, Search *search, Runs runs)
{
    bool needs_tick = runs == RUNS_DIVERGENT;
    *cycles = (Cycles){search,
                       search->explorer,
                       runs,
                       .stack = {&search->budget, .last_in_first_out = true},
                       .couvreur = {&search->budget, .required = needs_tick, .repeats = !needs_tick},
                       .end = END_LOOP};
    reducer_init(&cycles->reducer, search->reductions, search->active, search->explorer);
    search_open_store(search, &cycles->store);
}

void cycles_clear(Cycles *cycles)
{
    search_close_store(cycles->search, &cycles->store);
    reducer_clear(&cycles->reducer);
    queue_clear(&cycles->stack);
    batch_clear(&cycles->batch);
    couvreur_clear(&cycles->couvreur);
}

static State *state_of(Frame *frame)
{
    return (State *)(frame + 1);
}

/* Stacks the batch's states that are not yet known. Returns whether one of them closes a run. */
static bool push_batch(Cycles *cycles)
{
    store_prepare(&cycles->store, &cycles->batch);
    for (int i = cycles->batch.count - 1; i >= 0; i--) {
        const Successor *successor = &cycles->batch.successors[i];
        const State *state = batch_state(&cycles->batch, successor);
        Bucket bucket;
        if (!store_open(&cycles->store, state, successor, &bucket))
            return false;
        cycles->search->approximate |= state->approximate;
        Finding finding = couvreur_meet(&cycles->couvreur, &bucket, successor->is_tick, &(bool){false});
        if (finding == FINDS_RUN) {
            cycles->closing = *successor;
            return true;
        }
        size_t bytes = padded(state->bytes + successor->outline_bytes);
        Frame *frame = finding == FINDS_NOTHING ? queue_push(&cycles->stack, sizeof(Frame) + bytes) : NULL;
        if (frame) {
            *frame = (Frame){.successor = *successor};
            memcpy(state_of(frame), state, bytes);
        }
    }
    return false;
}

/* Returns whether it finds a run. What is known may have grown since the frame was stacked. */
static bool enter(Cycles *cycles, Frame *frame)
{
    State *state = state_of(frame);
    Successor successor = frame->successor;
    Bucket bucket;
    bool covers_others = false;
    if (!store_open(&cycles->store, state, &successor, &bucket))
        return false;
    Finding finding = couvreur_meet(&cycles->couvreur, &bucket, successor.is_tick, &covers_others);
    if (finding != FINDS_NOTHING) {
        queue_pop(&cycles->stack);
        return finding == FINDS_RUN;
    }
    bool new_discrete = !bucket.record;
    state->ticket = search_issue_ticket(cycles->search, &successor);
    if (!state->ticket || !couvreur_enter(&cycles->couvreur, &bucket, successor.is_tick))
        return false;
    frame->entered = true;
    frame->covers_others = covers_others;
    cycles->last = state->ticket;
    explorer_load(cycles->explorer, state);
    Ending ending = cycles->runs == RUNS_MAXIMAL ? explorer_ending(cycles->explorer, NULL) : ENDING_NONE;
    if (ending != ENDING_NONE) {
        cycles->end = ending == ENDING_IDLE ? END_IDLE : END_TIME_LOCK;
        cycles->search->approximate |= explorer_is_approximate(cycles->explorer);
        return true;
    }
    if (cycles->runs == RUNS_MAXIMAL && new_discrete && cycles->search->system->bounds.hopeful &&
        explorer_may_lock_for_any_clocks(cycles->explorer))
        search_give_up_hope(cycles->search);
    batch_reset(&cycles->batch);
    reducer_expand(&cycles->reducer, state, &cycles->batch);
    policy_count_expansion(cycles->search, &cycles->reducer, &cycles->batch);
    return search_is_sound(cycles->search) && push_batch(cycles);
}

static void leave(Cycles *cycles, Frame *frame)
{
    if (couvreur_leave(&cycles->couvreur, state_of(frame)->ticket) && frame->covers_others) {
        Successor successor = frame->successor;
        Bucket bucket;
        if (store_open(&cycles->store, state_of(frame), &successor, &bucket))
            couvreur_evict_covered(&cycles->couvreur, &bucket);
    }
    queue_pop(&cycles->stack);
}

bool cycles_find_run(Cycles *cycles)
{
    bool found = search_is_sound(cycles->search) && push_batch(cycles);
    for (Frame *frame; !found && search_goes_on(cycles->search, cycles->stack.count) &&
                       (frame = queue_peek(&cycles->stack));) {
        if (frame->entered)
            leave(cycles, frame);
        else
            found = enter(cycles, frame);
    }
    return found;
}

Path *cycles_path(Cycles *cycles)
{
    Search *search = cycles->search;
    if (search->options->trace == ZONAL_NO_TRACE || (cycles->runs == RUNS_DIVERGENT && search->active))
        return NULL;
    uint32_t last = cycles->last, ancestor = cycles->couvreur.ancestor;
    if (cycles->end == END_LOOP)
        last = cycles->runs == RUNS_DIVERGENT ? find_tick_loop(search, ancestor)
                                              : search_issue_ticket(search, &cycles->closing);
    return last ? path_to(search, last, cycles->end, ancestor) : NULL;
}
