#include "cli/export.h"

#include "cli/command_table.h"
#include "cli/loading.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char UNKNOWN_TRACE_FORMAT[] =
    "the name must end in .txt, .json, .xtr, .xml, .uctr, .vcd, .dot or .html";

bool refuse_to_write(const char *subject, const char *path, const char *reason)
{
    fflush(stdout);
    fprintf(stderr, "zonal: cannot write %s to '%s': %s\n", subject, path, reason);
    return false;
}

static bool refuse(const char *path, const char *reason)
{
    return refuse_to_write("a trace", path, reason);
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool find_format(const char *path, ZonalTraceFormat *format)
{
    return zonal_trace_format_for(path, format) || refuse(path, UNKNOWN_TRACE_FORMAT);
}

bool is_same_file(const char *path, const char *other)
{
    struct stat left, right;
    return other && stat(path, &left) == 0 && stat(other, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

static const char *what_prevents_replacing(const Settings *settings, const char *path)
{
    const char *inputs[] = {model_path(settings->model), settings->query_file, settings->second_file};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        if (is_same_file(path, inputs[i]))
            return "it is one of the input files";
    struct stat target;
    return stat(path, &target) != 0 || S_ISREG(target.st_mode) ? NULL : "it is not a regular file";
}

static const char *what_prevents_creating(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK | X_OK) == 0 ? NULL : g_strerror(errno);
}

const char *what_prevents_writing(const Settings *settings, const char *path)
{
    const char *obstacle = what_prevents_replacing(settings, path);
    return obstacle ? obstacle : what_prevents_creating(path);
}

static bool may_replace(const Settings *settings, const char *path)
{
    const char *obstacle = what_prevents_replacing(settings, path);
    return !obstacle || refuse(path, obstacle);
}

static bool folder_is_writable(const char *path)
{
    const char *obstacle = path ? what_prevents_creating(path) : NULL;
    return !obstacle || refuse(path, obstacle);
}

/* The two files need not exist yet, so their names are compared. */
static bool report_is_possible(const Settings *settings)
{
    const char *path = settings->report;
    g_autofree char *report = g_canonicalize_filename(path, NULL);
    g_autofree char *trace = settings->trace_out ? g_canonicalize_filename(settings->trace_out, NULL) : NULL;
    const char *obstacle = settings->command->name         ? "only a check of queries gives one"
                           : !has_extension(path, ".html") ? "the name must end in .html"
                           : g_strcmp0(report, trace) == 0 ? "--trace-out names it too"
                                                           : what_prevents_writing(settings, path);
    return !obstacle || refuse_to_write("a report", path, obstacle);
}

bool export_is_possible(const Settings *settings)
{
    const char *path = settings->trace_out;
    ZonalTraceFormat format = ZONAL_FORMAT_TEXT;
    return (!path || (find_format(path, &format) && may_replace(settings, path))) &&
           folder_is_writable(path) && folder_is_writable(settings->xtr_prefix) &&
           folder_is_writable(settings->xml_prefix) && (!settings->report || report_is_possible(settings));
}

bool export_text(const Settings *settings, const char *subject, const char *path, char *text)
{
    g_autoptr(GError) error = NULL;
    const char *obstacle = what_prevents_writing(settings, path);
    if (!obstacle && !g_file_set_contents(path, text, -1, &error))
        obstacle = error->message;
    free(text);
    return !obstacle || refuse_to_write(subject, path, obstacle);
}

static bool export_trace_as(const Settings *settings, const ZonalTrace *trace, ZonalTraceFormat format,
                            const char *path)
{
    char *text = zonal_trace_export(trace, format, (ZonalTraceView)settings->view);
    return text ? export_text(settings, "a trace", path, text)
                : refuse(path, "that needs zones, and this trace has only clock values");
}

bool export_result(const Settings *settings, const ZonalModel *model, const ZonalResult *result,
                   ZonalTraceFormat format, const char *path)
{
    if (format != ZONAL_FORMAT_HTML)
        return export_trace_as(settings, result->trace, format, path);
    ZonalPage *page = zonal_page_new(model);
    zonal_page_add(page, result);
    bool written = export_text(settings, "a trace", path, zonal_page_html(page));
    zonal_page_free(page);
    return written;
}

bool export_trace(const Settings *settings, const ZonalTrace *trace, const char *path)
{
    ZonalTraceFormat format = ZONAL_FORMAT_TEXT;
    return find_format(path, &format) && export_trace_as(settings, trace, format, path);
}
