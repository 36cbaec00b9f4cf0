#include "simulate/stepper.h"

#include "output/append.h"
#include "output/phrases.h"
#include "replay/conditions.h"
#include "replay/replay.h"
#include "replay/transitions.h"

#include <string.h>

typedef struct {
    Stepper stepper;
    Concrete *concrete;
    int64_t time; /* in its units */
} ConcreteStepper;

Concrete *stepper_concrete(Stepper *stepper)
{
    return ((ConcreteStepper *)stepper)->concrete;
}

ZonalTime stepper_time(const Stepper *stepper)
{
    const ConcreteStepper *own = (const ConcreteStepper *)stepper;
    return (ZonalTime){own->time, own->concrete->denominator};
}

/* Of the evaluations since the last call; NULL if they all had a result. */
static const Diagnostic *take_fault(Stepper *stepper)
{
    Concrete *concrete = stepper_concrete(stepper);
    const Diagnostic *fault = NULL;
    if (concrete->obstacle)
        fault = stage_complain(stepper->stage, SEVERITY_UNSUPPORTED, (Span){0}, "%s", concrete->obstacle);
    else if (concrete->errors > 0)
        fault = stage_complain(stepper->stage, SEVERITY_ERROR,
                               fault_origin(&concrete->program, &concrete->error)->span, "%s",
                               concrete_error_message(concrete));
    concrete->obstacle = NULL;
    concrete->errors = 0;
    return fault;
}

/* As in a replay, an error in a guard that plays no part in a move does not stand in its way. */
static const Diagnostic *end_move(Stepper *stepper, const char *objection)
{
    Concrete *concrete = stepper_concrete(stepper);
    bool is_fault =
        objection && concrete->errors > 0 && strcmp(objection, concrete_error_message(concrete)) == 0;
    concrete->errors = is_fault;
    const Diagnostic *fault = take_fault(stepper);
    return fault || !objection ? fault : stage_refuse(stepper->stage, "%s", objection);
}

static const Diagnostic *take(Stepper *stepper, Action action)
{
    Concrete *concrete = stepper_concrete(stepper);
    const char *objection = take_action(concrete, &(TraceState){action.edges, .edge_count = action.count});
    machine_end_step(&concrete->machine, true);
    return end_move(stepper, objection);
}

static const Diagnostic *start(Stepper *stepper)
{
    ConcreteStepper *own = (ConcreteStepper *)stepper;
    Concrete *concrete = own->concrete;
    memcpy(concrete->machine.memory, stepper->stage->network->memory->data,
           stepper->stage->slots * sizeof(int32_t));
    memset(concrete->clocks, 0, (size_t)concrete->clock_count * sizeof(ClockState));
    concrete->denominator = 1;
    own->time = 0;
    return take(stepper, (Action){0});
}

/* Makes the units so fine that the delay is a whole number of them. */
static bool count_units(ConcreteStepper *own, ZonalTime delay, int64_t *units)
{
    Concrete *concrete = own->concrete;
    int64_t denominator = concrete->denominator;
    if (!time_refine(&denominator, delay))
        return false;
    int64_t factor = denominator / concrete->denominator;
    bool overflows = __builtin_mul_overflow(own->time, factor, &own->time);
    for (int clock = 0; clock < concrete->clock_count && factor > 1; clock++)
        overflows |=
            __builtin_mul_overflow(concrete->clocks[clock].value, factor, &concrete->clocks[clock].value);
    concrete->denominator = denominator;
    return !overflows && !__builtin_mul_overflow(delay.numerator, denominator / delay.denominator, units);
}

static const Diagnostic *wait_for(Stepper *stepper, ZonalTime delay)
{
    ConcreteStepper *own = (ConcreteStepper *)stepper;
    int64_t units = 0;
    if (delay.numerator == 0)
        return NULL;
    if (!count_units(own, delay, &units) || __builtin_add_overflow(own->time, units, &own->time))
        return stage_complain(stepper->stage, SEVERITY_UNSUPPORTED, (Span){0},
                              "the time overflows the exact arithmetic");
    const char *objection = check_delay(own->concrete, units);
    concrete_advance(own->concrete, units);
    return end_move(stepper, objection);
}

/* Where a phase ends is known only once the next one starts, so its windows are closed then. */
typedef struct {
    Stepper *stepper;
    Menu *menu;
    guint first_open; /* among the choices */
    bool goal_is_open;
    Priority highest; /* in this phase */
} Survey;

static void note_fault(const Survey *survey)
{
    Concrete *concrete = stepper_concrete(survey->stepper);
    if (!survey->menu->error)
        survey->menu->error = take_fault(survey->stepper);
    concrete->obstacle = NULL;
    concrete->errors = 0;
}

static void close_phase(Survey *survey, Moment end)
{
    Menu *menu = survey->menu;
    for (; survey->first_open < menu->choices->len; survey->first_open++)
        g_array_index(menu->choices, Choice, survey->first_open).window.end = end;
    if (survey->goal_is_open)
        menu->goal.end = end;
}

static bool offer_transition(Concrete *concrete, const Transition *transition, void *user)
{
    const Survey *survey = user;
    note_fault(survey);
    if (is_outranked(concrete, transition, survey->highest) || !transition_exists(concrete, transition))
        return true;
    return menu_add(survey->menu, (Action){transition->edges, transition->count},
                    (Window){.first = concrete->now}, take_fault(survey->stepper));
}

static void look_for_goal(Survey *survey, Concrete *concrete)
{
    Window *goal = &survey->menu->goal;
    if (!survey->stepper->query || (goal->end > 0 && !survey->goal_is_open))
        return;
    bool holds = condition_truth(concrete, concrete->predicate.holds) == TRUTH_TRUE;
    if (holds && !survey->goal_is_open)
        goal->first = concrete->now;
    survey->goal_is_open = holds;
}

