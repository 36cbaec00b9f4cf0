/* From a path to a trace: take it again, choose where it ends, and schedule it.
 *
 * The zones of a trace are over all clocks. Where those would be too large, or a clock stops, a finite run is
 * taken with only the clocks that matter, and its trace has values but no zones. */
#include "trace/trace.h"

#include "search/path.h"
#include "trace/lasso.h"

/* A loop is unrolled until two of its laps start alike, which nearly always takes one or two. */
enum { MOST_UNROLLED_LEGS = 1 << 17 };

/* Zones that nobody has asked for are worth no more than this. */
enum { CHEAP_BYTES = 128 << 20 };

enum { PINNINGS_TRIED = 40 };

typedef struct {
    const Path *path;
    const Query *query;
    ZonalTrace *trace;
    size_t steps_taken;
    Retracing retracing;
    GPtrArray *legs;
    Schedule schedule;
    size_t loop_leg;
    const char *limit; /* that the last search has reached */
} Making;

ZonalTrace *trace_new(const Network *network)
{
    Arena *arena = arena_new();
    ZonalTrace *trace = ARENA_NEW(arena, ZonalTrace);
    *trace = (ZonalTrace){arena, network, .clocks = ARENA_ARRAY(arena, int, network->clocks->len),
                          .inexact = ARENA_ARRAY(arena, bool, network->clocks->len), .denominator = 1};
    for (int clock = 0; clock < (int)network->clocks->len; clock++)
        if (!network_clock(network, clock)->hybrid)
            trace->clocks[trace->clock_count++] = clock;
    return trace;
}

void trace_free(ZonalTrace *trace)
{
    arena_free(trace->arena);
}

/* Tries, on the loaded state, all that a search may have been doing when it failed. */
static Federation *failing_part(const Making *making, Search *search)
{
    Explorer *explorer = search->explorer;
    Batch batch = {0};
    explorer_expand(explorer, &batch);
    batch_clear(&batch);
    Federation *region = NULL;
    if (making->query && !explorer_failure(explorer))
        region = explorer_region(explorer, search_formula(search, making->query->predicate.holds));
    for (int value = 0; region && value < (int)search->needs.values->len; value++)
        explorer_value(explorer, value);
    const Failure *failure = explorer_failure(explorer);
    Federation *part = NULL;
    if (failure && failure->kind == FAILURE_ERROR) {
        const Federation *where = failure->zone ? failure->zone : region ? region : explorer_zone(explorer);
        part = federation_intersect(federation_copy(where), explorer_zone(explorer));
        explorer_forget_failure(explorer);
    }
    federation_release(region);
    return part;
}

/* Where in the leg the trace can end. */
static Federation *ending_part(const Making *making, Search *search, const Leg *leg)
{
    Federation *part = NULL;
    PathEnd end = making->trace->end;
    explorer_load(search->explorer, leg->state);
    if (end == END_ERROR)
        return failing_part(making, search);
    if (end == END_GOAL && search->purpose.goal)
        return explorer_region(search->explorer, search_formula(search, search->purpose.goal));
    if (end == END_GOAL || end == END_LOOP)
        return matrix_copy(leg->zone);
    Ending ending = explorer_ending(search->explorer, &part);
    if (ending == (end == END_IDLE ? ENDING_IDLE : ENDING_TIME_LOCK))
        return part;
    federation_release(part);
    return NULL;
}

static void list_legs(Making *making, Leg *last)
{
    guint count = 0;
    for (const Leg *leg = last; leg; leg = leg->earlier)
        count++;
    g_ptr_array_set_size(making->legs, (int)count);
    for (Leg *leg = last; leg; leg = leg->earlier)
        making->legs->pdata[--count] = leg;
}

/* For the fastest trace: keeps what is reached at `time`, or within 1 of it if that is not attained. */
static bool is_in_time(Matrix *goal, int64_t time)
{
    return matrix_constrain(goal, &(Cut){goal->rows - 1, 0, time + 1}, 1);
}

