#include "reduce/portrait.h"

#include "reduce/sorts.h"

#include <string.h>

enum { MOST_VERTICES = 1000 * 1000 };

typedef enum {
    VERTEX_NOTHING, /* vertex 0 */
    VERTEX_LITERAL,
    VERTEX_SORT,
    VERTEX_VALUE,
    VERTEX_CLOCK,
    VERTEX_CHANNEL,
    VERTEX_SLOT,
    VERTEX_AGGREGATE,
    VERTEX_ELEMENT,
    VERTEX_FUNCTION,
    VERTEX_EXPRESSION,
    VERTEX_PROCESS,
    VERTEX_LOCATION,
    VERTEX_LIMIT,
    VERTEX_EDGE,
    VERTEX_ROOT,
} VertexKind;

/* A variable or a part of one. */
typedef struct Place {
    int vertex;
    struct Place *parts;
} Place;

typedef struct {
    Portrait *portrait;
    const System *system;
    Sorts sorts;
    GHashTable *sort_vertices, *value_vertices;
    Place *variables;
    int *functions, *clocks, *channels; /* vertices by number, or 0 */
    GArray *arcs;                       /* a stack of those of the vertices being made */
} Painter;

static void link_to(Painter *painter, int role, int child)
{
    g_array_append_val(painter->arcs, ((Arc){role, child}));
}

/* With the arcs from number `first` on, which it takes off the stack. */
static int add_vertex(Painter *painter, guint first, Label label, Meaning meaning)
{
    g_array_append_val(painter->portrait->meanings, meaning);
    int vertex = structure_add(&painter->portrait->structure, label,
                               &g_array_index(painter->arcs, Arc, first), (int)(painter->arcs->len - first));
    g_array_set_size(painter->arcs, first);
    return vertex;
}

static int add_leaf(Painter *painter, Label label, Meaning meaning)
{
    return add_vertex(painter, painter->arcs->len, label, meaning);
}

static bool is_too_large(const Painter *painter)
{
    return painter->portrait->meanings->len + painter->portrait->structure.arcs->len / 2 > MOST_VERTICES;
}

static int paint_sort(Painter *painter, Sort *sort)
{
    if (sort != painter->sorts.rigid && !g_hash_table_contains(painter->sort_vertices, sort))
        g_hash_table_insert(painter->sort_vertices, sort,
                            GINT_TO_POINTER(add_leaf(painter, (Label){.kind = VERTEX_SORT}, (Meaning){0})));
    return GPOINTER_TO_INT(g_hash_table_lookup(painter->sort_vertices, sort));
}

static int paint_value(Painter *painter, Sort *sort, int64_t value)
{
    int owner = paint_sort(painter, sort);
    int64_t name = (int64_t)owner << 32 | (uint32_t)value;
    int vertex = GPOINTER_TO_INT(g_hash_table_lookup(painter->value_vertices, &name));
    if (vertex)
        return vertex;
    guint first = painter->arcs->len;
    link_to(painter, 0, owner);
    Label label = owner ? (Label){VERTEX_VALUE, .first = last_border(sort, value)}
                        : (Label){VERTEX_LITERAL, .first = value};
    vertex = add_vertex(painter, first, label, (Meaning){.is_value = owner != 0, owner, (int32_t)value});
    g_hash_table_insert(painter->value_vertices, arena_copy(painter->sorts.arena, &name, sizeof name),
                        GINT_TO_POINTER(vertex));
    return vertex;
}

static int paint_clock(Painter *painter, int clock)
{
    ClockBound always = painter->system->bounds.always[clock];
    bool hybrid = network_clock(painter->system->network, clock)->hybrid;
    if (clock && !painter->clocks[clock])
        painter->clocks[clock] = add_leaf(painter, (Label){VERTEX_CLOCK, always.lower, always.upper, hybrid},
                                          (Meaning){.clock = clock});
    return painter->clocks[clock];
}

static int paint_channel(Painter *painter, int number)
{
    Channel channel = painter->system->ports[number].channel;
    if (!painter->channels[number])
        painter->channels[number] =
            add_leaf(painter, (Label){VERTEX_CHANNEL, channel.urgent, channel.broadcast, channel.priority},
                     (Meaning){0});
    return painter->channels[number];
}

static int paint_content(Painter *painter, const Type *type, Sort *sort, int64_t content)
{
    return type->kind == TYPE_CLOCK     ? paint_clock(painter, (int)content)
           : type->kind == TYPE_CHANNEL ? paint_channel(painter, (int)content)
                                        : paint_value(painter, sort, content);
}

