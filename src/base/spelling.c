#include "base/spelling.h"

#include <string.h>

/* Whether at most `edits` insertions, deletions, replacements or swaps, case aside, turn one into the other.
 */
static bool is_near(const char *left, const char *right, int edits)
{
    while (*left && g_ascii_tolower(*left) == g_ascii_tolower(*right)) {
        left++;
        right++;
    }
    if (!*left || !*right)
        return strlen(left) + strlen(right) <= (size_t)edits;
    if (edits == 0)
        return false;
    bool swapped = left[0] == right[1] && left[1] == right[0];
    return is_near(left + 1, right, edits - 1) || is_near(left, right + 1, edits - 1) ||
           is_near(left + 1, right + 1, edits - 1) || (swapped && is_near(left + 2, right + 2, edits - 1));
}

Suggestion suggestion_for(const Diagnostics *diagnostics, const char *misspelt)
{
    return (Suggestion){misspelt, NULL,
                        diagnostics->reported < MOST_DIAGNOSTICS ? (int)MIN(strlen(misspelt) / 3, 2) : -1};
}

void suggestion_consider(Suggestion *suggestion, const char *known)
{
    while (suggestion_is_open(suggestion) && strcmp(suggestion->misspelt, known) != 0 &&
           is_near(suggestion->misspelt, known, suggestion->most_edits)) {
        suggestion->nearest = known;
        suggestion->most_edits--;
    }
}

const char *suggestion_text(const Suggestion *suggestion, Arena *arena)
{
    return suggestion->nearest ? arena_printf(arena, "; the nearest name is '%s'", suggestion->nearest) : "";
}
