#include "replay/loop.h"

#include "analysis/clock_bounds.h"
#include "replay/format.h"

LoopStart loop_begin(Concrete *concrete)
{
    LoopStart start = {concrete_save(concrete), false};
    concrete_mark(concrete);
    return start;
}

void loop_note_delay(LoopStart *start, const Concrete *concrete, int64_t delay)
{
    for (int clock = 1; clock < concrete->clock_count && delay > 0; clock++)
        start->stops_clock |=
            concrete->clocks[clock].stopped && !network_clock(concrete->network, clock)->hybrid;
}

typedef struct {
    Concrete *concrete;
    const LoopStart *start;
    int64_t *limits;       /* by clock: the largest constant that it can still meet, or NO_BOUND */
    const char *different; /* the name of something in which the two states differ */
} Comparison;

static void compare_slot(const Variable *variable, const char *name, int address, void *user)
{
    Comparison *comparison = user;
    const Concrete *concrete = comparison->concrete;
    if (!comparison->different && !concrete->relevance.left_out[variable->number] &&
        concrete->machine.memory[address] != comparison->start->state.memory[address])
        comparison->different = arena_printf(concrete->arena, "%s", name);
}

static void compare_discrete_parts(Comparison *comparison)
{
    const Concrete *concrete = comparison->concrete;
    for (int index = 0; index < concrete->process_count && !comparison->different; index++) {
        const Process *process = network_process(concrete->network, index);
        if (concrete_location_number(concrete, index) !=
            comparison->start->state.memory[process->location->address])
            comparison->different = arena_printf(concrete->arena, "the location of %s", process->name);
    }
    format_visit_slots(concrete->network, compare_slot, comparison);
}

/* A bound that varies counts with the values that it has had in the loop: each round sees the same ones. */
static ClockBounds find_bounds(Concrete *concrete, Expression *formula)
{
    g_autoptr(GHashTable) presumed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < concrete->program.probes->len; i++) {
        Probe probe = g_array_index(concrete->program.probes, Probe, i);
        presumption_holds(probe.test, &concrete->machine.memory[probe.address], presumed, true);
    }
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    if (formula)
        g_ptr_array_add(formulas, formula);
    return compute_clock_bounds(
        concrete->arena, concrete->network,
        &(BoundsRequest){.formulas = formulas, .symmetric = true, .presumed = presumed});
}

static int64_t *limits_of_state(Concrete *concrete, const ClockBounds *bounds)
{
    int64_t *limits = ARENA_ARRAY(concrete->arena, int64_t, concrete->clock_count);
    for (int clock = 0; clock < concrete->clock_count; clock++)
        limits[clock] = bounds->always[clock].upper;
    for (int process = 0; process < concrete->process_count; process++) {
        const ProcessBounds *own = &bounds->processes[process];
        size_t row = (size_t)concrete_location_number(concrete, process) * (size_t)own->clock_count;
        for (int i = 0; i < own->clock_count; i++)
            limits[own->clocks[i]] = MAX(limits[own->clocks[i]], own->bounds[row + i].upper);
    }
    return limits;
}

static bool is_within_limit(const Comparison *comparison, const ClockState *clocks, int clock)
{
    return clocks[clock].value <= (Moment)comparison->limits[clock] * comparison->concrete->denominator;
}

/* The tightest bound with a whole constant that the difference satisfies. */
static Moment tightest_bound(const Comparison *comparison, const ClockState *clocks, int plus, int minus)
{
    Moment difference = (Moment)clocks[plus].value - clocks[minus].value;
    int64_t unit = comparison->concrete->denominator;
    return difference % unit == 0 ? 2 * (difference / unit) + 1 : 2 * (difference / unit + (difference > 0));
}

/* Two clocks within their limits have the same whole parts and order of fractions if the tightest bounds on
 * them and on their difference agree. A stopwatch breaks the bisimulation, and then only equal values do. */
static bool clock_agrees(const Comparison *comparison, int clock)
{
    const ClockState *first = comparison->start->state.clocks, *last = comparison->concrete->clocks;
    if (comparison->limits[clock] == NO_BOUND)
        return true;
    if (first[clock].unknown || last[clock].unknown)
        return false;
    if (!is_within_limit(comparison, first, clock) && !is_within_limit(comparison, last, clock))
        return true;
    for (int other = 0; other < clock; other++)
        if ((other == 0 || is_within_limit(comparison, first, other)) &&
            tightest_bound(comparison, first, clock, other) != tightest_bound(comparison, last, clock, other))
            return false;
    return !comparison->start->stops_clock || first[clock].value == last[clock].value;
}

/* How many of the diagonal's bounds the difference violates. */
static Moment side_of(const Comparison *comparison, const ClockState *clocks, const Diagonal *diagonal)
{
    if (comparison->start->stops_clock)
        return (Moment)clocks[diagonal->plus].value - clocks[diagonal->minus].value;
    Moment tightest = tightest_bound(comparison, clocks, diagonal->plus, diagonal->minus);
    return (CLAMP(tightest, diagonal->least, diagonal->most + 1) - diagonal->least + diagonal->stride - 1) /
           diagonal->stride;
}

static const char *clock_name(const Concrete *concrete, int clock)
{
    return network_clock(concrete->network, clock)->name;
}

static void compare_clocks(Comparison *comparison, const ClockBounds *bounds)
{
    Concrete *concrete = comparison->concrete;
    for (int clock = 1; clock < concrete->clock_count && !comparison->different; clock++)
        if (!clock_agrees(comparison, clock))
            comparison->different =
                arena_printf(concrete->arena, "the region of %s", clock_name(concrete, clock));
    for (int i = 0; i < bounds->diagonal_count && !comparison->different; i++) {
        const Diagonal *diagonal = &bounds->diagonals[i];
        if (comparison->limits[diagonal->plus] != NO_BOUND &&
            comparison->limits[diagonal->minus] != NO_BOUND &&
            side_of(comparison, comparison->start->state.clocks, diagonal) !=
                side_of(comparison, concrete->clocks, diagonal))
            comparison->different =
                arena_printf(concrete->arena, "a test of %s - %s", clock_name(concrete, diagonal->plus),
                             clock_name(concrete, diagonal->minus));
    }
}

/* A value that is handed from round to round within the limits only grows, so the rounds must shrink. */
static bool holds_time_back(const Comparison *comparison, int clock)
{
    const Concrete *concrete = comparison->concrete;
    for (int round = 0; round < concrete->clock_count; round++) {
        if (clock == 0 || !is_within_limit(comparison, concrete->clocks, clock))
            return false;
        clock = concrete->clocks[clock].ancestor;
    }
    return true;
}

const char *loop_objection(Concrete *concrete, const LoopStart *start, Expression *formula, bool diverges)
{
    ClockBounds bounds = find_bounds(concrete, formula);
    if (bounds.undecidable.source)
        return "regions do not tell whether the loop repeats: a clock in a difference is copied with a shift";
    Comparison comparison = {concrete, start, limits_of_state(concrete, &bounds), NULL};
    compare_discrete_parts(&comparison);
    compare_clocks(&comparison, &bounds);
    if (comparison.different)
        return arena_printf(concrete->arena, "the loop does not close: its two ends differ in %s",
                            comparison.different);
    for (int clock = 1; diverges && !start->stops_clock && clock < concrete->clock_count; clock++)
        if (holds_time_back(&comparison, clock))
            return arena_printf(concrete->arena, "time cannot diverge in the loop: it never resets %s",
                                clock_name(concrete, clock));
    return NULL;
}
