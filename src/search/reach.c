/* What happens between the rounds. */
#include "search/reach.h"

#include "search/exchange.h"
#include "search/policy.h"
#include "search/staffing.h"

/* In units of work (see work.h), of which a round has so much for each worker. */
enum { ROUND_WORK = 8 * 1000 * 1000, EAGER_ROUND_WORK = 20 * 1000 };

static WaitingOrder order_for(const Search *search)
{
    const ZonalOptions *options = search->options;
    if (search->purpose.fastest)
        return WAIT_EARLIEST_FIRST;
    if (options->trace == ZONAL_SHORTEST_TRACE)
        return WAIT_BREADTH_FIRST;
    if (options->order >= ZONAL_DEPTH_FIRST)
        return WAIT_DEPTH_FIRST;
    bool is_free = options->order == ZONAL_ANY_ORDER && search_may_use(search, ZONAL_REDUCTION_ORDER);
    return is_free ? WAIT_LARGE_FIRST : WAIT_BREADTH_FIRST;
}

static void run_worker(int number, void *user)
{
    worker_run(((Reach *)user)->workers[number]);
}

static void check_limits(void *user)
{
    search_check_limits(((Reach *)user)->search, 0);
}

static void run_shared_round(Reach *reach)
{
    Store *trunk = &reach->workers[0]->store;
    size_t discrete = trunk->table.count;
    uint64_t stored = trunk->stored;
    crew_run(reach->crew, reach->count, run_worker, check_limits, reach);
    for (int i = 1; i < reach->count; i++) {
        trunk->table.count += reach->workers[i]->store.table.count - discrete;
        trunk->stored += reach->workers[i]->store.stored - stored;
    }
}

/* Returns its work. */
static uint64_t collect_tallies(Worker *worker)
{
    uint64_t work = worker->work;
    worker_report(worker);
    worker->reach->mistakes += worker->mistakes;
    worker->work = worker->mistakes = 0;
    worker->reach->search->sample.states += worker->reducer.sample.states;
    worker->reach->search->sample.forced += worker->reducer.sample.forced;
    worker->reducer.sample = (Sample){0};
    return work;
}

static void visit_noted(Reach *reach, Batch *noted)
{
    for (int i = 0; i < noted->count && !reach->finished && search_is_sound(reach->search); i++) {
        const Successor *note = &noted->successors[i];
        reach->finished = !reach->watcher.visit(reach->search, batch_state(noted, note), note->resumed,
                                                reach->watcher.user);
    }
    batch_reset(noted);
}

/* An overflow on any thread spoils all that was noted. Another failure does not, and waits its turn. */
static void conclude_round(Reach *reach)
{
    Explorer *own = reach->search->explorer,
             *aside = explorer_failure(own) ? explorer_new(reach->search->system) : NULL;
    if (aside)
        explorer_absorb(aside, own);
    for (int i = 1; i < reach->count; i++) {
        const Failure *failure = explorer_failure(reach->workers[i]->explorer);
        if (failure && failure->kind == FAILURE_OVERFLOW)
            explorer_overflow(own);
    }
    for (int i = 0; i < reach->count; i++)
        visit_noted(reach, &reach->workers[i]->noted);
    if (aside)
        explorer_absorb(own, aside);
    g_clear_pointer(&aside, explorer_free);
    for (int i = 1; i < reach->count; i++)
        explorer_absorb(own, reach->workers[i]->explorer);
    fail_as_other_ranks(reach->workers[0]);
}

/* Returns the work done. */
static uint64_t run_round(Reach *reach)
{
    Search *search = reach->search;
    reach->quota = search->options->eager_threads
                       ? EAGER_ROUND_WORK
                       : CLAMP((search->next_choice - search->work) / (uint64_t)reach->count, 1, ROUND_WORK);
    reach->stop = false;
    for (int i = 0; i < reach->count; i++)
        reach->workers[i]->reducer.active = search->active;
    if (!reach_is_shared(reach))
        worker_run(reach->workers[0]);
    else if (provision_workers(reach))
        run_shared_round(reach);
    uint64_t work = 0;
    for (int i = 0; i < reach->count; i++)
        work += collect_tallies(reach->workers[i]);
    if (search->cluster)
        exchange_with_ranks(reach->workers[0]);
    if (reach->defers)
        conclude_round(reach);
    return work;
}

/* Returns whether there is to be another. */
static bool prepare_round(Reach *reach, uint64_t last_work)
{
    Search *search = reach->search;
    if (reach->defers)
        search_check_limits(search, count_waiting(reach));
    unsigned decision = reach->finished + 2U * search_is_sound(search);
    Standing all = cluster_agree(search, (Standing){count_waiting(reach), last_work, decision});
    search->work += all.work;
    if (reach->finished || !search_is_sound(search) || all.waiting == 0)
        return false;
    policy_review(search);
    if (reach->watcher.before_round && search_is_sound(search))
        reach->finished =
            !reach->watcher.before_round(reach->watcher.user, all.work / (uint64_t)reach->count);
    return !reach->finished && (reach->defers ? search_review_presumptions(search) : search_is_sound(search));
}

bool reach_all(Search *search, Watcher watcher)
{
    Reach reach = {search, watcher, order_for(search), .defers = search->cluster != NULL};
    add_worker(&reach);
    reducer_start(&reach.workers[0]->reducer, search_enter_phase(search, search->explorer, false),
                  &reach.workers[0]->batch);
    for (uint64_t work = 0; prepare_round(&reach, work); work = run_round(&reach))
        hire_workers(&reach);
    dismiss_workers(&reach);
    return !reach.finished && search_is_conclusive(search);
}
