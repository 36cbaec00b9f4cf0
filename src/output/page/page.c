#include "output/page/page.h"

#include "output/append.h"
#include "output/drawing/drawing.h"
#include "output/json.h"
#include "output/page/assets.h"
#include "output/page/run.h"
#include "replay/format.h"

#include <string.h>

struct Page {
    Legend *legend;
    GString *results; /* JSON values, with commas between them */
};

Page *page_new(const Network *network)
{
    Page *page = g_new(Page, 1);
    *page = (Page){legend_new(network), g_string_new(NULL)};
    return page;
}

void page_free(Page *page)
{
    legend_free(page->legend);
    g_string_free(page->results, TRUE);
    g_free(page);
}

/* Takes over the summary. The trace may be NULL. */
static void add_entry(Page *page, json_t *summary, const ZonalTrace *trace)
{
    write_json_value(page->results, page->results->len ? ",\n{\"summary\":" : "{\"summary\":", summary);
    if (trace)
        write_run(g_string_append(page->results, ",\"trace\":"), page->legend, trace);
    g_string_append_c(page->results, '}');
}

/* A file's name, which a cause includes, need not be UTF-8. */
static json_t *text_value(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return json_string(valid);
}

static const char *verdict_in_words(ZonalVerdict verdict)
{
    static const char *const words[] = {[ZONAL_SATISFIED] = "satisfied",
                                        [ZONAL_NOT_SATISFIED] = "not satisfied",
                                        [ZONAL_MAYBE] = "maybe",
                                        [ZONAL_UNKNOWN] = "unknown",
                                        [ZONAL_UNSUPPORTED] = "unsupported",
                                        [ZONAL_LOAD_ERROR] = "error",
                                        [ZONAL_RUN_ERROR] = "run-time error"};
    return words[verdict];
}

void page_add_result(Page *page, const char *formula, const char *comment, const ZonalResult *result,
                     const char *cause)
{
    const ZonalStatistics *cost = &result->statistics;
    json_t *values = json_array();
    for (size_t i = 0; i < result->value_count; i++)
        json_array_append_new(values, json_string(result->values[i]));
    g_autofree char *no_trace =
        result->no_trace ? g_strdup_printf("There is no trace: %s.", result->no_trace) : NULL;
    cause = cause ? cause : no_trace;
    add_entry(page,
              json_pack("{s:I, s:s, s:s*, s:s, s:o, s:o*, s:{s:I, s:I, s:I, s:f}}", "number",
                        (json_int_t)result->query + 1, "formula", formula, "comment", comment, "verdict",
                        verdict_in_words(result->verdict), "values", values, "cause", text_value(cause),
                        "cost", "stored", (json_int_t)cost->stored, "explored", (json_int_t)cost->explored,
                        "bytes", (json_int_t)cost->peak_bytes, "seconds", cost->seconds),
              result->trace);
}

static json_t *locations_value(const SyntaxTemplate *syntax)
{
    json_t *locations = json_array();
    for (int i = 0; i < syntax->location_count; i++)
        json_array_append_new(locations,
                              json_pack("{s:s, s:b}", "name", syntax->locations[i].name, "committed",
                                        syntax->locations[i].kind == LOCATION_COMMITTED));
    return locations;
}

/* Draws each template that has a process, and gives the ModelData that goes with the drawings. */
static json_t *write_drawings(GString *out, const Network *network)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    json_t *templates = json_array(), *processes = json_array();
    g_autofree char *file = NULL;
    for (int index = 0; index < (int)network->processes->len; index++) {
        const SyntaxTemplate *syntax = network_process(network, index)->syntax;
        if (!file)
            file = g_path_get_basename(syntax->heading->span.source->file);
        if (!g_hash_table_contains(numbers, syntax)) {
            g_hash_table_insert(numbers, (void *)syntax, GSIZE_TO_POINTER(json_array_size(templates)));
            json_array_append_new(templates, locations_value(syntax));
            write_template_svg(g_string_append(out, "<template class=\"drawing\">"), syntax);
            g_string_append(out, "</template>\n");
        }
        json_array_append_new(processes, json_integer(GPOINTER_TO_INT(g_hash_table_lookup(numbers, syntax))));
    }
    return json_pack("{s:o*, s:o*, s:o, s:o}", "file", text_value(file), "constants",
                     format_constants(network), "templates", templates, "processes", processes);
}

/* Without a '<', no string can end the script element or start a comment in it. */
static void write_script_safe(GString *out, const char *json)
{
    for (const char *next; (next = strchr(json, '<')); json = next + 1)
        g_string_append(g_string_append_len(out, json, next - json), "\\u003c");
    g_string_append(out, json);
}

/* The browser then runs no script but ours, and fetches nothing. */
static void write_policy(GString *out)
{
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, page_script, -1);
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *hash = g_base64_encode(digest, length);
    g_string_append_printf(out,
                           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                           "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
                           hash);
}

void write_page(GString *out, const Page *page)
{
    write_policy(g_string_append(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"));
    g_string_append_printf(out, "<style>\n%s</style>\n%s", page_style, page_markup);
    g_autoptr(GString) model = g_string_new(NULL);
    write_json_value(model, "{\"model\":", write_drawings(out, page->legend->network));
    write_script_safe(g_string_append(out, "<script id=\"data\" type=\"application/json\">"), model->str);
    write_script_safe(g_string_append(out, ",\n\"results\":["), page->results->str);
    g_string_append_printf(out, "]}</script>\n<script>%s</script>\n</html>\n", page_script);
}

void write_trace_page(GString *out, const ZonalTrace *trace)
{
    Page *page = page_new(trace->network);
    g_autofree char *formula = trace->query ? span_text(trace->query->span) : NULL;
    add_entry(page,
              json_pack("{s:s*, s:s*, s:[s*]}", "formula", formula, "verdict",
                        formula ? verdict_in_words(trace->verdict) : NULL, "values", trace->value),
              trace);
    write_page(out, page);
    page_free(page);
}
