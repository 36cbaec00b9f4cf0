/* The state of type checking and instantiation, and what its parts share. Private to this folder.
 *
 * A template is checked once for each process, with its parameters bound, because types may depend on them.
 * Nothing here returns NULL for a fault: it reports it and gives an expression or type of TYPE_INVALID, which
 * every check lets through, so that one mistake draws one message. */
#pragma once

#include "eval/machine.h"
#include "model/network.h"

/* The processes that one name on the system line stands for, in the order of their arguments. */
typedef struct {
    int first;
    const Type **parameters;
    int parameter_count;
} ProcessSet;

typedef enum { SYMBOL_VALUE, SYMBOL_TYPE, SYMBOL_FUNCTION, SYMBOL_TEMPLATE } SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Expression *value; /* a literal or a fixed place; of a location, the test for it */
    const Type *type;
    unsigned prefixes;                    /* of a type, or of a reference parameter of a template */
    const Function *function;             /* NULL while its body is checked */
    const SyntaxDeclaration *declaration; /* of a template or an instance of one */
    const struct Symbol *base;            /* of an instance, unless that is faulty */
    const ProcessSet *processes;
    bool quantified; /* bound by forall, exists or sum */
    struct Symbol *next;
} Symbol;

enum { MOST_UNINDEXED = 12 }; /* names in a scope or a record */

struct Scope {
    const Scope *outer;
    Symbol *symbols;
    int count;
    GHashTable *index; /* once there are many */
};

typedef enum { SETTING_DECLARATION, SETTING_GUARD, SETTING_INVARIANT, SETTING_UPDATE, SETTING_QUERY } Setting;

struct Builder {
    Arena *arena;
    Diagnostics *diagnostics;
    Network *network;
    Scope *global, *scope;
    GPtrArray *scope_indices;
    GHashTable *field_indices; /* from the fields of a large record to a table of them by name */
    const char *owner;         /* the process whose declarations are being read */
    Function *function;        /* the one whose body is being read */
    Setting setting;
    bool needs_unrolling;    /* since this was cleared, something has been built that no loop can hold */
    int64_t unrolled_copies; /* of the expression being read */
    int64_t edge_count;
    bool exhausted; /* a limit has been reported */
    bool has_channel_priorities;
    bool in_idle_template; /* one that no process uses */
    GPtrArray *clock_initialisers;
    Expression *truth, *nothing; /* shared by all absent labels */

    Program program; /* for what is evaluated while loading */
    Compiler *compiler;
    Machine machine;
    size_t machine_slots;
    int64_t futile_folds;
};

/* scope.c */
Scope *scope_enter(Builder *builder);
void scope_leave(Builder *builder);
Symbol *scope_declare(Builder *builder, Span span, Symbol symbol);
Symbol *scope_find_own(const Scope *scope, const char *name);
Symbol *scope_find(Builder *builder, const char *name);

/* The end of a message about an unknown name: the nearest known one, or nothing. */
const char *scope_suggestion(Builder *builder, const Scope *scope, const char *name);

/* predefined.c: NULL if the language has no such name. */
Symbol *predefined_symbol(Builder *builder, const char *name);

