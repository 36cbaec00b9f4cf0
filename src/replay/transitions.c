#include "replay/transitions.h"

#include "replay/conditions.h"

static Channel channel_numbered(const Concrete *concrete, int number)
{
    return g_array_index(concrete->network->channels, Channel, number);
}

static bool is_committed(const Concrete *concrete, int process)
{
    return concrete_location(concrete, process)->syntax->kind == LOCATION_COMMITTED;
}

/* All committed processes lie from `first` to just before `end`, which is zero if there are none. */
typedef struct {
    int first, end;
} Committed;

static Committed find_committed(const Concrete *concrete)
{
    Committed committed = {0, 0};
    for (int process = 0; process < concrete->process_count; process++)
        if (is_committed(concrete, process))
            committed = (Committed){committed.end ? committed.first : process, process + 1};
    return committed;
}

static bool involves_committed(const Concrete *concrete, const Transition *transition)
{
    for (int i = 0; i < transition->count; i++)
        if (is_committed(concrete, transition->edges[i]->process))
            return true;
    return false;
}

bool respects_commitment(const Concrete *concrete, const Transition *transition)
{
    return involves_committed(concrete, transition) || find_committed(concrete).end == 0;
}

/* If the guard holds, sets `channel` to the edge's, or to a negative number without one. */
static Truth guard_truth(Concrete *concrete, const Edge *edge, int *channel)
{
    Truth truth = condition_truth(concrete, concrete_edge_code(concrete, edge)->guard);
    *channel = edge->channel ? concrete->machine.value : -1;
    return truth;
}

static bool may_pair(const Concrete *concrete, const Edge *receiver, int channel)
{
    int own = concrete_edge_code(concrete, receiver)->channel;
    if (receiver->sync != SYNC_RECEIVE || own >= 0 || channel < 0)
        return receiver->sync == SYNC_RECEIVE && (channel < 0 || own == channel);
    /* An index is evaluated, and can fail, only for a sender on the same array. */
    g_autoptr(GArray) channels = g_array_new(FALSE, FALSE, sizeof(int));
    network_denoted(concrete->network, receiver->channel, NULL, channels);
    for (guint i = 0; i < channels->len; i++)
        if (g_array_index(channels, int, i) == channel)
            return true;
    return false;
}

static bool can_receive(Concrete *concrete, const Edge *edge, int channel)
{
    int own = -1;
    return may_pair(concrete, edge, channel) && guard_truth(concrete, edge, &own) == TRUTH_TRUE &&
           own == channel;
}

/* Whether the edge might take part in a transition with a committed process, whatever the guards say. */
static bool may_involve_committed(const Concrete *concrete, Committed committed, const Edge *edge)
{
    for (int process = committed.first; process < committed.end && edge->sync == SYNC_SEND; process++)
        for (const Edge *other = first_outgoing(concrete, process);
             other < end_of_outgoing(concrete, process); other++)
            if (is_committed(concrete, process) &&
                may_pair(concrete, other, concrete_edge_code(concrete, edge)->channel))
                return true;
    return false;
}

/* A receiving edge that leaves the state. A list of them is sorted by channel, so that each sender need look
 * only at those on its own and at those whose channel varies, which come first. */
typedef struct {
    int channel; /* as in its EdgeCode */
    guint place; /* in the order of the processes and their edges */
    const Edge *edge;
} Listener;

static int compare_listeners(const void *left, const void *right)
{
    return ((const Listener *)left)->channel - ((const Listener *)right)->channel;
}

/* The sort is stable. */
static GArray *list_listeners(const Concrete *concrete)
{
    GArray *listeners = g_array_sized_new(FALSE, FALSE, sizeof(Listener), (guint)concrete->process_count);
    for (int process = 0; process < concrete->process_count; process++)
        for (const Edge *edge = first_outgoing(concrete, process); edge < end_of_outgoing(concrete, process);
             edge++)
            if (edge->sync == SYNC_RECEIVE)
                g_array_append_val(listeners, ((Listener){concrete_edge_code(concrete, edge)->channel,
                                                          listeners->len, edge}));
    g_array_sort(listeners, compare_listeners);
    return listeners;
}

