#pragma once

#include "command/support.h"

/* With the commands on standard input. */
static inline Output simulate(const char *arguments, const char *commands)
{
    write_file("commands.txt", commands);
    return zonal_reading("commands.txt", "simulate %s", arguments);
}
