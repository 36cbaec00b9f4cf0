/* A limit may strike at any allocation and at any look at the clock. */
#include "command/support.h"
#include "zonal/lts.h"

#include <limits.h>

#define FOLDER PROJECT_FOLDER "/models/equivalence/"

typedef struct {
    const char *specification, *implementation, *visible[4];
} Pair;

static const Pair pairs[] = {
    {FOLDER "vending-customer.xta", FOLDER "vending-timed.xta", {"coin", "coffee", "tea"}},
    {FOLDER "buffer-two.xta", FOLDER "alternating-bit.xta", {"put", "get"}}};

static ZonalVerdict verdict_under(ZonalModel *const *models, const ZonalCompareRequest *request,
                                  ZonalOptions options)
{
    ZonalComparison *result = zonal_compare((ZonalSubject){.model = models[0]},
                                            (ZonalSubject){.model = models[1]}, request, &options);
    ZonalVerdict verdict = result->verdict;
    cr_expect_eq(result->cause != NULL, verdict == ZONAL_UNKNOWN);
    zonal_comparison_free(result);
    return verdict;
}

static bool allows_so_many(const ZonalProgress *progress, void *user)
{
    return progress && --*(int *)user >= 0;
}

/* Raises each limit in small steps until there is a verdict, which must be the right one. */
static void sweep(ZonalModel *const *models, const ZonalCompareRequest *request)
{
    ZonalVerdict wanted = verdict_under(models, request, (ZonalOptions){0}), verdict = ZONAL_UNKNOWN;
    for (size_t bytes = 1; verdict == ZONAL_UNKNOWN; bytes += 1000 + bytes / 64)
        verdict = verdict_under(models, request, (ZonalOptions){.memory_limit = bytes});
    cr_expect_eq(verdict, wanted);
    int looks = 0;
    while ((verdict = verdict_under(
                models, request,
                (ZonalOptions){.progress = allows_so_many, .progress_user = &(int){looks}})) == ZONAL_UNKNOWN)
        looks++;
    cr_expect(verdict == wanted && looks > 0);
}

Test(limits, give_unknown_or_the_right_verdict)
{
    for (const Pair *pair = pairs; pair < pairs + sizeof pairs / sizeof *pairs; pair++) {
        ZonalModel *models[] = {zonal_model_read(pair->specification, NULL),
                                zonal_model_read(pair->implementation, NULL)};
        for (int relation = ZONAL_STRONG; relation <= ZONAL_FAILURES_DIVERGENCES; relation++)
            sweep(models, &(ZonalCompareRequest){{.visible = pair->visible}, relation, true});
        zonal_model_free(models[0]);
        zonal_model_free(models[1]);
    }
}

/* A file that chooses silently which of 2,000 actions to offer, and then does the `last` for ever. */
static void write_chooser(const char *name, const char *last)
{
    enum { COUNT = 2000 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "des (0,%d,%d)\n(1,d,1)\n(1,%s,1)\n", 2 * COUNT + 2, COUNT + 2, last);
    for (int state = 2; state < COUNT + 2; state++)
        g_string_append_printf(text, "(0,tau,%d)\n(%d,c%d,1)\n", state, state, state);
    write_file(name, text->str);
}

static int looks_during(ZonalRelation relation, ZonalVerdict wanted)
{
    int left = INT_MAX;
    ZonalComparison *result =
        zonal_compare((ZonalSubject){.path = "spec.aut"}, (ZonalSubject){.path = "impl.aut"},
                      &(ZonalCompareRequest){.relation = relation},
                      &(ZonalOptions){.progress = allows_so_many, .progress_user = &left});
    cr_expect_eq(result->verdict, wanted);
    zonal_comparison_free(result);
    return INT_MAX - left;
}

/* Each state of one side is held against half of the other's, in two million steps. */
Test(limits, reach_into_the_search_for_a_refusal, .init = enter_folder, .fini = leave_folder)
{
    write_chooser("spec.aut", "e");
    write_chooser("impl.aut", "d");
    cr_expect_gt(looks_during(ZONAL_FAILURES, ZONAL_NOT_SATISFIED),
                 looks_during(ZONAL_TRACES, ZONAL_SATISFIED) + 20);
}
