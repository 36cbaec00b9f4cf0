#include "search/policy.h"

#include "reduce/reductions.h"
#include "search/reach.h"
#include "search/work.h"

/* In units of work; see work.h. */
enum { LEAST_WORK = 3 * 1000 * 1000, WORK_AN_ITEM = 3000 };

/* In zones. A trial is a small fraction of the search so far. */
enum { SMALLEST_TRIAL = 100, LARGEST_TRIAL = 20 * 1000, TRIAL_FRACTION = 128 };

/* The factors by which a reduction must shrink what has been seen. Local time doubles the cost of a zone, but
 * its gain grows with the search, and the first trial sees little of it. The states so far may all be met
 * again without their dead variables, so a search that has come far needs more reason to clear those. */
static const double GAIN_OF_BOUNDS = 1.2, FIRST_GAIN_OF_LOCAL_TIME = 1.5, GAIN_OF_LOCAL_TIME = 2.5;
static const double EARLY_GAIN_OF_CLEARING = 1.11, GAIN_OF_CLEARING = 1.67;

enum {
    NOT_WITH_LOCAL_TIME = ZONAL_REDUCTION_SYMMETRY | ZONAL_REDUCTION_PARTIAL_ORDER,
    BISIMULATIONS = ZONAL_REDUCTION_SYMMETRY | ZONAL_REDUCTION_DEAD_VARIABLES,
    REWRITING = BISIMULATIONS | ZONAL_REDUCTION_PARTIAL_ORDER | ZONAL_REDUCTION_CLOCK_BOUNDS |
                ZONAL_REDUCTION_LOCAL_TIME,
};

static bool looks_at_zones(const Search *search)
{
    bool looks = false;
    for (guint i = 0; i < search->needs.formulas->len; i++)
        looks |= expression_is_constraint(search->needs.formulas->pdata[i]);
    return looks;
}

/* Reordering keeps neither the fewest steps nor, with local time, a particular part of the last zone. */
static unsigned allowed(const Search *search)
{
    ZonalTraceKind trace = search->options->trace;
    unsigned barred = search->options->without | search->barred;
    if (trace == ZONAL_SHORTEST_TRACE)
        barred |= ZONAL_REDUCTION_PARTIAL_ORDER;
    if (trace >= ZONAL_SHORTEST_TRACE || (trace == ZONAL_SOME_TRACE && looks_at_zones(search)) ||
        search->cluster)
        barred |= ZONAL_REDUCTION_LOCAL_TIME;
    static const unsigned sound[] = {[PRESERVE_RUNS] = BISIMULATIONS, [PRESERVE_GOALS] = REWRITING};
    return sound[search->preserve] & ~barred;
}

static unsigned choose(Search *search, unsigned wanted)
{
    unsigned found = reductions_find(search->reductions, (wanted | search->options->eager) & allowed(search));
    return found & ZONAL_REDUCTION_LOCAL_TIME ? found & ~NOT_WITH_LOCAL_TIME : found;
}

typedef struct {
    uint64_t most, zones, discrete;
} Census;

static bool count_state(Search *search G_GNUC_UNUSED, const State *state G_GNUC_UNUSED, bool new_discrete,
                        void *user)
{
    Census *census = user;
    census->discrete += new_discrete;
    return ++census->zones < census->most;
}

/* At the beginning of another search of the same system, with these reductions. */
static double zones_per_discrete_state(Search *search, unsigned reductions, uint64_t zones)
{
    ZonalOptions options = {search->options->order, .without = search->options->without};
    Census census = {.most = zones};
    Search trial;
    search_begin_trial(&trial, search, &options, reductions);
    reach_all(&trial, (Watcher){count_state, .user = &census});
    search_end_trial(&trial);
    return (double)census.zones / (double)MAX(census.discrete, 1);
}

/* Tighter bounds and local time merge only zones of one discrete state, and make each dearer. `crowding` is
 * that of the reductions wanted so far, or 0 until it has been measured. */
static void try_merging_zones(Search *search, ZonalReduction reduction, uint64_t zones, double least_gain,
                              double *crowding)
{
    unsigned without = choose(search, search->wanted), with = choose(search, search->wanted | reduction);
    if (with == without)
        return;
    if (*crowding == 0)
        *crowding = zones_per_discrete_state(search, without, zones);
    double merged = zones_per_discrete_state(search, with, zones);
    if (least_gain * merged > *crowding)
        return;
    search->wanted |= reduction;
    *crowding = merged;
}

static const Store *largest_store(const Search *search)
{
    const Store *largest = search->stores->pdata[0];
    for (guint i = 1; i < search->stores->len; i++) {
        const Store *store = search->stores->pdata[i];
        largest = store->table.count > largest->table.count ? store : largest;
    }
    return largest;
}

