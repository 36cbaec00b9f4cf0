#include "cli/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

void print_plainly(FILE *out, const char *text)
{
    for (; *text; text++)
        putc(g_ascii_iscntrl(*text) ? ' ' : *text, out);
}

void print_note(const Settings *settings, const char *opening, const char *text)
{
    if (settings->no_warnings)
        return;
    fprintf(stderr, "zonal: [note] %s", opening);
    print_plainly(stderr, text);
    fputs(".\n", stderr);
}

/* It repeats what was asked for, in the lines that wrappers skip or search. */
static void print_banner(const Settings *settings)
{
    static const char *const traces[] = {"no", "some", "shortest", "fastest"};
    static const char *const orders[ORDER_COUNT] = {"breadth first", "depth first", "random depth first",
                                                    "optimal first", "random optimal depth first"};
    static const char *const optimisations[] = {"no", "conservative", "aggressive", "extreme"};
    if (settings->no_banner)
        return;
    printf("Options for the verification:\n  Generating %s trace\n  Search order is %s\n"
           "  Using %s space optimisation\n",
           traces[settings->check.trace], orders[MAX(settings->order, 0)],
           optimisations[settings->space_optimisation]);
    if (settings->reuse && settings->check.trace < ZONAL_SHORTEST_TRACE)
        puts("  Using reuse optimisation");
    printf("  Seed is %" PRIu32 "\n  State space representation uses %s with future testing\n"
           "  Using HashMap + Compress integers for discrete state storage\n",
           settings->check.seed,
           settings->representation == 1 ? "minimal constraint systems" : "difference bound matrices");
}

static void print_diagnostic(FILE *out, const ZonalDiagnostic *diagnostic, const char *label)
{
    char *text = zonal_diagnostic_labelled(diagnostic, label);
    fflush(stdout);
    fprintf(out, "%s\n", text);
    free(text);
}

static void print_load_errors(const Settings *settings G_GNUC_UNUSED, ZonalDiagnostics errors)
{
    for (size_t i = 0; i < errors.count; i++)
        print_diagnostic(stderr, &errors.items[i], "error");
}

/* verifyta reads a query file by lines, and goes on to check the type of a member that it has not found. */
static void print_as_verifyta(const Settings *settings, ZonalDiagnostic error)
{
    error.context = error.excerpt = "";
    if (g_strcmp0(error.file, settings->query_file) == 0) {
        error.file = settings->model;
        if (strcmp(error.message, "syntax error: unexpected end of file") == 0)
            error.message = "syntax error: unexpected '\\n'";
    }
    print_diagnostic(stderr, &error, "error");
    if (!g_str_has_prefix(error.message, "has no member named"))
        return;
    error.message = "Type error";
    print_diagnostic(stderr, &error, "error");
}

/* Wrappers match these errors to queries, so a program gets verifyta's words, which name the model even
 * for a fault in the query file. A person gets the true file and the context. */
static void print_error_of_query(const Settings *settings, ZonalDiagnostic error)
{
    if (settings->explain || isatty(STDERR_FILENO))
        print_diagnostic(stderr, &error, "error");
    else
        print_as_verifyta(settings, error);
}

static void print_query_errors(const Settings *settings, const ZonalQuery *query)
{
    for (size_t i = 0; i < query->errors.count; i++)
        print_error_of_query(settings, query->errors.items[i]);
}

static void print_heading(const ZonalQuery *query, size_t index)
{
    if (*query->xpath)
        printf("\nVerifying formula %zu at %s\n", index + 1, query->xpath);
    else
        printf("\nVerifying formula %zu at %s:%d\n", index + 1, query->file, query->line);
}

/* An approximation finds too many runs, which speak against these queries and for the others. */
static bool is_universal(const ZonalQuery *query)
{
    return query->kind == ZONAL_INVARIANTLY || query->kind == ZONAL_EVENTUALLY ||
           query->kind == ZONAL_LEADS_TO || query->kind == ZONAL_LTL;
}

static void print_verdict(const Settings *settings, const ZonalQuery *query, const ZonalResult *result)
{
    switch (result->verdict) {
    case ZONAL_SATISFIED: puts(" -- Formula is satisfied."); break;
    case ZONAL_NOT_SATISFIED: puts(" -- Formula is NOT satisfied."); break;
    case ZONAL_MAYBE:
        printf(" -- Formula MAY %sbe satisfied.\n -- Cause: %s.\n", is_universal(query) ? "NOT " : "",
               result->cause->message);
        break;
    case ZONAL_UNKNOWN:
        printf(" -- Unknown: %s.\n", result->cause->message);
        if (strstr(result->cause->message, "memory"))
            puts("Out of memory.");
        break;
    default:
        puts(result->verdict == ZONAL_UNSUPPORTED ? " -- Unsupported." : " -- Aborted.");
        if (query->errors.count > 0)
            print_query_errors(settings, query);
        else
            print_error_of_query(settings, *result->cause);
    }
}

