#include "zonal/replay.h"

#include "api/model.h"
#include "replay/replay.h"

typedef struct {
    ZonalReplay result; /* first, so that a pointer to it is one to the whole */
    Recording recording;
} OwnedReplay;

static bool attach_query(ZonalModel *model, Recording *recording)
{
    zonal_model_add_query(model, recording->formula);
    const LoadedQuery *loaded = g_ptr_array_remove_index(model->queries, model->queries->len - 1);
    ZonalDiagnostics errors = loaded->description.errors;
    recording->trace->query = loaded->query;
    return loaded->query || recording_fail(recording, "the formula does not suit the model: %s",
                                           errors.count ? errors.items->message : "it is empty");
}

static ZonalReplay *conclude(OwnedReplay *owned, ZonalReplayOutcome outcome)
{
    const Recording *recording = &owned->recording;
    const ZonalTrace *trace = recording->trace;
    if (outcome == ZONAL_REPLAY_CONFIRMED)
        owned->result =
            (ZonalReplay){outcome,        NULL,        -1, trace, recording->from_uppaal, recording->formula,
                          trace->verdict, trace->value};
    else
        owned->result = (ZonalReplay){outcome, recording->problem,
                                      .step = recording->has_step ? (long)recording->step : -1};
    return &owned->result;
}

static ZonalReplay *refuse(const char *message)
{
    OwnedReplay *owned = g_new0(OwnedReplay, 1);
    owned->result = (ZonalReplay){ZONAL_REPLAY_UNREADABLE, message, .step = -1};
    return &owned->result;
}

static ZonalReplay *replay_bytes(ZonalModel *model, const char *bytes, size_t length, size_t memory_limit)
{
    if (model->errors.count > 0)
        return refuse("the model did not load");
    OwnedReplay *owned = g_new(OwnedReplay, 1);
    Recording *recording = &owned->recording;
    recording_init(recording, model->network);
    if (!recording_read(recording, bytes, length, memory_limit) ||
        (recording->formula && !attach_query(model, recording)))
        return conclude(owned, ZONAL_REPLAY_UNREADABLE);
    return conclude(owned, replay_recording(recording) ? ZONAL_REPLAY_CONFIRMED : ZONAL_REPLAY_REJECTED);
}

ZonalReplay *zonal_replay_parse(ZonalModel *model, const char *bytes, size_t length)
{
    return replay_bytes(model, bytes, length, 0);
}

ZonalReplay *zonal_replay_read(ZonalModel *model, const char *path)
{
    return zonal_replay_read_within(model, path, 0);
}

/* The file is mapped, so that one that is too large can be refused without a copy. */
ZonalReplay *zonal_replay_read_within(ZonalModel *model, const char *path, size_t memory_limit)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse(g_file_test(path, G_FILE_TEST_EXISTS) ? "it is not a regular file"
                                                            : "there is no such file");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? replay_bytes(model, g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                               memory_limit)
                : refuse("cannot read the file");
}

void zonal_replay_free(ZonalReplay *replay)
{
    OwnedReplay *owned = (OwnedReplay *)replay;
    if (owned && owned->recording.trace)
        recording_clear(&owned->recording);
    g_free(owned);
}
