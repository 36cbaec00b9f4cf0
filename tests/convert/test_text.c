/* What the converted text looks like. */
#include "command/support.h"

#include <stdlib.h>

SUITE(text);

static const char *notes;

static const char *converted(const char *name, const char *model, const char *output)
{
    write_file(name, model);
    Output result = zonal("convert %s %s", name, output);
    cr_assert(result.status == 0, "%s", result.err);
    notes = result.err;
    return read_file(output);
}

static const char DRAWN[] =
    "<nta><!-- about --><declaration>clock x; int _id1; // last</declaration><template><name>P</name>"
    "<parameter>const int[0,1] id // who</parameter><declaration>void f()\n{\n\tx = 0;\n};</declaration>"
    "<location id='id0' x='1' y='2' color='#ff0000'><label kind='invariant'>x &lt;= 5 // at most</label>"
    "<label kind='exponentialrate'>1:2</label><label kind='comments'>ends */ here&#13;int "
    "n;\n]]&gt;</label></location>"
    "<location id='id1' x='9' y='0'><urgent/></location><location id='id2' x='0' "
    "y='9'><name>state</name><committed/></location>"
    "<branchpoint id='id3' x='9' y='9'/><init ref='id0'/>"
    "<transition controllable='false'><source ref='id0'/><target ref='id3'/><label kind='guard'>// x &gt; "
    "1</label>"
    "<label kind='assignment'>f(), // first&#13;x = 9,\n_id1 = 1 // second</label><nail x='3' "
    "y='4'/></transition>"
    "<transition><source ref='id3'/><target ref='id1'/><label kind='probability'>3</label></transition>"
    "<transition><source ref='id3'/><target ref='id2'/><label kind='probability'>3; guard false</label>"
    "<label kind='testcode'>t()</label></transition></template>"
    "<lsc><name>Chart</name></lsc><system>C = Chart();\nsystem P;</system><queries><option key='--seed' "
    "value='1'/>"
    "<query><formula/><comment>Heading EXPECT:F</comment></query>"
    "<query><formula>E&lt;&gt; P(0).state // this\n or P(1)._id1</formula><comment>a */ "
    "b</comment><result/></query>"
    "<query><formula>sup: _id1</formula><expect outcome='success' value='1'/></query></queries></nta>";

Test(text, xml_becomes_xta_and_a_query_file)
{
    expect_text(
        converted("m.xml", DRAWN, "m.xta"),
        "// about\nclock x; int _id1; // last\n\n"
        "process P(const int[0,1] id // who\n        ) {\n"
        "    void f()\n    {\n    \tx = 0;\n    }\n\n"
        "    state\n        // ends */ here int n;\n        // ]]>\n"
        "        _id0 { x <= 5 // at most\n            ; 1:2 },\n        _id1_,\n        state_;\n"
        "    branchpoint\n        _id3;\n    commit state_;\n    urgent _id1_;\n    init _id0;\n"
        "    trans\n        // x > 1\n        _id0 -u-> _id3 {\n"
        "            assign f(), // first x = 9,\n                   _id1 = 1; // second\n        },\n"
        "        _id3 -> _id1_ { probability 3; },\n        // 3; guard false\n        _id3 -> state_ { "
        "};\n}\n\n"
        "// C = Chart();\nsystem P;\n");
    expect_text(read_file("m.q"),
                "/*\nHeading EXPECT:F\n*/\n//NO_QUERY\n\n"
                "// a */ b\n// this\nE<> P(0).state_ \\\n    or P(1)._id1_ /* EXPECT:T */\n\n"
                "sup: _id1 /* EXPECT:1 */\n");
    static const char *const losses[] = {
        "the drawing is left out", "test code",           "charts", "results", "no options", "lower numbers",
        "'state' is now 'state_'", "has become a comment"};
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++)
        expect_part(notes, losses[i]);
    expect_part(printed("m.xta --expect"), "satisfied");
}

