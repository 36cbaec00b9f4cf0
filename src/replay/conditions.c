#include "replay/conditions.h"

#include "replay/delays.h"

/* In half units: `base` + `slope` * moment. */
typedef struct {
    Moment base;
    int slope;
} Line;

/* False after noting the obstacle. */
static bool find_line(Concrete *concrete, int number, Line *line)
{
    ClockOrigin origin = concrete->machine.origins[number];
    const ClockState *source = origin.source < 0 ? NULL : &concrete->clocks[origin.source];
    if (source && !source->unknown && !source->odd_rate) {
        *line = (Line){2 * (source->value + (Moment)origin.amount * concrete->denominator),
                       origin.source != 0 && !source->stopped};
        return true;
    }
    if (!concrete->obstacle)
        concrete->obstacle = arena_printf(concrete->arena, "the clock %s is tested, but has no exact value",
                                          network_clock(concrete->network, number)->name);
    return false;
}

static bool constraint_holds(Concrete *concrete, Constraint constraint)
{
    Line plus, minus;
    if (!find_line(concrete, constraint.plus, &plus) || !find_line(concrete, constraint.minus, &minus))
        return false;
    Line excess = {plus.base - minus.base - 2 * (Moment)bound_value(constraint.bound) * concrete->denominator,
                   plus.slope - minus.slope};
    Moment crossing = -excess.base * excess.slope;
    if (excess.slope != 0 && crossing >= concrete->now)
        concrete->next_change = MIN(concrete->next_change, MAX(crossing, concrete->now + 1));
    return excess.base + excess.slope * concrete->now < bound_is_weak(constraint.bound);
}

static bool requirement_holds(Concrete *concrete, Constraint requirement)
{
    switch (requirement.minus) {
    case REQUIRES_DEADLOCK: return is_deadlocked(concrete);
    case REQUIRES_NO_DEADLOCK: return !is_deadlocked(concrete);
    case REQUIRES_STOPPED: concrete->clocks[requirement.plus].stopped |= concrete->takes_rates; return true;
    case REQUIRES_ODD_RATE: concrete->clocks[requirement.plus].odd_rate |= concrete->takes_rates; return true;
    default: return concrete->ignores_clocks || constraint_holds(concrete, requirement);
    }
}

/* Runs up to the next choice, whose ways it pushes on `ways`. A fault counts only if all before it holds.
 * `deadlock` runs the machine again, so what that has stopped with is saved first. */
static Truth follow_way(Concrete *concrete, int entry, GSList **ways)
{
    Machine *machine = &concrete->machine;
    int mark = machine->constraint_count;
    Outcome outcome = machine_run(machine, entry);
    Fault fault = machine->fault;
    int first = machine->choices[0], second = machine->choices[1];
    bool holds = outcome != OUTCOME_REJECTED;
    for (int i = mark; i < machine->constraint_count && holds; i++)
        holds = requirement_holds(concrete, machine->constraints[i]);
    machine->constraint_count = mark;
    if (holds && outcome == OUTCOME_FAULT) {
        concrete_note_fault(concrete, &fault);
        return TRUTH_FAULT;
    }
    if (holds && outcome == OUTCOME_CHOICE)
        *ways = g_slist_prepend(g_slist_prepend(*ways, GINT_TO_POINTER(second)), GINT_TO_POINTER(first));
    return holds && outcome == OUTCOME_ACCEPTED ? TRUTH_TRUE : TRUTH_FALSE;
}

/* What follows a choice does not depend on the way there, so each way is followed at most once. */
Truth condition_truth(Concrete *concrete, int entry)
{
    uint64_t evaluation = ++concrete->evaluations;
    GSList *ways = NULL;
    Truth truth = follow_way(concrete, entry, &ways);
    while (ways && truth == TRUTH_FALSE) {
        int way = GPOINTER_TO_INT(ways->data);
        ways = g_slist_delete_link(ways, ways);
        if (concrete->resumed_in[way] != evaluation)
            truth = follow_way(concrete, way, &ways);
        concrete->resumed_in[way] = evaluation;
    }
    g_slist_free(ways);
    return truth;
}

/* As in the search, a fault does not count where an invariant that cannot fail is false. Those come first. */
static Truth invariants_of(Concrete *concrete, ProcessList list, int *culprit)
{
    for (int turn = 0; turn < 2 * list.count; turn++) {
        int process = list.processes[turn % list.count],
            location = concrete_location_number(concrete, process);
        bool may_fail = network_process(concrete->network, process)->locations[location].invariant->effects &
                        EFFECT_MAY_FAULT;
        if (may_fail != (turn >= list.count))
            continue;
        Truth truth = condition_truth(concrete, concrete->processes[process].invariants[location]);
        if (truth != TRUTH_TRUE) {
            *culprit = process;
            return truth;
        }
    }
    return TRUTH_TRUE;
}

Truth invariants_truth(Concrete *concrete, int *culprit)
{
    return invariants_of(concrete, watchers_everyone(concrete->watchers), culprit);
}

Truth invariants_after_updates(Concrete *concrete, int *culprit)
{
    return invariants_of(concrete, watchers_of_step(concrete->watchers, &concrete->machine), culprit);
}

Truth invariants_on_arrival(Concrete *concrete, int *culprit)
{
    for (int clock = 0; clock < concrete->clock_count; clock++)
        concrete->clocks[clock].stopped = concrete->clocks[clock].odd_rate = false;
    concrete->takes_rates = true;
    Truth truth = invariants_truth(concrete, culprit);
    concrete->takes_rates = false;
    return truth;
}
