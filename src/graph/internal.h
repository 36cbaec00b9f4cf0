/* The explorer's state, and what its parts share. Private to this folder.
 *
 * The machine's memory always holds one discrete state. A step changes it in place and is undone afterwards,
 * and loading touches only the words of the key that differ, so neither costs more for a larger state. */
#pragma once

#include "base/bits.h"
#include "graph/explorer.h"

/* Where the clocks of constraints lie in a zone. With `origins`, the constraints speak of the clocks after
 * the current step's assignments, and the zone of those before them. */
typedef struct {
    int *row_of, *column_of; /* meaningful for active clocks only */
    const ClockOrigin *origins;
} View;

/* The active clocks of a discrete state. */
typedef struct {
    Axis rows, columns;
    View view;
    Cut *ceilings; /* from the fixed invariants */
    int ceiling_count;
} Shape;

/* `zone`, cut by the machine's constraints from number `pending` on. They are applied as late as possible,
 * since most edges fail on integers or find no partner. */
typedef struct {
    const Matrix *zone;
    int pending;
} Cursor;

/* Visitors return false to end the enumeration, as does whatever records a failure. */
typedef bool Visitor(Explorer *explorer, Cursor cursor, void *user);

/* How time may pass in a discrete state. */
typedef struct {
    bool frozen;
    bool has_differences, has_alternatives; /* among the invariants */
    Cut *ceilings;
    int ceiling_count;
    uint64_t *stopped; /* the active clocks with rate 0, or NULL if there are none */
    bool pinned;       /* each of them has a single value */
    Obstacles obstacles;
} Flow;

/* A way for one process to join a broadcast. */
typedef struct {
    const Move *move;
    int first, count; /* in Explorer.offered */
} Offer;

/* What a receiver with a varying channel has been seen to listen on, in one state. */
typedef struct {
    uint64_t load;
    int channel;
} Memo;

struct Explorer {
    Arena *arena;
    const System *system;
    Machine machine;
    ZoneContext *zones, own_zones; /* an inspector uses those of its owner */
    State *initial;                /* without a zone */
    Failure failure;

    /* Of the discrete state in memory. */
    const Node **nodes; /* by process */
    int64_t *lower, *upper;
    int64_t *capped[2]; /* scratch: upper and lower */
    Bound *ceiling;
    uint64_t *has_row, *has_column;
    int clock_words;
    int committed, frozen, special; /* numbers of processes; special ones are in one of the next two sets */
    uint64_t *runs_invariant, *sends_urgently;
    int process_words;
    bool timed;

    /* Of the loaded state. */
    const State *state;
    uint32_t *key;
    Shape source;
    bool source_is_current;
    Matrix *zone;                       /* unpacked on demand */
    uint64_t *has_moves, *is_committed; /* sets of processes */
    uint64_t loads;                     /* so far, which names this state */
    Memo *memos;                        /* by Move.number */

    /* Of the transition being enumerated. */
    const Move **moves;
    int move_count;
    const Move *tried; /* for messages */
    int channel;       /* negative without one */
    Visitor *visit;
    void *visit_user;
    GArray *offers, *offered;

    /* Of the step being taken. */
    Shape moved;
    const Shape *target; /* `moved`, or `source` if the step changes no limit */
    size_t own_outline;  /* where in the batch the loaded zone's outline already is, or 0 */
    View before;         /* the source's positions of the values that the target's clocks take */
    Cut *flow_ceilings;
    int *ceiling_of_row; /* one more than its position among those, or 0 */
    uint64_t *flow_stopped;
    uint32_t *next_key;
    Batch *batch;
    size_t granted;          /* the most bytes that the watch has allowed for a step */
    const Edge *const *only; /* if there are any, no other transition is taken */
    int only_count;
    uint32_t ordinal;
    bool ticking, approximate;

    /* Since the state was loaded, stopwatches have made some set of deadlocked points too large. Regions are
     * then too large as well. */
    bool vague;

    int avoided;
    Explorer *inspector; /* looks at a target's own transitions, when what is avoided mentions deadlock */
    bool inspects, marks_instants;
    Timer timer;
    uint32_t pinning; /* the seed, or 0 */
    StepObserver *observer;
    void *observer_user;
};

static inline int timer_clock(const Explorer *explorer)
{
    return explorer->system->clock_count - 1;
}

static inline Cursor cursor_at(const Explorer *explorer, const Matrix *zone)
{
    return (Cursor){zone, explorer->machine.constraint_count};
}

/* Of a zone of that shape under these bounds, by clock. It goes right after the state. */
static inline void write_outline(const Explorer *explorer, State *state, const Matrix *zone,
                                 const Shape *shape, const int64_t *upper, const int64_t *lower)
{
    if (state_has_clocks(state))
        matrix_outline((char *)state + state->bytes, explorer->system->outlines->lane_bytes, zone,
                       &shape->rows, upper, &shape->columns, lower);
}

