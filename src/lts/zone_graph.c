/* Breadth first through all symbolic states. Two are merged only if each covers the other. Then each
 * simulates the other and they have the same traces, which covering in one direction would not give. */
#include "lts/interner.h"
#include "lts/survey.h"

typedef struct {
    const Survey *survey;
    Interner names;  /* a serial among equals, the key and the outline */
    Vector *name;    /* scratch */
    Vector *records; /* the words of States */
    Vector *starts;  /* of size_t: by state, in the records */
    Vector *labels;  /* by successor in the batch */
    Vector *transitions;
    Batch batch;
} ZoneGraph;

static const State *record_of(const ZoneGraph *graph, Id number)
{
    return (const State *)(VECTOR_ITEMS(graph->records, Id) + VECTOR_ITEMS(graph->starts, size_t)[number]);
}

static void note_label(const StepDetail *step, void *user)
{
    const ZoneGraph *graph = user;
    VECTOR_PUSH(graph->labels, Id, opening_label(graph->survey->opening, step));
}

/* Of states with equal outlines. */
static bool are_equivalent(const ZoneGraph *graph, const State *one, const State *other)
{
    Explorer *explorer = survey_explorer(graph->survey);
    const System *system = graph->survey->search->system;
    if (system->bounds.diagonal_count == 0)
        return true;
    explorer_load(explorer, one);
    return explorer_covers_differences(explorer, state_zone(system, one), state_zone(system, other)) &&
           explorer_covers_differences(explorer, state_zone(system, other), state_zone(system, one));
}

static void keep_record(ZoneGraph *graph, const State *state)
{
    size_t start = graph->records->count, words = state->bytes / sizeof(Id);
    if (vector_reserve(graph->records, start + words + KERNEL_SLACK) &&
        VECTOR_PUSH(graph->starts, size_t, start))
        memcpy(vector_extend(graph->records, words), state, state->bytes);
}

/* NO_ID after a limit. */
static Id number_of(ZoneGraph *graph, const Successor *successor)
{
    const State *state = batch_state(&graph->batch, successor);
    size_t key_words = survey_key_words(graph->survey);
    size_t length = 1 + key_words + (successor->outline_bytes + sizeof(Id) - 1) / sizeof(Id);
    if (!vector_reserve(graph->name, length))
        return NO_ID;
    Id *name = VECTOR_ITEMS(graph->name, Id);
    name[length - 1] = 0;
    memcpy(name + 1, state->key, sizeof(Id) * key_words);
    memcpy(name + 1 + key_words, state_outline(state), successor->outline_bytes);
    for (name[0] = 0;; name[0]++) {
        Id number = interner_add(&graph->names, name, length);
        if (number == graph->starts->count)
            keep_record(graph, state);
        if (!effort_holds(graph->survey->effort) || are_equivalent(graph, state, record_of(graph, number)))
            return number;
    }
}

static void add_successors(ZoneGraph *graph, Id source)
{
    for (size_t i = 0; i < graph->labels->count && !explorer_failure(survey_explorer(graph->survey)); i++) {
        Id label = VECTOR_ITEMS(graph->labels, Id)[i];
        Id target = number_of(graph, &graph->batch.successors[i]);
        if (target != NO_ID && source != NO_ID)
            VECTOR_PUSH(graph->transitions, Transition, source, label, target);
    }
    batch_reset(&graph->batch);
    graph->labels->count = 0;
}

/* Each state was found by the first transition into it, and those come in the order of their targets. This
 * keeps only them. */
static void note_route(const ZoneGraph *graph, Id state, Id start_count)
{
    Transition *finders = VECTOR_ITEMS(graph->transitions, Transition);
    for (size_t i = 0, found = 0; i < graph->transitions->count; i++)
        if (finders[i].target == start_count + found)
            finders[found++] = finders[i];
    for (; state >= start_count; state = finders[state - start_count].source)
        if (finders[state - start_count].label != TAU)
            g_array_append_val(graph->survey->route, finders[state - start_count].label);
}

/* The first delay can give several zones. A silent choice among them then comes first. */
static Id choose_initial(ZoneGraph *graph, Id start_count, Id *state_count)
{
    if (start_count == 1)
        return 0;
    for (Id start = 0; start < start_count; start++)
        VECTOR_PUSH(graph->transitions, Transition, *state_count, TAU, start);
    return (*state_count)++;
}

Lts *survey_zone_graph(const Survey *survey)
{
    g_auto(Workspace) workspace = {survey->effort, NULL};
    g_auto(Workspace) for_states = {survey->effort, NULL};
    Explorer *explorer = survey_explorer(survey);
    ZoneGraph graph = {survey,
                       interner_new(&for_states),
                       workspace_vector(&for_states, sizeof(Id)),
                       workspace_vector(&for_states, sizeof(Id)),
                       workspace_vector(&for_states, sizeof(size_t)),
                       workspace_vector(&for_states, sizeof(Id)),
                       .transitions = workspace_vector(&workspace, sizeof(Transition))};
    explorer_observe(explorer, note_label, &graph);
    explorer_start(explorer, false, &graph.batch);
    add_successors(&graph, NO_ID);
    Id start_count = (Id)graph.starts->count;
    for (Id source = 0; source < graph.starts->count && survey_goes_on(survey); source++) {
        explorer_load(explorer, record_of(&graph, source));
        explorer_expand(explorer, &graph.batch);
        add_successors(&graph, source);
        if (explorer_failure(explorer) && effort_holds(survey->effort))
            note_route(&graph, source, start_count);
    }
    batch_clear(&graph.batch);
    Id state_count = (Id)graph.starts->count;
    workspace_clear(&for_states);
    if (!effort_holds(survey->effort) || !search_is_conclusive(survey->search))
        return NULL;
    Id initial = choose_initial(&graph, start_count, &state_count);
    g_autoptr(Lts) lts = lts_build(graph.transitions, state_count, initial, initial);
    return initial == 0 ? g_steal_pointer(&lts) : lts_reachable(lts);
}
