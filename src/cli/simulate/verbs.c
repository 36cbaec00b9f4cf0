/* The simulator's commands. */
#include "cli/simulate/session.h"

#include "cli/export.h"
#include "cli/report.h"
#include "zonal/replay.h"

#include <string.h>

enum { DEFAULT_HISTORY = 20, DEFAULT_STEPS_TO_GOAL = 100 * 1000 };

G_GNUC_PRINTF(2, 3) static const ZonalDiagnostic *complain(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(session->complaint_text);
    session->complaint_text = text;
    session->complaint = plain_diagnostic("", text);
    return &session->complaint;
}

static const ZonalDiagnostic *show_usage(Session *session)
{
    const Verb *verb = session->verb;
    return complain(session, "the form is '%s%s%s'", verb->name, *verb->usage ? " " : "", verb->usage);
}

/* Without a text, the number stays as it is. */
static bool read_count(const char *text, size_t *count)
{
    guint64 number = *count;
    bool valid = !*text || g_ascii_string_to_unsigned(text, 10, 0, SIZE_MAX / 2, &number, NULL);
    *count = number;
    return valid;
}

static const ZonalDiagnostic *read_delay(Session *session, const char *text, ZonalTime *delay)
{
    return zonal_time_parse(text, delay)
               ? NULL
               : complain(session, "a delay is such as 3, 2.5 or 7/3, with at most 18 digits, and not '%s'",
                          text);
}

/* Cuts the text before the word, and returns what follows that; NULL if the word is not there. */
static char *cut_at(char *text, const char *word)
{
    size_t length = strlen(word);
    for (char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || g_ascii_isspace(at[-1])) && (!at[length] || g_ascii_isspace(at[length]))) {
            *at = '\0';
            g_strchomp(text);
            return g_strchug(at + length);
        }
    return NULL;
}

static const ZonalDiagnostic *show_state(Session *session, char *argument G_GNUC_UNUSED)
{
    session->display->position(session);
    session->display->state(session);
    return NULL;
}

static const ZonalDiagnostic *show_transitions(Session *session, char *argument G_GNUC_UNUSED)
{
    session->display->transitions(session);
    return NULL;
}

static const ZonalDiagnostic *take(Session *session, char *argument)
{
    const char *wait = cut_at(argument, "after");
    ZonalTime delay = {0, 1};
    size_t number = 0, index = 0;
    const ZonalDiagnostic *failure = wait ? read_delay(session, wait, &delay) : NULL;
    if (failure)
        return failure;
    if (!g_ascii_isdigit(*argument))
        failure = zonal_simulation_find(session->simulation, argument, &index);
    else if (read_count(argument, &number) && number > 0)
        index = number - 1;
    else
        failure = complain(session, "transitions are numbered from 1, and '%s' is no such number", argument);
    failure = failure ? failure : zonal_simulation_take(session->simulation, index, wait ? &delay : NULL);
    size_t step = zonal_simulation_position(session->simulation).step;
    if (!failure)
        session->display->steps(session, step, step);
    return failure;
}

static const ZonalDiagnostic *let_time_pass(Session *session, char *argument)
{
    ZonalTime delay = {0, 1};
    const ZonalDiagnostic *failure = *argument ? read_delay(session, argument, &delay) : show_usage(session);
    return failure ? failure : zonal_simulation_delay(session->simulation, delay);
}

/* A delay since the last action counts as one step to undo. */
static const ZonalDiagnostic *go_back(Session *session, char *argument)
{
    ZonalPosition position = zonal_simulation_position(session->simulation);
    size_t count = 1, behind = position.step + (position.spent.numerator > 0);
    if (!read_count(argument, &count) || count == 0)
        return show_usage(session);
    if (count > behind)
        return complain(session, "that is before the start of the run");
    return zonal_simulation_go_to(session->simulation, behind - count);
}