/* The processes whose invariants are code. Those that may fail come last, so that a fault does not count
 * where another invariant is false. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_INVARIANT(process, explorer)                                                                \
    for (int late = 0; late <= (explorer)->system->has_failing_invariants; late++)                           \
        FOR_EACH_BIT (process, (explorer)->runs_invariant, (explorer)->process_words)                        \
            if (!((explorer)->nodes[process]->flags & NODE_INVARIANT_MAY_FAIL) == !late)
// NOLINTEND(bugprone-macro-parentheses)

/* explorer.c */
bool fail_with(Explorer *explorer, FailureKind kind, Span span, const char *message);
void locate_failure(Explorer *explorer, const Matrix *zone);
bool fail_with_fault(Explorer *explorer, const Fault *fault);

/* discrete.c */
void discrete_init(Explorer *explorer);

/* Returns whether any limit may have changed. */
bool set_location(Explorer *explorer, int process, int location);
void set_timed(Explorer *explorer, bool timed);
void load_key(Explorer *explorer, const uint32_t *key, bool timed);
void compute_shape(const Explorer *explorer, Shape *shape);
const Shape *source_shape(Explorer *explorer);

/* cases.c */

/* A new zone, or NULL if it is empty. */
Matrix *apply_pending(Explorer *explorer, const View *view, Cursor cursor);

/* Visits each way in which the condition at `entry` may hold at the cursor. The ways may overlap. */
bool satisfy_after(Explorer *explorer, const View *view, Outcome outcome, Cursor cursor, Visitor *visit,
                   void *user);

static inline bool satisfy(Explorer *explorer, const View *view, int entry, Cursor cursor, Visitor *visit,
                           void *user)
{
    int mark = explorer->machine.constraint_count;
    Outcome outcome = entry == NO_CODE ? OUTCOME_ACCEPTED : machine_run(&explorer->machine, entry);
    bool going = outcome == OUTCOME_REJECTED ||
                 (outcome == OUTCOME_ACCEPTED ? visit(explorer, cursor, user)
                                              : satisfy_after(explorer, view, outcome, cursor, visit, user));
    explorer->machine.constraint_count = mark;
    return going;
}

static inline bool passes_quick_test(const Explorer *explorer, const Move *move)
{
    return (uint32_t)explorer->machine.memory[move->test.address] - move->test.lowest <= move->test.span;
}

/* For the visitor of a move's code, since they come after it. */
static inline void require_fixed_constraints(Explorer *explorer, const Move *move)
{
    for (int i = 0; i < move->constraint_count; i++)
        machine_require(&explorer->machine, move->constraints[i]);
}

/* The part of `zones` in which the condition holds. `deadlock` refers to the loaded state. */
Federation *region_of(Explorer *explorer, const View *view, int entry, const Federation *zones);

/* The part of `zones` that is certain to satisfy the avoided formula. */
Federation *avoided_region(Explorer *explorer, const View *view, int entry, const Federation *zones);

/* transitions.c: visits each transition of the loaded state whose guards hold, priorities aside. */
bool visit_transitions(Explorer *explorer, const Matrix *zone, Visitor *visit, void *user);

/* The same for those that this edge sends or takes alone. */
void visit_transitions_of(Explorer *explorer, const Edge *edge, const Matrix *zone, Visitor *visit);

/* Visits the ways in which the urgent sender `move` can synchronise in the discrete state in memory. */
bool visit_urgent_partners(Explorer *explorer, const View *view, const Move *move, Cursor cursor,
                           Visitor *visit, void *user);

/* step.c */

/* Directs the successors of the loaded state into `batch`, and returns its zone. */
const Matrix *begin_batch(Explorer *explorer, Batch *batch);

/* Takes the enumerated transition from `zone`, a part of the loaded one, and appends where it leads. */
bool take_transition(Explorer *explorer, const Matrix *zone);

/* The part of `zone`, taken over, from which the enumerated transition has a target. One whose update
 * faults counts as having one; taking it reports the fault. */
Federation *enabling_part(Explorer *explorer, Matrix *zone);

/* flow.c */

/* For the discrete state in memory: applies the invariants that are not fixed ceilings to `zone`, and
 * describes how time may pass from there. False if that leaves nothing. */
bool flow_begin(Explorer *explorer, const Shape *shape, Matrix *zone, Flow *flow);
void flow_end(Flow *flow);

/* Where delays from `zones`, taken over, can end. */
Federation *flow_forward(Explorer *explorer, const Shape *shape, const Flow *flow, Federation *zones);

/* Whether stopwatches meet more than ceilings, so that neither direction of time is exact. */
bool flow_is_vague(const Flow *flow);

/* Where delays into `zones`, taken over, can start; if that sets `vague`, only some of those points. */
Federation *flow_backward(Explorer *explorer, const Shape *shape, const Flow *flow, Federation *zones);

/* pinning.c: narrows `zone`, on its arrival in the target, so that its delay is exact. False if it cannot. */
bool flow_pin(Explorer *explorer, Flow *flow, Matrix *zone);

/* deadlock.c: the part of `zone`, within the loaded discrete state, that can never act. */
Federation *deadlocked_part(Explorer *explorer, const Matrix *zone);

/* priorities.c: visits each transition with the parts of `zone` in which no other outranks it. */
void visit_by_priority(Explorer *explorer, const Matrix *zone, Visitor *visit, void *user);
