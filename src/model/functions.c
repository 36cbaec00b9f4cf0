/* Functions and their statements. */
#include "model/builder.h"

static Expression *build_statement(Builder *builder, const SyntaxStatement *syntax);

static Expression *statement_node(Builder *builder, ExpressionKind kind, Span span, Expression *first,
                                  Expression *second)
{
    int count = (first != NULL) + (second != NULL);
    return expression_new(builder->arena, kind, &type_void, span, count, (Expression *[]){first, second});
}

static Expression *pair(Builder *builder, Span span, Expression *first, Expression *second)
{
    return expression_derive(statement_node(builder, EXPRESSION_SEQUENCE, span, first, second));
}

static Expression *build_test(Builder *builder, const SyntaxExpression *list)
{
    return list ? as_condition(builder, build_sequence(builder, list)) : builder->truth;
}

/* In the current scope. */
static Expression *build_block(Builder *builder, const SyntaxStatement *block)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (const SyntaxDeclaration *list = block->declarations; list;)
        declare_variables(builder, &list, statements);
    FOR_EACH (statement, block->body)
        g_ptr_array_add(statements, build_statement(builder, statement));
    return expression_derive(expression_new(builder->arena, EXPRESSION_SEQUENCE, &type_void, block->span,
                                            (int)statements->len, (Expression **)statements->pdata));
}

static Expression *build_loop(Builder *builder, const SyntaxStatement *syntax)
{
    Expression *start = build_sequence(builder, syntax->start), *test = build_test(builder, syntax->value);
    Expression *body = build_statement(builder, syntax->body);
    body = pair(builder, syntax->span, body, build_sequence(builder, syntax->step));
    ExpressionKind kind = syntax->kind == SYNTAX_DO ? EXPRESSION_DO : EXPRESSION_WHILE;
    return pair(builder, syntax->span, start,
                expression_derive(statement_node(builder, kind, syntax->span, test, body)));
}

static Expression *build_iteration(Builder *builder, const SyntaxStatement *syntax)
{
    const SyntaxDeclaration *declaration = syntax->declarations;
    Variable *counter = variable_new(builder, declaration->span, declaration->name,
                                     build_domain(builder, declaration->type), STORAGE_LOCAL);
    counter->read_only = true;
    scope_enter(builder);
    declare_value(builder, declaration->span, declaration->name,
                  whole_variable(builder, declaration->span, counter));
    Expression *loop = statement_node(builder, EXPRESSION_ITERATE, syntax->span,
                                      build_statement(builder, syntax->body), NULL);
    scope_leave(builder);
    loop->variable = counter;
    return expression_derive(loop);
}

static Expression *build_return(Builder *builder, const SyntaxStatement *syntax)
{
    Variable *result = builder->function->result;
    Expression *leave =
        expression_derive(statement_node(builder, EXPRESSION_RETURN, syntax->span, NULL, NULL));
    if (!syntax->value)
        return result->type->kind == TYPE_VOID ? leave
                                               : report(builder, syntax->span, "a value must be returned");
    Expression *value = build_sequence(builder, syntax->value);
    if (result->type->kind != TYPE_VOID)
        value = assign(builder, syntax->span, OPERATOR_NONE, whole_variable(builder, syntax->span, result),
                       value);
    else if (value->type->kind != TYPE_VOID && !is_invalid(value))
        return report(builder, syntax->span, "a void function cannot return a value");
    return pair(builder, syntax->span, value, leave);
}

static Expression *build_choice(Builder *builder, const SyntaxStatement *syntax)
{
    Expression *test = build_test(builder, syntax->value);
    Expression *then = build_statement(builder, syntax->body);
    Expression *otherwise =
        syntax->kind == SYNTAX_ASSERT
            ? expression_fault(builder->arena, syntax->span, &type_void, false, "assertion failed")
            : build_statement(builder, syntax->otherwise);
    return expression_conditional(builder->arena, syntax->span, &type_void, test, then, otherwise);
}

static Expression *build_statement(Builder *builder, const SyntaxStatement *syntax)
{
    if (!syntax)
        return builder->nothing;
    switch (syntax->kind) {
    case SYNTAX_BLOCK: {
        scope_enter(builder);
        Expression *block = build_block(builder, syntax);
        scope_leave(builder);
        return block;
    }
    case SYNTAX_EVALUATE: return build_sequence(builder, syntax->value);
    case SYNTAX_IF:
    case SYNTAX_ASSERT: return build_choice(builder, syntax);
    case SYNTAX_ITERATE: return build_iteration(builder, syntax);
    case SYNTAX_RETURN: return build_return(builder, syntax);
    default: return build_loop(builder, syntax);
    }
}

