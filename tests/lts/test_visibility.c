/* What `zonal lts` makes of each kind of channel, and what it refuses. */
#include "command/support.h"

SUITE(visibility);

static void expect_lts(const char *model, const char *options, const char *wanted)
{
    write_file("m.xta", model);
    expect_text(printed("lts m.xta %s -o -", options), wanted);
}

static void expect_refused(const char *model, const char *options, const char *cause)
{
    write_file("m.xta", model);
    expect_refusal(zonal("lts m.xta %s -o m.aut", options), cause);
    expect_text(files(), "door.xta m.xta");
}

#define PAIR(type)                                                                                           \
    type " c;\n"                                                                                             \
         "process S() { state a, b; init a; trans a -> b { sync c!; }; }\n"                                  \
         "process R() { state a, b; init a; trans a -> b { sync c?; }; }\n"                                  \
         "system S, R;"

Test(visibility, both_ends_meet_the_environment_and_not_each_other)
{
    expect_lts(PAIR("chan"), "--visible c",
               "des (0,4,4)\n(0,\"c\",1)\n(0,\"c\",2)\n(1,\"c\",3)\n(2,\"c\",3)\n");
    expect_lts(PAIR("chan"), "--observe c", "des (0,1,2)\n(0,\"c\",1)\n");
    expect_lts(PAIR("chan"), "", "des (0,1,2)\n(0,\"tau\",1)\n");
}

/* State 1 is after the model's broadcast, and state 2 after the environment's. */
Test(visibility, a_broadcast_takes_all_receivers_and_from_outside_needs_one)
{
    expect_lts(PAIR("broadcast chan"), "--visible c", "des (0,3,3)\n(0,\"c\",1)\n(0,\"c\",2)\n(2,\"c\",1)\n");
    expect_lts(PAIR("broadcast chan"), "--observe c", "des (0,1,2)\n(0,\"c\",1)\n");
    expect_lts("broadcast chan c; process R(const int[0,2] i) { state a, b; init a; trans a -> b { sync c?; "
               "}; } system R;",
               "--visible c", "des (0,1,2)\n(0,\"c\",1)\n");
}

Test(visibility, a_broadcast_from_outside_that_nothing_receives_runs_no_update)
{
    expect_lts("broadcast chan c; int[0,1] n; after_update { n++ }\n"
               "process P() { state a; init a; trans a -> a { guard n == 0; sync c?; }; } system P;",
               "--visible c", "des (0,1,2)\n(0,\"c\",1)\n");
}

Test(visibility, the_longest_name_decides_who_the_partner_is)
{
    const char *model = "chan c[2];\n"
                        "process S() { state a, b; init a; trans a -> b { sync c[0]!; }; }\n"
                        "process R() { state a, b; init a; trans a -> b { sync c[0]?; }; } system S, R;";
    expect_lts(model, "--visible c --observe c[0]", "des (0,1,2)\n(0,\"c[0]\",1)\n");
    expect_text(printed("lts m.xta --observe c --visible c[0]"), "4 states and 4 transitions.\n");
    expect_text(printed("lts m.xta --observe c --visible c"), "4 states and 4 transitions.\n");
}

Test(visibility, labels_carry_names_and_indices)
{
    const char *model = "chan c[2][int[3,4]]; int[0,1] n;\n"
                        "process P(const int[0,0] i, const int[1,1] j) { chan own; state a, b, d; init a;\n"
                        "  trans a -> b { sync c[n][4]?; assign n = 1; }, b -> d { sync own!; }, d -> d { "
                        "sync c[n][3]!; }; }\n"
                        "system P;";
    expect_lts(model, "--visible 'c, P(0,1).own'",
               "des (0,3,3)\n(0,\"c[0][4]\",1)\n(1,\"P(0,1).own\",2)\n(2,\"c[1][3]\",2)\n");
    expect_refused(model, "--visible c --visible cc", "there is no channel or action 'cc'");
    expect_refused(model, "--visible n", "there is no channel or action 'n'");
    expect_refused(model, "--visible c[0]",
                   "may receive on the visible channel 'c[0][4]' or on one that is not visible");
    expect_refused("chan i; process P() { state a; init a; } system P;", "--visible i",
                   "a name of the silent step");
}

Test(visibility, a_committed_location_holds_back_other_visible_steps)
{
    expect_lts("chan c, d;\n"
               "process P() { state a, b; commit a; init a; trans a -> b { sync c?; }; }\n"
               "process Q() { state a, b; init a; trans a -> b { sync d?; }; } system P, Q;",
               "--visible c,d", "des (0,2,3)\n(0,\"c\",1)\n(1,\"d\",2)\n");
}

#define HURRIED(type, end)                                                                                   \
    "clock x; chan late; urgent " type " c;\n"                                                               \
    "process P() { state a, b; init a; trans a -> b { sync c" end                                            \
    "; }, a -> b { guard x > 1; sync late!; }; } system P;"

