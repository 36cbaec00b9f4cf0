/* Expression syntax to typed expressions. */
#include "model/builder.h"

/* The symbol's literal or place, at the position of this use. */
static Expression *located(Builder *builder, const Expression *value, Span span)
{
    Expression *copy = arena_copy(builder->arena, value, sizeof *value + (size_t)value->count * sizeof value);
    copy->span = span;
    builder->needs_unrolling |= type_holds(copy->type, TYPE_CLOCK);
    return expression_derive(copy);
}

Expression *use_symbol(Builder *builder, const Symbol *symbol, const SyntaxExpression *use)
{
    if (use->kind == SYNTAX_CALL && symbol->kind != SYMBOL_FUNCTION)
        return report(builder, use->left->span, "'%s' is not a function", symbol->name);
    switch (symbol->kind) {
    case SYMBOL_VALUE: return located(builder, symbol->value, use->span);
    case SYMBOL_FUNCTION:
        if (use->kind != SYNTAX_CALL)
            return report(builder, use->span, "the function '%s' is not called", symbol->name);
        if (!symbol->function)
            return report(builder, use->span, "recursion is not allowed: '%s' calls itself", symbol->name);
        return build_function_call(builder, use, symbol->function);
    default:
        return report(builder, use->span, "'%s' is a %s, not a value", symbol->name,
                      symbol->kind == SYMBOL_TYPE ? "type" : "process");
    }
}

/* `use` is the name or a call of it. */
static Expression *build_name(Builder *builder, const SyntaxExpression *name, const SyntaxExpression *use)
{
    const Symbol *symbol = scope_find(builder, name->name);
    const Builtin *builtin = use->kind == SYNTAX_CALL && !symbol ? builtin_named(name->name) : NULL;
    if (builtin)
        return build_builtin_call(builder, use, builtin);
    if (symbol)
        return use_symbol(builder, symbol, use);
    if (g_str_equal(name->name, "break") || g_str_equal(name->name, "continue"))
        return report(builder, name->span, "the language has no '%s' statement", name->name);
    const Process *owner = builder->setting == SETTING_QUERY ? first_owner(builder, name->name) : NULL;
    if (owner)
        return report(builder, name->span, "unknown identifier '%s'; a query writes '%s.%s'", name->name,
                      owner->name, name->name);
    return report(builder, name->span, "unknown identifier '%s'%s", name->name,
                  scope_suggestion(builder, builder->scope, name->name));
}

static Expression *build_member(Builder *builder, const SyntaxExpression *syntax)
{
    Expression *member = build_process_member(builder, syntax);
    if (member)
        return member;
    Expression *record = build_place(builder, syntax->left);
    const Field *field = find_field(builder, record->type, syntax);
    return field ? place_field(builder, syntax->span, record, field)
                 : invalid_expression(builder, syntax->span);
}

static Expression *build_any_call(Builder *builder, const SyntaxExpression *syntax)
{
    if (syntax->left->kind == SYNTAX_NAME)
        return build_name(builder, syntax->left, syntax);
    Expression *call = syntax->left->kind == SYNTAX_MEMBER ? build_process_member(builder, syntax) : NULL;
    return call ? call : report(builder, syntax->left->span, "a function is expected");
}

static Expression *build_unary(Builder *builder, const SyntaxExpression *syntax)
{
    if (syntax->operation != OPERATOR_NOT)
        return apply_binary(builder, syntax->span, syntax->operation,
                            expression_integer(builder->arena, syntax->span, &type_integer, 0),
                            build_value(builder, syntax->left));
    Expression *operand = build_condition(builder, syntax->left);
    return is_invalid(operand) ? operand : expression_not(builder->arena, operand);
}

/* `x = b ? 0 : y` has no value that a zone could hold, but each alternative is an update that it can do. */
static Expression *build_clock_choice(Builder *builder, Span span, Expression *clock,
                                      const SyntaxExpression *value)
{
    if (value->kind != SYNTAX_CONDITIONAL)
        return assign(builder, span, OPERATOR_NONE, clock, build_value(builder, value));
    Expression *condition = build_condition(builder, value->condition);
    Expression *then = build_clock_choice(builder, span, clock, value->left);
    return apply_conditional(builder, span, condition, then,
                             build_clock_choice(builder, span, clock, value->right));
}

static const Expression *last_step(const Expression *update)
{
    return update->kind == EXPRESSION_SEQUENCE && update->count > 0 ? update->operands[update->count - 1]
                                                                    : update;
}

/* `x = y = 0` sets the inner clock and copies it. That names it twice, so it must be the same both times. */
static Expression *chain_clock_updates(Builder *builder, Span span, Expression *clock, Expression *inner)
{
    Expression *const *parts = last_step(inner)->operands;
    bool may_move = parts[0]->kind != EXPRESSION_VARIABLE &&
                    (parts[0]->effects | parts[1]->effects | parts[2]->effects) & EFFECT_WRITES;
    Expression *copy = may_move ? expression_fault(builder->arena, span, &type_void, true,
                                                   "a chain of clock updates has a side effect and an index")
                                : clock_assignment(builder, span, clock, parts[0]);
    return expression_sequence(builder->arena, span, 2, (Expression *[]){inner, copy});
}

