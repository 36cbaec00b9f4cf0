#include "cli/option_table.h"

#include "cli/sweep.h"

#include <math.h>
#include <string.h>

static void *field_of(Settings *settings, const Option *option)
{
    return (char *)settings + option->offset;
}

static bool set_flag(Settings *settings, const Option *option, const char *argument G_GNUC_UNUSED)
{
    *(bool *)field_of(settings, option) = true;
    return true;
}

static bool set_text(Settings *settings, const Option *option, const char *argument)
{
    *(const char **)field_of(settings, option) = argument;
    return true;
}

static bool set_number(Settings *settings, const Option *option, const char *argument)
{
    gint64 number = option->least;
    if (option->argument &&
        !g_ascii_string_to_signed(argument, 10, option->least, option->most, &number, NULL))
        return false;
    *(int *)field_of(settings, option) = (int)number;
    return true;
}

/* Scripts pass the time, which may have more than 32 bits. */
static bool set_seed(Settings *settings, const Option *option G_GNUC_UNUSED, const char *argument)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(argument, 10, INT64_MIN, INT64_MAX, &number, NULL))
        return false;
    settings->check.seed = (uint32_t)number;
    return true;
}

static bool add_text(Settings *settings, const Option *option, const char *argument)
{
    g_ptr_array_add(*(GPtrArray **)field_of(settings, option), (void *)argument);
    return true;
}

static bool set_relation(Settings *settings, const Option *option, const char *argument)
{
    for (int relation = ZONAL_STRONG; relation <= option->most; relation++)
        if (strcmp(argument, zonal_relation_name(relation)) == 0) {
            *(ZonalRelation *)field_of(settings, option) = relation;
            return true;
        }
    return false;
}

/* A bare number is verifyta's -D, which bears only on statistical checking. */
static bool add_constant(Settings *settings, const Option *option G_GNUC_UNUSED, const char *argument)
{
    char *end = NULL;
    g_ascii_strtod(argument, &end);
    return (end > argument && !*end) || sweep_add(&settings->sweep, argument);
}

static unsigned reduction_named(const char *name)
{
    unsigned reduction = 1;
    while (reduction & ZONAL_ALL_REDUCTIONS && strcmp(name, zonal_reduction_name(reduction)) != 0)
        reduction *= 2;
    return reduction;
}

static bool add_reductions(Settings *settings, const Option *option, const char *argument)
{
    g_auto(GStrv) names = g_strsplit(argument, ",", 0);
    unsigned named = 0;
    for (char **name = names; *name; name++)
        named |= reduction_named(g_strstrip(*name));
    bool known = named <= ZONAL_ALL_REDUCTIONS;
    if (!known) {
        g_autofree char *all = list_reductions(ZONAL_ALL_REDUCTIONS);
        fprintf(stderr, "zonal: the reductions are %s\n", all);
    }
    *(unsigned *)field_of(settings, option) |= known ? named : 0;
    return known;
}

/* A positive number, times the factor of one of the `units`; the first is meant where none is written. */
static double read_quantity(const char *text, const char *units, const double *factors)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    const char *unit = *end ? strchr(units, g_ascii_tolower(*end)) : units;
    bool bytes = strchr(units, 'k') != NULL;
    bool ends = !*end || !end[1] ||
                (bytes && (!g_ascii_strcasecmp(end + 1, "B") || !g_ascii_strcasecmp(end + 1, "iB")));
    return unit && ends && isfinite(number) && number > 0 ? number * factors[unit - units] : 0;
}

static bool set_time(Settings *settings, const Option *option, const char *argument)
{
    double *seconds = field_of(settings, option);
    *seconds = read_quantity(argument, "smh", (double[]){1, 60, 3600});
    return *seconds > 0;
}

static bool set_memory_limit(Settings *settings, const Option *option G_GNUC_UNUSED, const char *argument)
{
    double bytes = read_quantity(argument, "mkgt", (double[]){0x1p20, 0x1p10, 0x1p30, 0x1p40});
    settings->check.memory_limit = (size_t)fmin(bytes, 0x1p60);
    return settings->check.memory_limit > 0;
}

// clang-format off
#define FIELD(setter, field) .set = (setter), .offset = offsetof(Settings, field)
#define FLAG(field) NULL, FIELD(set_flag, field)
#define NUMBER(field, from, to) FIELD(set_number, field), .least = (from), .most = (to)
#define SHORTHAND(field, value) NULL, NUMBER(field, value, value)
#define INERT(letter, name) {letter, name, "VALUE", .storable = true}
#define INERT_FLAG(letter, name) {letter, name, NULL, .storable = true}

