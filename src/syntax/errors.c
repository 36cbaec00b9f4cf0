/* The wording of syntax errors, and where parsing goes on after one. */
#include "grammar.tab.h"

#include <string.h>

enum { MOST_EXPECTED = 4, LONGEST_QUOTE = 40 };

static char *quote(Span span)
{
    span.end = MIN(span.end, span.begin + LONGEST_QUOTE);
    return span_text(span);
}

/* The characters that come with text pasted from a document, and look like ordinary ones or like nothing. */
static const char *describe_look_alike(gunichar character)
{
    switch (character) {
    case 0x00A0:
    case 0x202F: return "non-breaking space";
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D: return "curly quote";
    case 0x2013:
    case 0x2014:
    case 0x2212: return "typographic dash";
    default: break;
    }
    if (g_unichar_isspace(character))
        return "typographic space";
    return g_unichar_type(character) == G_UNICODE_FORMAT ? "invisible character" : NULL;
}

static void report_stray(Parser *parser, Span span)
{
    enum { REPLACEMENT = 0xFFFD };
    const char *text = span.source->text + span.begin;
    gunichar character =
        g_utf8_validate(text, span.end - span.begin, NULL) ? g_utf8_get_char(text) : REPLACEMENT;
    const char *look_alike = describe_look_alike(character);
    if (look_alike)
        diagnostics_error(parser->diagnostics, span,
                          "syntax error: unexpected %s (U+%04X); retype it as plain ASCII", look_alike,
                          character);
    else if (character == REPLACEMENT)
        diagnostics_error(parser->diagnostics, span, "syntax error: unexpected byte that is not UTF-8 text");
    else if (g_unichar_iscntrl(character))
        diagnostics_error(parser->diagnostics, span, "syntax error: unexpected control character (U+%04X)",
                          character);
    else
        diagnostics_error(parser->diagnostics, span, "syntax error: unexpected character '%.*s'",
                          (int)(span.end - span.begin), text);
}

static bool name_fits(const char *const *expected, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(expected[i], "a name") == 0)
            return true;
    return false;
}

static bool is_bare_condition(const Parser *parser)
{
    return parser->query && !parser->is_ltl && words_query_kind(parser, 0) == QUERY_EMPTY &&
           !parser_has_token(parser, TOKEN_LEADS_TO) && !parser_has_token(parser, ':');
}

static void report_misplaced(Parser *parser, int kind, Span span, const char *const *expected, int count)
{
    g_autoptr(GString) message = g_string_new("syntax error: unexpected ");
    g_autofree char *text = quote(span);
    if (kind == TOKEN_END)
        g_string_append(message, "end of file");
    else
        g_string_append_printf(message, "'%s'", text);
    if (kind != TOKEN_NAME && g_ascii_isalpha(text[0]) && name_fits(expected, count))
        g_string_append(message, " (a reserved word)");
    for (int i = 0; count <= MOST_EXPECTED && i < count; i++)
        g_string_append_printf(message, "%s%s", i == 0 ? ", expecting " : " or ", expected[i]);
    if (kind == TOKEN_END && is_bare_condition(parser))
        g_string_append(message, "; a condition needs A[], E<>, A<> or E[] before it");
    diagnostics_error(parser->diagnostics, span, "%s", message->str);
}

void errors_unexpected(Parser *parser, Span span, const char *const *expected, int expected_count)
{
    int kind = parser_kind(parser, parser->position - 1);
    switch (kind) {
    case TOKEN_STRAY: report_stray(parser, span); break;
    case TOKEN_LEAST_MAGNITUDE: errors_too_large(parser, span); break;
    case TOKEN_OPEN_STRING: diagnostics_error(parser->diagnostics, span, "unterminated string"); break;
    case TOKEN_OPEN_COMMENT:
        span.end = span.begin + 2;
        diagnostics_error(parser->diagnostics, span, "unterminated comment");
        break;
    default: report_misplaced(parser, kind, span, expected, expected_count);
    }
}

void errors_dynamic(Parser *parser, Span span)
{
    g_autofree char *text = quote(span);
    diagnostics_report(parser->diagnostics, SEVERITY_UNSUPPORTED, span,
                       "dynamic processes ('%s') are not supported", text);
}

void errors_too_large(Parser *parser, Span span)
{
    g_autofree char *text = quote(span);
    diagnostics_error(parser->diagnostics, span, "the number %s is too large", text);
}

void errors_too_deep(Parser *parser, Span span)
{
    diagnostics_error(parser->diagnostics, span, "nested too deeply: the limit is %d levels",
                      DEEPEST_NESTING);
}

static bool ends_entry(const Parser *parser, int index)
{
    const Token *token = parser_token(parser, index);
    if (token->kind == ';')
        return !token->in_parentheses;
    /* The braces of a record type, an initialiser or an `if` can be followed by more of the same entry. */
    int next = parser_kind(parser, index + 1);
    return token->kind == '}' && next != TOKEN_NAME && next != ',' && next != TOKEN_ELSE;
}

bool errors_recover(Parser *parser, int braces)
{
    for (int index = parser->position - 1; parser_kind(parser, index) != TOKEN_END; index++) {
        int depth = parser_token(parser, index)->braces;
        bool list_ends = depth < braces;
        if (list_ends || (depth == braces && ends_entry(parser, index))) {
            parser->position = list_ends ? index : index + 1;
            return true;
        }
    }
    return false;
}
