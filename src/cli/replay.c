#include "cli/replay.h"

#include "cli/export.h"
#include "cli/report.h"
#include "zonal/replay.h"

#include <stdlib.h>

static void print_problem(const char *file, const ZonalReplay *replay)
{
    g_autofree char *step = replay->step < 0 ? g_strdup("") : g_strdup_printf("step %ld: ", replay->step);
    g_autofree char *message = g_strconcat(step, replay->message, NULL);
    ZonalDiagnostic problem = plain_diagnostic(file, message);
    char *text = zonal_diagnostic_text(&problem);
    fprintf(stderr, "%s\n", text);
    free(text);
}

static void print_confirmation(const ZonalReplay *replay)
{
    size_t steps = zonal_trace_steps(replay->trace);
    printf("The trace is a run of %zu step%s.\n", steps, steps == 1 ? "" : "s");
    if (!replay->formula)
        return;
    if (replay->verdict == ZONAL_RUN_ERROR)
        printf("It shows a run-time error in: ");
    else if (replay->value)
        printf("It reaches the value %s of: ", replay->value);
    else
        printf("It shows that this is %ssatisfied: ", replay->verdict == ZONAL_NOT_SATISFIED ? "NOT " : "");
    print_plainly(stdout, replay->formula);
    putchar('\n');
}

static void print_json(const ZonalReplay *replay)
{
    static const char *const outcomes[] = {[ZONAL_REPLAY_CONFIRMED] = "confirmed",
                                           [ZONAL_REPLAY_REJECTED] = "rejected",
                                           [ZONAL_REPLAY_UNREADABLE] = "unreadable"};
    const char *outcome = outcomes[replay->outcome];
    if (replay->outcome != ZONAL_REPLAY_CONFIRMED)
        print_json_line(json_pack("{s:s, s:o*, s:o}", "result", outcome, "step",
                                  replay->step < 0 ? NULL : json_integer(replay->step), "message",
                                  json_text(replay->message)));
    else
        print_json_line(json_pack("{s:s, s:I, s:s*, s:s*, s:s*}", "result", outcome, "steps",
                                  (json_int_t)zonal_trace_steps(replay->trace), "formula", replay->formula,
                                  "verdict", replay->formula ? verdict_name(replay->verdict) : NULL, "value",
                                  replay->value));
}

static bool convert(const Settings *settings, const ZonalReplay *replay)
{
    if (settings->trace_out)
        return export_trace(settings, replay->trace, settings->trace_out);
    if (replay->from_uppaal && !settings->json) {
        char *text = zonal_trace_text(replay->trace);
        fputs(text, stdout);
        free(text);
    }
    return true;
}

int replay_command(const Settings *settings, ZonalModel *model)
{
    ZonalReplay *replay =
        zonal_replay_read_within(model, settings->second_file, settings->check.memory_limit);
    if (settings->json)
        print_json(replay);
    else if (replay->outcome == ZONAL_REPLAY_CONFIRMED)
        print_confirmation(replay);
    else
        print_problem(settings->second_file, replay);
    bool succeeded = replay->outcome == ZONAL_REPLAY_CONFIRMED && convert(settings, replay);
    zonal_replay_free(replay);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