/* Where no state counts, verifyta gives the opposite end of the range. */
static void print_extreme(bool supremum, const ZonalMeasure *measure, const char *value)
{
    if (extreme_number(value))
        fputs(extreme_number(value), stdout);
    else if (strcmp(value, "none") != 0)
        fputs("∞", stdout);
    else if (measure->is_clock)
        fputs(supremum ? "-∞" : "∞", stdout);
    else
        printf("%" PRId64, supremum ? measure->least : measure->greatest);
}

static void print_extremes(const ZonalQuery *query, const char *const *values)
{
    bool supremum = query->kind == ZONAL_SUPREMUM;
    for (size_t i = 0; i < query->measure_count; i++) {
        fputs(i ? ", " : supremum ? "sup: " : "inf: ", stdout);
        print_extreme(supremum, &query->measures[i], values[i]);
    }
    puts(":");
    for (size_t i = 0; i < query->measure_count; i++) {
        bool strict = values[i][1] == ' ' || strcmp(values[i], "unbounded") == 0;
        printf("%s %c%s ", query->measures[i].text, supremum ? '<' : '>', strict ? "" : "=");
        print_extreme(supremum, &query->measures[i], values[i]);
        putchar('\n');
    }
}

static void print_values(const ZonalQuery *query, const char *const *values)
{
    if (query->kind != ZONAL_BOUNDS)
        print_extremes(query, values);
    for (size_t i = 0; query->kind == ZONAL_BOUNDS && i < query->measure_count; i++) {
        g_autoptr(GString) intervals = g_string_new(values[i]);
        g_string_replace(intervals, "inf", "∞", 0);
        printf("%s: %s\n", query->measures[i].text, intervals->str);
    }
    if (strcmp(values[0], "none") == 0)
        puts(" -- No reachable state meets the condition.");
}

static uint64_t virtual_kibibytes(void)
{
    g_autofree char *pages = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
        return 0;
    return g_ascii_strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) / 1024;
}

static void print_summary(const ZonalStatistics *statistics)
{
    uint64_t resident = statistics->peak_bytes / 1024, mapped = virtual_kibibytes();
    printf(" -- States stored : %" PRIu64 " states\n -- States explored : %" PRIu64 " states\n"
           " -- CPU user time used : %.0f ms\n -- Virtual memory used : %" PRIu64 " KiB\n"
           " -- Resident memory used : %" PRIu64 " KiB\n",
           statistics->stored, statistics->explored, 1000 * statistics->seconds, MAX(mapped, resident),
           resident);
    g_autofree char *reductions = list_reductions(statistics->reductions);
    if (*reductions)
        printf(" -- Reductions used : %s\n", reductions);
}

static void print_trace(const Settings *settings, const Outcome *outcome)
{
    const ZonalTrace *trace = outcome->result->trace;
    if (outcome->result->no_trace)
        printf(" -- No trace: %s.\n", outcome->result->no_trace);
    if (outcome->file)
        printf(" -- Writing witness trace to %s\n", outcome->file);
    if (outcome->xtr_file)
        printf(" -- Writing witness trace to %s\n", outcome->xtr_file);
    if (outcome->xml_file)
        printf("XMLTrace outputted to: %s\n", outcome->xml_file);
    if (!trace || settings->trace_out || settings->report || settings->xtr_prefix || settings->xml_prefix)
        return;
    char *text = zonal_trace_export(trace, ZONAL_FORMAT_TEXT, (ZonalTraceView)settings->view);
    if (!text)
        text = zonal_trace_text(trace);
    puts(" -- Showing witness trace:");
    fputs(text, stdout);
    free(text);
}

static void print_outcome(const Settings *settings, const Outcome *outcome)
{
    const ZonalQuery *query = outcome->query;
    const ZonalResult *result = outcome->result;
    print_heading(query, result->query);
    print_verdict(settings, query, result);
    if (result->value_count > 0)
        print_values(query, result->values);
    if (outcome->unexpected)
        printf(" -- Unexpected: the expected result is '%s'.\n",
               query->expected_value ? query->expected_value : verdict_name(query->expected));
    if (settings->summary)
        print_summary(&result->statistics);
    print_trace(settings, outcome);
}

static void print_finding(const ZonalFinding *finding)
{
    print_diagnostic(stdout, &finding->diagnostic, finding->name);
}

const Reporter text_reporter = {print_banner, print_load_errors, print_query_errors, print_outcome,
                                print_finding};
