#include "syntax/text.h"
#include "syntax/xml.h"

#define XML_DTD /* or expat.h hides its limit on entities */
#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser expat;
    Arena *scratch, *arena;
    XmlElement *open; /* the innermost element that has not ended */
    GString *text;    /* since the last tag */
    GString *remark;  /* the comments since then */
    const char *fault;
    const char *foreign_encoding; /* declared, and not one of the few that expat decodes */
    int depth;
    int skipped_lines;
} TreeReader;

static int current_line(const TreeReader *reader)
{
    return reader->skipped_lines + (int)XML_GetCurrentLineNumber(reader->expat);
}

static const char *copy(TreeReader *reader, const char *text)
{
    return arena_string(reader->scratch, text, strlen(text));
}

/* A comment belongs to the element whose tag comes next. */
static void hand_over_remark(TreeReader *reader, XmlElement *element)
{
    if (reader->remark->len > 0)
        element->remark = arena_printf(reader->scratch, "%s%s", element->remark ? element->remark : "",
                                       reader->remark->str);
    g_string_truncate(reader->remark, 0);
}

static void add_comment(void *data, const char *text)
{
    g_string_append_c(g_string_append(((TreeReader *)data)->remark, text), '\n');
}

static void refuse(TreeReader *reader, const char *fault)
{
    reader->fault = fault;
    XML_StopParser(reader->expat, XML_FALSE);
}

static void check_limits(TreeReader *reader)
{
    enum { DEEPEST_ELEMENT = 100 };
    if (reader->depth > DEEPEST_ELEMENT)
        refuse(reader,
               arena_printf(reader->scratch, "elements are nested deeper than %d levels", DEEPEST_ELEMENT));
    else if (arena_bytes(reader->scratch) >> 20 > MOST_TREE_MEBIBYTES)
        refuse(reader,
               arena_printf(reader->scratch, "the elements need more than %d MiB, which is zonal's limit",
                            MOST_TREE_MEBIBYTES));
}

static void start_element(void *data, const char *tag, const char **attributes)
{
    TreeReader *reader = data;
    XmlElement *parent = reader->open;
    XmlElement *element = ARENA_NEW(reader->scratch, XmlElement);
    *element = (XmlElement){copy(reader, tag), .text = "", .line = current_line(reader), .parent = parent};
    const char *x = NULL, *y = NULL;
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "x") == 0)
            x = attributes[1];
        else if (strcmp(attributes[0], "y") == 0)
            y = attributes[1];
        else if (strcmp(attributes[0], "id") == 0)
            element->id = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "ref") == 0)
            element->ref = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "kind") == 0)
            element->kind = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "key") == 0)
            element->key = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "value") == 0)
            element->value = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "outcome") == 0)
            element->outcome = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "color") == 0)
            element->colour = copy(reader, attributes[1]);
        else if (strcmp(attributes[0], "controllable") == 0)
            element->controllable = copy(reader, attributes[1]);
    }
    element->point = xml_read_point(x, y);
    *(parent->last_child ? &parent->last_child->next : &parent->children) = element;
    parent->last_child = element;
    reader->open = element;
    reader->depth++;
    check_limits(reader);
    hand_over_remark(reader, element);
    g_string_truncate(reader->text, 0);
}

static void end_element(void *data, G_GNUC_UNUSED const char *tag)
{
    TreeReader *reader = data;
    if (reader->text->len > 0)
        reader->open->text = arena_string(reader->arena, reader->text->str, reader->text->len);
    hand_over_remark(reader, reader->open);
    reader->open = reader->open->parent;
    reader->depth--;
    g_string_truncate(reader->text, 0);
}

static void add_text(void *data, const char *text, int length)
{
    TreeReader *reader = data;
    if (reader->open->children)
        return;
    if (reader->text->len == 0)
        reader->open->line = current_line(reader);
    g_string_append_len(reader->text, text, length);
}

