#include "replay/concrete.h"

#include "model/temporal.h"

#include <string.h>

static EdgeCode compile_edge(Compiler *compiler, const Network *network, const Edge *edge)
{
    EdgeCode code = {compile_condition(compiler, edge->guard, edge->channel),
                     compile_statement(compiler, edge->update), .channel = -1};
    if (!edge->channel)
        return code;
    g_autoptr(GArray) channels = g_array_new(FALSE, FALSE, sizeof(int));
    network_denoted(network, edge->channel, NULL, channels);
    for (guint i = 0; i < channels->len; i++)
        code.may_be_urgent |=
            g_array_index(network->channels, Channel, g_array_index(channels, int, i)).urgent;
    code.channel = network_only_denoted(network, edge->channel);
    return code;
}

static void compile_network(Concrete *concrete, Compiler *compiler)
{
    const Network *network = concrete->network;
    concrete->processes = ARENA_ARRAY(concrete->arena, ProcessCode, concrete->process_count);
    for (int index = 0; index < concrete->process_count; index++) {
        const Process *process = network_process(network, index);
        ProcessCode code = {ARENA_ARRAY(concrete->arena, EdgeCode, process->edge_count),
                            ARENA_ARRAY(concrete->arena, int, process->location_count)};
        for (int i = 0; i < process->edge_count; i++)
            code.edges[i] = compile_edge(compiler, network, &process->edges[i]);
        for (int i = 0; i < process->location_count; i++)
            code.invariants[i] = compile_condition(compiler, process->locations[i].invariant, NULL);
        concrete->processes[index] = code;
    }
    concrete->start = compile_statement(compiler, network->start);
    concrete->before_update = compile_statement(compiler, network->before_update);
    concrete->after_update = compile_statement(compiler, network->after_update);
}

static PredicateCode compile_predicate(Compiler *compiler, Predicate predicate)
{
    int holds = compile_condition(compiler, predicate.holds, NULL);
    return (PredicateCode){holds, compile_condition(compiler, predicate.fails, NULL)};
}

static void compile_atoms(Concrete *concrete, Compiler *compiler, const TemporalProperty *property)
{
    const Expression *truth = expression_integer(concrete->arena, (Span){0}, &type_boolean, true);
    concrete->atoms = ARENA_ARRAY(concrete->arena, int, property->atom_count);
    for (int i = 0; i < property->atom_count; i++) {
        Atom atom = property->atoms[i];
        concrete->atoms[i] = atom.channel_count ? compile_condition(compiler, truth, atom.expression)
                                                : compile_condition(compiler, atom.expression, NULL);
    }
}

static void compile_query(Concrete *concrete, Compiler *compiler, const Query *query)
{
    concrete->predicate = compile_predicate(compiler, query->predicate);
    concrete->consequence = compile_predicate(compiler, query->consequence);
    if (query->temporal)
        compile_atoms(concrete, compiler, query->temporal);
    concrete->measures = ARENA_ARRAY(concrete->arena, MeasureCode, query->measure_count);
    for (int i = 0; i < query->measure_count; i++) {
        concrete->measures[i].clock = compile_value(compiler, query->measures[i].clock);
        concrete->measures[i].amount = compile_value(compiler, query->measures[i].amount);
    }
}

static void find_relevance(Concrete *concrete, const Query *query, GHashTable *kept)
{
    g_autoptr(GPtrArray) observed = g_ptr_array_new();
    if (query) {
        g_ptr_array_add(observed, query->predicate.holds);
        g_ptr_array_add(observed, query->consequence.holds);
        for (int i = 0; i < query->measure_count; i++) {
            g_ptr_array_add(observed, query->measures[i].clock);
            g_ptr_array_add(observed, query->measures[i].amount);
        }
    }
    relevance_init(&concrete->relevance, concrete->network, observed, kept);
}

Concrete *concrete_new(const Network *network, const Query *query, GHashTable *kept, int64_t denominator)
{
    Arena *arena = arena_new();
    Concrete *concrete = g_new(Concrete, 1);
    *concrete = (Concrete){arena,
                           network,
                           (int)network->processes->len,
                           (int)network->clocks->len,
                           denominator,
                           .watchers = watchers_new(arena, network),
                           .clocks = ARENA_ARRAY(arena, ClockState, network->clocks->len)};
    find_relevance(concrete, query, kept);
    g_autoptr(GArray) memory = g_array_new(FALSE, TRUE, sizeof(int32_t));
    program_init(&concrete->program,
                 g_array_append_vals(memory, network->memory->data, network->memory->len));
    Compiler *compiler =
        compiler_new(&concrete->program, (Slice){concrete->relevance.dropped, concrete->relevance.transient});
    compile_network(concrete, compiler);
    if (query)
        compile_query(concrete, compiler, query);
    compiler_free(compiler);
    machine_init(&concrete->machine, &concrete->program, (int32_t *)memory->data, memory->len,
                 concrete->clock_count);
    concrete->resumed_in = ARENA_ARRAY(arena, uint64_t, concrete->program.code->len);
    return concrete;
}

