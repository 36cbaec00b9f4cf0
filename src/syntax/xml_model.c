/* Walks the elements of a model and parses each text in it by itself. An element or a label that is not
 * known is an error, because it might bear on behaviour. */
#include "syntax/build.h"
#include "syntax/syntax.h"
#include "syntax/text.h"
#include "syntax/xml.h"

#include <string.h>

typedef struct {
    Parser *parser;
    Arena *arena;
    const char *file;
    const char *template_name;
    GHashTable *charts; /* the names of live sequence charts and of their instances */
} Reader;

typedef struct {
    const char *kind;
    const char *in_words; /* NULL if the label is passed over */
    Part part;
} LabelRule;

static const LabelRule location_labels[] = {
    {"invariant", "invariant", PART_INVARIANT},
    {.kind = "exponentialrate"},
    {0},
};

static const LabelRule edge_labels[] = {
    {"select", "select", PART_SELECT},
    {"guard", "guard", PART_GUARD},
    {"synchronisation", "synchronisation", PART_SYNC},
    {"assignment", "update", PART_UPDATE},
    {.kind = "probability"},
    {0},
};

/* Elements */

static bool is(const XmlElement *element, const char *tag)
{
    return strcmp(element->tag, tag) == 0;
}

static const XmlElement *find_child(const XmlElement *parent, const char *tag)
{
    FOR_EACH (child, parent->children)
        if (is(child, tag))
            return child;
    return NULL;
}

static Span place(Reader *reader, const XmlElement *element, const char *xpath, const char *context,
                  const char *text)
{
    return text_span(reader->arena,
                     (Source){reader->file, xpath, context, text, .first_line = element->line});
}

static Span child_place(Reader *reader, const XmlElement *child, Span parent)
{
    const char *xpath = arena_printf(reader->arena, "%s/%s", parent.source->xpath, child->tag);
    return place(reader, child, xpath, parent.source->context, "");
}

static void report_unexpected(Reader *reader, const XmlElement *child, Span parent)
{
    diagnostics_error(reader->parser->diagnostics, child_place(reader, child, parent),
                      "unexpected element <%s> in <%s>", child->tag, child->parent->tag);
}

/* `tags` ends with NULL. */
static void check_children(Reader *reader, const XmlElement *parent, Span span, const char *const *tags)
{
    FOR_EACH (child, parent->children)
        if (!g_strv_contains(tags, child->tag))
            report_unexpected(reader, child, span);
}

static const XmlElement *only_child(Reader *reader, const XmlElement *parent, Span span, const char *tag)
{
    const XmlElement *first = find_child(parent, tag);
    FOR_EACH (other, first ? first->next : NULL)
        if (is(other, tag))
            diagnostics_error(reader->parser->diagnostics, child_place(reader, other, span),
                              "more than one <%s> in <%s>", tag, parent->tag);
    return first;
}

static Span text_of(Reader *reader, const XmlElement *element, const char *xpath, const char *context)
{
    Span span = place(reader, element, xpath, context, element->text);
    if (element->children)
        report_unexpected(reader, element->children, span);
    return span;
}

