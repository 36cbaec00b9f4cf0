#include "replay/replay.h"

#include "replay/conditions.h"
#include "replay/format.h"
#include "replay/temporal.h"
#include "replay/transitions.h"
#include "replay/verdict.h"

#include <string.h>

typedef struct {
    Recording *recording;
    ZonalTrace *trace;
    Concrete *concrete;
    guint next_claim;
    int64_t time;
    LoopStart loop;
    Reading reading;
} Replay;

static const char *time_text(const Concrete *concrete, Rational time)
{
    g_autofree char *text = format_rational(time.numerator, time.denominator);
    return arena_string(concrete->arena, text, strlen(text));
}

static const char *location_name(const Concrete *concrete, int process, int location)
{
    const Process *owner = network_process(concrete->network, process);
    return arena_printf(concrete->arena, "%s.%s", owner->name, owner->locations[location].syntax->name);
}

static const char *current_location_name(const Concrete *concrete, int process)
{
    return location_name(concrete, process, concrete_location_number(concrete, process));
}

static const char *contradiction(const Concrete *concrete, const char *subject, const char *actual,
                                 const char *claimed)
{
    return arena_printf(concrete->arena, "%s is %s, but the trace says %s", subject, actual, claimed);
}

static const char *check_number(const Replay *replay, const char *subject, Rational actual, Rational claimed,
                                int64_t tolerance)
{
    const Concrete *concrete = replay->concrete;
    Moment error =
        (Moment)actual.numerator * claimed.denominator - (Moment)claimed.numerator * actual.denominator;
    if (ABS(error) <= (Moment)tolerance * claimed.denominator)
        return NULL;
    return contradiction(concrete, subject, time_text(concrete, actual), time_text(concrete, claimed));
}

static const char *check_recorded_value(const Replay *replay, const Claim *claim)
{
    const Concrete *concrete = replay->concrete;
    int64_t unit = concrete->denominator, tolerance = replay->recording->tolerance;
    int subject = claim->subject;
    if (claim->kind == CLAIM_TIME)
        return check_number(replay, "the time", (Rational){replay->time, unit}, claim->value, tolerance);
    if (claim->kind == CLAIM_VARIABLE) {
        const Slot *slot = &g_array_index(replay->recording->slots, Slot, subject);
        return check_number(replay, slot->name, (Rational){concrete->machine.memory[slot->address], 1},
                            claim->value, 0);
    }
    if (claim->kind == CLAIM_CLOCK)
        return concrete->clocks[subject].unknown
                   ? NULL
                   : check_number(replay, network_clock(concrete->network, subject)->name,
                                  (Rational){concrete->clocks[subject].value, unit}, claim->value, tolerance);
    if (claim->value.numerator == concrete_location_number(concrete, subject))
        return NULL;
    return contradiction(concrete, "the location", current_location_name(concrete, subject),
                         location_name(concrete, subject, (int)claim->value.numerator));
}

static const char *check_recorded_state(Replay *replay)
{
    const GArray *claims = replay->recording->claims;
    const char *objection = NULL;
    while (!objection && replay->next_claim < claims->len &&
           g_array_index(claims, Claim, replay->next_claim).step == replay->recording->step)
        objection = check_recorded_value(replay, &g_array_index(claims, Claim, replay->next_claim++));
    return objection;
}

static void store_state(const Replay *replay, TraceState *state)
{
    ZonalTrace *trace = replay->trace;
    int64_t *values = ARENA_ARRAY(trace->arena, int64_t, trace->clock_count);
    bool *stopped = ARENA_ARRAY(trace->arena, bool, trace->clock_count);
    for (int position = 0; position < trace->clock_count; position++) {
        const ClockState *clock = &replay->concrete->clocks[trace->clocks[position]];
        values[position] = clock->value;
        stopped[position] = clock->stopped;
        trace->inexact[position] |= clock->unknown || clock->odd_rate;
    }
    state->values = values;
    state->stopped = stopped;
    state->time = replay->time;
    state->memory = arena_copy(trace->arena, replay->concrete->machine.memory,
                               trace->network->memory->len * sizeof(int32_t));
}

const char *take_action(Concrete *concrete, const TraceState *state)
{
    const char *objection = NULL;
    if (state->edge_count > 0)
        objection = take_edges(concrete, state->edges, state->edge_count);
    else if (concrete_run(concrete, concrete->start))
        concrete_commit(concrete);
    else
        objection = concrete_error_message(concrete);
    int culprit = 0;
    Truth invariants = objection ? TRUTH_TRUE : invariants_on_arrival(concrete, &culprit);
    if (invariants == TRUTH_FALSE)
        return arena_printf(concrete->arena, "the invariant of %s does not hold on arrival",
                            current_location_name(concrete, culprit));
    return invariants == TRUTH_FAULT ? concrete_error_message(concrete) : objection;
}

