/* What can be said of an expression without running it: its range, its effects, the places that it names. */
#include "eval/expression.h"

#include <assert.h>

bool expression_is_place(const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_VARIABLE: return true;
    case EXPRESSION_INDEX:
    case EXPRESSION_FIELD: return expression_is_place(expression->operands[0]);
    case EXPRESSION_CONDITIONAL:
        return expression_is_place(expression->operands[1]) && expression_is_place(expression->operands[2]) &&
               type_matches(expression->operands[1]->type, expression->operands[2]->type, MATCH_EXACT);
    default: return false;
    }
}

bool expression_has_choice(const Expression *condition)
{
    bool alternatives = condition->kind == EXPRESSION_LOGIC && condition->operation == OPERATOR_OR;
    for (int i = 0; expression_is_constraint(condition) && i < condition->count; i++)
        if ((alternatives && i < condition->count - 1 && expression_is_constraint(condition->operands[i])) ||
            expression_has_choice(condition->operands[i]))
            return true;
    return false;
}

/* A constant reference may have a narrower type than its argument, which the callee can change by another
 * name. */
static bool may_exceed_type(const Variable *variable)
{
    return variable->storage == STORAGE_REFERENCE && variable->read_only;
}

static void note_excess(Variable *variable, void *found)
{
    *(bool *)found |= may_exceed_type(variable);
}

static bool place_may_exceed_type(const Expression *place)
{
    bool found = false;
    expression_visit_roots(place, note_excess, &found);
    return found;
}

Range variable_leaf_range(const Variable *variable, const Type *leaf)
{
    return may_exceed_type(variable) && type_is_integral(leaf) ? RANGE_OF_INT32
                                                               : range_clamp(variable->range, leaf->range);
}

bool copy_needs_check(const Type *wanted, const Expression *value)
{
    return (type_is_aggregate(wanted) && place_may_exceed_type(value)) ||
           !type_matches(wanted, value->type, MATCH_WITHIN);
}

/* What the innermost call passes for `operand`, if that is a parameter and still stands for its argument. */
static const Expression *argument_for(const Expression *operand, const CallFrame *frame)
{
    if (!frame || operand->kind != EXPRESSION_VARIABLE ||
        (operand->variable->storage != STORAGE_REFERENCE && operand->variable->written))
        return NULL;
    for (int i = 0; i < frame->call->count; i++)
        if (frame->call->function->parameters[i] == operand->variable)
            return frame->call->operands[i];
    return NULL;
}

static Range index_range(const Expression *index, const CallFrame *frame)
{
    const Expression *argument = argument_for(index, frame);
    bool by_value = argument && index->variable->storage == STORAGE_LOCAL &&
                    index->type->kind != TYPE_BOOLEAN && !type_is_aggregate(index->variable->type);
    return by_value ? index_range(argument, frame->outer) : index->range;
}

static void add_addresses(const Expression *place, const CallFrame *frame, int offset, GArray *addresses)
{
    if (place->kind == EXPRESSION_VARIABLE && place->variable->storage == STORAGE_REFERENCE) {
        add_addresses(argument_for(place, frame), frame->outer, offset + place->offset, addresses);
    } else if (place->kind == EXPRESSION_VARIABLE) {
        int address = place->variable->address + place->offset + offset;
        g_array_append_val(addresses, address);
    } else if (place->kind == EXPRESSION_FIELD) {
        add_addresses(place->operands[0], frame, offset + place->offset, addresses);
    } else if (place->kind == EXPRESSION_INDEX) {
        Range valid = place->operands[0]->type->index->range;
        Range indices = index_range(place->operands[1], frame);
        /* Any sender on the array makes a receiver evaluate its index, and so meet the error. */
        bool may_miss = type_holds(place->type, TYPE_CHANNEL) && !range_includes(valid, indices);
        indices = may_miss ? valid : range_clamp(indices, valid);
        for (int64_t index = indices.lower; index <= indices.upper; index++)
            add_addresses(place->operands[0], frame, offset + (int)(index - valid.lower) * place->type->slots,
                          addresses);
    } else if (place->kind == EXPRESSION_CONDITIONAL) {
        add_addresses(place->operands[1], frame, offset, addresses);
        add_addresses(place->operands[2], frame, offset, addresses);
    }
}

