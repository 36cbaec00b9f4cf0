/* Type syntax to types. */
#include "base/spelling.h"
#include "model/builder.h"

#include <inttypes.h>
#include <string.h>

static const Type *invalid_type(Builder *builder, Span span, const char *message)
{
    return report(builder, span, "%s", message)->type;
}

static const Type *build_range(Builder *builder, const SyntaxType *syntax)
{
    Range range = {0};
    bool known = build_constant_integer(builder, syntax->lower, &range.lower);
    if (!build_constant_integer(builder, syntax->upper, &range.upper) || !known)
        return &type_invalid;
    if (range.lower > range.upper)
        return report_value(builder, syntax->span, "the range [%" PRId64 ",%" PRId64 "] is empty",
                            range.lower, range.upper)
            ->type;
    return type_leaf(builder->arena, TYPE_INTEGER, range);
}

/* The `size` values from zero up. */
static const Type *build_counted(Builder *builder, TypeKind kind, const SyntaxExpression *size)
{
    int64_t count = 0;
    if (!build_constant_integer(builder, size, &count))
        return &type_invalid;
    if (count < 1)
        return report_value(builder, size->span, "the size %" PRId64 " is not positive", count)->type;
    return type_leaf(builder->arena, kind, (Range){0, count - 1});
}

static const Type *build_named(Builder *builder, const SyntaxType *syntax, unsigned *prefixes)
{
    const Symbol *symbol = scope_find(builder, syntax->name);
    if (!symbol)
        return report(builder, syntax->span, "unknown type '%s'%s", syntax->name,
                      scope_suggestion(builder, builder->scope, syntax->name))
            ->type;
    if (symbol->kind != SYMBOL_TYPE)
        return report(builder, syntax->span, "'%s' is not a type", syntax->name)->type;
    *prefixes |= symbol->prefixes;
    return symbol->type;
}

static const Type *build_field_type(Builder *builder, const SyntaxDeclaration *field, const Type *base)
{
    const Type *type = build_declared_type(builder, field, base);
    if (type_holds(type, TYPE_CHANNEL) || type_holds(type, TYPE_STRING))
        return invalid_type(builder, field->span, "a record cannot hold a channel or a string");
    return type;
}

static const Type *build_record(Builder *builder, const SyntaxType *syntax)
{
    Type *record = ARENA_NEW(builder->arena, Type);
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const SyntaxType *shared = NULL;
    const Type *base = NULL;
    record->kind = TYPE_RECORD;
    FOR_EACH (declaration, syntax->fields) {
        unsigned prefixes = 0;
        if (declaration->type != shared)
            base = build_base_type(builder, shared = declaration->type, &prefixes);
        Field field = {declaration->name, build_field_type(builder, declaration, base), record->slots};
        if (!g_hash_table_add(names, (void *)field.name))
            report(builder, declaration->span, "duplicate field '%s'", field.name);
        if (!within_limit(builder, declaration->span, record->slots + field.type->slots, MOST_SLOTS,
                          "integers"))
            field.type = &type_invalid;
        g_array_append_val(fields, field);
        record->slots += field.type->slots;
        record->contents |= field.type->contents;
        record->depth = MAX(record->depth, field.type->depth + 1);
    }
    record->fields = arena_adopt(builder->arena, fields, &record->field_count);
    bool usable = within_limit(builder, syntax->span, record->depth, DEEPEST_NESTING, "levels in a type");
    return usable && !type_holds(record, TYPE_INVALID) ? record : &type_invalid;
}

static const Field *look_up_field(Builder *builder, const Type *record, const char *name)
{
    if (record->field_count <= MOST_UNINDEXED) {
        for (int i = 0; i < record->field_count; i++)
            if (strcmp(record->fields[i].name, name) == 0)
                return &record->fields[i];
        return NULL;
    }
    GHashTable *index = g_hash_table_lookup(builder->field_indices, record->fields);
    if (!index) {
        index = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(builder->field_indices, (void *)record->fields, index);
        for (int i = 0; i < record->field_count; i++)
            g_hash_table_insert(index, (void *)record->fields[i].name, (void *)&record->fields[i]);
    }
    return g_hash_table_lookup(index, name);
}

const Field *find_field(Builder *builder, const Type *record, const SyntaxExpression *use)
{
    const Field *field = look_up_field(builder, record, use->name);
    if (field || record->kind == TYPE_INVALID)
        return field;
    Suggestion suggestion = suggestion_for(builder->diagnostics, use->name);
    for (int i = 0; i < record->field_count && suggestion_is_open(&suggestion); i++)
        suggestion_consider(&suggestion, record->fields[i].name);
    report(builder, use->span, "has no member named %s%s", use->name,
           suggestion_text(&suggestion, builder->arena));
    return NULL;
}

