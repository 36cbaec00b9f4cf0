#include "search/goals.h"

#include "search/cluster.h"
#include "search/extrema.h"
#include "search/hunt/hunt.h"
#include "search/path.h"
#include "search/reach.h"

typedef struct {
    Question *question;
    Expression *sought;
    int formula;
    bool measures, looks_at_zones;
    Extrema extrema;
    uint32_t witness; /* the ticket of the best one so far, or 0 */
    int64_t time;     /* when it is reached, in a search for the fastest */
} Goal;

typedef struct {
    Goal *goals;
    size_t count;
    bool looks; /* some goal can hold somewhere */
    Hunt *hunt;
    bool hopeful; /* the bounds are, and no discrete state has been in doubt */
} Goals;

Expression *sought_formula(const Query *query)
{
    return query->kind == QUERY_INVARIANTLY ? query->predicate.fails : query->predicate.holds;
}

ZonalVerdict verdict_with_witness(const Query *query)
{
    return query->kind == QUERY_POSSIBLY ? ZONAL_SATISFIED : ZONAL_NOT_SATISFIED;
}

static void answer_with_witness(Search *search, Goal *goal)
{
    Path *path = goal->question->answer.path = path_to(search, goal->witness, END_GOAL, 0);
    if (path)
        path->purpose.goal = goal->sought;
    search_answer(search, goal->question, verdict_with_witness(goal->question->query), NULL);
}

static void note_witness(Search *search, Goal *goal, const State *state)
{
    int64_t time = 0;
    if (search->purpose.fastest) {
        Federation *region = explorer_region(search->explorer, goal->formula);
        time = ENDLESS;
        FOR_EACH (zone, region)
            time = MIN(time, earliest_time(zone));
        federation_release(region);
    }
    if (!goal->witness || time < goal->time) {
        goal->witness = state->ticket;
        goal->time = time;
    }
}

/* The suspect's length bounds that of a shortest run only if nothing can have been covered wrongly. */
static bool answer_with_suspect(Search *search, Hunt *hunt, Goal *goal)
{
    if (hunt_may_confirm(hunt)) {
        if (search->options->trace == ZONAL_SHORTEST_TRACE && !search_is_conclusive(search))
            return false;
        Path *suspect = path_to(search, goal->witness, END_GOAL, 0);
        hunt_confirm(hunt, goal->question, suspect);
        g_clear_pointer(&suspect, path_free);
    }
    if (!goal->question->answer.ready)
        search_answer(search, goal->question, ZONAL_MAYBE, STOPWATCH_CAUSE);
    return true;
}

/* A fault in one query's own formula ends that query alone. */
static bool examine(Search *search, Hunt *hunt, Goal *goal, const State *state)
{
    bool found = false;
    if (goal->measures)
        extrema_observe(&goal->extrema, search->explorer, true);
    else
        found = explorer_holds_somewhere(search->explorer, goal->formula);
    if (found)
        note_witness(search, goal, state);
    search->approximate |= explorer_is_approximate(search->explorer);
    const Failure *failure = explorer_failure(search->explorer);
    if (failure && !failure_is_final(failure))
        return false;
    if (failure) {
        search_answer_failure(search, goal->question);
        explorer_forget_failure(search->explorer);
    } else if (found && explorer_is_approximate(search->explorer)) {
        return answer_with_suspect(search, hunt, goal);
    }
    return true;
}

/* A witness is real in any case, but the best only if nothing better can have been covered wrongly. */
static bool accept_witness(Search *search, Goal *goal)
{
    if (goal->question->answer.ready || !goal->witness || goal->time > search->frontier)
        return true;
    if (search->options->trace >= ZONAL_SHORTEST_TRACE && !search_is_conclusive(search))
        return false;
    answer_with_witness(search, goal);
    return true;
}

static bool is_open(const Goals *goals)
{
    for (size_t i = 0; i < goals->count; i++)
        if (!goals->goals[i].question->answer.ready)
            return true;
    return false;
}

static bool keep_hunting(void *user, uint64_t work)
{
    Goals *goals = user;
    hunt_keep_pace(goals->hunt, work);
    return is_open(goals);
}

static bool must_look(const Goals *goals, const Goal *goal, bool new_discrete)
{
    return !goal->question->answer.ready && (new_discrete || (goal->looks_at_zones && !goals->hopeful));
}

static bool bears_on_goal(const Goals *goals, Goal *goal, Explorer *explorer)
{
    if (goals->hopeful)
        return explorer_may_hold_for_any_clocks(explorer, goal->formula);
    bool was_approximate = explorer_is_approximate(explorer);
    bool bears = goal->measures ? extrema_observe(&goal->extrema, explorer, false)
                                : explorer_holds_somewhere(explorer, goal->formula);
    return bears || explorer_is_approximate(explorer) > was_approximate;
}

static bool bears_on_goals(Explorer *explorer, int thread G_GNUC_UNUSED, const State *state,
                           bool new_discrete, void *user)
{
    Goals *goals = user;
    for (Goal *goal = goals->goals; goal < goals->goals + goals->count; goal++) {
        if (!must_look(goals, goal, new_discrete))
            continue;
        explorer_load(explorer, state);
        if (bears_on_goal(goals, goal, explorer))
            return true;
    }
    return false;
}

/* Where discrete states have many zones, equal bounds would multiply them. The hopeful search is then cheap
 * by comparison, and may yet meet a witness. */
static bool goes_on_in_doubt(Search *search, Goals *goals)
{
    enum { MANY_ZONES = 4 };
    ZonalStatistics statistics = search_statistics(search);
    goals->hopeful = false;
    if (statistics.stored < MANY_ZONES * statistics.discrete || search->options->trace > ZONAL_SOME_TRACE ||
        search->cluster)
        search_give_up_hope(search);
    return search_is_sound(search);
}

