/* The simulator's answers as lines of text. */
#include "cli/simulate/session.h"

#include "cli/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* What an overview shows before it would scroll the rest away. */
enum { MOST_VARIABLES_IN_OVERVIEW = 40, MOST_TRANSITIONS_IN_OVERVIEW = 15 };

static void put(const char *text)
{
    print_plainly(stdout, text);
}

static void put_time(const char *before, ZonalTime time)
{
    char *text = zonal_time_text(time);
    printf("%s%s", before, text);
    free(text);
}

static char *window_text(ZonalWindow window)
{
    char *least = zonal_time_text(window.least), *most = zonal_time_text(window.most);
    char *text =
        g_strdup_printf("%c%s,%s%c", window.excludes_least ? '(' : '[', least, window.endless ? "inf" : most,
                        window.endless || window.excludes_most ? ')' : ']');
    free(least);
    free(most);
    return text;
}

static void put_error(const char *before, const ZonalDiagnostic *error)
{
    printf("%s%s: ", before, error->unsupported ? "unsupported" : "error");
    put(error->message);
    if (error->line > 0)
        printf(", in line %d: ", error->file_line);
    put(error->excerpt);
    putchar('\n');
}

static void put_edge(const ZonalEdge *edge)
{
    const char *pieces[] = {edge->process, ".", edge->source, "->", edge->target};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++)
        put(pieces[i]);
    const char *labels[] = {edge->select, edge->guard, edge->sync, edge->update};
    bool is_open = false;
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (*labels[i]) {
            put(is_open ? "; " : " { ");
            put(labels[i]);
            is_open = true;
        }
    put(is_open ? " }" : "");
}

/* One a line, below each other. */
static void put_edges(ZonalEdges edges, int indent)
{
    for (size_t i = 0; i < edges.count; i++) {
        printf("%*s", i ? indent : 0, "");
        put_edge(&edges.items[i]);
        putchar('\n');
    }
}

static void show_position(Session *session)
{
    ZonalPosition position = zonal_simulation_position(session->simulation);
    printf("step %zu of %zu", position.step, position.steps);
    if (position.symbolic)
        printf(", symbolic");
    else
        put_time(", time ", position.time);
    putchar('\n');
}

/* Takes over the words. On a terminal the line breaks between them, where it would otherwise within one. */
static void put_words(const Session *session, const char *heading, GPtrArray *words)
{
    struct winsize screen = {0};
    if (session->is_interactive)
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &screen);
    size_t column = words->len ? (size_t)printf("%s", heading) : 0;
    for (guint i = 0; i < words->len; i++) {
        size_t width = 1 + strlen(words->pdata[i]);
        if (screen.ws_col > 0 && i > 0 && column + width >= screen.ws_col)
            column = (size_t)printf("\n ");
        putchar(' ');
        put(words->pdata[i]);
        column += width;
    }
    printf("%s", words->len ? "\n" : "");
    g_ptr_array_unref(words);
}

/* With `shown`, only the variables that differ from it. */
static void put_state(const Session *session, const ZonalState *state, const GArray *shown)
{
    GPtrArray *locations = g_ptr_array_new_with_free_func(g_free),
              *variables = g_ptr_array_new_with_free_func(g_free),
              *clocks = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < state->location_count; i++)
        g_ptr_array_add(locations,
                        g_strconcat(state->locations[i].process, ".", state->locations[i].location, NULL));
    for (size_t i = 0; i < state->variable_count; i++)
        if (!shown || state->variables[i].value != g_array_index(shown, int32_t, i))
            g_ptr_array_add(variables,
                            g_strdup_printf("%s=%d", state->variables[i].name, state->variables[i].value));
    for (size_t i = 0; i < state->clock_count; i++) {
        char *value = zonal_time_text(state->clocks[i].value);
        g_ptr_array_add(clocks, g_strconcat(state->clocks[i].name, "=", value, NULL));
        free(value);
    }
    put_words(session, "locations:", locations);
    put_words(session, shown ? "changed:" : "variables:", variables);
    put_words(session, "clocks:", clocks);
    for (size_t i = 0; i < state->zones.count; i++)
        printf("zone: %s\n", state->zones.items[i]);
    if (state->approximate)
        puts("approximate: stopwatches may have added points that no run reaches");
}

static void show_state(Session *session)
{
    ZonalState state = zonal_simulation_state(session->simulation);
    put_state(session, &state, NULL);
}

static char *windows_text(const ZonalTransition *transition)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < transition->window_count; i++) {
        g_autofree char *window = window_text(transition->windows[i]);
        g_string_append_printf(text, "%s ", window);
    }
    return g_string_free(text, FALSE);
}

