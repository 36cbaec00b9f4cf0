/* The rewriting is a part of that of Somenzi and Bloem (CAV 2000) and Etessami and Holzmann (CONCUR 2000).
 * Most of it serves quantifiers: the negation of `forall (i) [] f(i)` becomes one `<>`, and so one search,
 * and so does a premise of strong fairness for each process. */
#include "ltl/formula.h"

#include <string.h>

typedef struct {
    Arena *arena;
    GHashTable *known;
} Formulas;

static guint hash_formula(const void *key)
{
    const Formula *formula = key;
    guint hash = (guint)(2 * formula->atom + formula->negated) * 8 + formula->kind;
    for (int i = 0; i < formula->count; i++)
        hash = hash * 1000003 + (guint)formula->operands[i]->number;
    return hash;
}

static gboolean is_same_formula(const void *one, const void *other)
{
    const Formula *left = one, *right = other;
    return left->kind == right->kind && left->atom == right->atom && left->negated == right->negated &&
           left->count == right->count &&
           memcmp(left->operands, right->operands, sizeof(Formula *) * (size_t)left->count) == 0;
}

static void classify(Formula *formula)
{
    bool is_binary = formula->kind == FORMULA_UNTIL || formula->kind == FORMULA_RELEASE;
    bool is_diamond = formula_is_unary(formula, FORMULA_UNTIL),
         is_box = formula_is_unary(formula, FORMULA_RELEASE);
    formula->is_eventual = formula->is_universal =
        is_binary ? is_diamond || is_box : formula->kind != FORMULA_LITERAL;
    for (int i = 0; i < formula->count; i++) {
        formula->is_eventual &= is_diamond || formula->operands[i]->is_eventual;
        formula->is_universal &= is_box || formula->operands[i]->is_universal;
    }
}

static const Formula *intern(Formulas *formulas, const Formula *head, const Formula *const *operands)
{
    size_t bytes = sizeof(Formula) + sizeof(Formula *) * (size_t)head->count;
    g_autofree Formula *draft = g_malloc(bytes);
    *draft = *head;
    draft->number = (int)g_hash_table_size(formulas->known);
    for (int i = 0; i < head->count; i++)
        draft->operands[i] = operands[i];
    classify(draft);
    Formula *formula = g_hash_table_lookup(formulas->known, draft);
    if (!formula)
        g_hash_table_add(formulas->known, formula = arena_copy(formulas->arena, draft, bytes));
    return formula;
}

static FormulaKind dual(FormulaKind kind)
{
    static const FormulaKind duals[] = {[FORMULA_AND] = FORMULA_OR,
                                        [FORMULA_OR] = FORMULA_AND,
                                        [FORMULA_UNTIL] = FORMULA_RELEASE,
                                        [FORMULA_RELEASE] = FORMULA_UNTIL};
    return duals[kind];
}

static const Formula *constant(Formulas *formulas, bool truth)
{
    return intern(formulas, &(Formula){.kind = truth ? FORMULA_AND : FORMULA_OR}, NULL);
}

static bool is_constant(const Formula *formula)
{
    return formula->kind != FORMULA_LITERAL && formula->count == 0;
}

/* Whether `<>`, with UNTIL, or `[]`, with RELEASE, would add nothing to it. */
static bool absorbs(const Formula *formula, FormulaKind kind)
{
    return kind == FORMULA_UNTIL ? formula->is_eventual : formula->is_universal;
}

static const Formula *binary(Formulas *formulas, FormulaKind kind, const Formula *left, const Formula *right)
{
    bool repeats = right->kind == kind && right->operands[0] == left;
    if (absorbs(right, kind) || left == right || left == constant(formulas, kind == FORMULA_RELEASE) ||
        repeats)
        return right;
    return intern(formulas, &(Formula){kind, .count = 2}, (const Formula *[]){left, right});
}

static const Formula *unary(Formulas *formulas, FormulaKind kind, const Formula *operand)
{
    return binary(formulas, kind, constant(formulas, kind == FORMULA_UNTIL), operand);
}

static const Formula *next(Formulas *formulas, const Formula *operand)
{
    if (operand->is_eventual && operand->is_universal)
        return operand;
    return intern(formulas, &(Formula){FORMULA_NEXT, .count = 1}, &operand);
}

static const Formula *junction(Formulas *formulas, FormulaKind kind, const Formula *const *operands,
                               int count);

/* Moves the operator `outer`, `<>` or `[]`, out of as many operands as it can. `<>` distributes over `||`,
 * and takes in there what absorbs it. Otherwise the bodies must absorb the dual:
 *   `<> [] p && <> [] q` is `<> ([] p && [] q)`. */
static void factor(Formulas *formulas, FormulaKind kind, GPtrArray *operands, FormulaKind outer)
{
    bool distributes = kind == FORMULA_OR && outer == FORMULA_UNTIL;
    g_autoptr(GPtrArray) bodies = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    bool has_outer = false;
    for (guint i = 0; i < operands->len; i++) {
        const Formula *operand = operands->pdata[i];
        bool opens =
            formula_is_unary(operand, outer) && (distributes || absorbs(operand->operands[1], dual(outer)));
        has_outer |= opens;
        g_ptr_array_add(opens || (distributes && operand->is_eventual) ? bodies : others,
                        (void *)(opens ? operand->operands[1] : operand));
    }
    if (!has_outer)
        return;
    const Formula *body = junction(formulas, kind, (const Formula *const *)bodies->pdata, (int)bodies->len);
    g_ptr_array_set_size(operands, 0);
    g_ptr_array_extend(operands, others, NULL, NULL);
    g_ptr_array_add(operands, (void *)unary(formulas, outer, body));
}

