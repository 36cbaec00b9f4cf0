/* The three formats, well formed and not. */
#include "support.h"

#include <string.h>

static const char model[] =
    "clock x; int[0,9] n; chan c;"
    "process P() { state a, b; branchpoint fork; init a; trans a -> fork { guard x > 1 && x < 2; sync c!; },"
    "  fork -> b { assign n = 1; }, b -> a { select i : int[2,3]; guard x == 3; assign n = i; }; }"
    "process Q() { state a, b; init a; trans a -> b { sync c?; }, b -> a { guard x < 1; }; } system P, Q;";

static const char json[] =
    "{'format': 'zonal-trace', 'version': 1, 'query': {'formula': 'E<> n == 3', 'verdict': 'satisfied'},"
    " 'steps': [{'edges': [], 'delay': '3/2'},"
    "  {'edges': [{'process': 'P', 'target': 'b', 'parts': [{'index': 0}, {'index': 1}]},"
    "             {'process': 'Q', 'parts': [{'index': 0}]}], 'delay': '6/4',"
    "   'state': {'time': '9/6', 'locations': {'Q': 'b'}, 'variables': {'n': 1}, 'clocks': {'x': '3/2'}}},"
    "  {'edges': [{'process': 'P', 'parts': [{'index': 2, 'select': {'i': 3}}]}], 'delay': '0'}],"
    " 'ending': {'kind': 'goal'}}";

static const char xtr[] = "0 0 \n.\n0 1 0\n.\n.\n0 \n.\n"
                          "1 1 \n.\n0 1 -1\n.\n.\n1 \n.\n0 1 ; 0 0 ; 1 0 ; .\n"
                          "0 1 \n.\n0 1 -6\n.\n.\n3 \n.\n0 2 3 ; .\n.\n";

static const char uctr[] =
    "{'init': {'locs': [0, 0], 'vars': [0], 'clocks': [0.0, 0.0, 0.0]}, 'transitions': ["
    " {'delay': 1.1000000000000003, 'state': {'locs': [1, 1], 'vars': [1], 'clocks': [0.0, 1.1, 1.1]}, "
    "'edges': ["
    "  {'parts': [{'procnum': 0, 'eid': 0, 'sel_vals': []}, {'procnum': 0, 'eid': 1, 'sel_vals': []}]},"
    "  {'parts': [{'procnum': 1, 'eid': 0, 'sel_vals': []}]}]},"
    " {'delay': 1.9000000000000001, 'state': {'locs': [0, 1], 'vars': [3], 'clocks': [0.0, 3.0, 3.0]}, "
    "'edges': ["
    "  {'parts': [{'procnum': 0, 'eid': 2, 'sel_vals': [3]}]}]}]}";

static void expect_edit(const char *file, const char *old, const char *new, ZonalReplayOutcome outcome,
                        long step, const char *message)
{
    g_autoptr(GString) edited = g_string_new(file);
    cr_assert_eq(g_string_replace(edited, old, new, 1), 1, "%s", old);
    expect_file(model, g_strdelimit(edited->str, "'", '"'), outcome, step, message);
}

#define CONFIRMED ZONAL_REPLAY_CONFIRMED, NO_STEP, NULL
#define REJECTED ZONAL_REPLAY_REJECTED
#define UNREADABLE ZONAL_REPLAY_UNREADABLE

Test(files, unknown_members_are_ignored)
{
    expect_edit(json, "'steps'", "'remark': [1], 'steps'", CONFIRMED);
}

Test(files, recorded_states_are_checked)
{
    expect_edit(json, "'n': 1", "'n': 2", REJECTED, 1, "n is 1, but the trace says 2");
    expect_edit(json, "'n': 1", "'n': -9223372036854775808", REJECTED, 1, "says -9223372036854775808");
    expect_edit(json, "'Q': 'b'", "'Q': 'a'", REJECTED, 1, "Q.b, but the trace says Q.a");
    expect_edit(json, "'x': '3/2'", "'x': '4/3'", REJECTED, 1, "x is 3/2, but the trace says 4/3");
    expect_edit(json, "'9/6'", "'2'", REJECTED, 1, "the time is 3/2");
    expect_edit(json, "'i': 3", "'i': 2", REJECTED, 2, "does not hold at the end");
}

