/* A search takes up by itself the reductions that pay. The random cases are over before it would. */
#include <zonal/zonal.h>

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

typedef struct {
    char *value;
    ZonalStatistics statistics;
} Outcome;

static void keep(const ZonalResult *result, void *user)
{
    cr_assert(result->verdict == ZONAL_SATISFIED && result->value_count == 1);
    *(Outcome *)user = (Outcome){g_strdup(result->values[0]), result->statistics};
}

/* `sup: score` is the same with that reduction as with none. Returns by what factor it spares states, or 0 if
 * it is not taken up. */
static double gain_of(ZonalReduction reduction, const char *text, const char *greatest_score)
{
    ZonalModel *model = zonal_model_parse("model.xta", text, strlen(text), NULL);
    zonal_model_add_query(model, "sup: score");
    Outcome with, without;
    zonal_check(model, 0, 1, &(ZonalOptions){.threads = 1, .without = ZONAL_ALL_REDUCTIONS & ~reduction},
                keep, &with);
    zonal_check(model, 0, 1, &(ZonalOptions){.threads = 1, .without = ZONAL_ALL_REDUCTIONS}, keep, &without);
    cr_expect_str_eq(with.value, greatest_score);
    cr_expect_str_eq(without.value, greatest_score);
    zonal_model_free(model);
    g_free(with.value);
    g_free(without.value);
    return with.statistics.reductions & reduction
               ? (double)without.statistics.stored / (double)with.statistics.stored
               : 0;
}

Test(policy, sorts_like_processes)
{
    const char *model = "int[0,9] score; process P(const int[1,8] id) { state a, b, c, d; init a;"
                        "trans a -> b {}, b -> c {}, c -> d { assign score++; }; } system P;";
    cr_expect_gt(gain_of(ZONAL_REDUCTION_SYMMETRY, model, "<= 8"), 10);
}

Test(policy, clears_dead_variables)
{
    const char *model = "int[0,2] score; process P(const int[1,4] id) { int[0,3] seen; state a, b, c; init a;"
                        "trans a -> b { select i : int[0,3]; assign seen = i; }, b -> c { assign score = "
                        "seen % 3; }, c -> a {}; } system P;";
    cr_expect_gt(gain_of(ZONAL_REDUCTION_DEAD_VARIABLES, model, "<= 2"), 2);
}

Test(policy, takes_forced_steps)
{
    const char *model =
        "int[0,1] score; process P(const int[1,15] id) { clock x; state a { x <= 5 }, b; init a;"
        "trans a -> b { guard x == 5; }; }"
        "process Q() { clock y; state a, b; init a; trans a -> b { guard y > 5; assign score = 1; }; }"
        "system P, Q;";
    cr_expect_gt(gain_of(ZONAL_REDUCTION_PARTIAL_ORDER, model, "<= 1"), 10);
}

Test(policy, lowers_clock_bounds)
{
    const char *model = "int[0,1] score; process P(const int[1,2] id) { clock x, age; bool armed; state a { "
                        "x <= id + 1 }, b; init a;"
                        "trans a -> a { guard x == id + 1; assign x = 0; },"
                        "a -> b { guard armed && age == 6000; assign score = 1; },"
                        "a -> a { guard score == 1; assign armed = true, age = 0; }; } system P;";
    cr_expect_gt(gain_of(ZONAL_REDUCTION_CLOCK_BOUNDS, model, "<= 0"), 2);
}

Test(policy, gives_independent_processes_their_own_time)
{
    const char *model =
        "int[0,1] score; process P(const int[1,7] id) { clock x; state a { x <= 9 }, b { x <= 9 }, c; init a;"
        "trans a -> b { guard x >= 1; assign x = 0; }, b -> c { guard x >= 8; }; } system P;";
    cr_expect_gt(gain_of(ZONAL_REDUCTION_LOCAL_TIME, model, "<= 0"), 2);
}

/* It applies, but the zones are many for another reason than the order of steps. */
Test(policy, leaves_local_time_where_it_saves_nothing)
{
    const char *model =
        "int[0,1] score; chan go; process P() { clock x, age; state a { x <= 1 }, b; init a;"
        "trans a -> a { guard x == 1; sync go!; assign x = 0; }, a -> b { guard age == 4000; assign score = "
        "1; }; }"
        "process Q() { clock y; state a; init a; trans a -> a { guard y >= 1; sync go?; assign y = 0; }; }"
        "system P, Q;";
    cr_expect_eq(gain_of(ZONAL_REDUCTION_LOCAL_TIME, model, "<= 1"), 0);
}
