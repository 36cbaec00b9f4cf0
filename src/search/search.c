#include "search/search.h"

#include "reduce/reductions.h"
#include "search/path.h"
#include "search/policy.h"

enum { REVIEW_INTERVAL = 256, FIRST_DOUBT = 1024 };

static const char MEMORY_CAUSE[] = "the memory limit was reached";

const char STOPWATCH_CAUSE[] = "stopwatches are over-approximated, and no run has confirmed what was found";

void search_init(Search *search, const Network *network, const ZonalOptions *options)
{
    *search = (Search){
        .network = network,
        .options = options,
        .needs = {g_ptr_array_new(), g_ptr_array_new(), .bounded = g_ptr_array_new()},
        .tuning = {instruction_set_best(), 0, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                   .kept = g_hash_table_new(NULL, NULL)},
        .budget.limit =
            options->memory_limit
                ? options->memory_limit
                : budget_default_limit() / (size_t)(options->cluster ? MAX(options->cluster->sharing, 1) : 1),
        .started = g_get_monotonic_time(),
        .stores = g_ptr_array_new(),
        .next_doubt = FIRST_DOUBT,
    };
    if (options->order == ZONAL_RANDOM_DEPTH_FIRST)
        search->random = g_rand_new_with_seed(options->seed);
}

static void end_attempt(Search *search)
{
    g_clear_pointer(&search->explorer, explorer_free);
    buffer_release(&search->budget, &search->links);
}

static void discard_system(Search *search)
{
    end_attempt(search);
    g_clear_pointer(&search->reductions, reductions_free);
    g_clear_pointer(&search->system, system_free);
}

void search_clear(Search *search)
{
    discard_system(search);
    g_ptr_array_unref(search->needs.formulas);
    g_ptr_array_unref(search->needs.values);
    g_ptr_array_unref(search->needs.bounded);
    g_hash_table_unref(search->tuning.presumed);
    g_hash_table_unref(search->tuning.kept);
    g_ptr_array_unref(search->stores);
    g_clear_pointer(&search->random, g_rand_free);
}

int search_add_formula(Search *search, Expression *formula)
{
    g_ptr_array_add(search->needs.formulas, formula);
    search->needs.symmetric |= (formula->effects & EFFECT_TESTS_DEADLOCK) != 0;
    return (int)search->needs.formulas->len - 1;
}

int search_add_value(Search *search, Expression *value)
{
    g_ptr_array_add(search->needs.values, value);
    return (int)search->needs.values->len - 1;
}

void search_set_purpose(Search *search, Purpose purpose)
{
    Expression *formulas[] = {purpose.goal, purpose.premise, purpose.avoided};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++)
        if (formulas[i])
            search_add_formula(search, formulas[i]);
    search->purpose = purpose;
    search->needs.symmetric |= purpose.avoided != NULL;
    search->needs.elapsed_time = purpose.fastest;
}

int search_formula(const Search *search, const Expression *formula)
{
    guint number = 0;
    return g_ptr_array_find(search->needs.formulas, formula, &number) ? (int)number : NO_CODE;
}

bool search_enter_phase(const Search *search, Explorer *explorer, bool after_premise)
{
    const Purpose *purpose = &search->purpose;
    const Expression *avoided = after_premise || !purpose->premise ? purpose->avoided : NULL;
    explorer_use_timer(explorer, purpose->fastest ? TIMER_ELAPSED : TIMER_TICKS);
    explorer_avoid(explorer, search_formula(search, avoided),
                   avoided && avoided->effects & EFFECT_TESTS_DEADLOCK);
    return purpose->fastest || (avoided && purpose->divergent);
}

void search_resume_at_premise(const Search *search, Explorer *explorer, Batch *batch)
{
    Federation *starts = explorer_region(explorer, search_formula(search, search->purpose.premise));
    explorer_resume(explorer, starts, search_enter_phase(search, explorer, true), batch);
    federation_release(starts);
}

void search_check_limits(Search *search, size_t waiting)
{
    const ZonalOptions *options = search->options;
    ZonalProgress progress = {search_statistics(search), waiting, search->budget.used};
    if (options->time_limit > 0 && progress.statistics.seconds > options->time_limit)
        search->limit = "the time limit was reached";
    if (options->progress && !options->progress(&progress, options->progress_user))
        search->limit = "the search was interrupted";
}

const char *search_limit_reached(const Search *search)
{
    const char *limit = search->limit;
    return limit || !search->budget.exhausted ? limit : MEMORY_CAUSE;
}

