#include "syntax/automaton.h"

#include "base/spelling.h"

void automaton_init(Automaton *automaton, Arena *arena, Diagnostics *diagnostics)
{
    *automaton = (Automaton){
        .arena = arena,
        .diagnostics = diagnostics,
        .locations = g_array_new(FALSE, FALSE, sizeof(SyntaxLocation)),
        .edges = g_array_new(FALSE, FALSE, sizeof(SyntaxEdge)),
        .indices = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_hash_table_new(g_str_hash, g_str_equal),
        .initial = NO_LOCATION,
    };
}

void automaton_destroy(Automaton *automaton)
{
    g_array_unref(automaton->locations);
    g_array_unref(automaton->edges);
    g_hash_table_unref(automaton->indices);
    g_hash_table_unref(automaton->names);
}

void automaton_reset(Automaton *automaton)
{
    g_array_set_size(automaton->locations, 0);
    g_array_set_size(automaton->edges, 0);
    g_hash_table_remove_all(automaton->indices);
    g_hash_table_remove_all(automaton->names);
    automaton->initial = NO_LOCATION;
}

static SyntaxLocation *location_at(const Automaton *automaton, int index)
{
    return &g_array_index(automaton->locations, SyntaxLocation, index);
}

int automaton_add_location(Automaton *automaton, const char *key, SyntaxLocation location)
{
    int index = (int)automaton->locations->len;
    g_array_append_val(automaton->locations, location);
    bool key_is_new = g_hash_table_insert(automaton->indices, (gpointer)key, GINT_TO_POINTER(index));
    bool name_is_new = g_hash_table_add(automaton->names, (gpointer)location.name);
    if (!name_is_new)
        diagnostics_error(automaton->diagnostics, location.span, "two locations are named '%s'",
                          location.name);
    else if (!key_is_new)
        diagnostics_error(automaton->diagnostics, location.span, "two locations have the id '%s'", key);
    return index;
}

void automaton_add_edge(Automaton *automaton, int source, int target, Span span)
{
    SyntaxEdge edge = {.source = source, .target = target, .span = span};
    g_array_append_val(automaton->edges, edge);
}

int automaton_find(Automaton *automaton, const char *key, Span use)
{
    gpointer index = NULL;
    if (g_hash_table_lookup_extended(automaton->indices, key, NULL, &index))
        return GPOINTER_TO_INT(index);
    Suggestion suggestion = suggestion_for(automaton->diagnostics, key);
    for (guint i = 0; i < automaton->locations->len && suggestion_is_open(&suggestion); i++)
        if (!location_at(automaton, (int)i)->drawing) /* An id of XML is nothing that people type. */
            suggestion_consider(&suggestion, location_at(automaton, (int)i)->name);
    diagnostics_error(automaton->diagnostics, use, "the template has no location '%s'%s", key,
                      suggestion_text(&suggestion, automaton->arena));
    return NO_LOCATION;
}

void automaton_set_kind(Automaton *automaton, int index, LocationKind kind, Span use)
{
    if (index == NO_LOCATION)
        return;
    SyntaxLocation *location = location_at(automaton, index);
    if (location->kind == LOCATION_BRANCHPOINT)
        diagnostics_error(automaton->diagnostics, use, "a branchpoint cannot be urgent or committed");
    else if (location->kind != LOCATION_NORMAL && location->kind != kind)
        diagnostics_error(automaton->diagnostics, use, "the location '%s' is both urgent and committed",
                          location->name);
    else
        location->kind = kind;
}

void automaton_set_initial(Automaton *automaton, int index, Span use)
{
    if (index != NO_LOCATION && location_at(automaton, index)->kind == LOCATION_BRANCHPOINT)
        diagnostics_error(automaton->diagnostics, use, "a branchpoint cannot be the initial location");
    automaton->initial = index;
}

const char *automaton_location_name(const Automaton *automaton, int index)
{
    return index == NO_LOCATION ? "?" : location_at(automaton, index)->name;
}

SyntaxLocation *automaton_newest_location(Automaton *automaton)
{
    return location_at(automaton, (int)automaton->locations->len - 1);
}

SyntaxEdge *automaton_newest_edge(Automaton *automaton)
{
    return &g_array_index(automaton->edges, SyntaxEdge, automaton->edges->len - 1);
}

SyntaxTemplate *automaton_finish(Automaton *automaton, SyntaxDeclaration *declarations)
{
    Arena *arena = automaton->arena;
    SyntaxTemplate *template = ARENA_NEW(arena, SyntaxTemplate);
    template->declarations = declarations;
    template->initial = automaton->initial;
    template->locations = arena_adopt(arena, g_array_ref(automaton->locations), &template->location_count);
    template->edges = arena_adopt(arena, g_array_ref(automaton->edges), &template->edge_count);
    automaton_reset(automaton);
    return template;
}
