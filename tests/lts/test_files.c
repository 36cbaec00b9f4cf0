/* Reading and writing .aut and .dot. */
#include "command/support.h"

SUITE(files);

static const char CLEAN[] = "des (0,3,3)\n(0,\"tau\",1)\n(1,\"put(1, \"x\")\",2)\n(2,\"GET !1\",0)\n";

Test(files, each_dialect_gives_the_same_system)
{
    const char *variants[] = {CLEAN, "des (0, 3, 3)\n(0, i, 1)\n(1, put(1, \"x\"), 2)\n(2, GET !1, 0)",
                              "\xef\xbb\xbf\r\ndes(0,3,3)      \r\n\r\n ( 0 , \"i\" , 1 ) \r\n(1,\t\"put(1, "
                              "\"x\")\"\t,2)\r\n(2,\"GET !1\",0)\r\n\r\n",
                              "des (7,5,2000000000)\n(7,tau,3)\n(7,i,3)\n(3,\"put(1, \"x\")\",0)\n(0,\"GET "
                              "!1\",7)\n(9,unreached,7)\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        write_file("in.AUT", variants[i]);
        expect_text(printed("lts in.AUT -o - --memory-limit 10M"), CLEAN);
    }
}

Test(files, a_bad_one_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "in.aut: [error] the file is empty"},
        {"\n(0,a,1)\n", ":2: [error] expected the header"},
        {"des (0 1/2 1,1,2)\n", ":1: [error] expected the header"},
        {"des (2,0,2)\n", ":1: [error] there is no state 2"},
        {"des (0,0,0)\n", ":1: [error] there is no state 0"},
        {"des (0,1,99999999999999999999999)\n", ":1: [error] the header declares more than 2^31"},
        {"des (0,1,2)\n(0,a,2)\n", ":2: [error] there is no state 2"},
        {"des (0,1,2)\n(18446744073709551616,a,1)\n", ":2: [error] there is no state"},
        {"des (0,1,2)\n(0,a,-1)\n", ":2: [error] expected a transition"},
        {"des (0,1,2)\n(0,1)\n", ":2: [error] expected a transition"},
        {"des (0,2,2)\n(0,a,1) (1,b,0)\n", ":2: [error] the file ends after 1 of the 2"},
        {"des (0,1,2)\n(0,\"a,1)\n", ":2: [error] the label has no closing quote"},
        {"des (0,1,2)\n(0,\"\",1)\n", ":2: [error] the label is empty"},
        {"des (0,1,2)\n(0,a,1)\n\n(1,a,0)\n", ":4: [error] there are more transitions than the 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("in.aut", cases[i][0]);
        expect_refusal(zonal("lts in.aut"), cases[i][1]);
    }
    cr_assert(g_file_set_contents("in.aut",
                                  "\xff\xfe"
                                  "d\0e\0s\0",
                                  8, NULL));
    expect_refusal(zonal("lts in.aut"), "UTF-16");
    g_autofree char *long_line = g_strnfill(1 << 20, ' ');
    write_file("in.aut", long_line);
    expect_refusal(zonal("lts in.aut"), ":1: [error] the line is longer than 1 MiB");
    expect_refusal(zonal("lts missing.aut"), "missing.aut: [error] cannot read the file");
}

/* Both reading and writing go in pieces. */
Test(files, a_large_one_comes_back_unchanged)
{
    enum { COUNT = 70000 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "des (0,%d,%d)\n", COUNT, COUNT);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(text, "(%d,\"put[%d]\",%d)\n", i, i % 7, (i + 1) % COUNT);
    write_file("in.aut", text->str);
    printed("lts in.aut -o out.aut");
    cr_expect(strcmp(read_file("out.aut"), text->str) == 0);
}

Test(files, labels_count_against_the_memory_limit)
{
    enum { COUNT = 4000, DIGITS = 1000 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "des (0,%d,1)\n", COUNT);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(text, "(0,put(%0*d),0)\n", DIGITS, i);
    write_file("in.aut", text->str);
    expect_refusal(zonal("lts in.aut --memory-limit 4M"), "the memory limit was reached");
    expect_part(printed("lts in.aut --memory-limit 20M"), "4000 transitions");
}

