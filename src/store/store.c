/* A record is a header word, the key, the entries and then their tickets. The header holds the number of
 * entries and a grade that gives the room for them. An entry is an outline, followed by the dense zone if
 * there is a judge. A record of the grade SHARED has room for one, and only the name of its outline.
 *
 * Only the table points to a record, so it can move when it grows. */
#include "store/store.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { COUNT_BITS = 24, MOST_ENTRIES = (1 << COUNT_BITS) - 1, SHARED = 255 };

void store_init(Store *store, Budget *budget, const System *system, Explorer *explorer)
{
    *store = (Store){.key_words = (size_t)system->layout.words,
                     system->outlines,
                     system->bounds.diagonal_count ? explorer : NULL,
                     (size_t)system->kernels->lane_bytes};
    pool_init(&store->pool, budget);
    sharing_init(&store->sharing, budget);
}

void store_branch(Store *branch, Store *trunk, Explorer *explorer)
{
    *branch = (Store){.key_words = trunk->key_words,
                      trunk->kernels,
                      trunk->judge ? explorer : NULL,
                      trunk->zone_lane_bytes};
    pool_branch(&branch->pool, &trunk->pool);
    sharing_branch(&branch->sharing, &trunk->sharing);
}

void store_clear(Store *store)
{
    if (!store->pool.trunk)
        table_clear(&store->table, store->pool.budget);
    sharing_clear(&store->sharing);
    pool_clear(&store->pool);
}

void store_visit_keys(const Store *store, void (*visit)(const uint32_t *key, void *user), void *user)
{
    enum { AHEAD = 16 };
    const Table *table = &store->table;
    for (size_t index = 0; index < table->capacity; index++) {
        Reference own = slot_read(&table->slots[index]) & REFERENCE_MASK;
        Reference later = slot_read(&table->slots[MIN(index + AHEAD, table->capacity - 1)]) & REFERENCE_MASK;
        if (later)
            __builtin_prefetch(pool_at(&store->pool, later));
        if (own)
            visit(pool_at(&store->pool, own) + 1, user);
    }
}

void store_prepare(Store *store, Batch *batch)
{
    if (batch->count == 0)
        return;
    const Table *table = &store->table;
    Successor *end = batch->successors + batch->count;
    for (Successor *successor = batch->successors; successor < end; successor++) {
        successor->hash =
            XXH3_64bits(batch_state(batch, successor)->key, sizeof(uint32_t) * store->key_words);
        if (table->slots)
            __builtin_prefetch(table_home(table, successor->hash));
    }
    for (const Successor *successor = batch->successors; successor < end && table->slots; successor++) {
        Reference known = slot_read(table_probe(table, successor->hash, table_home(table, successor->hash))) &
                          REFERENCE_MASK;
        if (!known)
            continue;
        const uint32_t *record = pool_at(&store->pool, known);
        __builtin_prefetch(record);
        __builtin_prefetch(record + store->key_words + 16);
    }
}

static inline bool same_key(const uint32_t *left, const uint32_t *right, size_t words)
{
    uint32_t difference = 0;
    for (size_t word = 0; word < words; word++)
        difference |= left[word] ^ right[word];
    return difference == 0;
}

static inline size_t zone_bytes(const Store *store, const State *state)
{
    return (size_t)state->rows * state->columns * store->zone_lane_bytes;
}

static inline uint32_t grade_of(const uint32_t *record)
{
    return record[0] >> COUNT_BITS;
}

static inline void attach(Bucket *bucket, uint32_t *record)
{
    const uint32_t *entries = record + 1 + bucket->store->key_words;
    bucket->record = record;
    bucket->count = record[0] & MOST_ENTRIES;
    bucket->outlines.first =
        grade_of(record) == SHARED ? sharing_find(&bucket->store->sharing, *entries) : (const char *)entries;
}

bool store_open(Store *store, const State *state, const Successor *successor, Bucket *bucket)
{
    Table *table = &store->table;
    if (table_room(table) == 0 && !table_grow(table, store->pool.budget, 1, NULL, 1))
        return false;
    uint64_t hash = successor->hash;
    size_t bytes = successor->outline_bytes;
    size_t stride = bytes + (store->judge && bytes ? zone_bytes(store, state) : 0);
    *bucket = (Bucket){store, state, hash, .outlines = {NULL, stride, bytes}};
    for (Slot *slot = table_home(table, hash);; slot = table_after(table, slot)) {
        slot = bucket->slot =
            store->contended ? table_lock(table, hash, slot) : table_probe(table, hash, slot);
        bucket->reference = slot_read(slot) & REFERENCE_MASK;
        if (!bucket->reference)
            return true;
        uint32_t *record = pool_at(&store->pool, bucket->reference);
        if (same_key(record + 1, state->key, store->key_words)) {
            attach(bucket, record);
            return true;
        }
        bucket_close(bucket);
    }
}

static char *entry_at(const Bucket *bucket, long entry)
{
    return (char *)bucket->outlines.first + (size_t)entry * bucket->outlines.stride;
}