static bool examine_all(Search *search, const State *state, bool new_discrete, void *user)
{
    Goals *goals = user;
    bool loaded = false;
    for (Goal *goal = goals->goals; goal < goals->goals + goals->count; goal++) {
        if (!must_look(goals, goal, new_discrete))
            continue;
        if (!loaded)
            explorer_load(search->explorer, state);
        loaded = true;
        if (goals->hopeful && !bears_on_goal(goals, goal, search->explorer))
            continue;
        if (goals->hopeful && !goes_on_in_doubt(search, goals))
            return false;
        if (!examine(search, goals->hunt, goal, state) || !accept_witness(search, goal))
            return false;
    }
    return is_open(goals);
}

static void attempt_goals(Search *search, void *user)
{
    Goals *goals = user;
    goals->hopeful = search->system->bounds.hopeful;
    for (Goal *goal = goals->goals; goal < goals->goals + goals->count; goal++) {
        goal->witness = 0;
        if (goal->measures)
            extrema_restart(&goal->extrema);
    }
    bool complete = reach_all(
        search, goals->looks ? (Watcher){examine_all, bears_on_goals, keep_hunting, goals} : (Watcher){0});
    if (complete && goals->hopeful != search->system->bounds.hopeful)
        search_give_up_hope(search);
}

static bool widen_horizons(Search *search, Goals *goals)
{
    bool again = false;
    for (Goal *goal = goals->goals; goal < goals->goals + goals->count; goal++)
        again |= goal->measures && !goal->question->answer.ready && extrema_widen(&goal->extrema, search);
    cluster_agree(search, (Standing){0});
    return again && search_is_sound(search);
}

/* The run behind an extreme is a witness of a query of its own. */
static void answer_with_extreme(Search *search, Goal *goal)
{
    Arena *arena = arena_new();
    bool approaches = false;
    Expression *extreme = extrema_goal(&goal->extrema, arena, &approaches);
    Question witness = {&(Query){QUERY_POSSIBLY, .predicate.holds = extreme}, .announce = NULL};
    ZonalOptions options = *search->options;
    options.only_walks = false;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, &witness);
    if (extreme && options.trace != ZONAL_NO_TRACE && !search->approximate)
        answer_together(search->network, &options, alone, search->spare_threads);
    if (witness.answer.path && witness.answer.verdict == ZONAL_SATISFIED) {
        Path *path = goal->question->answer.path = g_steal_pointer(&witness.answer.path);
        path->arena = g_steal_pointer(&arena);
        path->approaches = approaches;
    }
    if (witness.answer.ready && witness.answer.verdict == ZONAL_UNKNOWN)
        goal->question->answer.no_path = "the search for it reached a limit";
    answer_clear(&witness.answer);
    arena_free(arena);
    extrema_answer(&goal->extrema, search, goal->question);
}

static void answer_at_the_end(Search *search, Goal *goal)
{
    if (!search_is_sound(search))
        search_answer_failure(search, goal->question);
    else if (goal->measures)
        answer_with_extreme(search, goal);
    else if (goal->witness)
        answer_with_witness(search, goal);
    else
        search_answer(search, goal->question,
                      goal->question->query->kind == QUERY_POSSIBLY ? ZONAL_NOT_SATISFIED : ZONAL_SATISFIED,
                      NULL);
}

/* A witness that stopwatches put in doubt is confirmed along its path, so then paths are kept as for a trace.
 */
static void search_for_goals(Search *search, Goals *goals)
{
    const ZonalOptions *asked = search->options;
    ZonalOptions with_paths = *asked;
    with_paths.trace = MAX(asked->trace, ZONAL_SOME_TRACE);
    search->options = hunt_may_confirm(goals->hunt) ? &with_paths : asked;
    for (bool again = true; again && is_open(goals);)
        again = search_run(search, attempt_goals, goals) && widen_horizons(search, goals);
    if (search->budget.exhausted)
        hunt_as_last_resort(goals->hunt);
    search->options = asked;
}

void answer_by_reachability(Search *search, Question *const *questions, size_t count)
{
    Goals goals = {g_new(Goal, count), count, false, .hunt = hunt_new(search, questions, count)};
    search->tuning.hopeful = true;
    bool fastest = search->options->trace == ZONAL_FASTEST_TRACE && questions[0]->query->measure_count == 0;
    search_set_purpose(search, (Purpose){.fastest = fastest});
    for (size_t i = 0; i < count; i++) {
        const Query *query = questions[i]->query;
        Expression *sought = sought_formula(query);
        Goal *goal = &goals.goals[i];
        *goal = (Goal){questions[i], sought, .measures = query->measure_count > 0,
                       .looks_at_zones =
                           fastest || expression_is_constraint(sought) || query_measures_clocks(query)};
        if (goal->measures)
            extrema_init(&goal->extrema, search, query);
        goal->formula = goal->measures ? goal->extrema.predicate : search_add_formula(search, sought);
        goals.looks |= !expression_is(sought, false);
        search->preserve = query_measures_clocks(query) ? PRESERVE_STATES : PRESERVE_GOALS;
    }
    search_for_goals(search, &goals);
    for (Goal *goal = goals.goals; goal < goals.goals + count; goal++) {
        if (!goal->question->answer.ready)
            answer_at_the_end(search, goal);
        if (goal->measures)
            extrema_clear(&goal->extrema);
    }
    cluster_agree(search, (Standing){0});
    hunt_free(goals.hunt);
    g_free(goals.goals);
}
