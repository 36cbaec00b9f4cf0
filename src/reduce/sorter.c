#include "reduce/sorter.h"

/* What a member looks like, in terms that no renaming changes. */
typedef struct {
    uint64_t discrete; /* a hash */
    int64_t age;       /* grows with its clocks, where the zone orders them */
} Look;

struct Sorter {
    const Symmetry *symmetry;
    const System *system;
    Explorer *explorer;
    Look *looks;
    int *origin, *image; /* by vertex; between uses both are the identity */
    int *clock_image;
    int64_t *ages; /* by column */
    uint32_t *key;
};

static int *identity_new(Arena *arena, int count)
{
    int *identity = ARENA_ARRAY(arena, int, count);
    for (int i = 0; i < count; i++)
        identity[i] = i;
    return identity;
}

Sorter *sorter_new(Arena *arena, const Symmetry *symmetry, const System *system, Explorer *explorer)
{
    Sorter sorter = {symmetry,
                     system,
                     explorer,
                     ARENA_ARRAY(arena, Look, system->process_count),
                     identity_new(arena, symmetry->vertex_count),
                     identity_new(arena, symmetry->vertex_count),
                     identity_new(arena, system->clock_count),
                     ARENA_ARRAY(arena, int64_t, system->clock_count),
                     ARENA_ARRAY(arena, uint32_t, system->layout.words)};
    return arena_copy(arena, &sorter, sizeof sorter);
}

/* The vertex of a value that can move, or 0. */
static inline int name_of(const Symmetry *symmetry, int sort, int32_t value)
{
    const Names *names = &symmetry->names[sort];
    return range_contains(names->values, value) ? names->vertices[value - names->values.lower] : 0;
}

static void look_at_key(Sorter *sorter, const Family *family, const uint32_t *key)
{
    const Symmetry *symmetry = sorter->symmetry;
    memset(sorter->looks, 0, sizeof(Look) * (size_t)family->members);
    for (const int *vertex = family->fields; vertex < family->fields + family->field_count; vertex++) {
        const Meaning *meaning = &symmetry->meanings[*vertex];
        int32_t value = key_get(key, meaning->field);
        int name = name_of(symmetry, meaning->sort, value), holder = family->owner[*vertex],
            named = family->owner[name];
        uint64_t content = name ? symmetry->colours[name] + (named == holder) : (uint64_t)value;
        uint64_t mark = scramble(symmetry->colours[*vertex] + content);
        if (holder >= 0)
            sorter->looks[holder].discrete += mark;
        if (named >= 0 && named != holder)
            sorter->looks[named].discrete += mark * mark;
    }
}

static inline void add_age(Sorter *sorter, const Family *family, int clock, int64_t age)
{
    int vertex = sorter->symmetry->clock_vertices[clock], owner = family->owner[vertex];
    if (owner >= 0)
        sorter->looks[owner].age += age * (int64_t)(1 + sorter->symmetry->colours[vertex] % 16);
}

/* Of two clocks in a fixed order, the larger has the looser column and the tighter row. */
static void look_at_zone(Sorter *sorter, const Family *family, const State *state)
{
    const Bound loosest = INT64_C(1) << 36;
    explorer_load(sorter->explorer, state);
    const Axis *rows = explorer_rows(sorter->explorer), *columns = explorer_columns(sorter->explorer);
    const void *zone = state_zone(sorter->system, state);
    int lane_bytes = sorter->system->kernels->lane_bytes, width = columns->count;
    int64_t *ages = memset(sorter->ages, 0, sizeof(int64_t) * (size_t)width);
    for (int row = 0; row < rows->count; row++) {
        int64_t youth = 0;
        for (int column = 0; column < width; column++) {
            Bound entry = lane_get(zone, lane_bytes, (size_t)row * (size_t)width + (size_t)column);
            entry = CLAMP(entry, -loosest, loosest);
            youth += entry;
            ages[column] += entry;
        }
        add_age(sorter, family, rows->clocks[row], -youth);
    }
    for (int column = 1; column < width; column++)
        add_age(sorter, family, columns->clocks[column], ages[column]);
}

static void exchange(Sorter *sorter, const Family *family, int member, GArray *journal)
{
    const Swap *swaps = &family->swaps[(size_t)member * (size_t)family->swap_count];
    for (const Swap *swap = swaps; swap < swaps + family->swap_count; swap++) {
        int first = sorter->origin[swap->first];
        sorter->origin[swap->first] = sorter->origin[swap->second];
        sorter->origin[swap->second] = first;
    }
    const Meaning *meanings = sorter->symmetry->meanings;
    for (int i = 0; journal && i < family->edge_swap_count; i++) {
        Swap swap = family->edge_swaps[member * family->edge_swap_count + i];
        g_array_append_val(journal, ((EdgeSwap){meanings[swap.first].edge, meanings[swap.second].edge}));
    }
}

static inline bool precedes(Look left, Look right)
{
    return left.discrete != right.discrete ? left.discrete < right.discrete : left.age < right.age;
}

/* By insertion, since a step displaces few members. */
static bool sort_looks(Sorter *sorter, const Family *family, GArray *journal)
{
    bool changed = false;
    for (int member = 1; member < family->members; member++) {
        Look look = sorter->looks[member];
        int place = member;
        for (; place > 0 && precedes(look, sorter->looks[place - 1]); place--) {
            sorter->looks[place] = sorter->looks[place - 1];
            exchange(sorter, family, place - 1, journal);
        }
        sorter->looks[place] = look;
        changed |= place < member;
    }
    return changed;
}

/* What does not fit its field is the remnant of a dead variable, since the renamed state is reachable too. */
static void rename_fields(Sorter *sorter, const Family *family, const uint32_t *key)
{
    const Meaning *meanings = sorter->symmetry->meanings;
    memcpy(sorter->key, key, sizeof(uint32_t) * (size_t)sorter->system->layout.words);
    for (const int *vertex = family->fields; vertex < family->fields + family->field_count; vertex++) {
        const Meaning *source = &meanings[sorter->origin[*vertex]];
        const KeyField *field = meanings[*vertex].field;
        int32_t value = key_get(key, source->field);
        int name = name_of(sorter->symmetry, source->sort, value);
        value = name ? meanings[sorter->image[name]].value : value;
        key_put(sorter->key, field, key_fits(field, value) ? value : field->base);
    }
}

static void rename_state(Sorter *sorter, const Family *family, State *state)
{
    const Meaning *meanings = sorter->symmetry->meanings;
    const int *end = family->moved + family->moved_count;
    for (const int *vertex = family->moved; vertex < end; vertex++) {
        sorter->image[sorter->origin[*vertex]] = *vertex;
        sorter->clock_image[meanings[sorter->origin[*vertex]].clock] = meanings[*vertex].clock;
    }
    rename_fields(sorter, family, state->key);
    explorer_rename(sorter->explorer, state, sorter->key, sorter->clock_image);
    for (const int *vertex = family->moved; vertex < end; vertex++) {
        sorter->image[*vertex] = sorter->origin[*vertex] = *vertex;
        sorter->clock_image[meanings[*vertex].clock] = meanings[*vertex].clock;
    }
}

bool sort_members(Sorter *sorter, State *state, GArray *journal)
{
    bool changed = false;
    for (int i = 0; i < sorter->symmetry->family_count; i++) {
        const Family *family = &sorter->symmetry->families[i];
        look_at_key(sorter, family, state->key);
        if (state_has_clocks(state))
            look_at_zone(sorter, family, state);
        if (!sort_looks(sorter, family, journal))
            continue;
        rename_state(sorter, family, state);
        changed = true;
    }
    return changed;
}
