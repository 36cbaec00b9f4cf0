/* A first pass guesses that a state can do all that an open one which covers it can. Only if a component
 * accepts with such a guess is the rest searched again without any (after Herbreteau, Srivathsan, Tran,
 * Walukiewicz, FSTTCS 2016). */
#include "ltl/components.h"

/* On the stack, followed by the state and its outline. The queue aligns it to four bytes only. */
typedef struct __attribute__((packed, aligned(4))) {
    Obligation *obligation;
    Marks marks;   /* of the arc into it */
    Marks lacking; /* on the path, since it last had them all */
    uint64_t hash;
    Link link;
    uint32_t outline_bytes : 30;
    uint32_t entered : 1;       /* its successors lie above it */
    uint32_t covers_others : 1; /* once it has finished, they can go */
} Frame;

void components_init(Components *components, Product *product)
{
    Search *search = product->search;
    *components =
        (Components){product,
                     search,
                     .shelves.search = search,
                     .stack = {&search->budget, .last_in_first_out = true},
                     .couvreur = {&search->budget, product_required_marks(product), .repeats = true},
                     .end = END_LOOP};
    expansion_init(&components->expansion, product, false);
}

void components_clear(Components *components)
{
    couvreur_clear(&components->couvreur);
    queue_clear(&components->stack);
    expansion_clear(&components->expansion, components->product);
    shelves_clear(&components->shelves);
}

static State *state_in(Frame *frame)
{
    return (State *)(frame + 1);
}

static Successor successor_in(const Frame *frame)
{
    return (Successor){.outline_bytes = frame->outline_bytes,
                       frame->link.parent,
                       frame->link.ordinal,
                       .resumed = frame->link.from_premise,
                       .hash = frame->hash};
}

/* Stacks the target unless it is known. */
static Finding stack_arc(Components *components, const ProductArc *arc, Marks lacking)
{
    const State *state = arc_state(&components->expansion, arc);
    Successor successor = arc_successor(&components->expansion, arc);
    Bucket bucket;
    if (!shelves_open(&components->shelves, arc->target, state, &successor, &bucket))
        return FINDS_NOTHING;
    components->search->approximate |= state->approximate;
    Finding finding = couvreur_meet(&components->couvreur, &bucket, arc->marks, &(bool){false});
    size_t bytes = padded(state->bytes + successor.outline_bytes);
    Frame *frame = finding == FINDS_NOTHING ? queue_push(&components->stack, sizeof(Frame) + bytes) : NULL;
    if (frame) {
        *frame = (Frame){arc->target,
                         arc->marks,
                         lacking & ~arc->marks,
                         successor.hash,
                         {successor.parent, successor.ordinal, successor.resumed},
                         .outline_bytes = successor.outline_bytes};
        memcpy(state_in(frame), state, bytes);
    }
    return finding;
}

/* Arcs with a mark that the path lacks go on top. The search then gives the processes turns, where it would
 * otherwise try all that the first few can do before it moves the last. */
static Finding stack_arcs(Components *components, Marks lacking)
{
    Expansion *expansion = &components->expansion;
    expansion_prepare(expansion, &components->shelves);
    lacking = lacking ? lacking : components->couvreur.required;
    Finding finding = FINDS_NOTHING;
    for (int helps = 0; helps <= 1; helps++)
        for (int i = expansion->count - 1; i >= 0 && finding < FINDS_RUN; i--)
            if (((expansion->arcs[i].marks & lacking) != 0) == helps)
                finding = stack_arc(components, &expansion->arcs[i], lacking);
    return finding;
}

/* What is known may have grown since the frame was stacked. */
static Finding enter(Components *components, Frame *frame)
{
    State *state = state_in(frame);
    Position position = {state, frame->obligation};
    Successor successor = successor_in(frame);
    Bucket bucket;
    bool covers_others = false;
    if (!shelves_open(&components->shelves, position.obligation, state, &successor, &bucket))
        return FINDS_NOTHING;
    Finding finding = couvreur_meet(&components->couvreur, &bucket, frame->marks, &covers_others);
    if (finding != FINDS_NOTHING) {
        queue_pop(&components->stack);
        return finding;
    }
    bool is_new = !bucket.record;
    state->ticket = search_issue_ticket(components->search, &successor);
    if (!state->ticket || !couvreur_enter(&components->couvreur, &bucket, frame->marks))
        return FINDS_NOTHING;
    frame->entered = true;
    frame->covers_others = covers_others;
    product_visit(components->product, position);
    Ending ending = product_ending(components->product, position, is_new);
    if (ending != ENDING_NONE) {
        components->end = end_of(ending);
        return FINDS_RUN;
    }
    product_expand(components->product, position, true, &components->expansion);
    return stack_arcs(components, frame->lacking);
}

static void leave(Components *components, Frame *frame)
{
    if (couvreur_leave(&components->couvreur, state_in(frame)->ticket) && frame->covers_others) {
        Successor successor = successor_in(frame);
        Bucket bucket;
        if (shelves_open(&components->shelves, frame->obligation, state_in(frame), &successor, &bucket))
            couvreur_evict_covered(&components->couvreur, &bucket);
    }
    queue_pop(&components->stack);
}

static Finding run_pass(Components *components, Position start, bool guesses)
{
    couvreur_begin_pass(&components->couvreur, components->search->next_ticket, guesses);
    product_restart(components->product, start, &components->expansion);
    Finding finding = search_is_sound(components->search) ? stack_arcs(components, 0) : FINDS_NOTHING;
    for (Frame *frame; finding < FINDS_RUN && search_goes_on(components->search, components->stack.count) &&
                       (frame = queue_peek(&components->stack));)
        if (frame->entered)
            leave(components, frame);
        else
            finding = enter(components, frame);
    return finding;
}

bool components_find_run(Components *components, Position start)
{
    Finding finding = run_pass(components, start, true);
    if (finding != FINDS_GUESSED_RUN)
        return finding == FINDS_RUN;
    queue_clear(&components->stack);
    return run_pass(components, start, false) == FINDS_RUN;
}

bool components_have_cleared(Components *components, Position position, const Successor *successor)
{
    Bucket bucket;
    if (components->product->diverges ||
        !shelves_open(&components->shelves, position.obligation, position.state, successor, &bucket))
        return false;
    long entry = bucket_last_covering(&bucket, bucket.count);
    return entry >= 0 && couvreur_is_finished(&components->couvreur, bucket_ticket(&bucket, entry));
}

bool components_suspect(Components *components, Position position, const Successor *successor)
{
    Bucket bucket;
    if (!shelves_open(&components->shelves, position.obligation, position.state, successor, &bucket))
        return false;
    for (long entry = bucket.count; (entry = bucket_last_covering(&bucket, entry)) >= 0;)
        if (couvreur_is_open(&components->couvreur, bucket_ticket(&bucket, entry)) &&
            bucket_covers_entry(&bucket, entry))
            return true;
    return false;
}
