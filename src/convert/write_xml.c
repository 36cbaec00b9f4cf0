/* XML as UPPAAL's editor saves it. */
#include "convert/comments.h"
#include "convert/manuscript.h"
#include "output/append.h"
#include "syntax/syntax.h"

#include <string.h>

typedef struct {
    GString *out;
    const Manuscript *manuscript;
    GHashTable *claimed; /* the ids that locations have taken from their names */
    int next_id;
} Writer;

static void write_attribute(GString *out, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(out, " %s=\"", name);
    append_markup_text(out, value);
    g_string_append_c(out, '"');
}

static void open_tag(GString *out, int depth, const char *tag)
{
    g_string_append_printf(out, "%.*s<%s", depth, "\t\t\t", tag);
}

static void close_with_text(GString *out, const char *tag, const char *text)
{
    append_markup_text(g_string_append_c(out, '>'), text);
    g_string_append_printf(out, "</%s>\n", tag);
}

static void write_element(GString *out, int depth, const char *tag, const char *text)
{
    open_tag(out, depth, tag);
    close_with_text(out, tag, text);
}

static void write_point(GString *out, SyntaxPoint point)
{
    if (point.is_given)
        g_string_append_printf(out, " x=\"%d\" y=\"%d\"", point.x, point.y);
}

static void write_colour(GString *out, const Item *item)
{
    if (item->drawing && item->drawing->colour != NO_COLOUR)
        g_string_append_printf(out, " color=\"#%06x\"", (unsigned)item->drawing->colour);
}

static void write_label(GString *out, const Item *item, LabelKind kind)
{
    if (!*item->labels[kind])
        return;
    const char *tag = kind == LABEL_NAME ? "name" : "label";
    open_tag(out, 3, tag);
    write_attribute(out, "kind", xml_label_word(kind));
    const SyntaxLabel *drawn = item->drawing ? item->drawing->labels : NULL;
    while (drawn && drawn->kind != kind)
        drawn = drawn->next;
    write_point(out, drawn ? drawn->corner : (SyntaxPoint){0});
    close_with_text(out, tag, item->labels[kind]);
}

/* zonal and UPPAAL both call a location without a name `_` and its id. */
static const char *id_in_name(const char *name)
{
    size_t prefix = strlen("_id");
    return g_str_has_prefix(name, "_id") && name[prefix] &&
                   !name[prefix + strspn(name + prefix, G_CSET_DIGITS)]
               ? name + 1
               : NULL;
}

/* Takes the name from the item where the id can stand for it, as it does after a round trip through XTA. */
static const char *choose_id(Writer *writer, Item *item, const SyntaxLocation *location)
{
    const char *name = item->labels[LABEL_NAME], *id = *name ? id_in_name(name) : location->name + 1;
    bool has_id = id && (g_hash_table_add(writer->claimed, (void *)id) || !*name);
    if (has_id || location->kind == LOCATION_BRANCHPOINT)
        item->labels[LABEL_NAME] = "";
    if (has_id)
        return id;
    do
        name = arena_printf(writer->manuscript->arena, "_id%d", writer->next_id++);
    while (g_hash_table_contains(writer->manuscript->revision.used, name));
    return name + 1;
}

static void write_location(GString *out, const Item *item, const char *id, LocationKind kind)
{
    open_tag(out, 2, kind == LOCATION_BRANCHPOINT ? "branchpoint" : "location");
    write_attribute(out, "id", id);
    write_point(out, item->drawing ? item->drawing->centre : (SyntaxPoint){0});
    write_colour(out, item);
    g_string_append(out, kind == LOCATION_BRANCHPOINT ? "/>\n" : ">\n");
    if (kind == LOCATION_BRANCHPOINT)
        return;
    for (LabelKind label = LABEL_NAME; label <= LABEL_COMMENT; label++)
        write_label(out, item, label);
    g_string_append(out, kind == LOCATION_URGENT      ? "\t\t\t<urgent/>\n"
                         : kind == LOCATION_COMMITTED ? "\t\t\t<committed/>\n"
                                                      : "");
    g_string_append(out, "\t\t</location>\n");
}

static void write_reference(GString *out, int depth, const char *tag, const char *id)
{
    open_tag(out, depth, tag);
    write_attribute(out, "ref", id);
    g_string_append(out, "/>\n");
}