/* The states so far tell whether it would merge enough of them. */
static void try_clearing_dead_variables(Search *search)
{
    if (search->active & ZONAL_REDUCTION_DEAD_VARIABLES ||
        !(choose(search, ZONAL_REDUCTION_DEAD_VARIABLES) & ZONAL_REDUCTION_DEAD_VARIABLES))
        return;
    const Store *store = largest_store(search);
    if (store->table.count < search->next_census)
        return;
    bool is_early = store->table.count < LARGEST_TRIAL;
    search->next_census = store->table.count * (is_early ? 2 : 8);
    DeadCensus census;
    dead_census_init(&census, search->reductions->dead_variables, store->table.count);
    store_visit_keys(store, dead_census_add, &census);
    if (dead_census_finish(&census) * (is_early ? EARLY_GAIN_OF_CLEARING : GAIN_OF_CLEARING) <= 1)
        search->wanted |= ZONAL_REDUCTION_DEAD_VARIABLES;
}

/* Looking for forced steps costs about a tenth, so it should spare more states than that. Once the analysis
 * has found any, the reducers take samples, and the first are looked at soon.
 * Later, starting again costs more and needs more reason. */
static void try_partial_order(Search *search)
{
    enum { FEWEST_STATES = 4, AT_FIRST_ONE_IN = 10, LATER_ONE_IN = 3 };
    if ((search->wanted | search->active) & ZONAL_REDUCTION_PARTIAL_ORDER ||
        !reductions_find(search->reductions, ZONAL_REDUCTION_PARTIAL_ORDER & allowed(search)))
        return;
    if (search->sample.states < FEWEST_STATES) {
        search->next_choice = search->work + search->work / 8;
        return;
    }
    if ((search->has_judged_sample ? LATER_ONE_IN : AT_FIRST_ONE_IN) * search->sample.forced >=
        search->sample.states)
        search->wanted |= ZONAL_REDUCTION_PARTIAL_ORDER;
    search->has_judged_sample = true;
    search->sample = (Sample){0};
}

static void try_the_others(Search *search)
{
    try_partial_order(search);
    try_clearing_dead_variables(search);
    ZonalStatistics statistics = search_statistics(search);
    uint64_t zones = SMALLEST_TRIAL + statistics.stored / TRIAL_FRACTION;
    if (statistics.stored < 2 * statistics.discrete || zones < search->next_trial || zones > LARGEST_TRIAL)
        return;
    search->next_trial = 2 * zones;
    double crowding = 0;
    try_merging_zones(search, ZONAL_REDUCTION_CLOCK_BOUNDS, zones, GAIN_OF_BOUNDS, &crowding);
    try_merging_zones(search, ZONAL_REDUCTION_LOCAL_TIME, zones,
                      zones < 2 * SMALLEST_TRIAL ? FIRST_GAIN_OF_LOCAL_TIME : GAIN_OF_LOCAL_TIME, &crowding);
}

void policy_begin(Search *search)
{
    const Program *program = &search->system->program;
    search->active = choose(search, search->wanted);
    search->has_judged_sample = false;
    search->sample = (Sample){0};
    search->work = search->next_trial = search->next_census = 0;
    search->next_choice = LEAST_WORK + WORK_AN_ITEM * ((uint64_t)program->code->len + program->memory->len);
}

void policy_review(Search *search)
{
    if (search->work < search->next_choice)
        return;
    search->next_choice = 2 * search->work;
    search->wanted |= ZONAL_REDUCTION_SYMMETRY;
    /* Beside symmetry these cost too little to ask, and the ranks of a cluster would not agree on a
     * trial. */
    if (search->cluster || choose(search, search->wanted) & ZONAL_REDUCTION_SYMMETRY)
        search->wanted |=
            ZONAL_REDUCTION_PARTIAL_ORDER | ZONAL_REDUCTION_DEAD_VARIABLES | ZONAL_REDUCTION_CLOCK_BOUNDS;
    else
        try_the_others(search);
    unsigned chosen = choose(search, search->wanted);
    /* Dead variables bear on successors only through the order of like processes. Otherwise, what has been
     * stored so far remains good. */
    if ((chosen ^ search->active) == ZONAL_REDUCTION_DEAD_VARIABLES && !(chosen & ZONAL_REDUCTION_SYMMETRY))
        search->active = chosen;
    search->outgrown = chosen != search->active;
}

void policy_count_expansion(Search *search, Reducer *reducer, const Batch *batch)
{
    search->statistics.explored++;
    search->statistics.reductions |= reducer->used;
    search->work += work_of_listing(search->network) + work_of_batch(batch, reducer);
    policy_review(search);
    reducer->active = search->active;
}

bool policy_retreats(Search *search, unsigned untraceable)
{
    bool retreats = search->active & untraceable && search->options->trace != ZONAL_NO_TRACE;
    search->barred |= retreats ? untraceable : 0;
    return retreats;
}