static int paint_slot(Painter *painter, const Variable *variable, const Type *type, Sort *sort, int offset)
{
    guint first = painter->arcs->len;
    bool lasts = variable->storage == STORAGE_STATE || variable->storage == STORAGE_CONSTANT;
    for (int slot = 0; lasts && slot < type->slots; slot++)
        link_to(painter, slot + 1,
                paint_content(painter, type, sort,
                              g_array_index(painter->system->network->memory, int32_t,
                                            variable->address + offset + slot)));
    int names = paint_sort(painter, sort);
    link_to(painter, 0, names);
    const KeyField *field = lasts ? painter->system->layout.field_at[variable->address + offset] : NULL;
    int64_t kind = type->kind << 8 | variable->storage << 2 |
                   painter->system->left_out[variable->number] << 1 | (field != NULL);
    return add_vertex(painter, first, (Label){VERTEX_SLOT, kind, type->range.lower, type->range.upper},
                      (Meaning){field, .sort = names});
}

static Place paint_place(Painter *painter, const Variable *variable, const Type *type, Sort *sort, int offset)
{
    if (!type_is_aggregate(type))
        return (Place){paint_slot(painter, variable, type, sort, offset), NULL};
    bool is_array = type->kind == TYPE_ARRAY;
    int count = is_array ? (int)range_size(type->index->range) : type->field_count;
    Place *parts = ARENA_ARRAY(painter->sorts.arena, Place, count);
    guint first = painter->arcs->len;
    for (int i = 0; i < count && !is_too_large(painter); i++) {
        parts[i] = is_array ? paint_place(painter, variable, type->element, sort_of_part(sort, 0),
                                          offset + i * type->element->slots)
                            : paint_place(painter, variable, type->fields[i].type, sort_of_part(sort, i),
                                          offset + type->fields[i].offset);
        guint element = painter->arcs->len;
        link_to(painter, 0, parts[i].vertex);
        link_to(painter, 1,
                is_array ? paint_value(painter, sort_of_part(sort, 1), type->index->range.lower + i)
                         : paint_value(painter, painter->sorts.rigid, i));
        link_to(painter, 0, add_vertex(painter, element, (Label){.kind = VERTEX_ELEMENT}, (Meaning){0}));
    }
    Range indices = is_array ? type->index->range : RANGE_EMPTY;
    return (Place){
        add_vertex(painter, first, (Label){VERTEX_AGGREGATE, indices.lower, indices.upper, 0}, (Meaning){0}),
        parts};
}

static const Place *paint_variable(Painter *painter, const Variable *variable)
{
    Place *place = &painter->variables[variable->number];
    if (!place->vertex)
        *place =
            paint_place(painter, variable, variable->type, sort_of_variable(&painter->sorts, variable), 0);
    return place;
}

static int paint_part(Painter *painter, const Expression *part)
{
    const Place *place = paint_variable(painter, part->variable);
    const Type *type = part->variable->type;
    for (int offset = part->offset; type->depth > part->type->depth && !is_too_large(painter);)
        place = &place->parts[part_at(&type, &offset)];
    return place->vertex;
}

static int paint_expression(Painter *painter, const Expression *expression, Sort *sort);

static int paint_function(Painter *painter, const Function *function)
{
    if (painter->functions[function->number])
        return painter->functions[function->number];
    guint first = painter->arcs->len;
    for (int i = 0; i < function->parameter_count; i++)
        link_to(painter, i + 2, paint_variable(painter, function->parameters[i])->vertex);
    link_to(painter, 1, paint_variable(painter, function->result)->vertex);
    link_to(painter, 0, paint_expression(painter, function->body, painter->sorts.rigid));
    return painter->functions[function->number] =
               add_vertex(painter, first, (Label){.kind = VERTEX_FUNCTION}, (Meaning){0});
}

static bool is_commutative(const Expression *expression)
{
    Operator operation = expression->operation;
    bool commutes =
        expression->kind == EXPRESSION_LOGIC ||
        (expression->kind == EXPRESSION_BINARY &&
         (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL || operation == OPERATOR_ADD));
    return commutes &&
           !(expression->effects & (EFFECT_MAY_FAULT | EFFECT_WRITES | EFFECT_USES_REAL | EFFECT_SETS_RATE));
}

static void link_operands(Painter *painter, const Expression *expression, Sort *sort)
{
    bool unordered = is_commutative(expression);
    bool associates = unordered && !operator_compares(expression->operation);
    for (int i = 0; i < expression->count; i++) {
        const Expression *operand = expression->operands[i];
        if (associates && operand->kind == expression->kind && operand->operation == expression->operation)
            link_operands(painter, operand, sort);
        else
            link_to(
                painter, unordered ? 1 : i + 1,
                paint_expression(painter, operand, sort_of_operand(&painter->sorts, expression, i, sort)));
    }
}

