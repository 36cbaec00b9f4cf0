/* What the writer and the reader of the JSON trace format share. docs/replay.md describes the format; a word
 * that has been released never changes. */
#pragma once

#include "trace/trace.h"

#include <jansson.h>

#define TRACE_FORMAT_NAME "zonal-trace"
enum { TRACE_FORMAT_VERSION = 1 };

/* NULL for a verdict that no trace shows. */
const char *format_verdict_word(ZonalVerdict verdict);

/* NULL past the last ending. */
const char *format_ending_word(PathEnd end);

/* A new object with each constant that was overridden; NULL if none was. */
json_t *format_constants(const Network *network);

/* "3" or "7/2", in lowest terms. The caller frees it. */
char *format_rational(int64_t numerator, int64_t denominator);

/* Visits each integer of the variables in a state, in the order of UPPAAL's traces. */
typedef void SlotVisitor(const Variable *variable, const char *name, int address, void *user);
void format_visit_slots(const Network *network, SlotVisitor *visit, void *user);
