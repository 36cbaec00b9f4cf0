#include "replay/verdict.h"

#include "replay/conditions.h"
#include "replay/transitions.h"

static bool needs_whole_run(const ZonalTrace *trace)
{
    QueryKind kind = trace->query ? trace->query->kind : QUERY_EMPTY;
    return trace->end != END_ERROR && (kind == QUERY_POTENTIALLY_ALWAYS || kind == QUERY_EVENTUALLY ||
                                       kind == QUERY_LEADS_TO || kind == QUERY_LTL);
}

/* LTL is for temporal.h to judge. */
static bool keeps_formula(const ZonalTrace *trace)
{
    return needs_whole_run(trace) && !trace->query->temporal;
}

static bool can_show_verdict(const ZonalTrace *trace)
{
    switch (trace->query->kind) {
    case QUERY_POSSIBLY:
    case QUERY_POTENTIALLY_ALWAYS: return trace->verdict == ZONAL_SATISFIED;
    case QUERY_INVARIANTLY:
    case QUERY_EVENTUALLY:
    case QUERY_LEADS_TO:
    case QUERY_LTL: return trace->verdict == ZONAL_NOT_SATISFIED;
    default: return trace->verdict == ZONAL_SATISFIED || trace->verdict == ZONAL_MAYBE;
    }
}

const char *check_claim(const ZonalTrace *trace)
{
    size_t last = trace->state_count - 1;
    if (trace->end == END_LOOP && (trace->loop_start >= last || trace->states[last].delay > 0))
        return "a loop needs at least one action, and no delay after its last";
    if (trace->premise_delay > trace->states[trace->premise_state].delay)
        return "the premise lies beyond the delay of its step";
    if (!trace->query)
        return NULL;
    if ((trace->verdict == ZONAL_RUN_ERROR) != (trace->end == END_ERROR))
        return "the verdict is an error exactly if the ending is";
    if (trace->end == END_ERROR)
        return NULL;
    if (!can_show_verdict(trace))
        return "no single run can show that verdict of this kind of query";
    if (trace->value && trace->query->kind != QUERY_SUPREMUM && trace->query->kind != QUERY_INFIMUM)
        return "only a sup or an inf has a value";
    if (needs_whole_run(trace) == (trace->end == END_GOAL))
        return "the ending does not suit this kind of query";
    return trace->non_zeno && trace->end == END_TIME_LOCK ? "time does not diverge in a time-lock" : NULL;
}

/* The formula that a liveness trace keeps true. */
static int kept_formula(const Concrete *concrete, const Query *query)
{
    return query->kind == QUERY_POTENTIALLY_ALWAYS ? concrete->predicate.holds
           : query->kind == QUERY_EVENTUALLY       ? concrete->predicate.fails
                                                   : concrete->consequence.fails;
}

/* Its negation, which is the form in which a search knows it. */
static Expression *avoided_formula(const Query *query)
{
    return query->kind == QUERY_POTENTIALLY_ALWAYS ? query->predicate.fails
           : query->kind == QUERY_EVENTUALLY       ? query->predicate.holds
                                                   : query->consequence.holds;
}

static bool formula_holds(Concrete *concrete, void *entry)
{
    return condition_truth(concrete, *(const int *)entry) == TRUTH_TRUE;
}

static const char *check_kept_until(Concrete *concrete, const Query *query, Moment until)
{
    if (scan_delay(concrete, until, formula_holds, &(int){kept_formula(concrete, query)}).end !=
        WAIT_INTERRUPTED)
        return NULL;
    return query->kind == QUERY_POTENTIALLY_ALWAYS ? "the formula does not hold at every instant"
           : query->kind == QUERY_EVENTUALLY       ? "the formula comes to hold"
                                                   : "the consequence comes to hold";
}

/* Later rounds of a loop come after the premise, so all of the loop counts. */
const char *check_formulas_in_delay(Concrete *concrete, const ZonalTrace *trace, size_t step)
{
    if (!keeps_formula(trace))
        return NULL;
    bool has_premise = trace->query->kind == QUERY_LEADS_TO;
    bool whole =
        !has_premise || step > trace->premise_state || (trace->end == END_LOOP && step >= trace->loop_start);
    Moment until = 2 * (Moment)trace->states[step].delay;
    const char *objection = whole ? check_kept_until(concrete, trace->query, until) : NULL;
    if (objection || !has_premise || step != trace->premise_state)
        return objection;
    concrete->now = 2 * (Moment)trace->premise_delay;
    objection = formula_holds(concrete, &concrete->predicate.holds)
                    ? check_kept_until(concrete, trace->query, until)
                    : "the premise does not hold";
    concrete->now = 0;
    return objection;
}

