/* `zonal simulate`, as a script uses it. */
#include "script.h"

SUITE(commands);

static const char *answers(const char *arguments, const char *commands)
{
    Output output = simulate(arguments, commands);
    cr_expect(output.status == 0 && !*output.err, "status %d and: %s", output.status, output.err);
    return output.out;
}

static const char *answers_on(const char *model, const char *commands)
{
    write_file("m.xta", model);
    return answers("m.xta", commands);
}

Test(commands, list_take_and_delay)
{
    expect_text(
        answers("door.xta", "list\n1\nlist\ndelay 1/3\nlist\ntake open\nstate\nlist\n"),
        "1: [2,inf) Guest.away->knocking { x >= 2; x := 0 }\n"
        "delays: [0,inf)\n"
        "delay 2\nstep 1: Guest.away->knocking { x >= 2; x := 0 }\nstep 1 of 1, time 2\n"
        "1: (1,2) Guest.knocking->inside { n=2; x > 1 && x < 2; open!; visits += 2 }\n"
        "         Door.shut->ajar { open? }\n"
        "delays: [0,3], limited by the invariant of Guest.knocking\n"
        "step 1 of 1, time 7/3\n"
        "1: (2/3,5/3) Guest.knocking->inside { n=2; x > 1 && x < 2; open!; visits += 2 }\n"
        "             Door.shut->ajar { open? }\n"
        "delays: [0,8/3], limited by the invariant of Guest.knocking\n"
        "delay 1.5\nstep 2: Guest.knocking->inside { n=2; x > 1 && x < 2; open!; visits += 2 }\n"
        "        Door.shut->ajar { open? }\nstep 2 of 2, time 3.5\n"
        "step 2 of 2, time 3.5\nlocations: Guest.inside Door.ajar\nvariables: visits=2\nclocks: Guest.x=1.5\n"
        "deadlock: no transition is enabled, now or later\ndelays: [0,inf)\n");
}

Test(commands, a_failed_command_changes_nothing_and_sets_the_status)
{
    Output output =
        simulate("door.xta", "take 1 after 1\ntake 2\ntake after 2.5\ndelay 4\nback 2\nforward\nfly\n"
                             "delay -1\nprint y\nstate now\ns\ntake 0\nuntil\nprint 1/0\nprint Guest.x\n");
    cr_expect(output.status == 1);
    expect_part(output.out, "step 1 of 1, time 2.5\nGuest.x = 0\n");
    expect_text(output.err,
                "line 1: [error] the edge Guest.away->Guest.knocking has a guard that does not hold.\n"
                "line 2: [error] there is 1 enabled transition.\n"
                "line 4: [error] Guest.knocking cannot wait for 4: just after 3, its invariant fails.\n"
                "line 5: [error] that is before the start of the run.\n"
                "line 6: [error] the run ends in step 1.\n"
                "line 7: [error] 'fly' is not a command; 'help' lists them.\n"
                "line 8: [error] a delay is such as 3, 2.5 or 7/3, with at most 18 digits, and not '-1'.\n"
                "line 9: [error] unknown identifier 'y'.\n"
                "line 10: [error] the form is 'state'.\n"
                "line 11: [error] 's' could be state or seed or save or symbolic.\n"
                "line 12: [error] transitions are numbered from 1, and '0' is no such number.\n"
                "line 13: [error] the form is 'until EXPRESSION'.\n"
                "line 14: [error] division by zero in '1/0'.\n");
}

Test(commands, a_script_may_have_a_mark_comments_and_crlf)
{
    expect_text(answers("door.xta", "\xEF\xBB\xBF# start\r\n\r\n  DELAY\t2 \r\nq\r\nfly"),
                "step 0 of 0, time 2\n");
}

