#include "analysis/clock_bounds.h"

#include "analysis/footprints.h"

enum { ANY_PROCESS = -1 };

typedef struct {
    int process, location;
} Site;

/* A clock needs these bounds at a site. With `copied_to`, it needs all that this other clock ever does. */
typedef struct {
    Site site;
    int clock, copied_to;
    ClockBound bound;
    bool diagonal;
} Demand;

typedef struct {
    const Network *network;
    const BoundsRequest *request;
    GArray *demands, *diagonals;
    GArray *writes;          /* of ClockWrite: all in the model */
    GArray *plus, *minus;    /* scratch lists of clocks */
    ClockBound *overall;     /* by clock: the maximum over all sites */
    bool needs_equal_bounds; /* the steps themselves do */
} Analysis;

static bool raise_bound(ClockBound *bound, ClockBound other)
{
    bool raised = other.lower > bound->lower || other.upper > bound->upper;
    *bound = (ClockBound){MAX(bound->lower, other.lower), MAX(bound->upper, other.upper)};
    return raised;
}

static void demand_of_all(Analysis *analysis, const GArray *clocks, Demand demand)
{
    for (guint i = 0; i < clocks->len; i++) {
        demand.clock = g_array_index(clocks, int, i);
        g_array_append_val(analysis->demands, demand);
    }
}

static void add_diagonals(Analysis *analysis, const Expression *test, Presumption values)
{
    bool weak = test->operation == OPERATOR_LESS_EQUAL || test->operation == OPERATOR_GREATER;
    for (guint plus = 0; plus < analysis->plus->len; plus++)
        for (guint minus = 0; minus < analysis->minus->len; minus++) {
            Diagonal diagonal = {g_array_index(analysis->plus, int, plus),
                                 g_array_index(analysis->minus, int, minus),
                                 bound_make(values.range.lower, weak), bound_make(values.range.upper, weak),
                                 2 * MAX(values.step, 1)};
            g_array_append_val(analysis->diagonals, diagonal);
        }
}

static void add_test(Analysis *analysis, const Expression *test, Site site, bool negated_too)
{
    Presumption values = presumption_for(test, analysis->request->presumed);
    Range range = values.range;
    network_denoted(analysis->network, test->operands[0], NULL, analysis->plus);
    network_denoted(analysis->network, test->operands[1], NULL, analysis->minus);
    bool diagonal = analysis->minus->len > 0, both = diagonal || negated_too;
    bool upper = test->operation == OPERATOR_LESS || test->operation == OPERATOR_LESS_EQUAL;
    int64_t constant = MAX(range.upper, diagonal ? -range.lower : 0);
    Demand demand = {site,
                     .bound = {both || !upper ? constant : NO_BOUND, both || upper ? constant : NO_BOUND},
                     .diagonal = diagonal};
    demand_of_all(analysis, analysis->plus, demand);
    demand_of_all(analysis, analysis->minus, demand);
    add_diagonals(analysis, test, values);
}

/* The site that a test such as `P.idle` names, or else `site`. */
static Site site_of(const Expression *condition, Site site)
{
    int location = location_tested_by(condition);
    return location < 0 ? site : (Site){condition->operands[0]->variable->process, location};
}

static void add_condition(Analysis *analysis, const Expression *condition, Site site, bool negated_too)
{
    if (!expression_is_constraint(condition))
        return;
    if (condition->kind == EXPRESSION_CLOCK_TEST)
        add_test(analysis, condition, site, negated_too);
    for (int i = 0; i < condition->count; i++) {
        add_condition(analysis, condition->operands[i], site, negated_too);
        if (condition->kind == EXPRESSION_LOGIC && condition->operation == OPERATOR_AND)
            site = site_of(condition->operands[i], site);
    }
}

static void add_update(Analysis *analysis, const Expression *update, Site site)
{
    guint first = analysis->writes->len;
    collect_clock_writes(analysis->network, update, analysis->writes);
    for (guint i = first; i < analysis->writes->len; i++) {
        const ClockWrite *write = &g_array_index(analysis->writes, ClockWrite, i);
        Demand demand = {site, write->source, write->clock, .bound = {NO_BOUND, NO_BOUND}};
        if (write->source)
            g_array_append_val(analysis->demands, demand);
    }
}

static void add_edge(Analysis *analysis, const Edge *edge)
{
    Site site = {edge->process, edge->source};
    bool may_abstain = false;
    if (edge->channel && expression_is_constraint(edge->guard)) {
        network_denoted(analysis->network, edge->channel, NULL, analysis->plus);
        for (guint i = 0; i < analysis->plus->len; i++) {
            Channel channel =
                g_array_index(analysis->network->channels, Channel, g_array_index(analysis->plus, int, i));
            may_abstain |= channel.broadcast && edge->sync == SYNC_RECEIVE;
            analysis->needs_equal_bounds |= channel.urgent;
        }
    }
    add_condition(analysis, edge->guard, site, may_abstain);
    add_update(analysis, edge->update, site);
}

