/* Names, types and storage. */
#include "machine.h"

#include <string.h>

const Binding *look_up(Machine *machine, const Binding *scope, const char *name)
{
    for (; scope; scope = scope->outer)
        if (scope->name[0] == name[0] && scope->name[1] == name[1] && strcmp(scope->name, name) == 0)
            return scope;
    decline(machine, "an unknown name");
}

const Binding *extend(Machine *machine, const Binding *scope, Binding binding)
{
    binding.outer = scope;
    return arena_copy(machine->arena, &binding, sizeof binding);
}

static const Field *lay_out(Machine *machine, const Binding *scope, const SyntaxDeclaration *list, int *size)
{
    if (!list)
        return NULL;
    Field *field = ARENA_NEW(machine->arena, Field);
    *field = (Field){list->name, resolve_type(machine, scope, list->type, list->sizes), *size, NULL};
    *size += field->type->size;
    field->next = lay_out(machine, scope, list->next, size);
    return field;
}

static const Type *element_type(Machine *machine, const Binding *scope, const SyntaxType *syntax)
{
    if (syntax->kind == SYNTAX_TYPE_NAMED)
        return look_up(machine, scope, syntax->name)->value.type;
    Type type = {.kind = TYPE_INTEGER, .size = 1, .prefixes = syntax->prefixes};
    switch (syntax->kind) {
    case SYNTAX_TYPE_INT:
        type.upper = syntax->prefixes & PREFIX_CONST ? INT32_MAX : INT16_MAX;
        type.lower = -type.upper - 1;
        if (syntax->upper) {
            type.lower = evaluate(machine, scope, syntax->lower).number;
            type.upper = evaluate(machine, scope, syntax->upper).number;
        }
        break;
    case SYNTAX_TYPE_SCALAR: type.upper = evaluate(machine, scope, syntax->upper).number - 1; break;
    case SYNTAX_TYPE_BOOL: type = (Type){.kind = TYPE_BOOLEAN, .upper = 1, .size = 1}; break;
    case SYNTAX_TYPE_CLOCK: type.kind = TYPE_CLOCK; break;
    case SYNTAX_TYPE_CHANNEL: type.kind = TYPE_CHANNEL; break;
    case SYNTAX_TYPE_STRUCT:
        type = (Type){.kind = TYPE_RECORD};
        type.fields = lay_out(machine, scope, syntax->fields, &type.size);
        break;
    default: decline(machine, "a double or a string");
    }
    return arena_copy(machine->arena, &type, sizeof type);
}

static Type index_range(Machine *machine, const Binding *scope, const SyntaxExpression *size)
{
    if (size->kind == SYNTAX_TYPE)
        return *element_type(machine, scope, size->type);
    if (size->kind == SYNTAX_NAME && look_up(machine, scope, size->name)->kind == BIND_TYPE)
        return *look_up(machine, scope, size->name)->value.type;
    return (Type){.upper = evaluate(machine, scope, size).number - 1};
}

const Type *resolve_type(Machine *machine, const Binding *scope, const SyntaxType *type,
                         const SyntaxExpression *sizes)
{
    if (!sizes)
        return element_type(machine, scope, type);
    Type array = index_range(machine, scope, sizes);
    array.kind = TYPE_ARRAY;
    array.element = resolve_type(machine, scope, type, sizes->next);
    array.prefixes = array.element->prefixes;
    array.size = MIN(((int64_t)array.upper - array.lower + 1) * array.element->size, MOST_CELLS + 1);
    return arena_copy(machine->arena, &array, sizeof array);
}

Value value_at(const Type *type, int32_t *cells)
{
    if (type->kind == TYPE_CLOCK)
        return (Value){.plus = *cells, .type = type, .cells = cells};
    return (Value){.number = *cells, .type = type, .cells = cells};
}

Value allocate(Machine *machine, const Type *type)
{
    State *state = &machine->state;
    if (state->used + type->size > MOST_CELLS)
        decline(machine, "too many variables");
    int32_t *cells = memset(state->cells + state->used, 0, type->size * sizeof *cells);
    state->used += type->size;
    return value_at(type, cells);
}

