/* A local zone has the groups' zero clocks first, and then the rows and columns of the zone after their 0. */
#include "reduce/local_time.h"

struct LocalTime {
    Arena *arena;
    const Groups *groups;
    const System *system;
    Explorer *explorer;
    const State *parent;
    Timetable *timetable;
    Meeting meeting;
    bool *attends; /* by group */
    int *positions, *row_of, *column_of;
    Matrix *local, *synchronised; /* the results */
    Batch plain, widened;
};

LocalTime *local_time_new(const Groups *groups, const System *system, Explorer *explorer)
{
    Arena *arena = arena_new();
    int size = groups->count + system->clock_count;
    LocalTime *local = ARENA_NEW(arena, LocalTime);
    *local = (LocalTime){
        arena,
        groups,
        system,
        explorer,
        .meeting = {ARENA_ARRAY(arena, int, groups->count), 0, ARENA_ARRAY(arena, bool, groups->count)},
        ARENA_ARRAY(arena, bool, groups->count),
        ARENA_ARRAY(arena, int, size),
        ARENA_ARRAY(arena, int, size),
        .column_of = ARENA_ARRAY(arena, int, size)};
    for (int position = 0; position < size; position++)
        local->positions[position] = position;
    return local;
}

void local_time_free(LocalTime *local)
{
    batch_clear(&local->plain);
    batch_clear(&local->widened);
    arena_free(local->arena);
}

static void invite(LocalTime *local, int process)
{
    int group = local->groups->of_process[process];
    if (!local->attends[group])
        local->meeting.groups[local->meeting.count++] = group;
    local->attends[group] = true;
}

/* Whoever could ever hear a broadcast takes part in it, if only by staying out. */
static void convene(LocalTime *local, const StepDetail *detail)
{
    const System *system = local->system;
    local->meeting.count = 0;
    memset(local->attends, 0, sizeof(bool) * (size_t)local->groups->count);
    memset(local->meeting.frozen, 0, sizeof(bool) * (size_t)local->groups->count);
    for (int i = 0; i < detail->move_count; i++)
        invite(local, detail->moves[i]->process);
    const Port *port = detail->channel >= 0 ? &system->ports[detail->channel] : NULL;
    for (int i = 0; port && port->channel.broadcast && i < port->listener_count; i++)
        invite(local, port->listeners[i].process);
    const int32_t *memory = explorer_memory(local->explorer);
    for (int process = 0; process < system->process_count && (detail->frozen || !local->parent); process++) {
        const Automaton *automaton = &system->automata[process];
        local->meeting.frozen[local->groups->of_process[process]] |=
            (automaton->nodes[memory[automaton->address]].flags & NODE_FROZEN) != 0;
        if (!local->parent)
            invite(local, process);
    }
}

static bool constrain(Matrix *zone, int row, int column, Bound bound)
{
    return matrix_constrain(zone, &(Cut){row, column, bound}, 1);
}

static bool equalise(Matrix *zone, int first, int second)
{
    return (matrix_get(zone, second, first) <= BOUND_ZERO || constrain(zone, first, second, BOUND_ZERO)) &&
           (matrix_get(zone, first, second) <= BOUND_ZERO || constrain(zone, second, first, BOUND_ZERO));
}

/* For a row or a column of the zone, during the step. */
static int local_position(const LocalTime *local, int position)
{
    return position ? local->groups->count - 1 + position : local->meeting.groups[0];
}

static Matrix *departure(LocalTime *local, const StepDetail *detail)
{
    ZoneContext *context = detail->departure->context;
    int extra = local->groups->count - 1, rows = detail->departure->rows + extra,
        columns = detail->departure->columns + extra;
    if (!local->parent)
        return matrix_origin(context, rows, columns);
    const char *zone_end = (const char *)state_zone(local->system, local->parent) +
                           padded(matrix_dense_bytes(detail->departure));
    Matrix *zone = matrix_unpack(context, rows, columns, zone_end);
    bool alive = true;
    for (int i = 1; i < local->meeting.count && alive; i++)
        alive = equalise(zone, local->meeting.groups[0], local->meeting.groups[i]);
    for (int i = 0; i < detail->guard_count && alive; i++) {
        Constraint test = detail->guard[i];
        alive = constrain(zone, local_position(local, detail->row_of[test.plus]),
                          local_position(local, detail->column_of[test.minus]), test.bound);
    }
    return alive ? zone : (matrix_release(zone), NULL);
}

static Axis local_axis(const LocalTime *local, const StepDetail *detail, const Axis *axis, const int *before,
                       int *sources)
{
    int groups = local->groups->count;
    memcpy(sources, local->positions, sizeof(int) * (size_t)groups);
    for (int position = 1; position < axis->count; position++)
        sources[groups - 1 + position] =
            local_position(local, before[detail->origins[axis->clocks[position]].source]);
    return (Axis){groups - 1 + axis->count, local->positions};
}

