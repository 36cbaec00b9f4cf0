/* Starting a simulation and moving it. */
#include "api/simulation.h"

#include "output/append.h"
#include "simulate/patterns.h"
#include "syntax/syntax.h"
#include "syntax/text.h"
#include "zonal/replay.h"

#include <stdlib.h>
#include <string.h>

/* Appends digits to the number, and multiplies the scale by ten for each. */
static bool read_digits(const char **text, int64_t *number, int64_t *scale)
{
    bool valid = g_ascii_isdigit(**text);
    for (; valid && g_ascii_isdigit(**text); ++*text)
        valid = !__builtin_mul_overflow(*number, 10, number) &&
                !__builtin_add_overflow(*number, **text - '0', number) &&
                (!scale || !__builtin_mul_overflow(*scale, 10, scale));
    return valid;
}

bool zonal_time_parse(const char *text, ZonalTime *time)
{
    int64_t numerator = 0, denominator = 1;
    bool valid = read_digits(&text, &numerator, NULL);
    char mark = *text;
    if (valid && (mark == '.' || mark == '/')) {
        text++;
        denominator = mark == '.';
        valid = mark == '.' ? read_digits(&text, &numerator, &denominator)
                            : read_digits(&text, &denominator, NULL);
    }
    return valid && !*text && denominator > 0 && time_make(numerator, denominator, time);
}

char *zonal_time_text(ZonalTime time)
{
    GString *text = g_string_new(NULL);
    append_rational(text, time.numerator, time.denominator);
    return g_string_free(text, FALSE);
}

Arena *fresh_results(ZonalSimulation *simulation)
{
    arena_free(simulation->earlier_results);
    simulation->earlier_results = simulation->results;
    return simulation->results = arena_new();
}

const ZonalDiagnostic *publish(const ZonalModel *model, const Diagnostic *diagnostic)
{
    if (!diagnostic)
        return NULL;
    ZonalDiagnostic described =
        describe_diagnostic(model->arena, diagnostic->span.source ? model->file : "", *diagnostic);
    return arena_copy(model->arena, &described, sizeof described);
}

#define refuse(simulation, ...)                                                                              \
    publish((simulation)->model, stage_refuse(&(simulation)->core.stage, __VA_ARGS__))

const ZonalDiagnostic *zonal_simulation_start(ZonalModel *model, const ZonalSimulationOptions *options,
                                              ZonalSimulation **simulation)
{
    *simulation = NULL;
    if (model->errors.count > 0)
        return model->errors.items;
    *simulation = g_new0(ZonalSimulation, 1);
    (*simulation)->model = model;
    const Diagnostic *fault = simulation_init(&(*simulation)->core, model->arena, model->network,
                                              options ? *options : (ZonalSimulationOptions){0});
    if (fault)
        g_clear_pointer(simulation, zonal_simulation_free);
    return publish(model, fault);
}

void zonal_simulation_free(ZonalSimulation *simulation)
{
    if (!simulation)
        return;
    simulation_clear(&simulation->core);
    arena_free(simulation->results);
    arena_free(simulation->earlier_results);
    g_clear_pointer(&simulation->trace, trace_free);
    g_free(simulation);
}

const ZonalDiagnostic *zonal_simulation_set_symbolic(ZonalSimulation *simulation, bool symbolic)
{
    return publish(simulation->model, simulation_set_symbolic(&simulation->core, symbolic));
}

const ZonalDiagnostic *zonal_simulation_find(ZonalSimulation *simulation, const char *patterns, size_t *index)
{
    return publish(simulation->model, simulation_find(&simulation->core, patterns, index));
}

static const ZonalDiagnostic *advance(ZonalSimulation *simulation, const ZonalTime *delay, Action action)
{
    ZonalTime reduced = NO_TIME;
    if (delay && simulation->core.options.symbolic)
        return refuse(simulation, "a symbolic state already includes every delay");
    if (delay && (delay->numerator < 0 || delay->denominator <= 0))
        return refuse(simulation, "a delay cannot be negative");
    if (delay)
        time_make(delay->numerator, delay->denominator, &reduced);
    return publish(simulation->model, simulation_advance(&simulation->core, reduced, action));
}

const ZonalDiagnostic *zonal_simulation_take(ZonalSimulation *simulation, size_t index,
                                             const ZonalTime *delay)
{
    Simulation *core = &simulation->core;
    const Menu *menu = simulation_menu(core);
    guint count = menu->choices->len;
    if (index >= count)
        return refuse(simulation, "there %s %u enabled transition%s", count == 1 ? "is" : "are", count,
                      count == 1 ? "" : "s");
    const Choice *choice = menu_choice(menu, index);
    ZonalTime earliest = NO_TIME;
    if (delay || core->options.symbolic)
        return advance(simulation, delay, menu_action(menu, choice));
    if (!window_choose(menu_window(menu, choice, 0), stepper_time(core->stepper), NULL, &earliest))
        return refuse(simulation, "its delay needs more than nine decimals, and must be given");
    return advance(simulation, &earliest, menu_action(menu, choice));
}