static const ZonalDiagnostic *go_forward(Session *session, char *argument)
{
    ZonalPosition position = zonal_simulation_position(session->simulation);
    size_t count = 1;
    if (!read_count(argument, &count) || count == 0)
        return show_usage(session);
    const ZonalDiagnostic *failure = zonal_simulation_go_to(session->simulation, position.step + count);
    if (!failure && count == 1)
        session->display->steps(session, position.step + 1, position.step + 1);
    return failure;
}

static const ZonalDiagnostic *go_to(Session *session, char *argument)
{
    size_t step = ZONAL_END_OF_RUN;
    if (strcmp(argument, "end") != 0 && (!*argument || !read_count(argument, &step)))
        return show_usage(session);
    return zonal_simulation_go_to(session->simulation, step);
}

static const ZonalDiagnostic *run_to_goal(Session *session, size_t steps, const char *goal)
{
    ZonalRandomRun run;
    if (goal && !*goal)
        return show_usage(session);
    const ZonalDiagnostic *failure = zonal_simulation_run(session->simulation, steps, goal, &run);
    if (failure && run.steps == 0)
        return failure;
    session->display->run(session, &run);
    session->has_met_error |= run.stop == ZONAL_STOP_ERROR;
    if (!failure && goal && run.stop != ZONAL_STOP_GOAL)
        failure = complain(session, "the goal was not reached");
    if (failure)
        session->display->position(session);
    return failure;
}

static const ZonalDiagnostic *run_at_random(Session *session, char *argument)
{
    const char *goal = cut_at(argument, "until");
    size_t steps = goal ? DEFAULT_STEPS_TO_GOAL : 1;
    if (!read_count(argument, &steps))
        return show_usage(session);
    size_t before = zonal_simulation_position(session->simulation).step;
    const ZonalDiagnostic *failure = run_to_goal(session, steps, goal);
    if (!failure && steps == 1 && zonal_simulation_position(session->simulation).step > before)
        session->display->steps(session, before + 1, before + 1);
    return failure;
}

static const ZonalDiagnostic *run_until(Session *session, char *argument)
{
    return run_to_goal(session, DEFAULT_STEPS_TO_GOAL, argument);
}

static const ZonalDiagnostic *set_seed(Session *session, char *argument)
{
    size_t seed = 0;
    if (!*argument || !read_count(argument, &seed))
        return show_usage(session);
    zonal_simulation_seed(session->simulation, (uint32_t)seed);
    return NULL;
}

static const ZonalDiagnostic *print_expression(Session *session, char *argument)
{
    ZonalReadings readings = {0};
    const ZonalDiagnostic *failure =
        *argument ? zonal_simulation_evaluate(session->simulation, argument, &readings) : show_usage(session);
    if (!failure)
        session->display->readings(session, readings);
    return failure;
}

static const ZonalDiagnostic *explain(Session *session, char *argument)
{
    ZonalExplanations explanations;
    const ZonalDiagnostic *failure = zonal_simulation_explain(session->simulation, argument, &explanations);
    if (!failure)
        session->display->explanations(session, explanations);
    return failure;
}

static const ZonalDiagnostic *show_history(Session *session, char *argument)
{
    size_t count = DEFAULT_HISTORY, step = zonal_simulation_position(session->simulation).step;
    if (!read_count(argument, &count))
        return show_usage(session);
    session->display->steps(session, step - MIN(count, step) + 1, step);
    return NULL;
}

char *file_named(const char *argument)
{
    if (g_str_has_prefix(argument, "~/"))
        return g_build_filename(g_get_home_dir(), argument + 2, NULL);
    char *unquoted = *argument == '"' || *argument == '\'' ? g_shell_unquote(argument, NULL) : NULL;
    return unquoted ? unquoted : g_strdup(argument);
}

