/* The forms of output: verifyta's lines, a JSON object for each query or finding, and the table of a sweep.
 */
#pragma once

#include "cli/sweep.h"
#include "zonal/lint.h"

#include <jansson.h>
#include <string.h>

/* A result, and what the command has done with it. */
typedef struct {
    const ZonalQuery *query;
    const ZonalResult *result;
    bool unexpected;                  /* under --expect */
    char *file, *xtr_file, *xml_file; /* that --trace-out, -f and -X have written, or NULL */
} Outcome;

typedef struct {
    void (*begin)(const Settings *settings);
    void (*load_errors)(const Settings *settings, ZonalDiagnostics errors);
    void (*query_errors)(const Settings *settings, const ZonalQuery *query);
    void (*outcome)(const Settings *settings, const Outcome *outcome);
    void (*finding)(const ZonalFinding *finding);
} Reporter;

extern const Reporter text_reporter, json_reporter, table_reporter;

void print_table_heading(const Sweep *sweep);

static inline const Reporter *reporter_for(const Settings *settings)
{
    return settings->json                    ? &json_reporter
           : sweep_is_wide(&settings->sweep) ? &table_reporter
                                             : &text_reporter;
}

/* As the JSON line has them. Only an error has a stage. */
const char *verdict_name(ZonalVerdict verdict);
const char *verdict_stage(ZonalVerdict verdict);

/* With a blank for each control character, since text from a file must not steer the terminal. */
void print_plainly(FILE *out, const char *text);

/* To stderr even through a pipe, unless -W is given. */
void print_note(const Settings *settings, const char *opening, const char *text);

/* About a whole file, or with "" about none. */
static inline ZonalDiagnostic plain_diagnostic(const char *file, const char *message)
{
    return (ZonalDiagnostic){message, file, "", 0, 0, "", "", false};
}

/* From any bytes. */
json_t *json_text(const char *text);

/* Takes over the object. */
void print_json_line(json_t *object);

/* The number in a value such as "<= 21", or NULL if it has none. */
static inline const char *extreme_number(const char *value)
{
    return *value == '<' || *value == '>' ? strchr(value, ' ') + 1 : NULL;
}
