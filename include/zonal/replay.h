/* Replaying a trace file on the concrete semantics, with exact arithmetic and no zones. */
#ifndef ZONAL_REPLAY_H
#define ZONAL_REPLAY_H

#include "zonal.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    ZONAL_REPLAY_CONFIRMED,  /* it is a run, and shows the verdict if it claims one */
    ZONAL_REPLAY_REJECTED,   /* it is not, or does not */
    ZONAL_REPLAY_UNREADABLE, /* the file is malformed or too large, or names what the model does not have */
} ZonalReplayOutcome;

typedef struct {
    ZonalReplayOutcome outcome;

    /* Unless it is confirmed. Step 0 is the initial state, and step N the Nth action; each includes the
     * delay after it. */
    const char *message;
    long step; /* the first bad one, or -1 if the fault is in none */

    /* If it is confirmed. The states are the computed ones. */
    const ZonalTrace *trace;
    bool from_uppaal;
    const char *formula; /* NULL if the file claims no verdict */
    ZonalVerdict verdict;
    const char *value; /* of a sup or an inf, or NULL */
} ZonalReplay;

/* The contents tell the format: zonal's JSON, .xtr or .uctr. Both always return a result, which must be freed
 * before the model. They leave the model's queries as they are, but may not overlap another use of it. */
ZonalReplay *zonal_replay_read(ZonalModel *model, const char *path);
ZonalReplay *zonal_replay_parse(ZonalModel *model, const char *bytes, size_t length);
void zonal_replay_free(ZonalReplay *replay);

/* A trace that would take more than so many bytes is unreadable. With 0, and in the two functions above, the
 * limit is the default of ZonalOptions.memory_limit. */
ZonalReplay *zonal_replay_read_within(ZonalModel *model, const char *path, size_t memory_limit);

#ifdef __cplusplus
}
#endif

#endif
