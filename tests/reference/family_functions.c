/* The language of data, without time: every operator, effects inside expressions, records and arrays as
 * values, and references that are other names for what a function also changes.
 *
 * One process takes a few steps and folds what it computes into `out`, whose every value is compared. Only
 * what is called `pure` stands where C leaves the order of evaluation open. */
#include "generator.h"

static const char DATA[] = "typedef int[0,3] narrow_t;\n"
                           "typedef int[-4,11] wide_t;\n"
                           "typedef struct { bool on; narrow_t v; } cell_t;\n"
                           "typedef struct { bool on; wide_t v; } loose_t;\n"
                           "typedef struct { wide_t w; cell_t cells[int[1,2]]; } box_t;\n"
                           "const wide_t table[2][3] = {{-4, 0, 11}, {3, 1, 2}};\n"
                           "narrow_t n, m = $digit, a[2] = {$digit, 3}, c[2], fixed = $digit;\n"
                           "wide_t w = -$digit, u = 5;\n"
                           "bool b;\n"
                           "cell_t r, s = {true, $digit};\n"
                           "loose_t loose;\n"
                           "box_t box = {7, {{false, 1}, {true, $digit}}};\n"
                           "int out;\n";

static const Phrase places[] = {
    {"bit", 2, ALWAYS, "0"},
    {"bit", 2, ALWAYS, "1"},
    {"bit", 3, ALWAYS, "($pure & 1)"},
    {"bit", 1, ERRORS, "$narrow"},
    {"narrow", 5, ALWAYS, "n"},
    {"narrow", 3, ALWAYS, "m"},
    {"narrow", 4, ALWAYS, "$row[$bit]"},
    {"narrow", 5, ALWAYS, "$cell.v"},
    {"narrow", 1, ALWAYS, "($pure ? $narrow : $narrow)"},
    {"wide", 4, ALWAYS, "w"},
    {"wide", 2, ALWAYS, "u"},
    {"wide", 2, ALWAYS, "box.w"},
    {"wide", 3, ALWAYS, "loose.v"},
    {"truth", 2, ALWAYS, "b"},
    {"truth", 1, ALWAYS, "$cell.on"},
    {"row", 5, ALWAYS, "a"},
    {"row", 3, ALWAYS, "c"},
    {"row", 1, ALWAYS, "($truth ? a : c)"},
    {"cell", 5, ALWAYS, "r"},
    {"cell", 3, ALWAYS, "s"},
    {"cell", 3, ALWAYS, "box.cells[$bit + 1]"},
    {"cell", 1, ALWAYS, "($truth ? $cell : $cell)"},
    {"record", 8, ALWAYS, "$cell"},
    {"record", 2, ALWAYS, "loose"},
    {"record", 2, ALWAYS, "($truth ? $record : $record)"},
    {0},
};

