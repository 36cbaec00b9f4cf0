#include "support.h"

#include <string.h>

SUITE(queries);

static const char *parsed(const char *text)
{
    static const char *const kinds[] = {"empty", "E<>", "A[]", "E[]", "A<>", "-->", "sup", "inf", "bounds"};
    const SyntaxQuery *query = parse_query(text, false);
    if (!query)
        return faults();
    return format("%s|%s|%s|%s", kinds[query->kind], show_expressions(query->predicate),
                  show_expressions(query->consequence), show_expressions(query->items));
}

Test(queries, symbolic_kinds)
{
    EXPECT_TEXT(parsed("E<>p"), "E<>|p||");
    EXPECT_TEXT(parsed("A [ ] -1 < A[0]"), "A[]|((-1) < A[0])||");
    EXPECT_TEXT(parsed("E[]\n(p)"), "E[]|p||");
    EXPECT_TEXT(parsed("/* why */ A <> p"), "A<>|p||");
    EXPECT_TEXT(parsed("A[0].p and q-->E"), "-->|(A[0].p && q)|E|");
    EXPECT_TEXT(parsed("sup: x, sup"), "sup|||x, sup");
    EXPECT_TEXT(parsed("inf{p}: x"), "inf|p||x");
    EXPECT_TEXT(parsed("bounds {p} : x"), "bounds|p||x");
    EXPECT_TEXT(parsed(" // nothing\n/* at all */"), "empty|||");
    EXPECT_TEXT(show_span(parse_query(" /* a */ A[] (p) // b", false)->span), "A[] (p)");
}

Test(queries, faults)
{
    EXPECT_TEXT(parsed("A[] p;"), ":1:6: syntax error: unexpected ';', expecting end of file");
    EXPECT_TEXT(parsed("A[] (p imply"), ":1:13: syntax error: unexpected end of file");
    EXPECT_TEXT(
        parsed("P.done"),
        ":1:7: syntax error: unexpected end of file; a condition needs A[], E<>, A<> or E[] before it");
    EXPECT_TEXT(parsed("E<> \xC3"), ":1:5: syntax error: unexpected byte that is not UTF-8 text");
}

Test(queries, other_kinds_are_unsupported_by_name)
{
    static const char *const cases[][2] = {
        {"Pr[#<=10](<> p) >= 0.5", "(Pr)"},
        {"E[<=10; 5](max: x)", "(E[...])"},
        {"simulate 1 [<=10] {x}", "(simulate)"},
        {"control: A<> p", "(control:)"},
        {"E<> control: A[] p", "(control:)"},
        {"{ a, b } control: A[] p", "(control:)"},
        {"control_t*(1, 2): A<> p", "(control_t*)"},
        {"A[ p U q ]", "p U q"},
        {"A[] A<> p", "nested"},
        {"strategy s = minE(c)[<=1]: <> p", "(strategy)"},
        {"saveStrategy(\"f\", s)", "(saveStrategy)"},
        {"maxPr[<=1]: <> p", "(maxPr)"},
        {"p --> q under s", "(under)"},
        {"sat: Scenario", "(sat:)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *found = parsed(cases[i][0]);
        cr_expect(strstr(found, "[unsupported]") && strstr(found, cases[i][1]), "%s: %s", cases[i][0], found);
    }
}

static const char *split(const char *text)
{
    const char *shown = "";
    FOR_EACH (query, split_queries(text, strlen(text)))
        shown = format("%s%d:%s;", shown, span_line(query->span), show_span(query->span));
    return shown;
}

Test(queries, a_file_has_one_to_a_line)
{
    EXPECT_TEXT(split("\xEF\xBB\xBF// head\r\n\r\nE<> a // tail\r\n/* x\ny */\nA[] b"), "3:E<> a;6:A[] b;");
    EXPECT_TEXT(split("E<> a \\ \n && b\nE<> c /*\n*/ && d\n"), "1:E<> a \\ && b;3:E<> c /* */ && d;");
    EXPECT_TEXT(split("/* only */\n// comments"), "");
    EXPECT_TEXT(faults(), "");
}

Test(queries, a_fault_stays_in_its_own_query)
{
    const char *text = "E<> \"(\nA[] a \\\n && b\n/* open\nE<> c";
    const SyntaxQueryText *queries = split_queries(text, strlen(text));
    cr_expect_null(parse_stored_query(queries->span, false));
    EXPECT_TEXT(show_expressions(parse_stored_query(queries->next->span, false)->predicate), "(a && b)");
    cr_expect_null(parse_stored_query(queries->next->next->span, false));
    EXPECT_TEXT(faults(), ":4:1: unterminated comment");
}
