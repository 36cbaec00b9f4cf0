#include "output/phrases.h"

#include "output/append.h"

void write_location(GString *out, const Process *process, int location)
{
    g_string_append(out, process->name);
    g_string_append_c(out, '.');
    append_without(out, process->syntax->locations[location].name, "", ' ');
}

void write_edge_ends(GString *out, const Network *network, const Edge *edge)
{
    write_location(out, network_process(network, edge->process), edge->source);
    g_string_append(out, "->");
    write_location(out, network_process(network, edge->process), edge->target);
}

void write_edge(GString *out, Legend *legend, const Edge *edge)
{
    const Labels *labels = legend_labels(legend, edge);
    const char *pieces[] = {" { ", labels->guard, ", ", labels->sync, ", ", labels->update, " }"};
    write_edge_ends(out, legend->network, edge);
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++)
        g_string_append(out, pieces[i]);
}

/* After a blank, unless it is the first thing since `start`. */
static void write_left_side(GString *out, size_t start, const Cell *cell)
{
    if (out->len > start)
        g_string_append_c(out, ' ');
    g_string_append(out, cell->name);
    g_string_append_c(out, '=');
}

void write_variables(GString *out, const Legend *legend, const ZonalTrace *trace, const TraceState *state,
                     const TraceState *unless_as_in)
{
    size_t start = out->len;
    for (int i = 0; i < legend->integer_count; i++) {
        const Cell *cell = &legend->integers[i];
        int32_t value = state->memory[cell->address];
        if (!is_tracked(trace, cell) || (unless_as_in && unless_as_in->memory[cell->address] == value))
            continue;
        write_left_side(out, start, cell);
        append_integer(out, value);
    }
}

void write_clocks(GString *out, const Legend *legend, const ZonalTrace *trace, const TraceState *state,
                  int64_t delay)
{
    size_t start = out->len;
    for (int i = 0; i < legend->clock_count; i++) {
        if (!is_tracked(trace, &legend->clocks[i]))
            continue;
        write_left_side(out, start, &legend->clocks[i]);
        append_rational(out, trace_value(state, i + 1, delay), trace->denominator);
    }
}

void write_constraints(GString *out, const Legend *legend, const Bound *zone)
{
    const char *separator = "";
    int dimension = legend->clock_count + 1;
    for (int plus = 0; plus < dimension; plus++)
        for (int minus = 0; minus < dimension; minus++) {
            Bound bound = zone[minus * dimension + plus];
            if (plus == minus || bound == BOUND_INFINITY || (plus == 0 && bound == BOUND_ZERO))
                continue;
            g_string_append(out, separator);
            g_string_append(out, legend->clocks[(plus ? plus : minus) - 1].name);
            if (plus && minus)
                g_string_append(g_string_append_c(out, '-'), legend->clocks[minus - 1].name);
            g_string_append_c(out, plus ? '<' : '>');
            if (bound_is_weak(bound))
                g_string_append_c(out, '=');
            append_integer(out, plus ? bound_value(bound) : -bound_value(bound));
            separator = " and ";
        }
}

const char *ending_in_words(const ZonalTrace *trace)
{
    switch (trace->end) {
    case END_ERROR: return "the error occurs here";
    case END_LOOP: return "back at the start of the loop, which repeats for ever";
    case END_IDLE: return "time passes for ever";
    case END_TIME_LOCK: return "time-lock: no action will ever be possible, and time cannot diverge";
    default: return NULL;
    }
}
