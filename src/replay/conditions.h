/* Guards, invariants and formulas at the moment Concrete.now. They see the assignments that the machine has
 * made and not yet committed, which is how a target's invariants are tested ahead of a step. */
#pragma once

#include "replay/concrete.h"

/* After TRUTH_TRUE, the machine has the condition's result. */
Truth condition_truth(Concrete *concrete, int entry);

/* Unless all hold, `culprit` is set to the first process whose invariant does not. */
Truth invariants_truth(Concrete *concrete, int *culprit);

/* The same after the updates of a step, provided that all held before them. */
Truth invariants_after_updates(Concrete *concrete, int *culprit);

/* The same in a state that has just been entered, whose clocks get their rates from the invariants. */
Truth invariants_on_arrival(Concrete *concrete, int *culprit);
