/* Taking one transition: updates, then the target's zone, then its delay. */
#include "graph/internal.h"

#include <assert.h>
#include <string.h>

static inline bool run_update(Explorer *explorer, int entry)
{
    return entry == NO_CODE || machine_run(&explorer->machine, entry) == OUTCOME_ACCEPTED;
}

static inline bool run_updates(Explorer *explorer)
{
    if (!run_update(explorer, explorer->system->before_update))
        return false;
    for (int i = 0; i < explorer->move_count; i++)
        if (!run_update(explorer, (explorer->tried = explorer->moves[i])->update))
            return false;
    return run_update(explorer, explorer->system->after_update);
}

/* Makes memory hold the target, and `before` say where each assigned clock's value comes from. Returns
 * whether the limits on clocks may have changed. */
static inline bool enter_target(Explorer *explorer)
{
    const Machine *machine = &explorer->machine;
    bool moved = explorer->move_count == 0;
    for (int i = 0; i < explorer->move_count; i++)
        if (explorer->moves[i]->source != explorer->moves[i]->target)
            moved |= set_location(explorer, explorer->moves[i]->process, explorer->moves[i]->target);
    for (int i = 0; i < machine->assigned_count; i++) {
        int clock = machine->assigned[i], source = MAX(machine->origins[clock].source, 0);
        explorer->before.row_of[clock] = explorer->source.view.row_of[source];
        explorer->before.column_of[clock] = explorer->source.view.column_of[source];
    }
    return moved;
}

static inline void leave_target(Explorer *explorer)
{
    Machine *machine = &explorer->machine;
    for (int i = 0; i < explorer->move_count; i++)
        if (explorer->moves[i]->source != explorer->moves[i]->target)
            set_location(explorer, explorer->moves[i]->process, explorer->moves[i]->source);
    for (int i = 0; i < machine->assigned_count; i++) {
        int clock = machine->assigned[i];
        explorer->before.row_of[clock] = explorer->source.view.row_of[clock];
        explorer->before.column_of[clock] = explorer->source.view.column_of[clock];
    }
    machine_end_step(machine, true);
}

static bool add_amount(Explorer *explorer, Matrix *zone, int clock)
{
    ClockOrigin origin = explorer->machine.origins[clock];
    int row = bits_has(explorer->has_row, (size_t)clock) ? explorer->target->view.row_of[clock] : -1;
    int column = bits_has(explorer->has_column, (size_t)clock) ? explorer->target->view.column_of[clock] : -1;
    if (row < 0 && column < 0)
        return true;
    if (origin.source < 0)
        return fail_with_fault(explorer, &(Fault){FAULT_UNSUPPORTED, .instruction = (int)origin.amount});
    return matrix_shift(zone, row, column, origin.amount);
}

static inline Matrix *target_zone(Explorer *explorer, const Matrix *source)
{
    const Machine *machine = &explorer->machine;
    const Shape *shape = explorer->target;
    if (shape == &explorer->source && machine->assigned_count == 0)
        return matrix_copy(source);
    Matrix *zone = matrix_project(source, &shape->rows, explorer->before.row_of, &shape->columns,
                                  explorer->before.column_of);
    for (int i = 0; i < machine->assigned_count; i++) {
        ClockOrigin origin = machine->origins[machine->assigned[i]];
        if ((origin.amount != 0 || origin.source < 0) && !add_amount(explorer, zone, machine->assigned[i])) {
            matrix_release(zone);
            return NULL;
        }
    }
    return zone;
}

/* Of the discrete state in memory. Each value fits its field, since the code checks every store. */
static inline void write_key(Explorer *explorer, uint32_t *key)
{
    const System *system = explorer->system;
    const Machine *machine = &explorer->machine;
    for (int word = 0; word < system->layout.words; word++)
        key[word] = explorer->key[word];
    for (int i = 0; i < explorer->move_count; i++)
        if (explorer->moves[i]->source != explorer->moves[i]->target)
            key_put(key, system->automata[explorer->moves[i]->process].field, explorer->moves[i]->target);
    for (int i = 0; i < machine->write_count; i++) {
        const KeyField *field = system->layout.field_at[machine->writes[i].address];
        if (!field)
            continue;
        int32_t value = machine->memory[field->address];
        assert(key_fits(field, value));
        key_put(key, field, value);
    }
}

