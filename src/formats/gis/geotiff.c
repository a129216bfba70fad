/* Every layer as a GeoTIFF, with GDAL's tags for names, units and missing data. */
#include "formats/common/export.h"

#include "derive/layers.h"
#include "formats/gis/tiff_container.h"
#include "world/georeference.h"

/* For each cuesta_type. */
static const struct {
    TiffSampleFormat format;
    uint32_t missing_bits;
    const char *missing_text;
} GEOTIFF_TYPES[] = {[CUESTA_FLOAT32] = {TIFF_FLOATING, 0xff7fffff, "-3.4028234663852886e+38"},
                     [CUESTA_INT32] = {TIFF_SIGNED, 0xffffffff, "-1"},
                     [CUESTA_UINT8] = {TIFF_UNSIGNED, 255, "255"}};

/* Only the tables' own words come here, and they need no escaping. */
static void add_gdal_item(Job *job, Buffer *xml, const char *name, int32_t band, const char *role, const char *value) {
    char item[256];
    size_t length = text_format(item, sizeof item, "<Item name=\"%s\" sample=\"%d\"%s%s%s>%s</Item>", name, band,
                                *role ? " role=\"" : "", role, *role ? "\"" : "", value);
    buffer_append(job, xml, item, length);
}

/* What the coordinates cannot say, for `cuesta import`: a globe's size, or a flat map's cell and latitude. */
static void add_ground_item(Job *job, Buffer *xml, const cuesta_world *world) {
    const Grid *grid = &world->grid;
    char item[320];
    size_t length =
        world_setting(world, SET_GLOBE) > 0
            ? text_format(item, sizeof item, "<Item name=\"CUESTA_GROUND\">equator_m=%.17g</Item>",
                          grid->globe ? grid_width_m(grid) : world->settings[SET_EXTENT])
            : text_format(item, sizeof item,
                          "<Item name=\"CUESTA_GROUND\">cell_m=%.17g row_m=%.17g latitude_deg=%.17g step=%.17g rows=%d "
                          "placed=%d</Item>",
                          grid->cell_m, grid->row_m, world->settings[SET_LATITUDE], world_map_place(world).step_x,
                          grid->height, world_has_true_place(world));
    buffer_append(job, xml, item, length);
}

static Buffer gdal_metadata(Job *job, const cuesta_world *world, const cuesta_layer_info *info) {
    static const char OPENING[] = "<GDALMetadata>", CLOSING[] = "</GDALMetadata>";
    Buffer xml = {0};
    char text[NAME_BYTES + 16];
    buffer_append(job, &xml, OPENING, sizeof OPENING - 1);
    add_ground_item(job, &xml, world);
    for (int32_t band = 0; band < info->planes; band++) {
        text_format(text, sizeof text, "month %d", band + 1);
        add_gdal_item(job, &xml, "DESCRIPTION", band, "description", info->planes > 1 ? text : info->name);
        if (!info->legend && *info->unit) {
            add_gdal_item(job, &xml, "UNITTYPE", band, "unittype", info->unit);
        }
    }
    for (int32_t code = 0; info->legend && code < info->class_count; code++) {
        text_format(text, sizeof text, "CLASS_%d", code);
        add_gdal_item(job, &xml, text, 0, "", info->legend[code].name);
    }
    buffer_append(job, &xml, CLOSING, sizeof CLOSING);
    return xml;
}

/* Our heights are metres above the world's sea, whatever the source's were. The keys are in scratch memory. */
static void drop_vertical_keys(Job *job, cuesta_georeference *place) {
    enum { HEADER_KEYS = 4, FIRST_VERTICAL_KEY = 4096, LAST_VERTICAL_KEY = 4099 };
    uint16_t *kept = SCRATCH(job, uint16_t, place->geo_key_count);
    int32_t count = 0;
    for (int32_t at = 0; kept && at + 4 <= place->geo_key_count; at += 4) {
        if (at < HEADER_KEYS || place->geo_keys[at] < FIRST_VERTICAL_KEY || place->geo_keys[at] > LAST_VERTICAL_KEY) {
            memcpy(kept + count, place->geo_keys + at, 4 * sizeof *kept);
            count += 4;
        }
    }
    if (count > 0) {
        kept[HEADER_KEYS - 1] = (uint16_t)(count / 4 - 1);
        place->geo_keys = kept;
        place->geo_key_count = count;
    }
}

