#include "lts/territory.h"

#include "trace/preimage.h"

/* A passage's name is these, and then where each clock of the target gets its value. */
enum { NAME_SOURCE, NAME_TARGET, NAME_LABEL, NAME_ORIGINS };

/* As ClockOrigin, but by position in the zones. */
typedef struct {
    Id position, amount_high, amount_low;
} Inheritance;

typedef struct {
    Id place;
    Matrix *zone;
} Seed;

typedef struct {
    Territory *territory;
    Explorer *explorer;
    Vector *seeds;
    Vector *words, *bounds, *record; /* scratch */
    Id place;                        /* that is being expanded, or NO_ID */
    Batch delayed, successors;
    int observed; /* of the successors */
} Charting;

bool territory_goes_on(const Territory *territory, size_t work)
{
    enum { STEPS_A_ZONE = 32 };
    Effort *effort = territory->survey->effort;
    if (territory->origin && effort->budget.used + territory->origin->context->bytes > effort->budget.limit)
        effort->limit = MEMORY_LIMIT_CAUSE;
    return effort_spend(effort, STEPS_A_ZONE * work) && search_is_sound(territory->survey->search);
}

/* NO_ID after a limit. */
static Id place_with_key(Territory *territory, const uint32_t *key)
{
    Id place = interner_add(&territory->keys, key, survey_key_words(territory->survey));
    if (place == territory->places->count)
        VECTOR_PUSH(territory->places, Place, .first_passage = NO_ID);
    return effort_holds(territory->survey->effort) ? place : NO_ID;
}

static void add_passage(const Charting *charting, const StepDetail *step, Id label, Id target)
{
    Territory *territory = charting->territory;
    size_t length = NAME_ORIGINS + sizeof(Inheritance) / sizeof(Id) * (size_t)step->rows->count;
    if (!vector_reserve(charting->words, length))
        return;
    Id *name = VECTOR_ITEMS(charting->words, Id);
    name[NAME_SOURCE] = charting->place;
    name[NAME_TARGET] = target;
    name[NAME_LABEL] = label;
    for (int i = 0; i < step->rows->count; i++) {
        ClockOrigin origin = step->origins[step->rows->clocks[i]];
        ((Inheritance *)(name + NAME_ORIGINS))[i] = (Inheritance){
            (Id)step->row_of[origin.source], (Id)((uint64_t)origin.amount >> 32), (Id)origin.amount};
    }
    Id number = interner_add(&territory->passage_names, name, length);
    Place *place = territory_place(territory, target);
    if (number == territory->passages->count &&
        VECTOR_PUSH(territory->passages, Passage, charting->place, label, place->first_passage, NULL))
        place->first_passage = number;
    if (!effort_holds(territory->survey->effort))
        return;
    Passage *passage = territory_passage(territory, number);
    passage->departures = federation_unite(passage->departures, matrix_copy(step->departure));
}

/* With `strictly`, other than an equal one. */
static bool has_zone_around(const Federation *zones, const Matrix *zone, bool strictly)
{
    FOR_EACH (other, zones)
        if (matrix_includes(other, zone) && !(strictly && matrix_includes(zone, other)))
            return true;
    return false;
}

static void sow(const Charting *charting, const StepDetail *step, Id number)
{
    Place *place = territory_place(charting->territory, number);
    if (has_zone_around(place->seeds, step->zone, false) ||
        !vector_reserve(charting->bounds, (size_t)step->rows->count))
        return;
    int64_t *bounds = VECTOR_ITEMS(charting->bounds, int64_t);
    for (int i = 0; i < step->rows->count; i++)
        bounds[i] = explorer_clock_bound(charting->explorer, step->rows->clocks[i]);
    Matrix *seed = matrix_extrapolated(step->zone, bounds, bounds);
    if (seed && VECTOR_PUSH(charting->seeds, Seed, number, seed))
        place->seeds = federation_unite(place->seeds, matrix_copy(seed));
    else
        federation_release(seed);
}

static void observe_step(const StepDetail *step, void *user)
{
    Charting *charting = user;
    Territory *territory = charting->territory;
    const State *state =
        batch_state(&charting->successors, &charting->successors.successors[charting->observed++]);
    Id target = place_with_key(territory, state->key);
    if (target == NO_ID)
        return;
    if (charting->place != NO_ID)
        add_passage(charting, step, opening_label(territory->survey->opening, step), target);
    else if (!territory->origin)
        territory->origin = matrix_copy(step->arrival);
    sow(charting, step, target);
}

static void observe_delay(const StepDetail *step, void *user)
{
    const Charting *charting = user;
    Place *place = territory_place(charting->territory, charting->place);
    place->values = federation_unite(place->values, matrix_copy(step->zone));
    place->obstacles.walls =
        federation_unite(place->obstacles.walls, federation_copy(step->obstacles->walls));
    place->obstacles.stops =
        federation_unite(place->obstacles.stops, federation_copy(step->obstacles->stops));
    place->frozen |= step->frozen;
}

