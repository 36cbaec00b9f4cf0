#include "graph/system.h"

#include "analysis/relevance.h"
#include "graph/guards.h"
#include "zone/matrix.h"

#include <string.h>

typedef struct {
    int channel;
    const Move *move;
} Receiver;

typedef struct {
    System *system;
    Compiler *compiler;
    GArray *receivers;
    GArray *denoted; /* scratch */
    GHashTable *limits;
    int move_count;
} Assembly;

static int compile_update(Assembly *assembly, const Expression *update)
{
    bool empty = update->kind == EXPRESSION_SEQUENCE && update->count == 0;
    return empty ? NO_CODE : compile_statement(assembly->compiler, update);
}

static void describe_channels(Assembly *assembly, Move *move)
{
    const Network *network = assembly->system->network;
    const Edge *edge = move->edge;
    network_denoted(network, edge->channel, NULL, assembly->denoted);
    move->channel = network_only_denoted(network, edge->channel);
    move->needs_partner = !((edge->guard->effects | edge->channel->effects) & EFFECT_MAY_FAULT);
    for (guint i = 0; i < assembly->denoted->len; i++) {
        Receiver receiver = {g_array_index(assembly->denoted, int, i), move};
        Channel channel = g_array_index(network->channels, Channel, receiver.channel);
        move->channels |= UINT64_C(1) << (receiver.channel % 64);
        move->needs_partner &= !channel.broadcast || edge->needs_receiver;
        move->may_be_urgent |= channel.urgent;
        if (edge->sync == SYNC_RECEIVE)
            g_array_append_val(assembly->receivers, receiver);
    }
}

static void build_move(Assembly *assembly, const Edge *edge, Move *move)
{
    System *system = assembly->system;
    *move = (Move){.edge = edge,
                   edge->process,
                   edge->source,
                   edge->target,
                   NO_CODE,
                   .channel = -1,
                   .sends = edge->sync == SYNC_SEND};
    if (edge->channel)
        describe_channels(assembly, move);
    const Expression *varying_channel = move->channel < 0 ? edge->channel : NULL;
    const Expression *rest = split_guard(system->arena, system->network, move);
    if (varying_channel || !expression_is(rest, true))
        move->guard = compile_condition(assembly->compiler, rest, varying_channel);
    move->serial = assembly->move_count++;
    if (varying_channel && !move->sends)
        move->number = system->varying_receivers++;
    move->update = compile_update(assembly, edge->update);
}

static void build_moves(Assembly *assembly, const Process *process, const Location *location, Node *node)
{
    Move *moves = ARENA_ARRAY(assembly->system->arena, Move, location->edge_count);
    Move *receiving = moves + location->edge_count;
    node->moves = moves;
    for (int i = 0; i < location->edge_count; i++) {
        const Edge *edge = &process->edges[location->first_edge + i];
        if (expression_is(edge->guard, false))
            continue;
        Move *move = edge->sync == SYNC_RECEIVE ? --receiving : &moves[node->move_count++];
        build_move(assembly, edge, move);
        if (edge->sync == SYNC_RECEIVE)
            node->receives |= move->channels;
        else if (move->may_be_urgent)
            node->flags |= NODE_SENDS_URGENTLY;
    }
    node->flags |= node->move_count ? NODE_HAS_MOVES : 0;
    assembly->system->has_urgent_channels |= (node->flags & NODE_SENDS_URGENTLY) != 0;
}

/* Whether the invariant is a conjunction of fixed upper bounds. Those that it has are entered in `limits`. */
static bool take_ceilings(const Network *network, const Automaton *automaton, const Expression *invariant,
                          ClockLimit *limits)
{
    if (invariant->kind == EXPRESSION_LOGIC && invariant->operation == OPERATOR_AND) {
        bool all = true;
        for (int i = 0; i < invariant->count && all; i++)
            all = take_ceilings(network, automaton, invariant->operands[i], limits);
        return all;
    }
    Constraint ceiling;
    if (!as_fixed_constraint(network, invariant, &ceiling) || ceiling.minus != 0)
        return expression_is(invariant, true);
    for (int i = 0; i < automaton->clock_count; i++)
        if (automaton->clocks[i] == ceiling.plus)
            limits[i].ceiling = MIN(limits[i].ceiling, ceiling.bound);
    return true;
}

