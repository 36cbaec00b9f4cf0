/* Files as people have them, and files that could exhaust the machine. tests/models/limits has the models
 * that are merely too large. */
#include "support.h"

#include <sys/socket.h>
#include <unistd.h>

SUITE(bad_input);

#define IDLE "process P() { state s; init s; } system P;"
#define BODY(declaration)                                                                                    \
    "<nta><declaration>" declaration "</declaration><template><name>P</name><location id='a'>"               \
    "<label kind='invariant'/></location><init ref='a'/></template><system>system P;</system>"               \
    "<queries><query><formula/></query><query><formula>sup: n</formula></query></queries></nta>"

static void write_encoded(const char *name, const char *text, const char *encoding)
{
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
    cr_assert(bytes && g_file_set_contents(name, bytes, (gssize)length, NULL));
}

static char *repeated(const char *text, int count)
{
    GString *all = g_string_new(NULL);
    while (count-- > 0)
        g_string_append(all, text);
    return g_string_free(all, FALSE);
}

Test(bad_input, every_way_to_save_a_model_gives_the_same_answer)
{
    static const char *const files[][3] = {
        {"mark.xml", "UTF-8",
         "\xEF\xBB\xBF<?xml version='1.0'?>\r\n" BODY("// a\r\nint n = 3 &lt; 4 ? 7 : 0;")},
        {"wide.xml", "UTF-16", "<?xml version='1.0' encoding='UTF-16'?>" BODY("int n = 7; // größe")},
        {"latin.xml", "ISO-8859-1",
         "<?xml version='1.0' encoding='ISO-8859-1'?>" BODY("int n = 7; // größe")},
        {"GRÖSSE.XML", "UTF-8",
         "<!DOCTYPE nta SYSTEM 'absent.dtd'>" BODY("<![CDATA[int n = 3 < 4 ?]]> &#55; : 0;")},
        {"windows.xml", "WINDOWS-1252",
         "<?xml version='1.0' encoding='windows-1252'?>" BODY("int n = 7; // “5 €”")},
        {"kanji.xml", "SHIFT_JIS", "<?xml version='1.0' encoding='Shift_JIS'?>" BODY("int n = 7; // 時計")},
        {"pasted.xml", "UTF-8", "\r\n  <?xml version='1.0' encoding='utf8'?>" BODY("int n = 7; // größe")},
        {"unmarked.xml", "UTF-16LE", "\n" BODY("int n = 7;")},
        {"wide.xta", "UTF-16", "int n = 7; // größe\r\n" IDLE},
        {"latin.xta", "ISO-8859-1", "int n = 7; // größe\r" IDLE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_encoded(files[i][0], files[i][2], files[i][1]);
        expect_part(printed("%s --query 'sup: n'", files[i][0]), "n <= 7");
        expect_part(zonal_reading(files[i][0], "- --query 'sup: n'").out, "n <= 7");
    }
}

Test(bad_input, a_query_file_may_be_saved_in_any_way_too)
{
    write_file("M.XTA", "int n = 7;" IDLE);
    write_encoded("M.Q", "\r\n// größe\r\nsup: n\r\n\r\n", "UTF-16");
    expect_part(printed("M.XTA"), "Verifying formula 1 at M.Q:3\n -- Formula is satisfied.\nsup: 7:");
}

Test(bad_input, standard_input_may_be_a_socket)
{
    int ends[2];
    cr_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    cr_assert(write(ends[1], IDLE, strlen(IDLE)) == (ssize_t)strlen(IDLE) && close(ends[1]) == 0);
    expect_part(shell("\"$0\" - --query 'E<> P.s'").out, "Formula is satisfied");
}

Test(bad_input, the_cause_of_a_slip_is_named)
{
    static const char *const cases[][2] = {
        {"int\u00A0n;" IDLE, "non-breaking space (U+00A0)"},
        {"const string s = “a”;" IDLE, "curly quote (U+201C)"},
        {"int count; int n = coutn;" IDLE, "the nearest name is 'count'"},
        {"typedef int id_t; ID_t n;" IDLE, "the nearest name is 'id_t'"},
        {"const struct { int length; } r = {1}; int n = r.lenght;" IDLE, "the nearest name is 'length'"},
        {"process P() { state idler, idle; init Idle; } system P;", "the nearest name is 'idle'"},
        {"clock x; process P() { state a; init a; trans a -> a { guard x = 1; }; } system P;",
         "'==' compares"},
        {BODY("int n = 1 < 2;"), "a bare < or &"},
        {BODY("// gr\xF6\xDF"), "not in the declared encoding"},
        {"<?xml version='1.0' encoding='runes'?><nta/>", "cannot be decoded as 'runes'"},
        {"\n\n<?xml version='1.0'?>\n<nta></a>", "line 4, column 8: mismatched tag"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("m", cases[i][0]);
        expect_refusal(zonal("m"), cases[i][1]);
    }
}

Test(bad_input, a_slip_on_the_command_line_gets_a_hint)
{
    write_file("m.xta", "process P() { state idle; init idle; } system P;");
    expect_refusal(zonal("m.xta --query 'E<> idle'"), "a query writes 'P.idle'");
    expect_refusal(zonal("m.xta --query P.idle"), "needs A[], E<>, A<> or E[] before it");
    expect_refusal(zonal("m.xta 'E<> P.idle'"), "a formula goes after --query");
    expect_refusal(zonal("m.xta --without simmetry"), "symmetry");
}

Test(bad_input, a_name_is_read_without_the_spaces_around_it)
{
    write_xml_model("\u00A0there\u00A0 ", "");
    expect_part(printed("m.xml --query 'E<> P.there'"), "Formula is satisfied");
}

Test(bad_input, an_endless_file_is_refused)
{
    expect_refusal(zonal("/dev/zero"), "larger than 256 MiB");
}

Test(bad_input, entities_neither_read_files_nor_fill_the_memory)
{
    write_file("other.txt", "int n;");
    write_file("m.xml", "<!DOCTYPE nta [<!ENTITY e SYSTEM 'other.txt'>]>" BODY("&e;"));
    expect_refusal(zonal("m.xml"), "the external entity 'other.txt' is not loaded");
    g_autoptr(GString) bomb = g_string_new("<!DOCTYPE nta [<!ENTITY e0 '    '>");
    for (int level = 1; level <= 40; level++)
        g_string_append_printf(bomb, "<!ENTITY e%d '&e%d;&e%d;'>", level, level - 1, level - 1);
    write_file("m.xml", g_string_append(bomb, "]>" BODY("&e40;"))->str);
    expect_refusal(zonal("m.xml"), "amplification");
}

Test(bad_input, entities_cannot_multiply_a_large_file)
{
    g_autofree char *blanks = g_strnfill(1 << 20, ' '), *uses = repeated("&e;", 20);
    g_autofree char *text = g_strdup_printf("<!DOCTYPE nta [<!ENTITY e '%s'>]>" BODY("%s"), blanks, uses);
    write_file("m.xml", text);
    expect_refusal(zonal("m.xml"), "amplification");
}

Test(bad_input, a_file_that_is_cut_short_anywhere_is_an_error)
{
    static const char whole[] = BODY("int n;");
    for (size_t length = 0; length < strlen(whole); length += 23) {
        cr_assert(g_file_set_contents("m.xml", whole, (gssize)length, NULL));
        expect_refusal(zonal("m.xml"), "[error]");
    }
}

Test(bad_input, deep_nesting_is_refused)
{
    g_autofree char *elements = repeated("<nta>", 100000), *parentheses = repeated("(", 100000);
    write_file("m.xml", elements);
    expect_refusal(zonal("m.xml"), "nested deeper than 100 levels");
    g_autofree char *text = g_strconcat("int n = ", parentheses, NULL);
    write_file("m.xta", text);
    expect_refusal(zonal("m.xta"), "nested too deeply");
}

Test(bad_input, the_successors_of_one_state_count_against_the_memory_limit)
{
    write_file("m.xta", "int n[50000]; process P() { state s; init s; trans s -> s { select i : int[0,49999];"
                        "assign n[i] = n[0] - 30000; }; } system P;");
    expect_part(zonal("m.xta --no-reductions --memory-limit 50M --query 'E<> n[1] > 0'").out,
                "the memory limit was reached");
}

Test(bad_input, a_zone_that_would_not_fit_is_not_made)
{
    write_file("m.xta", "process P(const int[1,6000] i) { clock x; state a { x <= 2 }; init a;"
                        "trans a -> a { guard x >= 1; assign x = 0; }; } system P;");
    g_setenv("ASAN_OPTIONS", "quarantine_size_mb=0", TRUE); /* or the peak counts what has been freed */
    const char *out = zonal("m.xta --json --memory-limit 100M --query 'A[] not deadlock'").out;
    expect_part(out, "the memory limit was reached");
    cr_expect_lt(g_ascii_strtoll(strchr(strstr(out, "peak_bytes"), ':') + 1, NULL, 10), 200 << 20, "%s", out);
}

Test(bad_input, a_closed_pipe_and_a_full_disk_are_reported)
{
    write_file(
        "m.xta",
        "int n; process P() { state s; init s; trans s -> s { guard n < 9000; assign n++; }; } system P;");
#define LONG_TRACE "\"$0\" m.xta -t1 --query 'E<> n == 9000' "
    expect_part(shell(LONG_TRACE "| true").err, "the pipe is closed");
    expect_refusal(shell(LONG_TRACE "> /dev/full"), "No space left");
    write_file("t.txt", "earlier");
    Output output = shell("ulimit -f 64; " LONG_TRACE "--trace-out t.txt");
    cr_expect_eq(output.status, 1);
    expect_part(output.err, "cannot write a trace to 't.txt'");
    expect_refusal(shell("ulimit -f 64; \"$0\" lts m.xta -o t.aut"), "cannot write 't.aut'");
    expect_text(files(), "door.xta m.xta t.txt");
    expect_text(read_file("t.txt"), "earlier");
}
