/* Runs the command as a wrapper would: through pipes, in a fresh folder that holds the model "door.xta".
 * Strings live until the test ends. */
#pragma once

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

void enter_folder(void);
void leave_folder(void);

#define SUITE(name) TestSuite(name, .init = enter_folder, .fini = leave_folder)

typedef struct {
    int status;
    const char *out, *err;
} Output;

/* The arguments are split as by a shell. */
Output zonal(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same with a file as standard input. */
Output zonal_reading(const char *input, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A script of sh in which "$0" is the command. It has the test's standard input. */
Output shell(const char *script);

/* The stdout of a run that must succeed with nothing on stderr. */
const char *printed(const char *format, ...) G_GNUC_PRINTF(1, 2);

void write_file(const char *name, const char *contents);

/* An XML model whose one process P steps from a to `name` after 2 time units, with these <queries>. */
void write_xml_model(const char *name, const char *queries);

/* It must exist. */
const char *read_file(const char *name);

/* The names in the folder, sorted, with a blank between them. */
const char *files(void);

void expect_text(const char *text, const char *wanted);
void expect_part(const char *text, const char *part);
void expect_no_part(const char *text, const char *part);

/* Status 1, nothing on stdout, and this on stderr. */
void expect_refusal(Output output, const char *part);
