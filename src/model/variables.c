/* Declarations of variables, constants, clocks, channels and types. */
#include "model/builder.h"

/* Of zero and all its discrete leaves. */
static Range hull_of_leaves(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return hull_of_leaves(type->element);
    Range hull = type_is_discrete(type) ? range_hull((Range){0, 0}, type->range) : (Range){0, 0};
    for (int i = 0; i < type->field_count; i++)
        hull = range_hull(hull, hull_of_leaves(type->fields[i].type));
    return hull;
}

Variable *variable_new(Builder *builder, Span span, const char *name, const Type *type, Storage storage)
{
    Network *network = builder->network;
    int slots = storage == STORAGE_REFERENCE ? 1 : type->slots;
    if (!within_limit(builder, span, (int64_t)network->memory->len + slots, MOST_SLOTS, "integers")) {
        type = &type_invalid;
        slots = 1;
    }
    Variable *variable = ARENA_NEW(builder->arena, Variable);
    *variable = (Variable){name,
                           type,
                           storage,
                           (int)network->memory->len,
                           (int)network->variables->len,
                           .range = hull_of_leaves(type)};
    g_array_set_size(network->memory, network->memory->len + (guint)slots);
    g_ptr_array_add(network->variables, variable);
    return variable;
}

Expression *whole_variable(Builder *builder, Span span, Variable *variable)
{
    return expression_variable(builder->arena, span, variable, variable->type, 0);
}

void declare_value(Builder *builder, Span span, const char *name, Expression *value)
{
    scope_declare(builder, span, (Symbol){SYMBOL_VALUE, name, .value = value});
}

typedef struct {
    Builder *builder;
    Variable *variable;
    Span span;
    GString *name;
} Leaves;

static bool number_leaf(const Type *leaf, int address, void *user)
{
    Leaves *leaves = user;
    Network *network = leaves->builder->network;
    int32_t *slot = &g_array_index(network->memory, int32_t, address);
    if (leaf->kind == TYPE_CHANNEL) {
        *slot = (int32_t)network->channels->len;
        g_array_append_val(network->channels, ((Channel){leaf->urgent, leaf->broadcast, -1}));
    } else if (leaf->kind == TYPE_CLOCK) {
        if (!within_limit(leaves->builder, leaves->span, network->clocks->len, MOST_CLOCKS, "clocks"))
            return false;
        *slot = (int32_t)network->clocks->len;
        const char *name = arena_string(leaves->builder->arena, leaves->name->str, leaves->name->len);
        g_array_append_val(network->clocks, ((Clock){name, leaf->hybrid, address}));
    }
    return true;
}

static void number_clocks_and_channels(Builder *builder, Span span, Variable *variable)
{
    bool clocks = type_holds(variable->type, TYPE_CLOCK);
    if (!clocks && !type_holds(variable->type, TYPE_CHANNEL))
        return;
    g_autoptr(GString) name = g_string_new(variable->name);
    Leaves leaves = {builder, variable, span, name};
    type_visit_leaves(variable->type, variable->address, clocks ? name : NULL, number_leaf, &leaves);
}

static bool widen_by_value(const Type *leaf, int address, void *user)
{
    Leaves *leaves = user;
    int32_t value = g_array_index(leaves->builder->network->memory, int32_t, address);
    if (type_is_discrete(leaf))
        leaves->variable->range = range_hull(leaves->variable->range, (Range){value, value});
    return true;
}

static bool admits_zero(const Type *leaf, int address G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return !type_is_discrete(leaf) || range_contains(leaf->range, 0);
}

/* Without an initialiser an integer is zero, or the least of its range if that excludes zero. */
static bool store_default(const Type *leaf, int address, void *user)
{
    GArray *memory = user;
    if (!admits_zero(leaf, address, NULL))
        g_array_index(memory, int32_t, address) = (int32_t)leaf->range.lower;
    return true;
}