static void link_values(Painter *painter, Sort *sort, Range values)
{
    for (int64_t value = values.lower; value <= values.upper && sort != painter->sorts.rigid; value++)
        link_to(painter, -1, paint_value(painter, sort, value));
}

static void link_zeros(Painter *painter, Sort *sort)
{
    const Type *type = sort->type;
    if (!type_is_aggregate(type))
        link_values(painter, sort, (Range){0, 0});
    for (int i = 0; i < (type->kind == TYPE_ARRAY ? 1 : type->field_count); i++)
        link_zeros(painter, sort_of_part(sort, i));
}

static int paint_selector(Painter *painter, const Expression *field)
{
    const Type *whole = field->operands[0]->type, *type = whole;
    int part = part_at(&type, &(int){field->offset});
    if (whole->kind == TYPE_RECORD)
        return paint_value(painter, painter->sorts.rigid, part);
    return paint_value(painter, sort_of_part(sort_of(&painter->sorts, field->operands[0]), 1),
                       whole->index->range.lower + part);
}

/* Links to what the expression names besides its operands, and returns what else sets it apart. */
static int64_t link_particulars(Painter *painter, const Expression *expression)
{
    int64_t bits = 0;
    switch (expression->kind) {
    case EXPRESSION_REAL: memcpy(&bits, &expression->real, sizeof bits); return bits;
    case EXPRESSION_FAULT: return expression->unsupported;
    case EXPRESSION_BUILTIN: return (intptr_t)expression->builtin;
    case EXPRESSION_FIELD: link_to(painter, 0, paint_selector(painter, expression)); return 0;
    case EXPRESSION_CALL: link_to(painter, 0, paint_function(painter, expression->function)); return 0;
    case EXPRESSION_CLEAR: link_zeros(painter, sort_of(&painter->sorts, expression->operands[0])); return 0;
    case EXPRESSION_QUANTIFIER:
    case EXPRESSION_ITERATE:
        link_to(painter, 0, paint_variable(painter, expression->variable)->vertex);
        link_values(painter, sort_of_variable(&painter->sorts, expression->variable),
                    expression->variable->type->range);
        return 0;
    default: return 0;
    }
}

static int paint_expression(Painter *painter, const Expression *expression, Sort *sort)
{
    if (is_too_large(painter))
        return 0;
    if (expression->kind == EXPRESSION_INTEGER)
        return paint_content(painter, expression->type, sort, expression->range.lower);
    if (expression->kind == EXPRESSION_VARIABLE)
        return paint_part(painter, expression);
    guint first = painter->arcs->len;
    link_operands(painter, expression, sort);
    Label label = {VERTEX_EXPRESSION, expression->kind << 8 | expression->operation, expression->type->kind,
                   link_particulars(painter, expression)};
    return add_vertex(painter, first, label, (Meaning){0});
}

static int paint_label(Painter *painter, const Expression *label)
{
    Sort *sort = label ? sort_of(&painter->sorts, label) : NULL;
    return label ? paint_expression(painter, label, sort ? sort : painter->sorts.rigid) : 0;
}

/* With its clock bounds, so that renaming a state only reorders its zone. */
static int paint_location(Painter *painter, int process, int number)
{
    const Automaton *automaton = &painter->system->automata[process];
    const Location *location = &network_process(painter->system->network, process)->locations[number];
    guint first = painter->arcs->len;
    link_to(painter, 0, painter->portrait->processes[process]);
    link_to(painter, 1, paint_label(painter, location->invariant));
    for (int i = 0; i < automaton->clock_count; i++) {
        ClockBound bound = automaton->nodes[number].limits[i].bound;
        if (bound.lower == NO_BOUND && bound.upper == NO_BOUND)
            continue;
        guint limit = painter->arcs->len;
        link_to(painter, 0, paint_clock(painter, automaton->clocks[i]));
        link_to(painter, 2,
                add_vertex(painter, limit, (Label){VERTEX_LIMIT, bound.lower, bound.upper, 0}, (Meaning){0}));
    }
    return add_vertex(painter, first, (Label){VERTEX_LOCATION, number, location->syntax->kind, 0},
                      (Meaning){0});
}

