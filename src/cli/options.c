#include "cli/options.h"

#include "cli/command_table.h"
#include "cli/option_table.h"
#include "cli/sweep.h"

#include <getopt.h>
#include <string.h>
#include <unistd.h>

/* What getopt returns besides letters. */
enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

typedef struct {
    const Option *option;
    const char *argument;
} GivenOption;

void warn(const Settings *settings, const char *format, ...)
{
    if (settings->no_warnings || !isatty(STDERR_FILENO))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "zonal: [warning] %s.\n", message);
}

static bool set(Settings *settings, const Option *option, const char *argument)
{
    return !option->set || option->set(settings, option, argument);
}

static bool shows_zones(const Settings *settings)
{
    ZonalTraceFormat format = ZONAL_FORMAT_TEXT;
    if (settings->trace_out)
        zonal_trace_format_for(settings->trace_out, &format);
    return settings->xtr_prefix || settings->xml_prefix ||
           zonal_trace_format_needs_zones(format, (ZonalTraceView)settings->view);
}

/* The optimal orders are those that -t1 and -t2 use anyway. */
static void derive_check(Settings *settings)
{
    int diagnostic =
        settings->trace_out || settings->report ? MAX(settings->diagnostic, 0) : settings->diagnostic;
    settings->check.trace = (ZonalTraceKind)(ZONAL_SOME_TRACE + diagnostic);
    settings->check.trace_zones = shows_zones(settings);
    int order = ZONAL_BREADTH_FIRST + settings->order;
    settings->check.order = order > ZONAL_RANDOM_DEPTH_FIRST ? ZONAL_ANY_ORDER : (ZonalOrder)order;
}

static int code_of(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - option_table);
}

/* NULL for a code that no option has. */
static const Option *option_with_code(int code)
{
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (code_of(option) == code)
            return option;
    return NULL;
}

static const Option *option_named(const char *name)
{
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (g_strcmp0(option->name, name) == 0)
            return option;
    return NULL;
}

/* If it fails, getopt has said why. */
static bool split_arguments(int argument_count, char **arguments, GArray *options, GPtrArray *operands)
{
    g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));
    /* The dash keeps options after the files working under POSIXLY_CORRECT. */
    g_autoptr(GString) letters = g_string_new("-");
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (option->name)
            g_array_append_val(
                names, ((struct option){option->name, option->argument != NULL, NULL, code_of(option)}));
        if (option->letter)
            g_string_append(g_string_append_c(letters, option->letter), option->argument ? ":" : "");
    }
    const struct option *long_options = &g_array_index(names, struct option, 0);
    for (int code; (code = getopt_long(argument_count, arguments, letters->str, long_options, NULL)) >= 0;)
        if (code == OPERAND_CODE)
            g_ptr_array_add(operands, optarg);
        else if (option_with_code(code))
            g_array_append_val(options, ((GivenOption){option_with_code(code), optarg}));
        else
            return false;
    for (int i = optind; i < argument_count; i++)
        g_ptr_array_add(operands, arguments[i]);
    return true;
}

static bool take_option(Settings *settings, GivenOption given)
{
    if (given.option->letter == 'o' && settings->command->has_output)
        given.option = option_named("output");
    const Option *option = given.option;
    if (option->storable)
        g_array_append_val(settings->given, given);
    if (option->refusal)
        fprintf(stderr, "zonal: --%s: %s\n", option->name, option->refusal);
    else if (option == option_named("output") && !settings->command->has_output)
        fprintf(stderr, "zonal: this command has no --output; traces go to --trace-out\n");
    else if (option->commands &&
             !(settings->command->name && strstr(option->commands, settings->command->name)))
        fprintf(stderr, "zonal: --%s is only for %s\n", option->name, option->commands);
    else if (set(settings, option, given.argument))
        return true;
    else
        fprintf(stderr, "zonal: --%s takes %s, not '%s'\n", option->name, option->argument, given.argument);
    return false;
}

