/* A trace as a file gives it: the edges and delays of a supposed run, and what the file says of its states.
 */
#pragma once

#include "trace/trace.h"

typedef struct {
    int64_t numerator, denominator; /* the second is positive */
} Rational;

typedef enum { CLAIM_LOCATION, CLAIM_VARIABLE, CLAIM_CLOCK, CLAIM_TIME } ClaimKind;

/* A recorded value, on arrival in a state. Nothing is taken from it: it is compared with the computed one. */
typedef struct {
    size_t step;
    ClaimKind kind;
    int subject; /* the number of the process or the clock, or the position in Recording.slots */
    Rational value;
} Claim;

typedef struct {
    const Variable *variable;
    const char *name;
    int address;
} Slot;

typedef struct {
    /* A reader fills in the edges and the delays, and what concerns the verdict except the query. The replay
     * adds the rest. Its arena holds all strings here. */
    ZonalTrace *trace;
    const char *formula; /* NULL if the file claims no verdict */
    bool from_uppaal, has_delays;
    ZonalTrace *timed; /* without them: the run that was found for the edges, which owns the states */
    GArray *claims;    /* of Claim, by ascending step */
    int64_t tolerance; /* units by which a claimed time may be off */
    GArray *slots;     /* of Slot: the integers of a state */
    size_t memory_limit;
    const char *advice; /* to follow any problem, or NULL */

    const char *problem; /* the first that was reported, or NULL */
    bool has_step;       /* it concerns a step */
    size_t step;         /* being read or replayed */
} Recording;

void recording_init(Recording *recording, const Network *network);
void recording_clear(Recording *recording);

/* Returns false, for the caller to return. */
bool recording_fail(Recording *recording, const char *format, ...) G_GNUC_PRINTF(2, 3);

void recording_claim(Recording *recording, ClaimKind kind, int subject, Rational value);

/* One edge of a template, as a file names it. */
typedef struct {
    int64_t index;
    const int64_t *selections; /* in the order of their declarations */
    size_t selection_count;
} PartName;

/* NULL after failing. */
const SyntaxEdge *recording_find_part(Recording *recording, int64_t process, int64_t index);
const Edge *recording_find_edge(Recording *recording, int64_t process, const PartName *parts, size_t count);

/* Reads JSON (zonal's or .uctr) or .xtr, whichever the bytes look like. It refuses a trace that would take
 * more than `memory_limit` to read or to replay. */
bool recording_read(Recording *recording, const char *bytes, size_t length, size_t memory_limit);
