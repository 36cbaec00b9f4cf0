#include "cli/cluster.h"
#include "cli/export.h"
#include "cli/help.h"
#include "cli/manual_page.h"
#include "cli/sweep.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int run(const Settings *settings)
{
    if (settings->help)
        print_help(stdout);
    else if (settings->manual_page)
        print_manual_page(stdout);
    else if (settings->version) /* Wrappers choose their dialect by the word after "UPPAAL". */
        printf("zonal %s, following the interface of UPPAAL 5.0.0\n", zonal_version());
    else if (!export_is_possible(settings))
        return EXIT_FAILURE;
    else
        return settings->mpi ? run_in_cluster(*settings, run_sweep) : run_sweep(*settings);
    return EXIT_SUCCESS;
}

/* Nobody reads on, so there is no point in searching on. */
static void report_closed_pipe(int signal_number G_GNUC_UNUSED)
{
    static const char message[] = "zonal: cannot write the output: the pipe is closed\n";
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

int main(int argument_count, char **arguments)
{
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = report_closed_pipe}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on files is reported and cleared up, as a full disk is */
    Settings settings;
    int status = settings_parse(&settings, argument_count, arguments) ? run(&settings) : EXIT_FAILURE;
    settings_clear(&settings);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "zonal: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
