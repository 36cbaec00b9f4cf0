/* Which operands each operator takes, and what it makes of them. */
#include "model/builder.h"

Expression *after_effects_of(Builder *builder, Expression *dropped, Expression *result)
{
    if (!(dropped->effects & EFFECT_WRITES))
        return result;
    if (dropped->kind != EXPRESSION_CLOCK_TERM && !expression_is_constraint(dropped))
        return expression_sequence(builder->arena, dropped->span, 2, (Expression *[]){dropped, result});
    for (int i = dropped->count - 1; i >= 0; i--)
        result = after_effects_of(builder, dropped->operands[i], result);
    return result;
}

Expression *as_real(Builder *builder, Expression *operand)
{
    if (involves_clock(operand))
        return after_effects_of(builder, operand,
                                expression_real(builder->arena, operand->span, real_unknown()));
    if (type_is_integral(operand->type) || operand->type->kind == TYPE_REAL)
        return expression_convert(builder->arena, operand, &type_real);
    if (is_invalid(operand))
        return operand;
    return report(builder, operand->span, "a number is expected, not %s", type_description(operand->type));
}

Expression *as_condition(Builder *builder, Expression *operand)
{
    if (is_invalid(operand) || type_is_integral(operand->type) || expression_is_constraint(operand))
        return operand;
    if (operand->kind == EXPRESSION_SET_CLOCK)
        return report(builder, operand->span, "a condition is expected, not an assignment; '==' compares");
    return report(builder, operand->span, "a condition is expected, not %s", type_description(operand->type));
}

/* It keeps the side effects, or an update of a double that holds it would count as having none. */
Expression *as_data_condition(Builder *builder, Expression *condition)
{
    if (!expression_is_constraint(condition))
        return condition;
    return after_effects_of(builder, condition,
                            expression_fault(builder->arena, condition->span, &type_boolean, true,
                                             "a clock constraint decides what an update or a function does"));
}

static Expression *join(Builder *builder, Span span, Operator operation, Expression *left, Expression *right)
{
    return expression_logic(builder->arena, span, operation, 2, (Expression *[]){left, right});
}

static Expression *choose_condition(Builder *builder, Span span, Expression *condition, Expression *then,
                                    Expression *otherwise)
{
    if (!within_memory(builder, span))
        return invalid_expression(builder, span);
    if (!expression_is_constraint(condition))
        return expression_conditional(builder->arena, span, &type_constraint, condition, then, otherwise);
    return join(builder, span, OPERATOR_OR, join(builder, span, OPERATOR_AND, condition, then),
                join(builder, span, OPERATOR_AND, expression_not(builder->arena, condition), otherwise));
}

static Expression *apply_logic(Builder *builder, Span span, Operator operation, Expression *left,
                               Expression *right)
{
    Arena *arena = builder->arena;
    left = as_condition(builder, left);
    right = as_condition(builder, right);
    if (is_invalid(left) || is_invalid(right))
        return invalid_expression(builder, span);
    if (operation == OPERATOR_IMPLY)
        return join(builder, span, OPERATOR_OR, expression_not(arena, left), right);
    if (operation != OPERATOR_XOR)
        return join(builder, span, operation, left, right);
    if (expression_is_constraint(left) || expression_is_constraint(right))
        return choose_condition(builder, span, left, expression_not(arena, right), right);
    return expression_binary(arena, span, OPERATOR_NOT_EQUAL, expression_not(arena, left),
                             expression_not(arena, right));
}

static Expression *apply_rate(Builder *builder, Span span, Expression *rate, Expression *value)
{
    Expression *operands[] = {rate->operands[0], as_real(builder, value)};
    if (is_invalid(operands[1]))
        return operands[1];
    if (operands[0]->type->hybrid)
        return expression_integer(builder->arena, span, &type_boolean, true);
    return expression_derive(
        expression_new(builder->arena, EXPRESSION_RATE, &type_constraint, span, 2, operands));
}

static bool is_truth_value(const Expression *expression)
{
    return expression_is_constraint(expression) || expression->type->kind == TYPE_BOOLEAN;
}

