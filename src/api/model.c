/* Loading models and queries. */
#include "api/model.h"

#include "analysis/ranges.h"
#include "syntax/sketches.h"
#include "syntax/syntax.h"
#include "syntax/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *zonal_version(void)
{
    return ZONAL_VERSION;
}

static const char *adopt_string(Arena *arena, char *text)
{
    const char *copy = arena_string(arena, text, strlen(text));
    g_free(text);
    return copy;
}

ZonalDiagnostic describe_diagnostic(Arena *arena, const char *file, Diagnostic diagnostic)
{
    const Source *source = diagnostic.span.source;
    bool unsupported = diagnostic.severity == SEVERITY_UNSUPPORTED;
    if (!source)
        return (ZonalDiagnostic){diagnostic.message, file, "", 0, 0, "", "", unsupported};
    int line = span_line(diagnostic.span);
    return (ZonalDiagnostic){diagnostic.message,
                             source->file,
                             source->xpath,
                             line,
                             source->first_line + line - 1,
                             source->context,
                             adopt_string(arena, span_excerpt(diagnostic.span)),
                             unsupported};
}

ZonalDiagnostics describe_diagnostics(Arena *arena, const char *file, const Diagnostics *diagnostics)
{
    ZonalDiagnostic *items = ARENA_ARRAY(arena, ZonalDiagnostic, diagnostics->count);
    for (int i = 0; i < diagnostics->count; i++)
        items[i] = describe_diagnostic(arena, file, diagnostics->items[i]);
    return (ZonalDiagnostics){items, (size_t)diagnostics->count};
}

static ZonalStoredOptions describe_options(Arena *arena, const SyntaxOption *options)
{
    size_t count = 0;
    FOR_EACH (option, options)
        count++;
    ZonalStoredOption *items = ARENA_ARRAY(arena, ZonalStoredOption, count), *next = items;
    FOR_EACH (option, options)
        *next++ = (ZonalStoredOption){option->key, option->value ? option->value : ""};
    return (ZonalStoredOptions){items, count};
}

/* A word that names no verdict is a value, so that a misspelt one cannot pass as "satisfied". */
static void describe_expectation(Arena *arena, const SyntaxQueryText *stored, ZonalQuery *description)
{
    static const ZonalVerdict verdicts[] = {[EXPECTS_TRUE] = ZONAL_SATISFIED,
                                            [EXPECTS_FALSE] = ZONAL_NOT_SATISFIED,
                                            [EXPECTS_MAYBE] = ZONAL_MAYBE,
                                            [EXPECTS_ERROR] = ZONAL_RUN_ERROR};
    Span text = stored->span;
    const char *word = stored->expected;
    if (!word)
        word = syntax_find_expectation(arena, text.source->text + text.begin, text.end - text.begin);
    description->expected_value = word ? word : stored->expected_value;
    const SyntaxOutcome *outcome = syntax_find_outcome(word);
    if (outcome) {
        description->expected = verdicts[outcome->verdict];
        description->expected_value = description->measure_count ? stored->expected_value : NULL;
    }
}

static void describe_query(Arena *arena, const Query *query, ZonalQuery *description)
{
    G_STATIC_ASSERT((int)ZONAL_POSSIBLY == QUERY_POSSIBLY && (int)ZONAL_LTL == QUERY_LTL);
    ZonalMeasure *measures = ARENA_ARRAY(arena, ZonalMeasure, query->measure_count);
    for (int i = 0; i < query->measure_count; i++) {
        const Measure *measure = &query->measures[i];
        Range range = measure->amount->type->range;
        measures[i] = (ZonalMeasure){adopt_string(arena, span_text(measure->span)),
                                     measure->clock->kind != EXPRESSION_INTEGER, range.lower, range.upper};
    }
    description->kind = (ZonalQueryKind)query->kind;
    description->measures = measures;
    description->measure_count = (size_t)query->measure_count;
}

static void add_query_text(ZonalModel *model, const SyntaxQueryText *stored)
{
    Arena *arena = model->arena;
    Span text = stored->span;
    Diagnostics diagnostics = {.arena = arena};
    LoadedQuery *loaded = ARENA_NEW(arena, LoadedQuery);
    const SyntaxQuery *syntax = syntax_parse_query(arena, &diagnostics, text, model->old_syntax);
    bool empty = syntax && syntax->kind == QUERY_EMPTY;
    if (syntax && !empty)
        loaded->query = network_build_query(model->network, &diagnostics, syntax);
    Span shown = syntax && !empty ? syntax->span : text;
    loaded->description = (ZonalQuery){empty ? "" : adopt_string(arena, span_text(shown)),
                                       text.source->file,
                                       text.source->xpath,
                                       span_line(shown),
                                       describe_diagnostics(arena, model->file, &diagnostics),
                                       .options = describe_options(arena, stored->options)};
    if (loaded->query)
        describe_query(arena, loaded->query, &loaded->description);
    loaded->comment = stored->comment;
    describe_expectation(arena, stored, &loaded->description);
    g_ptr_array_add(model->queries, loaded);
}

static void add_query_texts(ZonalModel *model, const SyntaxQueryText *queries)
{
    FOR_EACH (query, queries)
        add_query_text(model, query);
}