static void record_transition(Explorer *explorer, Successor *successor)
{
    GPtrArray *edges = explorer->batch->edges;
    successor->first_edge = (int)edges->len;
    successor->edge_count = explorer->move_count;
    for (int i = 0; i < explorer->move_count; i++)
        g_ptr_array_add(edges, (void *)explorer->moves[i]->edge);
}

static inline size_t outline_size(const Explorer *explorer, const Matrix *zone)
{
    size_t entries = (size_t)zone->rows * (size_t)zone->columns;
    return entries > 1 ? entries * (size_t)explorer->system->outlines->lane_bytes : 0;
}

static bool is_instant(const Explorer *explorer, const Matrix *zone)
{
    const Shape *shape = explorer->target;
    bool instant = explorer->frozen > 0;
    for (const Cut *ceiling = shape->ceilings; ceiling < shape->ceilings + shape->ceiling_count && !instant;
         ceiling++)
        instant = matrix_get(zone, ceiling->row, 0) == bound_make(-bound_value(ceiling->bound), true);
    return instant;
}

/* With everything but its key, zone and outline. */
static inline State *append_record(Explorer *explorer, const Matrix *zone, bool rested)
{
    size_t key_bytes = sizeof(uint32_t) * (size_t)explorer->system->layout.words;
    size_t bytes = padded(sizeof(State) + key_bytes + matrix_dense_bytes(zone));
    Successor *successor = batch_append(explorer->batch, bytes + outline_size(explorer, zone));
    successor->outline_bytes = (uint32_t)outline_size(explorer, zone);
    successor->parent = explorer->state->ticket;
    successor->ordinal = explorer->ordinal++;
    successor->is_tick = explorer->ticking;
    successor->resumed = false;
    successor->cause = explorer->move_count ? (uint16_t)explorer->moves[0]->serial : 0;
    if (explorer->batch->edges)
        record_transition(explorer, successor);
    State *state = batch_state(explorer->batch, successor);
    *state = (State){.bytes = (uint32_t)bytes,
                     .rows = (uint16_t)zone->rows,
                     .columns = (uint16_t)zone->columns,
                     .depth = explorer->state->depth + (explorer->move_count > 0),
                     .timed = explorer->timed,
                     .approximate = explorer->approximate,
                     .committed = (uint32_t)MIN(explorer->committed, 2),
                     .instant = explorer->marks_instants && is_instant(explorer, zone),
                     .rested = rested};
    return state;
}

static inline void append_state(Explorer *explorer, const Matrix *zone, bool rested)
{
    State *state = append_record(explorer, zone, rested);
    matrix_pack(state_zone(explorer->system, state), zone);
    write_outline(explorer, state, zone, explorer->target, explorer->upper, explorer->lower);
    write_key(explorer, state->key);
}

/* The loaded zone under the key of the target. Its outline is computed once for all such successors. */
static inline void append_same_zone(Explorer *explorer)
{
    const Matrix *zone = explorer->zone;
    const System *system = explorer->system;
    State *state = append_record(explorer, zone, explorer->state->rested);
    char *outline = (char *)state + state->bytes;
    memcpy(state_zone(system, state), state_zone(system, explorer->state), matrix_dense_bytes(zone));
    if (explorer->own_outline) {
        memcpy(outline, explorer->batch->data + explorer->own_outline, outline_size(explorer, zone));
    } else {
        write_outline(explorer, state, zone, explorer->target, explorer->upper, explorer->lower);
        explorer->own_outline = (size_t)(outline - explorer->batch->data);
    }
    write_key(explorer, state->key);
}

/* Where the avoided formula holds within `future`. Whether the target deadlocks is for a second explorer to
 * say, since this one is in the middle of a step. */
