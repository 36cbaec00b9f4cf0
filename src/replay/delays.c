#include "replay/delays.h"

#include "replay/conditions.h"
#include "replay/transitions.h"

static WaitEnd find_urgency(Concrete *concrete, int *culprit)
{
    for (*culprit = 0; *culprit < concrete->process_count; ++*culprit)
        if (concrete_location(concrete, *culprit)->syntax->kind != LOCATION_NORMAL)
            return WAIT_URGENT_LOCATION;
    return find_urgent_sender(concrete, culprit) ? WAIT_URGENT_CHANNEL : WAIT_COMPLETE;
}

static Wait scan_phase(Concrete *concrete, Moment until, PhaseVisitor *visit, void *user)
{
    Wait wait = {WAIT_COMPLETE, concrete->now, 0};
    concrete->next_change = MOMENT_NEVER;
    Truth invariants = invariants_truth(concrete, &wait.process);
    if (invariants != TRUTH_TRUE)
        wait.end = invariants == TRUTH_FAULT ? WAIT_FAULT : WAIT_INVARIANT;
    else if (visit && !visit(concrete, user))
        wait.end = WAIT_INTERRUPTED;
    else if (concrete->now < until)
        wait.end = find_urgency(concrete, &wait.process);
    return wait;
}

/* A scan from any moment of the first phase would go the same way, so a scan that this one is part of need
 * only learn where that phase ends. */
Wait scan_delay(Concrete *concrete, Moment until, PhaseVisitor *visit, void *user)
{
    Moment start = concrete->now, outer_change = concrete->next_change;
    Wait wait = scan_phase(concrete, until, visit, user);
    outer_change = MIN(outer_change, concrete->next_change);
    while (wait.end == WAIT_COMPLETE && concrete->next_change <= MIN(until, MOMENT_NEVER - 1)) {
        concrete->now = concrete->next_change;
        wait = scan_phase(concrete, until, visit, user);
    }
    concrete->now = start;
    concrete->next_change = outer_change;
    return wait;
}

static bool does_not_exist(Concrete *concrete, const Transition *transition, void *user G_GNUC_UNUSED)
{
    return !transition_exists(concrete, transition);
}

/* Priorities play no part: they block a transition only while another one exists. A guard that cannot be
 * evaluated leads to an error, which is not being stuck. */
static bool cannot_act(Concrete *concrete, void *user G_GNUC_UNUSED)
{
    uint64_t errors = concrete->errors;
    return visit_transitions_now(concrete, COMMITMENT_RESPECTED, does_not_exist, NULL) &&
           concrete->errors == errors;
}

bool is_deadlocked(Concrete *concrete)
{
    return scan_delay(concrete, MOMENT_NEVER, cannot_act, NULL).end != WAIT_INTERRUPTED;
}
