/* Each step has a line of its own, so that line tools work on a trace. Steps repeat the same names and edges,
 * so each of those is encoded only once. */
#include "output/json.h"

#include "output/append.h"
#include "output/phrases.h"
#include "replay/blocked.h"
#include "replay/format.h"

#include <string.h>

static json_t *time_value(const ZonalTrace *trace, int64_t units)
{
    g_autofree char *text = format_rational(units, trace->denominator);
    return json_string(text);
}

static void append_parts(json_t *parts, const Network *network, const Edge *edge, const EdgePart *part)
{
    if (part->earlier)
        append_parts(parts, network, edge, part->earlier);
    json_t *selections = part->syntax->selects ? json_object() : NULL;
    const int32_t *value = part->selections;
    FOR_EACH (select, part->syntax->selects)
        json_object_set_new(selections, select->name, json_integer(*value++));
    json_array_append_new(
        parts, json_pack("{s:i, s:o*}", "index", edge_number(network, edge, part), "select", selections));
}

static json_t *edge_value(const Network *network, const Edge *edge)
{
    const Process *process = network_process(network, edge->process);
    json_t *parts = json_array();
    append_parts(parts, network, edge, edge->parts);
    return json_pack("{s:s, s:s, s:s, s:o}", "process", process->name, "source",
                     process->locations[edge->source].syntax->name, "target",
                     process->locations[edge->target].syntax->name, "parts", parts);
}

static int append_text(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

void write_json_value(GString *out, const char *before, json_t *value)
{
    g_string_append(out, before);
    json_dump_callback(value, append_text, out, JSON_ENCODE_ANY);
    json_decref(value);
}

typedef struct {
    GString *out;
    const ZonalTrace *trace;
    GHashTable *encoded; /* by the address of a name or an Edge */
    GString *keys;       /* of the variables, each ending in a null */
    GArray *addresses;   /* of int: their slots */
} Writer;

static const char *remember(Writer *writer, const void *subject, json_t *value)
{
    GString *text = g_string_new(NULL);
    write_json_value(text, "", value);
    char *encoded = g_string_free(text, FALSE);
    g_hash_table_insert(writer->encoded, (void *)subject, encoded);
    return encoded;
}

static void write_name(Writer *writer, const char *before, const char *name)
{
    const char *known = g_hash_table_lookup(writer->encoded, name);
    g_string_append(g_string_append(writer->out, before),
                    known ? known : remember(writer, name, json_string(name)));
}

static void write_edge_value(Writer *writer, const char *before, const Edge *edge)
{
    const char *known = g_hash_table_lookup(writer->encoded, edge);
    g_string_append(g_string_append(writer->out, before),
                    known ? known : remember(writer, edge, edge_value(writer->trace->network, edge)));
}

static void write_time(Writer *writer, const char *before, int64_t units)
{
    GString *out = g_string_append_c(g_string_append(writer->out, before), '"');
    int64_t denominator = writer->trace->denominator,
            divisor = common_divisor(denominator, units % denominator);
    append_item(out, units / divisor, divisor == denominator ? '"' : '/');
    if (divisor != denominator)
        append_item(out, denominator / divisor, '"');
}

static void list_variable(const Variable *variable, const char *name, int address, void *user)
{
    Writer *writer = user;
    if (writer->trace->left_out[variable->number])
        return;
    write_json_value(writer->keys, writer->addresses->len ? ", " : "", json_string(name));
    g_string_append_len(writer->keys, ": ", sizeof ": ");
    g_array_append_val(writer->addresses, address);
}

static void write_state(Writer *writer, const TraceState *state)
{
    const ZonalTrace *trace = writer->trace;
    const Network *network = trace->network;
    write_time(writer, "{\"time\": ", state->time);
    g_string_append(writer->out, ", \"locations\": {");
    for (int index = 0; index < (int)network->processes->len; index++) {
        const Process *process = network_process(network, index);
        write_name(writer, index ? ", " : "", process->name);
        write_name(writer, ": ", process->locations[state->memory[process->location->address]].syntax->name);
    }
    g_string_append(writer->out, "}, \"variables\": {");
    const char *key = writer->keys->str;
    for (guint i = 0; i < writer->addresses->len; i++, key += strlen(key) + 1)
        append_integer(g_string_append(writer->out, key),
                       state->memory[g_array_index(writer->addresses, int, i)]);
    g_string_append(writer->out, "}, \"clocks\": {");
    const char *separator = "";
    for (int position = 1; position < trace->clock_count; position++) {
        if (trace->inexact[position])
            continue;
        write_name(writer, separator, network_clock(network, trace->clocks[position])->name);
        separator = ", ";
        write_time(writer, ": ", state->values[position]);
    }
    g_string_append(writer->out, "}}");
}

static void write_steps(GString *out, const ZonalTrace *trace)
{
    g_autoptr(GHashTable) encoded = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(int));
    Writer writer = {out, trace, encoded, keys, addresses};
    format_visit_slots(trace->network, list_variable, &writer);
    for (const TraceState *state = trace->states; state < trace->states + trace->state_count; state++) {
        g_string_append(out, state > trace->states ? ",\n    {\"edges\": [" : "\n    {\"edges\": [");
        for (int i = 0; i < state->edge_count; i++)
            write_edge_value(&writer, i ? ", " : "", state->edges[i]);
        g_string_append(out, "], \"state\": ");
        write_state(&writer, state);
        write_time(&writer, ", \"delay\": ", state->delay);
        g_string_append_c(out, '}');
    }
}

