/* Expressions over clocks. A zone can hold only bounds on x - y; any other use of a clock's value, and every
 * use of a hybrid clock, is an unknown double, which is harmless until something is decided on it. */
#include "model/builder.h"

/* plus - minus + amount */
typedef struct {
    Expression *plus, *minus, *amount;
} Term;

bool involves_clock(const Expression *expression)
{
    return expression->type->kind == TYPE_CLOCK || expression->type->kind == TYPE_CLOCK_TERM;
}

Expression *zero_clock(Builder *builder)
{
    return expression_integer(builder->arena, (Span){0}, &type_clock, 0);
}

static bool as_term(Expression *expression, Term *term)
{
    Expression **parts = expression->operands;
    if (expression->kind == EXPRESSION_CLOCK_TERM)
        *term = (Term){parts[0]->kind == EXPRESSION_INTEGER ? NULL : parts[0],
                       parts[1]->kind == EXPRESSION_INTEGER ? NULL : parts[1], parts[2]};
    else if (expression->type->kind == TYPE_CLOCK && !expression->type->hybrid)
        *term = (Term){.plus = expression};
    else if (type_is_integral(expression->type) || expression->type->kind == TYPE_REAL)
        *term = (Term){.amount = expression};
    else
        return false;
    return true;
}

static Expression *amount_or_zero(Builder *builder, Span span, Expression *amount)
{
    return amount ? amount : expression_integer(builder->arena, span, &type_integer, 0);
}

static Expression *combine_amounts(Builder *builder, Span span, Operator operation, Expression *left,
                                   Expression *right)
{
    if (!right || expression_is(right, false))
        return amount_or_zero(builder, span, left);
    if (!left && operation == OPERATOR_ADD)
        return right;
    return apply_binary(builder, span, operation, amount_or_zero(builder, span, left), right);
}

/* Adds or subtracts the clocks of `other`. */
static bool combine_clocks(Term *term, Operator operation, Term other)
{
    Expression *plus = operation == OPERATOR_ADD ? other.plus : other.minus;
    Expression *minus = operation == OPERATOR_ADD ? other.minus : other.plus;
    if ((plus && term->plus) || (minus && term->minus))
        return false;
    term->plus = plus ? plus : term->plus;
    term->minus = minus ? minus : term->minus;
    return true;
}

static Expression *term_node(Builder *builder, Span span, ExpressionKind kind, Operator operation, Term term)
{
    Expression *operands[] = {term.plus ? term.plus : zero_clock(builder),
                              term.minus ? term.minus : zero_clock(builder), term.amount};
    const Type *type = kind == EXPRESSION_CLOCK_TEST ? &type_constraint : &type_clock_term;
    Expression *node = expression_new(builder->arena, kind, type, span, 3, operands);
    node->operation = operation;
    return expression_derive(node);
}

Expression *clock_arithmetic(Builder *builder, Span span, Operator operation, Expression *left,
                             Expression *right)
{
    Term term, other;
    if ((operation != OPERATOR_ADD && operation != OPERATOR_SUBTRACT) || !as_term(left, &term) ||
        !as_term(right, &other) || !combine_clocks(&term, operation, other))
        return NULL;
    term.amount = combine_amounts(builder, span, operation, term.amount, other.amount);
    return term_node(builder, span, EXPRESSION_CLOCK_TERM, OPERATOR_NONE, term);
}