Test(files, malformed_json_is_explained)
{
    expect_file(model, "", UNREADABLE, NO_STEP, "not a .json, .xtr or .uctr");
    expect_edit(json, "}}", "}", UNREADABLE, NO_STEP, "not valid JSON");
    expect_edit(json, "zonal-trace", "other", UNREADABLE, NO_STEP, "not a trace");
    expect_edit(json, "'version': 1", "'version': 2", UNREADABLE, NO_STEP, "version");
    expect_edit(json, "'ending'", "'end'", UNREADABLE, NO_STEP, "ending");
    expect_edit(json, "'goal'", "'loop', 'step': 3", UNREADABLE, NO_STEP, "does not have");
    expect_edit(json, "'goal'", "'\\u001b[2J'", UNREADABLE, NO_STEP, "' [2J' is not an ending");
    expect_edit(json, "'satisfied'", "'unknown'", UNREADABLE, NO_STEP, "not a verdict");
    expect_edit(json, "n == 3", "m == 3", UNREADABLE, NO_STEP, "does not suit the model");
    expect_edit(json, "'3/2'", "1.5", UNREADABLE, 0, "must be a string");
    expect_edit(json, "'3/2'", "'-1'", UNREADABLE, 0, "must be a string");
    expect_edit(json, "'3/2'", "'3/0'", UNREADABLE, 0, "must be a string");
    expect_edit(json, "'3/2'", "'9223372036854775808'", UNREADABLE, 0, "below 2^63");
    expect_edit(json, "'3/2'", "'1/9223372036854775807'", UNREADABLE, NO_STEP, "overflow");
    expect_edit(json, "'process': 'Q'", "'process': 'R'", UNREADABLE, 1, "no process 'R'");
    expect_edit(json, "'n': 1", "'m': 1", UNREADABLE, 1, "no variable 'm'");
    expect_edit(json, "'target': 'b'", "'target': 'a'", UNREADABLE, 1, "other ends");
    expect_edit(json, ", {'index': 1}", "", UNREADABLE, 1, "can never be taken");
    expect_edit(json, "'index': 2", "'index': 3", UNREADABLE, 2, "no edge number 3");
    expect_edit(json, "'i': 3", "'i': 4", UNREADABLE, 2, "can never be taken");
    expect_edit(json, "'i': 3", "'j': 3", UNREADABLE, 2, "the select 'i'");
}

Test(files, xtr_in_each_layout)
{
    expect_edit(xtr, "0 1 -6", "0 2 -6\n.\n1 2 0", CONFIRMED);
    expect_edit(xtr, "1 1 \n.\n", "1\r\n1\r\n.\r\n", CONFIRMED);
    expect_edit(xtr, "0 1 ; 0 0 ; 1 0 ; .", "0 2\n0 1\n1 1\n.", CONFIRMED);
}

Test(files, faulty_xtr)
{
    expect_edit(xtr, "3 \n", "2 \n", REJECTED, 2, "n is 3, but the trace says 2");
    expect_edit(xtr, "0 2 3 ;", "1 1 ;", REJECTED, 2, "no delays");
    expect_edit(xtr, "0 2 3 ;", "7 2 ;", UNREADABLE, 2, "no process number 7");
    expect_edit(xtr, "1 1 \n", "1 1 1 \n", UNREADABLE, 1, "3 processes");
    expect_edit(xtr, "1 1 \n", "1 2 \n", UNREADABLE, 1, "no location number 2");
    expect_edit(xtr, "0 1 -1\n", "0 1\n", UNREADABLE, 1, "three numbers");
    expect_edit(xtr, "-6", "99999999999999999999", UNREADABLE, 2, "line 18");
    expect_edit(xtr, "3 ; .\n.\n", "3 ; .\n.\nx", UNREADABLE, 2, "the end of the file");
}

Test(files, uctr_survives_rounding_errors_and_no_others)
{
    expect_edit(uctr, "1.9000000000000001", "1.8999999999999997", CONFIRMED);
    expect_edit(uctr, "1.9000000000000001", "1.9001", REJECTED, 2, "guard");
    expect_edit(uctr, "1.1, 1.1", "1.1, 1.2", REJECTED, 1, "x is 11/10");
    expect_edit(uctr, "1.9000000000000001", "-1", UNREADABLE, NO_STEP, "not negative");
    expect_edit(uctr, "1.9000000000000001", "1e300", UNREADABLE, NO_STEP, "overflow");
    expect_edit(uctr, "'vars': [1]", "'vars': [1.5]", UNREADABLE, 1, "list of integers");
    expect_edit(uctr, "'eid': 2", "'id': 2", UNREADABLE, 2, "eid");
}