static ZonalModel *model_new(const char *name)
{
    Arena *arena = arena_new();
    ZonalModel *model = ARENA_NEW(arena, ZonalModel);
    *model = (ZonalModel){arena, arena_string(arena, name, strlen(name)), .queries = g_ptr_array_new()};
    return model;
}

static const Override *list_overrides(Arena *arena, const ZonalLoadOptions *options)
{
    const Override *list = NULL;
    for (size_t i = options ? options->constant_count : 0; i-- > 0;) {
        Override override = {arena_printf(arena, "%s", options->constants[i].name),
                             options->constants[i].value, list};
        list = arena_copy(arena, &override, sizeof override);
    }
    return list;
}

static void load(ZonalModel *model, const char *bytes, size_t length, const ZonalLoadOptions *options)
{
    Diagnostics diagnostics = {.arena = model->arena};
    SyntaxDocument *document = syntax_read_model(model->arena, &diagnostics, model->file, bytes, length,
                                                 options && options->old_syntax);
    model->drawable =
        document ? document->declarations : syntax_read_sketches(model->arena, model->file, bytes, length);
    for (size_t i = 0; document && options && i < options->constant_count; i++)
        if (!syntax_override_constant(model->arena, &diagnostics, document, options->constants[i].name,
                                      options->constants[i].value))
            document = NULL;
    model->network = document ? network_build(model->arena, &diagnostics, document) : NULL;
    model->errors = describe_diagnostics(model->arena, model->file, &diagnostics);
    if (!document || !model->network)
        return;
    model->old_syntax = document->old_syntax;
    model->options = describe_options(model->arena, document->options);
    model->network->overrides = list_overrides(model->arena, options);
    narrow_ranges(model->network);
    add_query_texts(model, document->queries);
}

ZonalModel *zonal_model_parse(const char *name, const char *bytes, size_t length,
                              const ZonalLoadOptions *options)
{
    ZonalModel *model = model_new(name);
    load(model, bytes, length, options);
    return model;
}

/* Standard input cannot be opened by its name if it is a socket, as under Node.js, or another user's pipe. */
static FILE *open_input(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file || strcmp(path, "/dev/stdin") != 0)
        return file;
    int descriptor = dup(STDIN_FILENO);
    file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

/* Reading stops just past the limit, so an endless pipe is refused as any large file is. */
GString *read_input(Arena *arena, const char *path, ZonalDiagnostics *errors)
{
    g_autoptr(GString) contents = g_string_new(NULL);
    FILE *file = open_input(path);
    char block[BUFSIZ];
    for (size_t count; file && contents->len <= (size_t)LARGEST_FILE_MEBIBYTES << 20 &&
                       (count = fread(block, 1, sizeof block, file));)
        g_string_append_len(contents, block, (gssize)count);
    Diagnostics diagnostics = {.arena = arena};
    if (!file || ferror(file))
        diagnostics_error(&diagnostics, (Span){0}, "cannot read the file: %s", g_strerror(errno));
    if (file)
        fclose(file);
    if (diagnostics.count == 0)
        return g_steal_pointer(&contents);
    *errors = describe_diagnostics(arena, path, &diagnostics);
    return NULL;
}

ZonalModel *zonal_model_read(const char *path, const ZonalLoadOptions *options)
{
    ZonalModel *model = model_new(path);
    g_autoptr(GString) contents = read_input(model->arena, model->file, &model->errors);
    if (contents)
        load(model, contents->str, contents->len, options);
    return model;
}

void zonal_model_free(ZonalModel *model)
{
    if (!model)
        return;
    network_free(model->network);
    g_ptr_array_unref(model->queries);
    arena_free(model->arena);
}

ZonalDiagnostics zonal_model_errors(const ZonalModel *model)
{
    return model->errors;
}

ZonalStoredOptions zonal_model_options(const ZonalModel *model)
{
    return model->options;
}

void zonal_model_clear_queries(ZonalModel *model)
{
    g_ptr_array_set_size(model->queries, 0);
}

void zonal_model_read_queries(ZonalModel *model, const char *path)
{
    const char *file = arena_string(model->arena, path, strlen(path));
    g_autoptr(GString) contents = model->errors.count ? NULL : read_input(model->arena, file, &model->errors);
    if (!contents)
        return;
    Diagnostics diagnostics = {.arena = model->arena};
    const SyntaxQueryText *queries =
        syntax_split_queries(model->arena, &diagnostics, file, contents->str, contents->len);
    model->errors = describe_diagnostics(model->arena, file, &diagnostics);
    add_query_texts(model, queries);
}

void zonal_model_add_query(ZonalModel *model, const char *formula)
{
    if (model->errors.count)
        return;
    const char *text = adopt_string(model->arena, g_utf8_make_valid(formula, -1));
    add_query_text(model, &(SyntaxQueryText){.span = text_span(model->arena, (Source){"query", "", "", text,
                                                                                      .first_line = 1})});
}

size_t zonal_model_query_count(const ZonalModel *model)
{
    return model->errors.count ? 0 : model->queries->len;
}

const ZonalQuery *zonal_model_query(const ZonalModel *model, size_t index)
{
    return index < zonal_model_query_count(model)
               ? &((const LoadedQuery *)model->queries->pdata[index])->description
               : NULL;
}
