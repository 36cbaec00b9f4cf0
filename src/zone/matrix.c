#include "zone/matrix.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

void zone_context_clear(ZoneContext *context)
{
    for (int size_class = 0; size_class < MATRIX_SIZE_CLASSES; size_class++)
        while (context->spare[size_class]) {
            Matrix *matrix = context->spare[size_class];
            context->spare[size_class] = matrix->next;
            g_aligned_free(matrix);
        }
}

/* A lane spends one bit each on the sign, on strictness and on keeping sums from wrapping. One more lets
 * the sum of two constants stay finite, which most searches never exceed. */
int matrix_lane_bytes(int64_t largest)
{
    return largest < INT16_MAX / 8 ? 2 : largest < INT32_MAX / 8 ? 4 : 8;
}

int outline_lane_bytes(int64_t largest)
{
    Bound widest = bound_make(largest + 1, false);
    return widest <= INT8_MAX ? 1 : widest <= INT16_MAX ? 2 : widest <= INT32_MAX ? 4 : 8;
}

Matrix *matrix_allocate(ZoneContext *context, int size_class)
{
    enum { WORTH_ASKING = 64 << 20 };
    size_t bytes = (size_t)context->kernels->vector_bytes << size_class;
    Matrix *matrix = g_aligned_alloc(1, sizeof(Matrix) + bytes, _Alignof(Matrix));
    context->bytes += bytes;
    if (context->bytes >= WORTH_ASKING && context->watch)
        context->overflowed |= !context->watch(context->watch_user, context->bytes);
    matrix->context = context;
    matrix->size_class = size_class;
    return matrix;
}

static int row_lanes(const Matrix *matrix)
{
    return matrix->vectors * matrix->context->kernels->vector_bytes / matrix->context->kernels->lane_bytes;
}

static size_t entry_offset(const Matrix *matrix, int row, int column)
{
    const MatrixKernels *kernels = matrix->context->kernels;
    return (size_t)row * matrix->vectors * kernels->vector_bytes + (size_t)column * kernels->lane_bytes;
}

Bound matrix_get(const Matrix *matrix, int row, int column)
{
    assert(row >= 0 && row < matrix->rows && column >= 0 && column < matrix->columns);
    return lane_get(matrix->entries + entry_offset(matrix, row, 0), matrix->context->kernels->lane_bytes,
                    (size_t)column);
}

Bound matrix_least(const Matrix *matrix, int first_row, int first_column, int rows, int columns)
{
    int lane_bytes = matrix->context->kernels->lane_bytes;
    size_t row_bytes = entry_offset(matrix, 1, 0);
    const char *lanes = matrix->entries + entry_offset(matrix, first_row, first_column);
    Bound least = BOUND_INFINITY;
    for (int row = 0; row < rows; row++, lanes += row_bytes)
        for (int column = 0; column < columns; column++) {
            Bound entry = lane_get(lanes, lane_bytes, (size_t)column);
            least = MIN(least, entry);
        }
    return least;
}

void matrix_set(Matrix *matrix, int row, int column, Bound bound)
{
    int lane_bytes = matrix->context->kernels->lane_bytes;
    Bound limit = INT64_C(1) << (8 * lane_bytes - 2);
    if (bound != BOUND_INFINITY && (bound < -limit || bound >= limit)) {
        matrix->context->overflowed = true;
        return;
    }
    void *entry = matrix->entries + entry_offset(matrix, row, column);
    switch (lane_bytes) {
    case 2: *(int16_t *)entry = (int16_t)MIN(bound, INT16_MAX); break;
    case 4: *(int32_t *)entry = (int32_t)MIN(bound, INT32_MAX); break;
    default: *(int64_t *)entry = bound;
    }
}

/* Every row says that its clock is not negative, and goes on with `rest`. */
static Matrix *matrix_of_like_rows(ZoneContext *context, int rows, int columns, Bound rest)
{
    Matrix *matrix = matrix_new(context, rows, columns);
    for (int column = 0, lanes = row_lanes(matrix); column < lanes; column++)
        matrix_set(matrix, 0, column, column == 0 ? BOUND_ZERO : column < columns ? rest : BOUND_INFINITY);
    size_t row_bytes = entry_offset(matrix, 1, 0);
    for (int row = 1; row < rows; row++)
        memcpy(matrix->entries + row * row_bytes, matrix->entries, row_bytes);
    return matrix;
}