static void write_edge(GString *out, const Item *item, const char *source, const char *target)
{
    open_tag(out, 2, "transition");
    write_attribute(out, "controllable", item->uncontrollable ? "false" : NULL);
    write_colour(out, item);
    g_string_append(out, ">\n");
    write_reference(out, 3, "source", source);
    write_reference(out, 3, "target", target);
    for (LabelKind label = LABEL_SELECT; label <= LABEL_COMMENT; label++)
        write_label(out, item, label);
    for (int i = 0; item->drawing && i < item->drawing->nail_count; i++) {
        open_tag(out, 3, "nail");
        write_point(out, item->drawing->nails[i]);
        g_string_append(out, "/>\n");
    }
    g_string_append(out, "\t\t</transition>\n");
}

/* A branchpoint can have no label, so its comment joins the declarations. */
static void write_declarations(GString *out, const Template *template)
{
    g_autoptr(GString) text = g_string_new(template->declarations);
    for (int i = 0; i < template->syntax->location_count; i++) {
        const char *remark = template->locations[i].labels[LABEL_COMMENT];
        if (template->syntax->locations[i].kind == LOCATION_BRANCHPOINT && *remark)
            write_line_comments(g_string_append(text, text->len ? "\n" : ""), remark, 0);
    }
    if (text->len > 0)
        write_element(out, 2, "declaration", g_strchomp(text->str));
}

static void write_template(Writer *writer, const Template *template)
{
    GString *out = g_string_append(writer->out, "\t<template>\n");
    const SyntaxTemplate *syntax = template->syntax;
    write_element(out, 2, "name", template->name);
    if (*template->parameters)
        write_element(out, 2, "parameter", template->parameters);
    write_declarations(out, template);
    const char **ids = ARENA_ARRAY(writer->manuscript->arena, const char *, syntax->location_count);
    for (int i = 0; i < syntax->location_count; i++) {
        Item item = template->locations[i];
        ids[i] = choose_id(writer, &item, &syntax->locations[i]);
        write_location(out, &item, ids[i], syntax->locations[i].kind);
    }
    write_reference(out, 2, "init", ids[syntax->initial]);
    for (int i = 0; i < syntax->edge_count; i++)
        write_edge(out, &template->edges[i], ids[syntax->edges[i].source], ids[syntax->edges[i].target]);
    g_string_append(out, "\t</template>\n");
}

static void write_options(GString *out, int depth, const SyntaxOption *options)
{
    FOR_EACH (option, options) {
        open_tag(out, depth, "option");
        write_attribute(out, "key", option->key);
        write_attribute(out, "value", option->value);
        g_string_append(out, "/>\n");
    }
}

/* What a comment expects needs no element. */
static void write_query(GString *out, Arena *arena, const WrittenQuery *query)
{
    const SyntaxQueryText *stored = query->stored ? query->stored : &(SyntaxQueryText){0};
    g_string_append(out, "\t\t<query>\n");
    write_element(out, 3, "formula", query->formula);
    write_element(out, 3, "comment", query->remark);
    write_options(out, 3, stored->options);
    const char *in_remark = syntax_find_expectation(arena, query->remark, strlen(query->remark));
    if (stored->expected_value || (stored->expected && g_strcmp0(stored->expected, in_remark) != 0)) {
        const SyntaxOutcome *outcome = syntax_find_outcome(stored->expected);
        open_tag(out, 3, "expect");
        write_attribute(out, "outcome", outcome ? outcome->in_element : stored->expected);
        write_attribute(out, "value", stored->expected_value);
        g_string_append(out, "/>\n");
    }
    g_string_append(out, "\t\t</query>\n");
}

static void write_section(GString *out, const char *tag, const char *first, const char *second)
{
    g_autofree char *text = g_strchomp(g_strconcat(first, second, NULL));
    write_element(out, 1, tag, text + strspn(text, "\n"));
}

void write_xml(GString *out, const Manuscript *manuscript, const SyntaxOption *options)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {out, manuscript, claimed, 0};
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                         "<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' "
                         "'http://www.it.uu.se/research/group/darts/uppaal/flat-1_6.dtd'>\n<nta>\n");
    write_section(out, "declaration", manuscript->globals->str, "");
    for (guint i = 0; i < manuscript->templates->len; i++)
        write_template(&writer, &g_array_index(manuscript->templates, Template, i));
    write_section(out, "system", manuscript->instances->str, manuscript->closing->str);
    g_string_append(out, "\t<queries>\n");
    write_options(out, 2, options);
    for (guint i = 0; i < manuscript->queries->len; i++)
        write_query(out, manuscript->arena, &g_array_index(manuscript->queries, WrittenQuery, i));
    g_string_append(out, "\t</queries>\n</nta>\n");
}
