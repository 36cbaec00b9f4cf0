/* Why edges cannot be taken, now or after any delay. */
#pragma once

#include "replay/transitions.h"
#include "trace/trace.h"

typedef enum {
    HINDRANCE_NONE,
    HINDRANCE_DATA,
    HINDRANCE_INEXACT_CLOCK,
    HINDRANCE_TOO_EARLY,
    HINDRANCE_TOO_LATE,
    HINDRANCE_NO_RECEIVER,
    HINDRANCE_NO_SENDER,
    HINDRANCE_COMMITMENT,
    HINDRANCE_INVARIANT,
    HINDRANCE_PRIORITY,
} Hindrance;

typedef struct {
    const Edge *edge;
    Hindrance hindrance;
    const char *reason;   /* the same as a constant, such as "its guard is false"; NULL for none */
    Whereabouts violated; /* with HINDRANCE_INVARIANT */
} BlockedEdge;

/* Appends a BlockedEdge for each edge that leaves the state, in the order of the processes. */
void explain_outgoing_edges(Concrete *concrete, GArray *blocked);

/* Of BlockedEdge: the same for the last state. Empty unless that state, after its delay, is deadlocked.
 * The caller releases the array. */
GArray *trace_blocked_edges(const ZonalTrace *trace);