static void add_network(Analysis *analysis)
{
    const Network *network = analysis->network;
    const Site anywhere = {ANY_PROCESS, 0};
    add_update(analysis, network->before_update, anywhere);
    add_update(analysis, network->after_update, anywhere);
    for (guint i = 0; i < analysis->request->formulas->len; i++)
        add_condition(analysis, analysis->request->formulas->pdata[i], anywhere,
                      analysis->request->symmetric);
    for (int index = 0; index < (int)network->processes->len; index++) {
        const Process *process = network_process(network, index);
        for (int location = 0; location < process->location_count; location++) {
            add_condition(analysis, process->locations[location].invariant, (Site){index, location}, false);
            analysis->needs_equal_bounds |= expression_has_choice(process->locations[location].invariant);
        }
        for (int edge = 0; edge < process->edge_count; edge++)
            add_edge(analysis, &process->edges[edge]);
    }
}

/* Assigning c to one clock of a difference turns it into a bound on the other that is up to c larger. A
 * copy hands the bounds of its target, in every process, to its source. */
static void complete_demands(Analysis *analysis, int64_t largest_assigned)
{
    Demand *demands = (Demand *)analysis->demands->data;
    for (guint i = 0; i < analysis->demands->len; i++) {
        if (demands[i].diagonal)
            demands[i].bound.lower = demands[i].bound.upper += largest_assigned;
        raise_bound(&analysis->overall[demands[i].clock], demands[i].bound);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < analysis->demands->len; i++)
            if (demands[i].copied_to) {
                demands[i].bound = analysis->overall[demands[i].copied_to];
                changed |= raise_bound(&analysis->overall[demands[i].clock], demands[i].bound);
            }
    }
}

static void equalise_demands(const Analysis *analysis)
{
    Demand *demands = (Demand *)analysis->demands->data;
    for (guint i = 0; i < analysis->demands->len; i++)
        demands[i].bound.lower = demands[i].bound.upper = MAX(demands[i].bound.lower, demands[i].bound.upper);
}

static bool has_unequal_bounds(const Network *network, const ProcessBounds *processes)
{
    for (int index = 0; index < (int)network->processes->len; index++) {
        size_t cells =
            (size_t)network_process(network, index)->location_count * (size_t)processes[index].clock_count;
        for (size_t cell = 0; cell < cells; cell++)
            if (processes[index].bounds[cell].lower != processes[index].bounds[cell].upper)
                return true;
    }
    return false;
}

/* An edge as seen from its target. */
typedef struct Incoming {
    int source;
    int *assigned; /* positions in ProcessBounds.clocks that it certainly assigns */
    int assigned_count;
    struct Incoming *next;
} Incoming;

static Incoming **list_incoming(Arena *scratch, const Network *network, const Process *process,
                                const int *position_of)
{
    Incoming **incoming = ARENA_ARRAY(scratch, Incoming *, process->location_count);
    g_autoptr(GArray) writes = g_array_new(FALSE, FALSE, sizeof(ClockWrite));
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        collect_clock_writes(network, edge->update, g_array_set_size(writes, 0));
        Incoming *entry = ARENA_NEW(scratch, Incoming);
        *entry = (Incoming){edge->source, ARENA_ARRAY(scratch, int, writes->len), 0, incoming[edge->target]};
        for (guint i = 0; i < writes->len; i++) {
            const ClockWrite *write = &g_array_index(writes, ClockWrite, i);
            if (write->certain && position_of[write->clock] >= 0)
                entry->assigned[entry->assigned_count++] = position_of[write->clock];
        }
        incoming[edge->target] = entry;
    }
    return incoming;
}

static bool pull_back(ProcessBounds *table, int target, const Incoming *edge, bool *assigned)
{
    bool raised = false;
    for (int i = 0; i < edge->assigned_count; i++)
        assigned[edge->assigned[i]] = true;
    for (int i = 0; i < table->clock_count; i++) {
        if (!assigned[i])
            raised |= raise_bound(&table->bounds[(size_t)edge->source * table->clock_count + i],
                                  table->bounds[(size_t)target * table->clock_count + i]);
        assigned[i] = false;
    }
    return raised;
}

static void propagate(ProcessBounds *table, const Network *network, const Process *process,
                      const int *position_of)
{
    Arena *scratch = arena_new();
    Incoming **incoming = list_incoming(scratch, network, process, position_of);
    bool *assigned = ARENA_ARRAY(scratch, bool, table->clock_count);
    bool *settled = ARENA_ARRAY(scratch, bool, process->location_count);
    GQueue waiting = G_QUEUE_INIT;
    for (int location = 0; location < process->location_count; location++)
        g_queue_push_head(&waiting, GINT_TO_POINTER(location));
    while (!g_queue_is_empty(&waiting)) {
        int target = GPOINTER_TO_INT(g_queue_pop_head(&waiting));
        settled[target] = true;
        FOR_EACH (edge, incoming[target])
            if (pull_back(table, target, edge, assigned) && settled[edge->source]) {
                settled[edge->source] = false;
                g_queue_push_head(&waiting, GINT_TO_POINTER(edge->source));
            }
    }
    arena_free(scratch);
}