static void paint_process(Painter *painter, int index, bool pinned)
{
    const Process *process = network_process(painter->system->network, index);
    link_to(painter, 0, paint_variable(painter, process->location)->vertex);
    painter->portrait->processes[index] = add_vertex(
        painter, 0, (Label){VERTEX_PROCESS, process->priority, pinned ? index : -1, 0}, (Meaning){0});
    g_autofree int *locations = g_new(int, process->location_count);
    for (int number = 0; number < process->location_count; number++)
        locations[number] = paint_location(painter, index, number);
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        if (expression_is(edge->guard, false))
            continue;
        link_to(painter, 0, locations[edge->source]);
        link_to(painter, 1, locations[edge->target]);
        link_to(painter, 2, paint_label(painter, edge->guard));
        link_to(painter, 3, paint_label(painter, edge->channel));
        link_to(painter, 4, paint_label(painter, edge->update));
        add_vertex(painter, 0, (Label){VERTEX_EDGE, .first = edge->sync}, (Meaning){.edge = edge});
    }
}

/* The receivers of a broadcast update in the order of the processes. Returns, by process and for g_free,
 * whether that could show. The first pass finds who uses each slot. */
static bool *find_ordered_receivers(const System *system, const Footprints *footprints)
{
    const Network *network = system->network;
    bool *ordered = g_new0(bool, system->process_count);
    g_autofree SlotUse *uses = g_new(SlotUse, network->memory->len);
    for (guint address = 0; address < network->memory->len; address++)
        uses[address] = (SlotUse){NOBODY, NOBODY, false};
    for (int turn = 0; turn < 2 * system->process_count; turn++) {
        int index = turn % system->process_count;
        const Process *process = network_process(network, index);
        for (int i = 0; i < process->edge_count; i++) {
            if (!network_receives_broadcast(network, &process->edges[i]))
                continue;
            FOR_EACH_ACCESS (access, footprints->processes[index].edges[i].update) {
                SlotUse *use = &uses[access->address];
                use->reader = joined_users(use->reader, index);
                use->writer = access->kind == ACCESS_READ ? use->writer : index;
                ordered[index] |= use->reader == SEVERAL && use->writer != NOBODY;
            }
        }
    }
    return ordered;
}

static void paint_system(Painter *painter, const Footprints *footprints, const GPtrArray *formulas)
{
    const Network *network = painter->system->network;
    Arena *arena = painter->sorts.arena;
    painter->variables = ARENA_ARRAY(arena, Place, network->variables->len);
    painter->functions = ARENA_ARRAY(arena, int, network->functions->len);
    painter->clocks = ARENA_ARRAY(arena, int, network->clocks->len);
    painter->channels = ARENA_ARRAY(arena, int, network->channels->len);
    add_leaf(painter, (Label){.kind = VERTEX_NOTHING}, (Meaning){0});
    g_autofree bool *ordered = find_ordered_receivers(painter->system, footprints);
    for (int index = 0; index < painter->system->process_count; index++)
        paint_process(painter, index, ordered[index]);
    const Expression *hooks[] = {network->start, network->before_update, network->after_update};
    for (guint i = 0; i < G_N_ELEMENTS(hooks) + formulas->len; i++)
        link_to(painter, (int)i,
                paint_label(painter, i < formulas->len ? formulas->pdata[i] : hooks[i - formulas->len]));
    add_vertex(painter, 0, (Label){.kind = VERTEX_ROOT}, (Meaning){0});
}

bool portray(Portrait *portrait, const System *system, const Footprints *footprints,
             const GPtrArray *formulas)
{
    *portrait =
        (Portrait){.meanings = g_array_new(FALSE, FALSE, sizeof(Meaning)), g_new(int, system->process_count)};
    structure_init(&portrait->structure);
    /* Invariants that may fail are evaluated in the order of the processes, and the differences that a search
     * has learnt to tell apart need not be symmetric. */
    if (system->has_failing_invariants || (system->bounds.diagonal_count && system->program.probes->len))
        return false;
    g_autoptr(GHashTable) sort_vertices = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) value_vertices = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GArray) arcs = g_array_sized_new(FALSE, FALSE, sizeof(Arc), 1);
    Painter painter = {portrait, system, .sort_vertices = sort_vertices, value_vertices, .arcs = arcs};
    bool sorted = infer_sorts(&painter.sorts, system->network, formulas);
    if (sorted)
        paint_system(&painter, footprints, formulas);
    sorts_clear(&painter.sorts);
    return sorted && !is_too_large(&painter);
}

void portrait_clear(Portrait *portrait)
{
    structure_clear(&portrait->structure);
    g_array_unref(portrait->meanings);
    g_free(portrait->processes);
}
