#include "compare.h"

#include "grammar.h"
#include "ranks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_DISCRETE_STATES = 3 };

static const char *const verdict_names[] = {"satisfied",   "not-satisfied", "maybe",         "unknown",
                                            "unsupported", "load-error",    "run-time-error"};

static const char rejection[] = "the model or the query is rejected";

typedef struct {
    char *model;
    const char *queries; /* inside the same allocation */
} Texts;

/* A case as both checkers have it, for all its runs. */
typedef struct {
    const Case *subject;
    int most_regions;
    Report report;
    Report least_times; /* to each witness; computed when first needed */
    ZonalModel *model;
    ZonalModel *copy; /* for replaying */
    char **formulas;
} Bench;

/* One run of zonal against the report. It keeps the first disagreement. */
typedef struct {
    Bench *bench;
    Run run;
    Tally *tally;
    int answered;
    unsigned reductions;   /* those that zonal used */
    const char *complaint; /* a constant, so that shrinking can keep to the same one */
    char *details, *trace_details;
} Trial;

static Texts split(const Case *subject, int64_t scale)
{
    char *model = derivation_text(subject->derivation, scale), *heading = strstr(model, QUERIES_HEADING);
    *heading = '\0';
    return (Texts){model, heading + strlen(QUERIES_HEADING)};
}

void print_heading(const Case *subject, const char *complaint)
{
    printf("// --family %s --seed %" PRIu32 ": %s\n", family_name(subject->family), subject->seed, complaint);
}

void print_case(const Case *subject)
{
    Texts texts = split(subject, subject->scale);
    printf("%s/* Queries%s\n%s*/\n\n", texts.model, subject->non_zeno ? " (non-Zeno)" : "", texts.queries);
    g_free(texts.model);
}

static Bench bench_new(const Case *subject, int most_regions)
{
    Texts plain = split(subject, 1), scaled = split(subject, subject->scale);
    ReferenceOptions options = {subject->non_zeno, most_regions, subject->scale};
    Bench bench = {subject,
                   most_regions,
                   reference_check(plain.model, plain.queries, options),
                   .model = zonal_model_parse("random.xta", scaled.model, strlen(scaled.model), NULL),
                   .copy = zonal_model_parse("random.xta", scaled.model, strlen(scaled.model), NULL),
                   .formulas = g_strsplit(scaled.queries, "\n", 0)};
    g_free(plain.model);
    g_free(scaled.model);
    return bench;
}

