/* Changing a successor where it lies in its batch. */
#include "graph/internal.h"

#include <string.h>

const Axis *explorer_rows(Explorer *explorer)
{
    return &source_shape(explorer)->rows;
}

const Axis *explorer_columns(Explorer *explorer)
{
    return &source_shape(explorer)->columns;
}

void explorer_write_outline(Explorer *explorer, State *state)
{
    explorer_load(explorer, state);
    write_outline(explorer, state, explorer_zone(explorer), &explorer->source, explorer->upper,
                  explorer->lower);
}

bool explorer_cap_outline(Explorer *explorer, State *state, const int64_t *caps)
{
    explorer_load(explorer, state);
    const Shape *shape = source_shape(explorer);
    const Axis *axes[] = {&shape->rows, &shape->columns};
    const int64_t *bounds[] = {explorer->upper, explorer->lower};
    bool lowered = false;
    for (int side = 0; side < 2; side++)
        for (const int *clock = axes[side]->clocks; clock < axes[side]->clocks + axes[side]->count; clock++) {
            lowered |= caps[*clock] < bounds[side][*clock];
            explorer->capped[side][*clock] = MIN(caps[*clock], bounds[side][*clock]);
        }
    if (lowered)
        write_outline(explorer, state, explorer_zone(explorer), shape, explorer->capped[0],
                      explorer->capped[1]);
    return lowered;
}

void explorer_rename(Explorer *explorer, State *state, const uint32_t *key, const int *image)
{
    explorer_load(explorer, state);
    const Matrix *zone = explorer_zone(explorer);
    const Shape *shape = &explorer->source;
    View *former = &explorer->moved.view;
    for (int row = 0; row < zone->rows; row++)
        former->row_of[image[shape->rows.clocks[row]]] = row;
    for (int column = 0; column < zone->columns; column++)
        former->column_of[image[shape->columns.clocks[column]]] = column;
    int words = explorer->system->layout.words;
    load_key(explorer, memcpy(state->key, key, sizeof(uint32_t) * (size_t)words), state->timed);
    source_shape(explorer);
    Matrix *renamed = matrix_project(zone, &shape->rows, former->row_of, &shape->columns, former->column_of);
    matrix_release(explorer->zone);
    explorer->zone = renamed;
    matrix_pack(state_zone(explorer->system, state), renamed);
    write_outline(explorer, state, renamed, shape, explorer->upper, explorer->lower);
}
