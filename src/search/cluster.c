#include "search/cluster.h"

#include <stdlib.h>

/* Returns what each rank has offered, for free(). */
static void *gather(const ZonalCluster *cluster, const void *own, size_t bytes)
{
    g_autofree size_t *sizes = g_new(size_t, cluster->size);
    g_autofree char *copies = g_malloc_n((size_t)cluster->size, bytes);
    for (int rank = 0; rank < cluster->size; rank++)
        memcpy(copies + (size_t)rank * bytes, own, sizes[rank] = bytes);
    return cluster->exchange(cluster->user, copies, sizes);
}

/* The word of rank 0. */
static uint32_t broadcast(const ZonalCluster *cluster, uint32_t word)
{
    uint32_t *words = gather(cluster, &word, sizeof word);
    word = words[0];
    free(words);
    return word;
}

void cluster_wait(const ZonalCluster *cluster)
{
    broadcast(cluster, 0);
}

static Link share_link(const Search *search, uint32_t ticket)
{
    uint32_t size = (uint32_t)search->cluster->size, owner = ticket % size;
    Link link = owner == (uint32_t)search->cluster->rank ? ((const Link *)search->links.data)[ticket / size]
                                                         : (Link){0};
    Link *links = gather(search->cluster, &link, sizeof link);
    link = links[owner];
    free(links);
    return link;
}

Link cluster_link(const Search *search, uint32_t ticket)
{
    return share_link(search, broadcast(search->cluster, ticket));
}

#define DISCORD UINT_MAX

/* It is followed by the probes. */
typedef struct {
    Standing standing;
    ZonalStatistics statistics;
    bool exhausted, overflowed, approximate;
    char limit[64];
} Report;

static void take_report(Search *search, const Report *report, bool is_own, Standing *total)
{
    total->waiting += report->standing.waiting;
    total->work += report->standing.work;
    total->decision = report->standing.decision == total->decision ? total->decision : DISCORD;
    if (!is_own)
        statistics_add(&search->elsewhere, &report->statistics);
    search->approximate |= report->approximate;
    if (report->exhausted)
        search->budget.exhausted = true;
    if (*report->limit && !search->limit)
        search->limit = g_intern_string(report->limit);
    if (report->overflowed)
        explorer_overflow(search->explorer);
    explorer_merge_probes(search->explorer, (const int32_t *)(report + 1));
}

Standing cluster_agree(Search *search, Standing own)
{
    const ZonalCluster *cluster = search->cluster;
    if (!cluster)
        return own;
    for (uint32_t ticket; (ticket = broadcast(cluster, 0));)
        share_link(search, ticket);
    size_t bytes = sizeof(Report) + sizeof(uint64_t) * PROBE_SLOTS * search->system->program.probes->len;
    g_autofree Report *report = g_malloc0(bytes);
    const Failure *failure = explorer_failure(search->explorer);
    search->elsewhere = (ZonalStatistics){0};
    report->standing = own;
    report->statistics = search_statistics(search);
    report->exhausted = search->budget.exhausted;
    report->overflowed = failure && failure->kind == FAILURE_OVERFLOW;
    report->approximate = search->approximate;
    g_strlcpy(report->limit, search->limit ? search->limit : "", sizeof report->limit);
    explorer_copy_probes(search->explorer, (int32_t *)(report + 1));
    char *reports = gather(cluster, report, bytes);
    Standing total = {.decision = own.decision};
    for (int rank = 0; rank < cluster->size; rank++)
        take_report(search, (const Report *)(reports + (size_t)rank * bytes), rank == cluster->rank, &total);
    free(reports);
    failure = explorer_failure(search->explorer);
    if (total.decision == DISCORD && !search->limit && !search->budget.exhausted &&
        !(failure && failure->kind == FAILURE_OVERFLOW))
        search->limit = "the ranks have come to different conclusions";
    return total;
}

/* It is followed by the state and its outline. */
typedef struct {
    Link link;
    uint32_t outline_bytes;
} Envelope;

void mail_init(Mail *mail, const ZonalCluster *cluster)
{
    *mail = (Mail){g_new(GByteArray *, cluster ? cluster->size : 0), cluster ? cluster->size : 0};
    for (int rank = 0; rank < mail->count; rank++)
        mail->parcels[rank] = g_byte_array_new();
}

void mail_clear(Mail *mail)
{
    for (int rank = 0; rank < mail->count; rank++)
        g_byte_array_unref(mail->parcels[rank]);
    g_free(mail->parcels);
}

static guint content_bytes(const Envelope *envelope, const State *state)
{
    return (guint)padded(state->bytes + envelope->outline_bytes);
}

void mail_post(Mail *mail, int rank, const Successor *successor, const State *state)
{
    Envelope envelope = {{successor->parent, successor->ordinal, successor->resumed},
                         successor->outline_bytes};
    g_byte_array_append(mail->parcels[rank], (const guint8 *)&envelope, sizeof envelope);
    g_byte_array_append(mail->parcels[rank], (const guint8 *)state, content_bytes(&envelope, state));
}

void mail_deliver(Mail *mail, Search *search, Batch *batch)
{
    g_autofree size_t *sizes = g_new(size_t, mail->count);
    g_autoptr(GByteArray) all = g_byte_array_new();
    for (int rank = 0; rank < mail->count; rank++) {
        sizes[rank] = mail->parcels[rank]->len;
        search->statistics.sent_bytes += rank == search->cluster->rank ? 0 : sizes[rank];
        g_byte_array_append(all, mail->parcels[rank]->data, mail->parcels[rank]->len);
        g_byte_array_set_size(mail->parcels[rank], 0);
    }
    char *received = search->cluster->exchange(search->cluster->user, all->data, sizes);
    for (size_t rank = 0, at = 0, end = 0; rank < (size_t)mail->count; rank++)
        for (end += sizes[rank]; at < end;) {
            const Envelope *envelope = (const Envelope *)(received + at);
            const State *state = (const State *)(envelope + 1);
            batch_adopt(batch,
                        &(Successor){.outline_bytes = envelope->outline_bytes,
                                     envelope->link.parent,
                                     envelope->link.ordinal,
                                     .resumed = envelope->link.from_premise},
                        state);
            at += sizeof *envelope + content_bytes(envelope, state);
        }
    free(received);
}