Expression *clock_comparison(Builder *builder, Span span, Operator operation, Expression *left,
                             Expression *right)
{
    Term term, other;
    if (!as_term(left, &term) || !as_term(right, &other))
        return NULL;
    if (!term.plus && (other.plus || term.minus) && !other.minus) {
        Term former = term;
        term = other;
        other = former;
        operation = operator_mirrored(operation);
    }
    if (!combine_clocks(&term, OPERATOR_SUBTRACT, other))
        return NULL;
    Expression *bound = combine_amounts(builder, span, OPERATOR_SUBTRACT, other.amount, term.amount);
    if (!term.plus) {
        term = (Term){.plus = term.minus};
        bound = combine_amounts(builder, span, OPERATOR_SUBTRACT, NULL, bound);
        operation = operator_mirrored(operation);
    }
    term.amount = expression_convert(builder->arena, bound, &type_integer);
    if (operation != OPERATOR_EQUAL && operation != OPERATOR_NOT_EQUAL)
        return term_node(builder, span, EXPRESSION_CLOCK_TEST, operation, term);
    Expression *sides[] = {term_node(builder, span, EXPRESSION_CLOCK_TEST, OPERATOR_GREATER_EQUAL, term),
                           term_node(builder, span, EXPRESSION_CLOCK_TEST, OPERATOR_LESS_EQUAL, term)};
    Expression *equal = expression_logic(builder->arena, span, OPERATOR_AND, 2, sides);
    return operation == OPERATOR_EQUAL ? equal : expression_not(builder->arena, equal);
}

bool split_clock_sum(Builder *builder, Expression *sum, Expression **clock, Expression **amount)
{
    Term term;
    if (!as_term(sum, &term) || term.minus)
        return false;
    *clock = term.plus ? term.plus : zero_clock(builder);
    *amount = amount_or_zero(builder, sum->span, term.amount);
    return true;
}

Expression *clock_assignment(Builder *builder, Span span, Expression *clock, Expression *value)
{
    Expression *operands[] = {clock, NULL, NULL};
    if (!split_clock_sum(builder, value, &operands[1], &operands[2])) {
        operands[1] = zero_clock(builder);
        operands[2] = as_real(builder, value);
    }
    if (is_invalid(operands[2]))
        return operands[2];
    /* A hybrid clock is a real variable, which may be negative and is never stored. */
    if (clock->type->hybrid) {
        Expression *amount = after_effects_of(builder, operands[1], as_real(builder, operands[2]));
        operands[1] = zero_clock(builder);
        operands[2] = apply_binary(builder, span, OPERATOR_MULTIPLY, amount,
                                   expression_real(builder->arena, span, real_unknown()));
    }
    return expression_derive(
        expression_new(builder->arena, EXPRESSION_SET_CLOCK, &type_void, span, 3, operands));
}

/* From the last alternative to the first, `a || b` becomes `a || (!a && b)` wherever b can fault. */
static Expression *guard_alternatives(Builder *builder, const Expression *logic, Expression **alternatives)
{
    Arena *arena = builder->arena;
    int end = logic->count, depth = 0;
    unsigned later_effects = alternatives[end - 1]->effects;
    for (int i = end - 2; i >= 0; later_effects |= alternatives[i--]->effects) {
        if (!expression_is_constraint(alternatives[i]) || !(later_effects & EFFECT_MAY_FAULT))
            continue;
        if (!within_limit(builder, logic->span, depth += 2, DEEPEST_NESTING, "levels in a clock constraint"))
            break;
        Expression *rest[] = {
            with_short_circuits(builder, expression_not(arena, logic->operands[i])),
            expression_logic(arena, logic->span, OPERATOR_OR, end - i - 1, &alternatives[i + 1])};
        alternatives[i + 1] = expression_logic(arena, logic->span, OPERATOR_AND, 2, rest);
        end = i + 2;
    }
    return expression_logic(arena, logic->span, OPERATOR_OR, end, alternatives);
}

Expression *with_short_circuits(Builder *builder, Expression *condition)
{
    bool compound = condition->kind == EXPRESSION_LOGIC || condition->kind == EXPRESSION_CONDITIONAL;
    if (!compound || !expression_is_constraint(condition) || !(condition->effects & EFFECT_MAY_FAULT) ||
        !within_memory(builder, condition->span))
        return condition;
    Expression *result = expression_new(builder->arena, condition->kind, condition->type, condition->span,
                                        condition->count, condition->operands);
    result->operation = condition->operation;
    for (int i = 0; i < condition->count; i++)
        result->operands[i] = with_short_circuits(builder, condition->operands[i]);
    if (condition->kind == EXPRESSION_LOGIC && condition->operation == OPERATOR_OR)
        return guard_alternatives(builder, condition, result->operands);
    return expression_derive(result);
}
