/* Traces, reports and drawings in files. Each function that returns false has printed why to stderr. */
#pragma once

#include "cli/options.h"
#include "zonal/pictures.h"

/* Whatever its case. It prints nothing. */
bool has_extension(const char *path, const char *extension);

/* Returns false. The subject is such as "a trace". */
bool refuse_to_write(const char *subject, const char *path, const char *reason);

/* Why a name that zonal_trace_format_for does not know is refused. */
extern const char UNKNOWN_TRACE_FORMAT[];

/* By identity, since one file can have many names. `other` may be NULL. */
bool is_same_file(const char *path, const char *other);

/* Why no output may be written to this file, or NULL. It prints nothing. */
const char *what_prevents_writing(const Settings *settings, const char *path);

/* Before any search: whether --trace-out, --report, -f and -X name files that could be written. */
bool export_is_possible(const Settings *settings);

/* Writes the file whole or not at all, and never over one of the inputs. Frees the text. */
bool export_text(const Settings *settings, const char *subject, const char *path, char *text);

/* The same for a trace, in the format of the path's extension. */
bool export_trace(const Settings *settings, const ZonalTrace *trace, const char *path);

/* The same for the trace of a result. A page shows the rest of the result too. */
bool export_result(const Settings *settings, const ZonalModel *model, const ZonalResult *result,
                   ZonalTraceFormat format, const char *path);
