#include "output/append.h"

#include "eval/arithmetic.h"

#include <math.h>
#include <string.h>

void append_integer(GString *out, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    size_t count = 0;
    for (uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value; rest || !count; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    if (value < 0)
        g_string_append_c(out, '-');
    while (count > 0)
        g_string_append_c(out, digits[--count]);
}

void append_item(GString *out, int64_t value, char separator)
{
    append_integer(out, value);
    g_string_append_c(out, separator);
}

void close_list(GString *out, const char *closing)
{
    g_string_append(g_string_truncate(out, out->len - (out->str[out->len - 1] == ',')), closing);
}

static bool has_finite_decimal(int64_t denominator)
{
    denominator >>= __builtin_ctzll((unsigned long long)denominator);
    while (denominator % 5 == 0)
        denominator /= 5;
    return denominator == 1;
}

void append_rational(GString *out, int64_t numerator, int64_t denominator)
{
    if (numerator % denominator == 0) {
        append_integer(out, numerator / denominator);
        return;
    }
    if (numerator < 0)
        g_string_append_c(out, '-');
    int64_t divisor = common_divisor(numerator, denominator);
    numerator = ABS(numerator) / divisor;
    denominator /= divisor;
    if (!has_finite_decimal(denominator) || denominator > INT64_MAX / 10) {
        append_item(out, numerator, '/');
        append_integer(out, denominator);
        return;
    }
    append_item(out, numerator / denominator, '.');
    for (int64_t rest = numerator % denominator; rest; rest = rest * 10 % denominator)
        append_integer(out, rest * 10 / denominator);
}

void append_real(GString *out, double value)
{
    if (fabs(value) < 0x1p53 && value == trunc(value)) {
        append_item(out, (int64_t)value, '.');
        g_string_append_c(out, '0');
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_dtostr(text, sizeof text, value));
}

void append_without(GString *out, const char *text, const char *forbidden, char replacement)
{
    for (; *text; text++) {
        bool replaced = g_ascii_iscntrl(*text) || (*forbidden && strchr(forbidden, *text));
        g_string_append_c(out, replaced ? replacement : *text);
    }
}

void append_markup_text(GString *out, const char *text)
{
    g_autofree char *plain = g_utf8_make_valid(text, -1);
    for (char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if ((g_unichar_iscntrl(character) && character != '\n' && character != '\t') || character == 0xFFFE ||
            character == 0xFFFF)
            memset(at, ' ', (size_t)(g_utf8_next_char(at) - at));
    }
    g_autofree char *escaped = g_markup_escape_text(plain, -1);
    g_string_append(out, escaped);
}

void append_dot_character(GString *out, char character)
{
    if (character == '"' || character == '\\')
        g_string_append_c(out, '\\');
    g_string_append_c(out, character);
    if (character == '&')
        g_string_append(out, "amp;");
}

void append_dot_text(GString *out, const char *text)
{
    for (; *text; text++)
        append_dot_character(out, *text);
}
