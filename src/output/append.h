/* Numbers and names, appended without printf: a long trace has hundreds of thousands of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void append_integer(GString *out, int64_t value);

/* Then the one character. */
void append_item(GString *out, int64_t value, char separator);

/* For a list whose items each end in a comma: takes back the last one. */
void close_list(GString *out, const char *closing);

/* Exactly: as a whole number, else as a decimal if a finite one exists, else as a fraction in lowest terms.
 */
void append_rational(GString *out, int64_t numerator, int64_t denominator);

/* With a point or an exponent, and with the digits to read the same double back. */
void append_real(GString *out, double value);

/* With `replacement` for each control character and each of the `forbidden` ones. */
void append_without(GString *out, const char *text, const char *forbidden, char replacement);

/* As character data of XML or HTML, with blanks for what XML 1.0 cannot hold and for the other control
 * characters but the line feed and the tab. */
void append_markup_text(GString *out, const char *text);

/* For a quoted label of Graphviz, which gives meanings to backslashes and entities. */
void append_dot_character(GString *out, char character);
void append_dot_text(GString *out, const char *text);
