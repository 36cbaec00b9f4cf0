/* An explorer's life, its failures, and access to the loaded state. */
#include "graph/internal.h"

#include <string.h>

static View view_new(Arena *arena, int clocks)
{
    return (View){ARENA_ARRAY(arena, int, clocks), ARENA_ARRAY(arena, int, clocks), NULL};
}

static Shape shape_new(Arena *arena, int clocks)
{
    return (Shape){{0, ARENA_ARRAY(arena, int, clocks)},
                   {0, ARENA_ARRAY(arena, int, clocks)},
                   view_new(arena, clocks),
                   ARENA_ARRAY(arena, Cut, clocks),
                   0};
}

static void allocate_tables(Explorer *explorer)
{
    Arena *arena = explorer->arena;
    const System *system = explorer->system;
    int clocks = system->clock_count, processes = system->process_count;
    explorer->clock_words = (int)bits_words((size_t)clocks);
    explorer->process_words = (int)bits_words((size_t)processes);
    explorer->nodes = ARENA_ARRAY(arena, const Node *, processes);
    explorer->moves = ARENA_ARRAY(arena, const Move *, processes + 2);
    explorer->lower = ARENA_ARRAY(arena, int64_t, clocks);
    explorer->upper = ARENA_ARRAY(arena, int64_t, clocks);
    explorer->capped[0] = ARENA_ARRAY(arena, int64_t, clocks);
    explorer->capped[1] = ARENA_ARRAY(arena, int64_t, clocks);
    explorer->ceiling = ARENA_ARRAY(arena, Bound, clocks);
    explorer->has_row = ARENA_ARRAY(arena, uint64_t, explorer->clock_words);
    explorer->has_column = ARENA_ARRAY(arena, uint64_t, explorer->clock_words);
    explorer->runs_invariant = ARENA_ARRAY(arena, uint64_t, explorer->process_words);
    explorer->sends_urgently = ARENA_ARRAY(arena, uint64_t, explorer->process_words);
    explorer->key = ARENA_ARRAY(arena, uint32_t, system->layout.words);
    explorer->next_key = ARENA_ARRAY(arena, uint32_t, system->layout.words);
    explorer->source = shape_new(arena, clocks);
    explorer->moved = shape_new(arena, clocks);
    explorer->has_moves = ARENA_ARRAY(arena, uint64_t, explorer->process_words);
    explorer->is_committed = ARENA_ARRAY(arena, uint64_t, explorer->process_words);
    explorer->memos = ARENA_ARRAY(arena, Memo, system->varying_receivers);
    explorer->before = view_new(arena, clocks);
    explorer->flow_ceilings = ARENA_ARRAY(arena, Cut, clocks);
    explorer->ceiling_of_row = ARENA_ARRAY(arena, int, clocks);
    explorer->flow_stopped = ARENA_ARRAY(arena, uint64_t, explorer->clock_words);
}

Explorer *explorer_new(const System *system)
{
    Arena *arena = arena_new();
    Explorer *explorer = ARENA_NEW(arena, Explorer);
    *explorer = (Explorer){arena, system, .zones = &explorer->own_zones, .avoided = NO_CODE};
    explorer->own_zones.kernels = system->kernels;
    const GArray *memory = system->program.memory;
    machine_init(&explorer->machine, &system->program,
                 arena_copy(arena, memory->data, memory->len * sizeof(int32_t)), memory->len,
                 system->clock_count);
    allocate_tables(explorer);
    explorer->before.origins = explorer->machine.origins;
    explorer->offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    explorer->offered = g_array_new(FALSE, FALSE, sizeof(Constraint));
    discrete_init(explorer);
    size_t key_bytes = sizeof(uint32_t) * (size_t)system->layout.words;
    explorer->initial = arena_allocate(arena, sizeof(State) + key_bytes);
    memcpy(explorer->initial->key, explorer->key, key_bytes);
    return explorer;
}

void explorer_free(Explorer *explorer)
{
    if (explorer->inspector)
        explorer_free(explorer->inspector);
    explorer_forget_failure(explorer);
    federation_release(explorer->zone);
    zone_context_clear(&explorer->own_zones);
    machine_clear(&explorer->machine);
    g_array_unref(explorer->offers);
    g_array_unref(explorer->offered);
    arena_free(explorer->arena);
}

void explorer_watch(Explorer *explorer, ZoneWatch *watch, void *user)
{
    explorer->zones->watch = watch;
    explorer->zones->watch_user = user;
}

bool fail_with(Explorer *explorer, FailureKind kind, Span span, const char *message)
{
    if (explorer->failure.kind == FAILURE_NONE)
        explorer->failure = (Failure){kind,
                                      span,
                                      g_strdup(message),
                                      explorer->tried ? explorer->tried->edge : NULL,
                                      .approximate = explorer->approximate,
                                      explorer->state ? explorer->state->ticket : 0};
    return false;
}

void locate_failure(Explorer *explorer, const Matrix *zone)
{
    federation_release(explorer->failure.zone);
    explorer->failure.zone = matrix_copy(zone);
}