/* The formula keeps its line breaks, since one may end a comment. */
static json_t *query_value(const ZonalTrace *trace)
{
    Span span = trace->query->span;
    json_t *query =
        json_pack("{s:s%, s:s*, s:b, s:s*, s:b}", "formula", span.source->text + span.begin,
                  (size_t)(span.end - span.begin), "verdict", format_verdict_word(trace->verdict), "non_zeno",
                  trace->non_zeno, "value", trace->value, "approaches", trace->approaches);
    if (has_premise(trace))
        json_object_set_new(query, "premise",
                            json_pack("{s:I, s:o}", "step", (json_int_t)trace->premise_state, "delay",
                                      time_value(trace, trace->premise_delay)));
    return query;
}

static json_t *ending_value(const ZonalTrace *trace)
{
    json_t *ending = json_pack("{s:s}", "kind", format_ending_word(trace->end));
    if (trace->end == END_LOOP)
        json_object_set_new(ending, "step", json_integer((json_int_t)trace->loop_start));
    return ending;
}

static void write_blocked(GString *out, const ZonalTrace *trace)
{
    g_autoptr(GArray) blocked = trace_blocked_edges(trace);
    for (guint i = 0; i < blocked->len; i++) {
        BlockedEdge entry = g_array_index(blocked, BlockedEdge, i);
        write_json_value(
            out, i ? ",\n    " : ",\n  \"blocked\": [\n    ",
            json_pack("{s:o, s:s}", "edge", edge_value(trace->network, entry.edge), "reason", entry.reason));
    }
    if (blocked->len > 0)
        g_string_append(out, "\n  ]");
}

void write_trace_json(GString *out, const ZonalTrace *trace)
{
    g_string_append_printf(out, "{\n  \"format\": \"%s\",\n  \"version\": %d", TRACE_FORMAT_NAME,
                           TRACE_FORMAT_VERSION);
    if (trace->network->overrides)
        write_json_value(out, ",\n  \"constants\": ", format_constants(trace->network));
    if (trace->query)
        write_json_value(out, ",\n  \"query\": ", query_value(trace));
    write_steps(g_string_append(out, ",\n  \"steps\": ["), trace);
    write_json_value(out, "\n  ],\n  \"ending\": ", ending_value(trace));
    write_blocked(out, trace);
    g_string_append(out, "\n}\n");
}