static void bench_clear(Bench *bench)
{
    report_clear(&bench->report);
    report_clear(&bench->least_times);
    zonal_model_free(bench->model);
    zonal_model_free(bench->copy);
    g_strfreev(bench->formulas);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

/* Grows with the set of values that a sup or an inf admits. */
static int64_t looseness(const char *value)
{
    if (strcmp(value, "none") == 0 || strcmp(value, "unbounded") == 0)
        return *value == 'n' ? INT64_MIN : INT64_MAX;
    return (*value == '<' ? 2 : -2) * strtoll(value + 2, NULL, 10) + (value[1] == '=');
}

/* In halves, so that an open end is an odd number. */
typedef struct {
    double first, last;
} Interval;

/* Reads the next one of a value of `bounds`, and moves past it. */
static bool take_interval(const char **text, Interval *interval)
{
    const char *start = strpbrk(*text, "[(");
    if (!start)
        return false;
    char *end = NULL;
    interval->first = 2 * g_ascii_strtod(start + 1, &end) + (*start == '(');
    interval->last = 2 * g_ascii_strtod(end + 1, &end);
    interval->last -= *end == ')';
    *text = end;
    return true;
}

static bool has_interval(const char *value, Interval wanted)
{
    for (Interval interval; take_interval(&value, &interval);)
        if (interval.first <= wanted.first && wanted.last <= interval.last)
            return true;
    return false;
}

static bool admits(QueryKind kind, const char *value, const char *reached)
{
    if (kind != QUERY_BOUNDS)
        return looseness(value) >= looseness(reached);
    for (Interval interval; take_interval(&reached, &interval);)
        if (!has_interval(value, interval))
            return false;
    return true;
}

static const char *judge_values(const Trial *trial, const Answer *answer, const ZonalResult *result)
{
    bool exact = result->verdict == ZONAL_SATISFIED && !trial->bench->report.partial;
    if (result->value_count != g_strv_length(answer->values))
        return "wrong number of values";
    for (size_t i = 0; i < result->value_count; i++) {
        if (exact && strcmp(result->values[i], answer->values[i]) != 0)
            return "wrong value";
        if (!exact && !admits(answer->kind, result->values[i], answer->values[i]))
            return "a bound excludes a value that is reached";
    }
    return NULL;
}

static const char *judge_verdict(const Trial *trial, const Answer *answer, ZonalVerdict verdict)
{
    switch (verdict) {
    case ZONAL_SATISFIED:
    case ZONAL_NOT_SATISFIED:
        if (answer->allowed & (verdict == ZONAL_SATISFIED ? ALLOW_SATISFIED : ALLOW_NOT_SATISFIED))
            return NULL;
        return answer->allowed == ALLOW_ERROR ? "an error is hidden" : "wrong verdict";
    case ZONAL_RUN_ERROR: return answer->allowed & ALLOW_ERROR ? NULL : "an error is invented";
    case ZONAL_LOAD_ERROR: return trial->bench->report.fails_at_once ? NULL : rejection;
    case ZONAL_MAYBE:
        return trial->bench->subject->stopwatches || answer->endless ? NULL : "maybe, without need";
    default: return "no answer";
    }
}

static bool counts_states(const Trial *trial, const char *formula)
{
    return strcmp(formula, "E<> false") == 0 && trial->run.options.without == ZONAL_ALL_REDUCTIONS &&
           !trial->bench->subject->meta_variables && !trial->bench->subject->stopwatches;
}

static const char *judge_answer(const Trial *trial, const Answer *answer, const ZonalResult *result)
{
    const char *complaint = judge_verdict(trial, answer, result->verdict);
    if (complaint || result->verdict == ZONAL_RUN_ERROR || result->verdict == ZONAL_LOAD_ERROR)
        return complaint;
    if (answer->values)
        return judge_values(trial, answer, result);
    if (counts_states(trial, trial->bench->formulas[trial->answered]) &&
        result->statistics.discrete != (uint64_t)trial->bench->report.discrete)
        return "wrong number of discrete states";
    if (answer->steps < 0 || !result->trace || trial->bench->subject->stopwatches)
        return NULL;
    size_t steps = zonal_trace_steps(result->trace), fewest = answer->steps;
    if (steps < fewest || (steps > fewest && trial->run.options.trace == ZONAL_SHORTEST_TRACE))
        return "wrong length of trace";
    return NULL;
}

/* Each is the infimum of one more clock. A query without a witness is replaced by a cheap one. */
static Report find_least_times(const Bench *bench)
{
    Texts texts = split(bench->subject, 1);
    g_auto(GStrv) unscaled = g_strsplit(texts.queries, "\n", 0);
    g_autofree char *model = g_strconcat("clock elapsed_time;\n", texts.model, NULL);
    g_free(texts.model);
    g_autoptr(GString) queries = g_string_new(NULL);
    for (int i = 0; i < bench->report.answer_count; i++) {
        if (bench->report.answers[i].steps < 0)
            g_string_append(queries, "E<> false\n");
        else
            g_string_append_printf(queries, "inf{%s(%s)}: elapsed_time\n", *unscaled[i] == 'A' ? "!" : "",
                                   unscaled[i] + strlen("E<>"));
    }
    return reference_check(model, queries->str,
                           (ReferenceOptions){false, bench->most_regions, bench->subject->scale});
}

/* NULL if the reference cannot tell. */
static const char *least_time_to_witness(Bench *bench, int query)
{
    Report *times = &bench->least_times;
    if (!times->answers && !times->declined)
        *times = find_least_times(bench);
    return times->declined || times->partial || !times->answers[query].values ? NULL
                                                                              : *times->answers[query].values;
}

static bool has_witness(const Answer *answer, const ZonalResult *result)
{
    if (result->verdict > ZONAL_NOT_SATISFIED)
        return result->verdict == ZONAL_RUN_ERROR;
    if (answer->kind >= QUERY_SUPREMUM && answer->kind != QUERY_LTL)
        return answer->kind != QUERY_BOUNDS && strchr("<>", *result->values[0]);
    bool existential = answer->kind == QUERY_POSSIBLY || answer->kind == QUERY_POTENTIALLY_ALWAYS;
    return existential == (result->verdict == ZONAL_SATISFIED);
}

static const char *judge(Trial *trial, const Answer *answer, const ZonalResult *result)
{
    const char *complaint = judge_answer(trial, answer, result);
    ZonalTraceKind kind = trial->run.options.trace;
    if (complaint || kind == ZONAL_NO_TRACE)
        return complaint;
    if (!result->trace)
        return has_witness(answer, result) && !trial->bench->subject->stopwatches &&
                       !trial->bench->report.fails_at_once
                   ? "no trace"
                   : NULL;
    bool timed = kind == ZONAL_FASTEST_TRACE && answer->steps >= 0;
    const char *least_time = timed ? least_time_to_witness(trial->bench, trial->answered) : NULL;
    TraceTrial replay = {
        trial->bench->copy, &trial->bench->report,       trial->bench->formulas,        trial->answered,
        least_time,         .forges = trial->run.forges, .tally = &trial->tally->traces};
    complaint = judge_trace(&replay, result->trace);
    trial->trace_details = replay.details;
    return complaint;
}

static char *describe(const Trial *trial, const Answer *answer, const ZonalResult *result)
{
    g_autofree char *expected = answer_text(answer);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "// query:     %s\n// reference: %s",
                           trial->bench->formulas[trial->answered], expected);
    if (answer->steps >= 0)
        g_string_append_printf(text, ", %d steps", answer->steps);
    g_string_append_printf(text, ", %d discrete states\n// zonal:     %s", trial->bench->report.discrete,
                           verdict_names[result->verdict]);
    for (size_t i = 0; i < result->value_count; i++)
        g_string_append_printf(text, "; %s", result->values[i]);
    if (result->trace)
        g_string_append_printf(text, ", %zu steps", zonal_trace_steps(result->trace));
    g_string_append_printf(text, ", %" PRIu64 " discrete states\n", result->statistics.discrete);
    if (result->cause)
        g_string_append_printf(text, "// cause:     %s: %s\n", result->cause->message,
                               result->cause->excerpt);
    if (trial->trace_details)
        g_string_append(text, trial->trace_details);
    return g_string_free(text, false);
}

