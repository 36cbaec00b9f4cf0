/* Evaluation while the model loads, by the same interpreter as in a search, directly on the initial memory.
 */
#include "model/builder.h"

#include <string.h>

/* Folding is optional, so it gives up early on a long loop, and earlier still after many of them. */
enum { FOLDING_FUEL = 10000, MOST_FUTILE_FOLDS = 1000, SCARCE_FOLDING_FUEL = 100 };

static Outcome run_entry(Builder *builder, int entry, int64_t fuel)
{
    GArray *memory = builder->network->memory;
    if (memory->len > builder->machine_slots) {
        machine_clear(&builder->machine);
        builder->machine_slots = 2 * (size_t)memory->len;
        machine_init(&builder->machine, &builder->program, NULL, builder->machine_slots, 1);
    }
    builder->machine.memory = (int32_t *)memory->data;
    builder->machine.fuel = fuel;
    Outcome outcome = machine_run(&builder->machine, entry);
    machine_end_step(&builder->machine, false);
    return outcome;
}

static bool ran_dry(const Builder *builder, Outcome outcome)
{
    return outcome == OUTCOME_FAULT && builder->machine.fault.value == builder->machine.fuel;
}

/* An endless function counts as a limit, or each process would wait for it again. */
static bool run_in_full(Builder *builder, Span span, int entry)
{
    if (builder->exhausted)
        return false;
    Outcome outcome = run_entry(builder, entry, DEFAULT_FUEL);
    if (outcome != OUTCOME_FAULT)
        return true;
    builder->exhausted = ran_dry(builder, outcome);
    const Fault *fault = &builder->machine.fault;
    g_autofree char *message = fault_message(&builder->program, fault);
    if (fault->kind == FAULT_ERROR)
        report_value(builder, span, "%s", message);
    else
        report_unsupported(builder, span, message);
    return false;
}

/* Most initialisers store one literal, which needs no code. */
static bool store_literal(Builder *builder, const Expression *statement)
{
    if (statement->kind != EXPRESSION_ASSIGN || statement->operands[0]->kind != EXPRESSION_VARIABLE)
        return false;
    const Expression *place = statement->operands[0], *value = statement->operands[1];
    if (value->kind != EXPRESSION_INTEGER || !range_includes(place->type->range, value->range))
        return false;
    g_array_index(builder->network->memory, int32_t, place->variable->address + place->offset) =
        (int32_t)value->range.lower;
    return true;
}

bool run_at_load(Builder *builder, const Expression *statement)
{
    if (statement->kind == EXPRESSION_SEQUENCE) {
        bool all = true;
        for (int i = 0; i < statement->count; i++)
            all &= run_at_load(builder, statement->operands[i]);
        return all;
    }
    if (is_invalid(statement))
        return false;
    if (statement->kind == EXPRESSION_SET_CLOCK) {
        g_ptr_array_add(builder->clock_initialisers, (void *)statement);
        return true;
    }
    return store_literal(builder, statement) ||
           run_in_full(builder, statement->span, compile_statement(builder->compiler, statement));
}

/* The first mention of a variable that keeps the expression from being constant, or NULL. */
static const Expression *first_variable(const Expression *expression)
{
    if (expression_is_constant(expression))
        return NULL;
    const Expression *found = expression->kind == EXPRESSION_VARIABLE ? expression : NULL;
    for (int i = 0; i < expression->count && !found; i++)
        found = first_variable(expression->operands[i]);
    return found;
}

bool require_constant(Builder *builder, const Expression *expression)
{
    const Expression *culprit = is_invalid(expression) ? NULL : first_variable(expression);
    g_autofree char *name = culprit ? span_text(culprit->span) : NULL;
    if (culprit)
        report(builder, expression->span, "must be computable at compile time, but '%s' is not a constant",
               name);
    else if (!is_invalid(expression) && !expression_is_constant(expression))
        report(builder, expression->span, "must be computable at compile time");
    return !is_invalid(expression) && expression_is_constant(expression);
}

bool build_constant_integer(Builder *builder, const SyntaxExpression *syntax, int64_t *value)
{
    Expression *expression = build_value(builder, syntax);
    if (!require_constant(builder, expression))
        return false;
    if (!type_is_integral(expression->type)) {
        report(builder, syntax->span, "an integer is expected, not %s", type_description(expression->type));
        return false;
    }
    *value = expression->range.lower;
    if (expression->kind == EXPRESSION_INTEGER)
        return true;
    bool succeeded = run_in_full(builder, syntax->span, compile_value(builder->compiler, expression));
    *value = builder->machine.value;
    return succeeded;
}

static Expression *stored_literal(Builder *builder, const Expression *place)
{
    const int32_t *slots = &g_array_index(builder->network->memory, int32_t, place->variable->address);
    if (place->type->kind != TYPE_REAL)
        return expression_integer(builder->arena, place->span, place->type, slots[place->offset]);
    double value = 0;
    memcpy(&value, &slots[place->offset], sizeof value);
    return expression_real(builder->arena, place->span, value);
}

Expression *fold(Builder *builder, Expression *expression)
{
    bool discrete = type_is_discrete(expression->type);
    if (!expression_is_constant(expression) || !(discrete || expression->type->kind == TYPE_REAL))
        return expression;
    if (expression->kind == EXPRESSION_VARIABLE)
        return stored_literal(builder, expression);
    if (expression->kind == EXPRESSION_INTEGER || !discrete)
        return expression;
    Outcome outcome =
        run_entry(builder, compile_value(builder->compiler, expression),
                  builder->futile_folds < MOST_FUTILE_FOLDS ? FOLDING_FUEL : SCARCE_FOLDING_FUEL);
    builder->futile_folds += ran_dry(builder, outcome);
    if (outcome != OUTCOME_ACCEPTED)
        return expression;
    return expression_integer(builder->arena, expression->span, expression->type, builder->machine.value);
}
