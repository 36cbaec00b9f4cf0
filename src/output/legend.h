/* The variables and clocks of a network, flattened, named and in the order in which UPPAAL numbers them. */
#pragma once

#include "output/labels.h"
#include "trace/trace.h"

enum { GLOBAL = -1 };

typedef struct Cell {
    const char *name;       /* "P(1).a[2]" */
    const char *local_name; /* "a[2]" */
    int process;            /* or GLOBAL */
    const Variable *variable;
    const Type *type;
    int address;
    int position;            /* of a clock, in a trace; otherwise 0 */
    const struct Cell *next; /* of its kind and process */
} Cell;

/* The first cells of one process, or the first global ones. */
typedef struct {
    const Cell *integers, *clocks;
} Holdings;

typedef struct {
    Arena *arena;
    const Network *network;
    Cell *integers, *reals;
    Cell *clocks; /* those of a trace after the zero clock, so clocks[i] is at position i + 1 there */
    int integer_count, real_count, clock_count;
    Holdings *holdings; /* by process, from GLOBAL on */
    GHashTable *labels; /* by Edge, as they are asked for */
} Legend;

Legend *legend_new(const Network *network);
void legend_free(Legend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Legend, legend_free)

const Labels *legend_labels(Legend *legend, const Edge *edge);

static inline int legend_process_count(const Legend *legend)
{
    return (int)legend->network->processes->len;
}

static inline int location_in(const Legend *legend, const TraceState *state, int process)
{
    return state->memory[network_process(legend->network, process)->location->address];
}

/* Whether the states hold the cell. Meta variables and doubles that cannot matter are not tracked, nor are
 * clocks without an exact value. */
static inline bool is_tracked(const ZonalTrace *trace, const Cell *cell)
{
    return cell->position ? !trace->inexact[cell->position] : !trace->left_out[cell->variable->number];
}

/* For formats that need a value in every cell: the initial one stands in where the cell is not tracked. */
static inline const int32_t *cell_slot(const ZonalTrace *trace, const TraceState *state, const Cell *cell)
{
    return is_tracked(trace, cell) ? &state->memory[cell->address]
                                   : &g_array_index(trace->network->memory, int32_t, cell->address);
}

/* From 0, in the file order of its template. */
static inline int edge_number(const Network *network, const Edge *edge, const EdgePart *part)
{
    return (int)(part->syntax - network_process(network, edge->process)->syntax->edges);
}
