/* The symbolic semantics: successors of a state, and what holds in it. One explorer serves one thread.
 *
 * Zones are never extrapolated. Each holds exactly the valuations that its path reaches, projected on the
 * clocks that still matter, so whatever is found in one is real. It is covering by outlines that makes a
 * search finite.
 *
 * A function that cannot go on records a Failure and gives an empty answer. The caller must consult
 * explorer_failure before it trusts any answer. */
#pragma once

#include "eval/machine.h"
#include "graph/state.h"
#include "graph/system.h"
#include "zone/federation.h"

typedef enum {
    FAILURE_NONE,
    FAILURE_ERROR,       /* an invalid evaluation is reachable */
    FAILURE_UNSUPPORTED, /* something is reachable that zones cannot express */
    FAILURE_OVERFLOW,    /* start again with wider lanes */
    FAILURE_STALE,       /* start again with `variable` kept in the state */
} FailureKind;

typedef struct {
    FailureKind kind;
    Span span;
    char *message;
    const Edge *edge; /* that was being tried, if any */
    const Variable *variable;
    bool approximate; /* met in an approximate state */
    uint32_t ticket;  /* of the loaded state */
    Matrix *zone;     /* the part of that state in which it happens; NULL if all of it */
} Failure;

/* Whether there is one that starting again would not mend. */
static inline bool failure_is_final(const Failure *failure)
{
    return failure && (failure->kind == FAILURE_ERROR || failure->kind == FAILURE_UNSUPPORTED);
}

typedef struct Explorer Explorer;

Explorer *explorer_new(const System *system);
void explorer_free(Explorer *explorer);

/* A refusal shows as FAILURE_OVERFLOW. */
void explorer_watch(Explorer *explorer, ZoneWatch *watch, void *user);

/* NULL if all is well. */
const Failure *explorer_failure(Explorer *explorer);
void explorer_forget_failure(Explorer *explorer);

/* Whether every varying clock bound evaluated so far was within what the system presumed. Those that were
 * not are widened in `presumed` if `learn`. */
bool explorer_presumptions_hold(const Explorer *explorer, GHashTable *presumed, bool learn);

/* The loop iterations, calls and slow instructions that it has interpreted since this was last asked. */
uint64_t explorer_take_toil(Explorer *explorer);

/* The clock bounds that it has evaluated, as PROBE_SLOTS numbers for each probe of the program. */
void explorer_copy_probes(const Explorer *explorer, int32_t *probes);
void explorer_merge_probes(Explorer *explorer, const int32_t *probes);

/* As if one of its own zones had. */
void explorer_overflow(Explorer *explorer);

/* Takes over the failure of another explorer of the same system, if it has none itself, and the bounds that
 * the other has evaluated. */
void explorer_absorb(Explorer *explorer, Explorer *other);

/* Confines successors, and every instant of their delays, to where formula number `formula` of the Needs
 * does not hold. NO_CODE lifts that. Needs a symmetric system. */
void explorer_avoid(Explorer *explorer, int formula, bool tests_deadlock);

/* The timer is one more clock, which only states descended from a start with a timer have. */
typedef enum {
    TIMER_NONE,
    TIMER_TICKS,    /* once it passes the model's largest constant, a tick may reset it: a run has infinitely
                       many ticks exactly when its time diverges */
    TIMER_DEADLINE, /* it may not pass 1: a run that goes on for ever is a Zeno run */
    TIMER_ELAPSED,  /* it is never reset, and a state covers only those that are no earlier */
} Timer;

/* In half units, as an Interval's: the least value of the timer in a zone under TIMER_ELAPSED. */
static inline int64_t earliest_time(const Matrix *zone)
{
    return bound_negation(matrix_get(zone, zone->rows - 1, 0));
}

void explorer_use_timer(Explorer *explorer, Timer timer);

/* Keeps every successor exact, at the price of losing some runs: before a delay, each stopped clock is given
 * one whole value, which depends only on the seed, the depth and the zone. Where that cannot make the delay
 * exact, there is no successor. Seed 0 lifts that. Needs a symmetric system. */
void explorer_pin_stopwatches(Explorer *explorer, uint32_t seed);

/* Appends the initial states. */
void explorer_start(Explorer *explorer, bool timed, Batch *batch);

/* The rest is about the loaded state, whose record must outlive the calls. */
void explorer_load(Explorer *explorer, const State *state);

void explorer_expand(Explorer *explorer, Batch *batch);

/* The same, for the one transition that has these edges; without any, for a tick. */
void explorer_expand_only(Explorer *explorer, const Edge *const *edges, int count, Batch *batch);

typedef struct {
    int first_edge, edge_count; /* in Listing.edges, the sender first */
} Listed;

typedef struct {
    Listed *transitions;
    const Edge **edges;
    int count, edge_count, capacity;
} Listing;

