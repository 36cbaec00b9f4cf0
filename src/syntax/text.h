/* From the bytes of a file to text that the lexer can read. */
#pragma once

#include "base/diagnostics.h"

/* Decoding can triple the length and entities double it, and it must still fit an int. */
enum { LARGEST_FILE_MEBIBYTES = 256 };

/* For the elements of an XML file, and for the syntax tree. */
enum { MOST_TREE_MEBIBYTES = 2048 };

/* The whole text of a new source. The strings are not copied. */
Span text_span(Arena *arena, Source source);

/* An empty span, for a fault that has a line of the file but no text. */
Span text_place(Arena *arena, const char *file, int line);

/* Reports a file too large for spans, the lexer or expat to index. */
bool text_fits(Arena *arena, Diagnostics *diagnostics, const char *file, size_t length);

bool text_starts_like_xml(const char *bytes, size_t length);

/* Gives UTF-8 without a byte order mark and with LF for every line end; a byte that is not UTF-8 becomes
 * U+FFFD, which only a comment can hold. The span has no source if the file is not text. */
Span text_decode(Arena *arena, Diagnostics *diagnostics, const char *file, const char *bytes, size_t length);
