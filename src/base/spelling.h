/* The known name that a misspelt one probably stands for. */
#pragma once

#include "base/diagnostics.h"

typedef struct {
    const char *misspelt;
    const char *nearest; /* the first of the nearest so far, or NULL */
    int most_edits;      /* that a nearer one may need; negative once there is no point in going on */
} Suggestion;

/* It looks for nothing once the messages are no longer kept. */
Suggestion suggestion_for(const Diagnostics *diagnostics, const char *misspelt);

static inline bool suggestion_is_open(const Suggestion *suggestion)
{
    return suggestion->most_edits >= 0;
}

void suggestion_consider(Suggestion *suggestion, const char *known);

/* The end of a message: the nearest name, or nothing. */
const char *suggestion_text(const Suggestion *suggestion, Arena *arena);
