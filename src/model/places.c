/* Parts of arrays and records, and assignment to places. */
#include "model/builder.h"

static Expression *part_of(Builder *builder, Span span, ExpressionKind kind, const Type *type, int offset,
                           Expression *whole, Expression *index)
{
    if (whole->kind == EXPRESSION_VARIABLE && !index)
        return expression_variable(builder->arena, span, whole->variable, type, whole->offset + offset);
    Expression *part =
        expression_new(builder->arena, kind, type, span, index ? 2 : 1, (Expression *[]){whole, index});
    part->offset = offset;
    bool rooted = whole->kind == EXPRESSION_VARIABLE || whole->kind == EXPRESSION_INDEX ||
                  whole->kind == EXPRESSION_FIELD;
    part->variable = rooted ? whole->variable : NULL;
    return expression_derive(part);
}

Expression *place_element(Builder *builder, Span span, Expression *array, Expression *index)
{
    if (is_invalid(array) || is_invalid(index))
        return invalid_expression(builder, span);
    if (array->type->kind != TYPE_ARRAY)
        return report(builder, array->span, "an array is expected, not %s", type_description(array->type));
    const Type *domain = array->type->index, *element = array->type->element;
    if (!type_matches(domain, index->type, MATCH_SHAPE))
        return report(builder, index->span, "the index must be %s, not %s",
                      domain->kind == TYPE_SCALAR ? "of the array's scalar set" : "an integer",
                      type_description(index->type));
    /* A constant index out of range is an error only if it is evaluated. */
    if (index->kind != EXPRESSION_INTEGER || !range_includes(domain->range, index->range))
        return part_of(builder, span, EXPRESSION_INDEX, element, 0, array, index);
    int offset = (int)(index->range.lower - domain->range.lower) * element->slots;
    return part_of(builder, span, EXPRESSION_FIELD, element, offset, array, NULL);
}

Expression *place_field(Builder *builder, Span span, Expression *record, const Field *field)
{
    return part_of(builder, span, EXPRESSION_FIELD, field->type, field->offset, record, NULL);
}

int part_count(const Type *aggregate)
{
    return aggregate->kind == TYPE_ARRAY ? (int)range_size(aggregate->index->range) : aggregate->field_count;
}

Expression *place_part(Builder *builder, Expression *aggregate, int position)
{
    const Type *type = aggregate->type;
    if (type->kind == TYPE_RECORD)
        return place_field(builder, aggregate->span, aggregate, &type->fields[position]);
    return part_of(builder, aggregate->span, EXPRESSION_FIELD, type->element, position * type->element->slots,
                   aggregate, NULL);
}

static void check_root(Variable *variable, void *user)
{
    *(bool *)user &= !variable->read_only;
}

bool is_writable(const Expression *place)
{
    bool writable = expression_is_place(place);
    expression_visit_roots(place, check_root, &writable);
    return writable;
}

bool is_const_alias(Builder *builder, const SyntaxExpression *place)
{
    while (place->kind == SYNTAX_INDEX || place->kind == SYNTAX_MEMBER)
        place = place->left;
    if (place->kind == SYNTAX_CONDITIONAL)
        return is_const_alias(builder, place->left) || is_const_alias(builder, place->right);
    const Symbol *symbol = place->kind == SYNTAX_NAME ? scope_find(builder, place->name) : NULL;
    return symbol && symbol->prefixes & PREFIX_CONST;
}

/* The same place with each index saved in a local, so that it stays put while its parts are assigned. */
static Expression *pinned(Builder *builder, Expression *place, GPtrArray *statements)
{
    if (place->kind == EXPRESSION_VARIABLE)
        return place;
    Expression *copy =
        expression_new(builder->arena, place->kind, place->type, place->span, place->count, place->operands);
    *copy = *place;
    for (int i = 0; i < place->count; i++) {
        Expression *operand = place->operands[i];
        if (type_is_aggregate(operand->type)) {
            copy->operands[i] = pinned(builder, operand, statements);
            continue;
        }
        Variable *saved = variable_new(builder, place->span, "index", operand->type, STORAGE_LOCAL);
        copy->operands[i] = whole_variable(builder, operand->span, saved);
        g_ptr_array_add(statements, assign(builder, place->span, OPERATOR_NONE, copy->operands[i], operand));
    }
    return expression_derive(copy);
}

/* A clock's slot holds its number, so a record with clocks is copied part by part. */
static Expression *assign_parts(Builder *builder, Span span, Expression *place, Expression *value)
{
    if (!expression_is_place(value))
        return report(builder, value->span, "a variable is expected");
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    place = pinned(builder, place, parts);
    value = pinned(builder, value, parts);
    for (int i = 0; i < part_count(place->type); i++)
        g_ptr_array_add(parts, assign(builder, span, OPERATOR_NONE, place_part(builder, place, i),
                                      place_part(builder, value, i)));
    g_ptr_array_add(parts, builder->nothing);
    return expression_sequence(builder->arena, span, (int)parts->len, (Expression **)parts->pdata);
}

Expression *assign(Builder *builder, Span span, Operator operation, Expression *place, Expression *value)
{
    const Type *type = place->type;
    if (is_invalid(place) || is_invalid(value))
        return invalid_expression(builder, span);
    if (type->kind == TYPE_STRING && value->type->kind == TYPE_STRING)
        return after_effects_of(builder, place, after_effects_of(builder, value, builder->nothing));
    if (type->kind == TYPE_CLOCK && operation == OPERATOR_NONE)
        return clock_assignment(builder, span, place, value);
    if (type->kind == TYPE_REAL)
        value = as_real(builder, value);
    bool real_operation = operation <= OPERATOR_DIVIDE && type->kind == TYPE_REAL;
    if (operation != OPERATOR_NONE && !type_is_integral(type) && !real_operation)
        return report(builder, span, "this operator cannot update %s", type_description(type));
    if (type_holds(type, TYPE_CHANNEL))
        return report(builder, span, "a channel cannot be assigned");
    if (!type_matches(type, value->type, MATCH_SHAPE))
        return report(builder, span, "incompatible types: %s is assigned to %s%s",
                      type_description(value->type), type_description(type),
                      value->type->kind == type->kind ? " of another type" : "");
    if (type_holds(type, TYPE_CLOCK))
        return assign_parts(builder, span, place, value);
    Expression *assignment =
        expression_new(builder->arena, EXPRESSION_ASSIGN, type, span, 2, (Expression *[]){place, value});
    assignment->operation = operation;
    return is_invalid(value) ? value : expression_derive(assignment);
}
