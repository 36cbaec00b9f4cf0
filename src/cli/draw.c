#include "cli/draw.h"

#include "cli/export.h"
#include "cli/loading.h"
#include "cli/report.h"

#include <stdlib.h>

static bool draw(const Settings *settings, const ZonalModel *model, ZonalDrawingFormat format)
{
    if (!zonal_model_can_be_drawn(model)) {
        reporter_for(settings)->load_errors(settings, zonal_model_errors(model));
        return false;
    }
    if (zonal_model_errors(model).count > 0)
        print_note(settings, "the model is drawn as written, but does not load: ",
                   zonal_model_errors(model).items->message);
    char *drawing = zonal_model_draw(model, settings->template_name, format);
    if (!drawing && settings->template_name)
        fprintf(stderr, "zonal: the model has no template '%s'\n", settings->template_name);
    else if (!drawing)
        fprintf(stderr, "zonal: the model has no templates\n");
    else if (settings->output)
        return export_text(settings, "a drawing", settings->output, drawing);
    else
        fputs(drawing, stdout);
    bool drawn = drawing != NULL;
    free(drawing);
    return drawn;
}

int draw_command(const Settings *settings)
{
    const char *path = settings->output;
    bool is_dot = path && has_extension(path, ".dot");
    if (path && !is_dot && !has_extension(path, ".svg")) {
        refuse_to_write("a drawing", path, "the name must end in .svg or .dot");
        return EXIT_FAILURE;
    }
    ZonalModel *model = read_model(settings, settings->model);
    bool drawn = draw(settings, model, is_dot ? ZONAL_DRAWING_DOT : ZONAL_DRAWING_SVG);
    zonal_model_free(model);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
