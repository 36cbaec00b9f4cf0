#include "search/hunt/pursuit.h"

#include "base/random.h"
#include "search/goals.h"
#include "search/path.h"
#include "search/work.h"

enum { LEAST_PATIENCE = 64, MOST_EDGES_A_WALK = 1 << 20, BYTES_AN_EDGE = 40, MOST_WATCHES_A_STEP = 4 };

static bool is_open(const Pursuit *pursuit, const Quarry *quarry)
{
    return !quarry->question->answer.ready && (!pursuit->focus || pursuit->focus == quarry->question);
}

/* The first open one from number `start` on, going round; NULL if there is none. */
static Quarry *open_quarry(const Pursuit *pursuit, uint64_t start)
{
    for (size_t i = 0; i < pursuit->count; i++)
        if (is_open(pursuit, &pursuit->quarries[(start + i) % pursuit->count]))
            return &pursuit->quarries[(start + i) % pursuit->count];
    return NULL;
}

/* Subtracting zones can take exponential time. The search may have ways round that, so a hunt that serves one
 * gives up. */
static bool is_worth_waiting(void *user, size_t bytes)
{
    Pursuit *pursuit = user;
    pursuit->walk->work += WORK_BETWEEN_WATCHES;
    if (++pursuit->watches > MOST_WATCHES_A_STEP || bytes > budget_left(&pursuit->search->budget))
        pursuit->ground.limit = "a step costs too much";
    return !pursuit->ground.limit;
}

static bool is_alone(const Pursuit *pursuit)
{
    return pursuit->search == &pursuit->ground;
}

static void compile(Pursuit *pursuit)
{
    pursuit->walk->work += work_of_compiling(pursuit->ground.network);
    if (!search_start_again(&pursuit->ground))
        pursuit->kinds = 0;
    else if (!is_alone(pursuit))
        explorer_watch(pursuit->ground.explorer, is_worth_waiting, pursuit);
}

Pursuit *pursuit_new(Search *search, const Network *network, const ZonalOptions *options,
                     const GPtrArray *questions, unsigned kinds)
{
    Pursuit *pursuit = g_new(Pursuit, 1);
    Search *ground = &pursuit->ground;
    *pursuit = (Pursuit){.search = search ? search : ground,
                         arena_new(),
                         g_new(Quarry, questions->len),
                         questions->len,
                         kinds,
                         network_sets_rates(network)};
    search_init(ground, network, options);
    ground->needs.symmetric = pursuit->pins;
    for (size_t i = 0; i < pursuit->count; i++) {
        Question *question = questions->pdata[i];
        Expression *goal = sought_formula(question->query);
        pursuit->quarries[i] = (Quarry){question, search_add_formula(ground, goal),
                                        .distance = distance_to(pursuit->arena, ground, goal)};
    }
    pursuit->walk = walk_new(ground);
    compile(pursuit);
    return pursuit;
}

void pursuit_free(Pursuit *pursuit)
{
    for (size_t i = 0; i < pursuit->count; i++)
        lead_clear(&pursuit->quarries[i].lead);
    walk_free(pursuit->walk);
    search_clear(&pursuit->ground);
    arena_free(pursuit->arena);
    g_free(pursuit->quarries);
    g_free(pursuit);
}

void pursuit_focus(Pursuit *pursuit, const Question *question, const Path *suspect)
{
    pursuit->focus = question;
    pursuit->suspect = suspect;
    pursuit->walking = false;
}

/* 1 1 2 1 1 2 4 ..., from index 1: each length gets the same effort (Luby, Sinclair, Zuckerman, 1993). */
static uint64_t luby(uint64_t index)
{
    uint64_t top = UINT64_C(1) << (g_bit_storage(index) - 1);
    return index == 2 * top - 1 ? top : luby(index - top + 1);
}

static uint32_t most_steps(const Pursuit *pursuit)
{
    const ZonalOptions *options = pursuit->ground.options;
    if (options->trace == ZONAL_SHORTEST_TRACE)
        return pursuit->suspect ? pursuit->suspect->steps->len : 0;
    return options->walk_depth > 0 ? (uint32_t)options->walk_depth : UINT32_MAX;
}

/* Paths are all that grows: the current one, and a lead for each question. They get half of what the search
 * has left. */
static uint32_t most_edges(const Pursuit *pursuit)
{
    size_t bytes = budget_left(&pursuit->search->budget) / 2 / (pursuit->count + 1);
    return (uint32_t)MIN(bytes / BYTES_AN_EDGE, MOST_EDGES_A_WALK);
}

