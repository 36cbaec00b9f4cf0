/* The operations of zonal/dbm.h that depend on each clock's largest lower and upper bound. */
#include "zone/dbm_space.h"

#include <glib.h>

static bool clock_bounds_fit(const ZonalSpace *space, const int64_t *lower, const int64_t *upper)
{
    for (int clock = 1; clock < space->axis.count; clock++)
        if (MAX(lower[clock], upper[clock]) > zonal_space_limit(space))
            return false;
    return true;
}

/* The clocks that have a bound of one kind, and those bounds as matrix_outline wants them. */
typedef struct {
    Axis axis;
    int64_t *bounds;
} Side;

static Side side_new(const ZonalSpace *space, const int64_t *bounds)
{
    Side side = {{1, g_new0(int, space->axis.count)}, g_new0(int64_t, space->axis.count)};
    for (int clock = 1; clock < space->axis.count; clock++)
        if (bounds[clock] >= 0) {
            side.axis.clocks[side.axis.count++] = clock;
            side.bounds[clock] = bounds[clock];
        }
    return side;
}

static void side_clear(Side *side)
{
    g_free(side->axis.clocks);
    g_free(side->bounds);
}

/* In the lanes of the matrix, which hold the outline under any bounds that fit the space. */
static char *outline_new(const ZonalDbm *dbm, const Side *rows, const Side *columns)
{
    const int *identity = dbm->space->axis.clocks;
    Matrix *rectangle = matrix_project(dbm->zone, &rows->axis, identity, &columns->axis, identity);
    char *outline = g_malloc0(matrix_dense_bytes(rectangle) + KERNEL_SLACK);
    matrix_outline(outline, dbm->space->context.kernels->lane_bytes, rectangle, &rows->axis, rows->bounds,
                   &columns->axis, columns->bounds);
    matrix_release(rectangle);
    return outline;
}

ZonalDbmAnswer zonal_dbm_covers(const ZonalDbm *cover, const ZonalDbm *covered, const int64_t *lower,
                                const int64_t *upper)
{
    if (!dbm_same_space(cover, covered) || !lower || !upper)
        return ZONAL_DBM_MISUSE;
    if (!cover->zone || !covered->zone)
        return dbm_answer(!covered->zone);
    const ZonalSpace *space = cover->space;
    if (!clock_bounds_fit(space, lower, upper))
        return ZONAL_DBM_OVERFLOW;
    int lane_bytes = space->context.kernels->lane_bytes;
    Side rows = side_new(space, upper), columns = side_new(space, lower);
    g_autofree char *above = outline_new(cover, &rows, &columns);
    g_autofree char *below = outline_new(covered, &rows, &columns);
    OutlineList list = {.first = above, .bytes = (size_t)rows.axis.count * columns.axis.count * lane_bytes};
    side_clear(&rows);
    side_clear(&columns);
    return dbm_answer(outline_kernels(space->instructions, lane_bytes)->last_above(&list, 1, below) == 0);
}

ZonalDbmAnswer zonal_dbm_extrapolate_lu(ZonalDbm *dbm, const int64_t *lower, const int64_t *upper)
{
    if (!dbm || !lower || !upper)
        return ZONAL_DBM_MISUSE;
    if (!dbm->zone)
        return ZONAL_DBM_NO;
    return space_commit(dbm->space, &dbm->zone, matrix_extrapolated(dbm->zone, lower, upper));
}

ZonalDbmAnswer zonal_dbm_extrapolate_m(ZonalDbm *dbm, const int64_t *maximum)
{
    return zonal_dbm_extrapolate_lu(dbm, maximum, maximum);
}