static bool schedule_to_end(Making *making, Search *search, bool whole)
{
    g_autoptr(GPtrArray) goals = g_ptr_array_new_with_free_func((GDestroyNotify)federation_release);
    int64_t best_time = INT64_MAX;
    FOR_EACH (leg, making->retracing.outcomes) {
        g_ptr_array_add(goals, ending_part(making, search, leg));
        for (const Matrix *goal = goals->pdata[goals->len - 1]; goal && search->purpose.fastest;
             goal = goal->next)
            best_time = MIN(best_time, earliest_time(goal));
    }
    making->trace->approaches = making->path->approaches || (search->purpose.fastest && best_time & 1);
    guint index = 0;
    for (Leg *leg = making->retracing.outcomes; leg && search_is_sound(search); leg = leg->next) {
        list_legs(making, leg);
        for (Matrix *goal = goals->pdata[index++]; goal; goal = goal->next)
            if ((!search->purpose.fastest || is_in_time(goal, best_time)) &&
                schedule_find(&making->schedule, &making->retracing, (Leg *const *)making->legs->pdata,
                              making->legs->len, goal, whole))
                return true;
    }
    return false;
}

/* With all clocks, an error may bar the way before the one that the search met. The trace then ends there. */
static bool take_steps(Making *making, guint first)
{
    Retracing *retracing = &making->retracing;
    const GArray *steps = making->path->steps;
    for (making->steps_taken = first; making->steps_taken < steps->len; making->steps_taken++) {
        Leg *reached = retracing->outcomes;
        if (retracing_take(retracing, making->path, &g_array_index(steps, PathStep, making->steps_taken)))
            continue;
        if (making->path->end != END_ERROR || retracing->outcomes)
            return false;
        retracing->outcomes = reached;
        break;
    }
    return retracing->is_exact;
}

/* Laps may differ in variables that the search has found to be dead. */
static bool have_same_key(const Search *search, const Leg *left, const Leg *right)
{
    return memcmp(left->state->key, right->state->key,
                  sizeof(uint32_t) * (size_t)search->system->layout.words) == 0;
}

/* Cuts the legs off where one that is a whole number of laps after `first` arrives like an earlier one. */
static bool close_loop(Making *making, Search *search, size_t first, size_t lap)
{
    enum { LOOK_BACK = 64 };
    const ZonalTrace *trace = making->trace;
    explorer_load(search->explorer, ((const Leg *)making->legs->pdata[first])->state);
    for (size_t last = first + lap; last < making->legs->len; last += lap)
        for (size_t back = 1; back <= LOOK_BACK && back * lap <= last - first; back++)
            if (have_same_key(search, making->legs->pdata[last - back * lap], making->legs->pdata[last]) &&
                legs_close_loop(search, &making->schedule, trace->clocks, trace->clock_count,
                                last - back * lap, last)) {
                making->loop_leg = last - back * lap;
                making->schedule.times[last + 1] = making->schedule.times[last];
                g_ptr_array_set_size(making->legs, (int)last + 1);
                return true;
            }
    return false;
}

/* Leg k follows step k - 1. The loop is entered at the arrival of an action. */
static bool schedule_loop(Making *making, Search *search, size_t first_leg)
{
    const Path *path = making->path;
    size_t lap = path->steps->len - path->loop_start;
    for (size_t laps = 1;; laps *= 2) {
        for (int whole = 1; whole >= 0; whole--)
            if (schedule_to_end(making, search, whole) && close_loop(making, search, first_leg, lap))
                return true;
        for (size_t more = 0; more < laps; more++)
            if (laps * lap > MAX(MOST_UNROLLED_LEGS, 2 * lap) || !take_steps(making, path->loop_start))
                return false;
    }
}

