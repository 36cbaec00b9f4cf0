/* The locations and edges of one process. */
#include "model/builder.h"

typedef struct {
    Builder *builder;
    const SyntaxTemplate *syntax;
    GArray *edges;
    GPtrArray **outgoing; /* by location: its SyntaxEdges in file order, or NULL */
} Automaton;

static Expression *build_channel(Builder *builder, const SyntaxEdge *syntax)
{
    if (syntax->sync == SYNC_CSP)
        report_unsupported(builder, syntax->channel->span,
                           "a CSP-style synchronisation, without ! or ?, is not supported");
    Expression *channel = build_place(builder, syntax->channel);
    if (require_pure(builder, channel) && channel->type->kind != TYPE_CHANNEL)
        return report(builder, channel->span, "a channel is expected, not %s",
                      type_description(channel->type));
    return channel;
}

static Expression *followed_by(Builder *builder, Expression *first, Expression *second)
{
    if (first == builder->nothing || second == builder->nothing)
        return first == builder->nothing ? second : first;
    return expression_sequence(builder->arena, first->span, 2, (Expression *[]){first, second});
}

typedef struct {
    const Expression *label;
    bool disturbed;
} Interference;

static bool may_read(const Expression *label, const Variable *variable)
{
    bool reads = label->kind == EXPRESSION_VARIABLE
                     ? label->variable == variable
                     : label->kind == EXPRESSION_CALL && label->function->body->effects & EFFECT_READS_STATE;
    for (int i = 0; i < label->count && !reads; i++)
        reads = may_read(label->operands[i], variable);
    return reads;
}

static void note_if_read(Variable *variable, void *user)
{
    Interference *interference = user;
    interference->disturbed |= may_read(interference->label, variable);
}

static bool may_disturb(const Expression *update, const Expression *label)
{
    if (!label || !(label->effects & EFFECT_READS_STATE) || !(update->effects & EFFECT_WRITES_STATE))
        return false;
    Interference interference = {
        label, update->kind == EXPRESSION_CALL ||
                   (update->kind == EXPRESSION_SET_CLOCK && expression_is_constraint(label))};
    expression_visit_written(update, note_if_read, &interference);
    for (int i = 0; i < update->count && !interference.disturbed; i++)
        interference.disturbed = may_disturb(update->operands[i], label);
    return interference.disturbed;
}

/* The parts of an edge through a branchpoint act as one, so a later part may bring a guard or the channel.
 * Whether those would see an earlier part's update is not defined. */
static void add_conditions(Builder *builder, Edge *edge, const SyntaxEdge *syntax)
{
    Expression *guard =
        with_short_circuits(builder, build_pure_condition(builder, syntax->guard, SETTING_GUARD));
    Expression *channel = syntax->channel ? build_channel(builder, syntax) : NULL;
    if (may_disturb(edge->update, guard) || may_disturb(edge->update, channel))
        report_unsupported(builder, syntax->span,
                           "a guard or channel after a branchpoint depends on an update before it");
    if (channel && edge->channel)
        report_unsupported(builder, syntax->span, "an edge synchronises both before and after a branchpoint");
    if (channel) {
        edge->sync = syntax->sync;
        edge->channel = channel;
    }
    edge->guard =
        edge->parts->earlier ? apply_binary(builder, syntax->span, OPERATOR_AND, edge->guard, guard) : guard;
}

static void extend_edge(Automaton *automaton, Edge edge, const SyntaxEdge *syntax, int depth);

/* With the selects of `edge.parts` in scope. */
static void add_labels(Automaton *automaton, Edge edge, int depth)
{
    Builder *builder = automaton->builder;
    const SyntaxEdge *syntax = edge.parts->syntax;
    add_conditions(builder, &edge, syntax);
    builder->setting = SETTING_UPDATE;
    if (syntax->updates)
        edge.update = followed_by(builder, edge.update, build_sequence(builder, syntax->updates));
    edge.target = syntax->target;
    if (automaton->syntax->locations[edge.target].kind != LOCATION_BRANCHPOINT) {
        if (!expression_is(edge.guard, false) || !expression_is_constant(edge.guard))
            g_array_append_val(automaton->edges, edge);
        return;
    }
    Scope *with_selects = builder->scope;
    scope_leave(builder);
    const GPtrArray *branches = automaton->outgoing[edge.target];
    for (guint i = 0; branches && i < branches->len; i++)
        extend_edge(automaton, edge, branches->pdata[i], depth + 1);
    builder->scope = with_selects;
}

/* Steps through all combinations, the last select fastest. */
static bool next_selection(const GPtrArray *domains, int32_t *values)
{
    for (int i = (int)domains->len - 1; i >= 0; i--) {
        Range range = ((const Type *)domains->pdata[i])->range;
        if (values[i] < range.upper) {
            values[i]++;
            return true;
        }
        values[i] = (int32_t)range.lower;
    }
    return false;
}