/* Without the spaces around it, of which pasting can bring any kind. "" if there is none. */
static const char *name_of(Reader *reader, const XmlElement *element)
{
    const XmlElement *name = find_child(element, "name");
    const char *begin = name ? name->text : "", *end = begin + strlen(begin);
    while (g_unichar_isspace(g_utf8_get_char(begin)))
        begin = g_utf8_next_char(begin);
    while (end > begin && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return arena_string(reader->arena, begin, (size_t)(end - begin));
}

/* Every label's context repeats some names, so unbounded ones would make the cost quadratic. */
static const char *shorten(Reader *reader, const char *name)
{
    enum { LONGEST = 100 };
    const char *end = name;
    for (int i = 0; i < LONGEST && *end; i++)
        end = g_utf8_next_char(end);
    return *end ? arena_printf(reader->arena, "%.*s...", (int)(end - name), name) : name;
}

static Span parse_child(Reader *reader, const XmlElement *child, Span parent, Part part, const char *context)
{
    const char *xpath = arena_printf(reader->arena, "%s/%s", parent.source->xpath, child->tag);
    Span text = text_of(reader, child, xpath, context);
    if (parser_load(reader->parser, part, text))
        parser_run(reader->parser);
    return text;
}

/* Labels */

/* NULL if the label is unknown. */
static const LabelRule *find_label_rule(const LabelRule *kinds, const char *kind)
{
    static const LabelRule remark = {.kind = "comments"};
    if (strcmp(kind, remark.kind) == 0 || g_str_has_prefix(kind, "testcode"))
        return &remark;
    for (; kinds->kind; kinds++)
        if (strcmp(kind, kinds->kind) == 0)
            return kinds;
    return NULL;
}

/* The text of `owner` names the location or the edge, which is the newest of the automaton. */
static void read_labels(Reader *reader, const XmlElement *element, Span owner, const LabelRule *kinds)
{
    Parser *parser = reader->parser;
    int position = 0;
    unsigned parts_seen = 0;
    FOR_EACH (label, element->children) {
        if (!is(label, "label"))
            continue;
        position++;
        const char *written = label->kind ? label->kind : "";
        const LabelRule *kind = find_label_rule(kinds, written);
        if (kind && !kind->in_words)
            continue;
        const char *xpath = arena_printf(reader->arena, "%s/label[%d]", owner.source->xpath, position);
        const char *context = arena_printf(reader->arena, "template %s, %s of %s", reader->template_name,
                                           kind ? kind->in_words : "label", owner.source->text);
        Span text = text_of(reader, label, xpath, context);
        if (!parser_load(parser, kind ? kind->part : PART_GUARD, text))
            continue;
        if (!kind) {
            diagnostics_error(parser->diagnostics, text, "a <%s> cannot have a label of kind '%s'",
                              element->tag, written);
        } else if (parts_seen & 1U << kind->part) {
            diagnostics_error(parser->diagnostics, text, "more than one label of kind '%s'", written);
        } else {
            parts_seen |= 1U << kind->part;
            parser_run(parser);
        }
    }
}

/* Templates */

static void read_location(Reader *reader, const XmlElement *element, const char *xpath)
{
    static const char *const tags[] = {"name", "label", "urgent", "committed", NULL};
    static const LabelRule no_labels[] = {{0}};
    Automaton *automaton = &reader->parser->automaton;
    const char *id = element->id ? element->id : "";
    const char *name = name_of(reader, element);
    if (!*name)
        name = arena_printf(reader->arena, "_%s", id);
    const char *shown = shorten(reader, name);
    const char *context =
        arena_printf(reader->arena, "template %s, %s %s", reader->template_name, element->tag, shown);
    Span span = place(reader, element, xpath, context, shown);
    if (!*id)
        diagnostics_error(automaton->diagnostics, span, "the <%s> has no id", element->tag);
    check_children(reader, element, span, tags);
    only_child(reader, element, span, "name");

    LocationKind kind = is(element, "branchpoint") ? LOCATION_BRANCHPOINT : LOCATION_NORMAL;
    SyntaxLocation location = {name, span, kind, .drawing = xml_read_drawing(reader->arena, element)};
    int index = automaton_add_location(automaton, id, location);
    if (find_child(element, "urgent"))
        automaton_set_kind(automaton, index, LOCATION_URGENT, span);
    if (find_child(element, "committed"))
        automaton_set_kind(automaton, index, LOCATION_COMMITTED, span);
    read_labels(reader, element, span, kind == LOCATION_BRANCHPOINT ? no_labels : location_labels);
}

/* The location that the child `tag` refers to. */
static int follow_reference(Reader *reader, const XmlElement *parent, Span span, const char *tag)
{
    const XmlElement *child = only_child(reader, parent, span, tag);
    if (child && child->ref)
        return automaton_find(&reader->parser->automaton, child->ref, span);
    diagnostics_error(reader->parser->diagnostics, span, "the %s has no %s location", parent->tag,
                      strcmp(tag, "init") == 0 ? "initial" : tag);
    return NO_LOCATION;
}

static void read_edge(Reader *reader, const XmlElement *element, const char *xpath, Span template)
{
    static const char *const tags[] = {"source", "target", "label", "nail", NULL};
    Automaton *automaton = &reader->parser->automaton;
    Span span = place(reader, element, xpath, template.source->context, "");
    int source = follow_reference(reader, element, span, "source");
    int target = follow_reference(reader, element, span, "target");
    const char *ends =
        arena_printf(reader->arena, "%s -> %s", shorten(reader, automaton_location_name(automaton, source)),
                     shorten(reader, automaton_location_name(automaton, target)));
    const char *context = arena_printf(reader->arena, "template %s, edge %s", reader->template_name, ends);
    span = place(reader, element, xpath, context, ends);
    check_children(reader, element, span, tags);
    automaton_add_edge(automaton, source, target, span);
    automaton_newest_edge(automaton)->drawing = xml_read_drawing(reader->arena, element);
    read_labels(reader, element, span, edge_labels);
}

static void read_graph(Reader *reader, const XmlElement *element, Span span)
{
    static const char *const order[] = {"location", "branchpoint", "transition"};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        int position = 0;
        FOR_EACH (child, element->children) {
            if (!is(child, order[i]))
                continue;
            const char *xpath =
                arena_printf(reader->arena, "%s/%s[%d]", span.source->xpath, child->tag, ++position);
            if (is(child, "transition"))
                read_edge(reader, child, xpath, span);
            else
                read_location(reader, child, xpath);
        }
    }
    automaton_set_initial(&reader->parser->automaton, follow_reference(reader, element, span, "init"), span);
}

static SyntaxDeclaration *read_declarations(Reader *reader, const XmlElement *template, Span span, Part part)
{
    const char *tag = part == PART_PARAMETERS ? "parameter" : "declaration";
    const XmlElement *child = only_child(reader, template, span, tag);
    reader->parser->declarations = NULL;
    if (child)
        parse_child(reader, child, span, part,
                    arena_printf(reader->arena, "%s, %ss", span.source->context, tag));
    return reader->parser->declarations;
}