const ZonalDiagnostic *zonal_simulation_delay(ZonalSimulation *simulation, ZonalTime delay)
{
    return advance(simulation, &delay, (Action){0});
}

const ZonalDiagnostic *zonal_simulation_go_to(ZonalSimulation *simulation, size_t step)
{
    const History *history = &simulation->core.history;
    bool to_end = step == ZONAL_END_OF_RUN;
    if (!to_end && step > history->length)
        return refuse(simulation, "the run ends in step %zu", history->length);
    return publish(simulation->model, simulation_seek(&simulation->core, to_end ? history->length : step,
                                                      to_end ? history->last_delay : NO_TIME));
}

void zonal_simulation_seed(ZonalSimulation *simulation, uint32_t seed)
{
    simulation->core.random = seed;
}

const Diagnostic *first_complaint(const ZonalSimulation *simulation, const Diagnostics *diagnostics)
{
    return stage_complain(&simulation->core.stage, diagnostics->items->severity, (Span){0}, "%s",
                          diagnostics->items->message);
}

/* The grammar knows a lone expression only as part of a query. */
const Diagnostic *parse_expression(ZonalSimulation *simulation, Diagnostics *diagnostics, const char *text,
                                   SyntaxExpression **expression)
{
    Arena *arena = simulation->model->arena;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Source source = {"expression", "", "", arena_printf(arena, "sup: %s", valid), .first_line = 1};
    const SyntaxQuery *syntax =
        syntax_parse_query(arena, diagnostics, text_span(arena, source), simulation->model->old_syntax);
    if (!syntax)
        return first_complaint(simulation, diagnostics);
    *expression = syntax->items;
    return syntax->items && !syntax->items->next
               ? NULL
               : stage_refuse(&simulation->core.stage, "one expression is expected");
}

static const Diagnostic *build_goal(ZonalSimulation *simulation, const char *text, const Query **goal)
{
    Diagnostics diagnostics = {.arena = simulation->model->arena};
    SyntaxQuery syntax = {.kind = QUERY_POSSIBLY};
    const Diagnostic *fault = parse_expression(simulation, &diagnostics, text, &syntax.predicate);
    if (fault)
        return fault;
    *goal = network_build_query(simulation->model->network, &diagnostics, &syntax);
    return *goal ? NULL : first_complaint(simulation, &diagnostics);
}

const ZonalDiagnostic *zonal_simulation_run(ZonalSimulation *simulation, size_t steps, const char *goal,
                                            ZonalRandomRun *run)
{
    const Query *query = NULL;
    RandomRun result = {0};
    const Diagnostic *fault = goal ? build_goal(simulation, goal, &query) : NULL;
    fault = fault ? fault : simulation_run(&simulation->core, steps, query, &result);
    *run = (ZonalRandomRun){result.steps, result.stop, publish(simulation->model, result.error)};
    return publish(simulation->model, fault);
}

const ZonalDiagnostic *zonal_simulation_load(ZonalSimulation *simulation, const ZonalTrace *trace)
{
    return publish(simulation->model, simulation_load(&simulation->core, trace));
}

/* Its times are doubles, which can blur the order of two instants. */
static bool survives_as_uctr(ZonalModel *model, const ZonalTrace *trace)
{
    char *text = zonal_trace_export(trace, ZONAL_FORMAT_UCTR, ZONAL_CONCRETE);
    ZonalReplay *replay = zonal_replay_parse(model, text, strlen(text));
    bool survives = replay->outcome == ZONAL_REPLAY_CONFIRMED;
    zonal_replay_free(replay);
    free(text);
    return survives;
}

const ZonalDiagnostic *zonal_simulation_trace(ZonalSimulation *simulation, ZonalTraceFormat format,
                                              ZonalTraceView view, const ZonalTrace **trace)
{
    g_clear_pointer(&simulation->trace, trace_free);
    const Diagnostic *fault =
        simulation_trace(&simulation->core, zonal_trace_format_needs_zones(format, view), &simulation->trace);
    if (!fault && format == ZONAL_FORMAT_UCTR && !survives_as_uctr(simulation->model, simulation->trace))
        fault = stage_refuse(&simulation->core.stage,
                             "the doubles of .uctr cannot hold the times of this run, but .json can");
    *trace = fault ? NULL : simulation->trace;
    return publish(simulation->model, fault);
}
