/* Which reductions a search uses, and from when on. Most searches are over before any analysis would repay
 * its cost, so each is put off until the search has done work in proportion to the model. */
#pragma once

#include "reduce/reducer.h"
#include "search/search.h"

/* Before an attempt: sets `search->active`. */
void policy_begin(Search *search);

/* During one. It may add to `search->active`, or else ask for a new attempt with `search->outgrown`. */
void policy_review(Search *search);

/* In a search on one thread, after `reducer` has put the successors of one state into `batch`: counts that,
 * reviews, and gives the reducer what is then active. */
void policy_count_expansion(Search *search, Reducer *reducer, const Batch *batch);

/* After one whose trace these reductions prevent: whether it must be made again without them. */
bool policy_retreats(Search *search, unsigned untraceable);
