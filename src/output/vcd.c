/* Value change dumps (IEEE 1364), with GTKWave's string signals for locations and channels.
 *
 * A unit of the model's time is one second. A dump holds one value for each signal and tick, so actions at
 * the same instant go on successive ticks, which are fine enough for them to end before the next instant. */
#include "output/append.h"
#include "output/formats.h"
#include "output/phrases.h"

/* The signals are numbered: these, then the locations, the integers and the clocks. */
enum { SIGNAL_STEP, SIGNAL_TIME, SIGNAL_CHANNEL, SIGNAL_LOOP, FIRST_LOCATION_SIGNAL };

typedef struct {
    GString *out;
    const ZonalTrace *trace;
    Legend *legend;
    int first_integer, first_clock;
    int64_t ticks_a_unit, tick;
} Writer;

/* Then the separator. The digits are the printable characters after '$', which starts the keywords. */
static void write_code(GString *out, int signal, char separator)
{
    enum { FIRST_DIGIT = '%', BASE = '~' - FIRST_DIGIT + 1 };
    do
        g_string_append_c(out, (char)(FIRST_DIGIT + signal % BASE));
    while (signal /= BASE);
    g_string_append_c(out, separator);
}

/* A viewer would take brackets for a choice of bits, and dots for scopes. */
static void declare(GString *out, const char *type, int signal, const char *name)
{
    g_autofree char *plain = g_strdelimit(g_strdelimit(g_strdup(name), "[", '('), "]", ')');
    g_string_append_printf(out, "$var %s ", type);
    write_code(out, signal, ' ');
    append_without(out, plain, ".$", '_');
    g_string_append(out, " $end\n");
}

static void declare_owned(const Writer *writer, int process)
{
    const Legend *legend = writer->legend;
    FOR_EACH (cell, legend->holdings[process].integers)
        if (is_tracked(writer->trace, cell))
            declare(writer->out, cell->type->kind == TYPE_BOOLEAN ? "wire 1" : "integer 32",
                    writer->first_integer + (int)(cell - legend->integers), cell->local_name);
    FOR_EACH (cell, legend->holdings[process].clocks)
        if (is_tracked(writer->trace, cell))
            declare(writer->out, "real 64", writer->first_clock + cell->position - 1, cell->local_name);
}

static void write_definitions(const Writer *writer)
{
    GString *out = g_string_append(writer->out, "$scope module trace $end\n");
    declare(out, "integer 32", SIGNAL_STEP, "step");
    declare(out, "real 64", SIGNAL_TIME, "time");
    declare(out, "string 1", SIGNAL_CHANNEL, "channel");
    if (writer->trace->end == END_LOOP)
        declare(out, "wire 1", SIGNAL_LOOP, "loop");
    g_string_append(out, "$upscope $end\n$scope module system $end\n");
    declare_owned(writer, GLOBAL);
    for (int process = 0; process < legend_process_count(writer->legend); process++) {
        append_without(g_string_append(out, "$scope module "),
                       network_process(writer->trace->network, process)->name, "$", '_');
        g_string_append(out, " $end\n");
        declare(out, "string 1", FIRST_LOCATION_SIGNAL + process, "location");
        declare_owned(writer, process);
        g_string_append(out, "$upscope $end\n");
    }
    g_string_append(out, "$upscope $end\n$enddefinitions $end\n");
}

static void write_timescale(Writer *writer)
{
    static const char *const units[] = {"s", "ms", "us", "ns", "ps"};
    const ZonalTrace *trace = writer->trace;
    int64_t burst = 1, longest_burst = 1;
    for (size_t index = 0; index + 1 < trace->state_count; index++) {
        burst = trace->states[index].delay ? 1 : burst + 1;
        longest_burst = MAX(longest_burst, burst);
    }
    size_t unit = 0;
    for (; unit + 1 < G_N_ELEMENTS(units) && writer->ticks_a_unit / trace->denominator < 10 * longest_burst;
         unit++)
        writer->ticks_a_unit *= 1000;
    g_string_append_printf(writer->out, "$timescale 1 %s $end\n", units[unit]);
}

