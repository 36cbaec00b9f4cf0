/* What only a person at a terminal gets. */
#include "support.h"

#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(terminal, .init = enter_folder, .fini = leave_folder, .timeout = 60);

/* Presses Ctrl-C once the cue is on the screen, unless that is NULL. Gives all that was shown, for g_free. */
static char *watch(char **arguments, const char *cue, int wanted_status)
{
    int screen = -1, status = 0;
    pid_t child = forkpty(&screen, NULL, NULL, NULL);
    cr_assert(child >= 0);
    if (child == 0) {
        execv(ZONAL_COMMAND, arguments);
        _exit(EXIT_FAILURE);
    }
    GString *shown = g_string_new(NULL);
    char block[BUFSIZ];
    for (ssize_t count; (count = read(screen, block, sizeof block)) > 0;)
        if (g_string_append_len(shown, block, count) && cue && strstr(shown->str, cue)) {
            cr_assert(write(screen, "\003", 1) == 1);
            cue = NULL;
        }
    cr_assert(waitpid(child, &status, 0) == child && close(screen) == 0);
    cr_expect(WIFEXITED(status) && WEXITSTATUS(status) == wanted_status, "%d after: %s", status, shown->str);
    return g_string_free(shown, FALSE);
}

Test(terminal, progress_is_shown_and_an_interrupt_gives_unknown)
{
    write_file("m.xta",
               "int32_t n; process P() { state s; init s; trans s -> s { assign n++; }; } system P;");
    g_autofree char *shown =
        watch((char *[]){"zonal", "m.xta", "--no-reductions", "--threads=1", "--query=A[] n >= 0", NULL},
              " waiting, ", 1);
    expect_part(shown, "states/sec");
    expect_part(shown, "\r\033[K\r\nVerifying formula 1 at query:1\r\n -- Unknown: ");
}

Test(terminal, warnings_are_shown_unless_they_are_switched_off)
{
    g_autofree char *shown = watch((char *[]){"zonal", "door.xta", "-ft", "--query=E<> true", NULL}, NULL, 0);
    expect_part(shown, "zonal: [warning] -f and -X need -t.");
    g_autofree char *quiet =
        watch((char *[]){"zonal", "door.xta", "-Wft", "--query=E<> true", NULL}, NULL, 0);
    expect_no_part(quiet, "[warning]");
}
