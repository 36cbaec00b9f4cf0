/* The trace of verifyta -X. States share equal location and variable vectors, and only the locations and
 * edges that the trace meets are declared. */
#include "output/append.h"
#include "output/formats.h"
#include "output/legend.h"
#include "output/timed_zone.h"

typedef struct {
    GPtrArray *locations, *edges; /* Locations and Edges, in the order of their first use */
} Usage;

typedef struct {
    GString *out;
    const ZonalTrace *trace;
    Legend *legend;
    Usage *usage;                             /* by process */
    GHashTable *ids;                          /* by Location and by Edge, escaped */
    int *location_vectors, *variable_vectors; /* by state: their numbers, from 1 */
} Writer;

static const char *owner_name(const Legend *legend, int process)
{
    return process == GLOBAL ? "sys" : network_process(legend->network, process)->name;
}

/* Only the names of locations and the labels can hold anything that needs it. */
static const char *escaped(const Writer *writer, const char *text)
{
    g_autoptr(GString) plain = g_string_new(NULL), markup = g_string_new(NULL);
    append_without(plain, text, "", ' ');
    append_markup_text(markup, plain->str);
    return arena_string(writer->legend->arena, markup->str, markup->len);
}

static const char *cell_id(const Writer *writer, const Cell *cell)
{
    return arena_printf(writer->legend->arena, "%s.%s", owner_name(writer->legend, cell->process),
                        cell->local_name);
}

/* Ids are listed with blanks between them, so they have none. */
static const char *location_id(const Writer *writer, int index, int number)
{
    const Process *process = network_process(writer->legend->network, index);
    const Location *location = &process->locations[number];
    const char *id = g_hash_table_lookup(writer->ids, location);
    if (id)
        return id;
    char *name =
        arena_printf(writer->legend->arena, "%s.%s", process->name, escaped(writer, location->syntax->name));
    g_hash_table_insert(writer->ids, (void *)location, g_strdelimit(name, " ", '_'));
    g_ptr_array_add(writer->usage[index].locations, (void *)location);
    return name;
}

static const char *edge_id(const Writer *writer, const Edge *edge)
{
    char *id = g_hash_table_lookup(writer->ids, edge);
    if (id)
        return id;
    GPtrArray *used = writer->usage[edge->process].edges;
    g_ptr_array_add(used, (void *)edge);
    id = arena_printf(writer->legend->arena, "%s.Edge%u", owner_name(writer->legend, edge->process),
                      used->len);
    g_hash_table_insert(writer->ids, (void *)edge, id);
    return id;
}

static void declare_cells(const Writer *writer, const char *tag, const Cell *cells)
{
    FOR_EACH (cell, cells)
        g_string_append_printf(writer->out, "<%s name=\"%s\" id=\"%s\"/>", tag, cell->local_name,
                               cell_id(writer, cell));
}

static void declare_owned(const Writer *writer, int process)
{
    declare_cells(writer, "clock", writer->legend->holdings[process].clocks);
    declare_cells(writer, "variable", writer->legend->holdings[process].integers);
}

static void declare_location(const Writer *writer, const Location *location)
{
    g_autoptr(GString) invariant = g_string_new(invariant_text(writer->legend->arena, location->syntax));
    g_string_replace(invariant, "]]>", "]]]]><![CDATA[>", 0);
    g_string_append_printf(writer->out, "<location id=\"%s\" name=\"%s\"><![CDATA[%s]]></location>",
                           (const char *)g_hash_table_lookup(writer->ids, location),
                           escaped(writer, location->syntax->name), invariant->str);
}

static void declare_edge(const Writer *writer, const Edge *edge)
{
    const Labels *labels = legend_labels(writer->legend, edge);
    g_string_append_printf(
        writer->out,
        "<edge id=\"%s\" from=\"%s\" to=\"%s\"><guard>%s</guard><sync>%s</sync><update>%s</update></edge>",
        edge_id(writer, edge), location_id(writer, edge->process, edge->source),
        location_id(writer, edge->process, edge->target), escaped(writer, labels->guard),
        escaped(writer, labels->sync), escaped(writer, labels->update));
}

