/* Small random networks with queries. A family and a seed give the same case on every platform. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define QUERIES_HEADING "// Queries\n"

/* The tester takes the first few in turn, and the others only by name. */
enum { FAMILIES_IN_TURN = 5, FAMILY_COUNT = 7 };

/* Families are numbered from 0. */
const char *family_name(int family);

typedef struct {
    int family;
    uint32_t seed;
    unsigned reductions; /* those that the family is aimed at */
    char *derivation;    /* of a model in XTA, QUERIES_HEADING and one query a line; the caller frees it */
    int64_t scale;       /* the factor on time in the engine's copy */
    bool non_zeno, stopwatches, meta_variables;
} Case;

Case generate_case(int family, uint32_t seed);