Test(files, visible_names_hide_the_other_labels)
{
    write_file("in.aut", CLEAN);
    expect_text(printed("lts in.aut --visible GET --minimise weak -o -"), "des (0,1,1)\n(0,\"GET !1\",0)\n");
    expect_refusal(zonal("lts in.aut --visible GE"), "there is no channel or action 'GE'");
}

Test(files, a_multi_action_is_hidden_action_by_action)
{
    write_file("in.aut", "des (0,5,6)\n(0,\"b|a\",1)\n(1,\"a(x|y) | b\",2)\n(2,\"b|tau\",3)\n(3,\"a "
                         "!p|b\",4)\n(4,\"b||a\",5)\n");
    expect_text(
        printed("lts in.aut -o -"),
        "des (0,5,6)\n(0,\"a|b\",1)\n(1,\"a(x|y)|b\",2)\n(2,\"b\",3)\n(3,\"a !p|b\",4)\n(4,\"b||a\",5)\n");
    expect_text(
        printed("lts in.aut --visible a -o -"),
        "des (0,5,6)\n(0,\"a\",1)\n(1,\"a(x|y)\",2)\n(2,\"tau\",3)\n(3,\"a !p|b\",4)\n(4,\"tau\",5)\n");
}

Test(files, a_silent_name_cannot_be_shown)
{
    write_file("in.aut", "des (0,2,3)\n(0,tau,1)\n(1,i,2)\n");
    expect_refusal(zonal("lts in.aut --visible i"), ":3: [error] the action 'i' cannot be shown");
}

Test(files, an_implementation_with_other_names_is_noticed)
{
    write_file("spec.aut", "des (0,2,2)\n(0,put,1)\n(1,get,0)\n");
    write_file("upper.aut", "des (0,2,2)\n(0,GET,1)\n(1,PUT,0)\n");
    write_file("local.xta",
               "process P() { chan get; state a; init a; trans a -> a { sync get!; }; } system P;");
    write_file("part.aut", "des (0,2,3)\n(0,GET,1)\n(1,put,2)\n");
    write_file("silent.aut", "des (0,1,1)\n(0,i,0)\n");
    const char *command = "compare --relation traces --visible put,get spec.aut";
    expect_refusal(zonal("%s upper.aut", command), "the implementation has none of the named");
    expect_refusal(zonal("%s local.xta", command), "the implementation has none of the named");
    expect_text(printed("%s part.aut", command), "The implementation refines the specification in traces.\n"
                                                 "part.aut has no channel or action 'get'.\n");
    expect_part(printed("%s silent.aut --json", command), "\"lacking\": [\"put\", \"get\"]");
}

Test(files, labels_stay_text_in_dot)
{
    write_file("in.aut", "des (0,2,2)\n(0,i,1)\n(1,\"a\"]; \\N&lt;\",1)\n");
    expect_text(printed("lts in.aut -o out.dot"), "2 states and 2 transitions.\n");
    expect_text(read_file("out.dot"), "digraph lts {\n  node [shape=circle];\n  0 [peripheries=2];\n"
                                      "  0 -> 1 [label=\"tau\", style=dashed];\n"
                                      "  1 -> 1 [label=\"a\\\"]; \\\\N&amp;lt;\"];\n}\n");
}

Test(files, the_output_is_whole_and_no_input)
{
    write_file("in.aut", CLEAN);
    expect_refusal(zonal("lts in.aut --minimise branching -o ./in.aut"), "it is one of the input files");
    expect_refusal(zonal("lts in.aut -o out.txt"), "must end in .aut or .dot");
    expect_refusal(zonal("lts in.aut -o missing/out.aut"), "cannot write 'missing/out.aut'");
    expect_text(read_file("in.aut"), CLEAN);
    expect_text(printed("lts in.aut --minimise branching -o out.aut"),
                "3 states and 3 transitions; modulo branching bisimilarity, 2 states and 2 transitions.\n");
    expect_text(files(), "door.xta in.aut out.aut");
    printed("compare --relation branching in.aut out.aut");
    expect_part(printed("lts in.aut --minimise weak --json"),
                "{\"states\": 2, \"transitions\": 2, \"before\": {\"states\": 3, \"transitions\": 3}, ");
}