static void change_bits(GString *out, int signal, uint32_t bits)
{
    g_string_append_c(out, 'b');
    for (int bit = (int)g_bit_storage(bits); bit-- > 0;)
        g_string_append_c(out, (char)('0' + (bits >> bit & 1)));
    g_string_append_c(out, ' ');
    write_code(out, signal, '\n');
}

static void change_string(GString *out, int signal, const char *text)
{
    g_string_append_c(out, 's');
    append_without(out, text, " \\$", '_');
    g_string_append_c(out, ' ');
    write_code(out, signal, '\n');
}

static void change_time(const Writer *writer, int signal, int64_t time)
{
    g_string_append_c(writer->out, 'r');
    append_real(writer->out, (double)time / (double)writer->trace->denominator);
    g_string_append_c(writer->out, ' ');
    write_code(writer->out, signal, '\n');
}

static void advance(Writer *writer, int64_t time)
{
    long double exact = (long double)time * writer->ticks_a_unit / writer->trace->denominator;
    writer->tick = MAX(writer->tick + 1, (int64_t)MIN(exact, 0x1p62L));
    g_string_append_c(writer->out, '#');
    append_item(writer->out, writer->tick, '\n');
}

/* A dump cannot hold a slope, so the clocks are sampled after each action and at the end. */
static void sample_clocks(Writer *writer, const TraceState *state, int64_t spent)
{
    advance(writer, state->time + spent);
    change_time(writer, SIGNAL_TIME, state->time + spent);
    for (int i = 0; i < writer->legend->clock_count; i++)
        if (is_tracked(writer->trace, &writer->legend->clocks[i]))
            change_time(writer, writer->first_clock + i, trace_value(state, i + 1, spent));
}

static void write_changes(const Writer *writer, const TraceState *state, const TraceState *before)
{
    const Legend *legend = writer->legend;
    for (int process = 0; process < legend_process_count(legend); process++) {
        int location = location_in(legend, state, process);
        if (!before || location != location_in(legend, before, process))
            change_string(writer->out, FIRST_LOCATION_SIGNAL + process,
                          network_process(legend->network, process)->syntax->locations[location].name);
    }
    for (int i = 0; i < legend->integer_count; i++) {
        int address = legend->integers[i].address;
        if (is_tracked(writer->trace, &legend->integers[i]) &&
            (!before || state->memory[address] != before->memory[address]))
            change_bits(writer->out, writer->first_integer + i, (uint32_t)state->memory[address]);
    }
}

static void write_step(Writer *writer, size_t index)
{
    const ZonalTrace *trace = writer->trace;
    const TraceState *state = &trace->states[index];
    sample_clocks(writer, state, 0);
    change_bits(writer->out, SIGNAL_STEP, (uint32_t)index);
    change_string(writer->out, SIGNAL_CHANNEL,
                  index ? legend_labels(writer->legend, state->edges[0])->sync : "-");
    if (trace->end == END_LOOP && (index == 0 || index == trace->loop_start))
        change_bits(writer->out, SIGNAL_LOOP, index == trace->loop_start);
    write_changes(writer, state, index ? state - 1 : NULL);
}

void write_trace_vcd(GString *out, const ZonalTrace *trace)
{
    g_autoptr(Legend) legend = legend_new(trace->network);
    int first_integer = FIRST_LOCATION_SIGNAL + legend_process_count(legend);
    Writer writer = {out, trace, legend, first_integer, first_integer + legend->integer_count, 1, -1};
    if (ending_in_words(trace))
        g_string_append_printf(out, "$comment End: %s $end\n", ending_in_words(trace));
    write_timescale(&writer);
    write_definitions(&writer);
    for (size_t index = 0; index < trace->state_count; index++)
        write_step(&writer, index);
    const TraceState *last = &trace->states[trace->state_count - 1];
    sample_clocks(&writer, last, last->delay);
}