Test(files, no_truncated_file_replays)
{
    ZonalModel *loaded = load_model(model);
    const char *const files[] = {json, xtr, uctr};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *whole = g_strchomp(g_strdelimit(g_strdup(files[i]), "'", '"'));
        for (size_t length = 0; length < strlen(whole); length++) {
            g_autofree char *start = g_memdup2(whole, length);
            ZonalReplay *replay = zonal_replay_parse(loaded, start, length);
            cr_expect(replay->outcome == UNREADABLE && replay->message, "%.*s", (int)length, whole);
            zonal_replay_free(replay);
        }
    }
    zonal_model_free(loaded);
}

Test(files, a_missing_file_is_reported)
{
    ZonalModel *loaded = load_model(model);
    ZonalReplay *missing = zonal_replay_read(loaded, REPLAY_FOLDER "/missing.json"),
                *folder = zonal_replay_read(loaded, REPLAY_FOLDER);
    cr_expect_str_eq(missing->message, "there is no such file");
    cr_expect_str_eq(folder->message, "it is not a regular file");
    zonal_replay_free(missing);
    zonal_replay_free(folder);
    zonal_model_free(loaded);
}

Test(files, a_byte_order_mark_changes_nothing)
{
    ZonalModel *loaded = load_model(model);
    const char *const files[] = {json, xtr, uctr}, *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(files) * G_N_ELEMENTS(encodings); i++) {
        g_autofree char *text = g_strdelimit(g_strconcat("\uFEFF", files[i / 3], NULL), "'", '"');
        gsize length = 0;
        g_autofree char *bytes = g_convert(text, -1, encodings[i % 3], "UTF-8", NULL, &length, NULL);
        ZonalReplay *replay = zonal_replay_parse(loaded, bytes, length);
        cr_expect(replay->trace && zonal_trace_steps(replay->trace) == 2, "%zu: %s", i, replay->message);
        zonal_replay_free(replay);
    }
    zonal_model_free(loaded);
    expect_file(model, "\xFF\xFE{", UNREADABLE, NO_STEP, "broken UTF-16");
}

Test(files, a_value_that_nothing_checks_is_not_passed_on)
{
    ZonalModel *loaded =
        load_model("int n; process P() { state a; init a; trans a -> a { assign n = 1 / n; }; } system P;");
    g_autofree char *file =
        trace_of("0", "'query': {'formula': 'sup: n', 'verdict': 'error', 'value': '<= 7'},"
                      "'ending': {'kind': 'error'}");
    ZonalReplay *replay = zonal_replay_parse(loaded, file, strlen(file));
    cr_expect(replay->outcome == ZONAL_REPLAY_CONFIRMED && !replay->value);
    zonal_replay_free(replay);
    zonal_model_free(loaded);
}

Test(files, a_malformed_member_is_named)
{
    expect_edit(json, "'Q': 'b'", "'Q': 'c'", UNREADABLE, 1, "location given for Q is none of its own");
    expect_edit(json, "'Q': 'b'", "'Q': 1", UNREADABLE, 1, "location given for Q is none of its own");
    expect_edit(json, "'x': '3/2'", "'x': 1.5", UNREADABLE, 1, "x must be a string");
    expect_edit(json, "{'n': 1}", "[1]", UNREADABLE, 1, "\"variables\" must be an object");
    expect_edit(json, "[{'index': 0}]", "[]", UNREADABLE, 1, "needs a list of parts");
    expect_edit(json, "'edges': [],", "'edges': 0,", UNREADABLE, 0, "\"edges\" must be a list");
    expect_edit(json, "'steps'", "'steps': [], 'old'", UNREADABLE, NO_STEP, "at least the initial step");
    expect_edit(uctr, "0.0, 1.1, 1.1", "0.0, 1.1", UNREADABLE, 1, "a list of 3 numbers");
    expect_edit(uctr, "1.1, 1.1", "1.1, -1", UNREADABLE, 1, "not a number within range");
    expect_edit(uctr, "[{'procnum': 1, 'eid': 0, 'sel_vals': []}]", "[]", UNREADABLE, 1,
                "needs a list of parts");
    expect_edit(uctr, "'transitions'", "'steps'", UNREADABLE, NO_STEP, "\"transitions\" must be a list");
}
