/* What all searches share: the compiled system, limits, statistics, and starting again.
 *
 * Four things are assumed and then checked, because the safe assumption would be far slower: that bounds fit
 * in narrow lanes, that varying clock bounds stay small, that meta variables carry nothing from one step to
 * the next, and that no deadlock hides behind separate lower and upper bounds. A search that finds one of
 * them false starts again without it. It also starts again when it takes up a reduction; see policy.h. */
#pragma once

#include "reduce/partial_order.h"
#include "search/answer.h"
#include "store/store.h"

typedef struct Reductions Reductions;

/* How a state was first reached. */
typedef struct {
    uint32_t parent;
    uint32_t ordinal : 31;
    uint32_t from_premise : 1; /* by explorer_resume, not explorer_expand */
} Link;

/* What a reduction must keep of the graph. */
typedef enum {
    PRESERVE_STATES,
    PRESERVE_RUNS,  /* up to bisimulation */
    PRESERVE_GOALS, /* where the formulas hold, and what the values are there */
} Preserve;

typedef struct Search {
    const Network *network;
    const ZonalOptions *options;
    Needs needs;
    Purpose purpose; /* of the runs that it follows, apart from the goal */
    Preserve preserve;
    Tuning tuning;
    unsigned wanted, barred; /* sets of ZonalReduction */
    Budget budget;
    int64_t started; /* microseconds */
    GRand *random;
    uint64_t explored_before;    /* by earlier attempts */
    atomic_int *spare_threads;   /* that it shares with other searches, or NULL; see agenda.h */
    const ZonalCluster *cluster; /* if it is spread over one */

    /* Of the current attempt. */
    System *system;
    Explorer *explorer;
    Reductions *reductions;
    unsigned active;                  /* those of them that are applied */
    uint64_t work, next_choice;       /* see work.h */
    uint64_t next_trial, next_census; /* see policy.c */
    Sample sample;                    /* since the last choice */
    bool has_judged_sample;
    GPtrArray *stores;                     /* those in use, for the statistics */
    ZonalStatistics statistics, elsewhere; /* the second of the other ranks */
    uint32_t next_ticket;
    Buffer links;           /* of Link, by ticket, if traces are wanted */
    bool links_are_foreign; /* they lead through another graph than that of `purpose`, or are for rank 0 */
    uint64_t next_review, next_doubt; /* in states explored */
    int64_t
        frontier; /* in a search for the fastest run: in half units, how early a state can still be found */
    bool presumed_wrongly, outgrown;
    bool approximate;          /* some state was */
    const char *_Atomic limit; /* that has been reached */
} Search;

void search_init(Search *search, const Network *network, const ZonalOptions *options);
void search_clear(Search *search);

/* Returns the formula's or the value's number for the explorer. */
int search_add_formula(Search *search, Expression *formula);
int search_add_value(Search *search, Expression *value);

/* Also adds its formulas. */
void search_set_purpose(Search *search, Purpose purpose);

/* Compiles the system and runs `attempt`, again and again until no assumption has failed. An attempt should
 * return as soon as search_is_sound or search_goes_on is false. Returns whether the last one was sound. */
typedef void Attempt(Search *search, void *user);
bool search_run(Search *search, Attempt *attempt, void *user);

/* In place of search_run, for a caller that goes on in instalments: compiles the system, the first time or
 * without the assumption that has failed. False if that would not help. */
bool search_start_again(Search *search);

/* A short search of the same system from the start, alone and without a trace. It ends with
 * search_end_trial, and must not outlive the current attempt. */
void search_begin_trial(Search *trial, Search *search, const ZonalOptions *options, unsigned reductions);
void search_end_trial(Search *trial);

static inline int search_threads(const Search *search)
{
    return MAX(search->options->threads, 1);
}

static inline bool search_may_use(const Search *search, ZonalReduction reduction)
{
    return !(search->options->without & reduction);
}

/* No failure and no limit so far: whatever has been found is real. */
static inline bool search_is_sound(Search *search)
{
    return !explorer_failure(search->explorer) && !search->budget.exhausted && !search->limit &&
           !search->presumed_wrongly && !search->outgrown;
}

static inline void search_give_up_hope(Search *search)
{
    search->tuning.hopeful = false;
    search->outgrown = true;
}

/* Also no presumption has failed so far: whatever has not been found is not there. */
bool search_is_conclusive(Search *search);

void statistics_add(ZonalStatistics *total, const ZonalStatistics *part);

/* So far, and without the peak. */
ZonalStatistics search_statistics(const Search *search);

/* The ZoneWatch of any but the calling thread; `user` is the Search. */
bool search_has_room(void *user, size_t bytes);

/* In words, or NULL. */
const char *search_limit_reached(const Search *search);

/* Notes a time limit or an interruption. */
void search_check_limits(Search *search, size_t waiting);

/* Both return whether the search is still sound. The second does all three. */
bool search_review_presumptions(Search *search);
bool search_review(Search *search, size_t waiting);

/* To be asked after each expansion, with the number of states that wait. */
static inline bool search_goes_on(Search *search, size_t waiting)
{
    return search_is_sound(search) &&
           (search->statistics.explored < search->next_review || search_review(search, waiting));
}

void search_open_store(Search *search, Store *store);
void search_close_store(Search *search, Store *store);

/* Returns the first of `count` tickets in a row, or 0 after a limit. */
uint32_t search_reserve_tickets(Search *search, size_t count);

static inline void search_link(const Search *search, uint32_t ticket, const Successor *successor)
{
    if (search->links.data)
        ((Link *)search->links.data)[ticket] =
            (Link){successor->parent, successor->ordinal, successor->resumed};
}

/* Does both, to name a newly stored state. 0 if memory has run out. */
uint32_t search_issue_ticket(Search *search, const Successor *successor);

/* The number of a formula that has been added. */
int search_formula(const Search *search, const Expression *formula);

/* Sets the explorer up for the part of a run before the premise, or for the part from there on. Returns
 * whether states in that part have the timer. */
bool search_enter_phase(const Search *search, Explorer *explorer, bool after_premise);

/* Appends the states in which that second part starts from the loaded one. */
void search_resume_at_premise(const Search *search, Explorer *explorer, Batch *batch);

/* Fills in the statistics and announces. `cause` may be NULL. */
void search_answer(Search *search, Question *question, ZonalVerdict verdict, const char *cause);

/* Answers with the reason why the search is not sound. A path that the answer already has is kept. */
void search_answer_failure(Search *search, Question *question);

/* The cause of `maybe` with stopwatches. */
extern const char STOPWATCH_CAUSE[];
