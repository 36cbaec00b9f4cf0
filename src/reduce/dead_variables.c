#include "reduce/dead_variables.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_WORK = 10 * 1000 * 1000 };

/* The bits of one word of the key that one process keeps alive. */
typedef struct {
    const KeyField *location; /* NULL with only one */
    int word;
    uint32_t *live; /* by location */
} Claim;

struct DeadVariables {
    int words;
    uint32_t *mortal; /* the bits that are not alive in every state */
    Claim *claims;
    int claim_count;
};

typedef struct {
    Arena *arena;
    const System *system;
    const Footprints *footprints;
    GHashTable *handed; /* by channel number + 1: the set of addresses that every sender on it overwrites */
    GArray *channels;   /* scratch */
    GArray *claims;
    int *claim_of_word; /* of the process at hand; lower than its first claim if it has none */
    int first_claim;
    long work; /* beyond the most, the analysis is given up */
} Analysis;

static gboolean is_missing_from(void *address, void *value G_GNUC_UNUSED, void *set)
{
    return !g_hash_table_contains(set, address);
}

static void note_sender(Analysis *analysis, const Edge *edge)
{
    const Network *network = analysis->system->network;
    network_denoted(network, edge->channel, NULL, analysis->channels);
    Footprint update = edge_footprint(analysis->footprints, network, edge)->update;
    analysis->work += (long)analysis->channels->len * (1 + update.end - update.first);
    for (guint i = 0; i < analysis->channels->len && analysis->work < MOST_WORK; i++) {
        void *channel = GINT_TO_POINTER(g_array_index(analysis->channels, int, i) + 1);
        GHashTable *own = g_hash_table_new(NULL, NULL),
                   *others = g_hash_table_lookup(analysis->handed, channel);
        FOR_EACH_ACCESS (access, update)
            if (access->kind == ACCESS_OVERWRITE)
                g_hash_table_add(own, GINT_TO_POINTER(access->address));
        if (others)
            g_hash_table_foreach_remove(own, is_missing_from, others);
        g_hash_table_insert(analysis->handed, channel, own);
    }
}

/* The usual way to pass a value: the receiver's update reads what the sender's has just written. */
static bool is_handed_over(Analysis *analysis, const Edge *edge, int address)
{
    if (edge->sync != SYNC_RECEIVE || analysis->work >= MOST_WORK)
        return false;
    network_denoted(analysis->system->network, edge->channel, NULL, analysis->channels);
    analysis->work += analysis->channels->len;
    for (guint i = 0; i < analysis->channels->len; i++) {
        GHashTable *handed = g_hash_table_lookup(
            analysis->handed, GINT_TO_POINTER(g_array_index(analysis->channels, int, i) + 1));
        if (handed && !g_hash_table_contains(handed, GINT_TO_POINTER(address)))
            return false;
    }
    return true;
}

static Claim *claim_for(Analysis *analysis, int process, int word)
{
    if (analysis->claim_of_word[word] < analysis->first_claim) {
        int locations = network_process(analysis->system->network, process)->location_count;
        Claim claim = {analysis->system->automata[process].field, word,
                       ARENA_ARRAY(analysis->arena, uint32_t, locations)};
        analysis->claim_of_word[word] = (int)analysis->claims->len;
        g_array_append_val(analysis->claims, claim);
    }
    return &g_array_index(analysis->claims, Claim, analysis->claim_of_word[word]);
}

/* `edge` is NULL unless the footprint is that of its update. `written` is zero before and after. */
static void note_reads(Analysis *analysis, int process, int location, Footprint footprint, const Edge *edge,
                       uint32_t *written)
{
    const Layout *layout = &analysis->system->layout;
    FOR_EACH_ACCESS (access, footprint) {
        const KeyField *field = layout->field_at[access->address];
        if (!field || written[field->word] & field->mask)
            continue;
        if (access->kind == ACCESS_OVERWRITE)
            written[field->word] |= field->mask;
        else if (access->kind == ACCESS_READ && !(edge && is_handed_over(analysis, edge, access->address)))
            claim_for(analysis, process, field->word)->live[location] |= field->mask;
    }
    FOR_EACH_ACCESS (access, footprint)
        if (layout->field_at[access->address])
            written[layout->field_at[access->address]->word] = 0;
}

static void propagate(Analysis *analysis, const Process *process, const EdgeFootprint *footprints,
                      Claim *claim)
{
    g_autofree uint32_t *overwritten = g_new0(uint32_t, process->edge_count);
    for (int i = 0; i < process->edge_count; i++)
        FOR_EACH_ACCESS (access, footprints[i].update) {
            const KeyField *field = analysis->system->layout.field_at[access->address];
            analysis->work++;
            if (field && field->word == claim->word && access->kind == ACCESS_OVERWRITE)
                overwritten[i] |= field->mask;
        }
    /* Sweeping in both directions settles a long chain at once, whichever way it was drawn. */
    for (uint32_t gained = 1; gained && analysis->work < MOST_WORK; analysis->work += process->edge_count) {
        gained = 0;
        for (int step = 1 - process->edge_count; step < process->edge_count; step++) {
            const Edge *edge = &process->edges[ABS(step)];
            uint32_t needed = claim->live[edge->target] & ~overwritten[ABS(step)];
            gained |= needed & ~claim->live[edge->source];
            claim->live[edge->source] |= needed;
        }
    }
}