Matrix *matrix_origin(ZoneContext *context, int rows, int columns)
{
    return matrix_of_like_rows(context, rows, columns, BOUND_ZERO);
}

Matrix *matrix_everything(ZoneContext *context, int dimension)
{
    Matrix *matrix = matrix_of_like_rows(context, dimension, dimension, BOUND_INFINITY);
    for (int clock = 1; clock < dimension; clock++)
        matrix_set(matrix, clock, clock, BOUND_ZERO);
    return matrix;
}

Matrix *matrix_copy(const Matrix *matrix)
{
    Matrix *copy = matrix_new(matrix->context, matrix->rows, matrix->columns);
    memcpy(copy->entries, matrix->entries, entry_offset(matrix, matrix->rows, 0));
    return copy;
}

static void add_to_entry(Matrix *matrix, int row, int column, int64_t amount)
{
    Bound bound = matrix_get(matrix, row, column);
    if (bound != BOUND_INFINITY)
        matrix_set(matrix, row, column, bound + 2 * amount);
}

bool matrix_shift(Matrix *matrix, int row, int column, int64_t amount)
{
    for (int other = 0; column >= 0 && other < matrix->rows; other++)
        if (other != row)
            add_to_entry(matrix, other, column, amount);
    for (int other = 0; row >= 0 && other < matrix->columns; other++)
        if (other != column)
            add_to_entry(matrix, row, other, -amount);
    return !matrix->context->overflowed;
}

bool matrix_intersect(Matrix *matrix, const Matrix *other)
{
    enum { WORTH_WATCHING = 256 }; /* clocks, beyond which one intersection can take seconds */
    assert(matrix->rows == matrix->columns && other->rows == matrix->rows);
    int lane_bytes = matrix->context->kernels->lane_bytes;
    size_t row_bytes = entry_offset(matrix, 1, 0);
    for (int row = 0; row < matrix->rows; row++) {
        const char *own = matrix->entries + row * row_bytes, *limits = other->entries + row * row_bytes;
        for (int column = 0; column < matrix->columns; column++) {
            Cut cut = {column, row, lane_get(limits, lane_bytes, (size_t)column)};
            if (cut.bound >= lane_get(own, lane_bytes, (size_t)column))
                continue;
            if (!matrix_constrain(matrix, &cut, 1) ||
                (matrix->rows > WORTH_WATCHING && matrix_is_abandoned(matrix)))
                return false;
            if (matrix_includes(other, matrix)) /* a few bounds usually imply the rest */
                return true;
        }
    }
    return true;
}

/* Whether the constant of the clock's lower bound in the zone exceeds bounds[clock]. */
static bool starts_beyond(const Matrix *zone, int clock, const int64_t *bounds)
{
    return clock != 0 && -bound_value(matrix_get(zone, clock, 0)) > bounds[clock];
}

/* The bound on `left - right` under Extra+ LU: Behrmann, Bouyer, Larsen and Pelanek, "Lower and upper bounds
 * in zone-based abstractions of timed automata", STTT 2006. */
static Bound widened(const Matrix *zone, int left, int right, const int64_t *lower, const int64_t *upper)
{
    Bound bound = matrix_get(zone, right, left);
    if (left == right || bound == BOUND_INFINITY)
        return bound;
    if (starts_beyond(zone, right, upper))
        return left == 0 && upper[right] >= 0 ? bound_make(-upper[right], false) : BOUND_INFINITY;
    if (left != 0 && (bound_value(bound) > lower[left] || starts_beyond(zone, left, lower)))
        return BOUND_INFINITY;
    return bound;
}

Matrix *matrix_extrapolated(const Matrix *zone, const int64_t *lower, const int64_t *upper)
{
    Matrix *kept = matrix_copy(zone);
    for (int right = 0; right < kept->rows; right++)
        for (int left = 0; left < kept->columns; left++)
            matrix_set(kept, right, left, widened(zone, left, right, lower, upper));
    /* Intersection reads `kept` as a list of constraints, so this restores the canonical form. */
    Matrix *result = matrix_everything(kept->context, kept->rows);
    if (!matrix_intersect(result, kept))
        g_clear_pointer(&result, matrix_release);
    matrix_release(kept);
    return result;
}