static bool survey_phase(Concrete *concrete, void *user)
{
    Survey *survey = user;
    close_phase(survey, concrete->now);
    look_for_goal(survey, concrete);
    if (survey->menu->is_cut_short)
        return true;
    survey->highest = highest_priority(concrete);
    visit_transitions_now(concrete, COMMITMENT_RESPECTED, offer_transition, survey);
    return true;
}

/* Urgency allows the moment at which it sets in, unless that stands for an open interval, which has no first
 * instant to stop at. Returns the first moment that is not allowed. */
static Moment end_wait(Survey *survey, Wait wait)
{
    Menu *menu = survey->menu;
    bool is_urgent = wait.end == WAIT_URGENT_LOCATION || wait.end == WAIT_URGENT_CHANNEL;
    if (!is_urgent || wait.moment % 2 == 0)
        return wait.end == WAIT_COMPLETE ? MOMENT_NEVER : wait.moment + is_urgent;
    g_array_set_size(menu->choices, survey->first_open);
    if (!menu->error)
        menu->error = stage_complain(survey->stepper->stage, SEVERITY_UNSUPPORTED, (Span){0},
                                     "an urgent synchronisation waits for a strict lower bound");
    return wait.moment;
}

static void list(Stepper *stepper, Menu *menu)
{
    Survey survey = {stepper, .menu = menu};
    menu->wait = scan_delay(stepper_concrete(stepper), MOMENT_NEVER, survey_phase, &survey);
    note_fault(&survey);
    menu->delays.end = end_wait(&survey, menu->wait);
    close_phase(&survey, menu->delays.end);
}

const char *stepper_deadline(Stepper *stepper, Arena *arena, Wait wait)
{
    if (wait.end == WAIT_COMPLETE)
        return NULL;
    const Concrete *concrete = stepper_concrete(stepper);
    bool is_committed = concrete_location(concrete, wait.process)->syntax->kind == LOCATION_COMMITTED;
    g_autoptr(GString) text = g_string_new(wait.end == WAIT_URGENT_CHANNEL    ? "an urgent channel in "
                                           : wait.end != WAIT_URGENT_LOCATION ? "the invariant of "
                                           : is_committed                     ? "the committed location "
                                                                              : "the urgent location ");
    write_location(text, network_process(concrete->network, wait.process),
                   concrete_location_number(concrete, wait.process));
    return arena_string(arena, text->str, text->len);
}

typedef struct {
    void *data;
    size_t bytes;
} Piece;

enum { PIECES = 4 };

static void find_pieces(ConcreteStepper *own, Piece *pieces)
{
    Concrete *concrete = own->concrete;
    pieces[0] = (Piece){&own->time, sizeof own->time};
    pieces[1] = (Piece){&concrete->denominator, sizeof concrete->denominator};
    pieces[2] = (Piece){concrete->clocks, (size_t)concrete->clock_count * sizeof(ClockState)};
    pieces[3] = (Piece){concrete->machine.memory, own->stepper.stage->slots * sizeof(int32_t)};
}

static void save(Stepper *stepper, GByteArray *bytes)
{
    Piece pieces[PIECES];
    find_pieces((ConcreteStepper *)stepper, pieces);
    for (int i = 0; i < PIECES; i++)
        g_byte_array_append(bytes, pieces[i].data, (guint)pieces[i].bytes);
}

static void restore(Stepper *stepper, const char *bytes, size_t length G_GNUC_UNUSED)
{
    Piece pieces[PIECES];
    find_pieces((ConcreteStepper *)stepper, pieces);
    for (int i = 0; i < PIECES; bytes += pieces[i++].bytes)
        memcpy(pieces[i].data, bytes, pieces[i].bytes);
}

static const Diagnostic *measure(Stepper *stepper, int number, int32_t *clock, int32_t *amount)
{
    Concrete *concrete = stepper_concrete(stepper);
    *clock = concrete_run(concrete, concrete->measures[number].clock) ? concrete->machine.value : 0;
    *amount = concrete_run(concrete, concrete->measures[number].amount) ? concrete->machine.value : 0;
    return take_fault(stepper);
}

static void write_difference(Stepper *stepper, GString *out, int plus, int minus, int32_t amount)
{
    const Concrete *concrete = stepper_concrete(stepper);
    const ClockState *clocks = concrete->clocks;
    ZonalTime value;
    if (clocks[plus].unknown || clocks[minus].unknown ||
        !time_make((Moment)amount * concrete->denominator + clocks[plus].value - clocks[minus].value,
                   concrete->denominator, &value))
        g_string_append(out, NOT_TRACKED);
    else
        append_rational(out, value.numerator, value.denominator);
}

static const Diagnostic *write_truth(Stepper *stepper, GString *out)
{
    Concrete *concrete = stepper_concrete(stepper);
    Truth truth = condition_truth(concrete, concrete->predicate.holds);
    g_string_append(out, truth == TRUTH_TRUE ? "true" : "false");
    concrete->errors = truth == TRUTH_FAULT;
    return take_fault(stepper);
}

static void free_stepper(Stepper *stepper)
{
    concrete_free(stepper_concrete(stepper));
    g_free(stepper);
}

Stepper *concrete_stepper_new(const Stage *stage, const Query *query)
{
    static const StepperKind kind = {free_stepper, start,   wait_for,         take,       list, save,
                                     restore,      measure, write_difference, write_truth};
    Concrete *concrete = concrete_new(stage->network, query, stage->kept, 1);
    ConcreteStepper *own = g_new(ConcreteStepper, 1);
    *own = (ConcreteStepper){
        {&kind, stage, query, concrete->relevance.left_out, concrete->machine.memory}, concrete, 0};
    return &own->stepper;
}
