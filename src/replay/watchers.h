/* Whose invariants a step can change. Without this, trying each of a state's transitions would take time in
 * the square of the number of processes. */
#pragma once

#include "eval/machine.h"
#include "model/network.h"

typedef struct Watchers Watchers;

/* It lives in the arena. */
Watchers *watchers_new(Arena *arena, const Network *network);

typedef struct {
    const int *processes; /* ascending */
    int count;
} ProcessList;

ProcessList watchers_everyone(const Watchers *watchers);

/* Includes each process whose location, or something that its invariants read, the machine has assigned in
 * this step. Valid until the next call. */
ProcessList watchers_of_step(Watchers *watchers, const Machine *machine);
