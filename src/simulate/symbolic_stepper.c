/* A symbolic state here is all that a sequence of actions can reach. Priorities and alternatives in guards
 * and invariants can make that a union of zones, each of which is one state of the explorer. */
#include "simulate/stepper.h"

#include "base/random.h"
#include "graph/explorer.h"
#include "output/minimal_zone.h"
#include "search/intervals.h"
#include "trace/preimage.h"
#include "zone/hulls.h"

#include <string.h>

enum { MOST_ZONES = 1000 };

enum { FORMULA_HOLDS, FORMULA_FAILS };

typedef struct {
    Stepper stepper;
    System *system;
    Explorer *explorer;
    GPtrArray *parts; /* of State: the same key, and no zone within another */
    Batch batch;
    Listing listing;
} SymbolicStepper;

static const Diagnostic *take_failure(SymbolicStepper *own)
{
    const Failure *failure = explorer_failure(own->explorer);
    if (!failure)
        return NULL;
    const Diagnostic *fault = stage_complain(
        own->stepper.stage, failure->kind == FAILURE_ERROR ? SEVERITY_ERROR : SEVERITY_UNSUPPORTED,
        failure->span, "%s%s", failure->message ? failure->message : "a clock value has outgrown 61 bits",
        failure->kind == FAILURE_ERROR && failure->approximate
            ? ", perhaps only because stopwatches are over-approximated"
            : "");
    explorer_forget_failure(own->explorer);
    return fault;
}

static const Matrix *load_part(const SymbolicStepper *own, guint index)
{
    explorer_load(own->explorer, own->parts->pdata[index]);
    return explorer_zone(own->explorer);
}

/* Adds the state to the parts, whose zones are in `zones`, unless one of them includes it. */
static void add_part(SymbolicStepper *own, GPtrArray *zones, const State *state)
{
    explorer_load(own->explorer, state);
    const Matrix *zone = explorer_zone(own->explorer);
    for (guint i = zones->len; i-- > 0;) {
        if (matrix_includes(zones->pdata[i], zone))
            return;
        if (matrix_includes(zone, zones->pdata[i])) {
            g_ptr_array_remove_index(zones, i);
            g_ptr_array_remove_index(own->parts, i);
        }
    }
    g_ptr_array_add(zones, matrix_copy(zone));
    g_ptr_array_add(own->parts, state_copy(state));
}

/* Makes the successors in the batch the state. */
static const Diagnostic *arrive(SymbolicStepper *own)
{
    const Diagnostic *fault = take_failure(own);
    if (fault || own->batch.count == 0)
        return fault ? fault : stage_refuse(own->stepper.stage, "the transition is not enabled");
    g_autoptr(GPtrArray) zones = g_ptr_array_new_with_free_func((GDestroyNotify)federation_release);
    g_ptr_array_set_size(own->parts, 0);
    for (int i = 0; i < own->batch.count && own->parts->len <= MOST_ZONES; i++)
        add_part(own, zones, batch_state(&own->batch, &own->batch.successors[i]));
    load_part(own, 0);
    if (own->parts->len <= MOST_ZONES)
        return NULL;
    return stage_complain(own->stepper.stage, SEVERITY_UNSUPPORTED, (Span){0},
                          "the symbolic state falls into more than %d zones", MOST_ZONES);
}

static const Diagnostic *start(Stepper *stepper)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    batch_reset(&own->batch);
    explorer_start(own->explorer, false, &own->batch);
    return arrive(own);
}

static const Diagnostic *wait_for(Stepper *stepper G_GNUC_UNUSED, ZonalTime delay G_GNUC_UNUSED)
{
    return NULL;
}

static const Diagnostic *take(Stepper *stepper, Action action)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    batch_reset(&own->batch);
    for (guint i = 0; i < own->parts->len && !explorer_failure(own->explorer); i++) {
        explorer_load(own->explorer, own->parts->pdata[i]);
        explorer_expand_only(own->explorer, action.edges, action.count, &own->batch);
    }
    return arrive(own);
}

static Action listed_action(const Listing *listing, int index)
{
    return (Action){&listing->edges[listing->transitions[index].first_edge],
                    listing->transitions[index].edge_count};
}

/* An error ends an expansion, which would hide the transitions after it. Then, and where all successors at
 * once would take too much room, each is tried by itself. */
static void list_one_by_one(SymbolicStepper *own, Menu *menu)
{
    const Listing *listing = &own->listing;
    explorer_list(own->explorer, &own->listing);
    const Diagnostic *fault = take_failure(own);
    menu->error = menu->error ? menu->error : fault;
    for (int i = 0; i < listing->count && !fault; i++) {
        Action action = listed_action(listing, i);
        batch_reset(&own->batch);
        explorer_expand_only(own->explorer, action.edges, action.count, &own->batch);
        const Diagnostic *error = take_failure(own);
        if (error || own->batch.count > 0)
            menu_add(menu, action, (Window){0}, error);
    }
}

