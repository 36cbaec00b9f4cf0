/* `zonal compare`: the verdict on a relation, and what tells the two systems apart. */
#include "cli/lts/commands.h"
#include "cli/lts/session.h"
#include "cli/report.h"

#include <stdlib.h>

static const char NO_FORMULA[] = "a formula that tells them apart is too costly to find";

static bool lacks_formula(const ZonalComparison *comparison)
{
    return comparison->kind == ZONAL_FORMULA && !comparison->formula;
}

static json_t *json_actions(ZonalActions actions)
{
    json_t *list = json_array();
    for (size_t i = 0; i < actions.count; i++)
        json_array_append_new(list, json_text(actions.items[i]));
    return list;
}

static void print_json(const Settings *settings, const ZonalComparison *comparison)
{
    static const char *const kinds[] = {NULL, "trace", "refusal", "divergence", "formula"};
    json_t *object = json_result(comparison->verdict);
    json_object_set_new(object, "relation", json_string(zonal_relation_name(settings->relation)));
    json_object_set_new(object, "both_ways", json_boolean(settings->both_ways));
    if (lacks_formula(comparison)) {
        json_object_set_new(object, "no_formula", json_string(NO_FORMULA));
    } else if (comparison->kind != ZONAL_NO_DIFFERENCE) {
        json_object_set_new(object, "difference", json_string(kinds[comparison->kind]));
        json_object_set_new(object, "shown_by",
                            json_string(comparison->in_specification ? "specification" : "implementation"));
        json_object_set_new(object, "trace", json_actions(comparison->trace));
    }
    if (comparison->kind == ZONAL_REFUSAL) {
        json_object_set_new(object, "refused", json_actions(comparison->refused));
        json_object_set_new(object, "offered", json_actions(comparison->offered));
    }
    if (comparison->formula)
        json_object_set_new(object, "formula", json_text(comparison->formula));
    if (comparison->lacking.count > 0)
        json_object_set_new(object, "lacking", json_actions(comparison->lacking));
    json_object_set_new(object, "specification", json_size(comparison->specification));
    json_object_set_new(object, "implementation", json_size(comparison->implementation));
    print_json_with_cost(object, comparison->seconds, comparison->peak_bytes);
}

static void print_actions(const char *heading, ZonalActions actions)
{
    printf("  %-9s%s", heading, actions.count ? "" : "(none)");
    for (size_t i = 0; i < actions.count; i++) {
        fputs(i ? ", " : "", stdout);
        print_plainly(stdout, actions.items[i]);
    }
    putchar('\n');
}

static void print_verdict(const Settings *settings, bool holds)
{
    const char *relation = zonal_relation_name(settings->relation), *negation = holds ? "" : "NOT ";
    if (settings->relation <= ZONAL_WEAK)
        printf("The systems are %s%s%s bisimilar.\n", negation, relation,
               settings->relation == ZONAL_BRANCHING ? "" : "ly");
    else if (settings->both_ways)
        printf("The systems are %sequivalent in %s.\n", negation, relation);
    else
        printf("The implementation %s the specification in %s.\n", holds ? "refines" : "does NOT refine",
               relation);
}

static void print_difference(const Settings *settings, const ZonalComparison *comparison)
{
    static const char *const deeds[] = {NULL, "has this trace", "can refuse these actions after this trace",
                                        "can diverge after this trace", "satisfies this formula"};
    const char *files[] = {settings->second_file, settings->model};
    printf("%s %s, unlike %s.\n", files[comparison->in_specification], deeds[comparison->kind],
           files[!comparison->in_specification]);
    print_actions("Trace:", comparison->trace);
    if (comparison->kind == ZONAL_REFUSAL) {
        print_actions("Refuses:", comparison->refused);
        print_actions("Offers:", comparison->offered);
    }
    if (comparison->formula) {
        fputs("  Formula: ", stdout);
        print_plainly(stdout, comparison->formula);
        putchar('\n');
    }
}

static void print_text(const Settings *settings, const ZonalComparison *comparison)
{
    print_verdict(settings, comparison->verdict == ZONAL_SATISFIED);
    if (lacks_formula(comparison))
        printf("That is exact, but %s.\n", NO_FORMULA);
    else if (comparison->kind != ZONAL_NO_DIFFERENCE)
        print_difference(settings, comparison);
    for (size_t i = 0; i < comparison->lacking.count; i++)
        printf("%s has no channel or action '%s'.\n", settings->second_file, comparison->lacking.items[i]);
    if (!settings->summary)
        return;
    fputs("The specification has ", stdout);
    print_size(comparison->specification);
    fputs(", and the implementation ", stdout);
    print_size(comparison->implementation);
    puts(".");
    print_cost(comparison->seconds, comparison->peak_bytes);
}

static int present(const Settings *settings, const ZonalComparison *comparison)
{
    if (comparison->cause)
        return report_failure(settings, comparison->verdict, comparison->cause);
    (settings->json ? print_json : print_text)(settings, comparison);
    return comparison->verdict == ZONAL_SATISFIED ? EXIT_SUCCESS : EXIT_FINDINGS;
}

int compare_command(const Settings *settings)
{
    if (!settings->relation)
        return refuse_request(
            settings, "give --relation: strong, branching, weak, traces, failures or failures-divergences");
    g_auto(LtsSession) session = {0};
    if (!lts_session_open(&session, settings))
        return EXIT_FAILURE;
    /* With everything hidden, most relations would hold of any two models. */
    if ((session.models[0] || session.models[1]) && !*session.interface.visible &&
        !*session.interface.observed)
        return refuse_request(settings, "name the channels to compare with --visible or --observe");
    ZonalCompareRequest request = {session.interface, settings->relation, settings->both_ways};
    ZonalComparison *comparison =
        zonal_compare(session.subjects[0], session.subjects[1], &request, &session.options);
    progress_erase(&session.progress);
    int status = present(settings, comparison);
    zonal_comparison_free(comparison);
    return status;
}
