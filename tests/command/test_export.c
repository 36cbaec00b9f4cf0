#include "support.h"

SUITE(export);

#define ENTERS "-q door.xta --query 'E<> Guest.inside'"

static const char *exported(const char *arguments, const char *file)
{
    expect_part(printed("%s --trace-out %s", arguments, file), file);
    return read_file(file);
}

Test(export, concrete_text)
{
    const char *text = exported(ENTERS, "t.txt");
    expect_part(text, "\nState:\n( Guest.away Door.shut )\nvisits=0 Guest.x=0\n\nDelay: 2\n\nState:\n");
    expect_part(text,
                "\nDelay: 1.5\n\nState:\n( Guest.knocking Door.shut )\nvisits=0 Guest.x=1.5\n\nTransition:\n"
                "  Guest.knocking->Guest.inside { x > 1 && x < 2, open!, visits += 2 }\n"
                "  Door.shut->Door.ajar { 1, open?, 1 }\n");
    expect_part(printed("-t0 " ENTERS), text);
}

Test(export, symbolic_text)
{
    expect_part(printed("-t0 -y " ENTERS), "( Guest.knocking Door.shut )\nvisits=0\nGuest.x<=3\n");
    expect_part(printed("-t0 -Y " ENTERS), "Guest.x<2\n\nTransition:\n");
    expect_no_part(printed("-t0 -y " ENTERS), "Delay");
}

Test(export, text_says_how_it_ends)
{
    write_file("spin.xta", "process P() { state a; commit a; init a; trans a -> a {}; } system P;");
    const char *loop = printed("-t0 spin.xta --query 'E[] true'");
    expect_part(loop, "\nLoop: starts here\n\nTransition:\n");
    expect_part(loop, "\nEnd: back at the start of the loop");
    expect_part(printed("-t0 door.xta --query 'A<> Guest.knocking'"), "\nEnd: time passes for ever\n");
    const char *lock = printed("-t0 door.xta --query 'Guest.knocking --> Guest.inside'");
    expect_part(lock, "\nPremise: ");
    expect_part(lock, "\nEnd: time-lock");
    expect_part(lock, "\nBlocked:\n  Guest.knocking->Guest.inside { ");
    expect_part(printed("-t2 " ENTERS), "\nApproaches: no run attains the least time");
}

Test(export, labels_keep_their_meaning)
{
    write_file("e.xta",
               "int a[2], b; process P() { state s, t; init s; trans s -> t { select i : int[-1,-1];\n"
               "guard not (b>0 or b<i) and (forall (i : int[0,1]) a[i]==0);\n"
               "assign b=(b+1)*-i-(2-b), a[0]=b?1:0, ++b; }; } system P;");
    expect_part(printed("-t0 e.xta --query 'E<> P.t'"),
                "{ !(b > 0 || b < -1) && (forall (i : int[0,1]) a[i] == 0), tau, "
                "b := (b + 1) * -(-1) - (2 - b), a[0] := b ? 1 : 0, ++b }");
}

/* Clock 1 is the elapsed time, which is at least 2 ahead of x once that is reset. */
Test(export, xtr)
{
    expect_text(exported(ENTERS, "t.xtr"), "0 0 \n.\n0 1 0\n.\n1 2 0\n.\n2 1 0\n.\n.\n0 \n.\n"
                                           "1 0 \n.\n0 2 0\n.\n2 0 6\n.\n2 1 -4\n.\n.\n0 \n.\n0 0 ; .\n"
                                           "2 1 \n.\n0 2 -1\n.\n2 1 -4\n.\n.\n2 \n.\n0 1 2 ; 1 0 ; .\n.\n");
}

