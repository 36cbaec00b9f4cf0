/* One concrete state of a network, with exact clock values. This layer shares the bytecode with the engine
 * but none of its zones or its rules for steps, so that each checks the other. */
#pragma once

#include "analysis/relevance.h"
#include "eval/machine.h"
#include "replay/watchers.h"

/* Clock values are whole numbers of units, so no constraint changes strictly between two units. A moment
 * counts half units from the stored values: 2d is the delay d, and 2d + 1 stands for all between d and d + 1.
 * The type is so wide that a sum of a few values times a denominator cannot overflow. */
typedef __int128 Moment;
#define MOMENT_NEVER ((Moment)1 << 126)

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_FAULT } Truth;

typedef struct {
    int64_t value;
    int ancestor; /* the clock that the value has grown from since concrete_mark; 0 for a constant */
    bool unknown; /* it has had a rate or a value that is not a whole number */
    bool stopped, odd_rate;
} ClockState;

/* Entry points. The guard accepts with the number of the channel. */
typedef struct {
    int guard, update;
    int channel; /* negative unless it is always the same */
    bool may_be_urgent;
} EdgeCode;

typedef struct {
    EdgeCode *edges;
    int *invariants;
} ProcessCode;

typedef struct {
    int holds, fails;
} PredicateCode;

typedef struct {
    int clock, amount;
} MeasureCode;

typedef struct {
    Arena *arena;
    const Network *network;
    int process_count, clock_count;
    int64_t denominator; /* units in one time unit of the model */

    Relevance relevance;
    Program program;
    ProcessCode *processes;
    Watchers *watchers;
    int start, before_update, after_update;
    PredicateCode predicate, consequence;
    MeasureCode *measures;
    int *atoms; /* of an LTL formula; an event accepts with its first channel */

    Machine machine; /* its memory holds the locations and the variables */
    ClockState *clocks;

    Moment now;          /* at which conditions are evaluated */
    Moment next_change;  /* each evaluation lowers it to the next moment at which its result may differ */
    bool ignores_clocks; /* every clock constraint counts as true */
    bool takes_rates;
    uint64_t *resumed_in, evaluations; /* by instruction: the last evaluation that went on from there */

    uint64_t errors;       /* invalid evaluations so far */
    Fault error;           /* the last of them */
    const char *obstacle;  /* why the results from some point on mean nothing, or NULL */
    const Variable *stale; /* if that is a read of a variable that concrete_mark has emptied */
} Concrete;

/* In the initial state, before the clock initialisers. `query` may be NULL. The variables in the set `kept`
 * are computed even if nothing depends on them. */
Concrete *concrete_new(const Network *network, const Query *query, GHashTable *kept, int64_t denominator);
void concrete_free(Concrete *concrete);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Concrete, concrete_free)

static inline int concrete_location_number(const Concrete *concrete, int process)
{
    return concrete->machine.memory[network_process(concrete->network, process)->location->address];
}

static inline const Location *concrete_location(const Concrete *concrete, int process)
{
    return &network_process(concrete->network, process)
                ->locations[concrete_location_number(concrete, process)];
}

static inline const EdgeCode *concrete_edge_code(const Concrete *concrete, const Edge *edge)
{
    return &concrete->processes[edge->process]
                .edges[edge - network_process(concrete->network, edge->process)->edges];
}

/* The edges that leave the current location of a process lie between these two. */
static inline const Edge *first_outgoing(const Concrete *concrete, int process)
{
    return network_process(concrete->network, process)->edges +
           concrete_location(concrete, process)->first_edge;
}

static inline const Edge *end_of_outgoing(const Concrete *concrete, int process)
{
    return first_outgoing(concrete, process) + concrete_location(concrete, process)->edge_count;
}

/* Runs a statement or a value. False on a fault. */
bool concrete_run(Concrete *concrete, int entry);

/* Records a fault as the error or as an obstacle. */
void concrete_note_fault(Concrete *concrete, const Fault *fault);
const char *concrete_error_message(Concrete *concrete);

/* Moves the stored values `delay` units on, whether or not that is allowed. */
void concrete_advance(Concrete *concrete, int64_t delay);

/* Makes what the machine has written and assigned part of the state. */
void concrete_commit(Concrete *concrete);

typedef struct {
    int32_t *memory;
    ClockState *clocks;
} Snapshot;

Snapshot concrete_save(const Concrete *concrete);
void concrete_restore(Concrete *concrete, const Snapshot *snapshot);
void snapshot_clear(Snapshot *snapshot);

/* Starts to observe what the run from here on depends on: it makes each clock its own ancestor, empties the
 * probes, and takes the values from doubles and left-out variables, so that reading one is an obstacle. */
void concrete_mark(Concrete *concrete);
