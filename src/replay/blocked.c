#include "replay/blocked.h"

#include "replay/conditions.h"
#include "replay/delays.h"

#include <string.h>

/* The last test that an edge passes on its way to firing. */
typedef enum {
    STAGE_NONE,
    STAGE_GUARD,
    STAGE_PARTNERS,
    STAGE_COMMITMENT,
    STAGE_INVARIANTS,
    STAGE_PRIORITY
} Stage;

static const char *const reasons[] = {
    [HINDRANCE_DATA] = "its guard is false",
    [HINDRANCE_INEXACT_CLOCK] = "its guard tests a clock that has no exact value",
    [HINDRANCE_TOO_EARLY] = "time cannot pass until its clock guard holds",
    [HINDRANCE_TOO_LATE] = "its clock guard can no longer hold",
    [HINDRANCE_NO_RECEIVER] = "no process can receive",
    [HINDRANCE_NO_SENDER] = "no process can send",
    [HINDRANCE_COMMITMENT] = "another process is in a committed location",
    [HINDRANCE_INVARIANT] = "an invariant would not hold afterwards",
    [HINDRANCE_PRIORITY] = "a transition of higher priority is enabled whenever it is",
};

typedef struct {
    Stage stage;
    Whereabouts violated;
} Progress;

static Progress progress_of(GHashTable *stages, const Edge *edge)
{
    const Progress *progress = g_hash_table_lookup(stages, edge);
    return progress ? *progress : (Progress){.stage = STAGE_NONE};
}

static void reach_stage(GHashTable *stages, const Edge *edge, Progress progress)
{
    if (progress.stage > progress_of(stages, edge).stage)
        g_hash_table_insert(stages, (void *)edge, g_memdup2(&progress, sizeof progress));
}

static bool guard_holds(Concrete *concrete, const Edge *edge)
{
    return condition_truth(concrete, concrete_edge_code(concrete, edge)->guard) == TRUTH_TRUE;
}

static bool note_transition(Concrete *concrete, const Transition *transition, void *stages)
{
    Progress progress = {.stage = STAGE_PARTNERS};
    if (respects_commitment(concrete, transition))
        progress.stage = transition_outcome(concrete, transition, &progress.violated) == TRUTH_FALSE
                             ? STAGE_COMMITMENT
                         : find_higher_priority(concrete, transition) ? STAGE_INVARIANTS
                                                                      : STAGE_PRIORITY;
    for (int i = 0; i < transition->count; i++)
        reach_stage(stages, transition->edges[i], progress);
    return true;
}

static bool note_phase(Concrete *concrete, void *stages)
{
    for (int process = 0; process < concrete->process_count; process++)
        for (const Edge *edge = first_outgoing(concrete, process); edge < end_of_outgoing(concrete, process);
             edge++)
            reach_stage(stages, edge,
                        (Progress){.stage = guard_holds(concrete, edge) ? STAGE_GUARD : STAGE_NONE});
    return visit_transitions_now(concrete, COMMITMENT_IGNORED, note_transition, stages);
}

static Hindrance explain_guard(Concrete *concrete, const Edge *edge)
{
    concrete->ignores_clocks = true;
    bool data_allows = guard_holds(concrete, edge), later = false;
    concrete->ignores_clocks = false;
    if (!data_allows)
        return HINDRANCE_DATA;
    for (; concrete->now != MOMENT_NEVER && !later; concrete->now = concrete->next_change) {
        concrete->next_change = MOMENT_NEVER;
        later = guard_holds(concrete, edge);
    }
    concrete->now = 0;
    return later ? HINDRANCE_TOO_EARLY : HINDRANCE_TOO_LATE;
}

static bool meets_obstacle(Concrete *concrete, const Edge *edge, bool ignores_clocks)
{
    const char *earlier = g_steal_pointer(&concrete->obstacle);
    concrete->ignores_clocks = ignores_clocks;
    guard_holds(concrete, edge);
    concrete->ignores_clocks = false;
    bool meets = concrete->obstacle != NULL;
    concrete->obstacle = earlier;
    return meets;
}

static Hindrance explain(Concrete *concrete, const Edge *edge, Stage stage)
{
    if (meets_obstacle(concrete, edge, false) && !meets_obstacle(concrete, edge, true))
        return HINDRANCE_INEXACT_CLOCK;
    switch (stage) {
    case STAGE_NONE: return explain_guard(concrete, edge);
    case STAGE_GUARD: return edge->sync == SYNC_SEND ? HINDRANCE_NO_RECEIVER : HINDRANCE_NO_SENDER;
    case STAGE_PARTNERS: return HINDRANCE_COMMITMENT;
    case STAGE_COMMITMENT: return HINDRANCE_INVARIANT;
    case STAGE_INVARIANTS: return HINDRANCE_PRIORITY;
    default: return HINDRANCE_NONE;
    }
}

void explain_outgoing_edges(Concrete *concrete, GArray *blocked)
{
    g_autoptr(GHashTable) stages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    scan_delay(concrete, MOMENT_NEVER, note_phase, stages);
    for (int process = 0; process < concrete->process_count; process++)
        for (const Edge *edge = first_outgoing(concrete, process); edge < end_of_outgoing(concrete, process);
             edge++) {
            Progress progress = progress_of(stages, edge);
            Hindrance hindrance = explain(concrete, edge, progress.stage);
            g_array_append_val(blocked,
                               ((BlockedEdge){edge, hindrance, reasons[hindrance], progress.violated}));
        }
}

/* A query that is added after the trace was made lengthens the network's memory and its list of variables,
 * but never by a part of the state. */
static GHashTable *variables_held(const ZonalTrace *trace)
{
    GHashTable *held = g_hash_table_new(NULL, NULL);
    for (int number = 0; number < (int)trace->network->variables->len; number++)
        if (network_variable(trace->network, number)->storage == STORAGE_STATE && !trace->left_out[number])
            g_hash_table_add(held, trace->network->variables->pdata[number]);
    return held;
}

static void load_last_state(Concrete *concrete, const ZonalTrace *trace)
{
    const TraceState *last = &trace->states[trace->state_count - 1];
    for (int number = 0; number < (int)trace->network->variables->len; number++) {
        const Variable *variable = network_variable(trace->network, number);
        if (variable->storage == STORAGE_STATE)
            memcpy(&concrete->machine.memory[variable->address], &last->memory[variable->address],
                   (size_t)variable->type->slots * sizeof(int32_t));
    }
    for (int clock = 0; clock < concrete->clock_count; clock++)
        concrete->clocks[clock].unknown = true;
    for (int position = 0; position < trace->clock_count; position++)
        concrete->clocks[trace->clocks[position]] =
            (ClockState){last->values[position], .unknown = trace->inexact[position]};
    invariants_on_arrival(concrete, &(int){0});
    concrete_advance(concrete, last->delay);
}

GArray *trace_blocked_edges(const ZonalTrace *trace)
{
    GArray *blocked = g_array_new(FALSE, FALSE, sizeof(BlockedEdge));
    if (trace->end == END_ERROR || trace->end == END_LOOP)
        return blocked;
    g_autoptr(GHashTable) kept = variables_held(trace);
    g_autoptr(Concrete) concrete = concrete_new(trace->network, NULL, kept, trace->denominator);
    load_last_state(concrete, trace);
    if (is_deadlocked(concrete) && !concrete->obstacle)
        explain_outgoing_edges(concrete, blocked);
    return blocked;
}