/* `position_of`, by clock, is negative everywhere before and after. */
static ProcessBounds tabulate(Arena *arena, const Network *network, const Demand *demands, int count,
                              int *position_of)
{
    const Process *process = network_process(network, demands->site.process);
    ProcessBounds table = {0, .clocks = ARENA_ARRAY(arena, int, count)};
    for (int i = 0; i < count; i++)
        if (position_of[demands[i].clock] < 0) {
            position_of[demands[i].clock] = table.clock_count;
            table.clocks[table.clock_count++] = demands[i].clock;
        }
    size_t cells = (size_t)process->location_count * (size_t)table.clock_count;
    table.bounds = ARENA_ARRAY(arena, ClockBound, cells);
    for (size_t cell = 0; cell < cells; cell++)
        table.bounds[cell] = (ClockBound){NO_BOUND, NO_BOUND};
    for (int i = 0; i < count; i++)
        raise_bound(&table.bounds[(size_t)demands[i].site.location * table.clock_count +
                                  position_of[demands[i].clock]],
                    demands[i].bound);
    propagate(&table, network, process, position_of);
    for (int i = 0; i < table.clock_count; i++)
        position_of[table.clocks[i]] = -1;
    return table;
}

static int by_process(const void *left, const void *right)
{
    return ((const Demand *)left)->site.process - ((const Demand *)right)->site.process;
}

static void distribute(Arena *arena, Analysis *analysis, ClockBounds *result)
{
    const Network *network = analysis->network;
    g_autofree int *position_of = g_new(int, network->clocks->len);
    for (guint clock = 0; clock < network->clocks->len; clock++) {
        position_of[clock] = -1;
        result->always[clock] = (ClockBound){NO_BOUND, NO_BOUND};
        result->largest =
            MAX(result->largest, MAX(analysis->overall[clock].lower, analysis->overall[clock].upper));
    }
    g_array_sort(analysis->demands, by_process);
    const Demand *demands = (const Demand *)analysis->demands->data;
    for (guint first = 0, end = 0; first < analysis->demands->len; first = end) {
        int process = demands[first].site.process;
        for (; end < analysis->demands->len && demands[end].site.process == process; end++)
            if (process == ANY_PROCESS)
                raise_bound(&result->always[demands[end].clock], demands[end].bound);
        if (process != ANY_PROCESS)
            result->processes[process] =
                tabulate(arena, network, &demands[first], (int)(end - first), position_of);
    }
}

ClockBounds compute_clock_bounds(Arena *arena, const Network *network, const BoundsRequest *request)
{
    guint clock_count = network->clocks->len;
    g_autoptr(GArray) demands = g_array_new(FALSE, FALSE, sizeof(Demand));
    g_autoptr(GArray) writes = g_array_new(FALSE, FALSE, sizeof(ClockWrite));
    g_autoptr(GArray) plus = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) minus = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree ClockBound *overall = g_new0(ClockBound, clock_count);
    Analysis analysis = {network,
                         request,
                         demands,
                         g_array_new(FALSE, FALSE, sizeof(Diagonal)),
                         writes,
                         plus,
                         minus,
                         overall,
                         network->has_priorities};
    for (guint clock = 0; clock < clock_count; clock++) {
        overall[clock] = (ClockBound){NO_BOUND, NO_BOUND};
        if (request->all_clocks && !network_clock(network, (int)clock)->hybrid)
            g_array_append_val(demands, ((Demand){{ANY_PROCESS, 0}, (int)clock, .bound = {0, 0}}));
    }
    add_network(&analysis);
    ClockBounds result = {ARENA_ARRAY(arena, ProcessBounds, network->processes->len),
                          ARENA_ARRAY(arena, ClockBound, clock_count),
                          .symmetric = request->symmetric || analysis.needs_equal_bounds};
    complete_demands(&analysis, close_diagonals(analysis.diagonals, writes, &result.undecidable));
    for (guint i = 0; i < writes->len; i++)
        result.copies |= g_array_index(writes, ClockWrite, i).source != 0;
    bool hopeful = request->symmetric && request->hopeful && !analysis.needs_equal_bounds;
    if (result.symmetric && !hopeful)
        equalise_demands(&analysis);
    distribute(arena, &analysis, &result);
    result.hopeful = hopeful && has_unequal_bounds(network, result.processes);
    result.diagonals = arena_adopt(arena, analysis.diagonals, &result.diagonal_count);
    return result;
}