static const ZonalDiagnostic *load(Session *session, char *argument)
{
    if (!*argument)
        return show_usage(session);
    char *path = file_named(argument);
    ZonalReplay *replay =
        zonal_replay_read_within(session->model, path, session->settings->check.memory_limit);
    const ZonalDiagnostic *failure =
        replay->outcome == ZONAL_REPLAY_CONFIRMED ? zonal_simulation_load(session->simulation, replay->trace)
        : replay->step < 0
            ? complain(session, "cannot load '%s': %s", path, replay->message)
            : complain(session, "cannot load '%s': step %ld: %s", path, replay->step, replay->message);
    zonal_replay_free(replay);
    if (failure)
        g_free(path);
    else
        g_ptr_array_add(session->inputs, path);
    return failure;
}

/* NULL if nothing does. */
static const char *what_prevents_saving(const Session *session, const char *path, ZonalTraceFormat *format)
{
    for (guint i = 0; i < session->inputs->len; i++)
        if (is_same_file(path, session->inputs->pdata[i]))
            return "it is one of the input files";
    return zonal_trace_format_for(path, format) ? what_prevents_writing(session->settings, path)
                                                : UNKNOWN_TRACE_FORMAT;
}

static const ZonalDiagnostic *write_run(Session *session, const char *path, const ZonalTrace **trace)
{
    ZonalTraceFormat format = ZONAL_FORMAT_TEXT;
    const char *obstacle = what_prevents_saving(session, path, &format);
    if (obstacle)
        return complain(session, "cannot write '%s': %s", path, obstacle);
    Settings settings = *session->settings;
    if (settings.view == ZONAL_CONCRETE && zonal_simulation_position(session->simulation).symbolic)
        settings.view = ZONAL_POST_STABLE;
    const ZonalDiagnostic *failure =
        zonal_simulation_trace(session->simulation, format, (ZonalTraceView)settings.view, trace);
    if (!failure && !export_trace(&settings, *trace, path))
        return complain(session, "cannot write '%s'", path);
    return failure;
}

static const ZonalDiagnostic *save(Session *session, char *argument)
{
    g_autofree char *path = file_named(argument);
    const ZonalTrace *trace = NULL;
    const ZonalDiagnostic *failure = *path ? write_run(session, path, &trace) : show_usage(session);
    if (failure)
        return failure;
    size_t steps = zonal_trace_steps(trace);
    g_autofree char *text = g_strdup_printf("saved %zu step%s to %s", steps, steps == 1 ? "" : "s", path);
    session->display->text(session, text);
    return NULL;
}

static const ZonalDiagnostic *become_concrete(Session *session, char *argument G_GNUC_UNUSED)
{
    return zonal_simulation_set_symbolic(session->simulation, false);
}

static const ZonalDiagnostic *become_symbolic(Session *session, char *argument G_GNUC_UNUSED)
{
    return zonal_simulation_set_symbolic(session->simulation, true);
}

static const ZonalDiagnostic *refuse_word(Session *session, const char *word, size_t length)
{
    g_autoptr(GString) meant = g_string_new(NULL);
    for (const Verb *verb = verbs; verb < verbs + verb_count; verb++)
        if (g_ascii_strncasecmp(verb->name, word, length) == 0)
            g_string_append(g_string_append(meant, meant->len ? " or " : ""), verb->name);
    if (meant->len > 0)
        return complain(session, "'%.*s' could be %s", (int)length, word, meant->str);
    return complain(session, "'%.*s' is not a command; 'help' lists them", (int)length, word);
}

static const ZonalDiagnostic *show_help(Session *session, char *argument)
{
    const Verb *only = *argument ? find_verb(argument, strlen(argument)) : NULL;
    if (*argument && !only)
        return refuse_word(session, argument, strlen(argument));
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Verb *verb = verbs; verb < verbs + verb_count; verb++)
        if (!only || verb == only)
            g_string_append_printf(text, "%s %-*s%s\n", verb->name, 30 - (int)strlen(verb->name), verb->usage,
                                   verb->help);
    g_string_append(text, only
                              ? ""
                              : "\nEDGES are such as P, P.a, P.a->b, go, go[2]! or i=3. A number alone takes "
                                "that transition,\nand the start of a command is enough.");
    session->display->text(session, g_strchomp(text->str));
    return NULL;
}

