#include "support.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion gives each test a process of its own. */
static char *folder;
static GPtrArray *strings;

static const char DOOR[] =
    "chan open; int[0,2] visits;\n"
    "process Guest() {\n"
    "    clock x;\n"
    "    state away, knocking { x <= 3 }, inside;\n"
    "    init away;\n"
    "    trans away -> knocking { guard x>=2; assign x=0; },\n"
    "          knocking -> inside { select n : int[2,2]; guard x>1 and x<2; sync open!; assign visits+=n; "
    "};\n"
    "}\n"
    "process Door() { state shut, ajar; init shut; trans shut -> ajar { sync open?; }; }\n"
    "system Guest, Door;\n";

static const char *kept(char *text)
{
    g_ptr_array_add(strings, text);
    return text;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char *files(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return kept(g_strjoinv(" ", (char **)names->pdata));
}

void enter_folder(void)
{
    strings = g_ptr_array_new_with_free_func(g_free);
    folder = g_dir_make_tmp("zonal-command-XXXXXX", NULL);
    cr_assert(folder && g_chdir(folder) == 0);
    write_file("door.xta", DOOR);
}

void leave_folder(void)
{
    g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_remove(kept(g_build_filename(folder, name, NULL)));
    if (folder)
        g_rmdir(kept(folder));
    g_ptr_array_unref(strings);
}

static void redirect_input(void *file)
{
    if (file && !freopen(file, "r", stdin))
        _exit(EXIT_FAILURE);
}

static Output spawn(char **words, GSpawnFlags flags, const char *input, const char *line)
{
    char *out = NULL, *err = NULL;
    int status = 0;
    cr_assert(
        g_spawn_sync(NULL, words, NULL, flags, redirect_input, (void *)input, &out, &err, &status, NULL),
        "cannot run %s", line);
    cr_assert(WIFEXITED(status), "%s crashed: %s", line, err);
    return (Output){WEXITSTATUS(status), kept(out), kept(err)};
}

G_GNUC_PRINTF(2, 0) static Output run(const char *input, const char *format, va_list values)
{
    const char *arguments = kept(g_strdup_vprintf(format, values));
    const char *line = kept(g_strconcat(kept(g_shell_quote(ZONAL_COMMAND)), " ", arguments, NULL));
    g_auto(GStrv) words = NULL;
    cr_assert(g_shell_parse_argv(line, NULL, &words, NULL), "cannot split %s", line);
    return spawn(words, G_SPAWN_DEFAULT, input, line);
}

Output shell(const char *script)
{
    return spawn((char *[]){"sh", "-c", (char *)script, ZONAL_COMMAND, NULL},
                 G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, NULL, script);
}

Output zonal(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Output output = run(NULL, format, values);
    va_end(values);
    return output;
}

Output zonal_reading(const char *input, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Output output = run(input, format, values);
    va_end(values);
    return output;
}

const char *printed(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Output output = run(NULL, format, values);
    va_end(values);
    cr_expect(output.status == 0 && !*output.err, "%s gave %d and: %s", format, output.status, output.err);
    return output.out;
}

void write_file(const char *name, const char *contents)
{
    cr_assert(g_file_set_contents(name, contents, -1, NULL));
}

void write_xml_model(const char *name, const char *queries)
{
    write_file("m.xml", kept(g_strdup_printf(
                            "<nta><declaration>clock x; int[0,1] n;</declaration><template><name>P</name>\n"
                            "<location id='0'><name>a</name></location>\n"
                            "<location id='1'><name>%s</name></location><init ref='0'/>\n"
                            "<transition><source ref='0'/><target ref='1'/>\n"
                            "<label kind='guard'>x &gt;= 2</label><label kind='assignment'>n++</label>\n"
                            "</transition></template><system>system P;</system>\n"
                            "<queries>%s</queries></nta>\n",
                            name, queries)));
}

const char *read_file(const char *name)
{
    char *contents = NULL;
    cr_assert(g_file_get_contents(name, &contents, NULL, NULL), "there is no %s among: %s", name, files());
    return kept(contents);
}

void expect_text(const char *text, const char *wanted)
{
    cr_expect(strcmp(text, wanted) == 0, "wanted:\n%s\nbut got:\n%s", wanted, text);
}

void expect_part(const char *text, const char *part)
{
    cr_expect(strstr(text, part), "missing:\n%s\nin:\n%s", part, text);
}

void expect_no_part(const char *text, const char *part)
{
    cr_expect(!strstr(text, part), "unwanted:\n%s\nin:\n%s", part, text);
}

void expect_refusal(Output output, const char *part)
{
    cr_expect(output.status == 1, "status %d instead of a refusal with: %s", output.status, part);
    expect_text(output.out, "");
    expect_part(output.err, part);
}
