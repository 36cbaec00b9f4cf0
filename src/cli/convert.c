#include "cli/convert.h"

#include "cli/export.h"
#include "cli/loading.h"
#include "cli/report.h"
#include "zonal/convert.h"

#include <stdlib.h>

static bool holds(const char *path, const char *contents)
{
    g_autofree char *present = NULL;
    return g_file_get_contents(path, &present, NULL, NULL) && strcmp(present, contents) == 0;
}

/* The user has not named this file, so it is replaced only together with the model that it belongs to. */
static bool may_write_queries(const Settings *settings, const char *path)
{
    const char *obstacle = what_prevents_writing(settings, path);
    if (!obstacle && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(settings->output, G_FILE_TEST_EXISTS))
        obstacle = "it holds other queries; move it away, or give the result another name";
    return !obstacle || refuse_to_write("the queries", path, obstacle);
}

static void print_text(const Settings *settings, const ZonalConversion *conversion, const char *query_file)
{
    for (size_t i = 0; i < conversion->note_count; i++)
        print_note(settings, "", conversion->notes[i]);
    if (query_file)
        printf("Wrote %s, with its queries in %s.\n", settings->output, query_file);
    else if (settings->query_file)
        printf("Wrote %s, with the queries of %s.\n", settings->output, settings->query_file);
    else
        printf("Wrote %s.\n", settings->output);
}

static void print_json(const Settings *settings, const ZonalConversion *conversion, const char *query_file)
{
    json_t *notes = json_array();
    for (size_t i = 0; i < conversion->note_count; i++)
        json_array_append_new(notes, json_string(conversion->notes[i]));
    print_json_line(json_pack("{s:o, s:o*, s:o}", "model", json_text(settings->output), "queries",
                              query_file ? json_text(query_file) : NULL, "notes", notes));
}

static bool write_files(const Settings *settings, const ZonalConversion *conversion)
{
    const char *output = settings->output, *queries = settings->query_file;
    g_autofree char *path = query_file_beside(output);
    bool is_there = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    bool writes_queries = conversion->queries &&
                          !(conversion->repeats_query_file && is_same_file(path, queries)) &&
                          !(is_there && holds(path, conversion->queries));
    if ((writes_queries && !may_write_queries(settings, path)) ||
        !export_text(settings, "the model", output, g_strdup(conversion->model)) ||
        (writes_queries && !export_text(settings, "the queries", path, g_strdup(conversion->queries))))
        return false;
    (settings->json ? print_json : print_text)(settings, conversion, conversion->queries ? path : NULL);
    return true;
}

int convert_command(const Settings *settings)
{
    ZonalModelFormat format = ZONAL_MODEL_XML;
    if (!zonal_model_format_for(settings->output, &format)) {
        refuse_to_write("the model", settings->output, "the name must end in .xml or .xta");
        return EXIT_FAILURE;
    }
    if (settings->formulas->len > 0) {
        fprintf(stderr, "zonal: convert takes the queries of the model or of its .q file, and no --query\n");
        return EXIT_FAILURE;
    }
    g_autofree char *queries = companion_file(settings->model);
    ZonalLoadOptions options = load_options(settings);
    ZonalConversion *conversion = zonal_convert_read(model_path(settings->model), queries, format, &options);
    if (conversion->errors.count > 0)
        reporter_for(settings)->load_errors(settings, conversion->errors);
    Settings with_queries = *settings;
    with_queries.query_file = conversion->uses_query_file ? queries : NULL;
    bool succeeded = conversion->errors.count == 0 && write_files(&with_queries, conversion);
    zonal_conversion_free(conversion);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
