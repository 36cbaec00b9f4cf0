#include "cli/lts/session.h"

#include "cli/export.h"
#include "cli/loading.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdlib.h>

/* Commas in parentheses belong to the name, as in P(1,2).done. */
static void split_names(const char *list, GPtrArray *names)
{
    int depth = 0;
    for (const char *begin = list, *at = list;; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at && (*at != ',' || depth > 0))
            continue;
        g_autofree char *name = g_strstrip(g_strndup(begin, (size_t)(at - begin)));
        if (*name)
            g_ptr_array_add(names, g_steal_pointer(&name));
        if (!*at)
            return;
        begin = at + 1;
    }
}

/* With NULL at the end. */
static GPtrArray *names_in(const GPtrArray *lists)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lists->len; i++)
        split_names(lists->pdata[i], names);
    g_ptr_array_add(names, NULL);
    return names;
}

static bool open_subject(LtsSession *session, int side, const char *path)
{
    ZonalModel *model = session->models[side] =
        has_extension(path, ".aut") ? NULL : read_model(session->settings, path);
    session->subjects[side] = (ZonalSubject){model, path};
    if (!model || zonal_model_errors(model).count == 0)
        return true;
    reporter_for(session->settings)->load_errors(session->settings, zonal_model_errors(model));
    return false;
}

bool lts_session_open(LtsSession *session, const Settings *settings)
{
    *session = (LtsSession){settings, .visible = names_in(settings->visible), names_in(settings->observed),
                            .options = settings->check};
    session->interface = (ZonalInterface){(const char *const *)session->visible->pdata,
                                          (const char *const *)session->observed->pdata};
    progress_attach(&session->progress, &session->options, !settings->no_progress);
    if (settings->mpi)
        return !refuse_request(settings, "transition systems are not spread over ranks; leave out --mpi");
    return open_subject(session, 0, settings->model) &&
           (!settings->second_file || open_subject(session, 1, settings->second_file));
}

void lts_session_clear(LtsSession *session)
{
    zonal_model_free(session->models[0]);
    zonal_model_free(session->models[1]);
    g_clear_pointer(&session->visible, g_ptr_array_unref);
    g_clear_pointer(&session->observed, g_ptr_array_unref);
}

int refuse_request(const Settings *settings, const char *message)
{
    ZonalDiagnostic cause = plain_diagnostic("", message);
    return report_failure(settings, ZONAL_LOAD_ERROR, &cause);
}

int report_failure(const Settings *settings, ZonalVerdict verdict, const ZonalDiagnostic *cause)
{
    char *text = zonal_diagnostic_labelled(cause, verdict == ZONAL_UNKNOWN ? "unknown" : "error");
    if (settings->json) {
        json_t *object = json_result(verdict);
        json_object_set_new(object, "message", json_text(*cause->file ? text : cause->message));
        print_json_line(object);
    } else {
        fprintf(stderr, "%s%s\n", *cause->file ? "" : "zonal: ", text);
    }
    free(text);
    return EXIT_FAILURE;
}

json_t *json_size(ZonalLtsSize size)
{
    return json_pack("{s:I, s:I}", "states", (json_int_t)size.states, "transitions",
                     (json_int_t)size.transitions);
}

json_t *json_result(ZonalVerdict verdict)
{
    return json_pack("{s:s, s:s*}", "result", verdict_name(verdict), "stage", verdict_stage(verdict));
}

void print_json_with_cost(json_t *object, double seconds, uint64_t peak_bytes)
{
    json_object_set_new(object, "seconds", json_real(seconds));
    json_object_set_new(object, "peak_bytes", json_integer((json_int_t)peak_bytes));
    print_json_line(object);
}

void print_cost(double seconds, uint64_t peak_bytes)
{
    printf("It took %.2f s and %" PRIu64 " MiB.\n", seconds, peak_bytes >> 20);
}

void print_size(ZonalLtsSize size)
{
    printf("%" PRIu64 " state%s and %" PRIu64 " transition%s", size.states, size.states == 1 ? "" : "s",
           size.transitions, size.transitions == 1 ? "" : "s");
}