void expression_addresses(const Expression *place, const CallFrame *frame, GArray *addresses)
{
    add_addresses(place, frame, 0, addresses);
}

void expression_visit_roots(const Expression *place, RootVisitor *visit, void *user)
{
    assert(place->kind != EXPRESSION_VARIABLE || place->variable);
    if (place->kind == EXPRESSION_VARIABLE)
        visit(place->variable, user);
    if (place->kind == EXPRESSION_INDEX || place->kind == EXPRESSION_FIELD)
        expression_visit_roots(place->operands[0], visit, user);
    for (int i = 1; place->kind == EXPRESSION_CONDITIONAL && i < 3; i++)
        expression_visit_roots(place->operands[i], visit, user);
}

void expression_visit_written(const Expression *expression, RootVisitor *visit, void *user)
{
    ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POSTFIX || kind == EXPRESSION_CLEAR)
        expression_visit_roots(expression->operands[0], visit, user);
    for (int i = 0; kind == EXPRESSION_CALL && i < expression->count; i++) {
        const Variable *parameter = expression->function->parameters[i];
        if (parameter->storage == STORAGE_REFERENCE && parameter->written)
            expression_visit_roots(expression->operands[i], visit, user);
    }
}

static void note_write(Variable *variable, void *user)
{
    Expression *writer = user;
    if (!variable->written) /* so that deriving a copy, in any thread, changes nothing */
        variable->written = true;
    writer->effects |= variable->storage == STORAGE_STATE ? EFFECT_WRITES_STATE : EFFECT_WRITES_LOCAL;
}

static void may_fault_if(Expression *expression, bool condition)
{
    if (condition)
        expression->effects |= EFFECT_MAY_FAULT;
}

static void derive_place(Expression *place)
{
    const Variable *variable = place->variable;
    if (type_is_discrete(place->type))
        place->range = variable                       ? variable_leaf_range(variable, place->type)
                       : place_may_exceed_type(place) ? RANGE_OF_INT32
                                                      : range_hull(place->type->range, (Range){0, 0});
    if (place->kind == EXPRESSION_INDEX)
        may_fault_if(place,
                     !range_includes(place->operands[0]->type->index->range, place->operands[1]->range));
    if (place->kind != EXPRESSION_VARIABLE || !variable)
        return;
    if (variable->storage == STORAGE_STATE)
        place->effects |= EFFECT_READS_STATE;
    else if (variable->storage != STORAGE_CONSTANT)
        place->first_local = variable->address;
}

static Range truth_of(Range range)
{
    return (Range){!range_contains(range, 0), range.lower != 0 || range.upper != 0};
}

static void derive_binary(Expression *binary)
{
    bool may_fail = binary->operands[0]->type->kind == TYPE_REAL && operator_compares(binary->operation);
    if (type_is_discrete(binary->operands[0]->type))
        binary->range =
            range_apply(binary->operation, binary->operands[0]->range, binary->operands[1]->range, &may_fail);
    may_fault_if(binary, may_fail);
}

static void derive_logic(Expression *logic)
{
    Operator combine = logic->operation == OPERATOR_AND ? OPERATOR_MINIMUM : OPERATOR_MAXIMUM;
    bool never = false;
    logic->range = truth_of(logic->operands[0]->range);
    for (int i = 1; i < logic->count; i++)
        logic->range = range_apply(combine, logic->range, truth_of(logic->operands[i]->range), &never);
}

static void derive_assignment(Expression *assignment)
{
    const Expression *place = assignment->operands[0], *value = assignment->operands[1];
    if (!type_is_discrete(place->type)) {
        may_fault_if(assignment, copy_needs_check(place->type, value));
        return;
    }
    bool may_fail = false;
    Range stored = assignment->operation == OPERATOR_NONE
                       ? value->range
                       : range_apply(assignment->operation, place->range, value->range, &may_fail);
    if (place->type->kind == TYPE_BOOLEAN)
        stored = truth_of(stored);
    may_fault_if(assignment, may_fail || !range_includes(place->type->range, stored));
    assignment->range = range_clamp(stored, place->type->range);
    if (assignment->kind == EXPRESSION_POSTFIX)
        assignment->range = range_hull(assignment->range, place->range);
}

