/* A network compiled for one search: bytecode, the layout of keys, clock bounds, and edges indexed by
 * location and by channel. Immutable once built, so any number of explorers can share it. */
#pragma once

#include "analysis/clock_bounds.h"
#include "eval/machine.h"
#include "graph/layout.h"
#include "graph/state.h"
#include "zone/matrix.h"

enum { NO_CODE = -1 };

/* What one location asks of one clock. */
typedef struct {
    ClockBound bound;
    Bound ceiling; /* from a fixed invariant */
} ClockLimit;

/* Passes if the slot, less `lowest`, is at most `span`, both modulo 2^32. */
typedef struct {
    int address;
    uint32_t lowest, span;
} QuickTest;

/* An edge. Its guard is `test`, then the code, then `constraints`: the common guards need no code. */
typedef struct {
    QuickTest test;
    const Constraint *constraints;
    int constraint_count;
    int serial; /* among all moves */
    int number; /* among the receivers whose channel varies */
    const Edge *edge;
    int process, source, target;
    int guard; /* accepts with the channel, unless that is fixed */
    int update;
    int channel;       /* negative unless fixed */
    uint64_t channels; /* bit (number modulo 64) of each that it may use */
    bool sends;
    bool needs_partner; /* it can neither fire nor fault unless some process can receive */
    bool may_be_urgent;
} Move;

typedef enum {
    NODE_COMMITTED = 1,
    NODE_FROZEN = 2,         /* committed or urgent */
    NODE_RUNS_INVARIANT = 4, /* its invariant is more than fixed ceilings */
    NODE_SENDS_URGENTLY = 8,
    NODE_HAS_MOVES = 16,
    NODE_INVARIANT_MAY_FAIL = 32,
} NodeFlag;

/* A location. */
typedef struct {
    unsigned flags;
    int invariant;
    const Move *moves; /* the internal and sending ones */
    int move_count;
    uint64_t receives;        /* as Move.channels */
    const ClockLimit *limits; /* as Automaton.clocks; equal ones are one object */
} Node;

typedef struct {
    int address;           /* of its location */
    const KeyField *field; /* NULL with only one location */
    int priority;
    const Node *nodes;
    const int *clocks; /* those on which it puts bounds */
    int clock_count;
} Automaton;

typedef struct {
    int location;
    const Move *move;
} Reception;

/* The edges of one process that may receive on one channel, by source. */
typedef struct {
    int process, address;
    const Reception *receptions;
    int count;
} Listener;

typedef struct {
    Channel channel;
    const Listener *listeners; /* in the order of the processes */
    int listener_count;
} Port;

typedef struct ClockUser {
    int process, position; /* in Automaton.clocks */
    const struct ClockUser *next;
} ClockUser;

/* What a search asks for. */
typedef struct {
    GPtrArray *formulas; /* conditions that it will evaluate on states */
    GPtrArray *values;   /* integer and clock expressions that it will */
    GPtrArray *bounded;  /* conditions whose clock bounds it needs, though it will not evaluate them */
    bool symmetric;      /* see BoundsRequest */
    bool elapsed_time;   /* it will use TIMER_ELAPSED, whose values no constant bounds */
    bool all_clocks;     /* keep every clock in every zone, to show them */
} Needs;

/* What earlier attempts at the same search have learnt. */
typedef struct {
    InstructionSet instructions;
    int least_lane_bytes;
    GHashTable *presumed; /* see BoundsRequest */
    GHashTable *kept;     /* meta variables that must stay in the state */
    bool hopeful;         /* see BoundsRequest */
} Tuning;

typedef struct {
    Arena *arena;
    const Network *network;
    Program program;
    Layout layout;
    const bool *left_out; /* by variable number; see relevance.h */
    ClockBounds bounds;
    const MatrixKernels *kernels;
    const OutlineKernels *outlines;

    const Automaton *automata;
    int process_count;
    const Port *ports;
    int varying_receivers;
    bool has_channels, has_urgent_channels, has_failing_invariants;

    int clock_count;               /* with the zero clock, and the timer as the last */
    const ClockUser *const *users; /* by clock */

    int start, before_update, after_update;
    const int *formulas, *values; /* entry points, as in Needs */
} System;

System *system_build(const Network *network, const Needs *needs, const Tuning *tuning);
void system_free(System *system);

/* The dense zone. As with strchr, it may be written if the state may. */
static inline void *state_zone(const System *system, const State *state)
{
    return (void *)(state->key + system->layout.words);
}

/* As matrix_get, without unpacking the zone. */
static inline Bound state_entry(const System *system, const State *state, int row, int column)
{
    return lane_get(state_zone(system, state), system->kernels->lane_bytes,
                    (size_t)row * state->columns + (size_t)column);
}
