#include "replay/recording.h"

#include "base/budget.h"
#include "replay/format.h"
#include "replay/readers.h"
#include "syntax/text.h"

#include <inttypes.h>
#include <string.h>

static void add_slot(const Variable *variable, const char *name, int address, void *user)
{
    Recording *recording = user;
    Slot slot = {variable, arena_string(recording->trace->arena, name, strlen(name)), address};
    g_array_append_val(recording->slots, slot);
}

void recording_init(Recording *recording, const Network *network)
{
    *recording = (Recording){trace_new(network), .claims = g_array_new(FALSE, FALSE, sizeof(Claim)),
                             .slots = g_array_new(FALSE, FALSE, sizeof(Slot))};
    format_visit_slots(network, add_slot, recording);
}

void recording_clear(Recording *recording)
{
    trace_free(recording->trace);
    g_clear_pointer(&recording->timed, trace_free);
    g_array_unref(recording->claims);
    g_array_unref(recording->slots);
}

bool recording_fail(Recording *recording, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strconcat(cause, recording->advice, NULL);
    /* A message may quote the file, which must not get to control a terminal. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (char *letter = valid; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;
    if (!recording->problem)
        recording->problem = arena_string(recording->trace->arena, valid, strlen(valid));
    return false;
}

void recording_claim(Recording *recording, ClaimKind kind, int subject, Rational value)
{
    g_array_append_val(recording->claims, ((Claim){recording->step, kind, subject, value}));
}

const SyntaxEdge *recording_find_part(Recording *recording, int64_t process, int64_t index)
{
    const Network *network = recording->trace->network;
    if (process < 0 || process >= network->processes->len) {
        recording_fail(recording, "there is no process number %" PRId64, process);
        return NULL;
    }
    const Process *owner = network_process(network, (int)process);
    if (index >= 0 && index < owner->syntax->edge_count)
        return &owner->syntax->edges[index];
    recording_fail(recording, "%s has no edge number %" PRId64, owner->name, index);
    return NULL;
}

static bool part_has_name(const Process *process, const EdgePart *part, const PartName *name)
{
    if (part->syntax - process->syntax->edges != name->index)
        return false;
    size_t position = 0;
    FOR_EACH (select, part->syntax->selects) {
        if (position == name->selection_count || name->selections[position] != part->selections[position])
            return false;
        position++;
    }
    return position == name->selection_count;
}

static bool edge_has_name(const Process *process, const Edge *edge, const PartName *names, size_t count)
{
    const EdgePart *part = edge->parts;
    for (; part && count > 0 && part_has_name(process, part, &names[count - 1]); count--)
        part = part->earlier;
    return !part && count == 0;
}

const Edge *recording_find_edge(Recording *recording, int64_t process, const PartName *parts, size_t count)
{
    const SyntaxEdge *first = recording_find_part(recording, process, parts->index);
    if (!first)
        return NULL;
    const Process *owner = network_process(recording->trace->network, (int)process);
    Location source = first->source < owner->location_count ? owner->locations[first->source] : (Location){0};
    for (int i = source.first_edge; i < source.first_edge + source.edge_count; i++)
        if (edge_has_name(owner, &owner->edges[i], parts, count))
            return &owner->edges[i];
    recording_fail(recording,
                   "edge number %" PRId64 " of %s can never be taken with these select values and branches",
                   parts->index, owner->name);
    return NULL;
}

static bool is_affordable(Recording *recording, size_t bytes)
{
    enum { MEBIBYTE = 1 << 20 };
    return bytes <= recording->memory_limit ||
           recording_fail(recording, "the trace needs about %zu MiB, which exceeds the memory limit",
                          bytes / MEBIBYTE + 1);
}

/* About what the claims and the tree of JSON take, by the characters that start or separate values. */
static size_t bytes_to_read(const char *bytes, size_t length, bool is_json)
{
    static const uint8_t json[UINT8_MAX + 1] = {['{'] = 240, ['['] = 130, [':'] = 80, [','] = 72, ['"'] = 12};
    size_t total = length;
    for (size_t i = 0; i < length; i++)
        total += is_json ? json[(uint8_t)bytes[i]] : sizeof(Claim) * !g_ascii_isdigit(bytes[i]);
    return total;
}

/* A short file can have many steps, and each gets a whole state. */
static size_t bytes_to_replay(const Recording *recording)
{
    const ZonalTrace *trace = recording->trace;
    size_t state = sizeof(TraceState) + trace->network->memory->len * sizeof(int32_t) +
                   (size_t)trace->clock_count * (sizeof(int64_t) + sizeof(bool));
    return trace->state_count * state + recording->claims->len * sizeof(Claim);
}

static bool read_text(Recording *recording, const char *bytes, size_t length)
{
    size_t start = 0;
    while (start < length && g_ascii_isspace(bytes[start]))
        start++;
    bool is_json = start < length && bytes[start] == '{';
    if (!is_json && (start == length || !g_ascii_isdigit(bytes[start])))
        return recording_fail(recording, "this is not a .json, .xtr or .uctr trace");
    if (!is_affordable(recording, bytes_to_read(bytes, length, is_json)))
        return false;
    if (!is_json)
        return read_xtr(recording, bytes, length);
    json_error_t error;
    json_t *root = json_loadb(bytes, length, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        return recording_fail(recording, "line %d is not valid JSON: %s", error.line, error.text);
    bool read = json_object_get(root, "init") ? read_uctr(recording, root) : read_json(recording, root);
    json_decref(root);
    return read;
}

/* Only a file that may start with a byte order mark is worth the copies that decoding makes. */
static bool read_encoded(Recording *recording, const char *bytes, size_t length)
{
    enum { LEAST_OF_A_MARK = 0xEF, COPIES = 4 };
    if (length == 0 || (uint8_t)*bytes < LEAST_OF_A_MARK)
        return read_text(recording, bytes, length);
    if (!is_affordable(recording, COPIES * length))
        return false;
    Arena *arena = arena_new();
    Diagnostics faults = {.arena = arena};
    Span text =
        text_fits(arena, &faults, "", length) ? text_decode(arena, &faults, "", bytes, length) : (Span){0};
    bool read = text.source ? read_text(recording, text.source->text, text.end)
                            : recording_fail(recording, "%s", faults.items->message);
    arena_free(arena);
    return read;
}

bool recording_read(Recording *recording, const char *bytes, size_t length, size_t memory_limit)
{
    recording->memory_limit = memory_limit ? memory_limit : budget_default_limit();
    if (!read_encoded(recording, bytes, length))
        return false;
    recording->has_step = false;
    return is_affordable(recording, bytes_to_replay(recording));
}

bool recording_unpack(Recording *recording, json_t *value, const char *what, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    int status = json_vunpack_ex(value, &error, 0, format, arguments);
    va_end(arguments);
    return status == 0 || recording_fail(recording, "%s is malformed: %s", what, error.text);
}