/* network.c */
Expression *report(Builder *builder, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
Expression *invalid_expression(Builder *builder, Span span);

/* For a fault in a value rather than a type, and for what is valid but beyond zonal. Neither matters in a
 * template that never runs, so there they are silent. */
Expression *report_value(Builder *builder, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void report_unsupported(Builder *builder, Span span, const char *message);

/* These report only the first limit that is exceeded, and fail ever after. */
bool within_memory(Builder *builder, Span span);
bool within_limit(Builder *builder, Span span, int64_t amount, int64_t limit, const char *what);

static inline bool is_invalid(const Expression *expression)
{
    return expression->type->kind == TYPE_INVALID;
}

/* types.c */
const Type *build_base_type(Builder *builder, const SyntaxType *syntax, unsigned *prefixes);
const Type *build_declared_type(Builder *builder, const SyntaxDeclaration *declaration, const Type *base);

const Type *build_parameter_type(Builder *builder, const SyntaxDeclaration *parameter, unsigned *prefixes);

/* The field that `use` names; NULL after reporting. */
const Field *find_field(Builder *builder, const Type *record, const SyntaxExpression *use);

/* A type whose values can be listed. */
const Type *build_domain(Builder *builder, const SyntaxType *syntax);

/* constants.c */
bool run_at_load(Builder *builder, const Expression *statement);
bool require_constant(Builder *builder, const Expression *expression);
bool build_constant_integer(Builder *builder, const SyntaxExpression *syntax, int64_t *value);

/* The literal that a constant place or call comes to, if that is cheap and succeeds; else the expression. */
Expression *fold(Builder *builder, Expression *expression);

/* variables.c */
Variable *variable_new(Builder *builder, Span span, const char *name, const Type *type, Storage storage);
Expression *whole_variable(Builder *builder, Span span, Variable *variable);
void declare_value(Builder *builder, Span span, const char *name, Expression *value);

/* Declares variables and types from `*list` on, as far as they share one type, and moves `*list` past them.
 * Inside a function, appends their initialisation to `statements`. */
void declare_variables(Builder *builder, const SyntaxDeclaration **list, GPtrArray *statements);
void declare_initialised(Builder *builder, const SyntaxDeclaration *declaration, const Type *type,
                         unsigned prefixes, Expression *value);

/* places.c */
Expression *place_element(Builder *builder, Span span, Expression *array, Expression *index);
Expression *place_field(Builder *builder, Span span, Expression *record, const Field *field);

/* The element or field at `position`, from 0. */
Expression *place_part(Builder *builder, Expression *aggregate, int position);
int part_count(const Type *aggregate);
bool is_writable(const Expression *place);

/* Whether the place is reached through a const reference of a template, which stands for the variable itself.
 */
bool is_const_alias(Builder *builder, const SyntaxExpression *place);
Expression *assign(Builder *builder, Span span, Operator operation, Expression *place, Expression *value);

/* expressions.c: the first leaves a constant place a place, the others fold it. */
Expression *build_place(Builder *builder, const SyntaxExpression *syntax);
Expression *build_value(Builder *builder, const SyntaxExpression *syntax);
Expression *build_condition(Builder *builder, const SyntaxExpression *syntax);
Expression *build_sequence(Builder *builder, const SyntaxExpression *list);
Expression *use_symbol(Builder *builder, const Symbol *symbol, const SyntaxExpression *use);

/* A guard, an invariant or a state formula: a condition without side effects. */
Expression *build_pure_condition(Builder *builder, const SyntaxExpression *syntax, Setting setting);
bool require_pure(Builder *builder, const Expression *expression);

/* operators.c: the first keeps the side effects of an expression whose value no state holds. */
Expression *after_effects_of(Builder *builder, Expression *dropped, Expression *result);
Expression *as_real(Builder *builder, Expression *operand);
Expression *as_condition(Builder *builder, Expression *operand);
Expression *as_data_condition(Builder *builder, Expression *condition);
Expression *apply_binary(Builder *builder, Span span, Operator operation, Expression *left,
                         Expression *right);
Expression *apply_conditional(Builder *builder, Span span, Expression *condition, Expression *then,
                              Expression *otherwise);

/* clocks.c */
bool involves_clock(const Expression *expression);
Expression *zero_clock(Builder *builder);

/* NULL unless both are clock terms or numbers and the result has at most one clock of each sign. */
Expression *clock_arithmetic(Builder *builder, Span span, Operator operation, Expression *left,
                             Expression *right);
Expression *clock_comparison(Builder *builder, Span span, Operator operation, Expression *left,
                             Expression *right);
Expression *clock_assignment(Builder *builder, Span span, Expression *clock, Expression *value);

/* Splits `x + e` or `e`; false for any other form. */
bool split_clock_sum(Builder *builder, Expression *sum, Expression **clock, Expression **amount);

/* Keeps an alternative that can fault from being evaluated where an earlier clock constraint holds. */
Expression *with_short_circuits(Builder *builder, Expression *condition);

/* calls.c */
bool has_arity(Builder *builder, const SyntaxExpression *call, const char *name, int arity);
Expression *build_function_call(Builder *builder, const SyntaxExpression *syntax, const Function *function);
Expression *build_builtin_call(Builder *builder, const SyntaxExpression *syntax, const Builtin *builtin);

/* Checks an argument of a function or a template against its parameter. */
Expression *check_argument(Builder *builder, Expression *argument, const Type *type, bool by_reference,
                           bool read_only);

/* quantifiers.c */
Expression *build_quantified(Builder *builder, const SyntaxExpression *syntax);
bool is_empty_range(Builder *builder, const SyntaxType *syntax);

/* temporal.c */
void build_temporal_property(Builder *builder, const SyntaxQuery *syntax, Query *query);

/* members.c: `use` is `P.name`, `P(i).name` or a call of one; NULL if it does not start with a process. */
Expression *build_process_member(Builder *builder, const SyntaxExpression *use);

/* For a message: a process that has such a member, or NULL. */
const Process *first_owner(const Builder *builder, const char *member);

/* functions.c */
void declare_function(Builder *builder, const SyntaxDeclaration *declaration);

/* declarations.c */
void declare_all(Builder *builder, const SyntaxDeclaration *list);

/* processes.c */
void declare_template(Builder *builder, const SyntaxDeclaration *declaration);
void build_processes(Builder *builder, const SyntaxRanked *system);

/* Builds a process without arguments: whatever depends on a parameter goes unchecked. */
void check_template(Builder *builder, const SyntaxDeclaration *declaration);

/* automaton.c: in the scope of the process. */
void build_automaton(Builder *builder, Process *process, int index);