bool fail_with_fault(Explorer *explorer, const Fault *fault)
{
    static const FailureKind kinds[] = {[FAULT_ERROR] = FAILURE_ERROR,
                                        [FAULT_UNSUPPORTED] = FAILURE_UNSUPPORTED,
                                        [FAULT_STALE] = FAILURE_STALE};
    if (explorer->failure.kind != FAILURE_NONE)
        return false;
    const Expression *origin = fault_origin(&explorer->system->program, fault);
    g_autofree char *message = fault_message(&explorer->system->program, fault);
    fail_with(explorer, kinds[fault->kind], origin->span, message);
    explorer->failure.variable = fault->kind == FAULT_STALE ? origin->variable : NULL;
    return false;
}

/* An overflow spoils whatever else was concluded, so it comes first. */
const Failure *explorer_failure(Explorer *explorer)
{
    if (explorer->zones->overflowed)
        explorer->failure.kind = FAILURE_OVERFLOW;
    return explorer->failure.kind == FAILURE_NONE ? NULL : &explorer->failure;
}

void explorer_forget_failure(Explorer *explorer)
{
    g_free(explorer->failure.message);
    federation_release(explorer->failure.zone);
    explorer->failure = (Failure){0};
}

bool explorer_presumptions_hold(const Explorer *explorer, GHashTable *presumed, bool learn)
{
    const GArray *probes = explorer->system->program.probes;
    const int32_t *memory = explorer->machine.memory;
    bool hold = !explorer->inspector || explorer_presumptions_hold(explorer->inspector, presumed, learn);
    for (guint i = 0; i < probes->len; i++) {
        Probe probe = g_array_index(probes, Probe, i);
        hold &= presumption_holds(probe.test, &memory[probe.address], presumed, learn);
    }
    return hold;
}

uint64_t explorer_take_toil(Explorer *explorer)
{
    uint64_t toil = explorer->machine.toil;
    explorer->machine.toil = 0;
    return toil;
}

void explorer_copy_probes(const Explorer *explorer, int32_t *probes)
{
    const GArray *all = explorer->system->program.probes;
    for (guint i = 0; i < all->len; i++)
        memcpy(&probes[PROBE_SLOTS * i], &explorer->machine.memory[g_array_index(all, Probe, i).address],
               sizeof(int32_t) * PROBE_SLOTS);
}

void explorer_merge_probes(Explorer *explorer, const int32_t *probes)
{
    const GArray *all = explorer->system->program.probes;
    for (guint i = 0; i < all->len; i++)
        probe_merge(&explorer->machine.memory[g_array_index(all, Probe, i).address],
                    &probes[PROBE_SLOTS * i]);
}

void explorer_overflow(Explorer *explorer)
{
    explorer->zones->overflowed = true;
}

void explorer_absorb(Explorer *explorer, Explorer *other)
{
    g_autofree int32_t *probes = g_new(int32_t, PROBE_SLOTS * explorer->system->program.probes->len);
    explorer_copy_probes(other, probes);
    explorer_merge_probes(explorer, probes);
    explorer->zones->overflowed |= other->zones->overflowed;
    if (explorer->failure.kind != FAILURE_NONE)
        return;
    explorer->failure = other->failure;
    explorer->failure.message = g_steal_pointer(&other->failure.message);
    explorer->failure.zone = NULL;
    explorer_forget_failure(other);
}

void explorer_avoid(Explorer *explorer, int formula, bool tests_deadlock)
{
    explorer->avoided = formula == NO_CODE ? NO_CODE : explorer->system->formulas[formula];
    explorer->inspects = tests_deadlock;
    if (tests_deadlock && !explorer->inspector) {
        explorer->inspector = explorer_new(explorer->system);
        explorer->inspector->zones = explorer->zones;
    }
}

void explorer_use_timer(Explorer *explorer, Timer timer)
{
    explorer->timer = timer;
}

void explorer_observe(Explorer *explorer, StepObserver *observer, void *user)
{
    explorer->observer = observer;
    explorer->observer_user = user;
}

void explorer_load(Explorer *explorer, const State *state)
{
    if (explorer->zone)
        matrix_release(explorer->zone);
    explorer->zone = NULL;
    explorer->state = state;
    explorer->approximate = state->approximate;
    explorer->vague = false;
    load_key(explorer, state->key, state->timed);
}

const Matrix *explorer_zone(Explorer *explorer)
{
    const State *state = explorer->state;
    source_shape(explorer);
    if (!explorer->zone)
        explorer->zone =
            matrix_unpack(explorer->zones, state->rows, state->columns, state_zone(explorer->system, state));
    return explorer->zone;
}

bool explorer_is_approximate(const Explorer *explorer)
{
    return explorer->state->approximate || explorer->vague;
}

const int32_t *explorer_memory(const Explorer *explorer)
{
    return explorer->machine.memory;
}

int32_t explorer_value(Explorer *explorer, int value)
{
    explorer->tried = NULL;
    if (machine_run(&explorer->machine, explorer->system->values[value]) == OUTCOME_ACCEPTED)
        return explorer->machine.value;
    fail_with_fault(explorer, &explorer->machine.fault);
    return 0;
}

int explorer_row(Explorer *explorer, int clock)
{
    return bits_has(explorer->has_row, (size_t)clock) ? source_shape(explorer)->view.row_of[clock] : -1;
}

int explorer_column(Explorer *explorer, int clock)
{
    return bits_has(explorer->has_column, (size_t)clock) ? source_shape(explorer)->view.column_of[clock] : -1;
}

int64_t explorer_clock_bound(const Explorer *explorer, int clock)
{
    return MAX(explorer->lower[clock], explorer->upper[clock]);
}