/* The first whose channel is not below this one. */
static const Listener *first_listener(const GArray *listeners, int channel)
{
    guint low = 0;
    for (guint high = listeners->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(listeners, Listener, middle).channel < channel)
            low = middle + 1;
        else
            high = middle;
    }
    return &g_array_index(listeners, Listener, low);
}

/* The enabled edges that could receive from `sender`, in the order of their processes. `listeners` is NULL
 * until the first call in a state, and then the caller's to release. */
static GPtrArray *list_receivers(Concrete *concrete, GArray **listeners, const Edge *sender, int channel,
                                 bool committed_only)
{
    if (!*listeners)
        *listeners = list_listeners(concrete);
    const Listener *varying = first_listener(*listeners, INT_MIN),
                   *varying_end = first_listener(*listeners, 0);
    const Listener *own = first_listener(*listeners, channel),
                   *own_end = first_listener(*listeners, channel + 1);
    GPtrArray *receivers = g_ptr_array_new();
    while (varying < varying_end || own < own_end) {
        bool own_is_next = varying == varying_end || (own < own_end && own->place < varying->place);
        const Edge *edge = (own_is_next ? own++ : varying++)->edge;
        if (edge->process != sender->process && (!committed_only || is_committed(concrete, edge->process)) &&
            can_receive(concrete, edge, channel))
            g_ptr_array_add(receivers, (void *)edge);
    }
    return receivers;
}

static int process_at(const GPtrArray *edges, guint index)
{
    return ((const Edge *)edges->pdata[index])->process;
}

typedef struct {
    Concrete *concrete;
    Committed committed; /* one of them must take part, if there are any */
    GArray **listeners;
    TransitionVisitor *visit;
    void *user;
} Enumeration;

static bool is_admitted(const Enumeration *enumeration, const Transition *transition)
{
    return enumeration->committed.end == 0 || involves_committed(enumeration->concrete, transition);
}

static bool offer(const Enumeration *enumeration, Transition transition)
{
    return !is_admitted(enumeration, &transition) ||
           enumeration->visit(enumeration->concrete, &transition, enumeration->user);
}

/* Steps through the choices of one receiver for each process, like an odometer. */
static bool next_choice(const GPtrArray *receivers, guint *chosen, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        int process = process_at(receivers, chosen[i]);
        if (chosen[i] + 1 < receivers->len && process_at(receivers, chosen[i] + 1) == process) {
            chosen[i]++;
            return true;
        }
        while (chosen[i] > 0 && process_at(receivers, chosen[i] - 1) == process)
            chosen[i]--;
    }
    return false;
}

/* The same processes take part in every choice, so commitment rules out all of them or none. */
static bool offer_broadcasts(const Enumeration *enumeration, const Edge *sender, int channel,
                             const GPtrArray *receivers)
{
    guint *chosen = g_new(guint, receivers->len + 1);
    const Edge **edges = g_new(const Edge *, receivers->len + 1);
    int count = 0;
    for (guint i = 0; i < receivers->len; i++)
        if (i == 0 || process_at(receivers, i) != process_at(receivers, i - 1))
            chosen[count++] = i;
    edges[0] = sender;
    Transition transition = {edges, count + 1, channel};
    bool going = true;
    do {
        for (int i = 0; i < count; i++)
            edges[i + 1] = receivers->pdata[chosen[i]];
        going = offer(enumeration, transition);
    } while (going && is_admitted(enumeration, &transition) && next_choice(receivers, chosen, count));
    g_free(chosen);
    g_free(edges);
    return going;
}

/* A guard is evaluated only if it can matter, since evaluating it may be an error. */
static bool offer_all_from(const Enumeration *enumeration, const Edge *edge)
{
    Concrete *concrete = enumeration->concrete;
    bool needs_committed = enumeration->committed.end > 0 && !is_committed(concrete, edge->process);
    int channel = -1;
    if (edge->sync == SYNC_RECEIVE ||
        (needs_committed && !may_involve_committed(concrete, enumeration->committed, edge)) ||
        guard_truth(concrete, edge, &channel) != TRUTH_TRUE)
        return true;
    if (channel < 0)
        return offer(enumeration, (Transition){&edge, 1, channel});
    bool broadcast = channel_numbered(concrete, channel).broadcast;
    g_autoptr(GPtrArray) receivers =
        list_receivers(concrete, enumeration->listeners, edge, channel, needs_committed && !broadcast);
    if (broadcast)
        return offer_broadcasts(enumeration, edge, channel, receivers);
    for (guint i = 0; i < receivers->len; i++)
        if (!offer(enumeration, (Transition){(const Edge *[]){edge, receivers->pdata[i]}, 2, channel}))
            return false;
    return true;
}