static Federation *avoided_part(Explorer *explorer, const Federation *future)
{
    if (!explorer->inspects)
        return region_of(explorer, &explorer->target->view, explorer->avoided, future);
    Explorer *inspector = explorer->inspector;
    write_key(explorer, explorer->next_key);
    inspector->timer = explorer->timer;
    inspector->state = explorer->state;
    inspector->approximate = explorer->approximate;
    load_key(inspector, explorer->next_key, explorer->timed);
    inspector->vague = false;
    Federation *part = avoided_region(inspector, &source_shape(inspector)->view, explorer->avoided, future);
    explorer->approximate |= inspector->vague;
    if (inspector->failure.kind != FAILURE_NONE) {
        explorer->failure = inspector->failure;
        inspector->failure = (Failure){0};
    }
    return part;
}

static Federation *delay_avoiding(Explorer *explorer, Flow *flow, Matrix *zone)
{
    Federation *future = flow_forward(explorer, explorer->target, flow, matrix_copy(zone));
    Federation *avoided = avoided_part(explorer, future);
    if (!avoided || (!avoided->next && !future->next && matrix_includes(avoided, future))) {
        federation_release(avoided ? future : NULL);
        federation_release(avoided);
        matrix_release(zone);
        return avoided ? NULL : future;
    }
    federation_release(future);
    flow->obstacles.walls = federation_unite(flow->obstacles.walls, avoided);
    return flow_forward(explorer, explorer->target, flow, zone);
}

static void tell_observer(Explorer *explorer, const Matrix *departure, const Matrix *arrival,
                          const Flow *flow, const Federation *zones)
{
    FOR_EACH (zone, zones)
        explorer->observer(
            &(StepDetail){explorer->moves, explorer->move_count, departure, explorer->machine.origins,
                          arrival, &flow->obstacles, flow->frozen, flow->stopped && !flow->frozen, zone,
                          explorer->move_count ? explorer->channel : -1, explorer->machine.constraints,
                          explorer->machine.constraint_count, explorer->source.view.row_of,
                          explorer->source.view.column_of, &explorer->target->rows,
                          &explorer->target->columns, flow->ceilings, flow->ceiling_count},
            explorer->observer_user);
}

/* Whether nothing but fixed ceilings and frozen locations bears on time in the discrete state in memory. */
static inline bool flow_is_plain(const Explorer *explorer)
{
    return explorer->special == 0 && explorer->avoided == NO_CODE && !explorer->observer;
}

static void arrive_by_flow(Explorer *explorer, const Matrix *source, Federation *zones)
{
    Flow flow = {0};
    if (flow_begin(explorer, explorer->target, zones, &flow) &&
        (!explorer->pinning || flow_pin(explorer, &flow, zones))) {
        Matrix *arrival = explorer->observer ? matrix_copy(zones) : NULL;
        zones = explorer->avoided == NO_CODE ? flow_forward(explorer, explorer->target, &flow, zones)
                                             : delay_avoiding(explorer, &flow, zones);
        FOR_EACH (zone, zones)
            append_state(explorer, zone, false);
        if (arrival && explorer->failure.kind == FAILURE_NONE)
            tell_observer(explorer, source, arrival, &flow, zones);
        federation_release(arrival);
    }
    federation_release(zones);
    flow_end(&flow);
    explorer->approximate = explorer->state->approximate;
}

static inline void arrive_with_new_zone(Explorer *explorer, const Matrix *source)
{
    const Shape *shape = explorer->target;
    Matrix *zone = target_zone(explorer, source);
    if (zone && !flow_is_plain(explorer)) {
        arrive_by_flow(explorer, source, zone);
    } else if (zone) {
        if (matrix_settle(zone, shape->ceilings, shape->ceiling_count, !explorer->frozen))
            append_state(explorer, zone, !explorer->frozen);
        matrix_release(zone);
    }
}

/* One state can have more successors than fit in memory, or than a time limit allows, and a single zone can
 * be too large. A step holds a few zones at once, more if it subtracts them, and a batch doubles. */
static inline bool has_room_for_step(Explorer *explorer, const Shape *target)
{
    enum { WORTH_ASKING = 8 << 20, ZONES_A_STEP = 6, SQUARE_ZONES_A_STEP = 16 };
    const System *system = explorer->system;
    size_t held = system->bounds.symmetric ? SQUARE_ZONES_A_STEP : ZONES_A_STEP;
    size_t entries = (size_t)target->rows.count * (size_t)target->columns.count;
    size_t bytes = 2 * explorer->batch->used + held * entries * (size_t)system->kernels->lane_bytes;
    ZoneContext *zones = explorer->zones;
    if (bytes <= MAX(explorer->granted, WORTH_ASKING) || !zones->watch)
        return true;
    zones->overflowed |= !zones->watch(zones->watch_user, zones->bytes + bytes);
    explorer->granted = zones->overflowed ? 0 : bytes;
    return !zones->overflowed;
}

