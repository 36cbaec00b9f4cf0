/* A backward pass narrows each leg to the points from which the rest of the run is possible, so that the
 * forward pass can take the earliest delay each time and never has to go back.
 *
 * Constraints have whole constants, so all that matters of an instant's fraction is its order among the
 * other fractions. The forward pass keeps only that order and spaces the fractions evenly at the end: the
 * denominator is at most the number of legs, where halving each gap would double it at every step. */
#include "trace/schedule.h"

#include "trace/preimage.h"

/* The largest zone with weak bounds in `zone`, which has the same whole points; NULL if it has none. */
static Matrix *whole_part(const Matrix *zone)
{
    Matrix *part = matrix_copy(zone);
    for (int row = 0; row < zone->rows; row++)
        for (int column = 0; column < zone->rows; column++) {
            Cut cut = matrix_cut(part, row, column);
            if (cut.bound == BOUND_INFINITY || bound_is_weak(cut.bound))
                continue;
            cut.bound--;
            if (!matrix_constrain(part, &cut, 1)) {
                matrix_release(part);
                return NULL;
            }
        }
    return part;
}

static Matrix *pick_zone(const Federation *zones, bool whole)
{
    Matrix *picked = NULL;
    for (; zones && !picked; zones = zones->next)
        picked = whole ? whole_part(zones) : matrix_copy(zones);
    return picked;
}

/* The points of departure that the leg's assignments take into `entry`. */
static Matrix *departure_for(const Leg *leg, const Matrix *entry)
{
    return zone_preimage(leg->departure, (leg->earlier ? leg->earlier : leg)->row_of_clock, leg->origins,
                         entry, leg->clock_of_row);
}

/* The points of arrival from which a delay can end in the leg's `stable`. A stopped clock has the same value
 * in both, so it is set free for the way back. */
static Federation *entries_of(const Leg *leg)
{
    Matrix *exit = matrix_copy(leg->stable);
    if (leg->frozen)
        return federation_intersect(exit, leg->arrival);
    for (int row = 1; row < exit->rows; row++)
        for (int other = 0; other < exit->rows && leg->stopped[leg->clock_of_row[row]]; other++)
            if (other != row) {
                matrix_set(exit, other, row, BOUND_INFINITY);
                matrix_set(exit, row, other, matrix_get(exit, 0, other));
            }
    Federation *entries = federation_approach(exit, &leg->obstacles);
    matrix_release(exit);
    return federation_intersect(entries, leg->arrival);
}

static bool narrow_backward(Leg *const *legs, size_t count, const Matrix *goal, bool whole)
{
    Matrix *exit = matrix_copy(goal);
    for (size_t index = count; index-- > 0 && exit;) {
        Leg *leg = legs[index];
        federation_release(leg->stable);
        leg->stable = pick_zone(exit, whole);
        matrix_release(exit);
        if (!leg->stable)
            return false;
        Federation *entries = entries_of(leg);
        Matrix *entry = pick_zone(entries, whole);
        exit = entry ? departure_for(leg, entry) : NULL;
        federation_release(entries);
        federation_release(entry);
    }
    federation_release(exit);
    return exit != NULL;
}

typedef struct {
    int64_t whole;
    guint fraction; /* its number; 0 is no fraction */
    guint rank;     /* orders the fractions of the present instant and of the clocks' zeros, and no others */
} Instant;

static int compare_instants(Instant left, Instant right)
{
    if (left.whole != right.whole)
        return left.whole < right.whole ? -1 : 1;
    return (left.rank > right.rank) - (left.rank < right.rank);
}

/* Before any clock next reaches a whole value. `larger` holds, by fraction, the next larger one or else 0. */
static Instant just_after(GArray *larger, Instant now, Instant *zeros, int rows)
{
    for (int row = 1; row < rows; row++)
        zeros[row].rank += zeros[row].rank > now.rank;
    guint next = g_array_index(larger, guint, now.fraction), fraction = larger->len;
    g_array_index(larger, guint, now.fraction) = fraction;
    g_array_append_val(larger, next);
    return (Instant){now.whole, fraction, now.rank + 1};
}

