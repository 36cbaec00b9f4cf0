#include "replay/watchers.h"

#include <stdlib.h>

typedef struct Watcher {
    int process;
    const struct Watcher *next;
} Watcher;

struct Watchers {
    const Network *network;
    const Watcher **of_slot; /* by address; a clock counts as its slot */
    int slots;
    const Watcher *of_anything; /* those with a call, or an index that varies */
    int *everyone, *found;
    bool *is_found;
};

static void watch(Arena *arena, const Watcher **list, int process)
{
    if (!*list || (*list)->process != process)
        *list = arena_copy(arena, &(Watcher){process, *list}, sizeof(Watcher));
}

static void watch_reads(Arena *arena, Watchers *watchers, const Expression *expression, int process)
{
    bool reads = expression->kind == EXPRESSION_VARIABLE && expression->variable->storage == STORAGE_STATE;
    if (reads && expression->type->slots == 1)
        watch(arena, &watchers->of_slot[expression->variable->address + expression->offset], process);
    else if (reads || expression->kind == EXPRESSION_CALL)
        watch(arena, &watchers->of_anything, process);
    for (int i = 0; i < expression->count; i++)
        watch_reads(arena, watchers, expression->operands[i], process);
}

Watchers *watchers_new(Arena *arena, const Network *network)
{
    int count = (int)network->processes->len;
    Watchers *watchers = ARENA_NEW(arena, Watchers);
    *watchers = (Watchers){network,
                           ARENA_ARRAY(arena, const Watcher *, network->memory->len),
                           (int)network->memory->len,
                           .everyone = ARENA_ARRAY(arena, int, count),
                           .found = ARENA_ARRAY(arena, int, count),
                           .is_found = ARENA_ARRAY(arena, bool, count)};
    for (int index = 0; index < count; index++) {
        const Process *process = network_process(network, index);
        watchers->everyone[index] = index;
        watch(arena, &watchers->of_slot[process->location->address], index);
        for (int location = 0; location < process->location_count; location++)
            watch_reads(arena, watchers, process->locations[location].invariant, index);
    }
    return watchers;
}

ProcessList watchers_everyone(const Watchers *watchers)
{
    return (ProcessList){watchers->everyone, (int)watchers->network->processes->len};
}

/* Returns the new number of those found. */
static int gather(Watchers *watchers, const Watcher *list, int count)
{
    FOR_EACH (watcher, list)
        if (!watchers->is_found[watcher->process]) {
            watchers->is_found[watcher->process] = true;
            watchers->found[count++] = watcher->process;
        }
    return count;
}

static int compare_processes(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

ProcessList watchers_of_step(Watchers *watchers, const Machine *machine)
{
    int count = gather(watchers, watchers->of_anything, 0);
    for (const Write *write = machine->writes; write < machine->writes + machine->write_count; write++)
        if (write->address < watchers->slots) /* the bytecode has slots of its own after the network's */
            count = gather(watchers, watchers->of_slot[write->address], count);
    for (int i = 0; i < machine->assigned_count; i++)
        count =
            gather(watchers,
                   watchers->of_slot[network_clock(watchers->network, machine->assigned[i])->address], count);
    for (int i = 0; i < count; i++)
        watchers->is_found[watchers->found[i]] = false;
    ProcessList everyone = watchers_everyone(watchers);
    if (count > everyone.count / 2) /* then sorting would cost more than it saves */
        return everyone;
    qsort(watchers->found, (size_t)count, sizeof(int), compare_processes);
    return (ProcessList){watchers->found, count};
}