Test(commands, later_steps_last_until_a_branch)
{
    expect_part(answers("door.xta",
                        "take after 7\ntake\ngoto 1\ndelay 1\nback\ngoto end\nback 2\ndelay 99\ngoto end\n"),
                "step 2 of 2, time 8.5\nstep 1 of 2, time 7\nstep 1 of 2, time 8\nstep 1 of 2, time 7\n"
                "step 2 of 2, time 8.5\nstep 0 of 2, time 0\nstep 0 of 0, time 99\nstep 0 of 0, time 99\n");
}

static const char CHOICES[] =
    "chan go[2]; int n; process P(const int[0,1] id, const int[0,0] k) { state a, b; init a;\n"
    "trans a -> b { select i : int[0,1]; sync go[i]!; assign n = i; }, a -> a { sync go[id]?; }; } system P;";

Test(commands, patterns_name_one_transition)
{
    expect_part(answers_on(CHOICES, "take P(1, 0).a -> b\n"), "step 1: P(1,0).a->b { i=0;");
    expect_part(answers_on(CHOICES, "take go[1]!\n"), "step 1: P(0,0).a->b { i=1;");
    expect_part(answers_on(CHOICES, "take go i=0\n"), "step 1: P(1,0).a->b { i=0;");
    expect_refusal(simulate("m.xta", "take go\n"), "2 enabled transitions match 'go'");
    expect_refusal(simulate("m.xta", "take P(0,0).b\n"), "no enabled transition matches");
}

Test(commands, the_seed_decides_a_random_run)
{
    write_file(
        "m.xta",
        "int n; process P() { state a; init a; trans a -> a { select i : int[0,999]; assign n = i; }; }"
        "system P;");
    const char *first = answers("m.xta --seed 5", "random 9\nhistory\n");
    expect_text(answers("m.xta", "seed 5\nrandom 9\nhistory\n"), first);
    cr_expect(strcmp(answers("m.xta --seed 6", "random 9\nhistory\n"), first) != 0);
}

Test(commands, until_stops_inside_a_delay)
{
    expect_part(answers("door.xta", "until Guest.x >= 1000\n"),
                "took 0 steps, and reached the goal\nstep 0 of 0, time 1000");
    expect_part(answers("door.xta", "until Guest.knocking && deadlock\nprint Guest.x\n"), "Guest.x = 2\n");
    expect_part(answers("door.xta --symbolic", "until Guest.knocking && deadlock\nconcrete\nprint Guest.x\n"),
                "Guest.x = 2\n");
    Output output = simulate("door.xta", "random 1 until visits > 0\n");
    cr_expect(output.status == 1);
    expect_part(output.err, "the goal was not reached");
}

Test(commands, print_shows_any_value)
{
    expect_text(
        answers_on(
            "clock x, y; struct { int a[int[1,2]]; bool b; } r = {{4, 5}, true}; const double d = 0.5;"
            "meta int m; int f() { return 7; }"
            "process P() { state a, b; init a; trans a -> b { guard x == 2; assign x = 0, m = 3; }; }"
            "system P;",
            "take\ndelay 0.5\nprint r\nprint x - y + 1\nprint d\nprint m\nprint f()\nprint P.b && x > 0\n"
            "symbolic\nprint y\nprint x - y\nprint x > 1\nprint y >= 2\nprint m\n"),
        "delay 2\nstep 1: P.a->b { x == 2; x := 0, m := 3 }\nstep 1 of 1, time 2\nstep 1 of 1, time 2.5\n"
        "r.a[1] = 4\nr.a[2] = 5\nr.b = true\nx - y + 1 = -1\nd = 0.5\nm = 3\nf() = 7\nP.b && x > 0 = true\n"
        "step 1 of 1, symbolic\ny = [2,inf)\nx - y = [-2,-2]\nx > 1 = true where x>1\ny >= 2 = true\nm = "
        "3\n");
    expect_refusal(simulate("door.xta", "print visits++\n"), "side");
    expect_refusal(simulate("door.xta", "print open\n"), "has no value to show");
}

