/* Runs that do and do not show what they claim. */
#include "support.h"

static void expect_claim(const char *model, const char *query, const char *run, const char *ending, long step,
                         const char *message)
{
    g_autofree char *members = g_strdup_printf("'query': {%s}, 'ending': {%s}", query, ending);
    g_autofree char *file = trace_of(run, members);
    expect_file(model, file, message ? ZONAL_REPLAY_REJECTED : ZONAL_REPLAY_CONFIRMED, step, message);
}

#define SHOWN NO_STEP, NULL
#define HOLDS(formula) "'formula': '" formula "', 'verdict': 'satisfied'"
#define FAILS(formula) "'formula': '" formula "', 'verdict': 'not-satisfied'"
#define NON_ZENO ", 'non_zeno': true"
#define GOAL "'kind': 'goal'"
#define IDLE "'kind': 'idle'"
#define TIME_LOCK "'kind': 'time-lock'"
#define LOOP(step) "'kind': 'loop', 'step': " #step

static const char window[] =
    "clock x; process P() { state a, b {x < 5}; init a; trans a -> b { guard x <= 2; }; }"
    "system P;";

Test(verdicts, a_goal_holds_after_the_last_delay)
{
    expect_claim(window, HOLDS("E<> P.b && x > 3"), "P.0 7/2", GOAL, SHOWN);
    expect_claim(window, HOLDS("E<> P.b && x > 3"), "P.0 3", GOAL, 1, "does not hold at the end");
    expect_claim(window, FAILS("A[] P.b || !deadlock"), "5/2", GOAL, SHOWN);
    expect_claim(window, FAILS("A[] P.b || !deadlock"), "2", GOAL, 0, "not violated");
    expect_claim(window, HOLDS("A[] true"), "1", GOAL, NO_STEP, "no single run");
    expect_claim(window, HOLDS("E[] true"), "1", GOAL, NO_STEP, "does not suit");
}

Test(verdicts, an_extreme_is_attained_or_approached)
{
    expect_claim(window, HOLDS("sup{P.b}: x + 1") ", 'value': '< 6'", "P.0 4", GOAL, SHOWN);
    expect_claim(window, HOLDS("sup{P.b}: x + 1") ", 'value': '< 6'", "P.0 7/2", GOAL, 1, "within 1");
    expect_claim(window, HOLDS("inf{x >= 2}: x") ", 'value': '>= 2'", "2", GOAL, SHOWN);
    expect_claim(window, HOLDS("inf{x >= 2}: x") ", 'value': '>= 2'", "5/2", GOAL, 0, "attain");
    expect_claim(window, HOLDS("inf: x") ", 'value': '<= 0'", "0", GOAL, 0, "must be such as");
}

Test(verdicts, a_formula_is_kept_at_every_instant)
{
    expect_claim(window, HOLDS("E[] x != 1"), "2", IDLE, 0, "every instant");
    expect_claim(window, FAILS("A<> x > 1 && x < 2"), "3", IDLE, 0, "comes to hold");
    expect_claim(window, FAILS("A<> P.b"), "0", IDLE, SHOWN);
    expect_claim(window, FAILS("A<> x > 100"), "0", IDLE, 0, "comes to hold");
    expect_claim(window, HOLDS("E[] true"), "P.0", IDLE, 1, "cannot pass for ever");
}

Test(verdicts, a_time_lock_may_converge_on_a_strict_bound)
{
    expect_claim(window, HOLDS("E[] x < 5"), "P.0", TIME_LOCK, SHOWN);
    expect_claim(window, HOLDS("E[] x < 4"), "P.0", TIME_LOCK, 1, "every instant");
    expect_claim(window, HOLDS("E[] true"), "3", TIME_LOCK, 0, "time can pass for ever");
    expect_claim(window, HOLDS("E[] true") NON_ZENO, "P.0", TIME_LOCK, NO_STEP, "does not diverge");
    expect_claim("process P() { state a; urgent a; init a; trans a -> a {}; } system P;", HOLDS("E[] true"),
                 "0", TIME_LOCK, 0, "an action is possible");
}

#define PREMISE(delay) ", 'premise': {'step': 0, 'delay': '" delay "'}"

