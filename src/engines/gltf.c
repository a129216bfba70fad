/* terrain.glb: the ground, and the scenery as instanced meshes. East is +X, up +Y and south +Z, in metres. */
#include "engines/gltf.h"

#include "engines/scenery.h"
#include "engines/surface.h"

enum { MOST_GLTF_VERTICES = 1200000, MOST_GLTF_PIXELS = 4400000 };
#define BUMPS_ACROSS_M 4.0
#define RIPPLES_ACROSS_M 16.0f

static void add_gltf_copies(Glb *glb, const Model *model, int32_t *arrays) {
    int32_t count = BUFFER_COUNT(model->copies, ModelCopy);
    GlbArray triples = {NULL, 0, GLB_OTHER, GLB_FLOAT, 3, count, false};
    Vec3 *places, *scales, *tints;
    float *turns;
    arrays[GLTF_TRANSLATION] = glb_array(glb, triples, (void *)&places);
    arrays[GLTF_ROTATION] = glb_array(glb, (GlbArray){NULL, 0, GLB_OTHER, GLB_FLOAT, 4, count, false}, (void *)&turns);
    arrays[GLTF_SCALE] = glb_array(glb, triples, (void *)&scales);
    arrays[GLTF_TINT] = glb_array(glb, triples, (void *)&tints);
    for (int32_t i = 0; job_ok(model->job) && i < count; i++, turns += 4) {
        const ModelCopy *copy = (const ModelCopy *)model->copies.bytes + i;
        places[i] = copy->at;
        scales[i] = copy->scale;
        tints[i] = (Vec3){copy->light, copy->light, copy->light};
        turns[0] = turns[2] = 0;
        turns[1] = sin_f(copy->yaw_rad / 2);
        turns[3] = cos_f(copy->yaw_rad / 2);
    }
}

/* It has no normals, which glTF takes to mean flat faces. */
static GltfMesh gltf_model(Glb *glb, const Model *model) {
    bool is_water = model->group == GROUP_WATER;
    GltfMesh mesh = gltf_mesh(model->name, (int32_t)model->group, is_water ? GLTF_WATER_MATERIAL : GLTF_SOLID_MATERIAL);
    int32_t count = BUFFER_COUNT(model->corners, ModelCorner), *attributes = mesh.attributes;
    Vec3 *places;
    uint16_t *colours;
    float *ripples = NULL;
    attributes[GLTF_POSITION] =
        glb_array(glb, (GlbArray){NULL, 0, GLB_VERTICES, GLB_FLOAT, 3, count, true}, (void *)&places);
    attributes[GLTF_COLOUR] =
        glb_array(glb, (GlbArray){NULL, 0, GLB_VERTICES, GLB_UINT16, 4, count, false}, (void *)&colours);
    if (is_water) {
        attributes[GLTF_TEXCOORD] =
            glb_array(glb, (GlbArray){NULL, 0, GLB_VERTICES, GLB_FLOAT, 2, count, false}, (void *)&ripples);
    }
    for (int32_t i = 0; job_ok(model->job) && i < count; i++) {
        const ModelCorner *corner = (const ModelCorner *)model->corners.bytes + i;
        places[i] = corner->at;
        memcpy(colours + 4 * i, corner->colour, sizeof corner->colour);
        if (ripples) {
            ripples[2 * i] = corner->at.x / RIPPLES_ACROSS_M;
            ripples[2 * i + 1] = corner->at.z / RIPPLES_ACROSS_M;
        }
    }
    mesh.indices = glb_refer(glb, (GlbArray){model->triangles.bytes, model->triangles.size, GLB_INDICES, GLB_UINT32, 1,
                                             BUFFER_COUNT(model->triangles, uint32_t), false});
    if (model->copies.size > 0) {
        add_gltf_copies(glb, model, mesh.copies);
    }
    return mesh;
}

