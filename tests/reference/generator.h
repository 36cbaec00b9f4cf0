/* What the parts of the generator share. */
#pragma once

#include "phrases.h"

#include <zonal/zonal.h>

typedef struct Generator Generator;

typedef struct {
    int processes, clocks, largest_constant, most_locations;
} Size;

/* A kind of network, aimed at some reductions and at the cases in which they must not apply. */
typedef struct {
    const char *name;
    unsigned reductions;
    /* In a hundred, of each feature. One without a chance takes the one that is drawn for the case. */
    int chances[FEATURE_COUNT];
    int most_drawn_chance;
    /* Writes the declarations, the templates and the system line, and leaves the symbols of queries. */
    void (*write_network)(Generator *generator);
    const char *const *queries; /* productions, ending with NULL */
    int most_regions;           /* if not 0, a larger draft is dropped */
} Family;

extern const Family general_family, symmetric_family, zero_time_family, independent_family, data_family,
    temporal_family, functions_family;

struct Generator {
    Grammar *grammar;
    bool features[FEATURE_COUNT];
    Size size;
    int clocks_left;
    struct {
        const char *name;
        bool two_sided; /* may have lower and upper bounds */
    } clocks[16];       /* those in scope */
    int clock_count;
};

/* scope.c: what the grammar may use */

typedef struct {
    guint rule_count;
    int clock_count;
} Scope;

/* Leaving forgets the rules and the clocks that came since entering. */
Scope enter_scope(const Generator *generator);
void leave_scope(Generator *generator, Scope scope);

void introduce_phrases(Generator *generator, const Phrase *table);

/* Comes before any declaration. */
void introduce_size(Generator *generator, Size size);
#define INTRODUCE_ONE_SIZE(generator, sizes)                                                                 \
    introduce_size(generator, (sizes)[grammar_between((generator)->grammar, 0, G_N_ELEMENTS(sizes) - 1)])

/* Each makes a name known to the grammar. A counter may be changed in ways that can fail. */
void introduce_clock(Generator *generator, const char *name);
void introduce_counter(Generator *generator, const char *name);

/* globals.c */

/* Fails if the text needs a symbol without rules. */
bool write_declaration(Grammar *grammar, const char *text);

typedef struct {
    Feature feature;
    const char *text;
} Declaration;

/* Those whose feature is on. The table ends with one that is all zero. */
void write_declarations(Generator *generator, const Declaration *table);

void write_globals(Generator *generator);
