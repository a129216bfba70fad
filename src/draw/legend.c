#include "draw/legend.h"

#include "draw/titles.h"

void legend_add(Job *job, Legend *legend, const char *name, const char *label, uint32_t colour, cuesta_swatch swatch) {
    for (int32_t i = 0; i < BUFFER_COUNT(legend->classes, LegendRow); i++) {
        if (text_equal(((const LegendRow *)legend->classes.bytes)[i].name, name)) {
            return;
        }
    }
    LegendRow *row = buffer_append(job, &legend->classes, NULL, sizeof *row);
    if (row) {
        row->entry = (cuesta_legend_entry){.colour = colour, .swatch = swatch};
        text_format(row->name, sizeof row->name, "%s", name);
        if (label) {
            text_format(row->label, sizeof row->label, "%s", label);
        } else {
            name_in_words(name, row->label, sizeof row->label);
        }
    }
}

void legend_add_class(Job *job, Legend *legend, const cuesta_layer_info *info, int32_t code, uint32_t colour) {
    char label[LEGEND_TEXT_BYTES];
    cuesta_title(info->name, info->legend[code].name, label, sizeof label);
    legend_add(job, legend, info->legend[code].name, label, colour, CUESTA_SWATCH_AREA);
}

void legend_set_subject(Legend *legend, const char *subject) {
    text_format(legend->subject, sizeof legend->subject, "%s", subject);
}

void legend_set_scale(Legend *legend, const char *subject, const Scale *scale) {
    legend_set_subject(legend, subject);
    text_format(legend->unit, sizeof legend->unit, "%s", scale->unit);
    legend->step_count = SCALE_STEPS;
    for (int32_t step = 0; step < SCALE_STEPS; step++) {
        LegendRow *row = &legend->steps[step];
        row->entry = (cuesta_legend_entry){.colour = ramp_colour(scale->ramp, (float)step / (SCALE_STEPS - 1)),
                                           .value = scale_value(scale, (double)step / STEPS_EACH_MARK)};
        if (step % STEPS_EACH_MARK == 0) {
            number_in_words(row->entry.value * scale->per_unit, row->label, sizeof row->label);
        }
    }
}

void legend_finish(Legend *legend) {
    text_format(legend->title, sizeof legend->title, "%s%s%s", legend->subject, *legend->unit ? ", " : "",
                legend->unit);
    for (int32_t step = 0; step < legend->step_count; step++) {
        legend->steps[step].entry.label = legend->steps[step].label;
    }
    for (int32_t i = 0; i < BUFFER_COUNT(legend->classes, LegendRow); i++) {
        LegendRow *row = (LegendRow *)legend->classes.bytes + i;
        row->entry.name = row->name;
        row->entry.label = row->label;
    }
}

const LegendRow *legend_row(const Legend *legend, int32_t index) {
    if (index < 0 || index >= legend->step_count + BUFFER_COUNT(legend->classes, LegendRow)) {
        return NULL;
    }
    return index < legend->step_count ? &legend->steps[index]
                                      : (const LegendRow *)legend->classes.bytes + (index - legend->step_count);
}
