/* The instantiated, type-checked network: flat processes, with parameters and selects replaced by values. */
#pragma once

#include "eval/program.h"

/* Far above real models; beyond them, loading is refused. */
enum {
    MOST_SLOTS = 4 * 1000 * 1000, /* integers in all variables, constants and locals together */
    MOST_CLOCKS = 10 * 1000,
    MOST_PROCESSES = 100 * 1000,
    MOST_EDGES = 2 * 1000 * 1000, /* with one for each value of each select */
    MOST_MODEL_MEBIBYTES = 2048,
};

typedef struct {
    const SyntaxLocation *syntax;
    Expression *invariant;
    int first_edge, edge_count; /* in the process's list */
} Location;

/* The edges of a template that make up one Edge, from the last to the first: several if it passes through
 * branchpoints. */
typedef struct EdgePart {
    const SyntaxEdge *syntax;
    const int32_t *selections; /* the value of each select */
    const struct EdgePart *earlier;
} EdgePart;

typedef struct {
    int process, source, target;
    SyncKind sync;
    Expression *guard, *channel, *update;
    const EdgePart *parts;
    bool needs_receiver; /* even for a broadcast; only the edges of an environment do */
} Edge;

typedef struct Scope Scope;

typedef struct {
    const char *name;
    const SyntaxTemplate *syntax;
    const Scope *scope;
    int priority;
    Variable *location; /* holds the index of the current one */
    Location *locations;
    int location_count;
    Edge *edges; /* grouped by source */
    int edge_count;
} Process;

typedef struct {
    const char *name;
    bool hybrid;
    int address; /* of the slot that holds its number */
} Clock;

typedef struct {
    bool urgent, broadcast;
    int priority;
} Channel;

typedef struct Builder Builder;

/* A value that a global constant was given from outside the model's text. */
typedef struct Override {
    const char *name;
    int32_t value;
    const struct Override *next;
} Override;

typedef struct {
    GArray *memory;        /* of int32_t: the initial contents */
    GPtrArray *variables;  /* all of them, by number */
    GPtrArray *functions;  /* by number */
    GPtrArray *processes;  /* in the order of the system line */
    GArray *clocks;        /* of Clock; number 0 is the constant zero */
    GArray *channels;      /* of Channel */
    int internal_priority; /* the channel priority of edges without a channel */
    bool has_priorities;
    Expression *start; /* sets the clocks that have initialisers */
    Expression *before_update, *after_update;
    const Override *overrides; /* for traces and pages to name */
    Builder *builder;          /* keeps the names, for queries */
} Network;

static inline const Process *network_process(const Network *network, int index)
{
    return network->processes->pdata[index];
}

static inline const Variable *network_variable(const Network *network, int number)
{
    return network->variables->pdata[number];
}

static inline const Clock *network_clock(const Network *network, int number)
{
    return &g_array_index(network->clocks, Clock, number);
}

/* NULL after reporting. The network refers to the document and lives partly in the arena. */
Network *network_build(Arena *arena, Diagnostics *diagnostics, const SyntaxDocument *document);
void network_free(Network *network);

/* Sets `numbers`, of int, to each clock or channel that the expression may denote; never the zero clock. */
void network_denoted(const Network *network, const Expression *place, const CallFrame *frame,
                     GArray *numbers);

/* The clock or channel that the expression always denotes, or -1. */
int network_only_denoted(const Network *network, const Expression *place);

/* Whether the edge may. */
bool network_receives_broadcast(const Network *network, const Edge *edge);

/* Visits the guard, channel and update of every edge, every invariant and the update hooks. */
typedef void LabelVisitor(Expression *label, bool is_update, void *user);
void network_visit_labels(const Network *network, LabelVisitor *visit, void *user);

/* Whether some invariant gives a rate to a clock that is not hybrid. */
bool network_sets_rates(const Network *network);

/* A state formula in both polarities, since no negation may stand above a clock constraint. */
typedef struct {
    Expression *holds, *fails;
} Predicate;

/* Of sup, inf or bounds: the value of `clock` + `amount`, where the clock may be the zero clock. */
typedef struct {
    Span span;
    Expression *clock, *amount;
} Measure;

typedef struct TemporalProperty TemporalProperty;

typedef struct {
    QueryKind kind;
    Span span;
    Predicate predicate, consequence;
    Measure *measures;
    int measure_count;
    const TemporalProperty *temporal; /* of LTL, where `predicate.holds` evaluates each atom and is true */
} Query;

/* NULL after reporting. */
Query *network_build_query(Network *network, Diagnostics *diagnostics, const SyntaxQuery *syntax);