bool visit_transitions_now(Concrete *concrete, Commitment commitment, TransitionVisitor *visit, void *user)
{
    g_autoptr(GArray) listeners = NULL;
    Committed committed = commitment == COMMITMENT_RESPECTED ? find_committed(concrete) : (Committed){0, 0};
    Enumeration enumeration = {concrete, committed, &listeners, visit, user};
    for (int process = 0; process < concrete->process_count; process++)
        for (const Edge *edge = first_outgoing(concrete, process); edge < end_of_outgoing(concrete, process);
             edge++)
            if (!offer_all_from(&enumeration, edge))
                return false;
    return true;
}

static bool can_send_urgently(Concrete *concrete, GArray **listeners, int process)
{
    for (const Edge *edge = first_outgoing(concrete, process); edge < end_of_outgoing(concrete, process);
         edge++) {
        int channel = -1;
        if (edge->sync != SYNC_SEND || !concrete_edge_code(concrete, edge)->may_be_urgent ||
            guard_truth(concrete, edge, &channel) != TRUTH_TRUE ||
            !channel_numbered(concrete, channel).urgent)
            continue;
        if (channel_numbered(concrete, channel).broadcast)
            return true;
        g_autoptr(GPtrArray) receivers = list_receivers(concrete, listeners, edge, channel, false);
        if (receivers->len > 0)
            return true;
    }
    return false;
}

bool find_urgent_sender(Concrete *concrete, int *sender)
{
    g_autoptr(GArray) listeners = NULL;
    for (int process = 0; process < concrete->process_count; process++)
        if (can_send_urgently(concrete, &listeners, process)) {
            *sender = process;
            return true;
        }
    return false;
}

/* Leaves the effects in the machine, to be committed or undone. */
static bool run_updates(Concrete *concrete, const Transition *transition)
{
    bool valid = concrete_run(concrete, concrete->before_update);
    for (int i = 0; i < transition->count && valid; i++)
        valid = concrete_run(concrete, concrete_edge_code(concrete, transition->edges[i])->update);
    valid = valid && concrete_run(concrete, concrete->after_update);
    for (int i = 0; i < transition->count; i++) {
        const Edge *edge = transition->edges[i];
        machine_write(&concrete->machine,
                      network_process(concrete->network, edge->process)->location->address, edge->target);
    }
    return valid;
}

Truth transition_outcome(Concrete *concrete, const Transition *transition, Whereabouts *violated)
{
    int culprit = 0;
    Truth truth =
        run_updates(concrete, transition) ? invariants_after_updates(concrete, &culprit) : TRUTH_FAULT;
    if (violated)
        *violated = (Whereabouts){culprit, concrete_location_number(concrete, culprit)};
    machine_end_step(&concrete->machine, true);
    return truth;
}

static Priority priority_of(const Concrete *concrete, const Transition *transition)
{
    Priority priority = {transition->channel < 0 ? concrete->network->internal_priority
                                                 : channel_numbered(concrete, transition->channel).priority,
                         0};
    for (int i = 0; i < transition->count; i++)
        priority.process = MAX(priority.process,
                               network_process(concrete->network, transition->edges[i]->process)->priority);
    return priority;
}

static bool is_below(Priority left, Priority right)
{
    return left.channel != right.channel ? left.channel < right.channel : left.process < right.process;
}

bool is_outranked(const Concrete *concrete, const Transition *transition, Priority rival)
{
    return is_below(priority_of(concrete, transition), rival);
}

static bool raise_priority(Concrete *concrete, const Transition *transition, void *user)
{
    Priority *highest = user, own = priority_of(concrete, transition);
    if (is_below(*highest, own) && transition_exists(concrete, transition))
        *highest = own;
    return true;
}

