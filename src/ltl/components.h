/* The depth-first search for a run that stays in one component of the tableau and is accepted there. */
#pragma once

#include "ltl/product.h"
#include "search/couvreur.h"
#include "store/queue.h"

/* It remembers the states from which there is no such run, so later starts cost only what is new. */
typedef struct {
    Product *product;
    Search *search;
    Shelves shelves;
    Expansion expansion;
    Queue stack;
    Couvreur couvreur;
    PathEnd end; /* of the run that was found */
} Components;

void components_init(Components *components, Product *product);
void components_clear(Components *components);

/* Whether such a run starts at the position. The answer counts only while the search is conclusive, and after
 * a run has been found no other may be sought. */
bool components_find_run(Components *components, Position start);

/* Whether it is known that none starts there. The state is followed by its outline, and has no timer. */
bool components_have_cleared(Components *components, Position position, const Successor *successor);

/* After a run has been found: whether the search had this state open, as it had all those of the run. */
bool components_suspect(Components *components, Position position, const Successor *successor);
