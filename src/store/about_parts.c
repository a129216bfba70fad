/* about.seed, about.preset, about.setting.NAME, about.figure.STAGE.NAME and about.warning.STAGE. */
#include "store/part.h"

void write_about_parts(Saving *saving, const cuesta_world *world) {
    part_write_text(saving, 1, "about", "seed", world->seed);
    part_write_text(saving, 1, "about", "preset", world->preset);
    for (int32_t id = 0; id < SETTING_COUNT; id++) {
        double setting[2] = {world->settings[id], world->was_set[id]};
        part_write(saving, part_head(1, SCALAR_F64, 2, "about.setting.%s", cuesta_setting_at(id)->name), setting);
    }
    for (int32_t i = 0; i < BUFFER_COUNT(world->figures, NamedNumber); i++) {
        const NamedNumber *figure = (const NamedNumber *)world->figures.bytes + i;
        part_write(saving, part_head(1, SCALAR_F64, 1, "about.figure.%s.%s", figure->stage, figure->name),
                   &figure->value);
    }
    for (int32_t i = 0; i < BUFFER_COUNT(world->warnings, Warning); i++) {
        const Warning *warning = (const Warning *)world->warnings.bytes + i;
        part_write_text(saving, 1, "about.warning", warning->stage, warning->text);
    }
}

static bool read_setting_part(Job *job, cuesta_world *world, const Part *part, const char *name) {
    double setting[2];
    int32_t id = names_find(setting_names(), name);
    if (id < 0 || !part_is(job, part, 1, SCALAR_F64, 2)) {
        return fail_unknown(job, name);
    }
    memcpy(setting, part->values, sizeof setting);
    world->settings[id] = setting[0];
    world->was_set[id] = setting[1] != 0;
    return true;
}

bool read_about_part(Job *job, cuesta_world *world, const Part *part) {
    char kind[NAME_BYTES], stage[STAGE_NAME_BYTES];
    const char *rest = split_part_name(part->name, kind, sizeof kind);
    if (text_equal(kind, "setting")) {
        return read_setting_part(job, world, part, rest);
    }
    const char *name = split_part_name(rest, stage, sizeof stage), *running = job->stage;
    job->stage = stage; /* to which a figure or a warning is put down */
    if (text_equal(kind, "figure")) {
        double value = 0;
        memcpy(&value, part->values, part_is(job, part, 1, SCALAR_F64, 1) ? sizeof value : 0);
        world_set_figure(job, world, name, value);
    } else if (text_equal(kind, "warning")) {
        world_warn(job, world, "%s", part_text(job, part, 1));
    } else if (text_equal(part->name, "seed")) {
        text_format(world->seed, sizeof world->seed, "%s", part_text(job, part, 1));
    } else if (text_equal(part->name, "preset")) {
        text_format(world->preset, sizeof world->preset, "%s", part_text(job, part, 1));
    } else {
        fail_unknown(job, part->head.name);
    }
    job->stage = running;
    return job_ok(job);
}

bool check_about_parts(Job *job, cuesta_world *world) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Job checking = {0};
        if (!setting_check(&checking, id, world->settings[id])) {
            return fail_damaged(job, "", checking.error.message);
        }
    }
    return true;
}
