/* Typed expressions and statements, with every name resolved to an address in the flat memory. The language
 * has no recursion, so the locals of a function have fixed addresses too. */
#pragma once

#include "eval/arithmetic.h"

typedef struct Expression Expression;

typedef enum {
    STORAGE_CONSTANT,
    STORAGE_STATE,
    STORAGE_LOCAL,
    STORAGE_REFERENCE, /* one local slot that holds an address */
} Storage;

typedef struct {
    const char *name; /* as a query would write it: "P(1).x" */
    const Type *type;
    Storage storage;
    int address;
    int number;  /* among all variables of the network */
    Range range; /* encloses every value of each of its integer slots */
    bool meta, read_only;
    bool is_location; /* it holds the current location of `process` */
    int process;
    bool written; /* some statement assigns it, itself or through a reference */
} Variable;

/* What evaluating an expression may do, its operands and callees included. */
typedef enum {
    EFFECT_READS_STATE = 1,
    EFFECT_WRITES_STATE = 2,
    EFFECT_WRITES_LOCAL = 4,
    EFFECT_MAY_FAULT = 8,
    EFFECT_USES_REAL = 16,
    EFFECT_RETURNS = 32, /* from the function that it stands in */
    EFFECT_SETS_CLOCK = 64,
    EFFECT_TESTS_DEADLOCK = 128,
    EFFECT_SETS_RATE = 256,
    EFFECT_TESTS_CLOCK = 512,
    EFFECT_INVALID = 1024, /* part of it has been reported as faulty */
    EFFECT_WRITES = EFFECT_WRITES_STATE | EFFECT_WRITES_LOCAL,
} Effect;

typedef struct {
    const char *name;
    int number; /* among all functions of the network; a callee's is lower than its caller's */
    Variable *result;
    Variable **parameters;
    int parameter_count;
    Expression *body;
    int64_t
        clock_settings; /* the statements that set a clock, and the calls that lead to them, written out */
} Function;

/* The comments list the operands, and after a semicolon the other fields that are used. */
typedef enum {
    EXPRESSION_INTEGER, /* ; range */
    EXPRESSION_REAL,    /* ; real */
    EXPRESSION_FAULT,   /* fails when evaluated; message, and `unsupported` unless the model is at fault */

    /* Places. A conditional of two places, or a call that returns a record, can stand for one as well. */
    EXPRESSION_VARIABLE, /* ; variable, offset */
    EXPRESSION_INDEX,    /* array, index; variable */
    EXPRESSION_FIELD,    /* record; variable, offset */

    EXPRESSION_BINARY,      /* left, right; operation. Both are discrete, or doubles, or aggregates. */
    EXPRESSION_NOT,         /* operand */
    EXPRESSION_ABSOLUTE,    /* operand */
    EXPRESSION_LOGIC,       /* any number; operation AND or OR, which short-circuit */
    EXPRESSION_CONDITIONAL, /* condition, then, else; also the if statement */
    EXPRESSION_CONVERT,     /* operand: a discrete value to a double, or a whole double back */
    EXPRESSION_BUILTIN,     /* doubles; builtin */
    EXPRESSION_CALL,        /* arguments; function */
    EXPRESSION_QUANTIFIER,  /* body; variable, operation AND, OR or ADD */

    EXPRESSION_ASSIGN,    /* place, value; operation, NONE for a plain one */
    EXPRESSION_POSTFIX,   /* the same, but gives the old value */
    EXPRESSION_CLEAR,     /* place */
    EXPRESSION_SET_CLOCK, /* clock, source clock, amount to add; the amount is a double if it is unknown */

    EXPRESSION_SEQUENCE, /* any number; gives the last */
    EXPRESSION_WHILE,    /* condition, body */
    EXPRESSION_DO,       /* condition, body */
    EXPRESSION_ITERATE,  /* body; variable */
    EXPRESSION_RETURN,

    /* Where one of these is an operand, the zero clock is the integer 0. No NOT stands above them. */
    EXPRESSION_CLOCK_TERM, /* plus clock, minus clock, amount to add */
    EXPRESSION_CLOCK_TEST, /* plus clock, minus clock, bound; operation, which is not an equation */
    EXPRESSION_RATE,       /* clock, and its rate once the equation is complete */
    EXPRESSION_DEADLOCK,   /* ; operation NOT if negated */
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    Operator operation;
    const Type *type;
    Span span;
    Range range; /* encloses a discrete value */
    unsigned effects;
    int first_local; /* the lowest address of a local that it reads and does not bind, or INT_MAX */
    int offset;
    bool unsupported;
    union {
        double real;
        const char *message;
        Variable *variable; /* of a place: the one that it is part of, or NULL if there may be several */
        const Builtin *builtin;
        const Function *function;
    };
    int count;
    Expression *operands[];
};