static void note_usage(const Writer *writer)
{
    const ZonalTrace *trace = writer->trace;
    for (int process = 0; process < legend_process_count(writer->legend); process++) {
        writer->usage[process] = (Usage){g_ptr_array_new(), g_ptr_array_new()};
        location_id(writer, process, location_in(writer->legend, trace->states, process));
    }
    for (const TraceState *state = trace->states; state < trace->states + trace->state_count; state++)
        for (int i = 0; i < state->edge_count; i++) {
            edge_id(writer, state->edges[i]);
            location_id(writer, state->edges[i]->process, state->edges[i]->target);
        }
}

static void write_system(const Writer *writer)
{
    note_usage(writer);
    g_string_append(writer->out, "<system><clock name=\"#t(0)\" id=\"sys.#t(0)\"/>"
                                 "<clock name=\"#time\" id=\"sys.#time\"/>");
    declare_owned(writer, GLOBAL);
    for (int process = 0; process < legend_process_count(writer->legend); process++) {
        const char *name = owner_name(writer->legend, process);
        g_autoptr(GPtrArray) locations = writer->usage[process].locations;
        g_autoptr(GPtrArray) edges = writer->usage[process].edges;
        g_string_append_printf(writer->out, "<process id=\"%s\" name=\"%s\">", name, name);
        declare_owned(writer, process);
        for (guint i = 0; i < locations->len; i++)
            declare_location(writer, locations->pdata[i]);
        for (guint i = 0; i < edges->len; i++)
            declare_edge(writer, edges->pdata[i]);
        g_string_append(writer->out, "</process>");
    }
    g_string_append(writer->out, "</system>");
}

static void write_numbered(GString *out, const char *before, size_t number)
{
    append_integer(g_string_append(out, before), (int64_t)number);
}

/* Sets `number` to that of the vector, and returns whether it is new. */
static bool number_vector(GHashTable *known, const int32_t *values, int count, int *number)
{
    g_autoptr(GBytes) key = g_bytes_new(values, sizeof *values * (size_t)count);
    *number = GPOINTER_TO_INT(g_hash_table_lookup(known, key));
    if (*number)
        return false;
    *number = (int)g_hash_table_size(known) + 1;
    return g_hash_table_insert(known, g_steal_pointer(&key), GINT_TO_POINTER(*number));
}