static void list_part(SymbolicStepper *own, Menu *menu)
{
    enum { MOST_BATCHED_BYTES = 64 << 20 };
    Batch *batch = &own->batch;
    explorer_list(own->explorer, &own->listing);
    bool is_small =
        own->listing.count < MOST_BATCHED_BYTES / (int64_t)((const State *)own->parts->pdata[0])->bytes &&
        own->listing.edge_count < MOST_LISTED_EDGES;
    batch_reset(batch);
    if (is_small && !explorer_failure(own->explorer))
        explorer_expand(own->explorer, batch);
    if (!is_small || explorer_failure(own->explorer)) {
        explorer_forget_failure(own->explorer);
        list_one_by_one(own, menu);
        menu->is_cut_short |= own->listing.edge_count >= MOST_LISTED_EDGES;
        return;
    }
    for (int i = 0; i < batch->count; i++) {
        const Successor *next = &batch->successors[i];
        menu_add(menu,
                 (Action){(const Edge *const *)&batch->edges->pdata[next->first_edge], next->edge_count},
                 (Window){0}, NULL);
    }
}

static void list(Stepper *stepper, Menu *menu)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    for (guint i = 0; i < own->parts->len; i++) {
        explorer_load(own->explorer, own->parts->pdata[i]);
        list_part(own, menu);
    }
}

/* Those that the clocks rule out are drawn again, so all others stay equally likely. With priorities, one
 * successor costs as much as all. */
bool stepper_draw(Stepper *stepper, uint64_t *random, Action *action)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    if (own->parts->len > 1 || stepper->stage->network->has_priorities)
        return false;
    load_part(own, 0);
    explorer_list(own->explorer, &own->listing);
    bool guards_are_valid = !explorer_failure(own->explorer);
    batch_reset(&own->batch);
    for (int i = 0; i < own->listing.count && own->batch.count == 0 && !explorer_failure(own->explorer);
         i++) {
        *action = listed_action(&own->listing, (int)(random_next(random) % (uint64_t)own->listing.count));
        explorer_expand_only(own->explorer, action->edges, action->count, &own->batch);
    }
    const Failure *failure = explorer_failure(own->explorer);
    bool is_found = failure ? guards_are_valid : own->batch.count > 0;
    explorer_forget_failure(own->explorer);
    return is_found;
}

static void save(Stepper *stepper, GByteArray *bytes)
{
    const GPtrArray *parts = ((SymbolicStepper *)stepper)->parts;
    for (guint i = 0; i < parts->len; i++)
        g_byte_array_append(bytes, parts->pdata[i], ((const State *)parts->pdata[i])->bytes);
}

static void restore(Stepper *stepper, const char *bytes, size_t length)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    g_ptr_array_set_size(own->parts, 0);
    for (const char *at = bytes; at < bytes + length; at += ((const State *)at)->bytes)
        g_ptr_array_add(own->parts, state_copy((const State *)at));
    load_part(own, 0);
}

bool stepper_is_approximate(const Stepper *stepper)
{
    const GPtrArray *parts = ((const SymbolicStepper *)stepper)->parts;
    bool approximate = false;
    for (guint i = 0; i < parts->len; i++)
        approximate |= ((const State *)parts->pdata[i])->approximate;
    return approximate;
}

/* Appends a text for each of the zones. */
static void describe(const Stepper *stepper, const Federation *zones, const Matrix *within, Arena *arena,
                     GArray *texts)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (zone, zones) {
        write_zone_briefly(g_string_truncate(text, 0), stepper->stage->legend, zone, within);
        const char *copy = arena_string(arena, text->str, text->len);
        g_array_append_val(texts, copy);
    }
}

void stepper_describe_zones(Stepper *stepper, Arena *arena, GArray *texts)
{
    const SymbolicStepper *own = (SymbolicStepper *)stepper;
    for (guint i = 0; i < own->parts->len; i++)
        describe(stepper, load_part(own, i), NULL, arena, texts);
}

static Federation *copy_parts(const SymbolicStepper *own)
{
    Federation *parts = NULL;
    Matrix **end = &parts;
    for (guint i = 0; i < own->parts->len; i++, end = &(*end)->next)
        *end = matrix_copy(load_part(own, i));
    return parts;
}

/* Takes over `zones`, which lie in the state. What is said of them need not repeat its constraints. */
static void describe_within_state(const SymbolicStepper *own, Federation *zones, Arena *arena, GArray *texts)
{
    Federation *parts = copy_parts(own);
    Matrix *hull = federation_hull(parts);
    federation_release(parts);
    describe(&own->stepper, zones, hull, arena, texts);
    matrix_release(hull);
    federation_release(zones);
}

/* The points at which the guards hold, less those that the target's invariants turn away. */
static void note_departure(const StepDetail *detail, void *user)
{
    Federation **departures = user;
    Federation *entry = federation_intersect(matrix_copy(detail->arrival), detail->zone);
    if (entry)
        *departures =
            federation_unite(*departures, zone_preimage(detail->departure, detail->row_of, detail->origins,
                                                        entry, detail->rows->clocks));
    federation_release(entry);
}