static bool schedule(Making *making, Search *search)
{
    const Path *path = making->path;
    for (size_t leg = path->loop_start; path->end == END_LOOP && leg <= path->steps->len; leg++)
        if (leg > 0 && g_array_index(path->steps, PathStep, leg - 1).kind == STEP_ACTION &&
            (leg > path->loop_start ||
             g_array_index(path->steps, PathStep, path->steps->len - 1).kind == STEP_ACTION))
            return schedule_loop(making, search, leg);
    /* A loop of ticks alone is idling. */
    making->trace->end = path->end == END_LOOP ? END_IDLE : path->end;
    return schedule_to_end(making, search, true) || schedule_to_end(making, search, false);
}

static const Bound *bounds_of(const ZonalTrace *trace, const Matrix *zone)
{
    int count = trace->clock_count;
    Bound *bounds = ARENA_ARRAY(trace->arena, Bound, count * count);
    for (int row = 0; row < count; row++)
        for (int column = 0; column < count; column++)
            bounds[row * count + column] = matrix_get(zone, row, column);
    return bounds;
}

static void describe_zones(const ZonalTrace *trace, const Leg *leg, TraceState *state)
{
    state->stable_zone = bounds_of(trace, leg->stable);
    if (leg->step && leg->step->kind != STEP_ACTION)
        return;
    state->zone = bounds_of(trace, leg->zone);
    state->frozen = leg->frozen;
    if (!leg->step)
        return;
    state->departure = bounds_of(trace, leg->departure);
    state->origins = arena_copy(trace->arena, leg->origins, sizeof(ClockOrigin) * (size_t)trace->clock_count);
}

static void describe_arrival(const Making *making, Explorer *explorer, size_t index, TraceState *state)
{
    const ZonalTrace *trace = making->trace;
    const Leg *leg = making->legs->pdata[index];
    const Schedule *times = &making->schedule;
    explorer_load(explorer, leg->state);
    state->memory =
        arena_copy(trace->arena, explorer_memory(explorer), trace->network->memory->len * sizeof(int32_t));
    state->values = arena_copy(trace->arena, &times->values[index * times->width],
                               sizeof(int64_t) * (size_t)trace->clock_count);
    state->stopped = arena_copy(trace->arena, leg->stopped, sizeof(bool) * (size_t)trace->clock_count);
    state->time = times->times[index];
    if (!leg->step)
        return;
    state->edge_count = (int)leg->step->edge_count;
    state->edges = arena_copy(trace->arena, &making->path->edges->pdata[leg->step->first_edge],
                              sizeof(const Edge *) * leg->step->edge_count);
}

/* Ticks and the premise are no steps of the model, so their legs join the state before them. */
static void describe_states(const Making *making, Search *search)
{
    ZonalTrace *trace = making->trace;
    const int64_t *times = making->schedule.times;
    trace->left_out = arena_copy(trace->arena, search->system->left_out, trace->network->variables->len);
    trace->denominator = making->schedule.denominator;
    trace->states = ARENA_ARRAY(trace->arena, TraceState, making->legs->len);
    for (size_t index = 0; index < making->legs->len; index++) {
        const Leg *leg = making->legs->pdata[index];
        if (!leg->step || leg->step->kind == STEP_ACTION)
            describe_arrival(making, search->explorer, index, &trace->states[trace->state_count++]);
        TraceState *state = &trace->states[trace->state_count - 1];
        state->delay = times[index + 1] - state->time;
        if (search->needs.all_clocks)
            describe_zones(trace, leg, state);
        if (leg->step && leg->step->kind == STEP_PREMISE) {
            trace->premise_state = trace->state_count - 1;
            trace->premise_delay = times[index] - state->time;
        }
        if (index == making->loop_leg)
            trace->loop_start = trace->state_count - 1;
    }
}

/* Returns whether another pinning might fare better. */
static bool try_pinning(Making *making, Search *search, uint32_t pinning)
{
    making->trace->end = making->path->end;
    retracing_init(&making->retracing, search, pinning);
    /* A loop closes by regions, and those depend on the clock bounds. */
    bool scheduled = take_steps(making, 0) && schedule(making, search);
    if (making->path->end == END_LOOP ? search_is_conclusive(search) && scheduled
                                      : search_is_sound(search) && scheduled)
        describe_states(making, search);
    bool stops_clocks = making->retracing.stops_clocks;
    retracing_clear(&making->retracing);
    return stops_clocks && making->trace->state_count == 0 && search_is_sound(search);
}