static GHashTable *no_vectors(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static void write_location_vectors(const Writer *writer)
{
    int count = legend_process_count(writer->legend);
    int32_t *values = ARENA_ARRAY(writer->legend->arena, int32_t, count);
    g_autoptr(GHashTable) known = no_vectors();
    for (size_t index = 0; index < writer->trace->state_count; index++) {
        for (int process = 0; process < count; process++)
            values[process] = location_in(writer->legend, &writer->trace->states[index], process);
        if (!number_vector(known, values, count, &writer->location_vectors[index]))
            continue;
        write_numbered(writer->out, "<location_vector id=\"LocVec", (size_t)writer->location_vectors[index]);
        g_string_append(writer->out, "\" locations=\"");
        for (int process = 0; process < count; process++) {
            g_string_append(writer->out, location_id(writer, process, values[process]));
            g_string_append_c(writer->out, ' ');
        }
        g_string_append(writer->out, "\"/>");
    }
}

static void write_variable_vectors(const Writer *writer)
{
    const Legend *legend = writer->legend;
    int count = legend->integer_count;
    int32_t *values = ARENA_ARRAY(legend->arena, int32_t, count);
    const char **openings = ARENA_ARRAY(legend->arena, const char *, count);
    for (int i = 0; i < count; i++)
        openings[i] = arena_printf(legend->arena, "<variable_state variable=\"%s\" value=\"",
                                   cell_id(writer, &legend->integers[i]));
    g_autoptr(GHashTable) known = no_vectors();
    for (size_t index = 0; index < writer->trace->state_count; index++) {
        for (int i = 0; i < count; i++)
            values[i] = *cell_slot(writer->trace, &writer->trace->states[index], &legend->integers[i]);
        if (!number_vector(known, values, count, &writer->variable_vectors[index]))
            continue;
        write_numbered(writer->out, "<variable_vector id=\"varvec.", (size_t)writer->variable_vectors[index]);
        g_string_append(writer->out, count ? "\">" : "\"/>");
        for (int i = 0; i < count; i++) {
            append_integer(g_string_append(writer->out, openings[i]), values[i]);
            g_string_append(writer->out, "\"/>");
        }
        g_string_append(writer->out, count ? "</variable_vector>" : "");
    }
}

static void write_nodes(const Writer *writer)
{
    for (size_t index = 0; index < writer->trace->state_count; index++) {
        write_numbered(writer->out, "<node id=\"State", index + 1);
        write_numbered(writer->out, "\" location_vector=\"LocVec", (size_t)writer->location_vectors[index]);
        write_numbered(writer->out, "\" dbm_instance=\"DBM", index + 1);
        write_numbered(writer->out, " \" variable_vector=\"varvec.", (size_t)writer->variable_vectors[index]);
        g_string_append(writer->out, "\"/>");
    }
}

static void write_bound(GString *out, Bound bound)
{
    if (bound == BOUND_INFINITY)
        g_string_append(out, "inf");
    else
        append_integer(out, bound_value(bound));
    bool weak = bound != BOUND_INFINITY && bound_is_weak(bound);
    g_string_append(out, weak ? "\" comp=\"&lt;=\"/>" : "\" comp=\"&lt;\"/>");
}

static void write_zones(const Writer *writer, ZonalTraceView view)
{
    Arena *arena = writer->legend->arena;
    g_autoptr(TimedZone) zone = timed_zone_new(writer->trace);
    const char **firsts = ARENA_ARRAY(arena, const char *, zone->dimension);
    const char **seconds = ARENA_ARRAY(arena, const char *, zone->dimension);
    for (int clock = 0; clock < zone->dimension; clock++) {
        const char *id = clock == 0 ? "sys.#t(0)"
                         : clock == ELAPSED_TIME
                             ? "sys.#time"
                             : cell_id(writer, &writer->legend->clocks[clock - FIRST_MODEL_CLOCK]);
        firsts[clock] = arena_printf(arena, "<clockbound clock1=\"%s\"", id);
        seconds[clock] = arena_printf(arena, " clock2=\"%s\" bound=\"", id);
    }
    for (size_t index = 0; index < writer->trace->state_count; index++) {
        timed_zone_advance(zone, &writer->trace->states[index], view);
        write_numbered(writer->out, "<dbm_instance id=\"DBM", index + 1);
        g_string_append(writer->out, "\">");
        for (int plus = 0; plus < zone->dimension; plus++)
            for (int minus = 0; minus < zone->dimension; minus++) {
                g_string_append(writer->out, firsts[plus]);
                write_bound(g_string_append(writer->out, seconds[minus]),
                            timed_zone_bound(zone, plus, minus));
            }
        g_string_append(writer->out, "</dbm_instance>");
    }
}

static void write_transitions(const Writer *writer)
{
    for (size_t index = 1; index < writer->trace->state_count; index++) {
        const TraceState *state = &writer->trace->states[index];
        write_numbered(writer->out, "<transition from=\"State", index);
        write_numbered(writer->out, "\" to=\"State", index + 1);
        g_string_append(writer->out, "\" edges=\"");
        for (int i = 0; i < state->edge_count; i++) {
            g_string_append(writer->out, edge_id(writer, state->edges[i]));
            g_string_append_c(writer->out, ' ');
        }
        g_string_append(writer->out, "\"/>");
    }
}

void write_trace_xml(GString *out, const ZonalTrace *trace, ZonalTraceView view)
{
    g_autoptr(Legend) legend = legend_new(trace->network);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Arena *arena = legend->arena;
    Writer writer = {out,
                     trace,
                     legend,
                     ARENA_ARRAY(arena, Usage, legend_process_count(legend)),
                     ids,
                     ARENA_ARRAY(arena, int, trace->state_count),
                     ARENA_ARRAY(arena, int, trace->state_count)};
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<trace initial_node=\"State1\" trace_options=\"symbolic\">");
    write_system(&writer);
    write_location_vectors(&writer);
    write_variable_vectors(&writer);
    write_nodes(&writer);
    write_zones(&writer, view);
    write_transitions(&writer);
    g_string_append(out, "</trace>");
}