/* In the later domains a select counts as a variable: it cannot bound them, but it hides an outer name. */
static GPtrArray *build_domains(Builder *builder, const SyntaxDeclaration *selects)
{
    GPtrArray *domains = g_ptr_array_new();
    scope_enter(builder);
    FOR_EACH (select, selects) {
        const Type *domain = build_domain(builder, select->type);
        g_ptr_array_add(domains, (void *)domain);
        Variable *unknown = ARENA_NEW(builder->arena, Variable);
        *unknown = (Variable){select->name, domain, STORAGE_STATE, .range = domain->range};
        declare_value(builder, select->span, select->name, whole_variable(builder, select->span, unknown));
    }
    scope_leave(builder);
    return domains;
}

static void extend_edge(Automaton *automaton, Edge edge, const SyntaxEdge *syntax, int depth)
{
    Builder *builder = automaton->builder;
    if (depth > MIN(automaton->syntax->location_count, DEEPEST_NESTING / 4)) {
        report(builder, syntax->span, "the branchpoints form a cycle");
        return;
    }
    long reported = builder->diagnostics->reported;
    g_autoptr(GPtrArray) domains = build_domains(builder, syntax->selects);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int32_t));
    int64_t count = 1;
    for (guint i = 0; i < domains->len; i++) {
        const Type *domain = domains->pdata[i];
        g_array_append_val(values, ((int32_t){(int32_t)domain->range.lower}));
        count = MIN(count * range_size(domain->range), MOST_EDGES + 1);
    }
    if (!within_limit(builder, syntax->span, builder->edge_count += count, MOST_EDGES, "edges"))
        return;
    const EdgePart *earlier = edge.parts;
    do {
        EdgePart part = {syntax, arena_copy(builder->arena, values->data, values->len * sizeof(int32_t)),
                         earlier};
        edge.parts = arena_copy(builder->arena, &part, sizeof part);
        scope_enter(builder);
        int position = 0;
        FOR_EACH (select, syntax->selects) {
            declare_value(builder, select->span, select->name,
                          expression_integer(builder->arena, select->span, domains->pdata[position],
                                             part.selections[position]));
            position++;
        }
        add_labels(automaton, edge, depth);
        scope_leave(builder);
    } while (builder->diagnostics->reported == reported && within_memory(builder, syntax->span) &&
             next_selection(domains, (int32_t *)values->data));
}

static void build_edges(Builder *builder, Process *process, int index)
{
    const SyntaxTemplate *syntax = process->syntax;
    GPtrArray **outgoing = ARENA_ARRAY(builder->arena, GPtrArray *, syntax->location_count);
    for (const SyntaxEdge *edge = syntax->edges; edge < syntax->edges + syntax->edge_count; edge++) {
        if (!outgoing[edge->source])
            outgoing[edge->source] = g_ptr_array_new();
        g_ptr_array_add(outgoing[edge->source], (void *)edge);
    }
    Automaton automaton = {builder, syntax, g_array_new(FALSE, FALSE, sizeof(Edge)), outgoing};
    for (int source = 0; source < process->location_count; source++) {
        Location *location = &process->locations[source];
        location->first_edge = (int)automaton.edges->len;
        for (guint i = 0; outgoing[source] && i < outgoing[source]->len; i++)
            extend_edge(&automaton, (Edge){index, source, .update = builder->nothing},
                        outgoing[source]->pdata[i], 0);
        location->edge_count = (int)automaton.edges->len - location->first_edge;
    }
    process->edges = arena_adopt(builder->arena, automaton.edges, &process->edge_count);
    for (int source = 0; source < syntax->location_count; source++)
        g_clear_pointer(&outgoing[source], g_ptr_array_unref);
}

/* A location's name is declared last, so that it cannot hide a global that the labels use. */
static void declare_locations(Builder *builder, const Process *process)
{
    for (int i = 0; i < process->location_count; i++) {
        const SyntaxLocation *location = process->locations[i].syntax;
        Expression *test =
            expression_binary(builder->arena, location->span, OPERATOR_EQUAL,
                              whole_variable(builder, location->span, process->location),
                              expression_integer(builder->arena, location->span, &type_integer, i));
        scope_declare(builder, location->span, (Symbol){SYMBOL_VALUE, location->name, .value = test});
    }
}

void build_automaton(Builder *builder, Process *process, int index)
{
    const SyntaxTemplate *syntax = process->syntax;
    while (process->location_count < syntax->location_count &&
           syntax->locations[process->location_count].kind != LOCATION_BRANCHPOINT)
        process->location_count++;
    process->locations = ARENA_ARRAY(builder->arena, Location, process->location_count);
    Span span = syntax->locations[syntax->initial].span;
    const Type *type = type_leaf(builder->arena, TYPE_INTEGER, (Range){0, process->location_count - 1});
    process->location = variable_new(builder, span, process->name, type, STORAGE_STATE);
    process->location->read_only = process->location->is_location = true;
    process->location->process = index;
    g_array_index(builder->network->memory, int32_t, process->location->address) = syntax->initial;
    for (int i = 0; i < process->location_count; i++) {
        Expression *invariant =
            build_pure_condition(builder, syntax->locations[i].invariant, SETTING_INVARIANT);
        process->locations[i] =
            (Location){&syntax->locations[i], .invariant = with_short_circuits(builder, invariant)};
    }
    build_edges(builder, process, index);
    declare_locations(builder, process);
}