/* A step between locations with the same object as their limits has no bounds to update. */
static const ClockLimit *shared_limits(Assembly *assembly, const ClockLimit *limits, int count)
{
    GBytes *key = g_bytes_new_static(limits, sizeof *limits * (size_t)count);
    const ClockLimit *known = g_hash_table_lookup(assembly->limits, key);
    g_hash_table_insert(assembly->limits, key, (void *)(known ? known : limits));
    return known ? known : limits;
}

static void build_node(Assembly *assembly, int index, const Automaton *automaton, int number, Node *node)
{
    System *system = assembly->system;
    const Process *process = network_process(system->network, index);
    const Location *location = &process->locations[number];
    ClockLimit *limits = ARENA_ARRAY(system->arena, ClockLimit, automaton->clock_count);
    for (int i = 0; i < automaton->clock_count; i++) {
        ClockBound own = system->bounds.processes[index].bounds[(size_t)number * automaton->clock_count + i];
        ClockBound always = system->bounds.always[automaton->clocks[i]];
        limits[i] =
            (ClockLimit){{MAX(own.lower, always.lower), MAX(own.upper, always.upper)}, BOUND_INFINITY};
    }
    *node = (Node){.invariant = NO_CODE, .limits = limits};
    if (!take_ceilings(system->network, automaton, location->invariant, limits)) {
        bool may_fail = location->invariant->effects & EFFECT_MAY_FAULT;
        system->has_failing_invariants |= may_fail;
        node->flags |= NODE_RUNS_INVARIANT | (may_fail ? NODE_INVARIANT_MAY_FAIL : 0);
        node->invariant = compile_condition(assembly->compiler, location->invariant, NULL);
    }
    node->limits = shared_limits(assembly, limits, automaton->clock_count);
    if (location->syntax->kind != LOCATION_NORMAL)
        node->flags |= NODE_FROZEN | (location->syntax->kind == LOCATION_COMMITTED ? NODE_COMMITTED : 0);
    build_moves(assembly, process, location, node);
}

static Automaton *build_automata(Assembly *assembly)
{
    System *system = assembly->system;
    Automaton *automata = ARENA_ARRAY(system->arena, Automaton, system->process_count);
    const ClockUser **users = ARENA_ARRAY(system->arena, const ClockUser *, system->clock_count);
    for (int index = 0; index < system->process_count; index++) {
        const Process *process = network_process(system->network, index);
        const ProcessBounds *bounds = &system->bounds.processes[index];
        Node *nodes = ARENA_ARRAY(system->arena, Node, process->location_count);
        automata[index] = (Automaton){
            process->location->address, NULL, process->priority, nodes, bounds->clocks, bounds->clock_count};
        for (int number = 0; number < process->location_count; number++)
            build_node(assembly, index, &automata[index], number, &nodes[number]);
        for (int i = 0; i < bounds->clock_count; i++)
            users[bounds->clocks[i]] = arena_copy(
                system->arena, &(ClockUser){index, i, users[bounds->clocks[i]]}, sizeof(ClockUser));
    }
    system->users = users;
    return automata;
}

static int by_channel(const void *left, const void *right)
{
    return ((const Receiver *)left)->channel - ((const Receiver *)right)->channel;
}

/* The receivers were met by process and source, and the sort is stable. */
static void build_ports(Assembly *assembly)
{
    System *system = assembly->system;
    const GArray *channels = system->network->channels;
    Port *ports = ARENA_ARRAY(system->arena, Port, channels->len);
    g_array_sort(assembly->receivers, by_channel);
    Reception *receptions = ARENA_ARRAY(system->arena, Reception, assembly->receivers->len);
    Listener *next = ARENA_ARRAY(system->arena, Listener, assembly->receivers->len), *listener = NULL;
    for (guint i = 0; i < channels->len; i++)
        ports[i] = (Port){g_array_index(channels, Channel, i), next, 0};
    for (guint i = 0; i < assembly->receivers->len; i++) {
        Receiver receiver = g_array_index(assembly->receivers, Receiver, i);
        Port *port = &ports[receiver.channel];
        int process = receiver.move->process;
        receptions[i] = (Reception){receiver.move->source, receiver.move};
        if (!listener || port->listener_count == 0 || listener->process != process) {
            listener = next++;
            *listener = (Listener){process, system->automata[process].address, &receptions[i], 0};
            port->listeners = port->listener_count++ ? port->listeners : listener;
        }
        listener->count++;
    }
    system->ports = ports;
    system->has_channels = assembly->receivers->len > 0;
}

static bool blank_leaf(const Type *leaf, int address, void *user)
{
    int32_t *slot = (int32_t *)user + address;
    if (leaf->kind == TYPE_REAL)
        memcpy(slot, &(double){real_unknown()}, sizeof(double));
    return true;
}