static bool load_seed(const Charting *charting, Seed seed)
{
    size_t words = survey_key_words(charting->territory->survey);
    size_t bytes = sizeof(State) + sizeof(Id) * words + matrix_dense_bytes(seed.zone);
    if (!vector_reserve(charting->record, bytes + KERNEL_SLACK))
        return false;
    State *state = VECTOR_ITEMS(charting->record, State);
    *state =
        (State){(uint32_t)bytes, .rows = (uint16_t)seed.zone->rows, .columns = (uint16_t)seed.zone->columns};
    memcpy(state->key, interner_words(&charting->territory->keys, seed.place), sizeof(Id) * words);
    matrix_pack(state_zone(charting->territory->survey->search->system, state), seed.zone);
    explorer_load(charting->explorer, state);
    return true;
}

static void expand_seed(Charting *charting, Seed seed)
{
    Explorer *explorer = charting->explorer;
    if (has_zone_around(territory_place(charting->territory, seed.place)->seeds, seed.zone, true) ||
        !load_seed(charting, seed))
        return;
    charting->place = seed.place;
    batch_reset(&charting->delayed);
    explorer_observe(explorer, observe_delay, charting);
    explorer_resume(explorer, seed.zone, false, &charting->delayed);
    explorer_observe(explorer, observe_step, charting);
    for (int i = 0; i < charting->delayed.count && survey_goes_on(charting->territory->survey); i++) {
        batch_reset(&charting->successors);
        charting->observed = 0;
        explorer_load(explorer, batch_state(&charting->delayed, &charting->delayed.successors[i]));
        explorer_expand(explorer, &charting->successors);
    }
}

bool territory_chart(Territory *territory, Workspace *workspace, const Survey *survey)
{
    *territory = (Territory){survey,
                             interner_new(workspace),
                             interner_new(workspace),
                             workspace_vector(workspace, sizeof(Place)),
                             workspace_vector(workspace, sizeof(Passage)),
                             NULL};
    g_auto(Workspace) own = {survey->effort, NULL};
    Charting charting = {territory,
                         survey_explorer(survey),
                         workspace_vector(&own, sizeof(Seed)),
                         workspace_vector(&own, sizeof(Id)),
                         workspace_vector(&own, sizeof(int64_t)),
                         workspace_vector(&own, 1),
                         .place = NO_ID};
    explorer_observe(charting.explorer, observe_step, &charting);
    explorer_start(charting.explorer, false, &charting.successors);
    for (size_t next = 0; next < charting.seeds->count; next++) {
        Seed seed = VECTOR_ITEMS(charting.seeds, Seed)[next];
        if (territory_goes_on(territory, 1))
            expand_seed(&charting, seed);
        matrix_release(seed.zone);
    }
    batch_clear(&charting.delayed);
    batch_clear(&charting.successors);
    for (Id place = 0; place < territory->places->count; place++)
        g_clear_pointer(&territory_place(territory, place)->seeds, federation_release);
    return effort_holds(survey->effort) && search_is_conclusive(survey->search);
}

void territory_clear(Territory *territory)
{
    for (Id number = 0; number < territory->places->count; number++) {
        const Place *place = territory_place(territory, number);
        federation_release(place->values);
        federation_release(place->obstacles.walls);
        federation_release(place->obstacles.stops);
    }
    for (Id passage = 0; passage < territory->passages->count; passage++)
        federation_release(territory_passage(territory, passage)->departures);
    federation_release(territory->origin);
}

static int64_t amount_of(Inheritance inheritance)
{
    return (int64_t)((uint64_t)inheritance.amount_high << 32 | inheritance.amount_low);
}

Federation *territory_before_passage(const Territory *territory, Id passage, const Federation *goal)
{
    const Federation *departures = territory_passage(territory, passage)->departures;
    const Inheritance *inherited =
        (const Inheritance *)(interner_words(&territory->passage_names, passage) + NAME_ORIGINS);
    g_autofree ClockOrigin *origins = goal ? g_new(ClockOrigin, goal->rows) : NULL;
    for (int row = 0; goal && row < goal->rows; row++)
        origins[row] = (ClockOrigin){(int)inherited[row].position, amount_of(inherited[row])};
    Federation *before = NULL;
    FOR_EACH (departure, departures)
        FOR_EACH (zone, goal)
            before = federation_unite(before, zone_preimage(departure, NULL, origins, zone, NULL));
    return before;
}

Federation *territory_before_delay(const Territory *territory, Id place, const Federation *goal)
{
    const Obstacles *obstacles = &territory_place(territory, place)->obstacles;
    if (territory_place(territory, place)->frozen)
        return federation_copy(goal);
    Federation *before = NULL;
    FOR_EACH (zone, goal)
        before = federation_unite(before, federation_approach(zone, obstacles));
    return before;
}
