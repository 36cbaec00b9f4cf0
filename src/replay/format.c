#include "replay/format.h"

#include <inttypes.h>

const char *format_verdict_word(ZonalVerdict verdict)
{
    switch (verdict) {
    case ZONAL_SATISFIED: return "satisfied";
    case ZONAL_NOT_SATISFIED: return "not-satisfied";
    case ZONAL_MAYBE: return "maybe";
    case ZONAL_RUN_ERROR: return "error";
    default: return NULL;
    }
}

const char *format_ending_word(PathEnd end)
{
    switch (end) {
    case END_GOAL: return "goal";
    case END_ERROR: return "error";
    case END_LOOP: return "loop";
    case END_IDLE: return "idle";
    case END_TIME_LOCK: return "time-lock";
    default: return NULL;
    }
}

json_t *format_constants(const Network *network)
{
    json_t *constants = network->overrides ? json_object() : NULL;
    FOR_EACH (override, network->overrides)
        json_object_set_new(constants, override->name, json_integer(override->value));
    return constants;
}

char *format_rational(int64_t numerator, int64_t denominator)
{
    int64_t divisor = common_divisor(denominator, numerator % denominator);
    if (divisor == denominator)
        return g_strdup_printf("%" PRId64, numerator / divisor);
    return g_strdup_printf("%" PRId64 "/%" PRId64, numerator / divisor, denominator / divisor);
}

typedef struct {
    const Variable *variable;
    GString *name;
    SlotVisitor *visit;
    void *user;
} SlotWalk;

static bool visit_if_discrete(const Type *leaf, int address, void *user)
{
    const SlotWalk *walk = user;
    if (type_is_discrete(leaf))
        walk->visit(walk->variable, walk->name->str, address, walk->user);
    return true;
}

void format_visit_slots(const Network *network, SlotVisitor *visit, void *user)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (int number = 0; number < (int)network->variables->len; number++) {
        const Variable *variable = network_variable(network, number);
        if (variable->storage == STORAGE_STATE && !variable->is_location)
            type_visit_leaves(variable->type, variable->address, g_string_assign(name, variable->name),
                              visit_if_discrete, &(SlotWalk){variable, name, visit, user});
    }
}
