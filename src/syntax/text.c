#include "syntax/text.h"

#include <string.h>

static const int *index_lines(Arena *arena, const char *text, size_t length)
{
    int *newlines = ARENA_ARRAY(arena, int, length / LINE_INDEX_STEP + 1), count = 0;
    for (size_t step = 1; step <= length / LINE_INDEX_STEP; step++, text += LINE_INDEX_STEP) {
        for (int i = 0; i < LINE_INDEX_STEP; i++)
            count += text[i] == '\n';
        newlines[step] = count;
    }
    return newlines;
}

Span text_span(Arena *arena, Source source)
{
    size_t length = strlen(source.text);
    source.newlines = length > LINE_INDEX_STEP ? index_lines(arena, source.text, length) : NULL;
    return (Span){arena_copy(arena, &source, sizeof source), 0, (uint32_t)length};
}

Span text_place(Arena *arena, const char *file, int line)
{
    return text_span(arena, (Source){file, "", "", "", .first_line = line});
}

bool text_fits(Arena *arena, Diagnostics *diagnostics, const char *file, size_t length)
{
    bool fits = length <= (size_t)LARGEST_FILE_MEBIBYTES << 20;
    if (!fits)
        diagnostics_error(diagnostics, text_place(arena, file, 1), "the file is larger than %d MiB",
                          LARGEST_FILE_MEBIBYTES);
    return fits;
}

bool text_starts_like_xml(const char *bytes, size_t length)
{
    /* White space, the bytes of the byte order marks and, as the terminator, the zero bytes of UTF-16. */
    static const char padding[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t first = 0;
    while (first < length && memchr(padding, bytes[first], sizeof padding))
        first++;
    return first < length && bytes[first] == '<';
}

static bool starts_with(const char *bytes, size_t length, const char *mark)
{
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* NULL if the bytes are not text. */
static char *to_utf8(const char *bytes, size_t length)
{
    if (length == 0)
        return g_strdup("");
    if (!starts_with(bytes, length, "\xFF\xFE") && !starts_with(bytes, length, "\xFE\xFF"))
        return memchr(bytes, '\0', length) ? NULL : g_utf8_make_valid(bytes, (gssize)length);
    gsize written = 0;
    const char *encoding = bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE";
    g_autofree char *text = g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &written, NULL);
    return text && strlen(text) == written ? g_steal_pointer(&text) : NULL;
}

static char *copy_with_plain_line_ends(Arena *arena, const char *text)
{
    char *copy = arena_allocate(arena, strlen(text) + 1);
    for (char *next = copy; *text; text++) {
        if (text[0] != '\r')
            *next++ = text[0];
        else if (text[1] != '\n')
            *next++ = '\n';
    }
    return copy;
}

Span text_decode(Arena *arena, Diagnostics *diagnostics, const char *file, const char *bytes, size_t length)
{
    static const char mark[] = "\xEF\xBB\xBF";
    g_autofree char *text = to_utf8(bytes, length);
    if (!text) {
        diagnostics_error(diagnostics, text_place(arena, file, 1),
                          "not a text file: it holds a NUL byte or broken UTF-16");
        return (Span){0};
    }
    const char *start = g_str_has_prefix(text, mark) ? text + strlen(mark) : text;
    return text_span(arena, (Source){file, "", "", copy_with_plain_line_ends(arena, start), .first_line = 1});
}