/* A broadcast alone can have exponentially many. */
enum { MOST_LISTED_EDGES = 1 << 16 };

/* The transitions that the integers allow, up to so many edges. This is far cheaper than expanding,
 * but clocks, invariants or priorities may yet rule out any of them. */
void explorer_list(Explorer *explorer, Listing *listing);
void listing_clear(Listing *listing);

/* From now on, for State.instant. */
void explorer_mark_instants(Explorer *explorer, bool marks);

/* If time cannot pass until the process moves, and every point of the state leaves it the same single step,
 * appends the successor to the empty `batch`. Its location must have only internal edges and fixed ceilings,
 * and the invariants of their targets must not split the state. A step that would fail is not taken. */
bool explorer_take_forced(Explorer *explorer, int process, Batch *batch);

/* Appends the loaded state itself. */
void explorer_repeat(Explorer *explorer, Batch *batch);

/* Appends the states that start in `zones`, a part of the loaded one, as if an action had led there. */
void explorer_resume(Explorer *explorer, const Federation *zones, bool timed, Batch *batch);

/* The same, with the timer as it is. */
void explorer_narrow(Explorer *explorer, const Federation *zones, Batch *batch);

bool explorer_holds_somewhere(Explorer *explorer, int formula);

/* With hopeful bounds, a point that is stuck may be covered by one that is not. These say whether that could
 * matter in the loaded discrete state: whether the formula holds, or time locks, for any clock values that
 * the invariants allow. They say yes where the answer would fail or take long. */
bool explorer_may_hold_for_any_clocks(Explorer *explorer, int formula);
bool explorer_may_lock_for_any_clocks(Explorer *explorer);

/* Where the formula holds. The zones are square only in a symmetric system. */
Federation *explorer_region(Explorer *explorer, int formula);

int32_t explorer_value(Explorer *explorer, int value);

typedef enum {
    ENDING_NONE,
    ENDING_IDLE,      /* time can pass for ever */
    ENDING_TIME_LOCK, /* no action will ever be possible, and time cannot pass for ever */
} Ending;

/* How a maximal run can end in this state without another action and without meeting what is avoided.
 * `where`, unless NULL, gets the points from which it does. */
Ending explorer_ending(Explorer *explorer, Federation **where);

/* Whether some point of the state can neither ever act nor let time pass for ever. */
bool explorer_has_time_lock(Explorer *explorer);

/* Given that the outlines are in this order, whether the dense zone `larger` also covers `smaller` on each
 * side of each tested clock difference. Both have the loaded state's shape. */
bool explorer_covers_differences(Explorer *explorer, const void *larger, const void *smaller);

/* Whether stopwatches may have added points to the state, or to an answer given about it. */
bool explorer_is_approximate(const Explorer *explorer);

/* Sets `stopped`, by clock, for inactive clocks too. False if some rate is neither 0 nor 1. */
bool explorer_find_stopped_clocks(Explorer *explorer, bool *stopped);

const int32_t *explorer_memory(const Explorer *explorer);
const Matrix *explorer_zone(Explorer *explorer);

/* The clock's position in the loaded zone, or -1. */
int explorer_row(Explorer *explorer, int clock);
int explorer_column(Explorer *explorer, int clock);

const Axis *explorer_rows(Explorer *explorer);
const Axis *explorer_columns(Explorer *explorer);

/* These three load a state that is followed by its outline, and rewrite it. Each may write KERNEL_SLACK bytes
 * further. */
void explorer_write_outline(Explorer *explorer, State *state);

/* With no bound above `caps`, by clock. Returns whether that lowers any. */
bool explorer_cap_outline(Explorer *explorer, State *state, const int64_t *caps);

/* Gives the state another key, and each clock's values to image[clock], which must have the same bounds
 * there. */
void explorer_rename(Explorer *explorer, State *state, const uint32_t *key, const int *image);

/* The larger of the clock's bounds in the loaded state, or NO_BOUND. */
int64_t explorer_clock_bound(const Explorer *explorer, int clock);

/* How a successor came about. */
typedef struct {
    const Move *const *moves;
    int move_count;
    const Matrix *departure;    /* the part of the loaded zone from which the step was taken */
    const ClockOrigin *origins; /* by clock: its value after the step, in terms of those before */
    const Matrix *arrival;      /* before the delay */
    const Obstacles *obstacles; /* to the delay */
    bool frozen, stops_clocks;
    const Matrix *zone; /* the successor's */

    int channel; /* negative without one */
    const Constraint *guard;
    int guard_count;
    const int *row_of, *column_of; /* by clock, in the departure */
    const Axis *rows, *columns;    /* of the successor */
    const Cut *ceilings;           /* of its delay */
    int ceiling_count;
} StepDetail;

/* Is called for each successor as it is appended. */
typedef void StepObserver(const StepDetail *detail, void *user);
void explorer_observe(Explorer *explorer, StepObserver *observer, void *user);
