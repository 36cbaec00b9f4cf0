/* A run of the network, both as zones and as exact clock values. */
#pragma once

#include "eval/machine.h"
#include "search/answer.h"
#include "zone/bound.h"

/* Zones and clock values are over ZonalTrace.clocks. In a zone, entry [r][c] bounds clock c - clock r. Times
 * and clock values count units of 1 / ZonalTrace.denominator. */
typedef struct {
    const Edge *const *edges; /* of the transition into this state, the sender first; none for the first */
    int edge_count;
    const int32_t *memory; /* as Network.memory */

    /* NULL in a trace that is very large, stops a clock, or was read from a file without them. */
    const Bound *zone;          /* post-stable: all that the steps so far can reach, the delay included */
    const Bound *stable_zone;   /* the part of it from which the rest of the trace can be followed */
    const Bound *departure;     /* the part of the earlier state's zone from which the transition is taken */
    const ClockOrigin *origins; /* of each clock's value on arrival, by position */
    bool frozen;                /* time cannot pass here */

    const int64_t *values; /* on arrival */
    const bool *stopped;   /* the clocks that stand still during the delay */
    int64_t time;          /* of arrival */
    int64_t delay;         /* spent here, before the next transition or the end */
} TraceState;

/* Of the clock at this position, so long after the arrival. */
static inline int64_t trace_value(const TraceState *state, int position, int64_t spent)
{
    return state->values[position] + (state->stopped[position] ? 0 : spent);
}

struct ZonalTrace {
    Arena *arena;
    const Network *network;
    const Query *query; /* NULL if it is not known */
    ZonalVerdict verdict;
    bool non_zeno; /* as in ZonalOptions */

    const bool *left_out; /* by variable number: the states do not hold it */
    int *clocks;          /* numbers in the network: the zero clock, then all that are not hybrid */
    int clock_count;
    bool *inexact; /* by position: at some point its rate or value is one that the states cannot hold */
    int64_t denominator;
    TraceState *states;
    size_t state_count;

    PathEnd end;
    /* With END_LOOP, the last state has no delay and is region-equivalent, on arrival, to this one. */
    size_t loop_start;
    /* For leads-to: the premise holds so long after the arrival in this state, and the consequence never from
     * then on. */
    size_t premise_state;
    int64_t premise_delay;
    /* For sup and inf, the first expression's extreme as in ZonalResult.values; otherwise NULL. */
    const char *value;
    /* That extreme, or the least time of a fastest trace, is not attained. The trace comes within 1 of it. */
    bool approaches;
};

/* NULL if no exact times can be found for the path; `no_trace` then says why. */
ZonalTrace *trace_build(const Network *network, const ZonalOptions *options, const Question *question,
                        const char **no_trace);

/* The same for a path that answers no query. */
ZonalTrace *trace_from_path(const Network *network, const ZonalOptions *options, const Path *path);

/* The earliest run with these transitions: `step_ends` holds, as guint, how many of `edges` there are up to
 * and including each. If there is none: NULL, and the first impossible one, from 0, in `failed_step`. */
ZonalTrace *trace_from_edges(const Network *network, const GPtrArray *edges, const GArray *step_ends,
                             size_t memory_limit, size_t *failed_step);

/* With no states, and with `clocks` filled in. */
ZonalTrace *trace_new(const Network *network);
void trace_free(ZonalTrace *trace);
