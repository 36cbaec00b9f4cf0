/* Each location, variable and clock is a list of its changes. So the size grows with what happens and not
 * with the size of a state, and the page finds any value by bisection. */
#include "output/page/run.h"

#include "output/append.h"
#include "output/json.h"
#include "output/phrases.h"
#include "replay/blocked.h"

#include <string.h>

typedef struct {
    GString *out;
    Legend *legend;
    const ZonalTrace *trace;
    GHashTable *edge_numbers;
    json_t *edges;
    const char **channel_names; /* by number */
    bool *queried;              /* by address */
} Writer;

/* Edges */

typedef struct {
    Writer *writer;
    GString *name;
} ChannelNamer;

static bool name_channel(const Type *leaf, int address, void *user)
{
    ChannelNamer *namer = user;
    const Legend *legend = namer->writer->legend;
    if (leaf->kind == TYPE_CHANNEL)
        namer->writer->channel_names[g_array_index(legend->network->memory, int32_t, address)] =
            arena_string(legend->arena, namer->name->str, namer->name->len);
    return true;
}

static void name_channels(Writer *writer)
{
    const Network *network = writer->trace->network;
    g_autoptr(GString) name = g_string_new(NULL);
    for (int number = 0; number < (int)network->variables->len; number++) {
        const Variable *variable = network_variable(network, number);
        if (variable->storage <= STORAGE_STATE && type_holds(variable->type, TYPE_CHANNEL))
            type_visit_leaves(variable->type, variable->address, g_string_assign(name, variable->name),
                              name_channel, &(ChannelNamer){writer, name});
    }
}

static const char *unless(const char *text, const char *absent)
{
    return strcmp(text, absent) == 0 ? NULL : text;
}

static json_t *edge_value(const Writer *writer, const Edge *edge)
{
    const Network *network = writer->trace->network;
    const Labels *labels = legend_labels(writer->legend, edge);
    int channel = edge->channel ? network_only_denoted(network, edge->channel) : -1;
    json_t *parts = json_array();
    for (const EdgePart *part = edge->parts; part; part = part->earlier)
        json_array_append_new(parts, json_integer(edge_number(network, edge, part)));
    return json_pack("{s:i, s:i, s:i, s:o, s:s*, s:s*, s:s*, s:s*}", "process", edge->process, "source",
                     edge->source, "target", edge->target, "parts", parts, "guard",
                     unless(labels->guard, "1"), "sync", edge->channel ? labels->sync : NULL, "update",
                     unless(labels->update, "1"), "channel",
                     channel < 0 ? NULL : writer->channel_names[channel]);
}

static int number_of(const Writer *writer, const Edge *edge)
{
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(writer->edge_numbers, edge, NULL, &number)) {
        number = GINT_TO_POINTER((int)json_array_size(writer->edges));
        g_hash_table_insert(writer->edge_numbers, (void *)edge, number);
        json_array_append_new(writer->edges, edge_value(writer, edge));
    }
    return GPOINTER_TO_INT(number);
}

/* Signals */

static void mark_queried(const Writer *writer, const Expression *expression)
{
    if (!expression)
        return;
    if (expression->kind == EXPRESSION_VARIABLE && expression->variable->storage <= STORAGE_STATE)
        memset(&writer->queried[expression->variable->address + expression->offset], true,
               (size_t)expression->type->slots);
    for (int i = 0; i < expression->count; i++)
        mark_queried(writer, expression->operands[i]);
}

static void mark_query(const Writer *writer, const Query *query)
{
    mark_queried(writer, query->predicate.holds);
    mark_queried(writer, query->consequence.holds);
    for (int i = 0; i < query->measure_count; i++) {
        mark_queried(writer, query->measures[i].clock);
        mark_queried(writer, query->measures[i].amount);
    }
}

/* As a string, since JavaScript's numbers have only 53 bits. */
static void append_time(GString *out, int64_t units)
{
    append_item(g_string_append_c(out, '"'), units, '"');
}

typedef struct {
    const char *kind, *name;
    int process, address;
    int position; /* as in a Cell */
    GString *changes;
} Signal;

static void add_signal(GArray *signals, const char *kind, const Cell *cell)
{
    g_array_append_val(signals, ((Signal){kind, cell->name, cell->process, cell->address, cell->position,
                                          g_string_new(NULL)}));
}

/* The locations, then the variables, then the clocks. */
static GArray *list_signals(const Writer *writer)
{
    const Legend *legend = writer->legend;
    GArray *signals = g_array_new(FALSE, FALSE, sizeof(Signal));
    for (int index = 0; index < legend_process_count(legend); index++) {
        const Process *process = network_process(legend->network, index);
        add_signal(signals, "location",
                   &(Cell){process->name, .process = index, .address = process->location->address});
    }
    for (int i = 0; i < legend->integer_count; i++) {
        const Cell *cell = &legend->integers[i];
        if (is_tracked(writer->trace, cell))
            add_signal(signals, cell->type->kind == TYPE_BOOLEAN ? "boolean" : "integer", cell);
    }
    for (int i = 0; i < legend->clock_count; i++)
        if (is_tracked(writer->trace, &legend->clocks[i]))
            add_signal(signals, "clock", &legend->clocks[i]);
    return signals;
}

