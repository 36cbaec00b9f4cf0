#pragma once

#include "search/search.h"

/* For the state `start`, known to lie on a cycle with a tick: the ticket of a descendant, beyond a tick, that
 * covers it. 0 if none is found, or the search is no longer sound. */
uint32_t find_tick_loop(Search *search, uint32_t start);
