/* The step that one process must take before time can pass. */
#include "graph/internal.h"

/* Whether the clock stands at its ceiling in the whole of the loaded zone. */
static bool is_at_ceiling(const Explorer *explorer, int clock, Bound ceiling)
{
    if (ceiling == BOUND_INFINITY || !bound_is_weak(ceiling))
        return false;
    return state_entry(explorer->system, explorer->state, explorer->source.view.row_of[clock], 0) <=
           bound_make(-bound_value(ceiling), true);
}

static Bound own_ceiling(const Explorer *explorer, int process, int clock)
{
    FOR_EACH (user, explorer->system->users[clock])
        if (user->process == process)
            return explorer->nodes[process]->limits[user->position].ceiling;
    return BOUND_INFINITY;
}

static bool stops_time(Explorer *explorer, int process)
{
    const Automaton *automaton = &explorer->system->automata[process];
    const Node *node = explorer->nodes[process];
    if (explorer->committed || node->flags & NODE_FROZEN)
        return node->flags & (explorer->committed ? NODE_COMMITTED : NODE_FROZEN);
    source_shape(explorer);
    for (int i = 0; i < automaton->clock_count; i++)
        if (is_at_ceiling(explorer, automaton->clocks[i], node->limits[i].ceiling))
            return true;
    return false;
}

/* Only what follows from the invariant counts, since that holds as well in all that the zone covers. */
static bool is_certain(const Explorer *explorer, int process, Constraint constraint)
{
    if (constraint.minus == 0)
        return own_ceiling(explorer, process, constraint.plus) <= constraint.bound;
    Bound ceiling = own_ceiling(explorer, process, constraint.minus);
    return constraint.plus == 0 && is_at_ceiling(explorer, constraint.minus, ceiling) &&
           bound_make(-bound_value(ceiling), true) <= constraint.bound;
}

typedef struct {
    const Move *move, *chosen;
    bool in_doubt;
} Ways;

static bool count_way(Explorer *explorer, Cursor cursor, void *user)
{
    Ways *ways = user;
    require_fixed_constraints(explorer, ways->move);
    bool certain = true;
    for (int i = 0; i < explorer->machine.constraint_count && certain; i++)
        certain = is_certain(explorer, ways->move->process, explorer->machine.constraints[i]);
    Matrix *part = certain ? NULL : apply_pending(explorer, &explorer->source.view, cursor);
    ways->in_doubt |= part || (certain && ways->chosen);
    ways->chosen = certain ? ways->move : ways->chosen;
    federation_release(part);
    return !ways->in_doubt;
}

void explorer_mark_instants(Explorer *explorer, bool marks)
{
    explorer->marks_instants = marks;
}

bool explorer_take_forced(Explorer *explorer, int process, Batch *batch)
{
    if (explorer->state->approximate || !stops_time(explorer, process))
        return false;
    const Matrix *zone = begin_batch(explorer, batch);
    const Node *node = explorer->nodes[process];
    Ways ways = {0};
    bool going = true;
    for (ways.move = node->moves; ways.move < node->moves + node->move_count && going; ways.move++)
        going = !passes_quick_test(explorer, ways.move) ||
                satisfy(explorer, &explorer->source.view, ways.move->guard, cursor_at(explorer, zone),
                        count_way, &ways);
    if (going && ways.chosen) {
        explorer->moves[0] = ways.chosen;
        explorer->move_count = 1;
        explorer->channel = -1;
        take_transition(explorer, zone);
    }
    bool failed = explorer->failure.kind != FAILURE_NONE;
    explorer_forget_failure(explorer);
    return !failed && batch->count == 1;
}
