/* Why the edges of a deadlocked state cannot fire. */
#include "support.h"

#include <string.h>

static char *exported_again(const char *text, const char *run)
{
    ZonalModel *model = load_model(text);
    g_autofree char *file = trace_of(run, "'ending': {'kind': 'goal'}");
    ZonalReplay *replay = zonal_replay_parse(model, file, strlen(file));
    cr_assert(replay->trace, "%s", replay->message);
    char *json = zonal_trace_export(replay->trace, ZONAL_FORMAT_JSON, ZONAL_CONCRETE);
    zonal_replay_free(replay);
    zonal_model_free(model);
    return json;
}

static void expect_reason(const char *json, int edge, const char *reason)
{
    g_autofree char *entry = g_strdup_printf("[{\"index\": %d}]}, \"reason\": \"%s\"", edge, reason);
    cr_expect(strstr(json, entry), "%s is not in %s", entry, json);
}

static const char stuck[] =
    "clock x; int n; chan c, d; process P() { state a {x <= 4}, b {x <= 1}; init a; trans"
    " a -> a { guard x > 1 && n > 0; assign n--; }, a -> a { guard x > 4; }, a -> a { guard x < 2; },"
    " a -> a { sync c!; }, a -> a { sync d?; }, a -> b { }; } system P;";

Test(blocked, each_edge_has_its_reason)
{
    g_autofree char *json = exported_again(stuck, "2");
    expect_reason(json, 0, "its guard is false");
    expect_reason(json, 1, "time cannot pass until its clock guard holds");
    expect_reason(json, 2, "its clock guard can no longer hold");
    expect_reason(json, 3, "no process can receive");
    expect_reason(json, 4, "no process can send");
    expect_reason(json, 5, "an invariant would not hold afterwards");
}

Test(blocked, a_committed_process_holds_up_the_others)
{
    g_autofree char *json = exported_again("process P() { state a; commit a; init a; }"
                                           "process Q() { state a; init a; trans a -> a {}; } system P, Q;",
                                           "0");
    expect_reason(json, 0, "another process is in a committed location");
}

Test(blocked, nothing_is_listed_while_an_action_is_possible)
{
    g_autofree char *json = exported_again(stuck, "3/2");
    cr_expect_null(strstr(json, "blocked"));
}

/* The query's bound variable needs memory that the trace's states lack. */
Test(blocked, a_query_may_be_added_between_the_trace_and_its_export)
{
    g_autofree char *text = g_strconcat("int wide[300000];", stuck, NULL);
    ZonalModel *model = load_model(text);
    g_autofree char *file = trace_of("2", "'ending': {'kind': 'goal'}");
    ZonalReplay *replay = zonal_replay_parse(model, file, strlen(file));
    for (int i = 0; i < 50; i++)
        zonal_model_add_query(model, "E<> forall (i : int[0,299999]) wide[i] == 0");
    g_autofree char *json = zonal_trace_export(replay->trace, ZONAL_FORMAT_JSON, ZONAL_CONCRETE);
    expect_reason(json, 0, "its guard is false");
    zonal_replay_free(replay);
    zonal_model_free(model);
}