/* Without a name that it knows, the command that checks queries. */
static const Command *command_named(const char *name)
{
    for (const Command *command = command_table + 1; command < command_table + command_count; command++)
        if (g_strcmp0(command->name, name) == 0)
            return command;
    return command_table;
}

/* `files` ends with NULL. */
static bool take_operands(Settings *settings, const char *const *files)
{
    const Operand *operands = settings->command->operands;
    for (const Operand *operand = operands; operand < operands + MOST_OPERANDS && operand->noun; operand++) {
        if (*files) {
            *(const char **)((char *)settings + operand->offset) = *files++;
        } else if (!operand->optional) {
            fprintf(stderr, "zonal: no %s is given\n", operand->noun);
            return false;
        }
    }
    if (*files)
        fprintf(stderr, "zonal: the arguments are %s, but '%s' follows them\n", settings->command->usage,
                *files);
    return !*files;
}

static bool mistakes_query_for_file(const char *path)
{
    bool mistakes = path && (strstr(path, "[]") || strstr(path, "<>") || strstr(path, "-->")) &&
                    !g_file_test(path, G_FILE_TEST_EXISTS);
    if (mistakes)
        fprintf(stderr, "zonal: there is no file '%s'; a formula goes after --query\n", path);
    return mistakes;
}

bool settings_parse(Settings *settings, int argument_count, char **arguments)
{
    *settings = (Settings){.formulas = g_ptr_array_new(),
                           .query_index = -1,
                           .visible = g_ptr_array_new(),
                           .observed = g_ptr_array_new(),
                           .diagnostic = NO_DIAGNOSTIC,
                           .order = NO_ORDER,
                           .space_optimisation = 1,
                           .representation = 1,
                           .given = g_array_new(FALSE, FALSE, sizeof(GivenOption))};
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(GivenOption));
    bool valid = split_arguments(argument_count, arguments, options, operands);
    g_ptr_array_add(operands, NULL);
    const char *const *words = (const char *const *)operands->pdata;
    settings->command = command_named(*words);
    for (guint i = 0; valid && i < options->len; i++)
        valid = take_option(settings, g_array_index(options, GivenOption, i));
    valid = valid && (settings->help || settings->manual_page || settings->version ||
                      take_operands(settings, words + (settings->command->name != NULL)));
    valid = valid && !mistakes_query_for_file(settings->query_file);
    if (!valid)
        fprintf(stderr, "Try 'zonal --help'.\n");
    derive_check(settings);
    settings->check.only_walks = settings->exploration == 1;
    return valid;
}

void settings_clear(Settings *settings)
{
    g_ptr_array_unref(settings->formulas);
    g_ptr_array_unref(settings->visible);
    g_ptr_array_unref(settings->observed);
    g_array_unref(settings->given);
    sweep_clear(&settings->sweep);
}

static bool take_stored(Settings *settings, const ZonalStoredOption *stored)
{
    const Option *option = g_str_has_prefix(stored->key, "--") ? option_named(stored->key + 2) : NULL;
    return option && option->storable && set(settings, option, stored->value);
}

Settings settings_with_stored(const Settings *settings, ZonalStoredOptions stored)
{
    Settings result = *settings;
    for (size_t i = 0; i < stored.count; i++)
        if (!take_stored(&result, &stored.items[i]))
            warn(settings, "the model's option %s '%s' is ignored", stored.items[i].key,
                 stored.items[i].value);
    for (guint i = 0; i < settings->given->len; i++) {
        GivenOption given = g_array_index(settings->given, GivenOption, i);
        set(&result, given.option, given.argument);
    }
    derive_check(&result);
    /* A model that asks for walks gets them beside the search, so that it cannot cost a verdict. */
    if (result.exploration == 1 && !result.check.only_walks)
        result.check.eager |= ZONAL_REDUCTION_WALKS | ZONAL_REDUCTION_GUIDE;
    return result;
}

char *list_reductions(unsigned reductions)
{
    GString *list = g_string_new(NULL);
    for (unsigned rest = reductions; rest; rest &= rest - 1)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", zonal_reduction_name(rest & -rest));
    return g_string_free(list, FALSE);
}
