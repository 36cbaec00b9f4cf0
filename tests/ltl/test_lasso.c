/* The random tests have no product so large that the survey for a lasso must choose among its states. */
#include "command/support.h"

SUITE(lasso);

Test(lasso, a_long_one_replays_and_makes_no_detour)
{
    write_file(
        "m.xta",
        "int[0,3000] n; clock x;\n"
        "process Counter() { state a; init a; trans a -> a { assign n = (n + 1) % 3001; }; }\n"
        "process Blinker() { state on { x <= 1 }, off { x <= 1 }; init on;\n"
        "  trans on -> off { guard x == 1; assign x = 0; }, off -> on { guard x == 1; assign x = 0; }; }\n"
        "system Counter, Blinker;");
    const char *options[] = {"", "--non-zeno"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const char *answer =
            printed("m.xta --query 'LTL fair: <> [] n < 3000' --trace-out t.json --json %s", options[i]);
        const char *steps = strstr(answer, "\"trace_steps\":");
        cr_assert_not_null(steps, "%s", answer);
        cr_expect_lt(g_ascii_strtoll(strchr(steps, ':') + 1, NULL, 10), 3020);
        expect_part(printed("replay m.xta t.json"), "It shows that this is NOT satisfied");
    }
}
