/* zonal-random: compares zonal with the reference checker on random networks. */
#include "compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int first, count, most_failures, most_regions, seconds;
    Spread spread;
    int family; /* FAMILY_COUNT for each in turn */
    gboolean print;
} Settings;

/* The cases run in a child process, so that a crash or a hang is reported like any other failure. */
typedef struct {
    int done;
    Tally tally;
} Progress;

static gboolean parse_family(const char *option, const char *name, gpointer user, GError **error)
{
    Settings *settings = user;
    for (settings->family = 0; settings->family < FAMILY_COUNT; settings->family++)
        if (strcmp(name, family_name(settings->family)) == 0)
            return true;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s %s: no such family; see --help", option,
                name);
    return false;
}

static bool parse_settings(int argc, char **argv, Settings *settings)
{
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &settings->first, "The seed of the first case (1)", "N"},
        {"count", 0, 0, G_OPTION_ARG_INT, &settings->count, "The number of cases (1000)", "N"},
        {"family", 0, 0, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION(gpointer) parse_family,
         "general, symmetric, zero-time, independent, data (those five in turn), temporal or functions",
         "NAME"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &settings->spread.threads,
         "Threads in every run (1, now and then 2)", "N"},
        {"ranks", 0, 0, G_OPTION_ARG_INT, &settings->spread.ranks, "Ranks of a cluster, likewise", "N"},
        {"failures", 0, 0, G_OPTION_ARG_INT, &settings->most_failures, "Stop after so many failures (5)",
         "N"},
        {"regions", 0, 0, G_OPTION_ARG_INT, &settings->most_regions, "Decline larger cases (10000)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &settings->seconds, "A case that takes longer fails (60)", "N"},
        {"print", 0, 0, G_OPTION_ARG_NONE, &settings->print, "Print the cases and check nothing", NULL},
        {0}};
    *settings = (Settings){.first = 1,
                           .count = 1000,
                           .most_failures = 5,
                           .most_regions = 10000,
                           .seconds = 60,
                           .family = FAMILY_COUNT};
    g_autoptr(GOptionContext) context = g_option_context_new("- compare zonal with the reference checker");
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, settings, NULL);
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, &argc, &argv, &error) && argc == 1)
        return true;
    fprintf(stderr, "%s\n", error ? error->message : "unexpected argument; see --help");
    return false;
}

static bool finished(const Settings *settings, const Progress *progress)
{
    return progress->done >= settings->count || progress->tally.failures >= settings->most_failures;
}

static Case current_case(const Settings *settings, const Progress *progress)
{
    uint32_t seed = (uint32_t)settings->first + progress->done;
    return generate_case(settings->family < FAMILY_COUNT ? settings->family : (int)(seed % FAMILIES_IN_TURN),
                         seed);
}

static void run_cases(const Settings *settings, Progress *progress)
{
    for (; !finished(settings, progress); progress->done++) {
        alarm(settings->seconds);
        Case subject = current_case(settings, progress);
        if (settings->print)
            print_case(&subject);
        else
            compare_case(&subject, settings->most_regions, settings->spread, &progress->tally);
        fflush(stdout);
        g_free(subject.derivation);
    }
}

static void report_death(const Settings *settings, Progress *progress, int status)
{
    if (finished(settings, progress)) { /* as when a sanitizer finds a leak */
        printf("// the process failed on exit\n");
    } else {
        Case subject = current_case(settings, progress);
        bool hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
        print_heading(&subject, hung ? "timeout, here or while shrinking" : "crash, here or while shrinking");
        print_case(&subject);
        g_free(subject.derivation);
        progress->done++;
    }
    progress->tally.failures++;
    fflush(stdout);
}

int main(int argc, char **argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    Settings settings;
    if (!parse_settings(argc, argv, &settings))
        return 2;
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED) {
        perror("mmap");
        return 2;
    }
    while (!finished(&settings, progress)) {
        pid_t child = fork();
        if (child == 0) {
            run_cases(&settings, progress);
            return 0;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            perror("fork");
            return 2;
        }
        if (status != 0)
            report_death(&settings, progress, status);
    }
    if (settings.print)
        return 0;
    print_tally(&progress->tally);
    return progress->tally.failures > 0;
}
