#include "search/exchange.h"

/* Every rank gets the states of all, under tickets that all understand. */
static void share_states(Worker *worker, Batch *batch)
{
    Search *search = worker->reach->search;
    for (int i = 0; i < batch->count; i++) {
        const Successor *successor = &batch->successors[i];
        State *state = batch_state(batch, successor);
        state->ticket = cluster_ticket(search->cluster, state->ticket);
        for (int rank = 0; rank < search->cluster->size; rank++)
            mail_post(&worker->mail, rank, successor, state);
    }
    batch_reset(batch);
    mail_deliver(&worker->mail, search, batch);
}

void exchange_with_ranks(Worker *worker)
{
    Search *search = worker->reach->search;
    batch_reset(&worker->inbox);
    worker->opened = 0;
    mail_deliver(&worker->mail, search, &worker->inbox);
    share_states(worker, &worker->noted);
    share_states(worker, &worker->culprit);
    cluster_agree(search, (Standing){0});
    explorer_forget_failure(search->explorer);
}

void fail_as_other_ranks(Worker *worker)
{
    Search *search = worker->reach->search;
    if (worker->culprit.count == 0 || !search_is_sound(search))
        return;
    reducer_expand(&worker->reducer, batch_state(&worker->culprit, worker->culprit.successors),
                   &worker->batch);
    if (search_is_sound(search))
        search->limit = "a failure on another rank could not be repeated";
}