/* `zeros` holds, by row, the instant at which each clock was or would have been zero. */
static Instant earliest_exit(GArray *larger, const Leg *leg, Instant *zeros, Instant now)
{
    bool strict = false;
    for (int row = 1; row < leg->stable->rows; row++) {
        if (leg->stopped[leg->clock_of_row[row]])
            continue;
        Bound least = matrix_get(leg->stable, row, 0);
        Instant due = {zeros[row].whole - bound_value(least), zeros[row].fraction, zeros[row].rank};
        int order = compare_instants(due, now);
        strict = order > 0 ? !bound_is_weak(least) : strict || (order == 0 && !bound_is_weak(least));
        now = order > 0 ? due : now;
    }
    return strict ? just_after(larger, now, zeros, leg->stable->rows) : now;
}

/* From the zeros at the earlier leg's exit and the instant of arrival, to those at this one's and its
 * instant. */
static Instant pass_leg(GArray *larger, const Leg *leg, const Instant *before, Instant *zeros, Instant now)
{
    for (int row = 1; row < leg->stable->rows; row++) {
        ClockOrigin origin = leg->origins[leg->clock_of_row[row]];
        zeros[row] = origin.source && leg->earlier ? before[leg->earlier->row_of_clock[origin.source]] : now;
        zeros[row].whole -= origin.amount;
    }
    now = earliest_exit(larger, leg, zeros, now);
    for (int row = 1; row < leg->stable->rows; row++)
        if (leg->stopped[leg->clock_of_row[row]])
            zeros[row] =
                (Instant){now.whole - bound_value(matrix_get(leg->stable, 0, row)), now.fraction, now.rank};
    return now;
}

/* Times and values stay below this, so that sums of a few cannot overflow. */
static const int64_t MOST_UNITS = INT64_MAX / 4;

static bool find_times(Schedule *schedule, Leg *const *legs, size_t count)
{
    size_t width = (size_t)schedule->width;
    g_autoptr(GArray) larger = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1);
    Instant *arrivals = g_new0(Instant, count + 1);
    Instant *zeros = g_new0(Instant, 2 * width);
    for (size_t index = 0; index < count; index++)
        arrivals[index + 1] = pass_leg(larger, legs[index], &zeros[index % 2 * width],
                                       &zeros[(index + 1) % 2 * width], arrivals[index]);
    g_autofree guint *numerators = g_new0(guint, larger->len);
    for (guint fraction = 0, numerator = 0; (fraction = g_array_index(larger, guint, fraction)) != 0;)
        numerators[fraction] = ++numerator;
    schedule->denominator = larger->len;
    bool fits = arrivals[count].whole <= MOST_UNITS / schedule->denominator;
    for (size_t index = 0; index <= count && fits; index++)
        schedule->times[index] =
            arrivals[index].whole * schedule->denominator + numerators[arrivals[index].fraction];
    g_free(zeros);
    g_free(arrivals);
    return fits;
}

static int64_t value_at_exit(const Schedule *schedule, Leg *const *legs, size_t index, int clock)
{
    bool runs = clock > 0 && !legs[index]->stopped[clock];
    return schedule->values[index * schedule->width + clock] +
           (runs ? schedule->times[index + 1] - schedule->times[index] : 0);
}

/* Of all clocks, whether or not the zones hold them. */
static bool find_values(Schedule *schedule, Leg *const *legs, size_t count)
{
    for (size_t index = 0; index < count; index++)
        for (int clock = 1; clock < schedule->width; clock++) {
            ClockOrigin origin = legs[index]->origins[clock];
            int64_t source = index > 0 ? value_at_exit(schedule, legs, index - 1, origin.source) : 0;
            if (ABS(source) > MOST_UNITS || ABS(origin.amount) > MOST_UNITS / schedule->denominator)
                return false;
            schedule->values[index * schedule->width + clock] =
                source + origin.amount * schedule->denominator;
        }
    return true;
}

bool schedule_find(Schedule *schedule, const Retracing *retracing, Leg *const *legs, size_t count,
                   const Matrix *goal, bool whole)
{
    if (!narrow_backward(legs, count, goal, whole))
        return false;
    int width = retracing->clock_count;
    *schedule = (Schedule){1, ARENA_ARRAY(retracing->arena, int64_t, count + 1),
                           ARENA_ARRAY(retracing->arena, int64_t, count * width), width};
    return find_times(schedule, legs, count) && find_values(schedule, legs, count);
}
