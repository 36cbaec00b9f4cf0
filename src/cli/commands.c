#include "cli/commands.h"

#include "cli/export.h"
#include "cli/loading.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <stdlib.h>

typedef struct {
    Settings settings; /* with the options that the model stores for all queries */
    const Reporter *reporter;
    const ZonalModel *model;
    size_t first, end; /* the queries that are asked for */
    ProgressLine progress;
    ZonalPage *report; /* for --report, or NULL */
    int trace_count;
    bool failed, has_findings;
} Run;

bool has_formula(const ZonalModel *model)
{
    for (size_t i = 0; i < zonal_model_query_count(model); i++)
        if (*zonal_model_query(model, i)->formula)
            return true;
    return false;
}

static void run_start(Run *run, const Settings *settings, const ZonalModel *model)
{
    *run = (Run){settings_with_stored(settings, zonal_model_options(model)), reporter_for(settings), model,
                 .end = zonal_model_query_count(model)};
    progress_attach(&run->progress, &run->settings.check, !settings->no_progress);
}

static int exit_status(const Run *run)
{
    return run->failed ? EXIT_FAILURE : run->has_findings ? EXIT_FINDINGS : EXIT_SUCCESS;
}

/* Of all the queries that are at fault. One that is merely unsupported is not. */
static bool report_faulty_queries(const Run *run)
{
    bool any = false;
    for (size_t index = run->first; index < run->end; index++) {
        const ZonalQuery *query = zonal_model_query(run->model, index);
        bool faulty = false;
        for (size_t i = 0; i < query->errors.count; i++)
            faulty |= !query->errors.items[i].unsupported;
        if (faulty)
            run->reporter->query_errors(&run->settings, query);
        any |= faulty;
    }
    return any;
}

/* Checking */

static bool is_expected(const ZonalQuery *query, const ZonalResult *result)
{
    if ((result->verdict == ZONAL_LOAD_ERROR ? ZONAL_RUN_ERROR : result->verdict) != query->expected)
        return false;
    if (!query->expected_value || result->value_count == 0)
        return !query->expected_value;
    return strcmp(query->expected_value, result->values[0]) == 0 ||
           g_strcmp0(query->expected_value, extreme_number(result->values[0])) == 0;
}

/* The first trace gets the name that was asked for, and each later one its query's number before the dot. */
static char *trace_out_name(const Run *run, size_t number)
{
    const char *path = run->settings.trace_out, *extension = strrchr(path, '.');
    return run->trace_count == 1
               ? g_strdup(path)
               : g_strdup_printf("%.*s-%zu%s", (int)(extension - path), path, number, extension);
}

/* Returns the path if that succeeds, and otherwise frees it. */
static char *save_trace(Run *run, const ZonalResult *result, ZonalTraceFormat format, char *path)
{
    if (export_result(&run->settings, run->model, result, format, path))
        return path;
    run->failed = true;
    g_free(path);
    return NULL;
}

static void save_traces(Run *run, Outcome *outcome)
{
    const ZonalResult *result = outcome->result;
    size_t number = result->query + 1;
    const Settings *settings = &run->settings;
    ZonalTraceFormat format = ZONAL_FORMAT_TEXT;
    run->trace_count++;
    if (settings->trace_out && zonal_trace_format_for(settings->trace_out, &format))
        outcome->file = save_trace(run, result, format, trace_out_name(run, number));
    if (settings->xtr_prefix)
        outcome->xtr_file = save_trace(run, result, ZONAL_FORMAT_XTR,
                                       g_strdup_printf("%s-%zu", settings->xtr_prefix, number));
    if (settings->xml_prefix)
        outcome->xml_file = save_trace(run, result, ZONAL_FORMAT_XML,
                                       g_strdup_printf("%s%d.xml", settings->xml_prefix, run->trace_count));
}

