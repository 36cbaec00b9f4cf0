#include "lts/explore.h"

#include "lts/survey.h"

typedef struct {
    Survey survey;
    const Alphabet *alphabet;
    bool by_zone_graph;
    Problem *problem;
    Lts *lts;
} Exploration;

/* Only the zone graph can tell whether a failure is reachable. */
static void confirm_failure(Exploration *exploration, const Failure *failure)
{
    g_autofree char *message = g_strdup(failure->message);
    Span span = failure->span;
    explorer_forget_failure(survey_explorer(&exploration->survey));
    g_autoptr(Lts) graph = survey_zone_graph(&exploration->survey);
    if (graph)
        problem_set(
            exploration->problem, ZONAL_UNSUPPORTED, span,
            "only the traces can be computed, since this happens for clock values that cannot be told "
            "from reachable ones: %s",
            message);
}

static void attempt(Search *search, void *user)
{
    Exploration *exploration = user;
    g_array_set_size(exploration->survey.route, 0);
    exploration->lts =
        (exploration->by_zone_graph ? survey_zone_graph : survey_time_abstract)(&exploration->survey);
    const Failure *failure = explorer_failure(search->explorer);
    if (!exploration->by_zone_graph && failure_is_final(failure))
        confirm_failure(exploration, failure);
}

/* The search's own limits are those of the effort. */
static bool review_effort(const ZonalProgress *progress G_GNUC_UNUSED, void *user)
{
    const Survey *survey = user;
    const Budget *budget = &survey->effort->budget;
    survey->search->budget.limit = budget_left(budget);
    return effort_review(survey->effort);
}

/* The model alone may not reach the failure, so the user needs to know what the environment did. */
static void note_failure(const Exploration *exploration, const Failure *failure)
{
    enum { MOST_SHOWN = 40 };
    const GArray *route = exploration->survey.route;
    g_autoptr(GString) message = g_string_new(failure->message);
    if (route->len > MOST_SHOWN)
        g_string_append_printf(message, ", after %u actions that end with", route->len);
    else if (route->len > 0)
        g_string_append(message, ", after");
    for (guint i = MIN(route->len, MOST_SHOWN); i-- > 0;)
        g_string_append_printf(message, " %s",
                               alphabet_name(exploration->alphabet, g_array_index(route, Id, i)));
    problem_set(exploration->problem, failure->kind == FAILURE_ERROR ? ZONAL_RUN_ERROR : ZONAL_UNSUPPORTED,
                failure->span, "%s", message->str);
}

static void note_why_not(const Exploration *exploration, Search *search)
{
    const Failure *failure = explorer_failure(search->explorer);
    Effort *effort = exploration->survey.effort;
    if (failure_is_final(failure))
        note_failure(exploration, failure);
    else if (!exploration->problem->message && effort_holds(effort))
        effort->limit = search->limit ? search->limit : MEMORY_LIMIT_CAUSE;
}

static void find_rate(Expression *label, bool is_update G_GNUC_UNUSED, void *user)
{
    if (label->effects & EFFECT_SETS_RATE)
        problem_set(user, ZONAL_UNSUPPORTED, label->span,
                    "a model with stopwatches has no exact transition system that zonal can compute");
}

static Lts *explore_opening(Effort *effort, const Opening *opening, const Alphabet *alphabet,
                            bool by_zone_graph, Problem *problem)
{
    Search search;
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Id));
    Exploration exploration = {{effort, opening, &search, route}, alphabet, by_zone_graph, problem, NULL};
    ZonalOptions options = {.threads = 1,
                            .without = ZONAL_ALL_REDUCTIONS,
                            .memory_limit = effort->budget.limit,
                            .progress = review_effort,
                            .progress_user = &exploration.survey};
    search_init(&search, &opening->network, &options);
    search.needs.symmetric = !by_zone_graph;
    search_run(&search, attempt, &exploration);
    if (!exploration.lts)
        note_why_not(&exploration, &search);
    search_clear(&search);
    return exploration.lts;
}

Lts *explore_network(Effort *effort, const Network *network, Alphabet *alphabet, bool only_traces,
                     Problem *problem)
{
    Opening opening;
    network_visit_labels(network, find_rate, problem);
    Lts *lts =
        opening_init(&opening, network, alphabet, problem)
            ? explore_opening(effort, &opening, alphabet, only_traces || network->clocks->len == 1, problem)
            : NULL;
    opening_clear(&opening);
    return lts;
}

void match_channels(const Network *network, Alphabet *alphabet)
{
    Opening opening;
    Problem problem = {0};
    opening_init(&opening, network, alphabet, &problem);
    opening_clear(&opening);
    g_free(problem.message);
}