static bool judge_agrees(const Bucket *bucket, long entry, bool entry_is_larger)
{
    const void *own = bucket->state->key + bucket->store->key_words;
    const void *other = entry_at(bucket, entry) + bucket->outlines.bytes;
    explorer_load(bucket->store->judge, bucket->state);
    return explorer_covers_differences(bucket->store->judge, entry_is_larger ? other : own,
                                       entry_is_larger ? own : other);
}

static inline long last_related(const Bucket *bucket, long end, bool covering)
{
    const Store *store = bucket->store;
    if (end == 0 || bucket->outlines.bytes == 0)
        return end - 1;
    do
        end = (covering ? store->kernels->last_above
                        : store->kernels->last_below)(&bucket->outlines, end, state_outline(bucket->state));
    while (end >= 0 && store->judge && !judge_agrees(bucket, end, covering));
    return end;
}

long bucket_last_covering(const Bucket *bucket, long end)
{
    return last_related(bucket, end, true);
}

long bucket_last_covered(const Bucket *bucket, long end)
{
    return last_related(bucket, end, false);
}

bool bucket_covers_entry(const Bucket *bucket, long entry)
{
    Bucket single = *bucket;
    single.outlines.first = entry_at(bucket, entry);
    return bucket_last_covered(&single, 1) == 0;
}

/* 1, 2, 3, 4, 6, 8, 12, 16 and so on. */
static inline size_t room_at(uint32_t grade)
{
    return grade == 0 || grade == SHARED ? 1 : (size_t)(2 + (grade - 1) % 2) << ((grade - 1) / 2 % 64);
}

static inline size_t words_before_tickets(const Bucket *bucket, uint32_t grade)
{
    return 1 + bucket->store->key_words +
           (grade == SHARED ? 1 : (room_at(grade) * bucket->outlines.stride + 3) / 4);
}

static inline uint32_t *tickets_of(const Bucket *bucket)
{
    return bucket->record + words_before_tickets(bucket, grade_of(bucket->record));
}

uint32_t bucket_ticket(const Bucket *bucket, long entry)
{
    return tickets_of(bucket)[entry];
}

void bucket_remove(Bucket *bucket, long entry)
{
    bucket->record[0]--;
    bucket->store->stored--;
    long last = --bucket->count;
    if (entry == last)
        return;
    memcpy(entry_at(bucket, entry), entry_at(bucket, last), bucket->outlines.stride);
    tickets_of(bucket)[entry] = tickets_of(bucket)[last];
}

static bool move_record(Bucket *bucket, uint32_t grade)
{
    Store *store = bucket->store;
    Bucket old = *bucket;
    if (room_at(grade) > MOST_ENTRIES)
        store->pool.budget->exhausted = true;
    Reference reference = pool_allocate(&store->pool, words_before_tickets(bucket, grade) + room_at(grade));
    if (store->pool.budget->exhausted)
        return false;
    uint32_t *record = bucket->record = pool_at(&store->pool, reference);
    record[0] = grade << COUNT_BITS | (uint32_t)old.count;
    for (size_t word = 0; word < store->key_words; word++)
        record[1 + word] = bucket->state->key[word];
    bucket->outlines.first = (const char *)(record + 1 + store->key_words);
    if (old.record) {
        memcpy(entry_at(bucket, 0), entry_at(&old, 0), (size_t)old.count * old.outlines.stride);
        memcpy(tickets_of(bucket), tickets_of(&old), (size_t)old.count * sizeof(uint32_t));
        pool_release(&store->pool, old.reference,
                     words_before_tickets(&old, grade_of(old.record)) + room_at(grade_of(old.record)));
    }
    bucket->reference = reference;
    store->table.count += !old.record;
    if (!store->contended)
        slot_write(bucket->slot, bucket->hash, reference);
    return true;
}

static bool write_shared_entry(Bucket *bucket, uint32_t name)
{
    if (!bucket->record && !move_record(bucket, SHARED))
        return false;
    bucket->record[1 + bucket->store->key_words] = name;
    attach(bucket, bucket->record);
    return true;
}

static bool write_own_entry(Bucket *bucket)
{
    uint32_t grade = bucket->record ? grade_of(bucket->record) : SHARED;
    if (grade == SHARED ? !move_record(bucket, (uint32_t)bucket->count)
                        : (size_t)bucket->count == room_at(grade) && !move_record(bucket, grade + 1))
        return false;
    char *entry = entry_at(bucket, bucket->count);
    size_t bytes = bucket->outlines.bytes;
    memcpy(entry, state_outline(bucket->state), bytes);
    if (bucket->outlines.stride > bytes)
        memcpy(entry + bytes, bucket->state->key + bucket->store->key_words, bucket->outlines.stride - bytes);
    return true;
}

bool bucket_add(Bucket *bucket, uint32_t ticket)
{
    Store *store = bucket->store;
    bool may_share =
        bucket->count == 0 && !store->judge && (!bucket->record || grade_of(bucket->record) == SHARED);
    uint32_t name =
        may_share ? sharing_offer(&store->sharing, state_outline(bucket->state), bucket->outlines.bytes) : 0;
    if (!(name ? write_shared_entry(bucket, name) : write_own_entry(bucket)))
        return false;
    tickets_of(bucket)[bucket->count++] = ticket;
    bucket->record[0]++;
    store->stored++;
    return true;
}