static const Type *build_unprefixed(Builder *builder, const SyntaxType *syntax, unsigned *prefixes)
{
    switch (syntax->kind) {
    case SYNTAX_TYPE_VOID: return &type_void;
    case SYNTAX_TYPE_INT: return syntax->lower ? build_range(builder, syntax) : &type_default_integer;
    case SYNTAX_TYPE_BOOL: return &type_boolean;
    case SYNTAX_TYPE_DOUBLE: return &type_real;
    case SYNTAX_TYPE_STRING: return &type_string;
    case SYNTAX_TYPE_CLOCK: return &type_clock;
    case SYNTAX_TYPE_CHANNEL: return type_leaf(builder->arena, TYPE_CHANNEL, (Range){0, INT32_MAX});
    case SYNTAX_TYPE_SCALAR: return build_counted(builder, TYPE_SCALAR, syntax->upper);
    case SYNTAX_TYPE_STRUCT: return build_record(builder, syntax);
    default: return build_named(builder, syntax, prefixes);
    }
}

const Type *build_base_type(Builder *builder, const SyntaxType *syntax, unsigned *prefixes)
{
    unsigned own = syntax->prefixes;
    *prefixes = own;
    const Type *type = build_unprefixed(builder, syntax, prefixes);
    if (type->kind == TYPE_INVALID)
        return type;
    if (own & (PREFIX_URGENT | PREFIX_BROADCAST) && type->kind != TYPE_CHANNEL)
        return invalid_type(builder, syntax->span, "only a channel can be urgent or broadcast");
    if (own & PREFIX_HYBRID && type->kind != TYPE_CLOCK)
        return invalid_type(builder, syntax->span, "only a clock can be hybrid");
    if (own & (PREFIX_CONST | PREFIX_META) && (type->kind == TYPE_CLOCK || type->kind == TYPE_CHANNEL))
        return invalid_type(builder, syntax->span, "a clock or a channel cannot be const or meta");
    if (*prefixes & PREFIX_CONST && type == &type_default_integer)
        return &type_integer;
    if (!(own & (PREFIX_URGENT | PREFIX_BROADCAST | PREFIX_HYBRID)))
        return type;
    Type *marked = arena_copy(builder->arena, type, sizeof *type);
    marked->urgent |= (own & PREFIX_URGENT) != 0;
    marked->broadcast |= (own & PREFIX_BROADCAST) != 0;
    marked->hybrid |= (own & PREFIX_HYBRID) != 0;
    return marked;
}

const Type *build_domain(Builder *builder, const SyntaxType *syntax)
{
    unsigned prefixes = 0;
    const Type *type = build_base_type(builder, syntax, &prefixes);
    if (type->kind == TYPE_INVALID || type_is_discrete(type))
        return type;
    return invalid_type(builder, syntax->span, "a bounded integer type or a scalar set is expected");
}

static const Type *build_index_type(Builder *builder, const SyntaxExpression *size)
{
    if (size->kind == SYNTAX_TYPE)
        return build_domain(builder, size->type);
    const Symbol *symbol = size->kind == SYNTAX_NAME ? scope_find(builder, size->name) : NULL;
    if (symbol && symbol->kind == SYMBOL_TYPE)
        return build_domain(builder,
                            &(SyntaxType){.kind = SYNTAX_TYPE_NAMED, .span = size->span, .name = size->name});
    return build_counted(builder, TYPE_INTEGER, size);
}

static const Type *build_array(Builder *builder, const SyntaxExpression *size, const Type *base, int depth)
{
    if (!size)
        return base;
    if (!within_limit(builder, size->span, depth, DEEPEST_NESTING, "levels in a type"))
        return &type_invalid;
    const Type *index = build_index_type(builder, size);
    const Type *element = build_array(builder, size->next, base, depth + 1);
    if (index->kind == TYPE_INVALID || element->kind == TYPE_INVALID ||
        !within_limit(builder, size->span, range_size(index->range) * element->slots, MOST_SLOTS, "integers"))
        return &type_invalid;
    Type *array = ARENA_NEW(builder->arena, Type);
    *array = (Type){TYPE_ARRAY,         (int)range_size(index->range) * element->slots,
                    element->contents,  .depth = element->depth + 1,
                    .element = element, .index = index};
    return array;
}

const Type *build_declared_type(Builder *builder, const SyntaxDeclaration *declaration, const Type *base)
{
    if (base->kind == TYPE_VOID)
        return invalid_type(builder, declaration->span, "only a function can be void");
    return build_array(builder, declaration->sizes, base, base->depth);
}

const Type *build_parameter_type(Builder *builder, const SyntaxDeclaration *parameter, unsigned *prefixes)
{
    const Type *type =
        build_declared_type(builder, parameter, build_base_type(builder, parameter->type, prefixes));
    if (!parameter->by_reference && (type_holds(type, TYPE_CLOCK) || type_holds(type, TYPE_CHANNEL)))
        return invalid_type(builder, parameter->span, "a clock or a channel must be passed by reference");
    return type;
}
