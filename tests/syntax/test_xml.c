#include "support.h"

#include "syntax/text.h"

#include <string.h>

SUITE(xml);

#define LOCATIONS "<location id='a'><name> Far\n</name></location><location id='b'/><init ref='a'/>"
#define EDGE(labels) "<transition><source ref='a'/><target ref='b'/>" labels "</transition>"
#define TEMPLATE(body) "<template><name>T</name>" body "</template>"
#define MODEL(parts) "<nta>" parts "<system>system T;</system></nta>"
#define LABEL(kind, text) "<label kind='" kind "'>" text "</label>"

static const SyntaxEdge *first_edge(const char *text)
{
    return read_model(text)->declarations->automaton->edges;
}

Test(xml, labels_know_their_place)
{
    const SyntaxEdge *edge = first_edge(MODEL(
        TEMPLATE(LOCATIONS EDGE(LABEL("comments", "any?") "\n" LABEL("guard", "\nx &lt; 1") "<nail/>"))));
    const Source *source = edge->guard->span.source;
    EXPECT_TEXT(source->xpath, "/nta/template[1]/transition[1]/label[2]");
    EXPECT_TEXT(source->context, "template T, guard of Far -> _b");
    cr_expect_eq(source->first_line, 3);
    cr_expect_eq(span_line(edge->guard->span), 2);
}

Test(xml, text_in_any_spelling)
{
    const SyntaxEdge *edge = first_edge(MODEL(TEMPLATE(
        LOCATIONS EDGE(LABEL("guard", "// none") LABEL("guard", "<![CDATA[x < 1 &&]]> y<!-- c --> &#62; 2")
                           LABEL("assignment", " ") LABEL("probability", "?") LABEL("testcode", "?")))));
    EXPECT_TEXT(show_expressions(edge->guard), "((x < 1) && (y > 2))");
    cr_expect_null(edge->updates);
}

Test(xml, the_drawing_is_kept)
{
    const SyntaxTemplate *template =
        read_model(
            MODEL(TEMPLATE("<location id='a' x='-8' y='17.5' color='#00Ff80'><name x='1' y='2'>A</name>"
                           "</location><init ref='a'/><transition controllable='false'>"
                           "<source ref='a'/><target ref='a'/><nail x='3' y='4'/><nail x='5' y='6'/>"
                           "<label kind='guard' x='7' y='8'>a &amp;&amp;\nb // c</label>" LABEL("select", " ")
                               LABEL("comments", "why") "</transition>")))
            ->declarations->automaton;
    const SyntaxDrawing *location = template->locations->drawing, *edge = template->edges->drawing;
    EXPECT_TEXT(template->heading->name, "T");
    cr_expect(location->centre.is_given && location->centre.x == -8 && location->centre.y == 17);
    cr_expect(location->colour == 0x00FF80 && edge->colour == NO_COLOUR && edge->uncontrollable);
    cr_expect(location->labels->kind == LABEL_NAME && location->labels->corner.y == 2);
    cr_expect(edge->nail_count == 2 && edge->nails[0].x == 3 && edge->nails[1].y == 6);
    cr_expect(edge->labels->kind == LABEL_GUARD && edge->labels->corner.x == 7);
    EXPECT_TEXT(edge->labels->text, "a &&\nb // c");
    const SyntaxLabel *comment = edge->labels->next;
    cr_expect(comment->kind == LABEL_COMMENT && !comment->corner.is_given && !comment->next);
}

Test(xml, what_cannot_be_drawn_counts_as_absent)
{
    static const char *const attributes[] = {"x='1' color='red'", "x='' y='1' color='#12345'",
                                             "x='far' y='1' color='#123456 '",
                                             "x='1' y='99999999999999999999' color=''"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const SyntaxDrawing *drawing =
            read_model(format(MODEL(TEMPLATE("<location id='a' %s/><init ref='a'/>")), attributes[i]))
                ->declarations->automaton->locations->drawing;
        cr_expect(!drawing->centre.is_given && drawing->colour == NO_COLOUR, "%s", attributes[i]);
    }
}

Test(xml, branchpoints_follow_the_locations)
{
    const SyntaxTemplate *template =
        read_model(MODEL(TEMPLATE("<branchpoint id='p'/><location id='c'><committed/></location>" LOCATIONS)))
            ->declarations->automaton;
    cr_expect(template->location_count == 4 && template->initial == 1);
    cr_expect_eq(template->locations[0].kind, LOCATION_COMMITTED);
    cr_expect_eq(template->locations[3].kind, LOCATION_BRANCHPOINT);
}

