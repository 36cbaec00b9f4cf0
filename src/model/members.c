/* `P.x`, `P(i).idle` and `P.f()` in queries. */
#include "model/builder.h"

#include <string.h>

static const SyntaxExpression *member_of(const SyntaxExpression *use)
{
    return use->kind == SYNTAX_CALL ? use->left : use;
}

const Process *first_owner(const Builder *builder, const char *member)
{
    for (int index = 0;
         index < (int)builder->network->processes->len && builder->diagnostics->reported < MOST_DIAGNOSTICS;
         index++)
        if (scope_find_own(network_process(builder->network, index)->scope, member))
            return network_process(builder->network, index);
    return NULL;
}

static Expression *use_in_process(Builder *builder, const SyntaxExpression *use, int index)
{
    const Process *process = network_process(builder->network, index);
    const SyntaxExpression *member = member_of(use);
    const Symbol *symbol = scope_find_own(process->scope, member->name);
    if (symbol)
        return use_symbol(builder, symbol, use);
    if (use == member && strcmp(member->name, "location") == 0)
        return whole_variable(builder, use->span, process->location);
    Scope own = *process->scope;
    own.outer = NULL;
    return report(builder, member->span, "has no member named %s%s", member->name,
                  scope_suggestion(builder, &own, member->name));
}

/* A member of the process that the arguments name. */
typedef struct {
    const SyntaxExpression *use;
    const ProcessSet *set;
    Expression **arguments;
} Lookup;

static Expression *select_process(Builder *builder, const Lookup *lookup, int position, int index);

static Expression *compare(Builder *builder, Expression *argument, Operator operation, int64_t value)
{
    return expression_binary(builder->arena, argument->span, operation, argument,
                             expression_integer(builder->arena, argument->span, &type_integer, value));
}

/* A binary search, at run time, for the process that an argument with a value in `values` names. */
static Expression *select_among(Builder *builder, const Lookup *lookup, int position, int index, Range values)
{
    if (range_size(values) == 1) {
        Range domain = lookup->set->parameters[position]->range;
        return select_process(builder, lookup, position + 1,
                              index * (int)range_size(domain) + (int)(values.lower - domain.lower));
    }
    int64_t middle = values.lower + range_size(values) / 2;
    Expression *lower = select_among(builder, lookup, position, index, (Range){values.lower, middle - 1});
    Expression *upper = select_among(builder, lookup, position, index, (Range){middle, values.upper});
    return apply_conditional(builder, lookup->use->span,
                             compare(builder, lookup->arguments[position], OPERATOR_LESS, middle), lower,
                             upper);
}

static Expression *select_process(Builder *builder, const Lookup *lookup, int position, int index)
{
    if (position == lookup->set->parameter_count)
        return use_in_process(builder, lookup->use, lookup->set->first + index);
    Arena *arena = builder->arena;
    Expression *argument = lookup->arguments[position];
    Range domain = lookup->set->parameters[position]->range;
    Expression *member = select_among(builder, lookup, position, index, range_clamp(argument->range, domain));
    if (is_invalid(member) || range_includes(domain, argument->range))
        return member;
    if (argument->kind == EXPRESSION_INTEGER && builder->unrolled_copies == 1)
        return report(builder, argument->span, "there is no process with the argument %d",
                      (int)argument->range.lower);
    Expression *ends[] = {compare(builder, argument, OPERATOR_GREATER_EQUAL, domain.lower),
                          compare(builder, argument, OPERATOR_LESS_EQUAL, domain.upper)};
    return expression_conditional(arena, lookup->use->span, member->type,
                                  expression_logic(arena, argument->span, OPERATOR_AND, 2, ends), member,
                                  expression_fault(arena, argument->span, member->type, false,
                                                   "there is no process with this argument"));
}

Expression *build_process_member(Builder *builder, const SyntaxExpression *use)
{
    const SyntaxExpression *designator = member_of(use)->left;
    const SyntaxExpression *name = designator->kind == SYNTAX_CALL ? designator->left : designator;
    const Symbol *symbol = name->kind == SYNTAX_NAME ? scope_find(builder, name->name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_TEMPLATE)
        return NULL;
    const ProcessSet *set = symbol->processes;
    if (builder->setting != SETTING_QUERY)
        return report(builder, name->span, "only a query can look into the process '%s'", name->name);
    if (!set)
        return report(builder, name->span, "'%s' is not on the system line", name->name);
    builder->needs_unrolling = true;
    if (!has_arity(builder, designator, name->name, set->parameter_count))
        return invalid_expression(builder, use->span);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    FOR_EACH (item, designator->items) {
        const Type *type = set->parameters[arguments->len];
        Expression *argument = build_value(builder, item);
        /* Queries name the members of a scalar set by number. */
        if (argument->kind != EXPRESSION_INTEGER || !type_is_integral(argument->type))
            argument = check_argument(builder, argument, type, false, true);
        if (is_invalid(argument))
            return argument;
        g_ptr_array_add(arguments, argument);
    }
    return select_process(builder, &(Lookup){use, set, (Expression **)arguments->pdata}, 0, 0);
}