static void receive(const ZonalResult *result, void *user)
{
    Trial *trial = user;
    const Answer *answer = &trial->bench->report.answers[trial->answered];
    trial->reductions |= result->statistics.reductions;
    if (trial->run.kind == RUN_DEFAULT)
        trial->tally->verdicts[answer->kind][result->verdict]++;
    if (!trial->complaint) {
        trial->complaint = judge(trial, answer, result);
        trial->details = trial->complaint ? describe(trial, answer, result) : NULL;
    }
    trial->answered++;
}

/* The same question in LTL, or NULL. For E[] it has the opposite answer. */
static char *restated_in_ltl(QueryKind kind, const char *formula)
{
    const char *arrow = strstr(formula, "-->");
    if (kind == QUERY_LEADS_TO)
        return g_strdup_printf("LTL [] ((%.*s) imply <> (%s))", (int)(arrow - formula), formula,
                               arrow + strlen("-->"));
    if (kind == QUERY_EVENTUALLY || kind == QUERY_POTENTIALLY_ALWAYS)
        return g_strdup_printf("LTL <> %s(%s)", kind == QUERY_EVENTUALLY ? "" : "!", formula + strlen("A<>"));
    return NULL;
}

/* A formula that is true whatever the model does needs no state, and so meets no error. */
static void receive_twin(const ZonalResult *result, void *user)
{
    Trial *trial = user;
    Answer answer = trial->bench->report.answers[trial->answered];
    ZonalResult twin = *result;
    if (answer.kind == QUERY_POTENTIALLY_ALWAYS && twin.verdict <= ZONAL_NOT_SATISFIED)
        twin.verdict = twin.verdict == ZONAL_SATISFIED ? ZONAL_NOT_SATISFIED : ZONAL_SATISFIED;
    trial->tally->twins++;
    bool only_error_is_proved =
        answer.allowed == ALLOW_ERROR || (trial->bench->report.partial && answer.allowed & ALLOW_ERROR);
    if (judge_verdict(trial, &answer, twin.verdict) &&
        !(result->verdict == ZONAL_SATISFIED && result->statistics.explored == 0 && only_error_is_proved)) {
        trial->complaint = "the same query in LTL has another answer";
        trial->details = describe(trial, &answer, &twin);
    }
}

