/* Each kind of finding, and the near miss that must not be reported. */
#include <zonal/lint.h>

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

static void list_finding(const ZonalFinding *finding, void *user)
{
    g_string_append_printf(user, "%s: %s\n", finding->name, finding->diagnostic.message);
}

/* `query` may be NULL. */
static void expect_findings(const char *text, const char *query, const char *expected)
{
    ZonalModel *model = zonal_model_parse("model.xta", text, strlen(text), NULL);
    cr_assert_eq(zonal_model_errors(model).count, 0, "%s", text);
    if (query)
        zonal_model_add_query(model, query);
    g_autoptr(GString) found = g_string_new(NULL);
    zonal_lint(model, NULL, list_finding, found);
    cr_expect_str_eq(found->str, expected, "%s\ngives\n%s", text, found->str);
    zonal_model_free(model);
}

Test(lint, time_locks)
{
    const char *model =
        "clock x; process P() { state a { x <= 5 }, b; init a; trans a -> b { guard x <= %d; }; } system P;";
    g_autofree char *locks = g_strdup_printf(model, 4), *sound = g_strdup_printf(model, 5);
    expect_findings(locks, NULL, "time-lock: a time-lock is reachable in ( P.a )\n");
    expect_findings(sound, NULL, "");
}

Test(lint, zeno_loops)
{
    const char *model =
        "clock x; process P() { state a; init a; trans a -> a { guard x %s; assign x = 0; }; } system P;";
    g_autofree char *hurries = g_strdup_printf(model, "> 0"), *sound = g_strdup_printf(model, ">= 1");
    expect_findings(hurries, NULL, "zeno-loop: P can take this edge infinitely often in bounded time\n");
    expect_findings(sound, NULL, "");
}

Test(lint, parts_that_no_process_of_the_template_uses)
{
    const char *model = "process P(const int[0,%d] id) { state a, b, c; init a; trans a -> b { guard id == "
                        "2; }, b -> c {}; } system P;";
    g_autofree char *dead = g_strdup_printf(model, 1), *sound = g_strdup_printf(model, 2);
    expect_findings(dead, NULL,
                    "unreached-location: the location 'b' is never reached\n"
                    "unreached-location: the location 'c' is never reached\n"
                    "unused-edge: the edge a -> b is never taken\n");
    expect_findings(sound, NULL, "");
}

Test(lint, channels_without_a_partner)
{
    const char *model =
        "%s c; process P() { state a, b; init a; trans a -> b {}, a -> b { sync c%c; }; } system P;";
    g_autofree char *unheard = g_strdup_printf(model, "chan", '!'),
                    *unsent = g_strdup_printf(model, "broadcast chan", '?'),
                    *sound = g_strdup_printf(model, "broadcast chan", '!');
    expect_findings(unheard, NULL, "lonely-channel: no other process receives on this channel\n");
    expect_findings(unsent, NULL, "lonely-channel: no other process sends on this channel\n");
    expect_findings(sound, NULL, "");
}

Test(lint, premises_that_never_hold)
{
    const char *model = "clock x; process P() { state a { x <= 3 }, b; init a; trans a -> b {}; } system P;";
    expect_findings(model, "P.a && x > 3 --> P.b",
                    "idle-premise: the premise never holds, so the query holds trivially\n");
    expect_findings(model, "P.a && x >= 3 --> P.b", "");
}

Test(lint, an_error_hides_what_is_never_reached)
{
    expect_findings(
        "int[0,1] n; process P() { state a, b; init a; trans a -> b { assign n = n + 2; }; } system P;", NULL,
        "incomplete: Assignment of value '2' to variable 'n' is out of range\n");
}
