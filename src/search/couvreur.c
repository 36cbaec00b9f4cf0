#include "search/couvreur.h"

#include "base/bits.h"

/* The first state of a component that is still open. */
typedef struct {
    uint64_t entry, inside; /* the marks of the arc into it, and of those within */
    uint32_t ticket;
    bool guessed; /* one of the latter is */
} Root;

void couvreur_clear(Couvreur *couvreur)
{
    buffer_release(couvreur->budget, &couvreur->roots);
    buffer_release(couvreur->budget, &couvreur->members);
    buffer_release(couvreur->budget, &couvreur->finished);
}

void couvreur_begin_pass(Couvreur *couvreur, uint32_t first_ticket, bool guesses)
{
    couvreur->first_ticket = first_ticket;
    couvreur->guesses = guesses;
    couvreur->has_guessed = false;
    couvreur->root_count = couvreur->member_count = 0;
}

bool couvreur_is_finished(const Couvreur *couvreur, uint32_t ticket)
{
    return bits_has(couvreur->finished.data, ticket);
}

bool couvreur_is_open(const Couvreur *couvreur, uint32_t ticket)
{
    return ticket >= couvreur->first_ticket && !couvreur_is_finished(couvreur, ticket);
}

/* The component that an arc back to the open state `ticket` would give. Stops short after `most` others, and
 * returns how many roots then lie below it. */
static size_t close_cycle(const Couvreur *couvreur, uint32_t ticket, size_t most, Root *merged)
{
    const Root *roots = couvreur->roots.data;
    for (size_t top = couvreur->root_count - 1;; top--) {
        merged->inside |= roots[top].inside;
        merged->guessed |= roots[top].guessed;
        merged->ticket = roots[top].ticket;
        merged->entry = roots[top].entry;
        if (merged->ticket <= ticket || most-- == 0)
            return top;
        merged->inside |= merged->entry;
    }
}

static Finding judge(const Couvreur *couvreur, const Root *root)
{
    if ((root->inside & couvreur->required) != couvreur->required)
        return FINDS_KNOWN;
    return root->guessed ? FINDS_GUESSED_RUN : FINDS_RUN;
}

static Finding merge(Couvreur *couvreur, uint32_t ticket, uint64_t marks, bool guessed)
{
    Root merged = {.inside = marks, .guessed = guessed};
    size_t below = close_cycle(couvreur, ticket, SIZE_MAX, &merged);
    ((Root *)couvreur->roots.data)[below] = merged;
    couvreur->root_count = below + 1;
    couvreur->has_guessed |= guessed;
    couvreur->ancestor = merged.ticket;
    return judge(couvreur, &merged);
}

/* Whether the way from an open state to one that covers it has every mark. It merges nothing, so reading all
 * of it each time would be quadratic. What is not read counts as having no mark, and any guess of this pass.
 */
static Finding repeat_from(Couvreur *couvreur, uint32_t ticket, uint64_t marks)
{
    enum { MOST_ROOTS_READ = 64 };
    Root way = {.inside = marks};
    close_cycle(couvreur, ticket, MOST_ROOTS_READ, &way);
    way.guessed |= way.ticket > ticket && couvreur->has_guessed;
    couvreur->ancestor = ticket;
    return judge(couvreur, &way);
}

Finding couvreur_meet(Couvreur *couvreur, Bucket *bucket, uint64_t marks, bool *covers_others)
{
    uint32_t larger = 0;
    for (long entry = bucket->count; (entry = bucket_last_covering(bucket, entry)) >= 0;) {
        uint32_t ticket = bucket_ticket(bucket, entry);
        if (couvreur_is_finished(couvreur, ticket))
            return FINDS_KNOWN;
        if (!couvreur_is_open(couvreur, ticket))
            bucket_remove(bucket, entry);
        else if (bucket_covers_entry(bucket, entry))
            return merge(couvreur, ticket, marks, false);
        else
            larger = MAX(larger, ticket);
    }
    if (larger && couvreur->guesses)
        return merge(couvreur, larger, marks, true);
    for (long entry = bucket->count; (entry = bucket_last_covered(bucket, entry)) >= 0;) {
        uint32_t ticket = bucket_ticket(bucket, entry);
        bool may_repeat = couvreur->repeats && couvreur_is_open(couvreur, ticket);
        Finding finding = may_repeat ? repeat_from(couvreur, ticket, marks) : FINDS_KNOWN;
        if (finding != FINDS_KNOWN)
            return finding;
        *covers_others = true;
    }
    return FINDS_NOTHING;
}

bool couvreur_enter(Couvreur *couvreur, Bucket *bucket, uint64_t marks)
{
    Budget *budget = couvreur->budget;
    uint32_t ticket = bucket->state->ticket;
    if (!buffer_reserve(budget, &couvreur->finished, sizeof(uint64_t) * bits_words(ticket)) ||
        !buffer_reserve(budget, &couvreur->roots, sizeof(Root) * (couvreur->root_count + 1)) ||
        !buffer_reserve(budget, &couvreur->members, sizeof ticket * (couvreur->member_count + 1)))
        return false;
    ((Root *)couvreur->roots.data)[couvreur->root_count++] = (Root){marks, .ticket = ticket};
    ((uint32_t *)couvreur->members.data)[couvreur->member_count++] = ticket;
    return bucket_add(bucket, ticket);
}

bool couvreur_leave(Couvreur *couvreur, uint32_t ticket)
{
    if (((const Root *)couvreur->roots.data)[couvreur->root_count - 1].ticket != ticket)
        return false;
    const uint32_t *members = couvreur->members.data;
    for (uint32_t member = 0; member != ticket;)
        bits_put(couvreur->finished.data, member = members[--couvreur->member_count], true);
    couvreur->root_count--;
    return true;
}

void couvreur_evict_covered(const Couvreur *couvreur, Bucket *bucket)
{
    for (long entry = bucket->count; (entry = bucket_last_covered(bucket, entry)) >= 0;) {
        uint32_t ticket = bucket_ticket(bucket, entry);
        if (ticket != bucket->state->ticket && !couvreur_is_open(couvreur, ticket))
            bucket_remove(bucket, entry);
    }
}
