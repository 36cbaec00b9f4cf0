/* A depth-first search finds runs that wander, so the product is surveyed again, breadth first: all of it
 * near the start, and further out the states that the search had open. Those hold a run, unless another zone
 * of the same outline splits differently; so the other states wait behind them.
 *
 * An arc also leads to each state that its target covers. Whatever that one can do, the target can. */
#include "ltl/lasso.h"

#include "ltl/sketch.h"
#include "ltl/witness.h"

enum { FIRST_LOOK = 2, NEAR_THE_START = 4096, MOST_COVERED = 4 };

typedef struct {
    Position position;
    bool is_new;
} Spot;

/* Node 0 of the sketch is the start, and the others are numbered by their tickets. */
typedef struct {
    Components *components;
    Product *product;
    Search *search;
    uint32_t ticket_of_0;
    Shelves shelves;
    Queue states;           /* never taken out, so they stay in place */
    Buffer spots;           /* by node */
    Queue suspects, others; /* of nodes that wait */
    Expansion expansion;
    Sketch sketch;
} Survey;

static Spot *spot_of(const Survey *survey, uint32_t node)
{
    return (Spot *)survey->spots.data + node;
}

/* Returns its number, or 0 after a limit. */
static uint32_t add_node(Survey *survey, const ProductArc *arc, const Successor *successor, Bucket *bucket)
{
    State *state = arc_state(&survey->expansion, arc);
    bool is_new = !bucket->record;
    state->ticket = search_issue_ticket(survey->search, successor);
    uint32_t node = state->ticket - survey->ticket_of_0;
    if (!state->ticket || !bucket_add(bucket, node) ||
        !buffer_reserve(&survey->search->budget, &survey->spots, sizeof(Spot) * ((size_t)node + 1)))
        return 0;
    bool is_suspect = node < NEAR_THE_START ||
                      components_suspect(survey->components, (Position){state, arc->target}, successor);
    State *kept = queue_push(&survey->states, state->bytes);
    uint32_t *waiting =
        kept ? queue_push(is_suspect ? &survey->suspects : &survey->others, sizeof node) : NULL;
    if (!waiting)
        return 0;
    *spot_of(survey, node) = (Spot){{memcpy(kept, state, state->bytes), arc->target}, is_new};
    return *waiting = node;
}

static void draw_arc(Survey *survey, uint32_t source, const ProductArc *arc)
{
    Successor successor = arc_successor(&survey->expansion, arc);
    Stroke stroke = {arc->marks, source, 0, successor.ordinal};
    Bucket bucket;
    if (!shelves_open(&survey->shelves, arc->target, arc_state(&survey->expansion, arc), &successor, &bucket))
        return;
    for (long entry = bucket.count; !stroke.target && (entry = bucket_last_covering(&bucket, entry)) >= 0;)
        stroke.target = bucket_covers_entry(&bucket, entry) ? bucket_ticket(&bucket, entry) : 0;
    for (long entry = bucket.count, drawn = 0;
         drawn < MOST_COVERED && (entry = bucket_last_covered(&bucket, entry)) >= 0; drawn++)
        if (bucket_ticket(&bucket, entry) != stroke.target)
            sketch_add(&survey->sketch,
                       (Stroke){arc->marks, source, bucket_ticket(&bucket, entry), stroke.label});
    if (stroke.target || (stroke.target = add_node(survey, arc, &successor, &bucket)))
        sketch_add(&survey->sketch, stroke);
}

static void draw_arcs(Survey *survey, uint32_t source)
{
    expansion_prepare(&survey->expansion, &survey->shelves);
    for (int i = 0; i < survey->expansion.count; i++)
        draw_arc(survey, source, &survey->expansion.arcs[i]);
}

/* One pause in the loop is enough for each process. */
static Path *path_along(Survey *survey, const GArray *lasso, guint loop_start)
{
    Product *product = survey->product;
    Path *path = witness_to(product, spot_of(survey, 0)->position.state->ticket, END_LOOP);
    Marks paused = 0;
    for (guint i = 0; path && i < lasso->len; i++) {
        Stroke stroke = g_array_index(lasso, Stroke, i);
        Position source = spot_of(survey, stroke.source)->position;
        product_visit(product, source);
        if (stroke.source == 0)
            product_restart(product, source, &survey->expansion);
        else
            product_expand(product, source, true, &survey->expansion);
        if (!search_is_sound(survey->search)) {
            path_free(path);
            return NULL;
        }
        path->loop_start = i == loop_start ? path->steps->len : path->loop_start;
        Marks resting = i >= loop_start ? survey->expansion.resting & stroke.marks & ~paused : 0;
        witness_append(product, path, &survey->expansion, &survey->expansion.arcs[stroke.label], resting);
        paused |= resting;
    }
    return path;
}

static Path *look_for_loop(Survey *survey)
{
    if (!product_trusts_loops(survey->product))
        return NULL;
    g_autoptr(GArray) lasso = g_array_new(FALSE, FALSE, sizeof(Stroke));
    guint loop_start = 0;
    return sketch_find_lasso(&survey->sketch, survey->components->couvreur.required, lasso, &loop_start)
               ? path_along(survey, lasso, loop_start)
               : NULL;
}

/* Returns the path of a run that ends there, if one does. */
static Path *take_node(Survey *survey, uint32_t node)
{
    Spot spot = *spot_of(survey, node);
    product_visit(survey->product, spot.position);
    Ending ending = product_ending(survey->product, spot.position, spot.is_new);
    if (ending != ENDING_NONE && search_is_sound(survey->search))
        return witness_to(survey->product, spot.position.state->ticket, end_of(ending));
    product_expand(survey->product, spot.position, true, &survey->expansion);
    draw_arcs(survey, node);
    return NULL;
}

/* It looks for a loop whenever the sketch has doubled, and when the suspects first run out. */
static Path *survey_from(Survey *survey, Position start)
{
    if (!buffer_reserve(&survey->search->budget, &survey->spots, sizeof(Spot)))
        return NULL;
    spot_of(survey, 0)->position = start;
    product_restart(survey->product, start, &survey->expansion);
    draw_arcs(survey, 0);
    Path *path = NULL;
    bool has_run_out = false;
    for (size_t taken = 1, next_look = FIRST_LOOK; !path && search_goes_on(survey->search, 0); taken++) {
        const uint32_t *node = queue_pop(survey->suspects.count ? &survey->suspects : &survey->others);
        if (!node)
            return look_for_loop(survey);
        path = take_node(survey, *node);
        bool runs_out = !has_run_out && survey->suspects.count == 0;
        has_run_out |= runs_out;
        if (!path && (taken >= next_look || runs_out) && search_is_sound(survey->search)) {
            path = look_for_loop(survey);
            next_look = 2 * taken;
        }
    }
    return path;
}

Path *lasso_find(Components *components, Position start)
{
    Search *search = components->search;
    Budget *budget = &search->budget;
    queue_clear(&components->stack);
    Survey survey = {components,
                     components->product,
                     search,
                     search->next_ticket - 1,
                     .shelves.search = search,
                     .states.budget = budget,
                     .suspects.budget = budget,
                     .others.budget = budget,
                     .sketch.budget = budget};
    expansion_init(&survey.expansion, survey.product, true);
    Path *path = survey_from(&survey, start);
    expansion_clear(&survey.expansion, survey.product);
    sketch_clear(&survey.sketch);
    queue_clear(&survey.others);
    queue_clear(&survey.suspects);
    queue_clear(&survey.states);
    buffer_release(budget, &survey.spots);
    shelves_clear(&survey.shelves);
    return path;
}