static int by_number(const void *left, const void *right)
{
    return (*(const Formula *const *)left)->number - (*(const Formula *const *)right)->number;
}

static const Formula *junction(Formulas *formulas, FormulaKind kind, const Formula *const *operands,
                               int count)
{
    if (count == 1)
        return operands[0];
    g_autoptr(GPtrArray) flat = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        bool nested = operands[i]->kind == kind;
        if (!nested && is_constant(operands[i]))
            return operands[i];
        for (int part = 0; part < (nested ? operands[i]->count : 1); part++)
            g_ptr_array_add(flat, (void *)(nested ? operands[i]->operands[part] : operands[i]));
    }
    factor(formulas, kind, flat, kind == FORMULA_AND ? FORMULA_UNTIL : FORMULA_RELEASE);
    if (kind == FORMULA_OR)
        factor(formulas, kind, flat, FORMULA_UNTIL);
    g_ptr_array_sort(flat, by_number);
    const Formula **distinct = (const Formula **)flat->pdata;
    int kept = 0;
    for (guint i = 0; i < flat->len; i++)
        if (kept == 0 || distinct[i] != distinct[kept - 1])
            distinct[kept++] = distinct[i];
    return kept == 1 ? distinct[0] : intern(formulas, &(Formula){kind, .count = kept}, distinct);
}

static const Formula *pair(Formulas *formulas, FormulaKind kind, const Formula *left, const Formula *right)
{
    return junction(formulas, kind, (const Formula *[]){left, right}, 2);
}

/* A formula and its negation. Making both at once keeps nested `xor` linear. */
typedef struct {
    const Formula *holds, *fails;
} Sides;

static Sides normalise(Formulas *formulas, const Temporal *temporal);

static Sides normalise_junction(Formulas *formulas, FormulaKind kind, const Temporal *temporal)
{
    g_autofree const Formula **holding = g_new(const Formula *, temporal->count);
    g_autofree const Formula **failing = g_new(const Formula *, temporal->count);
    for (int i = 0; i < temporal->count; i++) {
        Sides sides = normalise(formulas, temporal->operands[i]);
        holding[i] = sides.holds;
        failing[i] = sides.fails;
    }
    const Formula *holds = junction(formulas, kind, holding, temporal->count);
    return (Sides){holds, junction(formulas, dual(kind), failing, temporal->count)};
}

static Sides either(Formulas *formulas, Sides left, Sides right)
{
    const Formula *holds = pair(formulas, FORMULA_OR, left.holds, right.holds);
    return (Sides){holds, pair(formulas, FORMULA_AND, left.fails, right.fails)};
}

static Sides opposite(Sides sides)
{
    return (Sides){sides.fails, sides.holds};
}

static Sides relate(Formulas *formulas, FormulaKind kind, Sides left, Sides right)
{
    const Formula *holds = binary(formulas, kind, left.holds, right.holds);
    return (Sides){holds, binary(formulas, dual(kind), left.fails, right.fails)};
}

static Sides normalise(Formulas *formulas, const Temporal *temporal)
{
    if (temporal->kind == TEMPORAL_ATOM) {
        const Formula *holds = intern(formulas, &(Formula){FORMULA_LITERAL, .atom = temporal->atom}, NULL);
        return (Sides){holds,
                       intern(formulas, &(Formula){FORMULA_LITERAL, .atom = temporal->atom, true}, NULL)};
    }
    if (temporal->kind == TEMPORAL_AND || temporal->kind == TEMPORAL_OR)
        return normalise_junction(formulas, temporal->kind == TEMPORAL_AND ? FORMULA_AND : FORMULA_OR,
                                  temporal);
    Sides left = normalise(formulas, temporal->operands[0]);
    Sides right = temporal->count > 1 ? normalise(formulas, temporal->operands[1]) : left;
    Sides truth = {constant(formulas, true), constant(formulas, false)};
    switch (temporal->kind) {
    case TEMPORAL_NOT: return opposite(left);
    case TEMPORAL_XOR:
        return either(formulas, opposite(either(formulas, opposite(left), right)),
                      opposite(either(formulas, left, opposite(right))));
    case TEMPORAL_NEXT: return (Sides){next(formulas, left.holds), next(formulas, left.fails)};
    case TEMPORAL_ALWAYS: return relate(formulas, FORMULA_RELEASE, opposite(truth), left);
    case TEMPORAL_EVENTUALLY: return relate(formulas, FORMULA_UNTIL, truth, left);
    case TEMPORAL_UNTIL: return relate(formulas, FORMULA_UNTIL, left, right);
    case TEMPORAL_RELEASE: return relate(formulas, FORMULA_RELEASE, left, right);
    default: return relate(formulas, FORMULA_RELEASE, right, either(formulas, left, right));
    }
}

const Formula *formula_refuting(Arena *arena, const Temporal *temporal, int *count)
{
    g_autoptr(GHashTable) known = g_hash_table_new(hash_formula, is_same_formula);
    const Formula *formula = normalise(&(Formulas){arena, known}, temporal).fails;
    *count = (int)g_hash_table_size(known);
    return formula;
}