static void read_template(Reader *reader, const XmlElement *element, const char *xpath)
{
    static const char *const tags[] = {"name",        "parameter", "declaration", "location",
                                       "branchpoint", "init",      "transition",  NULL};
    const char *name = name_of(reader, element);
    reader->template_name = *name ? shorten(reader, name) : "?";
    const char *context = arena_printf(reader->arena, "template %s", reader->template_name);
    Span span = place(reader, element, xpath, context, name);
    if (!*name)
        diagnostics_error(reader->parser->diagnostics, span, "the template has no name");
    check_children(reader, element, span, tags);
    only_child(reader, element, span, "name");
    SyntaxDeclaration *parameters = read_declarations(reader, element, span, PART_PARAMETERS);
    SyntaxDeclaration *locals = read_declarations(reader, element, span, PART_LOCALS);
    automaton_reset(&reader->parser->automaton);
    read_graph(reader, element, span);
    build_template(reader->parser, span, parameters, locals);
}

/* The model */

static const char *keep_attribute(Reader *reader, const char *text)
{
    return text && *text ? arena_string(reader->arena, text, strlen(text)) : NULL;
}

/* The options inside a <result> only record a past run. */
static SyntaxOption *read_options(Reader *reader, const XmlElement *parent)
{
    struct {
        SyntaxOption *first, *last;
    } list = {0};
    FOR_EACH (child, parent->children) {
        if (!is(child, "option") || !child->key || !*child->key)
            continue;
        SyntaxOption *option = ARENA_NEW(reader->arena, SyntaxOption);
        *option =
            (SyntaxOption){keep_attribute(reader, child->key), keep_attribute(reader, child->value), NULL};
        LIST_LINK(list, option, option);
    }
    return list.first;
}

static void read_expectation(Reader *reader, const XmlElement *element, SyntaxQueryText *query)
{
    const XmlElement *expect = find_child(element, "expect"), *comment = find_child(element, "comment");
    if (expect) {
        query->expected = keep_attribute(reader, expect->outcome);
        query->expected_value = keep_attribute(reader, expect->value);
    }
    query->comment = keep_attribute(reader, comment ? comment->text : NULL);
    if (comment && !query->expected)
        query->expected = syntax_find_expectation(reader->arena, comment->text, strlen(comment->text));
}

static void read_queries(Reader *reader, const XmlElement *element, Span root)
{
    reader->parser->options = read_options(reader, element);
    int position = 0;
    FOR_EACH (query, element->children) {
        if (!is(query, "query"))
            continue;
        position++;
        const char *xpath =
            arena_printf(reader->arena, "%s/queries/query[%d]/formula", root.source->xpath, position);
        const char *context = arena_printf(reader->arena, "query %d", position);
        const XmlElement *formula = find_child(query, "formula");
        Span text =
            formula ? text_of(reader, formula, xpath, context) : place(reader, query, xpath, context, "");
        SyntaxQueryText *stored = parser_add_query(reader->parser, text);
        stored->options = read_options(reader, query);
        read_expectation(reader, query, stored);
    }
}

/* A chart only observes, and only its own kind of query can use it or its instances. */
static void drop_chart_instances(Reader *reader)
{
    DeclarationList kept = {0};
    SyntaxDeclaration *next = NULL;
    for (SyntaxDeclaration *global = reader->parser->globals.first; global; global = next) {
        next = g_steal_pointer(&global->next);
        if (global->kind == DECLARE_INSTANCE &&
            g_hash_table_contains(reader->charts, global->value->left->name))
            g_hash_table_add(reader->charts, (gpointer)global->name);
        else
            kept = append_declaration(kept, global);
    }
    reader->parser->globals = kept;
}

Span xml_read_model(Parser *parser, const char *file, const XmlElement *root)
{
    g_autoptr(GHashTable) charts = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {parser, parser->arena, file, NULL, charts};
    Span span = place(&reader, root, arena_printf(parser->arena, "/%s", root->tag), "", "");
    if (!is(root, "nta") && !is(root, "project")) {
        diagnostics_error(parser->diagnostics, span,
                          "not an UPPAAL model: the root element is <%s>, not <nta>", root->tag);
        return span;
    }
    Span system = span;
    int templates = 0;
    FOR_EACH (child, root->children) {
        if (is(child, "template"))
            read_template(&reader, child,
                          arena_printf(parser->arena, "/%s/template[%d]", root->tag, ++templates));
        else if (is(child, "declaration"))
            parse_child(&reader, child, span, PART_GLOBALS, "global declarations");
        else if (is(child, "instantiation"))
            parse_child(&reader, child, span, PART_GLOBALS, "instantiations");
        else if (is(child, "system"))
            system = parse_child(&reader, child, span, PART_GLOBALS, "system declarations");
        else if (is(child, "queries"))
            read_queries(&reader, child, span);
        else if (is(child, "lsc"))
            g_hash_table_add(charts, (gpointer)name_of(&reader, child));
        else if (!is(child, "imports"))
            report_unexpected(&reader, child, span);
    }
    drop_chart_instances(&reader);
    return system;
}
