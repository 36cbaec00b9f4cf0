/* Runs that are saved, and then loaded or replayed. */
#include "script.h"

SUITE(saved);

Test(saved, a_clock_without_an_exact_value_is_left_out)
{
    write_file("m.xta", "clock fast, y; process P() { state a {fast' == 2 && y <= 3}, b; init a;"
                        "trans a -> b { guard y == 3; }; } system P;");
    Output output = simulate(
        "m.xta", "take\nsave r.json\nsave r.txt\nsave r.vcd\nsave r.dot\nsave r.html\nsave r.uctr\n");
    cr_expect_eq(output.status, 0, "%s", output.err);
    expect_part(read_file("r.json"), "\"clocks\": {\"y\": \"3\"}");
    expect_part(read_file("r.txt"), "( P.b )\ny=3\n");
    expect_part(read_file("r.dot"), "\"P.b\\ly=3\\l\"");
    expect_part(read_file("r.uctr"), "\"clocks\":[0.0,3.0,0.0,3.0]");
    expect_part(read_file("r.vcd"), " y $end");
    expect_no_part(read_file("r.vcd"), "fast");
    expect_part(read_file("r.html"), "{\"name\":\"y\"");
    expect_no_part(read_file("r.html"), "{\"name\":\"fast\"");
    expect_text(printed("replay m.xta r.json"), "The trace is a run of 1 step.\n");
}

Test(saved, a_trace_names_the_constants_that_it_was_made_with)
{
    write_file("m.xta",
               "const int N = 2, K = 1; process P(const int[1,N] i) { state a, b; init a; trans a -> b {}; }"
               "system P;");
    printed("m.xta -D N=3 -D K=2 --query 'E<> P(1).b' --trace-out r.json");
    expect_part(read_file("r.json"), "\"constants\": {\"N\": 3, \"K\": 2}");
    expect_part(printed("replay m.xta r.json -D K=2 -D N=3"), "this is satisfied");
    expect_part(printed("replay m.xta r.json -D N=3"), "this is satisfied");
    expect_part(simulate("m.xta r.json -D N=3", "state\n").out, "P(1).b P(2).a P(3).a");
    const char *cause = "step 0: the model has no process 'P(3)'; the trace was made with -D N=3 -D K=2";
    expect_refusal(zonal("replay m.xta r.json"), cause);
    expect_refusal(simulate("m.xta r.json", ""), cause);
}

Test(saved, a_trace_beyond_the_memory_limit_is_refused)
{
    write_file("m.xta",
               "int[0,1] n; process P() { state a; init a; trans a -> a { assign n = !n; }; } system P;");
    simulate("m.xta", "random 10000\nsave r.json\nsave r.uctr\nsave r.xtr\n");
    const char *const names[] = {"r.json", "r.uctr", "r.xtr"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        expect_refusal(zonal("replay m.xta %s --memory-limit 2M", names[i]), "exceeds the memory limit");
        expect_part(printed("replay m.xta %s --memory-limit 100M", names[i]), "a run of 10000 steps");
    }
    expect_refusal(simulate("m.xta --memory-limit 2M", "load r.json\n"), "exceeds the memory limit");
    write_file("wide.xta", "int[0,1] n; int[0,1] wide[100000];"
                           "process P() { state a; init a; trans a -> a { assign n = !n; }; } system P;");
    expect_refusal(zonal("replay wide.xta r.json --memory-limit 100M"),
                   "r.json: [error] the trace needs about 38");
}

Test(saved, a_run_beyond_the_memory_limit_is_not_saved)
{
    write_file("m.xta", "process P() { state a; init a; trans a -> a {}; } system P;");
    Output output = simulate("m.xta --memory-limit 1M", "random 10000\nsave r.json\n");
    expect_part(output.err, "line 2: [error] the run is too long for the memory limit");
    expect_no_part(files(), "r.json");
}

Test(saved, zones_show_differences_and_doubles_keep_their_first_value)
{
    write_file("m.xta", "clock x, y; double d = 1.5; process P() { state a, b; init a;"
                        "trans a -> b { guard y >= 1; assign y = 0, d = d * 2.5; }; } system P;");
    simulate("m.xta --symbolic", "take\nsave r.txt\nsave r.uctr\n");
    expect_part(read_file("r.txt"),
                "{ y >= 1, tau, y := 0, d := d * 2.5 }\n\nState:\n( P.b )\nx>=1 and y-x<=-1\n");
    expect_part(read_file("r.uctr"), "\"locs\":[1],\"vars\":[],\"fpvars\":[1.5]");
}