static const ZonalDiagnostic *quit(Session *session, char *argument G_GNUC_UNUSED)
{
    session->has_ended = true;
    return NULL;
}

// clang-format off
const Verb verbs[] = {
    {"state", "", "show the locations, variables and clocks", TAKES_NOTHING, false, show_state},
    {"list", "", "list the enabled transitions, and when each is", TAKES_NOTHING, false, show_transitions},
    {"take", "[N|EDGES] [after DELAY]", "take one, by default as early as possible", TAKES_EDGES, true, take},
    {"delay", "DELAY", "let time pass: 3, 2.5 or 7/3", TAKES_NUMBER, true, let_time_pass},
    {"back", "[N]", "undo steps; they are kept until you branch", TAKES_NUMBER, true, go_back},
    {"forward", "[N]", "redo steps", TAKES_NUMBER, true, go_forward},
    {"goto", "STEP|end", "go to a step of the run; 0 is its start", TAKES_NUMBER, true, go_to},
    {"random", "[N] [until EXPRESSION]", "take N random steps", TAKES_EXPRESSION, true, run_at_random},
    {"until", "EXPRESSION", "take random steps until it holds", TAKES_EXPRESSION, true, run_until},
    {"seed", "N", "start the random choices afresh", TAKES_NUMBER, false, set_seed},
    {"print", "EXPRESSION", "show its value", TAKES_EXPRESSION, false, print_expression},
    {"why", "[EDGES]", "say why edges are disabled", TAKES_EDGES, false, explain},
    {"history", "[N]", "show the last N steps that lead here", TAKES_NUMBER, false, show_history},
    {"load", "FILE", "replace the run by a .json, .xtr or .uctr trace", TAKES_FILE, true, load},
    {"save", "FILE", "write the run up to here, in any trace format", TAKES_FILE, false, save},
    {"concrete", "", "go on with exact clock values", TAKES_NOTHING, true, become_concrete},
    {"symbolic", "", "go on with zones", TAKES_NOTHING, true, become_symbolic},
    {"help", "[COMMAND]", "show this", TAKES_COMMAND, false, show_help},
    {"quit", "", "leave, as does the end of the input", TAKES_NOTHING, false, quit},
};
// clang-format on

const int verb_count = G_N_ELEMENTS(verbs);

const Verb *find_verb(const char *word, size_t length)
{
    const Verb *found = NULL;
    int count = 0;
    for (const Verb *verb = verbs; verb < verbs + verb_count; verb++)
        if (g_ascii_strncasecmp(verb->name, word, length) == 0 && count++ == 0)
            found = verb;
    return count == 1 ? found : NULL;
}

static void conclude(Session *session, const ZonalDiagnostic *failure)
{
    bool has_moved = !failure && session->verb->moves;
    if (has_moved)
        session->display->position(session);
    session->display->conclude(session, failure);
    session->has_failed |= failure != NULL;
    if (has_moved && session->is_interactive)
        show_overview(session);
    fflush(stdout);
}

void run_verb(Session *session, const char *name, const char *argument)
{
    g_autofree char *copy = g_strdup(argument);
    session->verb = find_verb(name, strlen(name));
    conclude(session, !session->verb ? refuse_word(session, name, strlen(name))
                      : *copy && session->verb->takes == TAKES_NOTHING ? show_usage(session)
                                                                       : session->verb->run(session, copy));
}

void run_line(Session *session, char *line)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    line = g_strstrip(line + (g_str_has_prefix(line, byte_order_mark) ? strlen(byte_order_mark) : 0));
    size_t length = strcspn(line, " \t");
    g_autofree char *word = g_strndup(line, length);
    if (g_ascii_isdigit(*line))
        run_verb(session, "take", line);
    else if (*line && *line != '#')
        run_verb(session, word, g_strchug(line + length));
}
