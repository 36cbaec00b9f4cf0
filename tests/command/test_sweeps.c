#include "support.h"

SUITE(sweeps);

static void write_counter(void)
{
    write_file("c.xta",
               "const int[1,9] N = 2, STEP = 1; const bool ON = true; const int TABLE[1] = {0}; int n;\n"
               "int[0,N] unused[N]; process P() { const int OWN = 1; state s; init s;\n"
               "trans s -> s { guard ON && n + STEP <= N; assign n += STEP; }; } system P;");
    write_file("c.q", "sup: n\n");
}

Test(sweeps, a_constant_is_replaced_wherever_it_is_used)
{
    write_counter();
    expect_part(printed("c.xta -D N=8"), "n <= 8");
    expect_part(printed("c.xta -DN=3 --define 'N = 8' -D STEP=3"), "n <= 6");
    expect_part(printed("c.xta -D ON=false"), "n <= 0");
    expect_part(printed("c.xta -D 0.01"), "n <= 2");
}

Test(sweeps, a_trace_replays_under_the_same_constants)
{
    write_counter();
    printed("c.xta -D N=5 --trace-out t.json");
    expect_part(printed("replay -D N=5 c.xta t.json"), "a run of 5 steps");
    cr_expect_eq(zonal("replay c.xta t.json").status, 1);
}

Test(sweeps, ranges_give_a_row_for_each_combination)
{
    write_counter();
    const char *table = printed("c.xta -D N=3..4 -D ON=1 -D STEP=1..2");
    cr_expect(g_regex_match_simple("^ +N +STEP +query +result +discrete.*\n"
                                   " +3 +1 +1 +<= 3 +4 .* sup: n\n +3 +2 +1 +<= 2 +2 .*\n"
                                   " +4 +1 +1 +<= 4 +5 .*\n +4 +2 +1 +<= 4 +3 .*\n$",
                                   table, 0, 0),
              "%s", table);
    expect_part(printed("c.xta --json -D N=3..4"), "\"values\": [\"<= 4\"], \"constants\": {\"N\": 4}");
}

Test(sweeps, a_value_that_does_not_load_is_named_and_the_others_still_run)
{
    write_counter();
    Output output = zonal("c.xta -D N=0..1");
    cr_expect_eq(output.status, 1);
    expect_part(output.out, "   0      -  error\n   1      1  <= 1");
    expect_part(output.err, "N=0");
    expect_part(zonal("c.xta --json -D N=10..10").out, "\"constants\": {\"N\": 10}");
}

Test(sweeps, what_would_be_ignored_or_lost_is_refused)
{
    write_counter();
    const char *names[] = {"n", "OWN", "TABLE", "M"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        expect_refusal(zonal("c.xta -D %s=1", names[i]), "no such global constant; there are N, STEP, ON");
    const char *forms[] = {"N", "N=", "=1", "N=5..2", "N=1.5", "N=2147483648", "N=1.."};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        expect_refusal(zonal("c.xta -D %s", forms[i]), "--define takes");
    expect_refusal(zonal("c.xta -D N=1..2 --trace-out t.json"), "overwrite");
    expect_refusal(zonal("lint c.xta -D N=1..2"), "only queries");
    expect_refusal(zonal("convert c.xta c.xml -D N=1"), "constants");
    expect_text(files(), "c.q c.xta door.xta");
}

Test(sweeps, a_row_names_a_faulty_query_and_an_error)
{
    write_counter();
    Output output = zonal("c.xta -D N=1..1 --query 'E<> m'");
    expect_part(output.out, "   1      -  error\n");
    expect_part(output.err, "unknown identifier 'm'");
    output = zonal("c.xta -D N=1..1 --query 'A[] 1 / n'");
    expect_part(output.out, "   1      1  error  ");
    expect_part(output.err, "division by zero");
}

Test(sweeps, a_file_on_standard_input_is_read_from_its_start_each_time)
{
    write_counter();
    expect_part(zonal_reading("c.q", "c.xta /dev/stdin -D N=3..4").out, "   4      1  <= 4");
}
