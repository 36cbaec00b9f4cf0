/* The actions of a concrete state at the moment Concrete.now. A guard that faults does not hold. */
#pragma once

#include "replay/concrete.h"

typedef struct {
    const Edge *const *edges; /* the sender first, then the receivers in the order of their processes */
    int count;
    int channel; /* negative without one */
} Transition;

typedef enum { COMMITMENT_RESPECTED, COMMITMENT_IGNORED } Commitment;

/* Returns whether to go on. The transition is valid until it returns. */
typedef bool TransitionVisitor(Concrete *concrete, const Transition *transition, void *user);

/* Visits each combination of edges that guards and channels allow, whatever its target and its priority.
 * Returns false if a visit did. */
bool visit_transitions_now(Concrete *concrete, Commitment commitment, TransitionVisitor *visit, void *user);

bool respects_commitment(const Concrete *concrete, const Transition *transition);

typedef struct {
    int process, location;
} Whereabouts;

/* Whether the invariants hold after its updates; if not, `violated` gets the first that does not, unless it
 * is NULL. They must hold now, and the state is left as it was. */
Truth transition_outcome(Concrete *concrete, const Transition *transition, Whereabouts *violated);

/* One that ends in an error exists too. */
static inline bool transition_exists(Concrete *concrete, const Transition *transition)
{
    return transition_outcome(concrete, transition, NULL) != TRUTH_FALSE;
}

/* The first edge of a transition that exists and has a higher priority, or NULL. */
const Edge *find_higher_priority(Concrete *concrete, const Transition *transition);

/* The channel decides, and between equal ones the highest process that takes part. */
typedef struct {
    int channel, process;
} Priority;

/* Of all that exist, for one who asks about many transitions. It records no fault. */
Priority highest_priority(Concrete *concrete);
bool is_outranked(const Concrete *concrete, const Transition *transition, Priority rival);

/* Whether a process can send on an urgent channel; `sender` is then set to the first. */
bool find_urgent_sender(Concrete *concrete, int *sender);

/* Takes the edges as one transition, with Concrete.now zero. Returns NULL, or why that is impossible. */
const char *take_edges(Concrete *concrete, const Edge *const *edges, int count);