void store(Machine *machine, Value place, Value value)
{
    if (!place.cells)
        decline(machine, "an assignment to a value");
    if (place.type->kind == TYPE_CLOCK) {
        if (!value.plus && value.number < 0)
            run_time_error(machine);
        region_assign(&machine->state.region, &machine->precision, &machine->lineage, *place.cells,
                      value.plus, value.number);
    } else if (place.type->kind == TYPE_BOOLEAN) {
        *place.cells = value.number != 0;
    } else if (place.type->kind == TYPE_INTEGER) {
        if (value.number < place.type->lower || value.number > place.type->upper)
            run_time_error(machine);
        *place.cells = value.number;
    } else if (!value.cells) {
        decline(machine, "a number for an array or a record");
    } else if (place.type->kind == TYPE_ARRAY) {
        const Type *element = place.type->element;
        for (int at = 0; at < place.type->size; at += element->size)
            store(machine, value_at(element, place.cells + at), value_at(element, value.cells + at));
    } else {
        FOR_EACH (field, place.type->fields)
            store(machine, value_at(field->type, place.cells + field->offset),
                  value_at(field->type, value.cells + field->offset));
    }
}

static void initialise(Machine *machine, const Binding *scope, Value place, const SyntaxExpression *value)
{
    const Type *type = place.type;
    const SyntaxExpression *item = value ? value->items : NULL;
    if (type->kind == TYPE_CLOCK) {
        if (value || machine->precision.clock_count == MOST_CLOCKS - 1) /* the search adds one */
            decline(machine, "too many clocks, or one with an initialiser");
        *place.cells = machine->precision.clock_count++;
    } else if (value && value->kind != SYNTAX_BRACES) {
        store(machine, place, evaluate(machine, scope, value));
    } else if (type->kind == TYPE_INTEGER) {
        *place.cells = type->lower > 0 || type->upper < 0 ? type->lower : 0;
    } else if (type->kind == TYPE_ARRAY) {
        for (int at = 0; at < type->size; at += type->element->size, item = item ? item->next : NULL)
            initialise(machine, scope, value_at(type->element, place.cells + at), item);
    } else {
        for (const Field *field = type->fields; field; field = field->next, item = item ? item->next : NULL)
            initialise(machine, scope, value_at(field->type, place.cells + field->offset), item);
    }
}

const Binding *declare(Machine *machine, const Binding *scope, const SyntaxDeclaration *declaration)
{
    Binding binding = {.name = declaration->name, .kind = BIND_DECLARATION, .declaration = declaration};
    if (declaration->kind == DECLARE_TYPE) {
        binding.kind = BIND_TYPE;
        binding.value.type = resolve_type(machine, scope, declaration->type, declaration->sizes);
    } else if (declaration->kind == DECLARE_VARIABLE) {
        binding.kind = BIND_VALUE;
        binding.value =
            allocate(machine, resolve_type(machine, scope, declaration->type, declaration->sizes));
        initialise(machine, scope, binding.value, declaration->value);
    }
    return extend(machine, scope, binding);
}

const Binding *bind_parameters(Machine *machine, const Binding *callee, const Value *arguments)
{
    if (callee->kind != BIND_DECLARATION)
        decline(machine, "a call of a value");
    const Binding *scope = callee->outer;
    FOR_EACH (parameter, callee->declaration->parameters) {
        Value argument = *arguments++, value = argument;
        /* A function's constant reference wants a value in its range, and then follows the variable. */
        bool is_checked =
            callee->declaration->kind == DECLARE_FUNCTION && parameter->type->prefixes & PREFIX_CONST;
        if (!parameter->by_reference || is_checked) {
            Value copy = allocate(machine, resolve_type(machine, scope, parameter->type, parameter->sizes));
            store(machine, copy, argument);
            value = parameter->by_reference && argument.cells ? argument : copy;
        }
        scope = extend(machine, scope, (Binding){.name = parameter->name, .value = value});
    }
    return scope;
}
