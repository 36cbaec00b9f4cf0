#include "support.h"

SUITE(options);

#define ENTERS "door.xta --query 'E<> Guest.inside'"

Test(options, spellings_and_order_do_not_matter)
{
    const char *wanted = printed("-q -s -t1 " ENTERS);
    expect_part(wanted, "Showing witness trace");
    expect_text(printed(ENTERS " -qst 1"), wanted);
    expect_text(printed("--nosummary " ENTERS " --diagnostic=1"), wanted);
    expect_text(printed("-q -t0 --diagnostic 1 -o3 -A -n 2 -a 0.05 --good-runs 7 -V -W " ENTERS), wanted);
}

Test(options, banner_repeats_them)
{
    expect_part(printed("-t0 -d -S2 -T -r 7 " ENTERS),
                "Options for the verification:\n  Generating some trace\n  Search order is depth first\n"
                "  Using aggressive space optimisation\n  Using reuse optimisation\n  Seed is 7\n");
    expect_no_part(printed("-T -t2 " ENTERS), "reuse");
}

Test(options, bad_ones_are_refused)
{
    expect_refusal(zonal("-t3 " ENTERS), "--diagnostic takes 0|1|2, not '3'");
    expect_refusal(zonal("--no-such " ENTERS), "--no-such");
    expect_refusal(zonal("-M " ENTERS), "not supported");
    expect_refusal(zonal("-q"), "no model is given");
    expect_refusal(zonal("replay door.xta"), "no trace is given");
    expect_refusal(zonal("door.xta a.q b.q"), "'b.q' follows them");
    expect_refusal(zonal("--query-index 1 " ENTERS), "there is no query 1");
}

Test(options, version_and_help)
{
    expect_part(printed("-v"), " UPPAAL 5.0.0");
    expect_part(printed("--help"), "  -t, --diagnostic 0|1|2 ");
    expect_part(printed("--help"), " -a/--alpha");
}

Test(options, stored_ones_yield_to_the_query_and_the_command_line)
{
    write_xml_model("b", "<option key='--diagnostic' value='1'/>"
                         "<query><formula>E&lt;&gt; P.b</formula></query>"
                         "<query><formula>E&lt;&gt; P.a</formula><option key='--diagnostic' value='-1'/>"
                         "<result><option key='--diagnostic' value='0'/></result></query>");
    expect_part(printed("m.xml"), "Generating shortest trace");
    expect_part(printed("m.xml"), "Transition:");
    expect_no_part(printed("m.xml --query-index 1"), "Showing");
    expect_part(printed("m.xml --query-index 1 -t0"), "Showing");
    expect_no_part(printed("m.xml -t -1"), "Showing");
}

Test(options, a_model_cannot_name_files_to_write)
{
    write_xml_model("b", "<option key='--diagnostic' value='0'/><option key='--prefix' value='p'/>"
                         "<option key='--trace-out' value='t.txt'/><option key='--search-order' value='9'/>"
                         "<query><formula>E&lt;&gt; P.b</formula></query>");
    expect_part(printed("m.xml"), "Showing");
    expect_text(files(), "door.xta m.xml");
}

Test(options, compile_only)
{
    g_setenv("UPPAAL_COMPILE_ONLY", "1", TRUE);
    const char *compiled = printed("door.xta");
    expect_part(compiled,
                "layout\n0:clock:0:#t(0)\n1:clock:1:#time\n2:clock:2:Guest.x\n3:var:0:2:0:0:visits\n");
    expect_part(compiled, "\n\ninstructions\n\nprocesses\n0:4:Guest\n1:7:Door\n\nlocations\n");
    expect_part(compiled, ":::visits += n\n");
    g_setenv("UPPAAL_COMPILE_ONLY", "", TRUE);
    expect_part(printed(ENTERS), "is satisfied");
}

Test(options, lint)
{
    write_xml_model("b", "");
    expect_text(printed("lint m.xml"), "");
    Output text = zonal("lint door.xta"), json = zonal("lint --json door.xta");
    cr_expect(text.status == 2 && json.status == 2);
    expect_part(text.out, "door.xta::4: [time-lock] ");
    expect_part(json.out, "{\"finding\": \"time-lock\", ");
    expect_refusal(zonal("lint absent.xml"), "cannot read the file");
}

Test(options, the_manual_page_has_the_commands_and_options)
{
    const char *page = printed("--manual-page");
    expect_part(page, ".TH ZONAL 1 ");
    expect_part(page, "\\fBzonal replay\\fR [OPTION]... MODEL TRACE\n");
    expect_part(page, ".TP\n\\&\\fB\\-t, \\-\\-diagnostic 0|1|2\\fR\n");
}