Priority highest_priority(Concrete *concrete)
{
    Priority highest = {INT_MIN, INT_MIN};
    uint64_t errors = concrete->errors;
    Fault error = concrete->error;
    const char *obstacle = concrete->obstacle;
    if (concrete->network->has_priorities)
        visit_transitions_now(concrete, COMMITMENT_RESPECTED, raise_priority, &highest);
    concrete->errors = errors;
    concrete->error = error;
    concrete->obstacle = obstacle;
    return highest;
}

typedef struct {
    Priority priority;
    const Edge *winner;
} Contest;

static bool does_not_win(Concrete *concrete, const Transition *rival, void *user)
{
    Contest *contest = user;
    if (is_below(contest->priority, priority_of(concrete, rival)) && transition_exists(concrete, rival))
        contest->winner = rival->edges[0];
    return !contest->winner;
}

const Edge *find_higher_priority(Concrete *concrete, const Transition *transition)
{
    Contest contest = {priority_of(concrete, transition), NULL};
    if (concrete->network->has_priorities)
        visit_transitions_now(concrete, COMMITMENT_RESPECTED, does_not_win, &contest);
    return contest.winner;
}

static const char *object_to(Concrete *concrete, const Edge *edge, const char *objection)
{
    const Process *process = network_process(concrete->network, edge->process);
    return arena_printf(concrete->arena, "the edge %s.%s->%s.%s %s", process->name,
                        process->locations[edge->source].syntax->name, process->name,
                        process->locations[edge->target].syntax->name, objection);
}

/* Also sets the transition's channel. */
static const char *check_edge(Concrete *concrete, Transition *transition, int index)
{
    const Edge *edge = transition->edges[index];
    if (concrete_location_number(concrete, edge->process) != edge->source)
        return object_to(concrete, edge, "does not leave the location that its process is in");
    if ((edge->sync == SYNC_RECEIVE) != (index > 0))
        return object_to(concrete, edge, index > 0 ? "does not receive" : "receives without a sender");
    int channel = -1;
    Truth guard = guard_truth(concrete, edge, &channel);
    if (guard == TRUTH_FAULT)
        return concrete_error_message(concrete);
    if (guard == TRUTH_FALSE)
        return object_to(concrete, edge, "has a guard that does not hold");
    if (index == 0)
        transition->channel = channel;
    else if (channel != transition->channel)
        return object_to(concrete, edge, "receives on a channel that the first edge does not send on");
    else if (edge->process == transition->edges[0]->process ||
             (index > 1 && edge->process <= transition->edges[index - 1]->process))
        return object_to(concrete, edge, "repeats a process or breaks the order of the system line");
    return NULL;
}

static const char *check_partners(Concrete *concrete, const Transition *transition)
{
    const Edge *sender = transition->edges[0];
    if (!channel_numbered(concrete, transition->channel).broadcast)
        return transition->count == 2 ? NULL : object_to(concrete, sender, "needs exactly one receiver");
    g_autoptr(GArray) listeners = NULL;
    g_autoptr(GPtrArray) receivers = list_receivers(concrete, &listeners, sender, transition->channel, false);
    int joined = 1;
    for (guint i = 0; i < receivers->len; i++) {
        while (joined < transition->count && transition->edges[joined]->process < process_at(receivers, i))
            joined++;
        if (joined == transition->count || transition->edges[joined]->process != process_at(receivers, i))
            return object_to(concrete, receivers->pdata[i],
                             "is enabled, so its process must join the broadcast");
    }
    return NULL;
}

const char *take_edges(Concrete *concrete, const Edge *const *edges, int count)
{
    Transition transition = {edges, count, -1};
    const char *objection = NULL;
    for (int i = 0; i < count && !objection; i++)
        objection = check_edge(concrete, &transition, i);
    if (!objection && transition.channel >= 0)
        objection = check_partners(concrete, &transition);
    if (objection)
        return objection;
    if (!respects_commitment(concrete, &transition))
        return "a process is in a committed location, and none that is takes part";
    const Edge *winner = find_higher_priority(concrete, &transition);
    if (winner)
        return object_to(concrete, winner, "is enabled and has a higher priority");
    if (!run_updates(concrete, &transition))
        return concrete_error_message(concrete);
    concrete_commit(concrete);
    return NULL;
}