Test(commands, why_names_each_obstacle)
{
    const char *out = answers_on("clock x; int n; chan c, d; const bool never = false;\n"
                                 "process P() { state a { x <= 5 }, b, tight { x < 1 }; init a; trans\n"
                                 "a -> b { guard x < 9 && n == 0 && n > 1; }, a -> b { guard x > 7; }, a -> "
                                 "b { guard x < 1; }, a -> b { sync c!; },\n"
                                 "a -> b { sync d?; }, a -> tight {}, a -> a {}, a -> b { guard never; }, a "
                                 "-> b { guard 1 / n > 0; }, b -> a {}; }\n"
                                 "process Q() { state a; init a; trans a -> a {}; } system P < Q;",
                                 "delay 2\nwhy\nwhy P.b\n");
    expect_text(
        out,
        "step 0 of 0, time 2\n"
        "P.a->b { x < 9 && n == 0 && n > 1 }\n  its guard is false: n > 1 does not hold\n"
        "P.a->b { x > 7 }\n  time cannot pass until its clock guard holds, because of the invariant of P.a\n"
        "P.a->b { x < 1 }\n  its clock guard can no longer hold\n"
        "P.a->b { c! }\n  no process can receive\n"
        "P.a->b { d? }\n  no process can send\n"
        "P.a->tight\n  an invariant would not hold afterwards: that of P.tight\n"
        "P.a->a\n  a transition of higher priority is enabled whenever it is\n"
        "P.a->b { 1 / n > 0 }\n  its guard cannot be evaluated: division by zero in '1 / n'\n"
        "P.a->b { never }\n  its guard is always false\n"
        "Q.a->a\n  it is enabled\n"
        "P.b->a\n  the process is in P.a\n");
    expect_part(
        answers_on(
            "process P() { state a; commit a; init a; } process Q() { state a; init a; trans a -> a {}; }"
            "system P, Q;",
            "why Q\n"),
        "another process is in a committed location: P.a");
    expect_refusal(simulate("m.xta", "why R\n"), "no edge matches 'R'");
}

Test(commands, zones_show_where_a_transition_is_possible)
{
    expect_text(answers_on("clock x, y; process P() { state a { x <= 9 }, b { x <= 4 }, c; init a; trans a "
                           "-> b { guard x > 1; "
                           "assign y = 0; }, a -> c { guard x < 1 || x > 8; }, a -> a {}; } system P;",
                           "symbolic\nlist\ntake 1\nstate\nback\ntake 2\nstate\n"),
                "step 0 of 0, symbolic\n"
                "1: P.a->b { x > 1; y := 0 }\n   where 1<x<=4\n"
                "2: P.a->c { x < 1 || x > 8 }\n   where x<1\n   or where x>8\n"
                "3: P.a->a\n"
                "step 1: P.a->b { x > 1; y := 0 }\nstep 1 of 1, symbolic\n"
                "step 1 of 1, symbolic\nlocations: P.b\nzone: 1<x<=4 and y<3 and x-y>1\n"
                "step 0 of 1, symbolic\nstep 1: P.a->c { x < 1 || x > 8 }\nstep 1 of 1, symbolic\n"
                "step 1 of 1, symbolic\nlocations: P.c\nzone: x==y\n");
    expect_refusal(simulate("door.xta --symbolic", "delay 1\n"), "already includes every delay");
}

Test(commands, a_saved_run_replays_in_each_format)
{
    static const char *const modes[] = {"door.xta", "door.xta --symbolic"}, *const formats[] = {"json", "xtr",
                                                                                                "uctr"};
    for (size_t mode = 0; mode < G_N_ELEMENTS(modes); mode++) {
        answers(modes[mode],
                "random 9\nsave r.html\nsave r.json\nsave r.xtr\nsave 'r.uctr'\nsave a b.vcd\nsave "
                "r.dot\nsave r.xml\nsave r.txt\n");
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
            expect_part(printed("replay door.xta r.%s", formats[i]), "The trace is a run of 2 steps.");
        expect_part(read_file("r.html"), "knocking");
        expect_part(read_file("a b.vcd"), "$enddefinitions");
        expect_part(read_file("r.txt"), mode ? "Guest.x>1" : "Delay: 1.5");
    }
}