/* A run shows that a value is reached; that none lies beyond it is the search's word. */
static const char *check_extreme(Concrete *concrete, const ZonalTrace *trace)
{
    bool supremum = trace->query->kind == QUERY_SUPREMUM;
    const char *text = trace->value ? trace->value : "";
    bool has_relation = *text == (supremum ? '<' : '>'), attained = has_relation && text[1] == '=';
    gint64 extreme = 0;
    if (!has_relation || text[1 + attained] != ' ' ||
        !g_ascii_string_to_signed(text + 2 + attained, 10, INT64_MIN / 4, INT64_MAX / 4, &extreme, NULL))
        return supremum ? "the value must be such as \"<= 5\" or \"< 5\""
                        : "the value must be such as \">= 5\" or \"> 5\"";
    if (!concrete_run(concrete, concrete->measures->clock))
        return concrete_error_message(concrete);
    const ClockState *clock = &concrete->clocks[concrete->machine.value];
    if (!concrete_run(concrete, concrete->measures->amount))
        return concrete_error_message(concrete);
    Moment excess = clock->value + ((Moment)concrete->machine.value - extreme) * concrete->denominator;
    Moment shortfall = supremum ? -excess : excess;
    if (clock->unknown || (attained ? shortfall != 0 : shortfall <= 0 || shortfall > concrete->denominator))
        return attained ? "the expression does not attain the value"
                        : "the expression does not come within 1 of the value";
    return NULL;
}

static const char *check_goal(Concrete *concrete, const ZonalTrace *trace)
{
    QueryKind kind = trace->query->kind;
    if (kind == QUERY_INVARIANTLY)
        return formula_holds(concrete, &concrete->predicate.fails) ? NULL
                                                                   : "the formula is not violated at the end";
    if (!formula_holds(concrete, &concrete->predicate.holds))
        return "the formula does not hold at the end";
    return kind == QUERY_SUPREMUM || kind == QUERY_INFIMUM ? check_extreme(concrete, trace) : NULL;
}

static void evaluate_query(Concrete *concrete, const Query *query)
{
    condition_truth(concrete, concrete->consequence.holds);
    bool holds = formula_holds(concrete, &concrete->predicate.holds);
    for (int i = 0; holds && i < query->measure_count; i++) {
        concrete_run(concrete, concrete->measures[i].clock);
        concrete_run(concrete, concrete->measures[i].amount);
    }
}

static bool go_on(Concrete *concrete G_GNUC_UNUSED, const Transition *transition G_GNUC_UNUSED,
                  void *user G_GNUC_UNUSED)
{
    return true;
}

static bool conditions_are_valid(Concrete *concrete, void *query)
{
    uint64_t errors = concrete->errors;
    visit_transitions_now(concrete, COMMITMENT_RESPECTED, go_on, NULL);
    if (query)
        evaluate_query(concrete, query);
    return concrete->errors == errors;
}

/* A zone holds a transition's target together with the delay there, so a search ends its trace before a
 * transition after which an invariant, a guard or the query fails to evaluate, at once or later. */
static bool transition_is_valid(Concrete *concrete, const Transition *transition, void *query)
{
    uint64_t errors = concrete->errors;
    bool outdone = find_higher_priority(concrete, transition) != NULL;
    concrete->errors = errors; /* those of its rivals are met when they are visited */
    Truth outcome = outdone ? TRUTH_FALSE : transition_outcome(concrete, transition, NULL);
    if (outcome == TRUTH_TRUE) {
        Snapshot source = concrete_save(concrete);
        take_edges(concrete, transition->edges, transition->count);
        concrete->errors = errors;
        invariants_on_arrival(concrete, &(int){0});
        scan_delay(concrete, MOMENT_NEVER, conditions_are_valid, query);
        concrete_restore(concrete, &source);
        snapshot_clear(&source);
    }
    return concrete->errors == errors;
}

static const char *check_error(Concrete *concrete, const ZonalTrace *trace)
{
    uint64_t errors = concrete->errors;
    scan_delay(concrete, MOMENT_NEVER, conditions_are_valid, (void *)trace->query);
    if (concrete->errors == errors)
        visit_transitions_now(concrete, COMMITMENT_RESPECTED, transition_is_valid, (void *)trace->query);
    return concrete->errors > errors ? NULL : "no invalid evaluation occurs at the end";
}

static const char *check_loop(Concrete *concrete, const ZonalTrace *trace, const LoopStart *loop)
{
    if (trace->non_zeno &&
        trace->states[trace->state_count - 1].time == trace->states[trace->loop_start].time)
        return "no time passes in the loop";
    return loop_objection(concrete, loop, keeps_formula(trace) ? avoided_formula(trace->query) : NULL,
                          trace->non_zeno);
}

static const char *check_last_wait(Concrete *concrete, const ZonalTrace *trace)
{
    WaitEnd end = scan_delay(concrete, MOMENT_NEVER, NULL, NULL).end;
    if (end == WAIT_FAULT)
        return concrete_error_message(concrete);
    bool endless = end == WAIT_COMPLETE;
    if (endless != (trace->end == END_IDLE))
        return endless ? "this is no time-lock: time can pass for ever" : "time cannot pass for ever";
    if (!endless && !is_deadlocked(concrete))
        return "this is no time-lock: an action is possible";
    return keeps_formula(trace) ? check_kept_until(concrete, trace->query, MOMENT_NEVER) : NULL;
}

const char *check_ending(Concrete *concrete, const ZonalTrace *trace, const LoopStart *loop)
{
    switch (trace->end) {
    case END_GOAL: return trace->query ? check_goal(concrete, trace) : NULL;
    case END_ERROR: return check_error(concrete, trace);
    case END_LOOP: return check_loop(concrete, trace, loop);
    default: return check_last_wait(concrete, trace);
    }
}
