/* The strongly connected components of a depth-first search on zones, by Couvreur's algorithm (FM 1999): each
 * cycle merges the open components that it passes through, and one whose arcs have every required mark holds
 * a run. The caller has the stack and the stores.
 *
 * A cycle through a covering arc need not be a run, so a state merges only with an equivalent one. Covering
 * is still sound in two places (Laarman, Olesen, Dalsgaard, Larsen, van de Pol, CAV 2013): a state that a
 * finished one covers has no run either, and a state that covers an open one can repeat the way from there
 * for ever. */
#pragma once

#include "store/store.h"

typedef enum { FINDS_NOTHING, FINDS_KNOWN, FINDS_RUN, FINDS_GUESSED_RUN } Finding;

typedef struct {
    Budget *budget;
    uint64_t required; /* marks; without any, the first cycle is a run */
    bool repeats;      /* a run may be found by covering an open state */
    uint32_t ancestor; /* of the run that was found: the ticket of the state to which it comes back */

    /* Of this pass. */
    uint32_t first_ticket; /* an earlier state that is not finished has been abandoned */
    bool guesses, has_guessed;
    Buffer roots, members;
    size_t root_count, member_count;

    Buffer finished; /* a bit by ticket: no run starts there */
} Couvreur;

void couvreur_clear(Couvreur *couvreur);

/* Abandons the open states. With `guesses`, a state also merges with an open one that covers it. That only
 * adds runs, so what such a pass finishes is rightly finished. */
void couvreur_begin_pass(Couvreur *couvreur, uint32_t first_ticket, bool guesses);

/* Of a state that has been entered. */
bool couvreur_is_finished(const Couvreur *couvreur, uint32_t ticket);
bool couvreur_is_open(const Couvreur *couvreur, uint32_t ticket);

/* Takes an arc with these marks from the latest open state to the bucket's state. With FINDS_NOTHING that
 * must be entered, and `covers_others` is set if it covers a stored one. */
Finding couvreur_meet(Couvreur *couvreur, Bucket *bucket, uint64_t marks, bool *covers_others);

/* Stores the bucket's state, whose ticket is the highest so far. False if memory has run out. */
bool couvreur_enter(Couvreur *couvreur, Bucket *bucket, uint64_t marks);

/* When all successors of the state have been left. Returns whether that finishes it, and its component. */
bool couvreur_leave(Couvreur *couvreur, uint32_t ticket);

/* Removes the states that the bucket's state, which is finished, makes needless. */
void couvreur_evict_covered(const Couvreur *couvreur, Bucket *bucket);
