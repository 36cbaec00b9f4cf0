/* Zonal's own format. Members that this version does not know are ignored. */
#include "replay/format.h"
#include "replay/readers.h"

#include <string.h>

typedef struct {
    Recording *recording;
    ZonalTrace *trace;
    GHashTable *processes, *slots, *clocks; /* from a name to its number */
    GHashTable *locations;                  /* by template, as they are needed: the same */
    Rational *delays;                       /* by step, and then the premise's */
} Reader;

static void index_names(Reader *reader)
{
    const Network *network = reader->trace->network;
    const GArray *slots = reader->recording->slots;
    for (guint i = 0; i < network->processes->len; i++)
        g_hash_table_insert(reader->processes, (void *)network_process(network, (int)i)->name,
                            GUINT_TO_POINTER(i));
    for (guint i = 0; i < slots->len; i++)
        g_hash_table_insert(reader->slots, (void *)g_array_index(slots, Slot, i).name, GUINT_TO_POINTER(i));
    for (guint i = 1; i < network->clocks->len; i++)
        g_hash_table_insert(reader->clocks, (void *)network_clock(network, (int)i)->name,
                            GUINT_TO_POINTER(i));
}

static bool look_up(Reader *reader, GHashTable *table, const char *what, const char *name, int *number)
{
    void *found = NULL;
    if (!g_hash_table_lookup_extended(table, name, NULL, &found))
        return recording_fail(reader->recording, "the model has no %s '%s'", what, name);
    *number = GPOINTER_TO_INT(found);
    return true;
}

/* Leaves `text` after the digits. */
static bool take_number(const char **text, int64_t *number)
{
    bool valid = g_ascii_isdigit(**text);
    for (*number = 0; valid && g_ascii_isdigit(**text); ++*text)
        valid = !__builtin_mul_overflow(*number, 10, number) &&
                !__builtin_add_overflow(*number, **text - '0', number);
    return valid;
}

static bool read_rational(Reader *reader, const json_t *value, const char *what, Rational *rational)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    *rational = (Rational){0, 1};
    bool valid = take_number(&text, &rational->numerator);
    if (valid && *text == '/') {
        text++;
        valid = take_number(&text, &rational->denominator) && rational->denominator > 0;
    }
    return (valid && !*text) ||
           recording_fail(reader->recording,
                          "%s must be a string such as \"3\" or \"7/2\", with numbers below 2^63", what);
}

static GHashTable *locations_of(Reader *reader, const Process *process)
{
    GHashTable *numbers = g_hash_table_lookup(reader->locations, process->syntax);
    if (numbers)
        return numbers;
    numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = process->location_count; i-- > 0;)
        g_hash_table_insert(numbers, (void *)process->locations[i].syntax->name, GINT_TO_POINTER(i));
    g_hash_table_insert(reader->locations, (void *)process->syntax, numbers);
    return numbers;
}

static bool claim_location(Reader *reader, const char *key, const json_t *value)
{
    int number = 0;
    if (!look_up(reader, reader->processes, "process", key, &number))
        return false;
    GHashTable *numbers = locations_of(reader, network_process(reader->trace->network, number));
    void *location = NULL;
    if (!json_is_string(value) ||
        !g_hash_table_lookup_extended(numbers, json_string_value(value), NULL, &location))
        return recording_fail(reader->recording, "the location given for %s is none of its own", key);
    recording_claim(reader->recording, CLAIM_LOCATION, number, (Rational){GPOINTER_TO_INT(location), 1});
    return true;
}

static bool claim_variable(Reader *reader, const char *key, const json_t *value)
{
    int number = 0;
    if (!look_up(reader, reader->slots, "variable", key, &number))
        return false;
    recording_claim(reader->recording, CLAIM_VARIABLE, number, (Rational){json_integer_value(value), 1});
    return json_is_integer(value) ||
           recording_fail(reader->recording, "the value of %s must be an integer", key);
}

static bool claim_time(Reader *reader, ClaimKind kind, int subject, const char *what, const json_t *value)
{
    Rational time;
    if (!read_rational(reader, value, what, &time))
        return false;
    recording_claim(reader->recording, kind, subject, time);
    return true;
}

static bool claim_clock(Reader *reader, const char *key, const json_t *value)
{
    int number = 0;
    return look_up(reader, reader->clocks, "clock", key, &number) &&
           claim_time(reader, CLAIM_CLOCK, number, key, value);
}