static void note_change(const Signal *signal, const TraceState *state, size_t step)
{
    const TraceState *before = step ? state - 1 : NULL;
    int position = signal->position;
    if (position == 0 && (!before || state->memory[signal->address] != before->memory[signal->address])) {
        append_item(signal->changes, (int64_t)step, ',');
        append_item(signal->changes, state->memory[signal->address], ',');
    }
    if (position > 0 && (!before || state->values[position] != trace_value(before, position, before->delay) ||
                         state->stopped[position] != before->stopped[position])) {
        append_item(signal->changes, (int64_t)step, ',');
        append_time(signal->changes, state->values[position]);
        g_string_append(signal->changes, state->stopped[position] ? ",0," : ",1,");
    }
}

static void write_signals(const Writer *writer)
{
    GString *out = g_string_append(writer->out, ",\n\"signals\":[");
    g_autoptr(GArray) signals = list_signals(writer);
    for (size_t step = 0; step < writer->trace->state_count; step++)
        for (guint i = 0; i < signals->len; i++)
            note_change(&g_array_index(signals, Signal, i), &writer->trace->states[step], step);
    for (guint i = 0; i < signals->len; i++) {
        const Signal *signal = &g_array_index(signals, Signal, i);
        write_json_value(out, "\n{\"name\":", json_string(signal->name));
        g_string_append_printf(out, ",\"kind\":\"%s\",\"process\":%d,\"queried\":%s,\"changes\":[",
                               signal->kind, signal->process,
                               writer->queried[signal->address] ? "true" : "false");
        close_list(g_string_append(out, signal->changes->str), "]},");
        g_string_free(signal->changes, TRUE);
    }
    close_list(out, "]");
}

/* The whole */

static void write_steps(const Writer *writer)
{
    const TraceState *first = writer->trace->states, *last = first + writer->trace->state_count - 1;
    GString *out = g_string_append(writer->out, ",\n\"times\":[");
    for (const TraceState *state = first; state <= last; state++) {
        append_time(out, state->time);
        g_string_append_c(out, ',');
    }
    append_time(out, last->time + last->delay);
    g_string_append(out, "],\n\"steps\":[");
    for (const TraceState *state = first; state <= last; state++) {
        g_string_append_c(out, '[');
        for (int i = 0; i < state->edge_count; i++)
            append_item(out, number_of(writer, state->edges[i]), ',');
        close_list(out, "],");
    }
    close_list(out, "]");
}

static json_t *ending_value(const Writer *writer)
{
    const ZonalTrace *trace = writer->trace;
    json_t *reasons = json_array();
    g_autoptr(GArray) blocked = is_about_deadlock(trace) ? trace_blocked_edges(trace) : NULL;
    for (guint i = 0; blocked && i < blocked->len; i++) {
        BlockedEdge entry = g_array_index(blocked, BlockedEdge, i);
        json_array_append_new(
            reasons, json_pack("{s:i, s:s}", "edge", number_of(writer, entry.edge), "reason", entry.reason));
    }
    json_t *ending = json_pack("{s:s*, s:o, s:b}", "words", ending_in_words(trace), "blocked", reasons,
                               "approaches", trace->approaches);
    if (trace->end == END_LOOP)
        json_object_set_new(ending, "loop", json_integer((json_int_t)trace->loop_start));
    if (has_premise(trace))
        json_object_set_new(
            ending, "premise",
            json_pack("{s:I, s:s}", "step", (json_int_t)trace->premise_state, "delay",
                      arena_printf(writer->legend->arena, "%" G_GINT64_FORMAT, trace->premise_delay)));
    return ending;
}

void write_run(GString *out, Legend *legend, const ZonalTrace *trace)
{
    g_autoptr(GHashTable) edge_numbers = g_hash_table_new(NULL, NULL);
    g_autofree const char **channel_names = g_new0(const char *, trace->network->channels->len + 1);
    g_autofree bool *queried = g_new0(bool, trace->network->memory->len + 1);
    Writer writer = {out, legend, trace, edge_numbers, json_array(), channel_names, queried};
    name_channels(&writer);
    if (trace->query)
        mark_query(&writer, trace->query);
    append_time(g_string_append(out, "{\"denominator\":"), trace->denominator);
    write_steps(&writer);
    write_signals(&writer);
    write_json_value(out, ",\n\"ending\":", ending_value(&writer));
    write_json_value(out, ",\n\"edges\":", writer.edges);
    g_string_append_c(out, '}');
}
