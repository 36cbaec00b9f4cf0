/* A limit may strike at any allocation and at any look at the clock. */
#include "zonal/lts.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <string.h>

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

/* It chooses silently which of 2,000 actions to offer. */
#define CHOOSER(more)                                                                                        \
    "typedef int[0,1999] id_t; id_t n; chan c[id_t], d;\n"                                                   \
    "process P() { state a, b, e, f; init a; trans a -> b { select i : id_t; assign n = i; },\n"             \
    "  b -> e { sync c[n]!; }, e -> e { sync d!; }" more "; } system P;"

static int looks_during(ZonalModel *const *models, ZonalRelation relation)
{
    int left = INT_MAX;
    ZonalCompareRequest request = {{.visible = (const char *[]){"c", "d", NULL}}, relation, false};
    ZonalOptions options = {.progress = allows_so_many, .progress_user = &left};
    cr_expect_eq(verdict_under(models, &request, options), ZONAL_SATISFIED);
    return INT_MAX - left;
}

/* Each state of one side is held against half of the other's, in two million steps. */
Test(limits, reach_into_the_search_for_a_refusal)
{
    const char *texts[] = {CHOOSER(", e -> f {}, f -> f { sync d!; }, e -> e { sync c[0]!; }"), CHOOSER("")};
    ZonalModel *models[2];
    for (int side = 0; side < 2; side++)
        models[side] = zonal_model_parse("chooser.xta", texts[side], strlen(texts[side]), NULL);
    cr_expect_gt(looks_during(models, ZONAL_FAILURES), looks_during(models, ZONAL_TRACES) + 20);
    zonal_model_free(models[0]);
    zonal_model_free(models[1]);
}