static void write_geotiff_header(Stream *stream, const cuesta_world *world, LayerId id, bool has_gaps) {
    const cuesta_layer_info *info = world_layer_info(world, id);
    cuesta_georeference place = world_map_place(world);
    drop_vertical_keys(stream->job, &place);
    uint16_t palette[3][256] = {{0}};
    for (int32_t code = 0; info->legend && code < info->class_count; code++) {
        for (int32_t channel = 0; channel < 3; channel++) {
            palette[channel][code] = (uint16_t)(257 * (info->legend[code].colour >> (16 - 8 * channel) & 255));
        }
    }
    Buffer xml = gdal_metadata(stream->job, world, info);
    const char *missing = GEOTIFF_TYPES[info->type].missing_text;
    const TiffTag tags[] = {
        {33550, TIFF_F64, 3, (double[]){place.step_x, place.step_y, 0}},
        {33922, TIFF_F64, 6, (double[]){0, 0, 0, place.west, place.north, 0}},
        {34735, TIFF_U16, place.geo_key_count, place.geo_keys},
        {34736, TIFF_F64, place.geo_number_count, place.geo_numbers},
        {34737, TIFF_TEXT, *place.geo_text ? (int32_t)strlen(place.geo_text) + 1 : 0, place.geo_text},
        {42112, TIFF_TEXT, (int32_t)xml.size, xml.bytes},
        {42113, TIFF_TEXT, has_gaps ? (int32_t)strlen(missing) + 1 : 0, missing},
    };
    TiffRaster raster = {world->grid.width,
                         world->grid.height,
                         info->planes,
                         (int32_t)layer_item_bytes(id),
                         GEOTIFF_TYPES[info->type].format,
                         info->legend ? (const uint16_t *)palette : NULL};
    tiff_write_header(stream, raster, tags, COUNT_OF(tags));
    buffer_free(&stream->job->host, &xml);
}

/* A TIFF has no place for the names of classes, so GDAL and QGIS look for them in a file beside it. */
static void write_class_names(Export *export, const cuesta_layer_info *info) {
    char name[NAME_BYTES + 16];
    text_format(name, sizeof name, "%s.tif.aux.xml", info->name);
    Stream *stream = export_file(export, name);
    stream_text(stream, "<PAMDataset>\n  <PAMRasterBand band=\"1\">\n    <CategoryNames>\n");
    for (int32_t code = 0; code < info->class_count; code++) {
        stream_format(stream, "      <Category>%s</Category>\n", info->legend[code].name);
    }
    stream_text(stream, "    </CategoryNames>\n  </PAMRasterBand>\n</PAMDataset>\n");
}

static void write_geotiff_layer(Export *export, LayerId id) {
    const cuesta_world *world = export->world;
    const cuesta_layer_info *info = world_layer_info(world, id);
    const uint8_t *is_void = id == LAYER_VOID ? NULL : world->layers[LAYER_VOID];
    ScratchMark mark = scratch_mark(export->job);
    const uint8_t *values = world_layer_values(export->job, world, id);
    char name[NAME_BYTES + 16];
    text_format(name, sizeof name, "%s.tif", info->name);
    Stream *stream = export_file(export, name);
    write_geotiff_header(stream, world, id, is_void != NULL);
    size_t item = layer_item_bytes(id), cells = (size_t)grid_cells(&world->grid);
    for (int32_t plane = 0; plane < info->planes && job_ok(export->job); plane++, values += cells * item) {
        size_t written = 0;
        for (size_t cell = 0; is_void && cell < cells; cell++) {
            if (is_void[cell]) {
                stream_bytes(stream, values + written * item, (cell - written) * item);
                stream_bytes(stream, &GEOTIFF_TYPES[info->type].missing_bits, item);
                written = cell + 1;
            }
        }
        stream_bytes(stream, values + written * item, (cells - written) * item);
    }
    if (info->legend) {
        write_class_names(export, info);
    }
    scratch_release(export->job, mark);
}

void export_geotiff(Export *export) {
    world_warn_of_presumed_place(export->job, export->world);
    for (int32_t id = 0; id < LAYER_COUNT && job_progress(export->job, (float)id / LAYER_COUNT); id++) {
        if (world_has_layer(export->world, (LayerId)id)) {
            write_geotiff_layer(export, (LayerId)id);
        }
    }
    write_manifest(export_file(export, "world.json"), export->world, false);
}
