/* The depth-first search for a maximal run within what the explorer does not avoid. */
#pragma once

#include "reduce/reducer.h"
#include "search/couvreur.h"
#include "search/search.h"
#include "store/queue.h"

typedef enum {
    RUNS_MAXIMAL,   /* any: with infinitely many actions, idle for ever, or ending in a time-lock */
    RUNS_DIVERGENT, /* with infinitely many ticks */
    RUNS_ENDLESS,   /* with infinitely many actions */
} Runs;

/* It remembers the states from which it has found no run, so later starts cost only what is new. */
typedef struct {
    Search *search;
    Explorer *explorer;
    Runs runs;
    Reducer reducer;
    Store store;
    Queue stack;
    Batch batch;
    Couvreur couvreur;

    /* Of the run that was found. */
    PathEnd end;
    uint32_t last;     /* the ticket of the state in which it ends */
    Successor closing; /* with END_LOOP, unless it is divergent: the step that closes it, in `batch` */
} Cycles;

void cycles_init(Cycles *cycles, Search *search, Runs runs);
void cycles_clear(Cycles *cycles);

/* Whether such a run starts in one of the states in `cycles->batch`. The answer counts only while the search
 * is conclusive, and after a run has been found no other may be sought. */
bool cycles_find_run(Cycles *cycles);

/* NULL if no trace is wanted, or the reductions stand in its way. */
Path *cycles_path(Cycles *cycles);
