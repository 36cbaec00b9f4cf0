#include "lts/effort.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_BETWEEN_REVIEWS = 1 << 16 };

const char MEMORY_LIMIT_CAUSE[] = "the memory limit was reached";

void effort_init(Effort *effort, const ZonalOptions *options)
{
    *effort = (Effort){options,
                       {.limit = options->memory_limit ? options->memory_limit : budget_default_limit()},
                       .started = g_get_monotonic_time()};
}

double effort_seconds(const Effort *effort)
{
    return (double)(g_get_monotonic_time() - effort->started) / G_USEC_PER_SEC;
}

bool effort_review(Effort *effort)
{
    const ZonalOptions *options = effort->options;
    ZonalProgress progress = {
        {.stored = effort->explored, .explored = effort->explored, .seconds = effort_seconds(effort)},
        .bytes = effort->budget.used};
    effort->next_review = effort->steps + STEPS_BETWEEN_REVIEWS;
    if (effort->limit)
        return false;
    if (options->time_limit > 0 && progress.statistics.seconds > options->time_limit)
        effort->limit = "the time limit was reached";
    else if (options->progress && !options->progress(&progress, options->progress_user))
        effort->limit = "the search was interrupted";
    return effort_holds(effort);
}

bool effort_charge(Effort *effort, size_t bytes)
{
    effort->budget.used += bytes;
    if (effort->budget.used > effort->budget.limit && effort_holds(effort))
        effort->limit = MEMORY_LIMIT_CAUSE;
    return effort_holds(effort);
}

void workspace_clear(Workspace *workspace)
{
    for (Vector *vector; (vector = workspace->vectors);) {
        workspace->vectors = vector->next;
        buffer_release(&workspace->effort->budget, &vector->buffer);
        g_free(vector);
    }
}

Vector *workspace_vector(Workspace *workspace, size_t item_bytes)
{
    Vector vector = {workspace->effort, workspace->vectors, .item_bytes = item_bytes};
    return workspace->vectors = g_memdup2(&vector, sizeof vector);
}

/* One byte to spare, so that an empty array is not NULL. */
bool vector_reserve(Vector *vector, size_t count)
{
    Effort *effort = vector->effort;
    if (effort_holds(effort) &&
        !buffer_reserve(&effort->budget, &vector->buffer, count * vector->item_bytes + 1))
        effort->limit = MEMORY_LIMIT_CAUSE;
    return effort_holds(effort);
}

void *workspace_allocate(Workspace *workspace, size_t bytes)
{
    return vector_extend(workspace_vector(workspace, 1), bytes);
}

Id *workspace_ids(Workspace *workspace, size_t count)
{
    Id *ids = WORKSPACE_ARRAY(workspace, Id, count);
    return ids ? memset(ids, 0xff, sizeof(Id) * count) : NULL;
}

static int by_value(const void *left, const void *right)
{
    return (*(const Id *)left > *(const Id *)right) - (*(const Id *)left < *(const Id *)right);
}

void ids_sort(Id *ids, size_t count)
{
    if (count > 1)
        qsort(ids, count, sizeof *ids, by_value);
}

bool ids_contain(const Id *sorted, size_t count, Id id)
{
    return bsearch(&id, sorted, count, sizeof id, by_value) != NULL;
}