const char *check_delay(Concrete *concrete, int64_t delay)
{
    Wait wait = scan_delay(concrete, 2 * (Moment)delay, NULL, NULL);
    if (wait.end == WAIT_COMPLETE)
        return NULL;
    const char *place = current_location_name(concrete, wait.process);
    const char *cause = wait.end == WAIT_FAULT             ? concrete_error_message(concrete)
                        : wait.end == WAIT_INVARIANT       ? "its invariant fails"
                        : wait.end == WAIT_URGENT_LOCATION ? "the location is urgent or committed"
                                                           : "it can send on an urgent channel";
    return arena_printf(concrete->arena, "%s cannot wait for %s: %s %s, %s", place,
                        time_text(concrete, (Rational){delay, concrete->denominator}),
                        wait.moment % 2 ? "just after" : "after",
                        time_text(concrete, (Rational){(int64_t)(wait.moment / 2), concrete->denominator}),
                        cause);
}

static const char *pass_time(Replay *replay, int64_t delay)
{
    const char *objection = check_delay(replay->concrete, delay);
    if (!objection)
        objection = check_formulas_in_delay(replay->concrete, replay->trace, replay->recording->step);
    if (!objection)
        reading_note_delay(&replay->reading, replay->concrete, replay->recording->step);
    loop_note_delay(&replay->loop, replay->concrete, delay);
    concrete_advance(replay->concrete, delay);
    if (__builtin_add_overflow(replay->time, delay, &replay->time))
        replay->concrete->obstacle = "the time overflows the exact arithmetic";
    return objection;
}

/* A model that has no initial state is in error before its first step. */
static bool claims_error_at_once(const ZonalTrace *trace)
{
    return trace->end == END_ERROR && trace->state_count == 1 && trace->states->delay == 0;
}

static const char *replay_step(Replay *replay, size_t step)
{
    ZonalTrace *trace = replay->trace;
    TraceState *state = &trace->states[step];
    const char *objection = take_action(replay->concrete, state);
    store_state(replay, state);
    if (objection && !claims_error_at_once(trace))
        return objection;
    const char *mismatch = check_recorded_state(replay);
    if (mismatch || objection)
        return mismatch;
    if (trace->end == END_LOOP && step == trace->loop_start)
        replay->loop = loop_begin(replay->concrete);
    objection = pass_time(replay, state->delay);
    if (!objection)
        objection = reading_note_departure(&replay->reading, replay->concrete, step);
    if (objection || step + 1 < trace->state_count)
        return objection;
    objection = check_ending(replay->concrete, trace, &replay->loop);
    return objection ? objection : reading_judge(&replay->reading, replay->concrete);
}

/* Returns a variable that the loop turned out to carry a value in, or NULL when the replay is over. */
static const Variable *attempt_replay(Recording *recording, GHashTable *kept)
{
    ZonalTrace *trace = recording->trace;
    g_autoptr(Concrete) concrete = concrete_new(trace->network, trace->query, kept, trace->denominator);
    trace->left_out = arena_copy(trace->arena, concrete->relevance.left_out, trace->network->variables->len);
    Replay replay = {recording, trace, concrete, .next_claim = 0};
    reading_init(&replay.reading, trace);
    const char *objection = NULL;
    for (size_t step = 0; step < trace->state_count && !objection && !concrete->obstacle; step++)
        objection = replay_step(&replay, recording->step = step);
    snapshot_clear(&replay.loop.state);
    reading_clear(&replay.reading);
    if (concrete->stale)
        return concrete->stale;
    if (concrete->obstacle)
        recording_fail(recording, "it cannot be replayed exactly: %s", concrete->obstacle);
    else if (objection)
        recording_fail(recording, "%s", objection);
    return NULL;
}

/* The search for delays uses zones, but what it finds is replayed like any other trace. */
static bool find_delays(Recording *recording)
{
    ZonalTrace *bare = recording->trace;
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    g_autoptr(GArray) step_ends = g_array_new(FALSE, FALSE, sizeof(guint));
    for (const TraceState *state = bare->states + 1; state < bare->states + bare->state_count; state++) {
        for (int i = 0; i < state->edge_count; i++)
            g_ptr_array_add(edges, (void *)state->edges[i]);
        g_array_append_val(step_ends, edges->len);
    }
    size_t failed = 0;
    recording->timed = trace_from_edges(bare->network, edges, step_ends, recording->memory_limit, &failed);
    if (!recording->timed) {
        recording->step = MIN(failed + 1, bare->state_count - 1);
        return recording_fail(recording,
                              "no delays were found that make this step possible after those before it");
    }
    bare->states = recording->timed->states;
    bare->denominator = recording->timed->denominator;
    return true;
}

bool replay_recording(Recording *recording)
{
    const char *objection = check_claim(recording->trace);
    recording->has_step = !objection;
    if (objection)
        return recording_fail(recording, "%s", objection);
    if (!recording->has_delays && !find_delays(recording))
        return false;
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < recording->claims->len; i++) {
        const Claim *claim = &g_array_index(recording->claims, Claim, i);
        if (claim->kind == CLAIM_VARIABLE)
            g_hash_table_add(kept, (void *)g_array_index(recording->slots, Slot, claim->subject).variable);
    }
    for (const Variable *carried; (carried = attempt_replay(recording, kept));)
        if (!g_hash_table_add(kept, (void *)carried))
            return recording_fail(recording, "%s has no value", carried->name);
    return !recording->problem;
}
