/* A variable is dead in a state if no process can read it before overwriting it. Clearing it merges states
 * that have the same future. An update such as `n++` reads its variable, so no overflow is hidden. */
#pragma once

#include "analysis/footprints.h"
#include "graph/system.h"

typedef struct DeadVariables DeadVariables;

/* NULL if no variable is ever dead. */
const DeadVariables *find_dead_variables(Arena *arena, const System *system, const Footprints *footprints);

/* `scratch` has as many words as the key. Returns whether anything has changed. */
bool clear_dead_variables(const DeadVariables *dead, uint32_t *key, uint32_t *scratch);

/* Estimates by how much clearing would shrink a set of distinct keys. */
typedef struct {
    const DeadVariables *dead;
    uint64_t mask; /* picks a sample of the cleared keys, by their hashes */
    uint32_t *key, *scratch;
    size_t keys;
    GHashTable *cleared; /* the hashes in the sample */
} DeadCensus;

void dead_census_init(DeadCensus *census, const DeadVariables *dead, size_t keys);
void dead_census_add(const uint32_t *key, void *user);

/* Ends it, and returns the share of keys that would remain. */
double dead_census_finish(DeadCensus *census);