Test(xml, prologues_and_encodings)
{
    read_model("\xEF\xBB\xBF<?xml version='1.0'?><!DOCTYPE nta SYSTEM 'absent.dtd'>" MODEL(""));
    read_model("<?xml version='1.0' encoding='ISO-8859-1'?>" MODEL("<declaration>// caf\xE9</declaration>"));
    read_model("\n<project><imports/><system>system T;</system></project>");
    gsize length = 0;
    g_autofree char *bytes = g_convert(MODEL(""), -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    cr_expect_not_null(read_bytes("model", bytes, length));
}

Test(xml, the_old_syntax)
{
    const SyntaxDocument *model = read_model(MODEL(TEMPLATE("<parameter>int n</parameter>" LOCATIONS EDGE(
        LABEL("guard", "a, not b == 1"))) "<instantiation>P := T(n);</instantiation>"));
    EXPECT_TEXT(show_declarations(model->declarations), "template T(int &n); instance P = T(n)");
    EXPECT_TEXT(show_expressions(model->declarations->automaton->edges->guard), "(a && (!(b == 1)))");
}

Test(xml, charts_and_their_instances_are_left_out)
{
    const SyntaxDocument *model =
        read_model(MODEL("<lsc><name>C</name><instance id='i'/></lsc><instantiation>"
                         "D(int n) = C(n); P = T(); S = D(1);</instantiation>"));
    EXPECT_TEXT(show_declarations(model->declarations), "instance P = T()");
}

Test(xml, every_query_keeps_its_position)
{
    const SyntaxQueryText *queries =
        read_model(MODEL("<queries><option/><query/><query><formula/></query>"
                         "<query><formula>E&lt;&gt;\np</formula><result/></query></queries>"))
            ->queries;
    cr_expect_eq(parse_stored_query(queries->span, false)->kind, QUERY_EMPTY);
    cr_expect_eq(parse_stored_query(queries->next->span, false)->kind, QUERY_EMPTY);
    cr_expect_eq(parse_stored_query(queries->next->next->span, false)->kind, QUERY_POSSIBLY);
    EXPECT_TEXT(queries->next->next->span.source->xpath, "/nta/queries/query[3]/formula");
}

Test(xml, each_text_reports_its_own_faults)
{
    EXPECT_TEXT(
        faults_of_model(MODEL("<declaration>int a;\nint;</declaration>" TEMPLATE(
            "<declaration>a = 1;\nint b = ;</declaration>" LOCATIONS EDGE(LABEL("assignment", "a = 1;"))))),
        "/nta/declaration:2:4: syntax error: unexpected ';', expecting a name\n"
        "/nta/template[1]/declaration:1:3: syntax error: unexpected '=', expecting a name\n"
        "/nta/template[1]/declaration:2:9: syntax error: unexpected ';'\n"
        "/nta/template[1]/transition[1]/label[1]:1:6: syntax error: unexpected ';', expecting end of file");
}

Test(xml, faults_of_structure)
{
    static const char *const cases[][2] = {
        {"<trace/>", "the root element is <trace>"},
        {"<nta/>", "/nta:1:1: the model has no system line"},
        {"<nta>\n<system></nta>", "invalid XML at line 2, column 11: mismatched tag"},
        {"<!DOCTYPE nta [<!ENTITY e SYSTEM 'absent.txt'>]><nta>&e;</nta>", "'absent.txt' is not loaded"},
        {"<!DOCTYPE nta SYSTEM 'absent.dtd'><nta>&nbsp;</nta>", "undefined entity '&nbsp;'"},
        {MODEL("<template>" LOCATIONS "</template>"), "the template has no name"},
        {MODEL(TEMPLATE("<location id='a'/>")), "the template has no initial location"},
        {MODEL(TEMPLATE(LOCATIONS "<init ref='b'/>")), "more than one <init>"},
        {MODEL(TEMPLATE("<branchpoint id='p'/><init ref='p'/>")), "cannot be the initial location"},
        {MODEL(TEMPLATE(LOCATIONS "<location/>")), "location[3]:1:1: the <location> has no id"},
        {MODEL(TEMPLATE(LOCATIONS "<location id='a'/>")), "two locations have the id 'a'"},
        {MODEL(TEMPLATE(LOCATIONS "<location id='c'><urgent/><committed/></location>")), "both urgent and"},
        {MODEL(TEMPLATE(LOCATIONS "<location id='c'><commited/></location>")),
         "unexpected element <commited>"},
        {MODEL(TEMPLATE(LOCATIONS "<transition><source ref='a'/></transition>")), "has no target location"},
        {MODEL(TEMPLATE("<location id='a'/><init ref='a'/>" EDGE(""))), "has no location 'b'"},
        {MODEL(TEMPLATE(LOCATIONS EDGE(LABEL("guard", "a") LABEL("guard", "b")))), "more than one label"},
        {MODEL(TEMPLATE(LOCATIONS EDGE(LABEL("invariant", "a")))), "cannot have a label of kind 'invariant'"},
        {MODEL(TEMPLATE(LOCATIONS EDGE(LABEL("guard", "a <b/> c")))), "unexpected element <b> in <label>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *found = faults_of_model(cases[i][0]);
        cr_expect(strstr(found, cases[i][1]), "expected: %s\ngot: %s", cases[i][1], found);
    }
}

Test(xml, large_models)
{
    enum { MANY = 20000 };
    const SyntaxDocument *model =
        read_model(format(MODEL(TEMPLATE(LOCATIONS "%s") "%s"), repeat(EDGE(LABEL("guard", "a")), MANY),
                          repeat(TEMPLATE(LOCATIONS), MANY)));
    cr_expect_eq(model->declarations->automaton->edge_count, MANY);
}

/* Memory that is never touched fills an arena at no cost. */
static bool exceeds_limit(bool of_elements, const char *message)
{
    const char *text = format(MODEL(TEMPLATE(LOCATIONS "%s") "<declaration>%s</declaration>"),
                              repeat(EDGE(""), 10000), repeat(";", 100000));
    Arena *scratch = arena_new(), *arena = arena_new();
    arena_allocate(of_elements ? scratch : arena, (size_t)(MOST_TREE_MEBIBYTES - 1) << 20);
    Diagnostics diagnostics = {.arena = arena};
    SyntaxInput input;
    bool loads = syntax_decode_model(scratch, arena, &diagnostics, "model", text, strlen(text), &input) &&
                 syntax_parse_model(arena, &diagnostics, input, false);
    bool is_named = !loads && strstr(diagnostics.items->message, message);
    arena_free(scratch);
    arena_free(arena);
    return is_named;
}

Test(xml, elements_and_tokens_have_a_limit)
{
    cr_expect(exceeds_limit(true, "the elements need more than 2048 MiB"));
    cr_expect(exceeds_limit(false, "the syntax tree needs more than 2048 MiB"));
}
