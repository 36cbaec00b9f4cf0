/* The limits of one job, and memory that counts against them.
 *
 * Once a limit is reached, allocations give NULL, vectors stop growing and loops end early. Nothing computed
 * may be trusted before effort_holds has been asked. */
#pragma once

#include "base/budget.h"
#include "zonal/zonal.h"

#include <glib.h>

/* The number of a state, a label, a transition and so on. */
typedef uint32_t Id;
#define NO_ID UINT32_MAX

typedef struct {
    const ZonalOptions *options;
    Budget budget;
    int64_t started;             /* microseconds */
    uint64_t steps, next_review; /* see effort_spend */
    uint64_t explored;           /* states of models */
    const char *limit;           /* that has been reached */
} Effort;

extern const char MEMORY_LIMIT_CAUSE[];

void effort_init(Effort *effort, const ZonalOptions *options);
double effort_seconds(const Effort *effort);

static inline bool effort_holds(const Effort *effort)
{
    return !effort->limit;
}

/* Notes a time limit or an interruption. */
bool effort_review(Effort *effort);

/* Counts steps of some nanoseconds each. */
static inline bool effort_spend(Effort *effort, size_t steps)
{
    return (effort->steps += steps) < effort->next_review ? effort_holds(effort) : effort_review(effort);
}

/* Counts memory that GLib has given, for the rest of the job. False after a limit. */
bool effort_charge(Effort *effort, size_t bytes);

/* Arrays and vectors that are released together. */
typedef struct {
    Effort *effort;
    struct Vector *vectors;
} Workspace;

void workspace_clear(Workspace *workspace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workspace, workspace_clear)

/* Zeroed. */
void *workspace_allocate(Workspace *workspace, size_t bytes);
#define WORKSPACE_ARRAY(workspace, Type, count)                                                              \
    ((Type *)workspace_allocate(workspace, sizeof(Type) * (count)))

/* Filled with NO_ID. */
Id *workspace_ids(Workspace *workspace, size_t count);

typedef struct Vector {
    Effort *effort;
    struct Vector *next;
    Buffer buffer;
    size_t item_bytes, count;
} Vector;

/* Never NULL. */
Vector *workspace_vector(Workspace *workspace, size_t item_bytes);

bool vector_reserve(Vector *vector, size_t count);

/* The first of `count` more items. Earlier ones may move. */
static inline void *vector_extend(Vector *vector, size_t count)
{
    size_t used = vector->count * vector->item_bytes;
    if (used + count * vector->item_bytes >= vector->buffer.bytes &&
        !vector_reserve(vector, vector->count + count))
        return NULL;
    vector->count += count;
    return (char *)vector->buffer.data + used;
}

#define VECTOR_ITEMS(vector, Type) ((Type *)(vector)->buffer.data)
#define VECTOR_LAST(vector, Type) (VECTOR_ITEMS(vector, Type)[(vector)->count - 1])

/* The arguments after the type initialise the item. False after a limit. */
#define VECTOR_PUSH(vector, Type, ...)                                                                       \
    (vector_extend(vector, 1) ? (VECTOR_LAST(vector, Type) = (Type){__VA_ARGS__}, true) : false)

void ids_sort(Id *ids, size_t count);
bool ids_contain(const Id *sorted, size_t count, Id id);
