/* Verdicts whose traces are easily lost or cut short. */
#include "support.h"

SUITE(traces);

static void expect_replay(const char *model, const char *options, const char *shown)
{
    write_file("m.xta", model);
    zonal("m.xta --trace-out t.json %s", options);
    expect_part(printed("replay m.xta t.json"), shown);
}

Test(traces, an_error_in_the_first_look_for_a_deadlock)
{
    expect_replay("int n; process P() { state a, b; init a; trans a -> b { guard 2 / n == 1; assign n++; }; "
                  "} system P;",
                  "--query 'A<> deadlock'", "It shows a run-time error");
}

Test(traces, an_error_in_an_urgent_channel_of_the_first_state)
{
    expect_replay("int n = 2; urgent chan c[2];"
                  "process P() { state a; init a; trans a -> a { sync c[n]!; assign n--; }; } system P;",
                  "--query 'E<> false'", "It shows a run-time error");
}

Test(traces, a_loop_closes_within_a_clock_bound_that_varies)
{
    expect_replay(
        "int[0,2] kept = 1;"
        "process P() { clock z; state a, b; init a; trans a -> b { guard z >= 400; }; }"
        "process Q() { clock z; int[0,2] v; state a { z <= (v + 1) * 100 }, b; init a;"
        "trans a -> b { assign kept = (v + 1) % 3, z = 0; }, b -> a { assign v = kept; }; } system P, Q;",
        "--query 'P.b --> deadlock' --non-zeno", "It shows that this is NOT satisfied");
}

Test(traces, a_divergent_loop_closes_where_priorities_split_zones)
{
    expect_replay(
        "int[0,2] n; broadcast chan all; chan priority all < default;"
        "process P() { clock z; state a { z <= 2 }, never { z >= 4 }, b { z <= 3 }; init a;"
        "trans b -> a { sync all?; assign n = (n + 1) % 3; }, a -> b { guard z >= 1; assign z = 0; }; }"
        "process Q() { clock z; state a { z <= 3 }, b; init a; trans b -> a {},"
        "a -> b { sync all!; assign z = 0; }, a -> b { guard z >= 2; assign z = 0; }; } system P, Q;",
        "--query 'A<> P.never' --non-zeno", "It shows that this is NOT satisfied");
}

Test(traces, a_faulty_index_is_not_evaluated_for_a_sender_on_another_channel)
{
    expect_replay("int n = 2; chan c, other[2];"
                  "process P() { state a; init a; trans a -> a { sync c!; assign n--; }; }"
                  "process Q() { state a; commit a; init a; trans a -> a { sync other[n]?; }; } system P, Q;",
                  "--query 'E[] true'", "It shows that this is satisfied");
}