/* Those with clocks are left out, since LTL refuses them. */
static void check_twins(Trial *trial)
{
    Bench *bench = trial->bench;
    for (int i = 0;
         i < bench->report.answer_count && !trial->complaint && !zonal_model_errors(bench->model).count;
         i++) {
        g_autofree char *formula = restated_in_ltl(bench->report.answers[i].kind, bench->formulas[i]);
        if (!formula)
            continue;
        zonal_model_clear_queries(bench->model);
        zonal_model_add_query(bench->model, formula);
        ZonalDiagnostics errors = zonal_model_query(bench->model, 0)->errors;
        trial->answered = i;
        if (errors.count == 0 || !strstr(errors.items->message, "an LTL formula cannot test"))
            zonal_check(bench->model, 0, 1, &trial->run.options, receive_twin, trial);
    }
}

static void check_queries(Trial *trial, int first, int count)
{
    ZonalModel *model = trial->bench->model;
    ZonalDiagnostics errors = zonal_model_errors(model);
    if (errors.count > 0) {
        ZonalVerdict verdict = errors.items->unsupported ? ZONAL_UNSUPPORTED : ZONAL_LOAD_ERROR;
        for (int i = 0; i < count; i++)
            receive(&(ZonalResult){.verdict = verdict, .cause = errors.items}, trial);
        return;
    }
    zonal_model_clear_queries(model);
    for (int i = first; i < first + count; i++)
        zonal_model_add_query(model, trial->bench->formulas[i]);
    check_on_ranks(trial->run.ranks, model, count, &trial->run.options, receive, trial);
    g_assert_cmpint(trial->answered, ==, first + count);
}

/* The caller frees the details. */
static Trial try_engine(Bench *bench, Run run, Tally *tally)
{
    Trial trial = {.bench = bench, .run = run, .tally = tally};
    int count = bench->report.answer_count, batch = run.alone ? 1 : count;
    for (int first = 0; first < count && !trial.complaint; first += batch)
        check_queries(&trial, first, batch);
    if (run.kind == RUN_DEFAULT || run.kind == RUN_ALL_EAGER)
        check_twins(&trial);
    g_free(trial.trace_details);
    return trial;
}

typedef struct {
    Case subject;
    int most_regions;
    Run run;
    const char *complaint;
    char *details; /* of the smallest failure so far */
} Failure;

static bool still_fails(const char *derivation, void *user)
{
    Failure *failure = user;
    Case variant = failure->subject;
    variant.derivation = (char *)derivation;
    g_auto(Bench) bench = bench_new(&variant, failure->most_regions);
    if (bench.report.declined)
        return false;
    Trial trial = try_engine(&bench, failure->run, &(Tally){0});
    bool same = trial.complaint == failure->complaint;
    g_free(same ? failure->details : trial.details);
    if (same)
        failure->details = trial.details;
    return same;
}

static void print_failure(Failure failure)
{
    /* Shrinking makes ill-formed models too, and would turn a wrong rejection into a right one. */
    g_autofree char *smallest = failure.complaint == rejection
                                    ? g_strdup(failure.subject.derivation)
                                    : derivation_shrink(failure.subject.derivation, still_fails, &failure);
    g_autofree char *options = run_text(&failure.run);
    print_heading(&failure.subject, failure.complaint);
    printf("// options:   %s\n%s", options, failure.details);
    failure.subject.derivation = smallest;
    print_case(&failure.subject);
    g_free(failure.details);
}

static void count_reductions(FamilyTally *family, unsigned used)
{
    for (int i = 0; i < REDUCTION_COUNT; i++)
        family->reduced[i] += used >> i & 1;
}

void compare_case(const Case *subject, int most_regions, Spread spread, Tally *tally)
{
    g_auto(Bench) bench = bench_new(subject, most_regions);
    FamilyTally *family = &tally->families[subject->family];
    family->cases++;
    if (bench.report.declined) {
        family->declined++;
        return;
    }
    family->trivial += bench.report.discrete < FEW_DISCRETE_STATES;
    family->discrete += bench.report.discrete;
    family->regions += bench.report.regions;
    g_autoptr(GRand) random = g_rand_new_with_seed(~subject->seed);
    unsigned used = 0;
    for (RunKind kind = 0; kind < RUN_COUNT; kind++) {
        Trial trial = try_engine(&bench, choose_run(subject, kind, spread, random), tally);
        used |= trial.reductions;
        if (trial.complaint) {
            print_failure((Failure){*subject, most_regions, trial.run, trial.complaint, trial.details});
            tally->failures++;
            break;
        }
    }
    count_reductions(family, used);
}
