#include "output/legend.h"

#include <string.h>

typedef struct {
    Arena *arena;
    GArray *integers, *reals, *clocks;
    GString *name;
    const Variable *variable;
    int process;
} Census;

static bool add_cell(const Type *leaf, int address, void *user)
{
    Census *census = user;
    GArray *cells = type_is_discrete(leaf)                      ? census->integers
                    : leaf->kind == TYPE_REAL                   ? census->reals
                    : leaf->kind == TYPE_CLOCK && !leaf->hybrid ? census->clocks
                                                                : NULL;
    if (!cells)
        return true;
    const char *name = arena_string(census->arena, census->name->str, census->name->len);
    const char *local_name = census->process == GLOBAL ? name : strchr(name, '.') + 1;
    Cell cell = {name,
                 local_name,
                 census->process,
                 census->variable,
                 leaf,
                 address,
                 .position = cells == census->clocks ? (int)cells->len + 1 : 0};
    g_array_append_val(cells, cell);
    return true;
}

/* A process's own variables have a dot in their names, and come just before that of its location. */
static void take_census(Census *census, const Network *network)
{
    int next_process = 0;
    for (int number = 0; number < (int)network->variables->len; number++) {
        const Variable *variable = network_variable(network, number);
        next_process += variable->is_location;
        if (variable->storage != STORAGE_STATE || variable->is_location)
            continue;
        census->variable = variable;
        census->process = strchr(variable->name, '.') ? next_process : GLOBAL;
        type_visit_leaves(variable->type, variable->address, g_string_assign(census->name, variable->name),
                          add_cell, census);
    }
}

static GArray *no_cells(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Cell));
}

static void prepend(const Cell **list, Cell *cell)
{
    cell->next = *list;
    *list = cell;
}

static void find_holdings(Legend *legend)
{
    legend->holdings = ARENA_ARRAY(legend->arena, Holdings, legend_process_count(legend) - GLOBAL) - GLOBAL;
    for (int i = legend->integer_count; i-- > 0;)
        prepend(&legend->holdings[legend->integers[i].process].integers, &legend->integers[i]);
    for (int i = legend->clock_count; i-- > 0;)
        prepend(&legend->holdings[legend->clocks[i].process].clocks, &legend->clocks[i]);
}

Legend *legend_new(const Network *network)
{
    Arena *arena = arena_new();
    g_autoptr(GString) name = g_string_new(NULL);
    Census census = {arena, no_cells(), no_cells(), no_cells(), .name = name};
    take_census(&census, network);
    Legend *legend = ARENA_NEW(arena, Legend);
    *legend = (Legend){arena, network, .labels = g_hash_table_new(NULL, NULL)};
    legend->integers = arena_adopt(arena, census.integers, &legend->integer_count);
    legend->reals = arena_adopt(arena, census.reals, &legend->real_count);
    legend->clocks = arena_adopt(arena, census.clocks, &legend->clock_count);
    find_holdings(legend);
    return legend;
}

void legend_free(Legend *legend)
{
    g_hash_table_unref(legend->labels);
    arena_free(legend->arena);
}

const Labels *legend_labels(Legend *legend, const Edge *edge)
{
    Labels *labels = g_hash_table_lookup(legend->labels, edge);
    if (!labels) {
        labels = ARENA_NEW(legend->arena, Labels);
        *labels = labels_of_edge(legend->arena, edge);
        g_hash_table_insert(legend->labels, (void *)edge, labels);
    }
    return labels;
}