static void analyse_process(Analysis *analysis, int index, uint32_t *mortal, uint32_t *scratch)
{
    const Process *process = network_process(analysis->system->network, index);
    const ProcessFootprints *own = &analysis->footprints->processes[index];
    analysis->first_claim = (int)analysis->claims->len;
    for (int location = 0; location < process->location_count; location++)
        note_reads(analysis, index, location, own->invariants[location], NULL, scratch);
    for (int i = 0; i < process->edge_count; i++) {
        note_reads(analysis, index, process->edges[i].source, own->edges[i].guard, NULL, scratch);
        note_reads(analysis, index, process->edges[i].source, own->edges[i].update, &process->edges[i],
                   scratch);
    }
    for (guint i = (guint)analysis->first_claim; i < analysis->claims->len && analysis->work < MOST_WORK;
         i++) {
        Claim *claim = &g_array_index(analysis->claims, Claim, i);
        propagate(analysis, process, own->edges, claim);
        uint32_t always = UINT32_MAX;
        for (int location = 0; location < process->location_count; location++)
            always &= claim->live[location];
        mortal[claim->word] &= ~always;
    }
}

static void analyse_network(Analysis *analysis, uint32_t *mortal)
{
    const System *system = analysis->system;
    for (const KeyField *field = system->layout.fields;
         field < system->layout.fields + system->layout.field_count; field++) {
        analysis->claim_of_word[field->word] = -1;
        if (field->process < 0 && !analysis->footprints->slots[field->address].observed)
            mortal[field->word] |= field->mask;
    }
    for (int index = 0; index < system->process_count; index++) {
        const Process *process = network_process(system->network, index);
        for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++)
            if (edge->sync == SYNC_SEND)
                note_sender(analysis, edge);
    }
    g_autofree uint32_t *scratch = g_new0(uint32_t, system->layout.words);
    for (int index = 0; index < system->process_count; index++)
        analyse_process(analysis, index, mortal, scratch);
}

const DeadVariables *find_dead_variables(Arena *arena, const System *system, const Footprints *footprints)
{
    DeadVariables *dead = ARENA_NEW(arena, DeadVariables);
    dead->words = system->layout.words;
    dead->mortal = ARENA_ARRAY(arena, uint32_t, dead->words);
    g_autoptr(GHashTable) handed =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GArray) channels = g_array_new(FALSE, FALSE, sizeof(int));
    Analysis analysis = {arena,
                         system,
                         footprints,
                         handed,
                         channels,
                         g_array_new(FALSE, FALSE, sizeof(Claim)),
                         .claim_of_word = ARENA_ARRAY(arena, int, dead->words)};
    analyse_network(&analysis, dead->mortal);
    int count = 0;
    dead->claims = arena_adopt(arena, analysis.claims, &count);
    for (int i = 0; i < count; i++)
        if (dead->mortal[dead->claims[i].word])
            dead->claims[dead->claim_count++] = dead->claims[i];
    for (int word = 0; word < dead->words; word++)
        if (dead->mortal[word] && analysis.work < MOST_WORK)
            return dead;
    return NULL;
}

bool clear_dead_variables(const DeadVariables *dead, uint32_t *key, uint32_t *scratch)
{
    uint32_t doomed = 0;
    for (int word = 0; word < dead->words; word++)
        doomed |= scratch[word] = key[word] & dead->mortal[word];
    if (!doomed)
        return false;
    for (const Claim *claim = dead->claims; claim < dead->claims + dead->claim_count; claim++)
        if (scratch[claim->word])
            scratch[claim->word] &= ~claim->live[claim->location ? key_get(key, claim->location) : 0];
    doomed = 0;
    for (int word = 0; word < dead->words; word++) {
        doomed |= scratch[word];
        key[word] ^= scratch[word];
    }
    return doomed != 0;
}

void dead_census_init(DeadCensus *census, const DeadVariables *dead, size_t keys)
{
    enum { SAMPLE = 2048 };
    *census = (DeadCensus){dead,
                           (UINT64_C(1) << g_bit_storage(keys / SAMPLE) >> 1) - 1,
                           g_new(uint32_t, dead->words),
                           g_new(uint32_t, dead->words),
                           keys,
                           g_hash_table_new(NULL, NULL)};
}

void dead_census_add(const uint32_t *key, void *user)
{
    DeadCensus *census = user;
    const DeadVariables *dead = census->dead;
    size_t bytes = sizeof(uint32_t) * (size_t)dead->words;
    clear_dead_variables(dead, memcpy(census->key, key, bytes), census->scratch);
    uint64_t hash = XXH3_64bits(census->key, bytes);
    if (!(hash & census->mask))
        g_hash_table_add(census->cleared, GSIZE_TO_POINTER(hash));
}

double dead_census_finish(DeadCensus *census)
{
    double share = g_hash_table_size(census->cleared) * (double)(census->mask + 1) / (double)census->keys;
    g_hash_table_unref(census->cleared);
    g_free(census->key);
    g_free(census->scratch);
    return share;
}
