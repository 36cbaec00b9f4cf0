/* Operations on one non-empty zone, kept in canonical form (see Matrix in kernels.h).
 *
 * An operation that can empty the zone returns false or NULL if it does. It answers the same when a bound
 * outgrows the lanes, and then also sets `overflowed` in the context: nothing computed in that context may
 * be trusted before that flag has been read. */
#pragma once

#include "zone/kernels.h"

#include <string.h>

enum { MATRIX_SIZE_CLASSES = 40 };

/* Asked now and then while zones or their unions grow, with the bytes that matrices take. Subtraction can
 * cost exponential time, and this is how a limit reaches into it: a refusal counts as an overflow. */
typedef bool ZoneWatch(void *user, size_t bytes);

/* The kernels and the spare matrices of one thread. */
struct ZoneContext {
    const MatrixKernels *kernels;
    bool overflowed;
    ZoneWatch *watch; /* or NULL */
    void *watch_user;
    size_t bytes, effort;
    Matrix *spare[MATRIX_SIZE_CLASSES]; /* by the logarithm of their number of vectors */
};

/* Frees the spare matrices; all others must have been released. */
void zone_context_clear(ZoneContext *context);

/* The narrowest matrix lanes in which constants up to `largest` leave room for sums. */
int matrix_lane_bytes(int64_t largest);

/* The narrowest lanes that hold every outline under clock bounds up to `largest`. */
int outline_lane_bytes(int64_t largest);

Matrix *matrix_allocate(ZoneContext *context, int size_class);

/* With undefined entries. */
static inline Matrix *matrix_new(ZoneContext *context, int rows, int columns)
{
    const MatrixKernels *kernels = context->kernels;
    int vectors = ((columns * kernels->lane_bytes - 1) >> __builtin_ctz((unsigned)kernels->vector_bytes)) + 1;
    int size_class = 32 - __builtin_clz((unsigned)(rows * vectors) | 15U);
    Matrix *matrix = context->spare[size_class];
    if (matrix)
        context->spare[size_class] = matrix->next;
    else
        matrix = matrix_allocate(context, size_class);
    matrix->next = NULL;
    matrix->rows = rows;
    matrix->columns = columns;
    matrix->vectors = vectors;
    return matrix;
}

static inline void matrix_release(Matrix *matrix)
{
    matrix->next = matrix->context->spare[matrix->size_class];
    matrix->context->spare[matrix->size_class] = matrix;
}

/* The zone in which every clock is zero. */
Matrix *matrix_origin(ZoneContext *context, int rows, int columns);

/* The square zone of all valuations. */
Matrix *matrix_everything(ZoneContext *context, int dimension);

/* Of a row, or of a dense matrix, which is aligned to no more than four bytes. */
static inline Bound lane_get(const void *lanes, int lane_bytes, size_t index)
{
    Bound wide = 0;
    switch (lane_bytes) {
    case 2:
        return ((const int16_t *)lanes)[index] == INT16_MAX ? BOUND_INFINITY
                                                            : ((const int16_t *)lanes)[index];
    case 4:
        return ((const int32_t *)lanes)[index] == INT32_MAX ? BOUND_INFINITY
                                                            : ((const int32_t *)lanes)[index];
    default: memcpy(&wide, (const char *)lanes + sizeof wide * index, sizeof wide); return wide;
    }
}

Matrix *matrix_copy(const Matrix *matrix);
Bound matrix_get(const Matrix *matrix, int row, int column);

/* The least entry in a block of so many rows and columns. */
Bound matrix_least(const Matrix *matrix, int first_row, int first_column, int rows, int columns);

/* Writes one entry as it is; the caller keeps the form canonical. */
void matrix_set(Matrix *matrix, int row, int column, Bound bound);

/* A dense matrix has no padding. */
static inline size_t matrix_dense_bytes(const Matrix *matrix)
{
    return (size_t)matrix->rows * (size_t)matrix->columns * (size_t)matrix->context->kernels->lane_bytes;
}

static inline void matrix_pack(void *dense, const Matrix *matrix)
{
    matrix->context->kernels->pack(dense, matrix);
}

static inline Matrix *matrix_unpack(ZoneContext *context, int rows, int columns, const void *dense)
{
    Matrix *matrix = matrix_new(context, rows, columns);
    context->kernels->unpack(matrix, dense);
    return matrix;
}