static Expression *build_initialiser(Builder *builder, Expression *place, const SyntaxExpression *syntax);

/* Where in the record an item of its initialiser goes, or -1. */
static int field_position(Builder *builder, const Type *record, const SyntaxExpression *item)
{
    const Field *field = find_field(builder, record, item);
    return field ? (int)(field - record->fields) : -1;
}

static Expression *build_braces(Builder *builder, Expression *place, const SyntaxExpression *braces)
{
    const Type *type = place->type;
    if (!type_is_aggregate(type))
        return report(builder, braces->span, "braces cannot initialise %s", type_description(type));
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    bool *given = ARENA_ARRAY(builder->arena, bool, part_count(type));
    int position = 0;
    FOR_EACH (item, braces->items) {
        if (item->kind == SYNTAX_FIELD && (position = field_position(builder, type, item)) < 0)
            return invalid_expression(builder, item->span);
        if (position == part_count(type) || given[position])
            return report_value(builder, item->span, "too many elements in the initialiser");
        given[position] = true;
        const SyntaxExpression *value = item->kind == SYNTAX_FIELD ? item->left : item;
        g_ptr_array_add(parts, build_initialiser(builder, place_part(builder, place, position++), value));
        if (is_invalid(parts->pdata[parts->len - 1]))
            return invalid_expression(builder, item->span);
    }
    if ((int)parts->len < part_count(type))
        return report_value(builder, braces->span, "the initialiser has %u of %d elements", parts->len,
                            part_count(type));
    return expression_sequence(builder->arena, braces->span, (int)parts->len, (Expression **)parts->pdata);
}

static Expression *build_initialiser(Builder *builder, Expression *place, const SyntaxExpression *syntax)
{
    if (is_invalid(place))
        return place;
    if (syntax->kind == SYNTAX_BRACES)
        return build_braces(builder, place, syntax);
    Expression *value = build_value(builder, syntax);
    if (!builder->function && !require_constant(builder, value))
        return invalid_expression(builder, syntax->span);
    return assign(builder, syntax->span, OPERATOR_NONE, place, value);
}

/* Whether a statement of build_initialiser reads only constants. */
static bool is_constant_initialiser(const Expression *statement)
{
    return !is_invalid(statement) && !(statement->effects & (EFFECT_READS_STATE | EFFECT_WRITES_STATE)) &&
           statement->first_local == INT_MAX;
}

static Variable *global_variable(Builder *builder, const SyntaxDeclaration *declaration, const Type *type,
                                 unsigned prefixes)
{
    const char *name = declaration->name;
    if (builder->owner && !builder->function)
        name = arena_printf(builder->arena, "%s.%s", builder->owner, name);
    bool constant = prefixes & PREFIX_CONST || type_holds(type, TYPE_CHANNEL);
    Variable *variable =
        variable_new(builder, declaration->span, name, type, constant ? STORAGE_CONSTANT : STORAGE_STATE);
    variable->meta = prefixes & PREFIX_META;
    variable->read_only = prefixes & PREFIX_CONST;
    type_visit_leaves(variable->type, variable->address, NULL, store_default, builder->network->memory);
    number_clocks_and_channels(builder, declaration->span, variable);
    return variable;
}

/* Runs the initialiser, if any, and declares the name. */
static void finish_global(Builder *builder, const SyntaxDeclaration *declaration, Variable *variable,
                          const Expression *initialiser)
{
    bool valid = !initialiser || run_at_load(builder, initialiser);
    variable->written = false;
    if (variable->storage == STORAGE_CONSTANT && variable->type->contents & DISCRETE_LEAVES) {
        Leaves leaves = {builder, variable, declaration->span, NULL};
        variable->range = RANGE_EMPTY;
        type_visit_leaves(variable->type, variable->address, NULL, widen_by_value, &leaves);
    }
    declare_value(builder, declaration->span, declaration->name,
                  valid || !variable->read_only ? whole_variable(builder, declaration->span, variable)
                                                : invalid_expression(builder, declaration->span));
}