Test(verdicts, the_consequence_counts_from_the_premise_on)
{
    expect_claim(window, FAILS("x > 1 --> x < 1") PREMISE("2"), "2", IDLE, SHOWN);
    expect_claim(window, FAILS("x > 1 --> x < 1") PREMISE("1"), "2", IDLE, 0, "premise does not hold");
    expect_claim(window, FAILS("x > 1 --> x < 3") PREMISE("2"), "4", IDLE, 0, "consequence");
    expect_claim(window, FAILS("x > 1 --> x < 1") PREMISE("2"), "1", IDLE, NO_STEP, "beyond the delay");
}

static const char rounds[] =
    "clock x, y; int n; process P() { state a; init a; trans a -> a { assign x = 0; },"
    "a -> a { guard y <= 3 && x <= 3; }, a -> a { assign n++; }; } system P;";

Test(verdicts, a_loop_closes_on_one_region)
{
    expect_claim(rounds, HOLDS("E[] true"), "4 P.0 7 P.0", LOOP(1), SHOWN);
    expect_claim(rounds, HOLDS("E[] y < 12"), "4 P.0 7 P.0", LOOP(1), 2, "the region of y");
    expect_claim(rounds, HOLDS("E[] true"), "1/4 P.0 1/4 P.0", LOOP(1), SHOWN);
    expect_claim(rounds, HOLDS("E[] true"), "1/2 P.0 1/4 P.1 3/4 P.0 1/4 P.1", LOOP(2), 4, "the region of y");
    expect_claim(rounds, HOLDS("E[] true"), "P.2", LOOP(0), 1, "differ in n");
    expect_claim(rounds, HOLDS("E[] true"), "P.0", LOOP(1), NO_STEP, "at least one action");
}

Test(verdicts, a_loop_keeps_to_one_side_of_a_difference)
{
    const char *model = "clock x, y; process P() { state a; init a;"
                        "trans a -> a { assign x = 0; }, a -> a { guard y - x <= 1; }; } system P;";
    expect_claim(model, HOLDS("E[] true"), "2 P.0 2 P.0", LOOP(1), SHOWN);
    expect_claim(model, HOLDS("E[] true"), "5 P.1 P.0", LOOP(1), 2, "does not close");
}

Test(verdicts, a_varying_bound_counts_with_the_values_that_it_takes)
{
    const char *model = "clock x; int n; process P() { state a; init a;"
                        "trans a -> a { assign n += 500; }, a -> a { guard x < n; }; } system P;";
    expect_claim(model, HOLDS("E[] true"), "P.0 10 P.1 10 P.1", LOOP(2), 3, "the region of x");
}

Test(verdicts, a_meta_variable_counts_if_the_loop_reads_it)
{
    const char *model =
        "meta int m; int n; process P() { state a; init a;"
        "trans a -> a { assign m = 1, n = m - 1; }, a -> a { assign n = m++ / 9; }; } system P;";
    expect_claim(model, HOLDS("E[] n == 0"), "P.0", LOOP(0), SHOWN);
    expect_claim(model, HOLDS("E[] n == 0"), "P.1", LOOP(0), 1, "differ in m");
}

Test(verdicts, a_non_zeno_loop_can_diverge)
{
    expect_claim(rounds, HOLDS("E[] true") NON_ZENO, "4 P.0 1/9 P.0", LOOP(1), SHOWN);
    expect_claim(rounds, HOLDS("E[] true") NON_ZENO, "4 P.0 P.0", LOOP(1), 2, "no time passes");
    expect_claim(rounds, HOLDS("E[] true") NON_ZENO, "1/4 P.0 1/4 P.0", LOOP(1), 2, "never resets y");
}

Test(verdicts, an_error_occurs)
{
    const char *model =
        "clock x; int[0,1] n; process P() { state a; init a; trans a -> a { guard x > 1; assign n++; }; }"
        "system P;";
    const char *query = "'formula': 'A[] true', 'verdict': 'error'", *ending = "'kind': 'error'";
    expect_claim(model, query, "2 P.0", ending, SHOWN);
    expect_claim(model, query, "2", ending, 0, "no invalid evaluation");
    expect_claim(model, "'formula': 'E<> 1 / n == 2', 'verdict': 'error'", "0", ending, SHOWN);
    expect_claim(model, query, "2 P.0", GOAL, NO_STEP, "exactly if");
}

/* P can leave `a` only while x is at least 1, and Q resets x. */
static const char turns[] = "clock x; broadcast chan go[2];"
                            "process P() { state a, b; init a; trans a -> b { guard x >= 1; sync go[1]!; }; }"
                            "process Q() { state a; init a; trans a -> a { guard x < 9; assign x = 0; },"
                            "a -> a { guard x < 9; sync go[0]!; }; } system P, Q;";