const Option option_table[] = {
    {0, "query", "FORMULA", FIELD(add_text, formulas), .help = "check this formula instead of the stored ones; may be repeated"},
    {0, "query-index", "K", NUMBER(query_index, 0, INT32_MAX), .help = "check only query K, counted from 0"},
    {'D', "define", "NAME=N[..M]", add_constant, .help = "set a global constant; with a range, print a table of all values"},
    {0, "expect", FLAG(expect), .help = "exit with 2 unless each verdict is the recorded one, or satisfied"},
    {0, "non-zeno", FLAG(check.non_zeno), .help = "in A<>, E[], --> and LTL, count only runs in which time diverges"},

    {'t', "diagnostic", "0|1|2", NUMBER(diagnostic, NO_DIAGNOSTIC, 2), .storable = true,
     .help = "give a trace: 0 some, 1 of the fewest steps, 2 of the least time"},
    {'y', "post-symbolic", SHORTHAND(view, ZONAL_POST_STABLE), .help = "show zones instead of clock values"},
    {'Y', "pre-symbolic", SHORTHAND(view, ZONAL_PRE_STABLE),
     .help = "likewise, cut to where the rest of the trace can follow"},
    {0, "trace-out", "FILE", FIELD(set_text, trace_out),
     .help = "write the trace as .html, .txt, .json, .xtr, .xml, .uctr, .vcd or .dot"},
    {0, "report", "FILE", FIELD(set_text, report), .help = "write all verdicts, costs and traces to one .html page"},
    {'f', "prefix", "PREFIX", FIELD(set_text, xtr_prefix), .help = "write the trace of query N as XTR to PREFIX-N"},
    {'X', "save-trace", "PREFIX", FIELD(set_text, xml_prefix), .help = "write the Kth trace as XML to PREFIXK.xml"},
    {0, "output", "FILE", FIELD(set_text, output), .help = "the file that a subcommand writes; there also -o"},
    {0, "template", "NAME", FIELD(set_text, template_name), .help = "draw only this template"},

    {'o', "search-order", "0..4", NUMBER(order, 0, ORDER_COUNT - 1), .storable = true,
     .help = "0 breadth first, 1 depth, 2 random depth, 3 and 4 optimal"},
    {'b', NULL, SHORTHAND(order, 0), .storable = true, .help = "the same as -o0"},
    {'d', NULL, SHORTHAND(order, 1), .storable = true, .help = "the same as -o1"},
    {'r', "seed", "N", set_seed, .storable = true, .help = "seed the random order and the walks (default 0)"},
    {0, "exploration", "0|1", NUMBER(exploration, 0, 1), .storable = true,
     .help = "1 answers E<> and A[] by random walks alone, which prove nothing"},
    {0, "rdepth", "N", NUMBER(check.walk_depth, 0, INT32_MAX), .help = "take at most N steps in one walk"},
    {0, "rtimeout", "TIME", FIELD(set_time, check.walk_time), .help = "end walks alone after so long (default 300s)"},
    {0, "threads", "N", NUMBER(check.threads, 1, 4096), .help = "use at most N threads (default: one for each core)"},
    {0, "mpi", FLAG(mpi), .help = "spread the states over the ranks that mpirun has started"},
    {0, "no-reductions", SHORTHAND(check.without, ZONAL_ALL_REDUCTIONS), .help = "visit every reachable discrete state"},
    {0, "without", "NAMES", FIELD(add_reductions, check.without), .help = "switch off these reductions, separated by commas"},
    {0, "eager", "NAMES", FIELD(add_reductions, check.eager), .help = "use these from the first state on, wherever they are sound"},
    {0, "time-limit", "TIME", FIELD(set_time, check.time_limit), .help = "give up on a search after so long: 90, 90s, 5m, 2h"},
    {0, "memory-limit", "SIZE", set_memory_limit,
     .help = "or once states take so much: 500, 500M, 8G (default 80% of all)"},

    {0, "symbolic", FLAG(symbolic), .help = "simulate with zones, and not with exact clock values"},
    {0, "visible", "CHANNELS", FIELD(add_text, visible), .commands = "lts and compare",
     .help = "show these channels, with the environment as their partner"},
    {0, "observe", "CHANNELS", FIELD(add_text, observed), .commands = "lts and compare",
     .help = "show these channels, which synchronise within the model"},
    {0, "minimise", "RELATION", FIELD(set_relation, minimise), .most = ZONAL_WEAK, .commands = "lts",
     .help = "write the quotient: strong, branching or weak"},
    {0, "zone-graph", FLAG(zone_graph), .commands = "lts", .help = "write the zone graph, which keeps only the traces"},
    {0, "relation", "RELATION", FIELD(set_relation, relation), .most = ZONAL_FAILURES_DIVERGENCES, .commands = "compare",
     .help = "strong, branching, weak, traces, failures or failures-divergences"},
    {0, "both-ways", FLAG(both_ways), .commands = "compare", .help = "each system must refine the other"},

    {0, "json", FLAG(json), .help = "print one JSON object for each result, and nothing else"},
    {0, "explain", FLAG(explain), .help = "give each error its context even if stderr is not a terminal"},
    {'u', "summary", FLAG(summary), .help = "print states, time and memory after each verdict"},
    {'q', "nosummary", FLAG(no_banner), .help = "do not print the options first"},
    {'s', "silence-progress", FLAG(no_progress), .help = "do not show progress on a terminal"},
    {'W', NULL, FLAG(no_warnings), .help = "do not show warnings on a terminal"},
    {'h', "help", FLAG(help), .help = "print this help"},
    {0, "manual-page", FLAG(manual_page), .help = "print it as a manual page, for man -l -"},
    {'v', "version", FLAG(version), .help = "print the version"},

    /* These only show in the banner: the one exact engine serves every storage scheme and approximation. */
    {'S', "statespace-consumption", "0..3", NUMBER(space_optimisation, 0, 3), .storable = true},
    {0, "state-representation", "0..3", NUMBER(representation, 0, 3), .storable = true},
    {'C', NULL, SHORTHAND(representation, 0), .storable = true},
    {'Z', NULL, SHORTHAND(representation, 2), .storable = true},
    {'A', NULL, SHORTHAND(representation, 3), .storable = true},
    {'T', "reuse-statespace", FLAG(reuse), .storable = true},

    INERT('n', "extrapolation"), INERT('H', "hashtable-size"), INERT(0, "discrete-representation"),
    INERT(0, "random-semantics"), INERT(0, "rand-heur"),
    INERT('x', "save-document"), INERT('O', "simulation-format"), INERT('G', "fmu"),
    INERT(0, "test-alpha"), INERT('k', "key"), INERT('l', "lease"), INERT_FLAG(0, "lease-request"),
    INERT_FLAG(0, "lease-install"), INERT_FLAG(0, "stdc-version"),

    /* Statistical checking. */
    INERT('p', "lower-delta"), INERT('P', "upper-delta"), INERT('a', "alpha"), INERT('B', "beta"),
    INERT('E', "epsilon"), INERT('i', "u0"), INERT('j', "u1"), INERT('w', "histogram-bar-width"),
    INERT(0, "histogram-bar-count"), INERT('c', "parametric-comp"), INERT_FLAG('V', "smc-coverage"),
    INERT('R', "resolution"), INERT(0, "discretization"), INERT(0, "truncation-error"),
    INERT(0, "truncation-time-error"), INERT('L', "probability-log"), INERT('F', "sampling-time"),

    /* Games and learning. */
    INERT(0, "backwards-order"), INERT(0, "priority-order"), INERT(0, "strategy-store"),
    INERT(0, "generate-strategy"), INERT(0, "learning-method"), INERT(0, "good-runs"), INERT(0, "total-runs"),
    INERT(0, "runs-pr-state"), INERT(0, "eval-runs"), INERT(0, "max-iterations"), INERT(0, "max-imitation"),
    INERT(0, "reset-no-better"), INERT(0, "max-reset-learning"), INERT(0, "filter"),
    INERT(0, "random-search-limit"), INERT(0, "deterministic-search-limit"), INERT(0, "qlearning-alpha"),
    INERT(0, "split-upper-t"), INERT(0, "split-lower-t"), INERT(0, "split-ks"), INERT(0, "split-filter-rate"),
    INERT(0, "split-filter-val"), INERT(0, "discount"), INERT(0, "indifference-smoothing"),
    INERT(0, "indifference-scale"),

    /* It changes what updates mean, so to pass over it could give a wrong verdict. */
    {'M', "modest", NULL, .refusal = "Modest's semantics of updates is not supported"},
};
// clang-format on

const int option_count = G_N_ELEMENTS(option_table);