static bool claim_each(Reader *reader, const json_t *state, const char *member,
                       bool (*claim)(Reader *reader, const char *key, const json_t *value))
{
    json_t *object = json_object_get(state, member);
    if (object && !json_is_object(object))
        return recording_fail(reader->recording, "\"%s\" must be an object", member);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!claim(reader, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return true;
}

static bool read_state(Reader *reader, json_t *state)
{
    json_t *time = NULL;
    return recording_unpack(reader->recording, state, "the state", "{s?o}", "time", &time) &&
           claim_each(reader, state, "locations", claim_location) &&
           claim_each(reader, state, "variables", claim_variable) &&
           claim_each(reader, state, "clocks", claim_clock) &&
           (!time || claim_time(reader, CLAIM_TIME, 0, "the time", time));
}

static bool read_part(Reader *reader, int process, json_t *value, PartName *part)
{
    json_int_t index = 0;
    json_t *given = NULL;
    if (!recording_unpack(reader->recording, value, "a part of an edge", "{s:I, s?o}", "index", &index,
                          "select", &given))
        return false;
    const SyntaxEdge *syntax = recording_find_part(reader->recording, process, index);
    if (!syntax)
        return false;
    int64_t *selections = ARENA_ARRAY(reader->trace->arena, int64_t, json_object_size(given));
    *part = (PartName){index, selections, json_object_size(given)};
    size_t position = 0;
    FOR_EACH (select, syntax->selects) {
        const json_t *selection = json_object_get(given, select->name);
        if (!json_is_integer(selection) || position == part->selection_count)
            return recording_fail(reader->recording, "the select '%s' needs an integer", select->name);
        selections[position++] = json_integer_value(selection);
    }
    return true;
}

static bool is_location(const Process *process, int location, const char *name)
{
    return !name || strcmp(process->locations[location].syntax->name, name) == 0;
}

static bool read_edge(Reader *reader, json_t *value, const Edge **edge)
{
    const char *name = NULL, *source = NULL, *target = NULL;
    json_t *list = NULL;
    int number = 0;
    if (!recording_unpack(reader->recording, value, "an edge", "{s:s, s?s, s?s, s:o}", "process", &name,
                          "source", &source, "target", &target, "parts", &list) ||
        !look_up(reader, reader->processes, "process", name, &number))
        return false;
    size_t count = json_array_size(list);
    if (count == 0)
        return recording_fail(reader->recording, "an edge needs a list of parts");
    PartName *parts = ARENA_ARRAY(reader->trace->arena, PartName, count);
    for (size_t i = 0; i < count; i++)
        if (!read_part(reader, number, json_array_get(list, i), &parts[i]))
            return false;
    *edge = recording_find_edge(reader->recording, number, parts, count);
    const Process *process = network_process(reader->trace->network, number);
    if (*edge &&
        !(is_location(process, (*edge)->source, source) && is_location(process, (*edge)->target, target)))
        return recording_fail(reader->recording,
                              "an edge of %s has other ends in the model than in the trace", name);
    return *edge != NULL;
}

static bool read_step(Reader *reader, json_t *step)
{
    size_t number = reader->recording->step;
    json_t *list = NULL, *state = NULL, *delay = NULL;
    if (!recording_unpack(reader->recording, step, "the step", "{s:o, s?o, s:o}", "edges", &list, "state",
                          &state, "delay", &delay))
        return false;
    size_t count = json_array_size(list);
    if (!json_is_array(list) || (count == 0) != (number == 0))
        return recording_fail(reader->recording, "\"edges\" must be a list, empty in step 0 and only there");
    const Edge **edges = ARENA_ARRAY(reader->trace->arena, const Edge *, count);
    reader->trace->states[number] = (TraceState){.edges = edges, .edge_count = (int)count};
    for (size_t i = 0; i < count; i++)
        if (!read_edge(reader, json_array_get(list, i), &edges[i]))
            return false;
    return (!state || read_state(reader, state)) &&
           read_rational(reader, delay, "the delay", &reader->delays[number]);
}

static bool read_step_number(Reader *reader, json_t *object, const char *what, size_t *step)
{
    json_int_t number = 0;
    if (!recording_unpack(reader->recording, object, what, "{s:I}", "step", &number))
        return false;
    *step = (size_t)number;
    return *step < reader->trace->state_count ||
           recording_fail(reader->recording, "%s names a step that the trace does not have", what);
}

static bool read_ending(Reader *reader, json_t *ending)
{
    ZonalTrace *trace = reader->trace;
    const char *kind = NULL;
    if (!recording_unpack(reader->recording, ending, "the ending", "{s:s}", "kind", &kind))
        return false;
    for (trace->end = END_GOAL; format_ending_word(trace->end); trace->end++)
        if (strcmp(format_ending_word(trace->end), kind) == 0)
            return trace->end != END_LOOP || read_step_number(reader, ending, "the loop", &trace->loop_start);
    return recording_fail(reader->recording, "'%s' is not an ending", kind);
}

static bool read_verdict(Reader *reader, const char *word)
{
    ZonalTrace *trace = reader->trace;
    for (trace->verdict = ZONAL_SATISFIED; trace->verdict <= ZONAL_RUN_ERROR; trace->verdict++)
        if (g_strcmp0(format_verdict_word(trace->verdict), word) == 0)
            return true;
    return recording_fail(reader->recording, "'%s' is not a verdict that a trace can show", word);
}

static bool read_query(Reader *reader, json_t *query)
{
    ZonalTrace *trace = reader->trace;
    const char *formula = NULL, *verdict = NULL, *value = NULL;
    int non_zeno = 0, approaches = 0;
    json_t *premise = NULL;
    if (!recording_unpack(reader->recording, query, "the query", "{s:s, s:s, s?b, s?s, s?b, s?o}", "formula",
                          &formula, "verdict", &verdict, "non_zeno", &non_zeno, "value", &value, "approaches",
                          &approaches, "premise", &premise))
        return false;
    reader->recording->formula = arena_string(trace->arena, formula, strlen(formula));
    trace->non_zeno = non_zeno;
    trace->approaches = approaches;
    if (!read_verdict(reader, verdict))
        return false;
    if (value && trace->verdict != ZONAL_RUN_ERROR) /* after an error nothing would check it */
        trace->value = arena_string(trace->arena, value, strlen(value));
    return !premise || (read_step_number(reader, premise, "the premise", &trace->premise_state) &&
                        read_rational(reader, json_object_get(premise, "delay"), "the premise's delay",
                                      &reader->delays[trace->state_count]));
}

static bool bring_to_one_denominator(Reader *reader)
{
    ZonalTrace *trace = reader->trace;
    bool overflows = false;
    for (size_t i = 0; i <= trace->state_count && !overflows; i++) {
        int64_t own = reader->delays[i].denominator;
        overflows = __builtin_mul_overflow(trace->denominator, own / common_divisor(own, trace->denominator),
                                           &trace->denominator);
    }
    for (size_t i = 0; i <= trace->state_count && !overflows; i++)
        overflows = __builtin_mul_overflow(
            reader->delays[i].numerator, trace->denominator / reader->delays[i].denominator,
            i < trace->state_count ? &trace->states[i].delay : &trace->premise_delay);
    return !overflows ||
           recording_fail(reader->recording,
                          "over their common denominator, the delays overflow the exact arithmetic");
}

static bool read_steps(Reader *reader, const json_t *steps)
{
    Recording *recording = reader->recording;
    recording->has_step = true;
    for (recording->step = 0; recording->step < json_array_size(steps); recording->step++)
        if (!read_step(reader, json_array_get(steps, recording->step)))
            return false;
    recording->has_step = false;
    return true;
}

static bool check_version(Recording *recording, const json_t *root)
{
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), TRACE_FORMAT_NAME) != 0)
        return recording_fail(recording, "this JSON is not a trace: its \"format\" is not \"%s\"",
                              TRACE_FORMAT_NAME);
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    return (version >= 1 && version <= TRACE_FORMAT_VERSION) ||
           recording_fail(recording,
                          "this zonal does not know the trace's \"version\"; it reads those up to %d",
                          TRACE_FORMAT_VERSION);
}