void declare_initialised(Builder *builder, const SyntaxDeclaration *declaration, const Type *type,
                         unsigned prefixes, Expression *value)
{
    Variable *variable = global_variable(builder, declaration, type, prefixes);
    Expression *place = whole_variable(builder, declaration->span, variable);
    finish_global(builder, declaration, variable,
                  require_constant(builder, value) ? assign(builder, value->span, OPERATOR_NONE, place, value)
                                                   : invalid_expression(builder, value->span));
}

static Expression *build_default_initialiser(Builder *builder, Expression *place)
{
    Span span = place->span;
    if (type_visit_leaves(place->type, 0, NULL, admits_zero, NULL))
        return expression_derive(
            expression_new(builder->arena, EXPRESSION_CLEAR, &type_void, span, 1, &place));
    Variable *pattern = variable_new(builder, span, place->variable->name, place->type, STORAGE_CONSTANT);
    type_visit_leaves(pattern->type, pattern->address, NULL, store_default, builder->network->memory);
    return assign(builder, span, OPERATOR_NONE, place, fold(builder, whole_variable(builder, span, pattern)));
}

static void declare_local(Builder *builder, const SyntaxDeclaration *declaration, const Type *type,
                          unsigned prefixes, GPtrArray *statements)
{
    if (type_holds(type, TYPE_CLOCK) || type_holds(type, TYPE_CHANNEL))
        type = report(builder, declaration->span, "a function cannot declare a clock or a channel")->type;
    Variable *variable = variable_new(builder, declaration->span, declaration->name, type, STORAGE_LOCAL);
    variable->read_only = prefixes & PREFIX_CONST;
    Expression *place = whole_variable(builder, declaration->span, variable);
    g_ptr_array_add(statements, declaration->value ? build_initialiser(builder, place, declaration->value)
                                                   : build_default_initialiser(builder, place));
    declare_value(builder, declaration->span, declaration->name, place);
}

static void declare_variable(Builder *builder, const SyntaxDeclaration *declaration, const Type *type,
                             unsigned prefixes, GPtrArray *statements)
{
    if (prefixes & PREFIX_CONST && !declaration->value)
        type = report(builder, declaration->span, "the constant '%s' has no initialiser", declaration->name)
                   ->type;
    if (builder->function && !(prefixes & PREFIX_CONST)) {
        declare_local(builder, declaration, type, prefixes, statements);
        return;
    }
    Variable *variable = global_variable(builder, declaration, type, prefixes);
    Expression *place = whole_variable(builder, declaration->span, variable);
    Expression *initialiser =
        declaration->value ? build_initialiser(builder, place, declaration->value) : NULL;
    /* A local constant may depend on the arguments; only one that does not can size an array. */
    if (builder->function && initialiser &&
        (!is_constant_initialiser(initialiser) || initialiser->effects & EFFECT_MAY_FAULT))
        declare_local(builder, declaration, type, prefixes, statements);
    else
        finish_global(builder, declaration, variable, initialiser);
}

void declare_variables(Builder *builder, const SyntaxDeclaration **list, GPtrArray *statements)
{
    const SyntaxType *shared = (*list)->type;
    unsigned prefixes = 0;
    const Type *base = build_base_type(builder, shared, &prefixes);
    for (; *list && (*list)->type == shared && (*list)->kind != DECLARE_FUNCTION; *list = (*list)->next) {
        const SyntaxDeclaration *declaration = *list;
        const Type *type = build_declared_type(builder, declaration, base);
        if (declaration->kind == DECLARE_TYPE)
            scope_declare(builder, declaration->span,
                          (Symbol){SYMBOL_TYPE, declaration->name, .type = type, .prefixes = prefixes});
        else
            declare_variable(builder, declaration, type, prefixes, statements);
    }
}