Test(export, formats_for_other_tools)
{
    expect_part(exported(ENTERS, "t.xml"), "<transition from=\"State2\" to=\"State3\" "
                                           "edges=\"Guest.Edge2 Door.Edge1 \"/></trace>");
    expect_part(exported(ENTERS, "t.uctr"),
                "\"clocks\":[0.0,2.0,0.0],\"lim\":{\"max\":3.0,\"strict\":false}}},"
                "{\"delay\":1.5,\"edges\":[{\"parts\":[{\"procnum\":0,\"eid\":1,"
                "\"sel_vals\":[2]}]},");
    expect_part(exported(ENTERS, "t.vcd"), "$timescale 1 ms $end\n");
    expect_part(read_file("t.vcd"), "\n#3500\nr3.5 ");
    expect_part(exported(ENTERS, "t.dot"), "s1 -> s2 [label=\" delay 1.5\\l Guest.knocking->Guest.inside");
}

Test(export, a_replay_answers_in_json)
{
    exported("door.xta --query 'E<> Guest.inside'", "t.json");
    expect_text(printed("replay door.xta t.json --json"),
                "{\"result\": \"confirmed\", \"steps\": 2, \"formula\": \"E<> Guest.inside\", \"verdict\": "
                "\"satisfied\"}\n");
    write_file("t.json", "[]");
    Output refusal = zonal("replay door.xta t.json --json");
    expect_text(refusal.out,
                "{\"result\": \"unreadable\", \"message\": \"this is not a .json, .xtr or .uctr trace\"}\n");
    cr_expect_eq(refusal.status, 1);
}

Test(export, what_is_written_replays)
{
    const char *const names[] = {"t.json", "t.xtr", "t.uctr"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        exported("door.xta --query 'E<> Guest.inside && Guest.x > 9'", names[i]);
        expect_part(printed("replay door.xta %s", names[i]), "2 steps");
    }
}

Test(export, names_stay_text)
{
    write_xml_model("\"&lt;b&amp;\n$end\\", "<query><formula>E&lt;&gt; n == 1</formula></query>");
    expect_part(exported("m.xml", "t.txt"), "( P.\"<b& $end\\ )\n");
    expect_part(exported("m.xml", "t.xml"),
                "id=\"P.&quot;&lt;b&amp;_$end\\\" name=\"&quot;&lt;b&amp; $end\\\"");
    expect_part(exported("m.xml", "t.dot"), "label=\"P.\\\"<b&amp; $end\\\\\\l");
    expect_part(exported("m.xml", "t.vcd"), "\ns\"<b&__end_ ");
}

Test(export, file_names)
{
    write_file("door.q", "E<> false\nE<> Guest.inside\nA[] Door.shut\n");
    const char *out = printed("-t0 -f f -X x --trace-out t.dot door.xta");
    expect_text(files(), "door.q door.xta f-2 f-3 t-3.dot t.dot x1.xml x2.xml");
    expect_part(out, " -- Writing witness trace to f-2\nXMLTrace outputted to: x1.xml\n");
    expect_no_part(out, "Showing");
    expect_part(printed("--json --trace-out t.dot door.xta"),
                "\"trace_steps\": 2, \"trace_file\": \"t-3.dot\"");
}

Test(export, bad_names_are_refused_before_the_search)
{
    expect_refusal(zonal(ENTERS " --trace-out t.png"), "must end in .txt");
    expect_refusal(zonal(ENTERS " --trace-out absent/t.txt"), "absent/t.txt");
    expect_refusal(zonal(ENTERS " -t0 -f absent/t"), "absent/t");
    expect_text(files(), "door.xta");
}

Test(export, inputs_are_never_replaced)
{
    write_xml_model("b", "<query><formula>E&lt;&gt; P.b</formula></query>");
    const char *model = read_file("m.xml");
    write_file("m1.xml", model);
    write_file("q.txt", "E<> P.b");
    expect_refusal(zonal("m.xml --trace-out ./m.xml"), "one of the input files");
    expect_refusal(zonal("m.xml q.txt --trace-out q.txt"), "one of the input files");
    cr_expect(zonal("m1.xml -t0 -X m").status == 1);
    expect_text(read_file("m.xml"), model);
    expect_text(read_file("m1.xml"), model);
}
