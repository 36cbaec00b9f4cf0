#include "lts/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 20, TABLE_ENTRY_BYTES = 64 };

typedef struct {
    Effort *effort;
    Alphabet *alphabet;
    Problem *problem;
    FILE *file;
    char *block;      /* LONGEST_LINE bytes, and one for a terminator */
    char *next, *end; /* what is left of it */
    size_t line;
    GHashTable *labels; /* by text in the file */
    uint64_t initial, transition_count, state_count;
} Reader;

/* Returns false. */
G_GNUC_PRINTF(2, 3) static bool fail(const Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *reader->problem = (Problem){ZONAL_LOAD_ERROR, g_strdup_vprintf(format, arguments), .line = reader->line};
    va_end(arguments);
    return false;
}

/* NULL at the end of the file, or after a problem. */
static char *read_line(Reader *reader)
{
    char *stop = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    if (!stop) {
        size_t kept = (size_t)(reader->end - reader->next);
        reader->next = memmove(reader->block, reader->next, kept);
        reader->end =
            reader->block + kept + fread(reader->block + kept, 1, LONGEST_LINE - kept, reader->file);
        stop = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    }
    if (ferror(reader->file))
        fail(reader, "cannot read the file: %s", g_strerror(errno));
    if (reader->problem->message || reader->next == reader->end)
        return NULL;
    char *line = reader->next;
    size_t length = (size_t)((stop ? stop : reader->end) - line);
    reader->line++;
    reader->next = stop ? stop + 1 : reader->end;
    line[length] = '\0';
    if (strlen(line) < length)
        fail(reader, "the line has a zero byte: the file must be text in UTF-8, not UTF-16 or binary");
    else if (length == LONGEST_LINE)
        fail(reader, "the line is longer than 1 MiB");
    return reader->problem->message ? NULL : line;
}

static char *skip_blanks(char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

/* From its first character that is not blank. */
static char *read_filled_line(Reader *reader)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    for (char *line; (line = read_line(reader)) && effort_spend(reader->effort, 1);) {
        if (reader->line == 1 && g_str_has_prefix(line, byte_order_mark))
            line += strlen(byte_order_mark);
        line = skip_blanks(line);
        if (*line)
            return line;
    }
    return NULL;
}

/* These two move past what they take, and past the blanks after it. */
static bool take_sign(char **text, char sign)
{
    bool found = **text == sign;
    *text = skip_blanks(*text + found);
    return found;
}

/* One that is too large stays so. */
static bool take_number(char **text, uint64_t *number)
{
    bool found = g_ascii_isdigit(**text);
    for (*number = 0; g_ascii_isdigit(**text); ++*text)
        *number = MIN(10 * *number + (uint64_t)(**text - '0'), UINT64_MAX / 16);
    *text = skip_blanks(*text);
    return found;
}

static bool check_state(Reader *reader, uint64_t state)
{
    return state < reader->state_count ||
           fail(reader, "there is no state %" PRIu64 ": the header declares %" PRIu64 ", counted from 0",
                state, reader->state_count);
}

static bool read_header(Reader *reader)
{
    char *text = read_filled_line(reader);
    if (!text)
        return effort_holds(reader->effort) && !reader->problem->message && fail(reader, "the file is empty");
    bool named = g_ascii_strncasecmp(text, "des", strlen("des")) == 0;
    text = named ? skip_blanks(text + strlen("des")) : text;
    if (!named || !take_sign(&text, '(') || !take_number(&text, &reader->initial) || !take_sign(&text, ',') ||
        !take_number(&text, &reader->transition_count) || !take_sign(&text, ',') ||
        !take_number(&text, &reader->state_count) || !take_sign(&text, ')') || *text)
        return fail(reader,
                    "expected the header 'des (INITIAL, TRANSITIONS, STATES)' and the end of the line");
    if (MAX(reader->transition_count, reader->state_count) > MOST_TRANSITIONS)
        return fail(reader,
                    "the header declares more than 2^31 states or transitions, which is zonal's limit");
    return check_state(reader, reader->initial);
}

/* Past a name and its arguments, or NULL if the text does not begin with those. */
static char *skip_action(char *text)
{
    char *end = text + strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_'");
    if (end == text || *end != '(')
        return end == text ? NULL : end;
    for (int depth = 0; *end; end++) {
        depth += (*end == '(') - (*end == ')');
        if (depth == 0)
            return end + 1;
    }
    return NULL;
}

