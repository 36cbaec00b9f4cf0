#include "cli/loading.h"

#include "cli/cluster.h"
#include "cli/command_table.h"
#include "cli/commands.h"
#include "cli/report.h"

#include <stdlib.h>

bool is_switched_on(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

const char *model_path(const char *name)
{
    return strcmp(name, "-") == 0 ? "/dev/stdin" : name;
}

ZonalLoadOptions load_options(const Settings *settings)
{
    return (ZonalLoadOptions){is_switched_on("UPPAAL_OLD_SYNTAX"), settings->sweep.constants,
                              settings->sweep.count};
}

ZonalModel *read_model(const Settings *settings, const char *path)
{
    ZonalLoadOptions options = load_options(settings);
    return zonal_model_read(model_path(path), &options);
}

char *query_file_beside(const char *model)
{
    const char *dot = strrchr(model, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - model) : strlen(model));
    return g_strdup_printf("%.*s.q", stem, model);
}

char *companion_file(const char *model)
{
    g_autofree char *path = query_file_beside(model);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        path[strlen(path) - 1] = 'Q';
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void load_queries(const Settings *settings, ZonalModel *model)
{
    if (settings->query_file || settings->formulas->len > 0)
        zonal_model_clear_queries(model);
    if (settings->query_file)
        zonal_model_read_queries(model, settings->query_file);
    for (guint i = 0; i < settings->formulas->len; i++)
        zonal_model_add_query(model, settings->formulas->pdata[i]);
}

static int run_command(const Settings *settings, ZonalModel *model)
{
    ZonalDiagnostics errors = zonal_model_errors(model);
    if (errors.count > 0) {
        reporter_for(settings)->load_errors(settings, errors);
        return EXIT_FAILURE;
    }
    return settings->command->run_on_model(settings, model);
}

int run_on_model(Settings settings)
{
    ZonalModel *model = read_model(&settings, settings.model);
    bool has_queries = settings.query_file || settings.formulas->len > 0 || has_formula(model);
    g_autofree char *companion = has_queries ? NULL : companion_file(settings.model);
    if (companion)
        settings.query_file = companion;
    load_queries(&settings, model);
    int status =
        settings.mpi && !ranks_agree_on_files(&settings) ? EXIT_FAILURE : run_command(&settings, model);
    zonal_model_free(model);
    return status;
}
