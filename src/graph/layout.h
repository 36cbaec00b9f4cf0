/* Where each location and variable lies in a state's key. Each takes the bits that its range needs, and what
 * never changes takes none. */
#pragma once

#include "model/network.h"

typedef struct {
    int address;
    int32_t base;  /* the value that zero bits stand for */
    uint32_t span; /* the largest value less the base */
    uint32_t mask; /* in place */
    int word, shift;
    int process; /* whose location this is, or -1 */
} KeyField;

typedef struct {
    int words;
    KeyField *fields;
    int field_count;
    const KeyField **field_of_bit;
    const KeyField **field_at; /* by address: NULL outside the key */
} Layout;

/* `left_out` is by variable number, and `slots` is the size of the memory. */
Layout layout_build(Arena *arena, const Network *network, const bool *left_out, size_t slots);

static inline bool key_fits(const KeyField *field, int32_t value)
{
    return (uint32_t)value - (uint32_t)field->base <= field->span;
}

static inline void key_put(uint32_t *key, const KeyField *field, int32_t value)
{
    uint32_t bits = (uint32_t)value - (uint32_t)field->base;
    key[field->word] = (key[field->word] & ~field->mask) | bits << field->shift;
}

static inline int32_t key_get(const uint32_t *key, const KeyField *field)
{
    return (int32_t)(((key[field->word] & field->mask) >> field->shift) + (uint32_t)field->base);
}