static void derive_call(Expression *call)
{
    const Function *function = call->function;
    call->effects |= function->body->effects & ~(unsigned)(EFFECT_WRITES_LOCAL | EFFECT_RETURNS);
    if (type_is_discrete(call->type))
        call->range = variable_leaf_range(function->result, call->type);
    for (int i = 0; i < call->count; i++) {
        const Type *wanted = function->parameters[i]->type;
        const Expression *argument = call->operands[i];
        may_fault_if(call, type_is_discrete(wanted) ? !range_includes(wanted->range, argument->range)
                           : function->parameters[i]->storage == STORAGE_REFERENCE
                               ? !type_matches(wanted, argument->type, MATCH_WITHIN)
                               : copy_needs_check(wanted, argument));
    }
}

static void derive_quantifier(Expression *quantifier)
{
    if (quantifier->first_local >= quantifier->variable->address)
        quantifier->first_local = INT_MAX;
    if (quantifier->operation != OPERATOR_ADD)
        return;
    int64_t terms = MIN(range_size(quantifier->variable->type->range), INT32_MAX);
    bool may_fail = false;
    quantifier->range =
        range_apply(OPERATOR_MULTIPLY, quantifier->operands[0]->range, (Range){0, terms}, &may_fail);
    may_fault_if(quantifier, may_fail);
}

static void derive_own(Expression *expression)
{
    Expression **operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
    case EXPRESSION_INDEX:
    case EXPRESSION_FIELD: derive_place(expression); break;
    case EXPRESSION_BINARY: derive_binary(expression); break;
    case EXPRESSION_NOT:
        expression->range = (Range){!truth_of(operands[0]->range).upper, !truth_of(operands[0]->range).lower};
        break;
    case EXPRESSION_ABSOLUTE:
        expression->range =
            (Range){0, MIN(MAX(-operands[0]->range.lower, operands[0]->range.upper), INT32_MAX)};
        may_fault_if(expression, operands[0]->range.lower == INT32_MIN);
        break;
    case EXPRESSION_LOGIC: derive_logic(expression); break;
    case EXPRESSION_CONDITIONAL:
        expression->range = range_hull(operands[1]->range, operands[2]->range);
        break;
    case EXPRESSION_CALL: derive_call(expression); break;
    case EXPRESSION_QUANTIFIER: derive_quantifier(expression); break;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX: derive_assignment(expression); break;
    case EXPRESSION_SET_CLOCK:
        expression->effects |= EFFECT_WRITES_STATE | EFFECT_SETS_CLOCK;
        may_fault_if(expression, operands[2]->range.lower < 0);
        break;
    case EXPRESSION_SEQUENCE:
        if (expression->count)
            expression->range = operands[expression->count - 1]->range;
        break;
    case EXPRESSION_CONVERT: may_fault_if(expression, expression->type->kind != TYPE_REAL); break;
    case EXPRESSION_FAULT:
    case EXPRESSION_WHILE:
    case EXPRESSION_DO: expression->effects |= EFFECT_MAY_FAULT; break;
    case EXPRESSION_CLOCK_TEST: expression->effects |= EFFECT_TESTS_CLOCK; break;
    case EXPRESSION_RATE: /* `x' == 1` says what holds anyway */
        if (expression->count < 2 || operands[1]->kind != EXPRESSION_REAL || operands[1]->real != 1)
            expression->effects |= EFFECT_SETS_RATE;
        break;
    case EXPRESSION_RETURN: expression->effects |= EFFECT_RETURNS; break;
    case EXPRESSION_DEADLOCK: expression->effects |= EFFECT_READS_STATE | EFFECT_TESTS_DEADLOCK; break;
    default: break;
    }
}

Expression *expression_derive(Expression *expression)
{
    expression->effects = (type_holds(expression->type, TYPE_REAL) ? EFFECT_USES_REAL : 0) |
                          (expression->type->kind == TYPE_INVALID ? EFFECT_INVALID : 0);
    expression->first_local = INT_MAX;
    for (int i = 0; i < expression->count; i++) {
        expression->effects |= expression->operands[i]->effects;
        expression->first_local = MIN(expression->first_local, expression->operands[i]->first_local);
    }
    if (expression->kind != EXPRESSION_INTEGER)
        expression->range = expression->type->range;
    derive_own(expression);
    expression_visit_written(expression, note_write, expression);
    return expression;
}