Test(verdicts, an_ltl_formula_fails_on_the_whole_run)
{
    expect_claim(turns, FAILS("LTL <> P.b"), "Q.0", LOOP(0), SHOWN);
    expect_claim(turns, FAILS("LTL [] P.a"), "Q.0", LOOP(0), 1, "satisfies the formula");
    expect_claim(turns, FAILS("LTL [] <> go"), "Q.1 Q.0", LOOP(1), SHOWN);
    expect_claim(turns, FAILS("LTL [] <> go"), "Q.1 Q.0", LOOP(0), 2, "satisfies the formula");
    expect_claim(turns, FAILS("LTL <> go[1]"), "Q.1", LOOP(0), SHOWN);
    expect_claim(turns, FAILS("LTL X X P.a"), "1 P.0", IDLE, SHOWN);
    expect_claim(turns, FAILS("LTL go[1] && X [] (P.b && !go)"), "1 P.0", IDLE, 1, "satisfies the formula");
    expect_claim(turns, HOLDS("LTL [] P.a"), "Q.0", LOOP(0), NO_STEP, "no single run");
    expect_claim(turns, FAILS("LTL [] P.a"), "1 P.0", GOAL, NO_STEP, "does not suit");
    expect_claim(turns, FAILS("LTL <> P.b") NON_ZENO, "Q.0", LOOP(0), 1, "no time passes");
}

Test(verdicts, a_fair_process_moves_or_pauses_again_and_again)
{
    expect_claim(turns, FAILS("LTL fair: <> P.b"), "2 Q.0", LOOP(0), SHOWN);
    expect_claim(turns, FAILS("LTL fair: <> P.b"), "2 Q.1 Q.1", LOOP(1), 2, "not fair to P");
    expect_claim(turns, FAILS("LTL fair{Q}: <> P.b"), "2 Q.1 Q.1", LOOP(1), SHOWN);
    expect_claim(turns, FAILS("LTL fair: <> P.b"), "0", IDLE, 0, "not fair to P");
    expect_claim(turns, FAILS("LTL fair{Q}: <> P.b"), "0", IDLE, SHOWN);
}

/* Q's only edge is barred by an invariant of P, which each case makes it reach in another way. */
Test(verdicts, a_step_is_barred_by_the_invariant_of_a_process_that_stays)
{
    static const char *const cases[][2] = {{"n < 1", "n = 1"},           {"x <= 3", "x = 4"},
                                           {"a[1] < 1", "a[n + 1] = 1"}, {"a[n] < 1", "a[0] = 1"},
                                           {"small()", "n = 1"},         {"z[n] <= 3", "z[0] = 4"},
                                           {"r.f < 1", "r = other"},     {"own <= 3", "x = 4"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *model = g_strdup_printf(
            "clock x, z[2]; int[0,1] n, a[2]; struct { int e, f; } r, other = {0, 1};"
            "bool small() { return n < 1; } process T(clock &own) { state a {%s}; init a; }"
            "process Q() { state a; init a; trans a -> a { assign %s; }; }"
            "process Idle(const int[0,5] i) { state a; init a; } P = T(x); system P, Q, Idle;",
            cases[i][0], cases[i][1]);
        expect_claim(model, HOLDS("E<> deadlock"), "0", GOAL, SHOWN);
    }
}

Test(verdicts, an_invariant_that_cannot_be_evaluated_is_no_time_lock)
{
    const char *model = "clock x; int n; process P() { state a {x <= 5 || 1 / n > 0}; init a;"
                        "trans a -> a { guard n > 0; assign n--; }; } system P;";
    expect_claim(model, HOLDS("E[] true"), "0", TIME_LOCK, 0, "zero");
}

/* Both clocks are beyond their constants, so only their difference tells the two ends apart. */
Test(verdicts, a_loop_keeps_each_tested_difference_on_its_side)
{
    const char *model = "clock x, y; process P() { state a; init a;"
                        "trans a -> a { guard x - y < 30; assign y = 0; }, a -> a {}; } system P;";
    expect_claim(model, HOLDS("E[] true"), "100 P.1 1 P.1", LOOP(1), SHOWN);
    expect_claim(model, HOLDS("E[] true"), "100 P.1 P.0 100 P.1", LOOP(1), 3, "a test of");
}
