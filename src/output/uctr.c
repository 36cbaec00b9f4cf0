/* The traces of UPPAAL's concrete simulator: JSON that holds only numbers, with times as doubles. */
#include "output/append.h"
#include "output/formats.h"
#include "output/legend.h"

#include <math.h>
#include <string.h>

typedef struct {
    GString *out;
    const ZonalTrace *trace;
    const Legend *legend;
} Writer;

static void write_time(const Writer *writer, int64_t time)
{
    append_real(writer->out, (double)time / (double)writer->trace->denominator);
    g_string_append_c(writer->out, ',');
}

/* On the time that may be spent in the state, in the trace's units. Without a zone, the delay that it has is
 * all that is known. */
static Bound delay_limit(const Writer *writer, const TraceState *state)
{
    if (!state->zone || state->frozen)
        return bound_make(state->delay, true);
    Bound limit = BOUND_INFINITY;
    for (int clock = 1; clock < writer->trace->clock_count; clock++) {
        Bound upper = state->zone[clock];
        if (upper != BOUND_INFINITY)
            limit =
                MIN(limit, bound_make(bound_value(upper) * writer->trace->denominator - state->values[clock],
                                      bound_is_weak(upper)));
    }
    return limit;
}

static void write_limit(const Writer *writer, Bound limit, int64_t spent)
{
    bool endless = limit == BOUND_INFINITY;
    g_string_append(writer->out, "\"lim\":{\"max\":");
    if (endless)
        g_string_append(writer->out, "1.7976931348623157E308,");
    else
        write_time(writer, bound_value(limit) - spent);
    g_string_append(writer->out, endless || !bound_is_weak(limit) ? "\"strict\":true}" : "\"strict\":false}");
}

static void write_variables(const Writer *writer, const TraceState *state)
{
    const Legend *legend = writer->legend;
    g_string_append(writer->out, "\"vars\":[");
    for (int i = 0; i < legend->integer_count; i++)
        append_item(writer->out, *cell_slot(writer->trace, state, &legend->integers[i]), ',');
    close_list(writer->out, "],\"fpvars\":[");
    for (int i = 0; i < legend->real_count; i++) {
        double value = 0;
        memcpy(&value, cell_slot(writer->trace, state, &legend->reals[i]), sizeof value);
        append_real(writer->out, isfinite(value) ? value : 0);
        g_string_append_c(writer->out, ',');
    }
    close_list(writer->out, "],");
}

static void write_state(const Writer *writer, const TraceState *state, int64_t spent)
{
    g_string_append(writer->out, "{\"locs\":[");
    for (int process = 0; process < legend_process_count(writer->legend); process++)
        append_item(writer->out, location_in(writer->legend, state, process), ',');
    close_list(writer->out, "],");
    write_variables(writer, state);
    g_string_append(writer->out, "\"clocks\":[0.0,");
    write_time(writer, state->time + spent);
    for (int clock = 1; clock < writer->trace->clock_count; clock++)
        write_time(writer, writer->trace->inexact[clock] ? 0 : trace_value(state, clock, spent));
    close_list(writer->out, "],");
    write_limit(writer, delay_limit(writer, state), spent);
    g_string_append_c(writer->out, '}');
}

static void write_edge(GString *out, const Network *network, const Edge *edge)
{
    g_string_append(out, "{\"parts\":[");
    for (const EdgePart *part = edge->parts; part; part = part->earlier) {
        append_item(g_string_append(out, "{\"procnum\":"), edge->process, ',');
        append_item(g_string_append(out, "\"eid\":"), edge_number(network, edge, part), ',');
        g_string_append(out, "\"sel_vals\":[");
        const int32_t *value = part->selections;
        FOR_EACH (select, part->syntax->selects)
            append_item(out, *value++, ',');
        close_list(out, "]},");
    }
    close_list(out, "]},");
}

/* The delay of `state`, then the edges into `next`. Without a next state, it is the last delay alone. */
static void write_transition(const Writer *writer, const TraceState *state, const TraceState *next)
{
    g_string_append(writer->out, "{\"delay\":");
    write_time(writer, state->delay);
    g_string_append(writer->out, "\"edges\":[");
    for (int i = 0; next && i < next->edge_count; i++)
        write_edge(writer->out, writer->trace->network, next->edges[i]);
    close_list(writer->out, "],\"state\":");
    write_state(writer, next ? next : state, next ? 0 : state->delay);
    g_string_append(writer->out, "},");
}

void write_trace_uctr(GString *out, const ZonalTrace *trace)
{
    g_autoptr(Legend) legend = legend_new(trace->network);
    Writer writer = {out, trace, legend};
    const TraceState *last = &trace->states[trace->state_count - 1];
    g_string_append(out, "{\"init\":");
    write_state(&writer, trace->states, 0);
    g_string_append(out, ",\"transitions\":[");
    for (const TraceState *state = trace->states; state < last; state++)
        write_transition(&writer, state, state + 1);
    if (last->delay > 0)
        write_transition(&writer, last, NULL);
    close_list(out, "]}");
}