static bool always_returns(const SyntaxStatement *statement)
{
    if (!statement)
        return false;
    if (statement->kind == SYNTAX_IF)
        return always_returns(statement->body) && always_returns(statement->otherwise);
    if (statement->kind == SYNTAX_BLOCK || statement->kind == SYNTAX_DO)
        FOR_EACH (inner, statement->body)
            if (always_returns(inner))
                return true;
    return statement->kind == SYNTAX_RETURN;
}

static void declare_parameters(Builder *builder, Function *function, const SyntaxDeclaration *list)
{
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(Variable *));
    FOR_EACH (declaration, list) {
        unsigned prefixes = 0;
        const Type *type = build_parameter_type(builder, declaration, &prefixes);
        Variable *parameter = variable_new(builder, declaration->span, declaration->name, type,
                                           declaration->by_reference ? STORAGE_REFERENCE : STORAGE_LOCAL);
        parameter->read_only = prefixes & PREFIX_CONST;
        declare_value(builder, declaration->span, declaration->name,
                      whole_variable(builder, declaration->span, parameter));
        g_array_append_val(parameters, parameter);
    }
    function->parameters = arena_adopt(builder->arena, parameters, &function->parameter_count);
}

static const Type *build_result_type(Builder *builder, const SyntaxDeclaration *declaration)
{
    unsigned prefixes = 0;
    const Type *type = build_base_type(builder, declaration->type, &prefixes);
    if (type->kind == TYPE_ARRAY || type_holds(type, TYPE_CLOCK) || type_holds(type, TYPE_CHANNEL))
        return report(builder, declaration->type->span,
                      "a function cannot return an array, a clock or a channel")
            ->type;
    return type;
}

static Expression *build_body(Builder *builder, const SyntaxDeclaration *declaration, const Type *result)
{
    if (!declaration->body) {
        const char *message =
            arena_printf(builder->arena, "the external function '%s' is never loaded", declaration->name);
        return expression_fault(builder->arena, declaration->span, &type_void, true, message);
    }
    if (result->kind != TYPE_VOID && !always_returns(declaration->body))
        report(builder, declaration->span, "'%s' can end without returning a value", declaration->name);
    return build_block(builder, declaration->body);
}

/* UPPAAL calls these before a search. zonal never does, which is the same unless they set a variable. */
static void check_start_event(Builder *builder, Span span, const Function *function)
{
    bool starts =
        g_str_equal(function->name, "__ON_CONSTRUCT__") || g_str_equal(function->name, "__ON_BEGIN__");
    if (starts && function->body->effects & EFFECT_WRITES_STATE)
        report_unsupported(builder, span, "an event function that sets variables is not supported");
}

static int64_t count_clock_settings(const Expression *statement)
{
    if (!(statement->effects & EFFECT_SETS_CLOCK))
        return 0;
    int64_t count = statement->kind == EXPRESSION_CALL ? 1 + statement->function->clock_settings
                                                       : statement->kind == EXPRESSION_SET_CLOCK;
    for (int i = 0; i < statement->count; i++)
        count += count_clock_settings(statement->operands[i]);
    return count;
}

/* The clock bounds follow every chain of calls to a clock, and a few lines can make exponentially many. */
static void limit_clock_settings(Builder *builder, Span span, Function *function)
{
    enum { MOST_CLOCK_SETTINGS = 100 * 1000 };
    int64_t count = count_clock_settings(function->body);
    if (within_limit(builder, span, count, MOST_CLOCK_SETTINGS,
                     "clock assignments in a function with its calls written out"))
        function->clock_settings = count;
}

void declare_function(Builder *builder, const SyntaxDeclaration *declaration)
{
    long reported = builder->diagnostics->reported;
    Function *function = ARENA_NEW(builder->arena, Function);
    const Type *result = build_result_type(builder, declaration);
    function->name = declaration->name;
    function->result =
        variable_new(builder, declaration->span, arena_printf(builder->arena, "%s()", declaration->name),
                     result, STORAGE_LOCAL);
    Symbol *symbol =
        scope_declare(builder, declaration->span, (Symbol){SYMBOL_FUNCTION, .name = declaration->name});
    scope_enter(builder);
    builder->function = function;
    declare_parameters(builder, function, declaration->parameters);
    function->body = build_body(builder, declaration, result);
    check_start_event(builder, declaration->span, function);
    limit_clock_settings(builder, declaration->span, function);
    builder->function = NULL;
    scope_leave(builder);
    /* A faulty body must never run, not even to fold a constant. */
    if (builder->diagnostics->reported != reported || function->body->effects & EFFECT_INVALID)
        function->body = invalid_expression(builder, declaration->span);
    function->number = (int)builder->network->functions->len;
    g_ptr_array_add(builder->network->functions, function);
    symbol->function = function;
}