Test(commands, a_loaded_trace_can_branch_but_is_never_replaced)
{
    printed("door.xta --query 'E<> Guest.inside' --trace-out bug.json");
    const char *before = read_file("bug.json");
    expect_part(answers("door.xta bug.json --trace-out other.json", "back\ntake after 7/4\n"),
                "step 2 of 2, time 3.75");
    expect_part(read_file("other.json"), "\"delay\": \"7/4\"");
    expect_part(simulate("door.xta", "load bug.json\nload other.json\nsave ./bug.json\n").err,
                "one of the input files");
    expect_refusal(simulate("door.xta", "save commands.txt\n"), "one of the input files");
    expect_refusal(simulate("door.xta none.json", "state\n"),
                   "cannot load 'none.json': there is no such file");
    expect_text(read_file("bug.json"), before);
}

Test(commands, a_random_run_ends_at_an_error_that_replays)
{
    write_file("m.xta", "clock x; int[0,3] n; process P() { state a; init a; trans a -> a { guard x > 2; "
                        "assign x = 0, n++; }; }"
                        "system P;");
    for (int symbolic = 0; symbolic < 2; symbolic++) {
        Output output = simulate(symbolic ? "m.xta --symbolic" : "m.xta", "random 9\nlist\nsave r.json\n");
        cr_expect(output.status == 2);
        expect_part(output.out, "took 3 steps, and reached an error\nerror: ");
        expect_part(read_file("r.json"), "\"kind\": \"error\"");
        expect_part(printed("replay m.xta r.json"), "3 steps");
    }
}

Test(commands, limits_end_a_run_with_their_cause)
{
    write_file(
        "m.xta",
        "clock x, y; process P() { state a { y < 1 }; init a; trans a -> a { guard x > 0; assign x = 0; }; }"
        "system P;");
    expect_part(simulate("m.xta", "random 999\n").err, "more than nine decimals");
    expect_part(answers("m.xta --symbolic", "random 999\nconcrete\n"), "step 999 of 999, time 0.999");
    expect_part(simulate("m.xta --symbolic --memory-limit 100k", "random 999999\n").err,
                "too long for the memory limit");
    expect_part(simulate("m.xta", "delay 1/10000000000\ntake after 1/10000000000\nsave r.uctr\n").err,
                "cannot hold the times");
    expect_part(simulate("m.xta", "delay 1/999999999989\ndelay 1/999999999961\n").err, "overflows");
    write_file("m.xta", "clock x; process P() { state a { x < 0 }; init a; } system P;");
    expect_refusal(simulate("m.xta", "state\n"), "does not hold on arrival");
}

Test(commands, stopwatches_are_exact_or_marked)
{
    write_file("m.xta", "clock x, y; process P() { state a, b { x' == 0 }; init a; trans a -> b { guard x == "
                        "2; }; } system P;");
    expect_part(answers("m.xta", "take\ndelay 3\nstate\nsave r.json\nsave r.uctr\n"), "clocks: x=2 y=5");
    expect_part(simulate("m.xta", "take\nsave r.xtr\n").err, "stops a clock");
    expect_part(answers("m.xta --symbolic", "take\nconcrete\n"), "step 1 of 1, time 2");
}

