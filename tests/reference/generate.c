/* Drafts cases of a family until one is worth checking. */
#include "generate.h"

#include "generator.h"
#include "reference.h"

#include <string.h>

enum { LIVELY_REGIONS = 300 };

static const Family *const families[FAMILY_COUNT] = {
    &general_family, &symmetric_family, &zero_time_family, &independent_family,
    &data_family,    &temporal_family,  &functions_family};

const char *family_name(int family)
{
    return families[family]->name;
}

static void choose_features(Generator *generator, const Family *family)
{
    Grammar *grammar = generator->grammar;
    bool *features = generator->features;
    static const int percentages[] = {0, 20, 40, 40, 60, 100};
    int drawn = family->most_drawn_chance *
                percentages[grammar_between(grammar, 0, G_N_ELEMENTS(percentages) - 1)] / 100;
    for (int i = 0; i < FIRST_FLAW; i++)
        features[i] = i == ALWAYS || grammar_chance(grammar, family->chances[i] ? family->chances[i] : drawn);
    /* Either would make differences undecidable. */
    features[DIFFERENCES] &= !features[SHIFTED_COPIES] && !features[STOPWATCHES];
    features[ONE_SIDED_CLOCKS] |=
        (features[CLOCK_COPIES] || features[SHIFTED_COPIES]) && grammar_chance(grammar, 60);
    features[LOCAL_DATA] |= (features[ERRORS] || features[VARIABLE_BOUNDS]) && !features[SHARED_DATA];
}

static void write_query(Grammar *grammar, const char *production)
{
    grammar_open(grammar, "@query");
    grammar_write(grammar, "%s\n", production);
    grammar_close(grammar);
}

static void write_queries(Generator *generator, const Family *family)
{
    Grammar *grammar = generator->grammar;
    phrases_for_queries(grammar, generator->features);
    grammar_rule(grammar, "bound", 8, "$clock $compared $time");
    if (generator->clock_count > 0) /* one clock only, as each that is measured multiplies the regions */
        grammar_rule(grammar, "watched", 1, "%s",
                     generator->clocks[grammar_between(grammar, 0, generator->clock_count - 1)].name);
    grammar_write(grammar, QUERIES_HEADING);
    for (const char *const *production = family->queries; *production; production++)
        write_query(grammar, *production);
    write_query(grammar, "E<> false");
}

/* Takes the generator by value, so that each draft starts from the same one. */
static void write_draft(Generator generator, const Family *family)
{
    Grammar *grammar = generator.grammar;
    g_array_set_size(grammar->rules, 0);
    g_string_truncate(grammar->derivation, 0);
    phrases_for_models(grammar, generator.features);
    family->write_network(&generator);
    write_queries(&generator, family);
}

/* Most drafts are stuck after a step or two. Without the queries, finding that out costs little. */
static bool is_worth_checking(const char *derivation, const Family *family, int least_states)
{
    g_autofree char *model = derivation_text(derivation, 1);
    *strstr(model, QUERIES_HEADING) = '\0';
    ReferenceOptions options = {.most_regions = MAX(family->most_regions, LIVELY_REGIONS)};
    g_auto(Report) report = reference_check(model, "E<> false", options);
    return report.discrete >= least_states && !(family->most_regions && report.declined);
}

Case generate_case(int family, uint32_t seed)
{
    Grammar grammar = grammar_new(seed * FAMILIES_IN_TURN + family);
    Generator generator = {.grammar = &grammar};
    choose_features(&generator, families[family]);
    int least_states = grammar_between(&grammar, 3, 12);
    do
        write_draft(generator, families[family]);
    while (!is_worth_checking(grammar.derivation->str, families[family], least_states) && --least_states > 0);

    static const int64_t scales[] = {7, 1000, 4000, 30000, 100000000, 100000000};
    const bool *features = generator.features;
    Case result = {.family = family,
                   .seed = seed,
                   .reductions = families[family]->reductions,
                   .derivation = g_strdup(grammar.derivation->str),
                   .scale = features[LARGE_CONSTANTS]
                                ? scales[grammar_between(&grammar, 0, G_N_ELEMENTS(scales) - 1)]
                                : 1,
                   .non_zeno = features[NON_ZENO],
                   .stopwatches = features[STOPWATCHES],
                   .meta_variables = features[META_VARIABLES]};
    grammar_clear(&grammar);
    return result;
}