bool search_has_room(void *user, size_t bytes)
{
    Search *search = user;
    if (search->budget.used + bytes > search->budget.limit)
        search->budget.exhausted = true;
    return !search->limit && !search->budget.exhausted;
}

static bool watch_zones(void *search, size_t bytes)
{
    search_check_limits(search, 0);
    return search_has_room(search, bytes);
}

/* So that its limits reach into long operations on zones. */
static void watch_explorer(Search *search, Explorer *explorer)
{
    explorer_watch(explorer, watch_zones, search);
}

static void begin_attempt(Search *search)
{
    end_attempt(search);
    if (!search->system) {
        search->system = system_build(search->network, &search->needs, &search->tuning);
        search->reductions = reductions_new(search->system, &search->needs);
    }
    search->explorer = explorer_new(search->system);
    watch_explorer(search, search->explorer);
    search->explored_before += search->statistics.explored + search->elsewhere.explored;
    search->statistics = search->elsewhere = (ZonalStatistics){0};
    search->next_ticket = 1;
    search->next_review = 0;
    search->frontier = 0;
    search->presumed_wrongly = search->outgrown = search->approximate = false;
    search->links_are_foreign = search->cluster && search->cluster->rank > 0;
    policy_begin(search);
}

/* Returns whether there is reason to start again. */
static bool learn(Search *search)
{
    const Failure *failure = explorer_failure(search->explorer);
    FailureKind kind = failure ? failure->kind : FAILURE_NONE;
    if (search->limit || search->budget.exhausted)
        return false;
    if (kind == FAILURE_OVERFLOW && search->system->kernels->lane_bytes == sizeof(Bound)) {
        search->limit = "a clock value has outgrown 61 bits";
        return false;
    }
    if (kind == FAILURE_OVERFLOW)
        search->tuning.least_lane_bytes = 2 * search->system->kernels->lane_bytes;
    if (kind == FAILURE_STALE)
        g_hash_table_add(search->tuning.kept, (void *)failure->variable);
    bool held = explorer_presumptions_hold(search->explorer, search->tuning.presumed, true);
    bool refuted = kind == FAILURE_OVERFLOW || kind == FAILURE_STALE;
    bool again = refuted || (kind == FAILURE_NONE && (search->presumed_wrongly || search->outgrown)) ||
                 (kind == FAILURE_ERROR && policy_retreats(search, ZONAL_REDUCTION_LOCAL_TIME));
    if (again && (refuted || !held || search->system->bounds.hopeful > search->tuning.hopeful))
        discard_system(search);
    return again;
}

bool search_run(Search *search, Attempt *attempt, void *user)
{
    discard_system(search);
    do {
        begin_attempt(search);
        attempt(search, user);
    } while (learn(search));
    return search_is_sound(search);
}

bool search_start_again(Search *search)
{
    bool helps = !search->explorer || learn(search);
    if (helps)
        begin_attempt(search);
    return helps;
}

void search_begin_trial(Search *trial, Search *search, const ZonalOptions *options, unsigned reductions)
{
    *trial = (Search){.network = search->network,
                      .options = options,
                      .needs = search->needs,
                      .tuning = search->tuning,
                      .budget.limit = budget_left(&search->budget),
                      .system = search->system,
                      .explorer = explorer_new(search->system),
                      .reductions = search->reductions,
                      .active = reductions,
                      .next_choice = UINT64_MAX,
                      .stores = g_ptr_array_new(),
                      .next_ticket = 1,
                      .next_review = UINT64_MAX};
    watch_explorer(search, trial->explorer);
}

void search_end_trial(Search *trial)
{
    end_attempt(trial);
    g_ptr_array_unref(trial->stores);
}

bool search_is_conclusive(Search *search)
{
    search->presumed_wrongly |= !explorer_presumptions_hold(search->explorer, search->tuning.presumed, false);
    return search_is_sound(search);
}

void statistics_add(ZonalStatistics *total, const ZonalStatistics *part)
{
    total->discrete += part->discrete;
    total->stored += part->stored;
    total->explored += part->explored;
    total->sent_bytes += part->sent_bytes;
    total->reductions |= part->reductions;
}

