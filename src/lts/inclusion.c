/* A search of pairs: a state of the implementation, and the set of all states in which the specification can
 * be after the same trace. A pair is dropped if one with the same state and a subset has been seen, which is
 * the antichain method of Wang et al. (ICFEM 2012). It has the corrections of Laveaux, Groote and Willemse
 * (FORTE 2019): pairs enter the antichain when they are found, only stable states refuse, and the
 * specification's divergence is looked at before all else.
 *
 * The pairs of one length of trace are a layer. A layer is closed under silent steps and checked before any
 * pair of the next is found, so no pair gives way to a deeper one, and the first difference is a shortest. */
#include "lts/inclusion.h"

#include "lts/interner.h"
#include "lts/silent.h"

typedef struct {
    Id state, set;
    Id parent, label;
    Id sibling; /* an earlier pair with the same state whose set has the same least member */
} Pair;

typedef struct {
    const Lts *lts;
    ZonalRelation relation;
    Closure closure;
    Interner sets;       /* each sorted; the note says whether all is allowed from there on */
    Interner successors; /* sets, by set and label */
    Interner seen;       /* states with sets, kept or not */
    Interner siblings;   /* the latest pair, by state and least member */
    bool *has_pair;      /* by state */
    Vector *pairs;
} Inclusion;

typedef struct {
    const Id *members;
    size_t count;
} StateSet;

static StateSet set_at(const Inclusion *search, Id set)
{
    return (StateSet){interner_words(&search->sets, set), interner_length(&search->sets, set)};
}

static Pair pair_at(const Inclusion *search, size_t number)
{
    return VECTOR_ITEMS(search->pairs, Pair)[number];
}

static bool diverges(const Inclusion *search, Id state)
{
    return search->relation == ZONAL_FAILURES_DIVERGENCES && lts_enables(search->lts, state, MARK);
}

/* Empties the closure. */
static Id set_of_closure(Inclusion *search)
{
    Closure *closure = &search->closure;
    bool is_chaos = false;
    for (Id i = 0; i < closure->count; i++)
        is_chaos |= diverges(search, closure->states[i]);
    ids_sort(closure->states, closure->count);
    Id set = interner_add(&search->sets, closure->states, closure->count);
    if (set != NO_ID)
        *interner_note(&search->sets, set) = is_chaos;
    closure_reset(closure);
    return set;
}

static Id set_after(Inclusion *search, Id set, Id label)
{
    Id after = interner_get(&search->successors, set, label);
    if (after != NO_ID)
        return after;
    StateSet before = set_at(search, set);
    for (size_t i = 0; i < before.count; i++)
        FOR_EACH_LABELLED (step, search->lts, before.members[i], label)
            closure_add(&search->closure, step->target);
    effort_spend(lts_effort(search->lts), before.count);
    after = set_of_closure(search);
    interner_put(&search->successors, set, label, after);
    return after;
}

static bool is_subset(StateSet smaller, StateSet larger)
{
    size_t matched = 0;
    for (size_t i = 0; matched < smaller.count && larger.count - i >= smaller.count - matched &&
                       larger.members[i] <= smaller.members[matched];
         i++)
        matched += larger.members[i] == smaller.members[matched];
    return matched == smaller.count;
}

/* Also if the set has the state itself, which allows whatever it does. Since both sides were minimised
 * together, that ends the search wherever they are bisimilar. */
static bool is_dominated(const Inclusion *search, Id state, StateSet set)
{
    if (ids_contain(set.members, set.count, state))
        return true;
    for (size_t i = 0; i < set.count && search->has_pair[state]; i++) {
        StateSet rest = {set.members + i, set.count - i};
        for (Id other = interner_get(&search->siblings, state, *rest.members);
             other != NO_ID && effort_spend(lts_effort(search->lts), rest.count);
             other = pair_at(search, other).sibling)
            if (is_subset(set_at(search, pair_at(search, other).set), rest))
                return true;
    }
    return false;
}

/* The set is not empty. */
static void discover(Inclusion *search, Id state, Id set, Id parent, Id label)
{
    Id known = interner_count(&search->seen);
    if (interner_add(&search->seen, (Id[]){state, set}, 2) != known || *interner_note(&search->sets, set))
        return;
    StateSet members = set_at(search, set);
    effort_spend(lts_effort(search->lts), search->has_pair[state] ? members.count : 1);
    if (is_dominated(search, state, members))
        return;
    Id sibling = interner_get(&search->siblings, state, *members.members);
    if (VECTOR_PUSH(search->pairs, Pair, state, set, parent, label, sibling))
        interner_put(&search->siblings, state, *members.members, (Id)search->pairs->count - 1);
    search->has_pair[state] = true;
}

static bool is_stable(const Lts *lts, Id state)
{
    return lts_seek(lts, state, FIRST_VISIBLE) == lts_seek(lts, state, TAU);
}