Test(text, xml_comes_back_with_its_comments_and_empty_queries)
{
    const char *xml = converted("m.xta", converted("m.xml", DRAWN, "m.xta"), "n.xml");
    expect_text(notes, "");
    expect_part(xml, "ends */ here int n;\n]]&gt;</label>");
    expect_part(xml, ">f(), // first x = 9,\n_id1 = 1 // second</label>");
    expect_part(xml, "<transition controllable=\"false\">");
    expect_part(xml, "<location id=\"id0\"");
    expect_no_part(xml, "_id0");
    expect_part(xml, "<formula></formula>\n\t\t\t<comment>Heading EXPECT:F</comment>");
    expect_part(printed("n.xml --expect"), "Verifying formula 3");
}

Test(text, xml_to_xml_keeps_the_drawing_and_the_options)
{
    const char *xml = converted("m.xml", DRAWN, "n.xml");
    expect_part(xml, "<location id=\"id0\" x=\"1\" y=\"2\" color=\"#ff0000\">");
    expect_part(xml, "<nail x=\"3\" y=\"4\"/>");
    expect_part(xml, "<option key=\"--seed\" value=\"1\"/>");
    expect_part(xml, "<expect outcome=\"success\" value=\"1\"/>");
}

Test(text, the_old_syntax_is_rewritten)
{
    write_file("old.q", "// kept\nE<> not sum == 1 and Q.b\n");
    expect_text(
        converted("old.ta",
                  "const N 2, T[2]{1, 2}; int sum, round; clock y;\n"
                  "process P(int[0,9] a, b; const c, d; clock z) { const K N + 1;\n"
                  "state a0 { z =< K, z < 9 }, b0; init a0;\n"
                  "trans a0 -> b0 { guard z => c, not a == d or b == 1, T[0] == 1; assign sum := round; }, "
                  "-> a0 {}; }\n"
                  "process Q { state b; init b; }\nint[0,9] u, v; R := P(u, v, 1, 2, y); system R, Q;",
                  "new.xta"),
        "const int N = 2, T[2] = {1, 2}; int sum_, round_; clock y;\n\n"
        "process P(int[0,9] &a, int[0,9] &b, const int c, const int d, clock &z) {\n    const int K = N + "
        "1;\n\n"
        "    state\n        a0 { z <= K && z < 9 },\n        b0;\n    init a0;\n    trans\n"
        "        a0 -> b0 { guard z >= c && (not (a == d) or b == 1) && T[0] == 1; assign sum_ := round_; "
        "},\n"
        "        a0 -> a0 { };\n}\n\n"
        "process Q() {\n    state\n        b;\n    init b;\n}\n\nint[0,9] u, v; R := P(u, v, 1, 2, "
        "y);\nsystem R, Q;\n");
    expect_text(read_file("new.q"), "// kept\nE<> not (sum_ == 1) and Q.b\n");
}

Test(text, a_keyword_stays_where_it_is_one)
{
    const char *xta =
        converted("m.xta",
                  "typedef int[0,1] t; int sum, select; chan priority; const double log = log(100.0);\n"
                  "process P() { state t; init t; trans t -> t { select i : int[0,1]; sync priority!;\n"
                  "assign select = sum (j : int[0,1]) sum; }; } system P; query { E<> P.t }",
                  "n.xta");
    expect_part(
        xta, "t_ -> t_ { select i : int[0,1]; sync priority_!; assign select_ = sum (j : int[0,1]) sum_; }");
    expect_part(xta, "log_ = log(100.0)");
    expect_text(read_file("n.q"), "E<> P.t_\n");
}