static void take_result(const ZonalResult *result, void *user)
{
    Run *run = user;
    const ZonalQuery *query = zonal_model_query(run->model, result->query);
    Outcome outcome = {query, result, .unexpected = run->settings.expect && !is_expected(query, result)};
    progress_erase(&run->progress);
    if (result->trace)
        save_traces(run, &outcome);
    if (run->report)
        zonal_page_add(run->report, result);
    run->reporter->outcome(&run->settings, &outcome);
    fflush(stdout);
    run->failed |= !run->settings.expect && result->verdict > ZONAL_MAYBE;
    run->has_findings |= outcome.unexpected;
    g_free(outcome.file);
    g_free(outcome.xtr_file);
    g_free(outcome.xml_file);
}

/* NULL if there are queries to check. */
static char *choose_queries(Run *run)
{
    int index = run->settings.query_index;
    if (index < 0)
        return has_formula(run->model) ? NULL
                                       : g_strdup("there are no queries; give a query file or --query");
    const ZonalQuery *query = zonal_model_query(run->model, (size_t)index);
    if (!query || !*query->formula)
        return g_strdup_printf(query ? "query %d is empty (there are %zu, counted from 0)"
                                     : "there is no query %d (there are %zu, counted from 0)",
                               index, run->end);
    run->first = (size_t)index;
    run->end = run->first + 1;
    return NULL;
}

static bool search_alike(const ZonalOptions *left, const ZonalOptions *right)
{
    return left->trace == right->trace && left->order == right->order && left->seed == right->seed &&
           left->eager == right->eager;
}

/* Neighbours with the same options go to the library together, so that they can share a search. */
static void check_queries(Run *run)
{
    ZonalOptions pending = run->settings.check;
    size_t start = run->first;
    for (size_t index = start; index < run->end; index++) {
        ZonalOptions own =
            settings_with_stored(&run->settings, zonal_model_query(run->model, index)->options).check;
        if (search_alike(&own, &pending))
            continue;
        zonal_check(run->model, start, index - start, &pending, take_result, run);
        pending = own;
        start = index;
    }
    zonal_check(run->model, start, run->end - start, &pending, take_result, run);
}

static int print_intermediate(const ZonalModel *model)
{
    char *text = zonal_model_intermediate(model);
    fputs(text, stdout);
    free(text);
    return EXIT_SUCCESS;
}

int check_command(const Settings *settings, ZonalModel *model)
{
    if (is_switched_on("UPPAAL_COMPILE_ONLY"))
        return print_intermediate(model);
    Run run;
    run_start(&run, settings, model);
    g_autofree char *refusal = choose_queries(&run);
    if (refusal) {
        ZonalDiagnostic error = plain_diagnostic(settings->model, refusal);
        run.reporter->load_errors(settings, (ZonalDiagnostics){&error, 1});
        return EXIT_FAILURE;
    }
    /* verifyta runs no query if one is faulty. The JSON line, --expect and --report account for each by
     * itself. */
    if (!settings->json && !settings->expect && !settings->report && report_faulty_queries(&run))
        return EXIT_FAILURE;
    if ((settings->xtr_prefix || settings->xml_prefix) && run.settings.check.trace == ZONAL_NO_TRACE)
        warn(settings, "-f and -X need -t");
    if (run.reporter->begin)
        run.reporter->begin(&run.settings);
    run.report = settings->report ? zonal_page_new(model) : NULL;
    check_queries(&run);
    if (run.report && !(settings->check.cluster && settings->check.cluster->rank > 0))
        run.failed |= !export_text(settings, "a report", settings->report, zonal_page_html(run.report));
    zonal_page_free(run.report);
    return exit_status(&run);
}

/* Lint */

static void take_finding(const ZonalFinding *finding, void *user)
{
    Run *run = user;
    progress_erase(&run->progress);
    run->reporter->finding(finding);
    run->failed |= finding->kind == ZONAL_LINT_INCOMPLETE;
    run->has_findings = true;
}

int lint_command(const Settings *settings, ZonalModel *model)
{
    Run run;
    run_start(&run, settings, model);
    run.failed = report_faulty_queries(&run);
    run.settings.check.trace = ZONAL_NO_TRACE;
    zonal_lint(model, &run.settings.check, take_finding, &run);
    progress_erase(&run.progress);
    return exit_status(&run);
}
