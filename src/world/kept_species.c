#include "world/kept_species.h"

cuesta_species *world_species(Job *job, const cuesta_world *world, int32_t *count) {
    size_t bytes = kept_count(world, KEPT_OWN_SPECIES);
    const KeptSpecies *kept = world->kept[KEPT_OWN_SPECIES].records;
    int32_t rows = (int32_t)(bytes / sizeof *kept & 0xffff);
    cuesta_species *table = rows > 0 ? SCRATCH(job, cuesta_species, rows) : NULL;
    *count = 0;
    for (const KeptSpecies *row = kept; table && row < kept + rows; row++) {
        if (row->name[SPECIES_NAME_BYTES - 1] || (uint32_t)row->form > CUESTA_PLANT_REED) {
            job_fail(job, CUESTA_BAD_DATA, "the world's species are damaged; generate it again from its recipe");
        } else if (row->name[0]) {
            table[(*count)++] = (cuesta_species){row->name,
                                                 row->form,
                                                 row->height_m,
                                                 row->crown_m,
                                                 {row->temperature_c[0], row->temperature_c[1]},
                                                 {row->precipitation_mm[0], row->precipitation_mm[1]},
                                                 row->abundance,
                                                 row->waterside,
                                                 row->in_water};
        }
    }
    return table;
}