Test(commands, json_has_one_object_for_each_command)
{
    Output output =
        simulate("door.xta --json", "take\nlist\nstate\nprint visits\nwhy Door\nrandom 5\nfly\nsave r.foo\n");
    cr_expect(output.status == 1);
    expect_text(output.err, "");
    g_auto(GStrv) lines = g_strsplit(output.out, "\n", 0);
    cr_assert(g_strv_length(lines) == 9);
    expect_text(
        lines[0],
        "{\"command\": \"take\", \"ok\": true, \"history\": [{\"step\": 1, \"delay\": \"2\", \"edges\": "
        "[{\"process\": \"Guest\", \"source\": \"away\", \"target\": \"knocking\", \"guard\": \"x >= 2\", "
        "\"update\": \"x := 0\"}]}], \"step\": 1, \"steps\": 1, \"time\": \"2\"}");
    expect_part(lines[1], "\"delays\": [{\"above\": \"1\", \"below\": \"2\"}]");
    expect_part(lines[1], "\"wait\": {\"least\": \"0\", \"most\": \"3\"}");
    expect_part(lines[2], "\"variables\": {\"visits\": 0}, \"clocks\": {\"Guest.x\": \"0\"}");
    expect_part(lines[3], "\"values\": {\"visits\": \"0\"}");
    expect_part(lines[4], "\"enabled\": true");
    expect_part(lines[5], "\"taken\": 1, \"stop\": \"deadlock\"");
    expect_part(lines[6], "{\"command\": null, \"ok\": false, \"message\": ");
    expect_part(lines[7], "the name must end in");
}

Test(commands, a_name_cannot_break_a_line)
{
    write_xml_model("b&#10;step 9", "");
    expect_part(answers("m.xml", "list\n"), "P.a->b step 9 {");
}

Test(commands, why_explains_a_symbolic_state_by_one_run)
{
    write_file("m.xta",
               "clock x; int n; process P() { state a {x <= 2}, b; init a; trans a -> b { guard x > 3; },"
               "a -> a { guard n > 0; assign n--; }, a -> a { guard x >= 1; assign x = 0; }; } system P;");
    expect_part(
        answers("m.xta --symbolic", "take\nwhy\n"),
        "P.a->b { x > 3 }\n  on the earliest run to here, time cannot pass until its clock guard holds, "
        "because of the invariant of P.a\nP.a->a { n > 0; n-- }\n  its guard is false: n > 0 does not hold\n"
        "P.a->a { x >= 1; x := 0 }\n  it is enabled\n");
}

Test(commands, nothing_is_decided_on_a_clock_without_an_exact_value)
{
    write_file(
        "m.xta",
        "clock x, y; process P() { state a {x' == 2 && y <= 3}, b, c; init a;"
        "trans a -> b { guard y == 3; }, b -> c { guard x > 1; }, b -> a { guard x < 1; }; } system P;");
    Output output = simulate("m.xta", "take\nprint x\nrandom\nsymbolic\nstate\nwhy\n");
    expect_part(output.err, "line 3: [error] unsupported: the clock x is tested, but has no exact value");
    expect_part(output.err, "step 0: a clock that matters has a rate other than 0 or 1");
    expect_part(output.out, "x = not tracked\n");
    expect_part(output.out, "locations: P.b\nclocks: y=3\n"
                            "P.b->c { x > 1 }\n  its guard tests a clock that has no exact value\n"
                            "P.b->a { x < 1 }\n  its guard tests a clock that has no exact value\n");
}

Test(commands, urgency_after_a_strict_bound_is_unsupported)
{
    expect_text(
        answers_on("clock x; urgent broadcast chan u;"
                   "process P() { state a, b; init a; trans a -> b { guard x > 1; sync u!; }; } system P;",
                   "list\n"),
        "unsupported: an urgent synchronisation waits for a strict lower bound\n"
        "delays: [0,1], limited by an urgent channel in P.a\n");
}

Test(commands, receivers_come_in_the_order_of_their_processes_whatever_their_index)
{
    expect_text(
        answers_on("int[0,1] n; broadcast chan c[2];"
                   "process S() { state a; init a; trans a -> a { sync c[0]!; assign n = 1; }; }"
                   "process F() { state a; init a; trans a -> a { sync c[1]?; }, a -> a { sync c[0]?; }; }"
                   "process V() { state a; init a; trans a -> a { sync c[n]?; }; }"
                   "G = F(); system S, F, V, G;",
                   "take\n"),
        "step 1: S.a->a { c[0]!; n := 1 }\n        F.a->a { c[0]? }\n        V.a->a { c[n]? }\n"
        "        G.a->a { c[0]? }\nstep 1 of 1, time 0\n");
}
