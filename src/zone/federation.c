#include "zone/federation.h"

Federation *federation_copy(const Federation *federation)
{
    Federation *copy = NULL;
    for (Matrix **end = &copy; federation; federation = federation->next, end = &(*end)->next)
        *end = matrix_copy(federation);
    return copy;
}

/* Detaches the first zone. */
static Matrix *take(Federation **federation)
{
    Matrix *zone = *federation;
    if (zone) {
        *federation = zone->next;
        zone->next = NULL;
    }
    return zone;
}

static Federation *add_zone(Federation *federation, Matrix *zone)
{
    Matrix **link = &federation;
    while (*link) {
        if (matrix_is_abandoned(zone) || matrix_includes(*link, zone)) {
            matrix_release(zone);
            return federation;
        }
        if (matrix_includes(zone, *link))
            matrix_release(take(link));
        else
            link = &(*link)->next;
    }
    *link = zone;
    return federation;
}

Federation *federation_unite(Federation *left, Federation *right)
{
    for (Matrix *zone; (zone = take(&right));)
        left = add_zone(left, zone);
    return left;
}

/* Of two single zones. */
static Matrix *common_part(const Matrix *left, const Matrix *right)
{
    Matrix *common = matrix_copy(left);
    if (matrix_intersect(common, right))
        return common;
    matrix_release(common);
    return NULL;
}

Federation *federation_intersect(Federation *left, const Federation *right)
{
    Federation *result = NULL;
    for (const Matrix *zone = left; zone; zone = zone->next)
        for (const Matrix *other = right; other; other = other->next)
            result = federation_unite(result, common_part(zone, other));
    federation_release(left);
    return result;
}

/* Moves the part of `rest` that violates entry [row][column] of `removed` to `pieces`. */
static void peel(Matrix *rest, const Matrix *removed, int row, int column, Federation **pieces)
{
    Cut inside = matrix_cut(removed, row, column);
    if (inside.bound >= matrix_get(rest, row, column) || rest->context->overflowed)
        return;
    Cut outside = cut_negation(inside);
    *pieces = federation_unite(*pieces, matrix_constrained(rest, &outside, 1));
    matrix_constrain(rest, &inside, 1);
}

/* Bounds on single clocks go first: they usually imply most differences, which then cut nothing off. */
static Federation *subtract_zone(Matrix *zone, const Matrix *removed)
{
    Federation *pieces = NULL;
    if (!matrix_includes(removed, zone)) {
        Matrix *common = common_part(zone, removed);
        if (!common)
            return zone;
        matrix_release(common);
        for (int clock = 1; clock < zone->rows; clock++) {
            peel(zone, removed, clock, 0, &pieces);
            peel(zone, removed, 0, clock, &pieces);
        }
        for (int row = 1; row < zone->rows && !matrix_includes(removed, zone); row++)
            for (int column = 1; column < zone->rows; column++)
                peel(zone, removed, row, column, &pieces);
    }
    matrix_release(zone);
    return pieces;
}

static Federation *subtract_from_all(Federation *federation, const Matrix *removed)
{
    Federation *rest = NULL;
    for (Matrix *zone; (zone = take(&federation));)
        rest = federation_unite(rest, subtract_zone(zone, removed));
    return rest;
}

Federation *federation_subtract(Federation *left, const Federation *right)
{
    for (; right && left; right = right->next)
        left = subtract_from_all(left, right);
    return left;
}

typedef void Direction(Matrix *zone);

static Federation *sweep(Federation *federation, Direction *direction)
{
    Federation *result = NULL;
    for (Matrix *zone; (zone = take(&federation));) {
        direction(zone);
        result = add_zone(result, zone);
    }
    return result;
}

Federation *federation_future(Federation *federation)
{
    return sweep(federation, matrix_future);
}

Federation *federation_past(Federation *federation)
{
    return sweep(federation, matrix_past);
}

/* The points that `from` reaches in one direction of time without touching `obstacle`: those that do not lie
 * behind it, and those reached from the part of `from` that is behind it already. Cassez, David, Fleury,
 * Larsen and Lime give the backward case in CONCUR 2005. */
static Federation *sweep_around(const Matrix *from, const Matrix *obstacle, Direction *direction)
{
    Federation *swept = sweep(matrix_copy(from), direction);
    Federation *shadow = sweep(common_part(swept, obstacle), direction);
    Federation *behind = shadow ? subtract_from_all(common_part(from, shadow), obstacle) : NULL;
    Federation *result = federation_unite(federation_subtract(swept, shadow), sweep(behind, direction));
    federation_release(shadow);
    return result;
}

/* The points of `zone` at which time enters `stop`: there some clock is on its lower bound. */
static Federation *entrances(const Matrix *zone, const Matrix *stop)
{
    Matrix *inside = common_part(zone, stop);
    Federation *result = NULL;
    for (int clock = 1; inside && clock < stop->rows; clock++) {
        Bound lowest = matrix_get(stop, clock, 0);
        Cut on_bound = {clock, 0, bound_make(-bound_value(lowest), true)};
        if (bound_is_weak(lowest))
            result = federation_unite(result, matrix_constrained(inside, &on_bound, 1));
    }
    federation_release(inside);
    return result;
}

/* Since `from` is convex, a point that it reaches around each obstacle it also reaches around all. */
static Federation *sweep_between(const Matrix *from, const Obstacles *obstacles, Direction *direction)
{
    Federation *swept = sweep(matrix_copy(from), direction), *result = matrix_copy(swept);
    for (const Matrix *wall = obstacles->walls; wall; wall = wall->next) {
        Federation *allowed = sweep_around(from, wall, direction);
        result = federation_intersect(result, allowed);
        federation_release(allowed);
    }
    for (const Matrix *stop = obstacles->stops; stop; stop = stop->next) {
        Federation *arrivals =
            direction == matrix_future ? entrances(swept, stop) : federation_past(entrances(from, stop));
        Federation *allowed = federation_unite(sweep_around(from, stop, direction), arrivals);
        allowed = federation_unite(allowed, matrix_copy(from));
        result = federation_intersect(result, allowed);
        federation_release(allowed);
    }
    federation_release(swept);
    return result;
}

Federation *federation_delay(const Matrix *start, const Obstacles *obstacles)
{
    return sweep_between(start, obstacles, matrix_future);
}

Federation *federation_approach(const Matrix *goal, const Obstacles *obstacles)
{
    return sweep_between(goal, obstacles, matrix_past);
}