static void put_transition(const ZonalTransition *transition, size_t number, int number_width,
                           int window_width)
{
    g_autofree char *windows = windows_text(transition);
    int indent = printf("%*zu: %-*s", number_width, number, window_width, windows);
    put_edges(transition->edges, indent);
    for (size_t i = 0; i < transition->zones.count; i++)
        if (strcmp(transition->zones.items[i], "true") != 0)
            printf("%*s%swhere %s\n", indent, "", i ? "or " : "", transition->zones.items[i]);
    if (transition->error) {
        printf("%*s", indent, "");
        put_error("", transition->error);
    }
}

static void put_transitions(Session *session, size_t most)
{
    ZonalTransitions all = zonal_simulation_transitions(session->simulation);
    size_t count = MIN(all.count, most), window_width = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *windows = windows_text(&all.items[i]);
        window_width = MAX(window_width, strlen(windows));
    }
    for (size_t i = 0; i < count; i++)
        put_transition(&all.items[i], i + 1, snprintf(NULL, 0, "%zu", count), (int)window_width);
    if (count < all.count)
        printf("and %zu more, which 'list' shows\n", all.count - count);
    if (all.is_cut_short)
        puts("and more than can be listed");
    if (all.error)
        put_error("", all.error);
    else if (all.count == 0)
        puts("deadlock: no transition is enabled, now or later");
    if (zonal_simulation_position(session->simulation).symbolic)
        return;
    g_autofree char *wait = window_text(all.wait);
    printf("delays: %s%s", wait, all.deadline ? ", limited by " : "");
    put(all.deadline ? all.deadline : "");
    putchar('\n');
}

static void show_transitions(Session *session)
{
    put_transitions(session, SIZE_MAX);
}

void show_overview(Session *session)
{
    ZonalState state = zonal_simulation_state(session->simulation);
    GArray *shown = g_array_set_size(session->shown, (guint)state.variable_count);
    bool is_long = state.variable_count > MOST_VARIABLES_IN_OVERVIEW;
    for (size_t i = 0; i < state.variable_count && !session->verb; i++)
        g_array_index(shown, int32_t, i) = state.variables[i].value;
    put_state(session, &state, is_long ? shown : NULL);
    for (size_t i = 0; i < state.variable_count; i++)
        g_array_index(shown, int32_t, i) = state.variables[i].value;
    put_transitions(session, MOST_TRANSITIONS_IN_OVERVIEW);
}

static void show_steps(Session *session, size_t first, size_t last)
{
    for (size_t number = first; number <= last; number++) {
        ZonalStep step = zonal_simulation_step(session->simulation, number);
        if (step.delay.numerator > 0) {
            put_time("delay ", step.delay);
            putchar('\n');
        }
        put_edges(step.edges, printf("step %zu: ", number));
    }
}

static void show_run(Session *session G_GNUC_UNUSED, const ZonalRandomRun *run)
{
    static const char *const endings[] = {
        [ZONAL_STOP_STEPS] = "",
        [ZONAL_STOP_GOAL] = ", and reached the goal",
        [ZONAL_STOP_DEADLOCK] = ", and reached a deadlock",
        [ZONAL_STOP_ERROR] = ", and reached an error",
        [ZONAL_STOP_INTERRUPTED] = ", and was interrupted",
    };
    printf("took %zu step%s%s\n", run->steps, run->steps == 1 ? "" : "s", endings[run->stop]);
    if (run->error)
        put_error("", run->error);
}

static void show_readings(Session *session G_GNUC_UNUSED, ZonalReadings readings)
{
    for (size_t i = 0; i < readings.count; i++) {
        put(readings.items[i].name);
        printf(" = %s\n", readings.items[i].value);
    }
}

static void show_explanations(Session *session G_GNUC_UNUSED, ZonalExplanations explanations)
{
    for (size_t i = 0; i < explanations.count; i++) {
        put_edge(&explanations.items[i].edge);
        printf("\n  ");
        put(explanations.items[i].reason ? explanations.items[i].reason : "it is enabled");
        putchar('\n');
    }
    if (explanations.count == 0)
        puts("no such edge leaves a current location");
}

static void show_text(Session *session G_GNUC_UNUSED, const char *text)
{
    puts(text);
}

static void conclude(Session *session, const ZonalDiagnostic *failure)
{
    if (!failure)
        return;
    fflush(stdout);
    char *text = zonal_diagnostic_text(failure);
    if (!session->is_interactive && session->line > 0)
        fprintf(stderr, "line %zu: ", session->line);
    fprintf(stderr, "%s\n", text);
    free(text);
}

const Display text_display = {show_position, show_state,        show_transitions, show_steps, show_run,
                              show_readings, show_explanations, show_text,        conclude};