/* With its range and effects not yet derived: fill in the fields, then call expression_derive. */
Expression *expression_new(Arena *arena, ExpressionKind kind, const Type *type, Span span, int count,
                           Expression *const *operands);

/* Derives the range and the effects from those of the operands, variables and callee. */
Expression *expression_derive(Expression *expression);

Expression *expression_integer(Arena *arena, Span span, const Type *type, int64_t value);
Expression *expression_real(Arena *arena, Span span, double value);
Expression *expression_fault(Arena *arena, Span span, const Type *type, bool unsupported,
                             const char *message);
Expression *expression_variable(Arena *arena, Span span, Variable *variable, const Type *type, int offset);

/* These fold constants, as far as that hides no fault. */
Expression *expression_binary(Arena *arena, Span span, Operator operation, Expression *left,
                              Expression *right);
Expression *expression_convert(Arena *arena, Expression *operand, const Type *type);
Expression *expression_conditional(Arena *arena, Span span, const Type *type, Expression *condition,
                                   Expression *then, Expression *otherwise);
Expression *expression_sequence(Arena *arena, Span span, int count, Expression *const *items);
Expression *expression_logic(Arena *arena, Span span, Operator operation, int count,
                             Expression *const *items);
Expression *expression_not(Arena *arena, Expression *operand);

/* Whether it always gives one discrete value, range.lower, and does nothing else. */
static inline bool expression_is_fixed(const Expression *expression)
{
    return type_is_discrete(expression->type) && range_size(expression->range) == 1 &&
           !(expression->effects & (EFFECT_WRITES | EFFECT_MAY_FAULT));
}

static inline bool expression_is(const Expression *expression, bool truth)
{
    return expression_is_fixed(expression) && (expression->range.lower != 0) == truth;
}

/* Whether it can be evaluated while the model loads. */
static inline bool expression_is_constant(const Expression *expression)
{
    return !(expression->effects & (EFFECT_READS_STATE | EFFECT_WRITES)) &&
           expression->first_local == INT_MAX;
}

static inline bool expression_is_constraint(const Expression *expression)
{
    return expression->type->kind == TYPE_CONSTRAINT;
}

bool expression_is_place(const Expression *expression);

/* Whether one discrete state may have several ways to satisfy the condition. */
bool expression_has_choice(const Expression *condition);

/* Whether a copy of `value` could hold something that its new type does not allow. */
bool copy_needs_check(const Type *wanted, const Expression *value);

/* The values that a slot of type `leaf` in `variable` can hold. */
Range variable_leaf_range(const Variable *variable, const Type *leaf);

/* The calls through which a statement is reached, the innermost first. */
typedef struct CallFrame {
    const Expression *call;
    const struct CallFrame *outer;
} CallFrame;

/* Appends, as int, each address at which the place may start. `frame` is NULL outside functions. */
void expression_addresses(const Expression *place, const CallFrame *frame, GArray *addresses);

/* Visits each variable that the place may be part of. */
typedef void RootVisitor(Variable *variable, void *user);
void expression_visit_roots(const Expression *place, RootVisitor *visit, void *user);

/* Visits each variable that this node itself may write: its target, or what it hands to a callee to write. */
void expression_visit_written(const Expression *expression, RootVisitor *visit, void *user);