static inline bool matrix_survives(const Matrix *matrix, KernelStatus status)
{
    if (status == KERNEL_OVERFLOW)
        matrix->context->overflowed = true;
    return status == KERNEL_DONE;
}

static inline bool matrix_constrain(Matrix *matrix, const Cut *cuts, int count)
{
    return matrix_survives(matrix, matrix->context->kernels->constrain(matrix, matrix, cuts, count));
}

/* The same into a new matrix. */
static inline Matrix *matrix_constrained(const Matrix *matrix, const Cut *cuts, int count)
{
    if (count == 0)
        return matrix_copy(matrix);
    Matrix *result = matrix_new(matrix->context, matrix->rows, matrix->columns);
    if (matrix_survives(matrix, matrix->context->kernels->constrain(result, matrix, cuts, count)))
        return result;
    matrix_release(result);
    return NULL;
}

/* Lets time pass if `delay`, and applies the `ceilings`: upper bounds on single clocks, so with column 0
 * and never row 0. */
static inline bool matrix_settle(Matrix *matrix, const Cut *ceilings, int count, bool delay)
{
    return matrix_survives(matrix, matrix->context->kernels->settle(matrix, ceilings, count, delay));
}

static inline void matrix_future(Matrix *matrix)
{
    matrix_settle(matrix, NULL, 0, true);
}

/* A new matrix over `rows` and `columns`, in which each clock takes the values of row row_of[clock] and
 * column column_of[clock] of `matrix`. This one pass resets (position 0), copies, reorders and drops. */
static inline Matrix *matrix_project(const Matrix *matrix, const Axis *rows, const int *row_of,
                                     const Axis *columns, const int *column_of)
{
    Matrix *result = matrix_new(matrix->context, rows->count, columns->count);
    matrix->context->kernels->project(result, matrix, rows, row_of, columns, column_of);
    return result;
}

/* Adds `amount` to the clock with this row and column; either is negative if it has none. */
bool matrix_shift(Matrix *matrix, int row, int column, int64_t amount);

static inline bool matrix_includes(const Matrix *larger, const Matrix *smaller)
{
    return larger->context->kernels->includes(larger, smaller);
}

/* Writes what the aLU abstraction sees of the zone, given each clock's largest upper and lower bound
 * (non-negative, and 0 for the zero clock). Z lies in aLU(Z') exactly when the outline of Z is at most that
 * of Z' in every entry, so equal outlines mean equivalent zones. Its lanes are no wider than the matrix's.
 * After Herbreteau, Srivathsan and Walukiewicz, "Better abstractions for timed automata", LICS 2012: a row
 * whose clock is past its upper bound is the least possible, and no entry exceeds the clock's lower end plus
 * the column's lower bound. */
static inline void matrix_outline(void *outline, int lane_bytes, const Matrix *matrix, const Axis *rows,
                                  const int64_t *upper, const Axis *columns, const int64_t *lower)
{
    matrix->context->kernels->outline(outline, lane_bytes, matrix, rows, upper, columns, lower);
}

/* The rest is for square matrices. */

static inline void matrix_past(Matrix *matrix)
{
    matrix->context->kernels->past(matrix);
}

/* Counts one pass over the zone towards the next question to the watch. */
static inline bool matrix_is_abandoned(const Matrix *zone)
{
    enum { EFFORT_BETWEEN_QUESTIONS = 1 << 20 };
    ZoneContext *context = zone->context;
    context->effort += (size_t)zone->rows * (size_t)zone->vectors;
    if (context->effort > EFFORT_BETWEEN_QUESTIONS && context->watch) {
        context->effort = 0;
        context->overflowed |= !context->watch(context->watch_user, context->bytes);
    }
    return context->overflowed;
}

/* `other` need not be canonical. */
bool matrix_intersect(Matrix *matrix, const Matrix *other);

/* A new matrix under Extra+ LU, with the bounds by position. NULL after an overflow. */
Matrix *matrix_extrapolated(const Matrix *zone, const int64_t *lower, const int64_t *upper);

/* The cut that says the opposite. */
static inline Cut cut_negation(Cut cut)
{
    return (Cut){cut.column, cut.row, bound_negation(cut.bound)};
}

/* Entry [row][column] as a cut. */
static inline Cut matrix_cut(const Matrix *matrix, int row, int column)
{
    return (Cut){.row = column, .column = row, .bound = matrix_get(matrix, row, column)};
}