/* Pinning loses runs, perhaps the fastest among them. */
static void attempt_trace(Search *search, void *user)
{
    Making *making = user;
    bool pins = !search->needs.all_clocks && !search->purpose.fastest;
    bool again = try_pinning(making, search, pins ? making->path->pinning : 0) && pins;
    for (uint32_t pinning = 1; again && pinning <= PINNINGS_TRIED; pinning++)
        again = try_pinning(making, search, pinning);
}

static void fill_trace(Making *making, const ZonalOptions *options, bool with_zones)
{
    Search search;
    search_init(&search, making->trace->network, options);
    search_set_purpose(&search, making->path->purpose);
    search.needs.all_clocks = with_zones;
    search.needs.symmetric = true;
    for (int i = 0; making->query && i < making->query->measure_count; i++) {
        search_add_value(&search, making->query->measures[i].clock);
        search_add_value(&search, making->query->measures[i].amount);
    }
    if (making->query && making->path->end == END_ERROR)
        search_add_formula(&search, making->query->predicate.holds);
    search_run(&search, attempt_trace, making);
    making->limit = search_limit_reached(&search);
    search_clear(&search);
}

static bool zones_are_affordable(const Network *network, const ZonalOptions *options, const Path *path)
{
    size_t limit = options->memory_limit ? options->memory_limit : budget_default_limit();
    return retracing_bytes(network, path->steps->len + 1, network->clocks->len) <
           (options->trace_zones ? limit : MIN(limit, CHEAP_BYTES));
}

static ZonalTrace *make_trace(const Network *network, const ZonalOptions *options, Making *making)
{
    const Path *path = making->path;
    making->trace = trace_new(network);
    making->legs = g_ptr_array_new();
    bool needs_zones = path->end != END_GOAL && path->end != END_ERROR;
    if (needs_zones || zones_are_affordable(network, options, path))
        fill_trace(making, options, true);
    if (!needs_zones && making->trace->state_count == 0)
        fill_trace(making, options, false);
    g_ptr_array_unref(making->legs);
    if (making->trace->state_count == 0)
        g_clear_pointer(&making->trace, trace_free);
    return making->trace;
}

ZonalTrace *trace_build(const Network *network, const ZonalOptions *options, const Question *question,
                        const char **no_trace)
{
    const Answer *answer = &question->answer;
    Making making = {answer->path, .query = question->query};
    ZonalTrace *trace = make_trace(network, options, &making);
    if (!trace) {
        *no_trace = making.limit                  ? making.limit
                    : network_sets_rates(network) ? "the run stops a clock, or gives it another rate"
                                                  : "its loop is too long to close";
        return NULL;
    }
    trace->query = question->query;
    trace->verdict = answer->verdict;
    trace->non_zeno = options->non_zeno;
    trace->value =
        answer->values ? arena_printf(trace->arena, "%s", (const char *)answer->values->pdata[0]) : NULL;
    return trace;
}

ZonalTrace *trace_from_path(const Network *network, const ZonalOptions *options, const Path *path)
{
    return make_trace(network, options, &(Making){.path = path});
}

ZonalTrace *trace_from_edges(const Network *network, const GPtrArray *edges, const GArray *step_ends,
                             size_t memory_limit, size_t *failed_step)
{
    Path *path = path_new((Purpose){0}, END_GOAL);
    for (guint step = 0, first = 0; step < step_ends->len; first = g_array_index(step_ends, guint, step++))
        path_append(path, STEP_ACTION, (const Edge *const *)&edges->pdata[first],
                    g_array_index(step_ends, guint, step) - first);
    Making making = {.path = path};
    ZonalTrace *trace =
        make_trace(network, &(ZonalOptions){.trace_zones = true, .memory_limit = memory_limit}, &making);
    *failed_step = making.steps_taken;
    path_free(path);
    return trace;
}