static const Phrase expressions[] = {
    {"operator", 4, ALWAYS, "+"},
    {"operator", 4, ALWAYS, "-"},
    {"operator", 2, ALWAYS, "*"},
    {"operator", 1, ALWAYS, "&"},
    {"operator", 1, ALWAYS, "|"},
    {"operator", 1, ALWAYS, "^"},
    {"operator", 1, ALWAYS, "<?"},
    {"operator", 1, ALWAYS, ">?"},
    {"operator", 5, ALWAYS, "$relation"},
    {"operator", 1, ALWAYS, "&&"},
    {"operator", 1, ALWAYS, "||"},
    {"operator", 1, ALWAYS, "imply"},
    {"division", 1, ALWAYS, "/"},
    {"division", 1, ALWAYS, "%"},
    {"shift", 1, ALWAYS, "<<"},
    {"shift", 1, ALWAYS, ">>"},
    {"pure", 8, ALWAYS, "$digit"},
    {"pure", 2, ALWAYS, "(-$digit - 1)"},
    {"pure", 2, ALWAYS, "fixed"},
    {"pure", 10, ALWAYS, "$narrow"},
    {"pure", 10, ALWAYS, "$wide"},
    {"pure", 3, ALWAYS, "$truth"},
    {"pure", 4, ALWAYS, "$record.v"},
    {"pure", 2, ALWAYS, "table[$bit][$digit]"},
    {"pure", 9, ALWAYS, "($pure $operator $pure)"},
    {"pure", 2, ALWAYS, "($pure $division ($pure | 1))"},
    {"pure", 1, ALWAYS, "($pure $shift $narrow)"},
    {"pure", 1, ALWAYS, "(-$pure)"},
    {"pure", 1, ALWAYS, "(!$pure)"},
    {"pure", 1, ALWAYS, "($record == $record)"},
    {"pure", 1, ALWAYS, "($row != $row)"},
    {"pure", 1, ALWAYS, "(sum (j : int[0,1]) $row[j] - j)"},
    {"pure", 1, ALWAYS, "(forall (j : int[1,2]) box.cells[j].v $relation $pure)"},
    {"pure", 1, ERRORS, "($pure $division $pure)"},
    {"pure", 1, ERRORS, "($pure * 1000000000 / 999999999)"},
    {"number", 20, ALWAYS, "$pure"},
    {"number", 6, ALWAYS, "($number $operator $number)"},
    {"number", 2, ALWAYS, "($number ? $number : $number)"},
    {"number", 5, ALWAYS, "($store)"},
    {"store", 8, ALWAYS, "$narrow = $number & 3"},
    {"store", 6, ALWAYS, "$wide = $number % 5"},
    {"store", 3, ALWAYS, "$wide = ($number & 7) + 4"},
    {"store", 3, ALWAYS, "$truth = $number"},
    {"store", 2, ALWAYS, "$narrow ^= $pure & 3"},
    {"store", 1, ALWAYS, "$wide /= 2"},
    {"store", 1, ALWAYS, "$wide %= $narrow + 1"},
    {"store", 1, ALWAYS, "$wide >>= $bit"},
    {"store", 1, ALWAYS, "$wide++"},
    {"store", 1, ALWAYS, "--$wide"},
    {"store", 2, ERRORS, "$narrow = $number"},
    {"store", 1, ERRORS, "$wide -= $pure"},
    {0},
};

static const Phrase statements[] = {
    {"action", 8, ALWAYS, "$store"},
    {"action", 8, ALWAYS, "note($number)"},
    {"action", 2, ALWAYS, "$cell = $cell"},
    {"action", 2, ALWAYS, "loose = $record"},
    {"action", 1, ALWAYS, "$row = $row"},
    {"action", 3, ERRORS, "$cell = $record"},
    {"step", 16, ALWAYS, "$action;"},
    {"step", 3, ALWAYS, "if ($number) { @step } else { @step }"},
    {"step", 1, ALWAYS, "for (k : int[0,1]) { note(k + $row[k]); @step }"},
    {"step", 1, ALWAYS, "{ int k = $pure & 3; while (k-- > 1) { @step } }"},
    {"step", 1, ALWAYS, "{ cell_t saved = $cell; @step $cell = saved; }"},
    {"step", 1, ALWAYS, "{ narrow_t pair[2] = {$digit, $pure & 3}; @step $row = pair; }"},
    {"step", 2, ALWAYS, "if ($pure) $exit"},
    {"step", 3, ALWAYS, "{ loose.v = 11; note($pure / 4 + ($record.v > 3)); loose.v = $digit; }"},
    {0},
};

typedef struct {
    const char *declaration, *argument;
    const char *symbol, *use; /* within the body */
} Parameter;

/* A constant reference can be given a wider variable, which the body may then push beyond its type. */
static const Parameter parameters[] = {
    {"narrow_t p", "$number & 3", "narrow", "p"},
    {"bool p", "$pure", "truth", "p"},
    {"const wide_t p", "$number % 5", "pure", "p"},
    {"narrow_t &q", "$narrow", "narrow", "q"},
    {"wide_t &q", "$wide", "wide", "q"},
    {"const wide_t &q", "$pure % 5", "pure", "q"},
    {"const narrow_t &q", "loose.v", "pure", "q"},
    {"cell_t t", "$cell", "cell", "t"},
    {"cell_t &t", "$cell", "cell", "t"},
    {"const cell_t &t", "$record", "record", "t"},
    {"narrow_t t[2]", "$row", "row", "t"},
    {"narrow_t &t[2]", "$row", "row", "t"},
};