ZonalStatistics search_statistics(const Search *search)
{
    ZonalStatistics statistics = search->statistics;
    for (guint i = 0; i < search->stores->len; i++) {
        const Store *store = search->stores->pdata[i];
        statistics.discrete = MAX(statistics.discrete, store->table.count);
        statistics.stored += store->stored;
    }
    statistics_add(&statistics, &search->elsewhere);
    statistics.seconds = (double)(g_get_monotonic_time() - search->started) / G_USEC_PER_SEC;
    return statistics;
}

/* They are looked at only when the search has doubled in size: each new start then knows more, and all of
 * them together cost a constant factor. */
bool search_review_presumptions(Search *search)
{
    uint64_t explored = search->statistics.explored + search->elsewhere.explored;
    if (explored < search->next_doubt)
        return search_is_sound(search);
    search->next_doubt = 2 * explored;
    return search_is_conclusive(search);
}

/* Slow states are reviewed more often, so that limits are noticed within about a millisecond's work. */
bool search_review(Search *search, size_t waiting)
{
    uint64_t explored = search->statistics.explored;
    double rate = (double)explored / MAX(search_statistics(search).seconds, 1e-3);
    search->next_review =
        MIN(explored + (uint64_t)CLAMP(rate / 1000, 1, REVIEW_INTERVAL), search->next_doubt);
    search_check_limits(search, waiting);
    return search_review_presumptions(search);
}

void search_open_store(Search *search, Store *store)
{
    store_init(store, &search->budget, search->system, search->explorer);
    g_ptr_array_add(search->stores, store);
}

void search_close_store(Search *search, Store *store)
{
    search->statistics.discrete = MAX(search->statistics.discrete, store->table.count);
    search->statistics.stored += store->stored;
    g_ptr_array_remove(search->stores, store);
    store_clear(store);
}

uint32_t search_reserve_tickets(Search *search, size_t count)
{
    uint32_t first = search->next_ticket;
    if (count >= UINT32_MAX / (uint32_t)(search->cluster ? search->cluster->size : 1) - first) {
        search->limit = "more than 2^32 zones have been stored";
        return 0;
    }
    search->next_ticket += (uint32_t)count;
    bool linked = search->options->trace == ZONAL_NO_TRACE ||
                  buffer_reserve(&search->budget, &search->links, search->next_ticket * sizeof(Link));
    return linked ? first : 0;
}

uint32_t search_issue_ticket(Search *search, const Successor *successor)
{
    uint32_t ticket = search_reserve_tickets(search, 1);
    if (ticket)
        search_link(search, ticket, successor);
    return ticket;
}

void search_answer(Search *search, Question *question, ZonalVerdict verdict, const char *cause)
{
    Answer *answer = &question->answer;
    answer->ready = true;
    answer->verdict = verdict;
    answer->message = g_strdup(cause);
    answer->statistics = search_statistics(search);
    answer->statistics.explored += search->explored_before;
    answer->statistics.peak_bytes = process_peak_bytes();
    if (question->announce)
        question->announce(question, question->user);
}

/* To tell whether the initial state deadlocks, its transitions are tried before it has a ticket. */
static bool fails_on_first_look(const Search *search, const Failure *failure)
{
    const Expression *avoided = search->purpose.avoided;
    return search->options->trace != ZONAL_NO_TRACE && failure->edge && avoided &&
           avoided->effects & EFFECT_TESTS_DEADLOCK;
}

void search_answer_failure(Search *search, Question *question)
{
    const Failure *failure = explorer_failure(search->explorer);
    if (!failure_is_final(failure)) {
        search_answer(search, question, ZONAL_UNKNOWN, search->limit ? search->limit : MEMORY_CAUSE);
        return;
    }
    question->answer.span = failure->span;
    question->answer.edge = failure->edge;
    bool needs_path = failure->kind == FAILURE_ERROR && !failure->approximate && !question->answer.path;
    if (needs_path && failure->ticket != 0)
        question->answer.path = path_to(search, failure->ticket, END_ERROR, 0);
    else if (needs_path && fails_on_first_look(search, failure))
        question->answer.path = path_new((Purpose){0}, END_ERROR);
    if (failure->kind == FAILURE_UNSUPPORTED || !failure->approximate) {
        search_answer(search, question, failure->kind == FAILURE_ERROR ? ZONAL_RUN_ERROR : ZONAL_UNSUPPORTED,
                      failure->message);
        return;
    }
    g_autofree char *cause =
        g_strdup_printf("%s, perhaps only because stopwatches are over-approximated", failure->message);
    search_answer(search, question, ZONAL_MAYBE, cause);
}