/* A trace may well be a run under other constants. If it is none, they are the likely cause. */
static void compare_constants(Recording *recording, json_t *constants)
{
    json_t *own = format_constants(recording->trace->network);
    g_autoptr(GString) options = g_string_new(NULL);
    for (void *at = json_object_iter(constants); at; at = json_object_iter_next(constants, at))
        g_string_append_printf(options, " -D %s=%" JSON_INTEGER_FORMAT, json_object_iter_key(at),
                               json_integer_value(json_object_iter_value(at)));
    if (options->len > 0 && !json_equal(constants, own))
        recording->advice =
            arena_printf(recording->trace->arena, "; the trace was made with%s", options->str);
    json_decref(own);
}

bool read_json(Recording *recording, json_t *root)
{
    ZonalTrace *trace = recording->trace;
    json_t *query = NULL, *steps = NULL, *ending = NULL;
    if (!check_version(recording, root) ||
        !recording_unpack(recording, root, "the trace", "{s?o, s:o, s:o}", "query", &query, "steps", &steps,
                          "ending", &ending))
        return false;
    trace->state_count = json_array_size(steps);
    if (trace->state_count == 0)
        return recording_fail(recording, "\"steps\" must be a list with at least the initial step");
    trace->states = ARENA_ARRAY(trace->arena, TraceState, trace->state_count);
    recording->has_delays = true;
    g_autoptr(GHashTable) processes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) clocks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) locations =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Rational *delays = ARENA_ARRAY(trace->arena, Rational, trace->state_count + 1);
    delays[trace->state_count] = (Rational){0, 1};
    Reader reader = {recording, trace, processes, slots, clocks, locations, delays};
    compare_constants(recording, json_object_get(root, "constants"));
    index_names(&reader);
    return (!query || read_query(&reader, query)) && read_ending(&reader, ending) &&
           read_steps(&reader, steps) && bring_to_one_denominator(&reader);
}