typedef struct {
    const char *type, *exit, *symbol;
    const char *after_call;
} Result;

static const Result results[] = {
    {"void", "return;", "action", ""},
    {"wide_t", "return $number % 5;", "number", ""},
    {"bool", "return $number;", "number", ""},
    {"cell_t", "return $cell;", "number", ".v"},
};

#define ANY_OF(grammar, table) (&(table)[grammar_between(grammar, 0, G_N_ELEMENTS(table) - 1)])

/* Returns the arguments, as a production. The table has them by name, and arguments with effects first. */
static const char *write_parameters(Grammar *grammar)
{
    const char *arguments = "";
    char last_name = '\0';
    for (const Parameter *parameter = parameters; parameter < parameters + G_N_ELEMENTS(parameters);
         parameter++) {
        if (*parameter->use == last_name || !grammar_chance(grammar, 18))
            continue;
        const char *comma = last_name ? ", " : "";
        grammar_write(grammar, "%s%s", comma, parameter->declaration);
        grammar_rule(grammar, parameter->symbol, 16, "%s", parameter->use);
        arguments = arena_printf(grammar->arena, "%s%s%s", arguments, comma, parameter->argument);
        last_name = *parameter->use;
    }
    return arguments;
}

/* A short one is compiled in place of its calls. */
static void write_function(Generator *generator, int number)
{
    Grammar *grammar = generator->grammar;
    const Result *result = ANY_OF(grammar, results);
    Scope scope = enter_scope(generator);
    grammar_rule(grammar, "exit", 1, "%s", result->exit);
    grammar_open(grammar, "@declaration");
    grammar_write(grammar, "%s f%d(", result->type, number);
    const char *arguments = write_parameters(grammar);
    grammar_write(grammar, ") {\n");
    for (int steps = grammar_between(grammar, result == results, 3); steps > 0; steps--)
        grammar_write(grammar, "    @step\n");
    grammar_write(grammar, "%s}\n", result == results ? "" : "    $exit\n");
    grammar_close(grammar);
    leave_scope(generator, scope);
    grammar_rule(grammar, result->symbol, 7, "f%d(%s)%s", number, arguments, result->after_call);
}

static void write_network(Generator *generator)
{
    Grammar *grammar = generator->grammar;
    grammar_write(grammar, "%s", DATA);
    grammar_write(grammar, "%s", "void note(int value) { out = (out * 31 + value % 97) % 1009; }\n");
    introduce_phrases(generator, places);
    introduce_phrases(generator, expressions);
    introduce_phrases(generator, statements);
    for (int number = 0, count = grammar_between(grammar, 1, 4); number < count; number++)
        write_function(generator, number);
    grammar_rule(grammar, "then", 1, ", $action");
    grammar_rule(grammar, "if", 1, "guard ($pure $relation $pure) || i == 0; ");
    grammar_rule(grammar, "pure", 10, "i");
    grammar_write(grammar, "process P() {\n    state l0, l1, l2, l3, done; init l0;\n    trans\n");
    for (int source = 0; source < 3; source++)
        grammar_write(grammar,
                      "    l%d -> l%d { select i : int[0,2]; @if assign note(i)@then@then@then; },\n", source,
                      source + 1);
    grammar_write(
        grammar,
        "    l3 -> done { assign note(n + 4 * m + 16 * b), note(w), note(u), note(loose.v), note(box.w), "
        "note(a[0] + 4 * a[1] + 16 * c[0]), note(r.v + 4 * s.v + 16 * box.cells[2].v); };\n}\nsystem P;\n");
}

const Family functions_family = {
    .name = "functions",
    .reductions = ZONAL_REDUCTION_DEAD_VARIABLES,
    .chances = {[ERRORS] = 25},
    .write_network = write_network,
    .queries = (const char *const[]){"bounds{P.done}: out", "bounds{P.l1}: out", "bounds: w, loose.v",
                                     "sup: n + m", "E<> P.l2 && r == s", NULL},
};
