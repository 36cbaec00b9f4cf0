/* The model and the queries that the command line names. */
#pragma once

#include "cli/options.h"

/* "-" is standard input. */
const char *model_path(const char *name);
ZonalLoadOptions load_options(const Settings *settings);

/* "model.q" for "model.xml", for g_free. The second gives that or "model.Q" if it exists, else NULL. */
char *query_file_beside(const char *model);
char *companion_file(const char *model);

/* Returns a model even if loading fails. */
ZonalModel *read_model(const Settings *settings, const char *path);

/* Loads them and runs the command. Returns the exit status. */
int run_on_model(Settings settings);

/* Of an environment variable. Wrappers switch these off by making them empty. */
bool is_switched_on(const char *variable);