/* With the updates done. */
static bool arrive(Explorer *explorer, const Matrix *source)
{
    bool moved = enter_target(explorer);
    explorer->target = moved ? &explorer->moved : &explorer->source;
    if (moved)
        compute_shape(explorer, &explorer->moved);
    bool has_room = has_room_for_step(explorer, explorer->target);
    if (has_room && !moved && source == explorer->zone && explorer->machine.assigned_count == 0 &&
        flow_is_plain(explorer) && (explorer->frozen || explorer->state->rested))
        append_same_zone(explorer);
    else if (has_room)
        arrive_with_new_zone(explorer, source);
    leave_target(explorer);
    return has_room && explorer->failure.kind == FAILURE_NONE;
}

static bool is_wanted(const Explorer *explorer)
{
    bool same = explorer->move_count == explorer->only_count;
    for (int i = 0; i < explorer->move_count && same; i++)
        same = explorer->moves[i]->edge == explorer->only[i];
    return same;
}

bool take_transition(Explorer *explorer, const Matrix *zone)
{
    if (explorer->only_count && !is_wanted(explorer))
        return true;
    if (!run_updates(explorer)) {
        machine_end_step(&explorer->machine, true);
        fail_with_fault(explorer, &explorer->machine.fault);
    } else if (arrive(explorer, zone)) {
        return true;
    }
    locate_failure(explorer, zone);
    return false;
}

/* The target's invariants, said of the clocks before the step. */
static Federation *meeting_invariants(Explorer *explorer, Matrix *zone)
{
    Machine *machine = &explorer->machine;
    Cursor cursor = cursor_at(explorer, zone);
    FOR_EACH_BIT (clock, explorer->has_row, explorer->clock_words) {
        Bound ceiling = explorer->ceiling[clock];
        if (ceiling != BOUND_INFINITY &&
            (machine->is_assigned[clock] ||
             ceiling < matrix_get(zone, 0, explorer->source.view.column_of[clock])))
            machine_require(machine, (Constraint){clock, 0, ceiling});
    }
    Federation *zones = zone;
    if (machine->constraint_count > cursor.pending) {
        zones = apply_pending(explorer, &explorer->before, cursor);
        matrix_release(zone);
    }
    machine->constraint_count = cursor.pending;
    FOR_EACH_INVARIANT (process, explorer) {
        Federation *part = region_of(explorer, &explorer->before, explorer->nodes[process]->invariant, zones);
        bool faulty = explorer->failure.kind != FAILURE_NONE;
        federation_release(faulty ? part : zones);
        if (explorer->failure.kind == FAILURE_ERROR)
            explorer_forget_failure(explorer);
        if (faulty)
            break;
        zones = part;
    }
    return zones;
}

Federation *enabling_part(Explorer *explorer, Matrix *zone)
{
    if (!run_updates(explorer)) {
        machine_end_step(&explorer->machine, true);
        if (explorer->machine.fault.kind != FAULT_ERROR)
            fail_with_fault(explorer, &explorer->machine.fault);
        return zone;
    }
    enter_target(explorer);
    Federation *zones = meeting_invariants(explorer, zone);
    leave_target(explorer);
    return zones;
}

static bool take_if_possible(Explorer *explorer, Cursor cursor, void *user G_GNUC_UNUSED)
{
    if (cursor.pending == explorer->machine.constraint_count)
        return take_transition(explorer, cursor.zone);
    Matrix *zone = apply_pending(explorer, &explorer->source.view, cursor);
    bool going = !zone || take_transition(explorer, zone);
    federation_release(zone);
    return going;
}

static bool take_if_wanted(Explorer *explorer, Cursor cursor, void *user)
{
    return !is_wanted(explorer) || take_if_possible(explorer, cursor, user);
}