static bool stale_leaf(const Type *leaf, int address, void *user)
{
    if (type_is_discrete(leaf))
        ((int32_t *)user)[address] = STALE_VALUE;
    return true;
}

/* Between steps, what is not in the key holds no value that could be mistaken for the real one. */
static void blank_what_is_left_out(System *system, const Relevance *relevance)
{
    for (int number = 0; number < (int)system->network->variables->len; number++) {
        const Variable *variable = network_variable(system->network, number);
        if (variable->storage == STORAGE_STATE && variable->written && type_holds(variable->type, TYPE_REAL))
            type_visit_leaves(variable->type, variable->address, NULL, blank_leaf,
                              system->program.memory->data);
        if (relevance->transient[number])
            type_visit_leaves(variable->type, variable->address, NULL, stale_leaf,
                              system->program.memory->data);
    }
}

static void compile_needs(Assembly *assembly, const Needs *needs)
{
    System *system = assembly->system;
    int *formulas = ARENA_ARRAY(system->arena, int, needs->formulas->len);
    int *values = ARENA_ARRAY(system->arena, int, needs->values->len);
    for (guint i = 0; i < needs->formulas->len; i++)
        formulas[i] = compile_condition(assembly->compiler, needs->formulas->pdata[i], NULL);
    for (guint i = 0; i < needs->values->len; i++)
        values[i] = compile_value(assembly->compiler, needs->values->pdata[i]);
    system->formulas = formulas;
    system->values = values;
    system->start = compile_update(assembly, system->network->start);
    system->before_update = compile_update(assembly, system->network->before_update);
    system->after_update = compile_update(assembly, system->network->after_update);
}

static void choose_bounds(System *system, const Needs *needs, const Tuning *tuning)
{
    const Network *network = system->network;
    g_autoptr(GPtrArray) formulas = g_ptr_array_copy(needs->formulas, NULL, NULL);
    g_ptr_array_extend(formulas, needs->bounded, NULL, NULL);
    BoundsRequest request = {formulas, needs->all_clocks, needs->symmetric || needs->all_clocks,
                             tuning->presumed, tuning->hopeful};
    system->bounds = compute_clock_bounds(system->arena, network, &request);
    int64_t largest = system->bounds.largest = MAX(system->bounds.largest, 1);
    system->kernels =
        matrix_kernels(tuning->instructions, MAX(tuning->least_lane_bytes, matrix_lane_bytes(largest)));
    system->outlines =
        outline_kernels(tuning->instructions,
                        needs->elapsed_time ? system->kernels->lane_bytes : outline_lane_bytes(largest));
}

System *system_build(const Network *network, const Needs *needs, const Tuning *tuning)
{
    Arena *arena = arena_new();
    System *system = ARENA_NEW(arena, System);
    *system = (System){arena, network, .process_count = (int)network->processes->len,
                       .clock_count = (int)network->clocks->len + 1};
    choose_bounds(system, needs, tuning);

    g_autoptr(GPtrArray) observed = g_ptr_array_copy(needs->formulas, NULL, NULL);
    g_ptr_array_extend(observed, needs->values, NULL, NULL);
    Relevance relevance;
    relevance_init(&relevance, network, observed, tuning->kept);
    g_autoptr(GArray) memory = g_array_append_vals(g_array_new(FALSE, TRUE, sizeof(int32_t)),
                                                   network->memory->data, network->memory->len);
    program_init(&system->program, memory);
    blank_what_is_left_out(system, &relevance);

    g_autoptr(GArray) receivers = g_array_new(FALSE, FALSE, sizeof(Receiver));
    g_autoptr(GArray) denoted = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GHashTable) limits =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Assembly assembly = {system,
                         compiler_new(&system->program, (Slice){relevance.dropped, relevance.transient}),
                         receivers, denoted, .limits = limits};
    Automaton *automata = build_automata(&assembly);
    system->automata = automata;
    build_ports(&assembly);
    compile_needs(&assembly, needs);
    compiler_free(assembly.compiler);

    system->layout = layout_build(arena, network, relevance.left_out, memory->len);
    for (int index = 0; index < system->process_count; index++)
        automata[index].field = system->layout.field_at[automata[index].address];
    system->left_out = arena_copy(arena, relevance.left_out, network->variables->len);
    relevance_clear(&relevance);
    return system;
}

void system_free(System *system)
{
    program_clear(&system->program);
    arena_free(system->arena);
}