void stepper_describe_departures(Stepper *stepper, Action action, Arena *arena, GArray *texts)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    Federation *departures = NULL;
    explorer_observe(own->explorer, note_departure, &departures);
    for (guint i = 0; i < own->parts->len; i++) {
        batch_reset(&own->batch);
        explorer_load(own->explorer, own->parts->pdata[i]);
        explorer_expand_only(own->explorer, action.edges, action.count, &own->batch);
        const Failure *failure = explorer_failure(own->explorer);
        if (failure && failure->zone)
            departures = federation_unite(departures, matrix_copy(failure->zone));
        explorer_forget_failure(own->explorer);
    }
    explorer_observe(own->explorer, NULL, NULL);
    describe_within_state(own, departures, arena, texts);
}

static Federation *region_where(const SymbolicStepper *own, int formula)
{
    Federation *region = NULL;
    for (guint i = 0; i < own->parts->len && !explorer_failure(own->explorer); i++) {
        load_part(own, i);
        region = federation_unite(region, explorer_region(own->explorer, formula));
    }
    return region;
}

const Diagnostic *stepper_meets_goal(Stepper *stepper, bool *meets)
{
    Federation *region = region_where((SymbolicStepper *)stepper, FORMULA_HOLDS);
    *meets = region != NULL;
    federation_release(region);
    return take_failure((SymbolicStepper *)stepper);
}

static const Diagnostic *write_truth(Stepper *stepper, GString *out)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    Federation *holds = region_where(own, FORMULA_HOLDS), *fails = region_where(own, FORMULA_FAILS);
    g_string_append(out, holds ? "true" : "false");
    Arena *arena = arena_new();
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(char *));
    describe_within_state(own, holds, arena, texts);
    for (guint i = 0; fails && i < texts->len; i++)
        g_string_append(g_string_append(out, i ? " or " : " where "), g_array_index(texts, char *, i));
    arena_free(arena);
    federation_release(fails);
    return take_failure(own);
}

static const Diagnostic *measure(Stepper *stepper, int number, int32_t *clock, int32_t *amount)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    *clock = explorer_value(own->explorer, 2 * number);
    *amount = explorer_value(own->explorer, 2 * number + 1);
    return take_failure(own);
}

/* The bound on a difference as the last half unit within it. */
static int64_t last_within(Bound bound, int64_t amount)
{
    return bound == BOUND_INFINITY ? ENDLESS : bound - 1 + 2 * amount;
}

static void write_difference(Stepper *stepper, GString *out, int plus, int minus, int32_t amount)
{
    const SymbolicStepper *own = (SymbolicStepper *)stepper;
    g_autoptr(GArray) intervals = g_array_new(FALSE, FALSE, sizeof(Interval));
    ValueSet values = {QUERY_BOUNDS, false, intervals};
    for (guint i = 0; i < own->parts->len; i++) {
        const Matrix *zone = load_part(own, i);
        int high = explorer_row(own->explorer, plus), low = explorer_row(own->explorer, minus);
        value_set_add(&values, (Interval){-last_within(matrix_get(zone, high, low), -(int64_t)amount),
                                          last_within(matrix_get(zone, low, high), amount)});
    }
    g_autofree char *text = value_set_text(&values);
    g_string_append(out, text);
}

static void free_stepper(Stepper *stepper)
{
    SymbolicStepper *own = (SymbolicStepper *)stepper;
    explorer_free(own->explorer);
    system_free(own->system);
    g_ptr_array_unref(own->parts);
    batch_clear(&own->batch);
    listing_clear(&own->listing);
    g_free(own);
}

/* With the widest lanes, every clock and the variables that could be stale, nothing is assumed that would
 * make a search start again. */
static System *build_system(const Stage *stage, const Query *query)
{
    g_autoptr(GPtrArray) formulas = g_ptr_array_new(), values = g_ptr_array_new(),
                         bounded = g_ptr_array_new();
    g_autoptr(GHashTable) presumed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (query) {
        g_ptr_array_add(formulas, query->predicate.holds);
        g_ptr_array_add(formulas, query->predicate.fails);
    }
    for (int i = 0; query && i < query->measure_count; i++) {
        g_ptr_array_add(values, query->measures[i].clock);
        g_ptr_array_add(values, query->measures[i].amount);
    }
    Needs needs = {formulas, values, bounded, .symmetric = true, .all_clocks = true};
    return system_build(stage->network, &needs,
                        &(Tuning){instruction_set_best(), sizeof(Bound), presumed, .kept = stage->kept});
}

Stepper *symbolic_stepper_new(const Stage *stage, const Query *query)
{
    static const StepperKind kind = {free_stepper, start,   wait_for,         take,       list, save,
                                     restore,      measure, write_difference, write_truth};
    System *system = build_system(stage, query);
    Explorer *explorer = explorer_new(system);
    SymbolicStepper *own = g_new(SymbolicStepper, 1);
    *own = (SymbolicStepper){{&kind, stage, query, system->left_out, explorer_memory(explorer)},
                             system,
                             explorer,
                             g_ptr_array_new_with_free_func(g_free),
                             .batch.edges = g_ptr_array_new()};
    return &own->stepper;
}