/* NULL for numbers and clocks. */
static Expression *apply_equation(Builder *builder, Span span, Operator operation, Expression *left,
                                  Expression *right)
{
    bool equal = operation == OPERATOR_EQUAL;
    if (equal && (left->type->kind == TYPE_RATE) != (right->type->kind == TYPE_RATE))
        return left->type->kind == TYPE_RATE ? apply_rate(builder, span, left, right)
                                             : apply_rate(builder, span, right, left);
    if (is_truth_value(left) && is_truth_value(right) &&
        (expression_is_constraint(left) || expression_is_constraint(right)))
        return apply_logic(builder, span, OPERATOR_XOR, left,
                           equal ? expression_not(builder->arena, right) : right);
    if (!type_is_aggregate(left->type) && left->type->kind != TYPE_SCALAR)
        return NULL;
    if (!type_matches(left->type, right->type, MATCH_SHAPE))
        return report(builder, span, "incompatible types: %s is compared with %s%s",
                      type_description(left->type), type_description(right->type),
                      left->type->kind == right->type->kind ? " of another type" : "");
    if (!(left->type->contents & ~(unsigned)DISCRETE_LEAVES))
        return expression_binary(builder->arena, span, operation, left, right);
    Expression *fault =
        expression_fault(builder->arena, span, &type_boolean, true,
                         "arrays or records of clocks, channels or doubles are compared whole");
    return after_effects_of(builder, left, after_effects_of(builder, right, fault));
}

Expression *apply_binary(Builder *builder, Span span, Operator operation, Expression *left, Expression *right)
{
    if (operation >= OPERATOR_AND)
        return apply_logic(builder, span, operation, left, right);
    if (is_invalid(left) || is_invalid(right))
        return invalid_expression(builder, span);
    if (type_is_integral(left->type) && type_is_integral(right->type))
        return expression_binary(builder->arena, span, operation, left, right);
    Expression *result = NULL;
    if (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL)
        result = apply_equation(builder, span, operation, left, right);
    if (!result && (involves_clock(left) || involves_clock(right)))
        result = operator_compares(operation) ? clock_comparison(builder, span, operation, left, right)
                                              : clock_arithmetic(builder, span, operation, left, right);
    if (result)
        return result;
    if (operation == OPERATOR_REMAINDER ||
        (operation >= OPERATOR_SHIFT_LEFT && operation <= OPERATOR_BIT_XOR)) {
        const Expression *offender = type_is_integral(left->type) ? right : left;
        return report(builder, offender->span, "an integer is expected, not %s",
                      type_description(offender->type));
    }
    left = as_real(builder, left);
    right = as_real(builder, right);
    if (is_invalid(left) || is_invalid(right))
        return invalid_expression(builder, span);
    return expression_binary(builder->arena, span, operation, left, right);
}

static bool is_numeric(const Expression *expression)
{
    return type_is_integral(expression->type) || expression->type->kind == TYPE_REAL ||
           involves_clock(expression);
}

/* Either may be an alternative in an update such as `b ? (x = 0) : n++`. */
static bool is_update_or_integer(const Expression *expression)
{
    return expression->type->kind == TYPE_VOID || type_is_discrete(expression->type);
}

Expression *apply_conditional(Builder *builder, Span span, Expression *condition, Expression *then,
                              Expression *otherwise)
{
    if (is_invalid(condition) || is_invalid(then) || is_invalid(otherwise))
        return invalid_expression(builder, span);
    bool constrained = expression_is_constraint(then) || expression_is_constraint(otherwise);
    if (constrained ||
        (expression_is_constraint(condition) && is_truth_value(then) && is_truth_value(otherwise))) {
        then = as_condition(builder, then);
        otherwise = as_condition(builder, otherwise);
        return is_invalid(then) || is_invalid(otherwise)
                   ? invalid_expression(builder, span)
                   : choose_condition(builder, span, condition, then, otherwise);
    }
    const Type *type = then->type;
    bool same = type_matches(type, otherwise->type, MATCH_EXACT) && type->hybrid == otherwise->type->hybrid &&
                type->kind != TYPE_CLOCK_TERM && type->kind != TYPE_RATE;
    if (is_update_or_integer(then) && is_update_or_integer(otherwise) &&
        (type->kind == TYPE_VOID || otherwise->type->kind == TYPE_VOID)) {
        type = &type_void;
    } else if (!same && type_is_integral(type) && type_is_integral(otherwise->type)) {
        type = &type_integer;
    } else if (!same && is_numeric(then) && is_numeric(otherwise)) {
        type = &type_real;
        then = as_real(builder, then);
        otherwise = as_real(builder, otherwise);
    } else if (!same && !(type_is_aggregate(type) && type_matches(type, otherwise->type, MATCH_SHAPE))) {
        return report(builder, span, "incompatible types: the alternatives are %s and %s",
                      type_description(type), type_description(otherwise->type));
    } else if (!type_matches(type, otherwise->type, MATCH_WITHIN)) {
        type = otherwise->type;
        if (!type_matches(type, then->type, MATCH_WITHIN))
            return report(builder, span, "incompatible types: the alternatives have different ranges");
    }
    return expression_conditional(builder->arena, span, type, as_data_condition(builder, condition), then,
                                  otherwise);
}