static bool offers_no_more(const Lts *lts, Id state, Id other)
{
    for (const Step *step = lts_seek(lts, state, TAU); step < lts_end(lts, state);
         step = lts_seek(lts, state, step->label + 1))
        if (!lts_enables(lts, other, step->label))
            return false;
    return true;
}

static bool refuses_too_much(const Inclusion *search, Pair pair)
{
    if (search->relation == ZONAL_TRACES || !is_stable(search->lts, pair.state))
        return false;
    StateSet set = set_at(search, pair.set);
    for (size_t i = 0; i < set.count; i++)
        if (!effort_spend(lts_effort(search->lts), 1) ||
            (is_stable(search->lts, set.members[i]) &&
             offers_no_more(search->lts, set.members[i], pair.state)))
            return false;
    return true;
}

/* Reporting */

/* `last` may be TAU. */
static void report(const Inclusion *search, Id pair, Id last, ZonalDifferenceKind kind,
                   Difference *difference)
{
    Vector *trace = difference->trace;
    difference->kind = kind;
    trace->count = difference->refused->count = difference->offered->count = 0;
    for (Id label = last; pair != NO_ID;
         label = pair_at(search, pair).label, pair = pair_at(search, pair).parent)
        if (label != TAU)
            VECTOR_PUSH(trace, Id, label);
    Id *labels = VECTOR_ITEMS(trace, Id);
    for (size_t i = 0; i < trace->count / 2; i++) {
        Id swapped = labels[i];
        labels[i] = labels[trace->count - 1 - i];
        labels[trace->count - 1 - i] = swapped;
    }
}

/* What any stable state of the specification offers and the implementation does not. */
static void report_refusal(const Inclusion *search, Pair pair, Difference *difference)
{
    const Lts *lts = search->lts;
    g_auto(Workspace) workspace = {lts_effort(lts), NULL};
    bool *wanted = WORKSPACE_ARRAY(&workspace, bool, lts->label_count);
    if (!wanted)
        return;
    StateSet set = set_at(search, pair.set);
    for (size_t i = 0; i < set.count; i++)
        if (is_stable(lts, set.members[i]))
            FOR_EACH_STEP (step, lts, set.members[i])
                wanted[step->label] = true;
    for (Id label = FIRST_VISIBLE; label < lts->label_count; label++)
        if (lts_enables(lts, pair.state, label))
            VECTOR_PUSH(difference->offered, Id, label);
        else if (wanted[label])
            VECTOR_PUSH(difference->refused, Id, label);
}

/* Layers */

/* Each of these two goes through the layer from `begin` on, and returns false after reporting. */
static bool close_layer(Inclusion *search, Id begin, Difference *difference)
{
    for (Id number = begin; number < search->pairs->count && effort_spend(search->pairs->effort, 1);
         number++) {
        Pair pair = pair_at(search, number);
        if (diverges(search, pair.state)) {
            report(search, number, TAU, ZONAL_DIVERGENCE, difference);
            return false;
        }
        if (refuses_too_much(search, pair)) {
            report(search, number, TAU, ZONAL_REFUSAL, difference);
            report_refusal(search, pair, difference);
            return false;
        }
        FOR_EACH_LABELLED (step, search->lts, pair.state, TAU)
            discover(search, step->target, pair.set, number, TAU);
    }
    return true;
}

static bool leave_layer(Inclusion *search, Id begin, Difference *difference)
{
    for (Id number = begin, end = (Id)search->pairs->count; number < end; number++) {
        Pair pair = pair_at(search, number);
        for (const Step *step = lts_seek(search->lts, pair.state, FIRST_VISIBLE);
             step < lts_end(search->lts, pair.state); step++) {
            Id set = set_after(search, pair.set, step->label);
            if (!effort_spend(search->pairs->effort, 1))
                return true;
            if (set_at(search, set).count == 0) {
                report(search, number, step->label, ZONAL_TRACE, difference);
                return false;
            }
            discover(search, step->target, set, number, step->label);
        }
    }
    return true;
}

bool is_included(const Lts *lts, int side, ZonalRelation relation, size_t horizon, Difference *difference)
{
    g_auto(Workspace) workspace = {lts_effort(lts), NULL};
    Inclusion search = {lts,
                        relation,
                        closure_new(&workspace, lts),
                        interner_new(&workspace),
                        interner_new(&workspace),
                        interner_new(&workspace),
                        interner_new(&workspace),
                        WORKSPACE_ARRAY(&workspace, bool, lts->state_count),
                        workspace_vector(&workspace, sizeof(Pair))};
    if (!effort_holds(workspace.effort))
        return true;
    closure_add(&search.closure, lts->initial[!side]);
    discover(&search, lts->initial[side], set_of_closure(&search), NO_ID, TAU);
    bool included = true;
    for (Id begin = 0, length = 0; included && begin < search.pairs->count && length < horizon; length++) {
        included = close_layer(&search, begin, difference);
        Id end = (Id)search.pairs->count;
        included = included && (length + 1 == horizon || leave_layer(&search, begin, difference));
        begin = end;
    }
    if (!included)
        difference->side = side;
    return included;
}