/* Those of a multi-action of mCRL2, such as a|b(1). Any other label is one action. */
static GPtrArray *actions_in(char *label)
{
    GPtrArray *actions = g_ptr_array_new_with_free_func(g_free);
    for (char *rest = skip_blanks(label);;) {
        char *end = skip_action(rest);
        if (!end)
            break;
        g_ptr_array_add(actions, g_strndup(rest, (size_t)(end - rest)));
        rest = skip_blanks(end);
        if (!*rest)
            return actions;
        if (!take_sign(&rest, '|'))
            break;
    }
    g_ptr_array_set_size(actions, 0);
    g_ptr_array_add(actions, g_strdup(label));
    return actions;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The label of the actions that are not hidden. They happen at once, so their order means nothing. */
static bool show_actions(Reader *reader, char *text, Id *label)
{
    g_autoptr(GPtrArray) actions = actions_in(text);
    g_autoptr(GString) shown = g_string_new(NULL);
    bool selects = reader->alphabet->selections->len > 0;
    g_ptr_array_sort(actions, by_text);
    for (guint i = 0; i < actions->len; i++) {
        const char *action = actions->pdata[i];
        if (selects ? alphabet_role(reader->alphabet, action) == ROLE_HIDDEN : is_silent_name(action))
            continue;
        if (is_silent_name(action))
            return fail(reader, "the action '%s' cannot be shown, since that is a name of the silent step",
                        action);
        g_string_append(g_string_append(shown, shown->len ? "|" : ""), action);
    }
    *label = shown->len ? alphabet_label(reader->alphabet, shown->str) : TAU;
    return true;
}

static bool take_label(Reader *reader, const char *text, Id *label)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(reader->labels, text, NULL, &known)) {
        *label = GPOINTER_TO_UINT(known);
        return true;
    }
    g_autofree char *copy = g_strstrip(g_strdup(text));
    char *name = copy, *last = name + strlen(name);
    if (*name == '"' && (last - name < 2 || last[-1] != '"'))
        return fail(reader, "the label has no closing quote");
    if (*name == '"') {
        name++;
        last[-1] = '\0';
    }
    if (!*name)
        return fail(reader, "the label is empty");
    if (!show_actions(reader, name, label))
        return false;
    g_hash_table_insert(reader->labels, g_strdup(text), GUINT_TO_POINTER(*label));
    /* A file with data in its actions can have as many labels as transitions. */
    size_t copies = *label == TAU ? 1 : 2; /* the second in the alphabet */
    return effort_charge(reader->effort, copies * (strlen(text) + TABLE_ENTRY_BYTES));
}

/* A label may hold commas and quotes, so it ends at the last comma of the line. */
static bool take_transition(Reader *reader, char *text, Vector *transitions)
{
    uint64_t source = 0, target = 0;
    bool begins = take_sign(&text, '(') && take_number(&text, &source) && take_sign(&text, ',');
    char *comma = strrchr(text, ','), *rest = comma;
    if (!begins || !comma || !take_sign(&rest, ',') || !take_number(&rest, &target) ||
        !take_sign(&rest, ')') || *rest)
        return fail(reader, "expected a transition '(FROM, LABEL, TO)' and the end of the line");
    if (transitions->count == reader->transition_count)
        return fail(reader, "there are more transitions than the %" PRIu64 " that the header declares",
                    reader->transition_count);
    *comma = '\0';
    Id label = TAU;
    return take_label(reader, text, &label) && check_state(reader, source) && check_state(reader, target) &&
           VECTOR_PUSH(transitions, Transition, (Id)source, label, (Id)target);
}

static Lts *read_transitions(Reader *reader, Vector *transitions)
{
    for (char *line; (line = read_filled_line(reader));)
        if (!take_transition(reader, line, transitions))
            return NULL;
    if (reader->problem->message || !effort_holds(reader->effort))
        return NULL;
    if (transitions->count < reader->transition_count) {
        fail(reader, "the file ends after %zu of the %" PRIu64 " transitions that the header declares",
             transitions->count, reader->transition_count);
        return NULL;
    }
    /* Only the states that are named can be reached, however many the header declares. */
    Id last = (Id)reader->initial;
    const Transition *all = VECTOR_ITEMS(transitions, Transition);
    for (size_t i = 0; i < transitions->count; i++)
        last = MAX(last, MAX(all[i].source, all[i].target));
    return lts_build(transitions, last + 1, (Id)reader->initial, (Id)reader->initial);
}

Lts *read_aut(Effort *effort, const char *path, Alphabet *alphabet, Problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        problem_set(problem, ZONAL_LOAD_ERROR, (Span){0}, "cannot read the file: %s", g_strerror(errno));
        return NULL;
    }
    g_auto(Workspace) workspace = {effort, NULL};
    g_autofree char *block = g_malloc(LONGEST_LINE + 1);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {effort, alphabet, problem, file, block, block, block, .labels = labels};
    g_autoptr(Lts) whole = read_header(&reader)
                               ? read_transitions(&reader, workspace_vector(&workspace, sizeof(Transition)))
                               : NULL;
    fclose(file);
    workspace_clear(&workspace);
    return lts_reachable(whole);
}
