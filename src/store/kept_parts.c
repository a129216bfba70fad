/* kept.NAME.MEMBER: one member of the records of a row of kept.def. */
#include "store/part.h"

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
    return true;
}