/* A lead may be a dead end, so it is dropped each time that the walks have doubled in number. */
static void learn_from_last_walk(Pursuit *pursuit)
{
    if (pursuit->pursued && pursuit->walk->plan.distance)
        lead_improve(&pursuit->pursued->lead, pursuit->walk);
    for (size_t i = 0; i < pursuit->count && (pursuit->walks & (pursuit->walks - 1)) == 0; i++)
        lead_clear(&pursuit->quarries[i].lead);
}

static bool begin_walk(Pursuit *pursuit, Quarry *quarry)
{
    learn_from_last_walk(pursuit);
    uint64_t *random = &pursuit->walk->random, number = ++pursuit->walks;
    pursuit->pursued = quarry;
    bool guided = pursuit->kinds == ZONAL_REDUCTION_GUIDE ||
                  (pursuit->kinds == BOTH_KINDS && quarry->distance.root && random_next(random) % 3);
    pursuit->search->statistics.reductions |= guided ? ZONAL_REDUCTION_GUIDE : ZONAL_REDUCTION_WALKS;
    WalkPlan plan = {guided && quarry->distance.root ? &quarry->distance : NULL,
                     random_next(random),
                     .patience = LEAST_PATIENCE * luby(number),
                     most_steps(pursuit),
                     most_edges(pursuit),
                     pursuit->pins ? (uint32_t)number : 0};
    if (pursuit->suspect && number % 4) {
        plan.script = pursuit->suspect;
        plan.script_steps = pursuit->suspect->steps->len;
    } else if (guided && random_next(random) & 1) {
        lead_follow(&quarry->lead, &plan, random);
    }
    return walk_begin(pursuit->walk, plan);
}

/* Leaves the run so far with the answer, as the walk may yet go on for other questions. */
static void attach_run(const Pursuit *pursuit, Question *question, PathEnd end)
{
    const Path *run = pursuit->walk->path;
    Path *path = path_new((Purpose){.goal = end == END_GOAL ? sought_formula(question->query) : NULL}, end);
    g_array_append_vals(path->steps, run->steps->data, run->steps->len);
    g_ptr_array_extend(path->edges, run->edges, NULL, NULL);
    path->pinning = run->pinning;
    question->answer.path = path;
}

/* Beside a search, errors are left to that search: it may find a witness first, and shorter runs to them. */
static void report_failure(Pursuit *pursuit, const Quarry *quarry, const Failure *failure)
{
    if (!is_alone(pursuit) || !is_open(pursuit, quarry))
        return;
    if (failure->kind == FAILURE_ERROR && !failure->approximate)
        attach_run(pursuit, quarry->question, END_ERROR);
    search_answer_failure(&pursuit->ground, quarry->question);
}

/* A fault in the formula of `culprit` concerns no other question. It is NULL for a fault of the model. */
static void recover(Pursuit *pursuit, const Quarry *culprit)
{
    const Failure *failure = explorer_failure(pursuit->ground.explorer);
    if (!failure)
        return;
    if (!failure_is_final(failure)) {
        pursuit->walking = false;
        compile(pursuit);
        return;
    }
    for (const Quarry *quarry = pursuit->quarries; quarry < pursuit->quarries + pursuit->count; quarry++)
        if (!culprit || quarry == culprit)
            report_failure(pursuit, quarry, failure);
    explorer_forget_failure(pursuit->ground.explorer);
}

static void look_for(Pursuit *pursuit, const Quarry *quarry)
{
    Explorer *explorer = pursuit->ground.explorer;
    const Expression *goal = sought_formula(quarry->question->query);
    pursuit->walk->work += goal->effects & EFFECT_TESTS_DEADLOCK
                               ? 2 * work_of_state(pursuit->walk->state)
                               : WORK_OF_A_STATE / 8 + 4 * (uint32_t)quarry->distance.size;
    if (explorer_holds_somewhere(explorer, quarry->formula) && !explorer_failure(explorer) &&
        !explorer_is_approximate(explorer)) {
        attach_run(pursuit, quarry->question, END_GOAL);
        search_answer(pursuit->search, quarry->question, verdict_with_witness(quarry->question->query), NULL);
    }
    recover(pursuit, quarry);
}

bool pursuit_step(Pursuit *pursuit)
{
    Quarry *next = open_quarry(pursuit, random_mix(pursuit->ground.options->seed, pursuit->walks));
    if (!pursuit->kinds || !next)
        return false;
    pursuit->watches = 0;
    pursuit->walking = pursuit->walking ? walk_on(pursuit->walk) : begin_walk(pursuit, next);
    pursuit->walk->work += work_of_interpreting(pursuit->ground.explorer);
    recover(pursuit, NULL);
    for (size_t i = 0; i < pursuit->count && pursuit->walking; i++)
        if (is_open(pursuit, &pursuit->quarries[i]))
            look_for(pursuit, &pursuit->quarries[i]);
    return true;
}
