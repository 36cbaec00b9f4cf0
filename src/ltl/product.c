#include "ltl/product.h"

#include "search/policy.h"

static void add_atoms(Product *product)
{
    const TemporalProperty *property = product->property;
    product->atoms = ARENA_ARRAY(product->arena, AtomState, property->atom_count);
    product->risky = ARENA_ARRAY(product->arena, int, property->atom_count);
    for (int atom = 0; atom < property->atom_count; atom++) {
        Expression *expression = property->atoms[atom].expression;
        product->atoms[atom].code = expression_is_constraint(expression)
                                        ? search_add_formula(product->search, expression)
                                        : search_add_value(product->search, expression);
        if (expression->effects & EFFECT_MAY_FAULT)
            product->risky[product->risky_count++] = atom;
    }
}

static void add_channels(Product *product)
{
    const Network *network = product->search->network;
    product->channels = ARENA_ARRAY(product->arena, int *, network->processes->len);
    for (int index = 0; index < (int)network->processes->len; index++) {
        const Process *process = network_process(network, index);
        int *channels = product->channels[index] = ARENA_ARRAY(product->arena, int, process->edge_count);
        for (int i = 0; i < process->edge_count; i++) {
            const Edge *edge = &process->edges[i];
            if (edge->sync == SYNC_SEND && (channels[i] = network_only_denoted(network, edge->channel)) < 0)
                channels[i] = ~search_add_value(product->search, edge->channel);
        }
    }
}

static void list_fair_processes(Product *product)
{
    int process_count = (int)product->search->network->processes->len, count = 0;
    int *processes = ARENA_ARRAY(product->arena, int, process_count);
    product->fair_marks = ARENA_ARRAY(product->arena, Marks, process_count);
    for (int process = 0; process < process_count; process++)
        if (product->property->is_fair[process]) {
            product->fair_marks[process] = UINT64_C(1) << (FIRST_FAIR_MARK + count) % 64;
            processes[count++] = process;
        }
    product->all_fair = (Pause){processes, count, .for_good = true};
}

void product_init(Product *product, Search *search, const Query *query)
{
    *product = (Product){search, query, query->temporal, arena_new(),
                         .tableau = tableau_new(query->temporal->formula, &search->budget)};
    search->needs.symmetric = true;
    add_atoms(product);
    if (product->property->has_events)
        add_channels(product);
    if (product->property->is_fair)
        list_fair_processes(product);
    product->ends_fairly = product->property->is_fair && !network_sets_rates(search->network);
}

void product_clear(Product *product)
{
    batch_clear(&product->narrowed);
    tableau_free(product->tableau);
    arena_free(product->arena);
}