Test(visibility, the_environment_may_let_an_urgent_channel_wait)
{
    const char *options = "--visible c,late --zone-graph";
    expect_lts(HURRIED("chan", "!"), options, "des (0,2,2)\n(0,\"late\",1)\n(0,\"c\",1)\n");
    expect_lts(HURRIED("broadcast chan", "!"), options, "des (0,1,2)\n(0,\"c\",1)\n");
    expect_refused(HURRIED("broadcast chan", "?"), options,
                   "cannot send on the broadcast channel 'c', since that is urgent");
}

#define RANKED(type, order)                                                                                  \
    type " c; chan priority " order ";\n"                                                                    \
         "process P() { state a, b, d; init a; trans a -> b { sync c?; }, a -> d {}, d -> b { sync c?; }; "  \
         "} system P;"

Test(visibility, a_visible_step_may_be_outranked_but_may_not_outrank)
{
    expect_lts(RANKED("chan", "c < default"), "--visible c", "des (0,2,3)\n(0,\"tau\",1)\n(1,\"c\",2)\n");
    expect_refused(RANKED("chan", "default < c"), "--visible c", "'c' has priority over another step");
    expect_refused(RANKED("broadcast chan", "c < default"), "--visible c", "since the model has priorities");
}

Test(visibility, no_reduction_merges_states)
{
    write_file("m.xta", "process P(const int[0,5] i) { int[0,3] dead; state a; init a;\n"
                        "  trans a -> a { select v : int[0,3]; assign dead = v; }; } system P;");
    expect_text(printed("lts m.xta --eager symmetry,dead-variables"), "4096 states and 77824 transitions.\n");
}

/* The first zone of b covers the second, from which c is impossible. */
Test(visibility, covering_adds_no_trace)
{
    write_file("m.xta",
               "clock x; chan early, late, c;\n"
               "process P() { state a, b, d; init a; trans a -> b { sync early!; },\n"
               "  a -> b { guard x > 2; sync late!; }, b -> d { guard x < 1; sync c!; }; } system P;");
    write_file("spec.aut", "des (0,3,3)\n(0,early,1)\n(0,late,2)\n(1,c,2)\n");
    printed("compare --relation traces --both-ways --visible early,late,c spec.aut m.xta");
}

/* The bound is beyond what a search first presumes, and the meta variable is read in a later step. */
Test(visibility, a_search_that_starts_again_gives_one_system)
{
    write_file(
        "m.xta",
        "clock x; int bound; meta int m; int n; chan c, d;\n"
        "void set() { bound = 9 * bound + 3000; }\n"
        "process P() { state a, b { x <= bound }, e, f; init a;\n"
        "  trans a -> b { assign set(), m = 1, x = 0; }, b -> e { guard x >= bound; sync c!; assign n = m; "
        "},\n"
        "  e -> f { guard n == 1 && x < bound; sync c!; }, e -> f { guard n == 1; sync d!; }; } system P;");
    write_file("spec.aut", "des (0,2,3)\n(0,c,1)\n(1,d,2)\n");
    printed("compare --relation traces --both-ways --visible c,d spec.aut m.xta");
    printed("compare --relation branching --visible c,d spec.aut m.xta");
}

Test(visibility, errors_and_stopwatches_give_no_system)
{
    expect_refused("int[0,2] n; chan c[3]; process P() { state a; init a; trans a -> a { sync c[n]?; assign "
                   "n++; }; } system P;",
                   "--visible c", "out of range, after c[0] c[1].");
    expect_refused("clock x; int[0,0] n; chan c; process P() { state a, b; init a;\n"
                   "  trans a -> b { guard x > 1; sync c?; }, b -> b { assign n++; }; } system P;",
                   "--visible c", "out of range, after c.");
    expect_refused("clock x; process P() { state a { x' == 0 }; init a; } system P;", "", "stopwatches");
}

Test(visibility, a_long_way_to_an_error_is_cut_short)
{
    expect_refused("int[0,50] n; chan c; process P() { state a; init a; trans a -> a { sync c?; assign n++; "
                   "}; } system P;",
                   "--visible c", "out of range, after 50 actions that end with c c ");
}

/* x - y stays 1, which extrapolation forgets once both are large. */
Test(visibility, an_error_that_is_not_reachable_is_not_reported_as_one)
{
    const char *model =
        "clock x, y; int[0,0] n; chan c; process P() { state a, b, d; init a;\n"
        "  trans a -> b { guard x == 1; assign y = 0; }, b -> d { guard y > 5; sync c!; },\n"
        "  d -> d { guard x > 5 && y > 5; }, d -> a { guard x - y > 2; assign n++; }; } system P;";
    expect_refused(model, "--visible c", "unsupported: only the traces can be computed");
    expect_lts(model, "--visible c --zone-graph --minimise weak", "des (0,1,2)\n(0,\"c\",1)\n");
}

#define RATED(rate)                                                                                          \
    "clock x; chan c; process P(const int rate) { state a { x' == rate && x <= 2 }, b; init a;\n"            \
    "  trans a -> b { guard x > 1; sync c!; }; } Q = P(" rate "); system Q;"

Test(visibility, a_rate_of_one_is_no_stopwatch)
{
    expect_refused(RATED("0"), "--visible c", "stopwatches");
    expect_lts(RATED("1"), "--visible c --minimise branching", "des (0,1,2)\n(0,\"c\",1)\n");
}