static int refuse_external_entity(XML_Parser expat, G_GNUC_UNUSED const char *context,
                                  G_GNUC_UNUSED const char *base, const char *address,
                                  G_GNUC_UNUSED const char *public_id)
{
    TreeReader *reader = XML_GetUserData(expat);
    reader->fault = arena_printf(reader->scratch, "the external entity '%s' is not loaded", address);
    return XML_STATUS_ERROR;
}

/* Expat would drop the reference, since the unread DTD of the DOCTYPE might declare it. */
static void refuse_undefined_entity(void *data, const char *name, G_GNUC_UNUSED int is_parameter)
{
    TreeReader *reader = data;
    refuse(reader, arena_printf(reader->scratch, "undefined entity '&%s;'", name));
}

static int note_encoding(void *data, const char *name, G_GNUC_UNUSED XML_Encoding *table)
{
    TreeReader *reader = data;
    reader->foreign_encoding = copy(reader, name);
    return XML_STATUS_ERROR;
}

/* `encoding` overrides the declared one, unless it is NULL. */
static bool parse(TreeReader *reader, const char *bytes, size_t length, const char *encoding)
{
    enum { MOST_AMPLIFICATION = 2 }; /* once the file and its entities come to 8 MiB */
    g_clear_pointer(&reader->expat, XML_ParserFree);
    XML_Parser expat = reader->expat = XML_ParserCreate(encoding);
    XML_SetUserData(expat, reader);
    XML_SetElementHandler(expat, start_element, end_element);
    XML_SetCharacterDataHandler(expat, add_text);
    XML_SetCommentHandler(expat, add_comment);
    XML_SetExternalEntityRefHandler(expat, refuse_external_entity);
    XML_SetSkippedEntityHandler(expat, refuse_undefined_entity);
    XML_SetUnknownEncodingHandler(expat, note_encoding, reader);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(expat, MOST_AMPLIFICATION);
    return XML_Parse(expat, bytes, (int)length, XML_TRUE) == XML_STATUS_OK;
}

static bool parse_converted(TreeReader *reader, const char *bytes, size_t length)
{
    gsize written = 0;
    g_autofree char *text =
        g_convert(bytes, (gssize)length, "UTF-8", reader->foreign_encoding, NULL, &written, NULL);
    if (!text)
        reader->fault = arena_printf(reader->scratch, "the file cannot be decoded as '%s', which it declares",
                                     reader->foreign_encoding);
    return text && parse(reader, text, written, "UTF-8");
}

static const char *describe_fault(const TreeReader *reader)
{
    enum XML_Error code = XML_GetErrorCode(reader->expat);
    if (reader->fault)
        return reader->fault;
    return code == XML_ERROR_INVALID_TOKEN
               ? "an invalid character, such as a bare < or &, or one that is not in the declared encoding"
               : XML_ErrorString(code);
}

const XmlElement *xml_read_tree(Arena *scratch, Arena *arena, Diagnostics *diagnostics, const char *file,
                                const char *bytes, size_t length)
{
    XmlElement *document = ARENA_NEW(scratch, XmlElement);
    g_autoptr(GString) text = g_string_new(NULL), remark = g_string_new(NULL);
    TreeReader reader = {NULL, scratch, arena, document, .text = text, .remark = remark};
    /* XML allows no blank before its declaration, but a pasted model often has some. In UTF-16 a NUL follows.
     */
    for (; length > 1 && g_ascii_isspace(bytes[0]) && bytes[1]; bytes++, length--)
        reader.skipped_lines += bytes[0] == '\n';
    bool is_sound = parse(&reader, bytes, length, NULL) ||
                    (reader.foreign_encoding && parse_converted(&reader, bytes, length));
    if (is_sound)
        hand_over_remark(&reader, document->children);
    else
        diagnostics_error(diagnostics, text_place(arena, file, current_line(&reader)),
                          "invalid XML at line %d, column %d: %s", current_line(&reader),
                          (int)XML_GetCurrentColumnNumber(reader.expat) + 1, describe_fault(&reader));
    XML_ParserFree(reader.expat);
    return is_sound ? document->children : NULL;
}