static Marks lowest_marks(int count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* Those of the eventualities, which come after those of the fair processes. */
static Marks fulfilled(const Product *product, Marks deferred)
{
    return (lowest_marks(tableau_eventualities(product->tableau)) & ~deferred)
           << product->all_fair.count << FIRST_FAIR_MARK;
}

Marks product_required_marks(const Product *product)
{
    return MARK_ACTION | (product->diverges ? MARK_TICK : 0) | fulfilled(product, 0) |
           lowest_marks(product->loops_fairly ? product->all_fair.count : 0) << FIRST_FAIR_MARK;
}

void expansion_init(Expansion *expansion, const Product *product, bool is_for_path)
{
    bool has_edges = is_for_path || product->loops_fairly || product->property->has_events;
    *expansion = (Expansion){.batch.edges = has_edges ? g_ptr_array_new() : NULL, .is_for_path = is_for_path};
}

void expansion_clear(Expansion *expansion, const Product *product)
{
    batch_clear(&expansion->batch);
    buffer_release(&product->search->budget, &expansion->room);
}

void expansion_prepare(Expansion *expansion, Shelves *shelves)
{
    Store *store =
        expansion->count ? shelves_store(shelves, expansion->arcs[expansion->count - 1].target) : NULL;
    if (store)
        store_prepare(store, &expansion->batch);
    else
        expansion->count = 0;
}

static void begin(Expansion *expansion, bool restarts)
{
    batch_reset(&expansion->batch);
    expansion->count = 0;
    expansion->resting = 0;
    expansion->restarts = restarts;
}

static inline void add_arc(Product *product, Expansion *expansion, ProductArc arc)
{
    if (!buffer_reserve(&product->search->budget, &expansion->room,
                        sizeof arc * ((size_t)expansion->count + 1)))
        return;
    expansion->arcs = expansion->room.data;
    expansion->arcs[expansion->count++] = arc;
}

static void add_plain_arcs(Product *product, Expansion *expansion, Obligation *target)
{
    for (int i = 0; target && i < expansion->batch.count; i++)
        add_arc(product, expansion, (ProductArc){target, 0, i, -1});
}

void product_start(Product *product, Expansion *expansion)
{
    begin(expansion, false);
    explorer_use_timer(product->search->explorer, TIMER_TICKS);
    explorer_start(product->search->explorer, false, &expansion->batch);
    add_plain_arcs(product, expansion, tableau_start(product->tableau));
}

void product_restart(Product *product, Position position, Expansion *expansion)
{
    Explorer *explorer = product->search->explorer;
    begin(expansion, true);
    explorer_load(explorer, position.state);
    if (product->diverges)
        explorer_resume(explorer, explorer_zone(explorer), true, &expansion->batch);
    else
        explorer_repeat(explorer, &expansion->batch);
    add_plain_arcs(product, expansion, position.obligation);
}

static inline int32_t atom_value(Product *product, int atom)
{
    AtomState *state = &product->atoms[atom];
    if (state->visit != product->visit) {
        Explorer *explorer = product->search->explorer;
        state->visit = product->visit;
        state->value = expression_is_constraint(product->property->atoms[atom].expression)
                           ? explorer_holds_somewhere(explorer, state->code)
                           : explorer_value(explorer, state->code);
    }
    return state->value;
}

static bool atom_holds(int atom, void *user)
{
    Product *product = user;
    int channel_count = product->property->atoms[atom].channel_count;
    if (channel_count == 0)
        return atom_value(product, atom) != 0;
    product->read_event = true;
    return product->channel >= 0 &&
           (unsigned)(product->channel - atom_value(product, atom)) < (unsigned)channel_count;
}

static Letter letter_with(Product *product, int channel)
{
    product->channel = channel;
    return (Letter){atom_holds, product};
}

/* Whether an atom is needed depends on how the formula was rewritten, and whether it fails must not. */
void product_visit(Product *product, Position position)
{
    explorer_load(product->search->explorer, position.state);
    product->search->approximate |= position.state->approximate;
    product->visit++;
    for (int i = 0; i < product->risky_count; i++)
        atom_value(product, product->risky[i]);
}

static Ending ending_that_counts(Product *product)
{
    Search *search = product->search;
    Ending ending = explorer_ending(search->explorer, NULL);
    if (ending == ENDING_TIME_LOCK && search->options->non_zeno)
        return ENDING_NONE;
    search->approximate |= ending != ENDING_NONE && explorer_is_approximate(search->explorer);
    return ending;
}

/* It stands for the visited state in links and failures. */
static const State *load_narrowed(Product *product, int index, const State *source)
{
    State *state = batch_state(&product->narrowed, &product->narrowed.successors[index]);
    state->ticket = source->ticket;
    explorer_load(product->search->explorer, state);
    return state;
}

/* In a fair run that ends, no fair process can move from some instant on. Hopeful bounds will do for that:
 * who can move once every clock is large depends on the discrete state alone, unless differences are tested.
 */
static Ending fair_ending(Product *product, const State *state)
{
    const ClockBounds *bounds = &product->search->system->bounds;
    if (bounds->hopeful && bounds->diagonal_count > 0)
        search_give_up_hope(product->search);
    batch_reset(&product->narrowed);
    explorer_pause(product->search->explorer, &product->all_fair, &product->narrowed);
    Ending ending = ENDING_NONE;
    for (int i = 0; i < product->narrowed.count && ending == ENDING_NONE; i++) {
        load_narrowed(product, i, state);
        ending = ending_that_counts(product);
    }
    if (product->narrowed.count > 0)
        explorer_load(product->search->explorer, state);
    return ending;
}

Ending product_ending(Product *product, Position position, bool is_new)
{
    Search *search = product->search;
    if (!tableau_accepts_constant(product->tableau, position.obligation, letter_with(product, -1)))
        return ENDING_NONE;
    Ending ending = product->ends_fairly ? fair_ending(product, position.state) : ending_that_counts(product);
    if (ending == ENDING_NONE && is_new && search->system->bounds.hopeful && !search->options->non_zeno &&
        explorer_may_lock_for_any_clocks(search->explorer))
        search_give_up_hope(search);
    return ending;
}

static const Edge *const *edges_of(const Batch *batch, const Successor *successor)
{
    return (const Edge *const *)&batch->edges->pdata[successor->first_edge];
}

static int channel_of(const Product *product, const Edge *sender)
{
    if (sender->sync != SYNC_SEND)
        return -1;
    const Process *process = network_process(product->search->network, sender->process);
    int channel = product->channels[sender->process][sender - process->edges];
    return channel >= 0 ? channel : explorer_value(product->search->explorer, ~channel);
}

static const Choices *choices_for(Product *product, Obligation *source, int channel)
{
    static const Choices none = {0};
    const Choices *choices = tableau_step(product->tableau, source, letter_with(product, channel));
    if (!choices && !product->search->budget.exhausted)
        product->search->limit = "the automaton of the formula has too many transitions";
    return choices ? choices : &none;
}

static Marks movers(const Product *product, const Batch *batch, const Successor *successor)
{
    Marks marks = 0;
    for (int i = 0; i < successor->edge_count; i++)
        marks |= product->fair_marks[edges_of(batch, successor)[i]->process];
    return marks;
}

/* One state on its way to its arcs. */
typedef struct {
    Position position;
    bool for_cycles;
    const Choices *choices; /* of every action, or NULL if they depend on its channel */
    Expansion *expansion;
} Departure;

static void add_action(Product *product, const Departure *source, ProductArc arc)
{
    const Batch *batch = &source->expansion->batch;
    Obligation *obligation = source->position.obligation;
    const Choices *choices =
        source->choices
            ? source->choices
            : choices_for(product, obligation,
                          channel_of(product, *edges_of(batch, &batch->successors[arc.successor])));
    for (const Choice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (!source->for_cycles)
            add_arc(product, source->expansion, (ProductArc){choice->target, 0, arc.successor, -1});
        else if (choice->target->component == obligation->component)
            add_arc(product, source->expansion,
                    (ProductArc){choice->target, arc.marks | fulfilled(product, choice->deferred),
                                 arc.successor, arc.paused});
    }
}

/* From `state`, which is loaded: the source or, after the pause of a fair process, a part of it. Only
 * symmetry would load another, and then neither events nor pauses are read. */
static void add_steps(Product *product, const Departure *source, const State *state, int paused)
{
    Expansion *expansion = source->expansion;
    Marks pause = paused < 0 ? 0 : UINT64_C(1) << (FIRST_FAIR_MARK + paused);
    int first = expansion->batch.count;
    if (product->reducer.active && !expansion->is_for_path)
        reducer_expand(&product->reducer, state, &expansion->batch);
    else
        explorer_expand(product->search->explorer, &expansion->batch);
    for (int i = first; i < expansion->batch.count; i++) {
        const Successor *successor = &expansion->batch.successors[i];
        Marks moved = product->loops_fairly ? movers(product, &expansion->batch, successor) : 0;
        if (successor->is_tick && !pause)
            add_arc(product, expansion, (ProductArc){source->position.obligation, MARK_TICK, i, -1});
        else if (!successor->is_tick && !(moved & pause))
            add_action(product, source,
                       (ProductArc){NULL, MARK_ACTION | moved | pause | expansion->resting, i, paused});
    }
}

static bool has_same_zone(const Product *product, const State *left, const State *right)
{
    const System *system = product->search->system;
    size_t bytes = (size_t)left->rows * left->columns * (size_t)system->kernels->lane_bytes;
    return memcmp(state_zone(system, left), state_zone(system, right), bytes) == 0;
}

/* Sets `ends`, by fair process, to where the states that follow its pauses end in `product->narrowed`. It has
 * none if it never pauses, or if the source itself is the only one; that gives the marks that are returned.
 * Where a delay is split into several zones, even a pause in all of the source leads to others. */
static Marks find_pauses(Product *product, const State *state, int *ends)
{
    Explorer *explorer = product->search->explorer;
    Batch *narrowed = &product->narrowed;
    Federation *parts[MOST_CONDITIONS];
    Marks resting = 0;
    bool is_whole_delay = state->rested || state->rows == 1;
    batch_reset(narrowed);
    explorer_find_pauses(explorer, product->all_fair.processes, product->all_fair.count, parts);
    for (int fair = 0; fair < product->all_fair.count; fair++) {
        int first = narrowed->count;
        bool rests = is_whole_delay && parts[fair] && matrix_includes(parts[fair], explorer_zone(explorer));
        if (parts[fair] && !rests && !explorer_failure(explorer))
            explorer_narrow(explorer, parts[fair], narrowed);
        federation_release(parts[fair]);
        rests |= narrowed->count == first + 1 &&
                 has_same_zone(product, state, batch_state(narrowed, &narrowed->successors[first]));
        ends[fair] = narrowed->count = rests ? first : narrowed->count;
        resting |= (Marks)rests << (FIRST_FAIR_MARK + fair);
    }
    return resting;
}

static void add_fair_steps(Product *product, const Departure *source)
{
    int ends[MOST_CONDITIONS] = {0};
    source->expansion->resting = find_pauses(product, source->position.state, ends);
    add_steps(product, source, source->position.state, -1);
    for (int fair = 0, part = 0; fair < product->all_fair.count; fair++)
        for (; part < ends[fair] && search_is_sound(product->search); part++)
            add_steps(product, source, load_narrowed(product, part, source->position.state), fair);
}

void product_expand(Product *product, Position position, bool for_cycles, Expansion *expansion)
{
    begin(expansion, false);
    product->read_event = false;
    const Choices *choices = choices_for(product, position.obligation, -1);
    if ((choices->count == 0 && !product->read_event) || !search_is_sound(product->search))
        return;
    Departure source = {position, for_cycles, product->read_event ? NULL : choices, expansion};
    if (for_cycles && product->loops_fairly)
        add_fair_steps(product, &source);
    else
        add_steps(product, &source, position.state, -1);
    if (expansion->is_for_path)
        product->search->statistics.explored++;
    else
        policy_count_expansion(product->search, &product->reducer, &expansion->batch);
    if (!search_is_sound(product->search))
        expansion->count = 0;
}