/* A step without edges, which starts the timer afresh if the target has it. */
static void arrive_in_place(Explorer *explorer, const Matrix *zone, bool timed)
{
    bool was_timed = explorer->timed;
    explorer->move_count = 0;
    if (timed)
        machine_assign_clock(&explorer->machine, timer_clock(explorer), (ClockOrigin){0, 0});
    set_timed(explorer, timed);
    arrive(explorer, zone);
    set_timed(explorer, was_timed);
}

static void tick(Explorer *explorer, const Matrix *zone)
{
    Cut due = {0, explorer->source.view.column_of[timer_clock(explorer)],
               bound_make(-explorer->system->bounds.largest, true)};
    Matrix *late = matrix_constrained(zone, &due, 1);
    explorer->ticking = true;
    if (late)
        arrive_in_place(explorer, late, true);
    explorer->ticking = false;
    federation_release(late);
}

const Matrix *begin_batch(Explorer *explorer, Batch *batch)
{
    explorer->batch = batch;
    explorer->ordinal = 0;
    explorer->own_outline = 0;
    explorer->tried = NULL;
    return explorer_zone(explorer);
}

static void take_transitions(Explorer *explorer, const Matrix *zone)
{
    if (explorer->system->network->has_priorities)
        visit_by_priority(explorer, zone, take_if_possible, NULL);
    else if (explorer->only_count)
        visit_transitions_of(explorer, explorer->only[0], zone, take_if_wanted);
    else
        visit_transitions(explorer, zone, take_if_possible, NULL);
}

void explorer_expand(Explorer *explorer, Batch *batch)
{
    const Matrix *zone = begin_batch(explorer, batch);
    if (explorer->timed && explorer->timer == TIMER_TICKS)
        tick(explorer, zone);
    take_transitions(explorer, zone);
}

void explorer_expand_only(Explorer *explorer, const Edge *const *edges, int count, Batch *batch)
{
    explorer->only = edges;
    explorer->only_count = count;
    (count ? take_transitions : tick)(explorer, begin_batch(explorer, batch));
    explorer->only_count = 0;
}

void explorer_repeat(Explorer *explorer, Batch *batch)
{
    const Matrix *zone = begin_batch(explorer, batch);
    explorer->move_count = 0;
    explorer->target = &explorer->source;
    append_state(explorer, zone, false);
}

void explorer_resume(Explorer *explorer, const Federation *zones, bool timed, Batch *batch)
{
    int first = batch->count;
    begin_batch(explorer, batch);
    FOR_EACH (zone, zones)
        arrive_in_place(explorer, zone, timed);
    for (int i = first; i < batch->count; i++)
        batch->successors[i].resumed = true;
}

void explorer_narrow(Explorer *explorer, const Federation *zones, Batch *batch)
{
    begin_batch(explorer, batch);
    explorer->move_count = 0;
    FOR_EACH (zone, zones)
        arrive(explorer, zone);
}

static void start_from_origin(Explorer *explorer, bool timed, Batch *batch)
{
    const Matrix *zone = begin_batch(explorer, batch);
    if (run_update(explorer, explorer->system->start))
        arrive_in_place(explorer, zone, timed);
    else
        fail_with_fault(explorer, &explorer->machine.fault);
}

void explorer_start(Explorer *explorer, bool timed, Batch *batch)
{
    Span undecidable = explorer->system->bounds.undecidable;
    if (undecidable.source) {
        fail_with(explorer, FAILURE_UNSUPPORTED, undecidable,
                  "a clock whose differences are tested is copied with a shift, which is undecidable");
        return;
    }
    explorer_load(explorer, explorer->initial);
    const Shape *shape = source_shape(explorer);
    explorer->batch = batch;
    if (!has_room_for_step(explorer, shape))
        return;
    explorer->zone = matrix_origin(explorer->zones, shape->rows.count, shape->columns.count);
    int avoided = explorer->avoided, before = batch->count;
    start_from_origin(explorer, timed, batch);
    if (batch->count > before || explorer->pinning || explorer_failure(explorer))
        return;
    explorer->avoided = NO_CODE;
    start_from_origin(explorer, timed, batch);
    explorer->avoided = avoided;
    if (batch->count == before)
        fail_with(explorer, FAILURE_ERROR, (Span){0}, "the initial state violates an invariant");
    batch->count = before;
}
