/* kept.NAME.MEMBER: one member of the records of a row of kept.def. */
#include "store/part.h"

#include "climate/months.h"
#include "life/fertility.h"

void write_kept_parts(Saving *saving, const cuesta_world *world) {
    for (KeptId id = 0; id < KEPT_COUNT; id++) {
        const KeptInfo *info = kept_info(id);
        PartHead head = part_head(info->version, SCALAR_U8, world->kept[id].width, "kept.%s", info->name);
        head.height = world->kept[id].height;
        head.planes = info->planes;
        if (world->kept[id].records) {
            part_write_records(saving, head, &info->type, world->kept[id].records);
        }
    }
}

/* The first member to come gives the size. */
bool read_kept_part(Job *job, cuesta_world *world, const Part *part) {
    char name[NAME_BYTES];
    const char *member = split_part_name(part->name, name, sizeof name);
    int32_t found = names_find(kept_names(), name);
    if (found < 0) {
        return fail_unknown(job, part->head.name);
    }
    KeptId id = (KeptId)found;
    const KeptInfo *info = kept_info(id);
    if (part_bytes(&part->head) == 0 || (int64_t)part->head.width * part->head.height > CUESTA_MAX_CELLS) {
        return fail_damaged(job, "wrong size of ", part->head.name);
    }
    if (part_is(job, part, info->version, (Scalar)part->head.type, -1) && !world->kept[id].records) {
        world_keep(job, world, id, part->head.width, part->head.height, NULL);
    }
    return job_ok(job) && part_read_member(job, part, member, &info->type, world->kept[id].records,
                                           kept_count(world, id), info->planes);
}

static bool excerpt_is_sound(Excerpt excerpt) {
    return min_i(excerpt.whole_width, excerpt.whole_height) >= 2 && min_i(excerpt.col, excerpt.row) >= 0 &&
           max_i(excerpt.whole_width, excerpt.whole_height) <= CUESTA_MAX_SIDE && excerpt.col < excerpt.whole_width &&
           excerpt.row < excerpt.whole_height;
}

static bool parent_is_sound(const cuesta_world *world, const ParentMap *parent) {
    const Kept *samples = &world->kept[KEPT_PARENT_SAMPLES];
    bool is_matched = samples->width == world->grid.width && samples->height == world->grid.height;
    return excerpt_is_sound(parent->samples) && excerpt_is_sound(parent->climate) &&
           excerpt_is_sound(parent->geology) && min_d(parent->cell_m, parent->row_m) >= 1e-4 &&
           parent->cell_m * parent->samples.whole_width >= 1 && samples->records &&
           (is_matched || !parent->samples_are_matched) && !world->grid.globe;
}

/* The formulas divide by these, or take their roots. */
static bool rules_are_sound(const ClimateRules *climate, const SoilRules *soil) {
    const float least = 1e-6f;
    return (!climate || (min_f(climate->all_rain_c - climate->all_snow_c, climate->runoff_mm_per_month) >= least &&
                         min_f(climate->thaw_spread_c, climate->freezing_spread_c) >= least &&
                         climate->ice_growth_m2_per_c >= 0)) &&
           (!soil || min_f(soil->rooting_depth_m, soil->farmland_growth) >= least);
}

bool check_kept_parts(Job *job, cuesta_world *world) {
    for (KeptId id = 0; id < KEPT_COUNT; id++) {
        const KeptInfo *info = kept_info(id);
        const Kept *kept = &world->kept[id];
        bool is_too_long = kept->height > 1 && max_i(kept->width, kept->height) > CUESTA_MAX_SIDE;
        if (kept->records &&
            (is_too_long || !records_are_within(&info->type, kept->records, kept_count(world, id), info->limit))) {
            return fail_impossible(job, info->name);
        }
    }
    if (world_parent(world) && !parent_is_sound(world, world_parent(world))) {
        return fail_impossible(job, "parent");
    }
    return rules_are_sound(world->kept[KEPT_CLIMATE_RULES].records, world->kept[KEPT_SOIL_RULES].records) ||
           fail_impossible(job, "rules");
}