static int position_in(const LocalTime *local, const Axis *axis, int clock)
{
    for (int position = 1; position < axis->count; position++)
        if (axis->clocks[position] == clock)
            return local_position(local, position);
    return -1;
}

static void add_amounts(const LocalTime *local, const StepDetail *detail, Matrix *zone)
{
    for (int clock = 1; clock < local->system->clock_count; clock++)
        if (detail->origins[clock].amount != 0)
            matrix_shift(zone, position_in(local, detail->rows, clock),
                         position_in(local, detail->columns, clock), detail->origins[clock].amount);
}

static Matrix *arrival(LocalTime *local, const StepDetail *detail, const Matrix *source)
{
    Axis rows = local_axis(local, detail, detail->rows, detail->row_of, local->row_of);
    Axis columns = local_axis(local, detail, detail->columns, detail->column_of, local->column_of);
    Matrix *zone = matrix_project(source, &rows, local->row_of, &columns, local->column_of);
    add_amounts(local, detail, zone);
    return zone;
}

/* The groups that took no part have had their delay already. */
static bool delay(const LocalTime *local, const StepDetail *detail, Matrix *zone)
{
    for (const int *group = local->meeting.groups; group < local->meeting.groups + local->meeting.count;
         group++)
        for (int column = 0; column < zone->columns && !local->meeting.frozen[*group]; column++)
            matrix_set(zone, *group, column, column == *group ? BOUND_ZERO : BOUND_INFINITY);
    bool alive = true;
    for (const Cut *ceiling = detail->ceilings; ceiling < detail->ceilings + detail->ceiling_count && alive;
         ceiling++) {
        int group = local->groups->of_clock[detail->rows->clocks[ceiling->row]];
        alive = !local->attends[group] ||
                constrain(zone, local_position(local, ceiling->row), group, ceiling->bound);
    }
    return alive;
}

/* Making all zero clocks equal merges them into one, through which a shortest path passes at most once. */
static Matrix *synchronised_part(LocalTime *local, const Matrix *zone)
{
    int extra = local->groups->count - 1;
    Matrix *part =
        matrix_project(zone, &(Axis){zone->rows - extra, local->positions}, local->positions + extra,
                       &(Axis){zone->columns - extra, local->positions}, local->positions + extra);
    for (int row = 1; row < part->rows; row++)
        matrix_set(part, row, 0, matrix_least(zone, extra + row, 0, 1, extra + 1));
    for (int column = 1; column < part->columns; column++)
        matrix_set(part, 0, column, matrix_least(zone, 0, extra + column, extra + 1, 1));
    if (!constrain(part, 0, 0, BOUND_ZERO))
        g_clear_pointer(&part, matrix_release);
    return part;
}

/* The ordinary step exists, so only an overflow can make the local one fail. */
static void follow_step(const StepDetail *detail, void *user)
{
    LocalTime *local = user;
    convene(local, detail);
    if (local->timetable)
        timetable_add_step(local->timetable, &local->meeting, detail);
    Matrix *source = departure(local, detail);
    local->local = source ? arrival(local, detail, source) : NULL;
    if (source && delay(local, detail, local->local))
        local->synchronised = synchronised_part(local, local->local);
    federation_release(source);
}

static State *write_state(LocalTime *local)
{
    const Successor *successor = local->plain.successors;
    const State *plain = batch_state(&local->plain, successor);
    size_t bytes = plain->bytes + padded(matrix_dense_bytes(local->local));
    batch_reset(&local->widened);
    State *state =
        batch_state(&local->widened, batch_append(&local->widened, bytes + successor->outline_bytes));
    memcpy(state, plain, plain->bytes);
    state->bytes = (uint32_t)bytes;
    matrix_pack(state_zone(local->system, state), local->synchronised);
    matrix_pack((char *)state + plain->bytes, local->local);
    explorer_write_outline(local->explorer, state);
    return state;
}

State *local_time_follow(LocalTime *local, const State *parent, const Edge *const *edges, int count,
                         Timetable *timetable)
{
    local->parent = parent;
    local->timetable = timetable;
    batch_reset(&local->plain);
    explorer_observe(local->explorer, follow_step, local);
    if (parent) {
        explorer_load(local->explorer, parent);
        explorer_expand_only(local->explorer, edges, count, &local->plain);
    } else {
        explorer_start(local->explorer, false, &local->plain);
    }
    explorer_observe(local->explorer, NULL, NULL);
    State *state = local->synchronised ? write_state(local) : NULL;
    g_clear_pointer(&local->local, matrix_release);
    g_clear_pointer(&local->synchronised, matrix_release);
    return state;
}
