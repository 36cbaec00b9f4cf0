#include "base/spelling.h"
#include "model/builder.h"

#include <string.h>

Scope *scope_enter(Builder *builder)
{
    Scope *scope = ARENA_NEW(builder->arena, Scope);
    scope->outer = builder->scope;
    return builder->scope = scope;
}

void scope_leave(Builder *builder)
{
    builder->scope = (Scope *)builder->scope->outer;
}

Symbol *scope_find_own(const Scope *scope, const char *name)
{
    if (scope->index)
        return g_hash_table_lookup(scope->index, name);
    Symbol *symbol = scope->symbols;
    while (symbol && strcmp(symbol->name, name) != 0)
        symbol = symbol->next;
    return symbol;
}

Symbol *scope_find(Builder *builder, const char *name)
{
    for (const Scope *scope = builder->scope; scope; scope = scope->outer) {
        Symbol *symbol = scope_find_own(scope, name);
        if (symbol)
            return symbol;
    }
    return predefined_symbol(builder, name);
}

Symbol *scope_declare(Builder *builder, Span span, Symbol symbol)
{
    Scope *scope = builder->scope;
    Symbol *stored = arena_copy(builder->arena, &symbol, sizeof symbol);
    if (scope_find_own(scope, symbol.name)) {
        report(builder, span, "duplicate definition of '%s'", symbol.name);
        return stored;
    }
    stored->next = scope->symbols;
    scope->symbols = stored;
    if (scope->index) {
        g_hash_table_insert(scope->index, (void *)stored->name, stored);
    } else if (++scope->count > MOST_UNINDEXED) {
        scope->index = g_hash_table_new(g_str_hash, g_str_equal);
        g_ptr_array_add(builder->scope_indices, scope->index);
        FOR_EACH (known, scope->symbols)
            g_hash_table_insert(scope->index, (void *)known->name, (void *)known);
    }
    return stored;
}

const char *scope_suggestion(Builder *builder, const Scope *scope, const char *name)
{
    Suggestion suggestion = suggestion_for(builder->diagnostics, name);
    for (; scope && suggestion_is_open(&suggestion); scope = scope->outer)
        FOR_EACH (symbol, scope->symbols)
            suggestion_consider(&suggestion, symbol->name);
    return suggestion_text(&suggestion, builder->arena);
}