Test(text, declarations_between_templates_move_to_their_side)
{
    const char *xml = converted(
        "m.xta",
        "int a;\n\n// The first\nprocess P() { state s; // idle\n init s; }\nA = P(); // one\nint b;\n"
        "process Q() { state s; init s; trans\n// never\ns -> s { guard b > a; }; }\n"
        "system A, Q; int late; progress { a; }",
        "m.xml");
    expect_part(xml, "<declaration>int a;\n\nint b;</declaration>");
    expect_part(xml, "<declaration>// The first</declaration>");
    expect_part(xml, ">idle</label>");
    expect_part(xml, ">never</label>");
    expect_part(xml, "<system>A = P(); // one\nint late;\nsystem A, Q; progress { a; }</system>");
}

/* Pairs of x and y that follow the text. */
static GArray *points_after(const char *xml, const char *text)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(long));
    for (const char *at = xml; (at = strstr(at, text));) {
        char *end = NULL;
        const char *x = strstr(at, " x=\"");
        cr_assert(x && x < strchr(at, '>'), "%.60s has no place", at);
        long point[] = {strtol(x + strlen(" x=\""), &end, 10), strtol(end + strlen("\" y=\""), &end, 10)};
        g_array_append_vals(points, point, 2);
        at = end;
    }
    return points;
}

Test(text, xml_from_xta_has_a_place_for_everything)
{
    const char *xml =
        converted("m.xta",
                  "clock x; process P() { state a { x < 3 }, b, c; init a; trans a -> b { guard x > 1; },"
                  "a -> b { guard x > 2; assign x = 0; }, b -> c {}, c -> c { assign x = 0; }; } system P;",
                  "m.xml");
    static const struct {
        const char *start;
        guint least;
        long distance;
    } kinds[] = {{"<location ", 3, 30}, {"<name ", 3, 15}, {"<label ", 5, 15}, {"<nail ", 3, 1}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(GArray) points = points_after(xml, kinds[kind].start);
        const long *all = (const long *)points->data;
        cr_expect(points->len / 2 >= kinds[kind].least, "too few of %s", kinds[kind].start);
        for (guint i = 0; i < points->len; i += 2)
            for (guint j = 0; j < i; j += 2)
                cr_expect(MAX(labs(all[i] - all[j]), labs(all[i + 1] - all[j + 1])) >= kinds[kind].distance,
                          "two of %s share a place in:\n%s", kinds[kind].start, xml);
    }
}

Test(text, what_a_query_file_cannot_hold_gets_a_note)
{
    const char *xta = converted(
        "m.xml",
        "<nta><imports>x</imports><declaration>int n, sum, sum_; import \"l.so\" { int f(); }</declaration>"
        "<template><name>P</name><location id='a'/><init ref='a'/><transition><source ref='a'/><target "
        "ref='a'/>"
        "<label kind='guard'>forall (select : int[0,1]) select != n</label></transition></template>"
        "<system>system P;</system><queries><query><formula>E&lt;&gt; n == 1 /* open</formula></query>"
        "<query><formula>sup: n, sum</formula><expect outcome='success' value='1, 2'/>"
        "<option key='--diagnostic' value='0'/></query></queries></nta>",
        "m.xta");
    expect_part(xta, "int n, sum_2, sum_; import \"l.so\" { int f(); };\n");
    expect_part(xta, "guard forall (select_ : int[0,1]) select_ != n;");
    expect_text(read_file("m.q"), "/*\nE<> n == 1 /* open\n*/\n//NO_QUERY\n\nsup: n, sum_2 /* EXPECT:T */\n");
    static const char *const losses[] = {"<imports> is left out", "never ends has become a comment",
                                         "more than one word is left out", "no options"};
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++)
        expect_part(notes, losses[i]);
}

Test(text, a_record_among_the_parameters_and_a_last_comment_survive)
{
    write_file("m.q", "A[] true\n// the end\n");
    const char *xml =
        converted("m.xta", "process P(struct { int f; } &r) { state a; init a; } system P;", "m.xml");
    expect_part(xml, "<parameter>struct { int f; } &amp;r</parameter>");
    expect_part(xml, "<formula></formula>\n\t\t\t<comment>the end</comment>");
}