void concrete_free(Concrete *concrete)
{
    machine_clear(&concrete->machine);
    program_clear(&concrete->program);
    relevance_clear(&concrete->relevance);
    arena_free(concrete->arena);
    g_free(concrete);
}

static const char *describe_fault(Concrete *concrete, const Fault *fault)
{
    g_autofree char *message = fault_message(&concrete->program, fault);
    return arena_string(concrete->arena, message, strlen(message));
}

void concrete_note_fault(Concrete *concrete, const Fault *fault)
{
    if (fault->kind == FAULT_ERROR) {
        concrete->errors++;
        concrete->error = *fault;
    } else if (!concrete->obstacle) {
        concrete->obstacle = describe_fault(concrete, fault);
        if (fault->kind == FAULT_STALE)
            concrete->stale = fault_origin(&concrete->program, fault)->variable;
    }
}

const char *concrete_error_message(Concrete *concrete)
{
    return concrete->obstacle ? concrete->obstacle : describe_fault(concrete, &concrete->error);
}

bool concrete_run(Concrete *concrete, int entry)
{
    if (machine_run(&concrete->machine, entry) == OUTCOME_ACCEPTED)
        return true;
    concrete_note_fault(concrete, &concrete->machine.fault);
    return false;
}

static void add_units(Concrete *concrete, ClockState *clock, Moment units)
{
    if (__builtin_add_overflow(clock->value, units, &clock->value))
        concrete->obstacle = "a clock value overflows the exact arithmetic";
}

void concrete_advance(Concrete *concrete, int64_t delay)
{
    for (ClockState *clock = concrete->clocks + 1; clock < concrete->clocks + concrete->clock_count;
         clock++) {
        clock->unknown |= clock->odd_rate && delay > 0;
        add_units(concrete, clock, clock->stopped ? 0 : delay);
    }
}

void concrete_commit(Concrete *concrete)
{
    Machine *machine = &concrete->machine;
    ClockState *assigned = g_new(ClockState, machine->assigned_count);
    for (int i = 0; i < machine->assigned_count; i++) {
        ClockOrigin origin = machine->origins[machine->assigned[i]];
        assigned[i] = origin.source < 0 ? (ClockState){.unknown = true} : concrete->clocks[origin.source];
        if (!assigned[i].unknown)
            add_units(concrete, &assigned[i], (Moment)origin.amount * concrete->denominator);
    }
    for (int i = 0; i < machine->assigned_count; i++)
        concrete->clocks[machine->assigned[i]] = assigned[i];
    g_free(assigned);
    machine_end_step(machine, false);
}

Snapshot concrete_save(const Concrete *concrete)
{
    return (Snapshot){g_memdup2(concrete->machine.memory, concrete->network->memory->len * sizeof(int32_t)),
                      g_memdup2(concrete->clocks, (size_t)concrete->clock_count * sizeof(ClockState))};
}

void concrete_restore(Concrete *concrete, const Snapshot *snapshot)
{
    memcpy(concrete->machine.memory, snapshot->memory, concrete->network->memory->len * sizeof(int32_t));
    memcpy(concrete->clocks, snapshot->clocks, (size_t)concrete->clock_count * sizeof(ClockState));
}

void snapshot_clear(Snapshot *snapshot)
{
    g_free(snapshot->memory);
    g_free(snapshot->clocks);
}

typedef struct {
    int32_t *memory;
    bool transient;
} Erasure;

static bool erase_leaf(const Type *leaf, int address, void *user)
{
    const Erasure *erasure = user;
    if (leaf->kind == TYPE_REAL)
        memcpy(&erasure->memory[address], &(double){real_unknown()}, sizeof(double));
    else if (erasure->transient && type_is_discrete(leaf))
        erasure->memory[address] = STALE_VALUE;
    return true;
}

void concrete_mark(Concrete *concrete)
{
    int32_t *memory = concrete->machine.memory;
    for (int clock = 0; clock < concrete->clock_count; clock++)
        concrete->clocks[clock].ancestor = clock;
    const GArray *probes = concrete->program.probes;
    for (guint i = 0; i < probes->len; i++)
        memset(&memory[g_array_index(probes, Probe, i).address], 0, PROBE_SLOTS * sizeof *memory);
    for (int number = 0; number < (int)concrete->network->variables->len; number++) {
        const Variable *variable = network_variable(concrete->network, number);
        if (variable->storage == STORAGE_STATE && variable->written)
            type_visit_leaves(variable->type, variable->address, NULL, erase_leaf,
                              &(Erasure){memory, concrete->relevance.transient[number]});
    }
}
