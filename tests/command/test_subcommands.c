/* Help, refusals and summaries of the subcommands. What they compute is tested in folders of their own. */
#include "support.h"

SUITE(subcommands);

static Output simulate(const char *arguments, const char *commands)
{
    write_file("commands.txt", commands);
    return zonal_reading("commands.txt", "simulate %s", arguments);
}

Test(subcommands, the_simulator_explains_its_commands)
{
    expect_part(simulate("door.xta", "help").out, "\nquit                           leave, as does");
    expect_text(simulate("door.xta", "help ta").out,
                "take [N|EDGES] [after DELAY]   take one, by default as early as possible\n");
    expect_refusal(simulate("door.xta", "help fly\nback 0\nforward 0\ngoto\nseed\nrandom x\nhistory x\nload"),
                   "line 1: [error] 'fly' is not a command; 'help' lists them.\n"
                   "line 2: [error] the form is 'back [N]'.\n"
                   "line 3: [error] the form is 'forward [N]'.\n"
                   "line 4: [error] the form is 'goto STEP|end'.\n"
                   "line 5: [error] the form is 'seed N'.\n"
                   "line 6: [error] the form is 'random [N] [until EXPRESSION]'.\n"
                   "line 7: [error] the form is 'history [N]'.\n"
                   "line 8: [error] the form is 'load FILE'.\n");
}

Test(subcommands, the_simulator_gives_errors_as_json)
{
    write_file("m.xta",
               "int[0,0] n; process P() { state a; init a; trans a -> a { assign n++; }; } system P;");
    expect_part(simulate("--json m.xta", "list").out,
                "\"error\": \"m.xta::1: [error] Assignment of value '1'");
    Output output = simulate("--json m.xta", "random");
    cr_expect_eq(output.status, 2);
    expect_part(output.out, "\"taken\": 0, \"stop\": \"error\", \"error\": \"m.xta::1: [error] Assignment");
}

Test(subcommands, a_comparison_has_a_summary)
{
    write_file("one.aut", "des (0,1,1)\n(0,\"a\",0)\n");
    write_file("two.aut", "des (0,2,2)\n(0,\"a\",1)\n(1,\"a\",0)\n");
    expect_part(
        printed("compare -u --relation strong one.aut two.aut"),
        "The systems are strongly bisimilar.\nThe specification has 1 state and 1 transition, and the "
        "implementation 2 states and 2 transitions.\nIt took ");
}