static void write_gltf_attributes(Json *json, const char *const names[4], const int32_t arrays[4]) {
    json_open(json, "attributes", '{');
    for (int32_t i = 0; i < 4; i++) {
        if (arrays[i] >= 0) {
            json_number(json, names[i], arrays[i]);
        }
    }
    json_close(json, '}');
}

static void write_gltf_meshes(Json *json, const GltfMesh *meshes, int32_t count) {
    static const char *const ATTRIBUTES[] = {"POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"};
    json_open(json, "meshes", '[');
    for (int32_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", meshes[i].name);
        json_open(json, "primitives", '[');
        json_open(json, NULL, '{');
        write_gltf_attributes(json, ATTRIBUTES, meshes[i].attributes);
        json_number(json, "indices", meshes[i].indices);
        json_number(json, "material", meshes[i].material);
        json_close(json, '}');
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_gltf_mesh_node(Json *json, const GltfMesh *mesh, int32_t index) {
    static const char *const ATTRIBUTES[] = {"TRANSLATION", "ROTATION", "SCALE", "_COLOR_0"};
    json_open(json, NULL, '{');
    json_text(json, "name", mesh->name);
    json_number(json, "mesh", index);
    if (mesh->copies[GLTF_TRANSLATION] >= 0) {
        json_open(json, "extensions", '{');
        json_open(json, "EXT_mesh_gpu_instancing", '{');
        write_gltf_attributes(json, ATTRIBUTES, mesh->copies);
        json_close(json, '}');
        json_close(json, '}');
    }
    json_close(json, '}');
}

/* A node for each mesh, then one for each group of them, then the root, whose index this returns. */
static int32_t write_gltf_nodes(Json *json, const Landscape *land, const Grid *grid, const GltfMesh *meshes,
                                int32_t count) {
    int32_t nodes = count;
    json_open(json, "nodes", '[');
    for (int32_t i = 0; i < count; i++) {
        write_gltf_mesh_node(json, &meshes[i], i);
    }
    for (int32_t i = 1; i < count; nodes++) { /* the meshes of a group follow each other */
        int32_t group = meshes[i].group;
        json_open(json, NULL, '{');
        json_text(json, "name", model_group_name((ModelGroup)group));
        json_open(json, "children", '[');
        for (; i < count && meshes[i].group == group; i++) {
            json_number(json, NULL, i);
        }
        json_close(json, ']');
        json_close(json, '}');
    }
    json_open(json, NULL, '{');
    json_text(json, "name", "cuesta");
    json_open(json, "translation", '[');
    json_precise(json, NULL, land->is_sphere ? 0 : land->east_m);
    json_precise(json, NULL, 0);
    json_precise(json, NULL, land->is_sphere ? 0 : land->south_m);
    json_close(json, ']');
    json_open(json, "children", '[');
    for (int32_t node = 0; node < nodes; node = max_i(node + 1, count)) {
        json_number(json, NULL, node);
    }
    json_close(json, ']');
    json_open(json, "extras", '{');
    json_text(json, "shape", land->is_sphere ? "globe" : "flat");
    json_number(json, "width", grid->width);
    json_number(json, "height", grid->height);
    json_precise(json, "cell_m", grid->cell_m);
    json_precise(json, "row_m", grid->row_m);
    json_close(json, '}');
    json_close(json, '}');
    json_close(json, ']');
    return nodes;
}

/* The bumps repeat a whole number of times across the ground, so they run on into the next tile. */
static void write_gltf_materials(Json *json, const Landscape *land, const Grid *texture, int32_t first_picture) {
    double repeats[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        double pixels = axis ? texture->height : texture->width, extent_m = axis ? land->length_m : land->width_m;
        repeats[axis] = round_d(clamp_d(extent_m / BUMPS_ACROSS_M, 1, 2048)) * pixels / (pixels - 1);
    }
    glb_members(json, "\"samplers\":[{\"magFilter\":9729,\"minFilter\":9987,\"wrapS\":33071,\"wrapT\":33071},"
                      "{\"magFilter\":9729,\"minFilter\":9987}],"
                      "\"textures\":[{\"sampler\":0,\"source\":0},{\"sampler\":1,\"source\":1}],");
    stream_format(json->stream,
                  "\"images\":[{\"name\":\"colour\",\"mimeType\":\"image/png\",\"bufferView\":%d},"
                  "{\"name\":\"bumps\",\"mimeType\":\"image/png\",\"bufferView\":%d}],"
                  "\"materials\":[{\"name\":\"ground\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0},"
                  "\"metallicFactor\":0},\"normalTexture\":{\"index\":1,\"scale\":0.6,"
                  "\"extensions\":{\"KHR_texture_transform\":{\"scale\":[%g,%g]}}}},"
                  "{\"name\":\"water\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.2},"
                  "\"normalTexture\":{\"index\":1,\"scale\":0.25},\"alphaMode\":\"BLEND\",\"doubleSided\":true},"
                  "{\"name\":\"solid\",\"pbrMetallicRoughness\":{\"metallicFactor\":0},\"doubleSided\":true}]",
                  first_picture, first_picture + 1, repeats[0], repeats[1]);
}

static void paint_gltf_ground(const Landscape *land, Surface surface, const Grid *texture, Buffer *png) {
    ScratchMark mark = scratch_mark(land->job);
    const uint8_t *colours = surface_colours(land, surface, texture);
    export_png_into(land->export, png, (cuesta_image){texture->width, texture->height, 3, 8, colours});
    scratch_release(land->job, mark);
}

void export_gltf(Export *export) {
    Job *job = export->job;
    Landscape land = landscape_of(export, true);
    Grid grid = landscape_grid_within(&land, 0, MOST_GLTF_VERTICES),
         texture = landscape_grid_within(&land, 2, MOST_GLTF_PIXELS);
    const Grid *map = &export->world->grid;
    if (grid.height < map->height || grid.width < map->width) {
        job_warn(job,
                 "the ground of %dx%d samples is too large for one mesh, so it was thinned to %dx%d; bake tiles to "
                 "keep it all",
                 map->width, map->height, grid.width, grid.height);
    }
    Buffer pictures[2] = {{0}, {0}};
    Surface surface = surface_of(&land);
    paint_gltf_ground(&land, surface, &texture, &pictures[0]);
    gltf_bumps(export, &pictures[1]);
    const float *height_m = landscape_heights(&land, &grid);
    Scenery scenery = scenery_of(&land, surface, &grid, height_m);
    const Model *models = scenery.models.bytes;
    Glb glb = {.export = export};
    GltfMesh *meshes = SCRATCH(job, GltfMesh, BUFFER_COUNT(scenery.models, Model) + 1);
    int32_t count = 0;
    if (meshes) {
        meshes[count++] = gltf_ground(&glb, &land, &grid, height_m, &texture);
    }
    for (int32_t i = 0; job_ok(job) && i < BUFFER_COUNT(scenery.models, Model); i++) {
        if (models[i].triangles.size > 0) {
            meshes[count++] = gltf_model(&glb, &models[i]);
        }
    }
    int32_t first_picture = glb_refer(&glb, (GlbArray){.bytes = pictures[0].bytes, .size = pictures[0].size});
    glb_refer(&glb, (GlbArray){.bytes = pictures[1].bytes, .size = pictures[1].size});
    Json *json = glb_begin_json(&glb);
    glb_members(json, "\"asset\":{\"version\":\"2.0\",\"generator\":\"Cuesta\"},"
                      "\"extensionsUsed\":[\"KHR_texture_transform\",\"EXT_mesh_gpu_instancing\"]");
    write_gltf_materials(json, &land, &texture, first_picture);
    write_gltf_meshes(json, meshes, count);
    stream_format(json->stream, ",\"scene\":0,\"scenes\":[{\"nodes\":[%d]}]",
                  write_gltf_nodes(json, &land, &grid, meshes, count));
    glb_finish(&glb, "terrain.glb");
    scenery_free(&scenery);
    buffer_free(&job->host, &pictures[0]);
    buffer_free(&job->host, &pictures[1]);
}
