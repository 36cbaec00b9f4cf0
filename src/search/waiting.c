#include "search/waiting.h"

#include <string.h>

/* One state in so many comes from the ordinary queue, so that a near witness is still found early. */
enum { FAIR_TURN = 16 };

void waiting_init(Waiting *waiting, Budget *budget, const System *system, WaitingOrder order)
{
    *waiting = (Waiting){order, system, .ahead = {budget, .last_in_first_out = order == WAIT_DEPTH_FIRST}};
    backlog_init(&waiting->backlog, budget, (size_t)system->layout.words);
    heap_init(&waiting->by_time, budget);
}

void waiting_clear(Waiting *waiting)
{
    backlog_clear(&waiting->backlog);
    queue_clear(&waiting->ahead);
    heap_clear(&waiting->by_time);
}

/* No clock is known to have run, or to be ahead of another. Little can cover such a zone. */
static bool is_unordered(const Waiting *waiting, const State *state)
{
    for (int row = state->rows - 1; row >= 0; row--)
        for (int column = 0; column < state->columns; column++)
            if (state_entry(waiting->system, state, row, column) < BOUND_ZERO + (column > 0))
                return false;
    return state_has_clocks(state);
}

bool waiting_add(Waiting *waiting, const State *state, Haste haste)
{
    void *room = NULL;
    if (waiting->order == WAIT_EARLIEST_FIRST)
        room =
            heap_push(&waiting->by_time,
                      bound_negation(state_entry(waiting->system, state, state->rows - 1, 0)), state->bytes);
    else if (waiting->order == WAIT_DEPTH_FIRST ||
             (waiting->order == WAIT_LARGE_FIRST &&
              (haste == HASTE_ALWAYS || (haste && is_unordered(waiting, state)))))
        room = queue_push(&waiting->ahead, state->bytes);
    else
        return backlog_push(&waiting->backlog, state);
    return room && memcpy(room, state, state->bytes);
}

const State *waiting_take(Waiting *waiting)
{
    if (waiting->order == WAIT_EARLIEST_FIRST)
        return heap_pop(&waiting->by_time, &waiting->frontier);
    bool ahead = waiting->order == WAIT_DEPTH_FIRST ||
                 (waiting->ahead.count > 0 &&
                  (++waiting->taken % FAIR_TURN != 0 || waiting->backlog.queue.count == 0));
    return ahead ? queue_pop(&waiting->ahead) : backlog_pop(&waiting->backlog);
}

uint32_t waiting_next_depth(Waiting *waiting)
{
    return waiting->ahead.count > 0 ? 0 : backlog_next_depth(&waiting->backlog);
}
