/* All three ask for a maximal run that avoids a formula: E[] p avoids `not p`, A<> p fails if a run avoids p,
 * and p --> q fails if one avoids q from a reachable state of p. */
#include "search/liveness.h"

#include "search/cycles.h"
#include "search/policy.h"
#include "search/reach.h"

typedef struct {
    Cycles cycles;
    bool found;
    Path *path;
} Liveness;

static bool meets_premise(Explorer *explorer, int thread G_GNUC_UNUSED, const State *state,
                          bool new_discrete G_GNUC_UNUSED, void *user)
{
    const Search *search = ((const Liveness *)user)->cycles.search;
    explorer_load(explorer, state);
    return explorer_holds_somewhere(explorer, search_formula(search, search->purpose.premise));
}

/* The explorer serves the forward search too, which must avoid nothing. */
static bool seek_from_premise(Search *search, const State *state, bool new_discrete, void *user)
{
    Liveness *liveness = user;
    Explorer *explorer = search->explorer;
    if (!meets_premise(explorer, 0, state, new_discrete, user))
        return search_is_sound(search);
    batch_reset(&liveness->cycles.batch);
    search_resume_at_premise(search, explorer, &liveness->cycles.batch);
    search->approximate |= explorer_is_approximate(explorer);
    liveness->found = cycles_find_run(&liveness->cycles);
    search_enter_phase(search, explorer, false);
    return !liveness->found && search_is_sound(search);
}

static void attempt_liveness(Search *search, void *user)
{
    Liveness *liveness = user;
    liveness->found = false;
    g_clear_pointer(&liveness->path, path_free);
    cycles_init(&liveness->cycles, search, search->purpose.divergent ? RUNS_DIVERGENT : RUNS_MAXIMAL);
    if (search->purpose.premise) {
        reach_all(search, (Watcher){seek_from_premise, meets_premise, .user = liveness});
    } else {
        reducer_start(&liveness->cycles.reducer, search_enter_phase(search, search->explorer, false),
                      &liveness->cycles.batch);
        liveness->found = cycles_find_run(&liveness->cycles);
    }
    bool is_last = search->purpose.divergent || !search->options->non_zeno;
    if (search_is_conclusive(search) && liveness->found && !search->approximate && is_last) {
        liveness->path = cycles_path(&liveness->cycles);
        search->outgrown = !liveness->path && policy_retreats(search, ZONAL_ALL_REDUCTIONS);
    }
    cycles_clear(&liveness->cycles);
}

void answer_by_liveness(Search *search, Question *question)
{
    const Query *query = question->query;
    bool existential = query->kind == QUERY_POTENTIALLY_ALWAYS, leads_to = query->kind == QUERY_LEADS_TO;
    search_set_purpose(search, (Purpose){.premise = leads_to ? query->predicate.holds : NULL,
                                         .avoided = existential ? query->predicate.fails
                                                    : leads_to  ? query->consequence.holds
                                                                : query->predicate.holds});
    search->tuning.hopeful =
        !((query->predicate.holds->effects | search->purpose.avoided->effects) & EFFECT_TESTS_DEADLOCK);
    search->preserve = PRESERVE_RUNS;
    Liveness liveness = {0};
    /* The timer makes the graph larger, and without any maximal run there is no divergent one. */
    bool sound = search_run(search, attempt_liveness, &liveness);
    if (sound && liveness.found && search->options->non_zeno) {
        search->purpose.divergent = true;
        sound = search_run(search, attempt_liveness, &liveness);
    }
    question->answer.path = liveness.path;
    if (sound && liveness.found && !search->approximate && !liveness.path &&
        search->options->trace != ZONAL_NO_TRACE)
        question->answer.no_path = "its loop could not be closed";
    if (!sound)
        search_answer_failure(search, question);
    else if (liveness.found && search->approximate)
        search_answer(search, question, ZONAL_MAYBE, STOPWATCH_CAUSE);
    else
        search_answer(search, question, liveness.found == existential ? ZONAL_SATISFIED : ZONAL_NOT_SATISFIED,
                      NULL);
}
