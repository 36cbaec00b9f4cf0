/* A list of declarations, and the kinds that belong to the network as a whole. */
#include "model/builder.h"

#include <string.h>

static void rank_channels(Builder *builder, const SyntaxRanked *entry)
{
    Network *network = builder->network;
    const SyntaxExpression *syntax = entry->expression;
    if (syntax->kind == SYNTAX_NAME && strcmp(syntax->name, "default") == 0) {
        network->internal_priority = entry->level;
        return;
    }
    Expression *place = build_place(builder, syntax);
    if (is_invalid(place))
        return;
    if (!type_holds(place->type, TYPE_CHANNEL) || place->kind != EXPRESSION_VARIABLE) {
        report(builder, syntax->span, "a channel with constant indices within range is expected");
        return;
    }
    for (int i = 0; i < place->type->slots; i++) {
        int number = g_array_index(network->memory, int32_t, place->variable->address + place->offset + i);
        g_array_index(network->channels, Channel, number).priority = entry->level;
    }
}

static void declare_priorities(Builder *builder, const SyntaxDeclaration *declaration)
{
    if (builder->has_channel_priorities)
        report(builder, declaration->span, "channel priorities are declared once");
    builder->has_channel_priorities = true;
    FOR_EACH (entry, declaration->ranked) {
        builder->network->has_priorities |= entry->level > 0;
        rank_channels(builder, entry);
    }
}

static void declare_hook(Builder *builder, const SyntaxDeclaration *declaration, Expression **hook)
{
    if (*hook != builder->nothing)
        report(builder, declaration->span, "an update hook is declared once");
    builder->setting = SETTING_UPDATE;
    *hook = build_sequence(builder, declaration->value);
}

void declare_all(Builder *builder, const SyntaxDeclaration *list)
{
    while (list) {
        builder->setting = SETTING_DECLARATION;
        switch (list->kind) {
        case DECLARE_VARIABLE:
        case DECLARE_TYPE: declare_variables(builder, &list, NULL); continue;
        case DECLARE_FUNCTION: declare_function(builder, list); break;
        case DECLARE_TEMPLATE:
        case DECLARE_INSTANCE: declare_template(builder, list); break;
        case DECLARE_PRIORITIES: declare_priorities(builder, list); break;
        case DECLARE_BEFORE_UPDATE: declare_hook(builder, list, &builder->network->before_update); break;
        case DECLARE_AFTER_UPDATE: declare_hook(builder, list, &builder->network->after_update); break;
        }
        list = list->next;
    }
}