static Expression *build_assignment(Builder *builder, const SyntaxExpression *syntax)
{
    Expression *place = build_place(builder, syntax->left);
    Expression *value = syntax->kind == SYNTAX_ASSIGN
                            ? build_value(builder, syntax->right)
                            : expression_integer(builder->arena, syntax->span, &type_integer, 1);
    if (!is_invalid(place) && (!is_writable(place) || is_const_alias(builder, syntax->left)))
        return report(builder, syntax->left->span, "only a variable can be assigned, and this is %s",
                      expression_is_place(place) ? "constant" : "not one");
    if (syntax->kind != SYNTAX_ASSIGN && !is_invalid(place) && place->type->kind != TYPE_INTEGER)
        return report(builder, syntax->span, "this operator cannot update %s", type_description(place->type));
    bool sets_clock = place->type->kind == TYPE_CLOCK && syntax->operation == OPERATOR_NONE;
    if (sets_clock && value->type->kind == TYPE_REAL && syntax->right->kind == SYNTAX_CONDITIONAL)
        return build_clock_choice(builder, syntax->span, place, syntax->right);
    if (sets_clock && last_step(value)->kind == EXPRESSION_SET_CLOCK)
        return chain_clock_updates(builder, syntax->span, place, value);
    Expression *assignment = assign(builder, syntax->span, syntax->operation, place, value);
    if (syntax->kind == SYNTAX_POSTFIX && assignment->kind == EXPRESSION_ASSIGN)
        assignment->kind = EXPRESSION_POSTFIX;
    return expression_derive(assignment);
}

static Expression *build_rate(Builder *builder, const SyntaxExpression *syntax)
{
    Expression *clock = build_place(builder, syntax->left);
    if (is_invalid(clock))
        return clock;
    if (clock->type->kind != TYPE_CLOCK || builder->setting != SETTING_INVARIANT)
        return report(builder, syntax->span, "only a clock has a rate, and only in an invariant");
    return expression_derive(
        expression_new(builder->arena, EXPRESSION_RATE, &type_rate, syntax->span, 1, &clock));
}

static Expression *build_operator(Builder *builder, const SyntaxExpression *syntax)
{
    Expression *condition =
        syntax->kind == SYNTAX_CONDITIONAL ? build_condition(builder, syntax->condition) : NULL;
    bool keeps_place = syntax->kind != SYNTAX_BINARY;
    Expression *left = keeps_place ? build_place(builder, syntax->left) : build_value(builder, syntax->left);
    Expression *right = build_place(builder, syntax->right);
    if (condition)
        return apply_conditional(builder, syntax->span, condition, left, right);
    if (syntax->kind == SYNTAX_INDEX)
        return place_element(builder, syntax->span, left, fold(builder, right));
    return apply_binary(builder, syntax->span, syntax->operation, left, fold(builder, right));
}

Expression *build_place(Builder *builder, const SyntaxExpression *syntax)
{
    Arena *arena = builder->arena;
    Span span = syntax->span;
    switch (syntax->kind) {
    case SYNTAX_INTEGER: return expression_integer(arena, span, &type_integer, syntax->integer);
    case SYNTAX_BOOLEAN: return expression_integer(arena, span, &type_boolean, syntax->integer);
    case SYNTAX_REAL: return expression_real(arena, span, syntax->real);
    case SYNTAX_STRING: return expression_integer(arena, span, &type_string, 0);
    case SYNTAX_NAME: return build_name(builder, syntax, syntax);
    case SYNTAX_DEADLOCK:
        if (builder->setting != SETTING_QUERY)
            return report(builder, span, "'deadlock' can be used only in a query");
        builder->needs_unrolling = true;
        return expression_derive(expression_new(arena, EXPRESSION_DEADLOCK, &type_constraint, span, 0, NULL));
    case SYNTAX_UNARY: return build_unary(builder, syntax);
    case SYNTAX_BINARY:
    case SYNTAX_CONDITIONAL:
    case SYNTAX_INDEX: return build_operator(builder, syntax);
    case SYNTAX_ASSIGN:
    case SYNTAX_PREFIX:
    case SYNTAX_POSTFIX: return build_assignment(builder, syntax);
    case SYNTAX_MEMBER: return build_member(builder, syntax);
    case SYNTAX_RATE: return build_rate(builder, syntax);
    case SYNTAX_CALL: return build_any_call(builder, syntax);
    case SYNTAX_QUANTIFIER: return build_quantified(builder, syntax);
    case SYNTAX_TEMPORAL:
        return report(builder, span, "only logical and temporal operators can apply to a temporal formula");
    default: return report(builder, span, "an expression is expected");
    }
}

Expression *build_value(Builder *builder, const SyntaxExpression *syntax)
{
    return fold(builder, build_place(builder, syntax));
}

Expression *build_condition(Builder *builder, const SyntaxExpression *syntax)
{
    return as_condition(builder, build_value(builder, syntax));
}

Expression *build_sequence(Builder *builder, const SyntaxExpression *list)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    FOR_EACH (syntax, list) {
        Expression *item = build_value(builder, syntax);
        TypeKind kind = item->type->kind;
        if (kind == TYPE_CLOCK_TERM || (kind == TYPE_CONSTRAINT && !builder->function))
            item =
                report(builder, syntax->span, "an update is expected, not %s", type_description(item->type));
        g_ptr_array_add(items, as_data_condition(builder, item));
    }
    return expression_sequence(builder->arena, list ? list->span : (Span){0}, (int)items->len,
                               (Expression **)items->pdata);
}

bool require_pure(Builder *builder, const Expression *expression)
{
    if (expression->effects & EFFECT_WRITES_STATE)
        report(builder, expression->span, "must be side-effect free");
    return !is_invalid(expression) && !(expression->effects & EFFECT_WRITES_STATE);
}

Expression *build_pure_condition(Builder *builder, const SyntaxExpression *syntax, Setting setting)
{
    if (!syntax)
        return builder->truth;
    builder->setting = setting;
    Expression *condition = build_condition(builder, syntax);
    require_pure(builder, condition);
    return condition;
}
