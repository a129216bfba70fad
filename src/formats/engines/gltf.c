/* terrain.glb: the ground, and the scenery as instanced meshes. East is +X, up +Y and south +Z, in metres. */
#include "formats/engines/gltf.h"

#include "formats/engines/glb.h"
#include "meshes/meshes.h"
#include "meshes/scenery.h"

#define BUMPS_ACROSS_M 4.0
#define RIPPLES_ACROSS_M 16.0f

enum { GLTF_GROUND_MATERIAL, GLTF_WATER_MATERIAL, GLTF_SOLID_MATERIAL };
enum { GLTF_POSITION, GLTF_NORMAL, GLTF_TEXCOORD, GLTF_COLOUR };
enum { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_TINT };

/* One mesh and its node. Each array is an accessor's index, or -1. */
typedef struct GltfMesh {
    const char *name;
    cuesta_mesh_group group;
    int32_t material;
    int32_t indices, attributes[4], copies[4];
} GltfMesh;

/* Texture coordinates for the bumps on water. */
static int32_t add_gltf_ripples(Glb *glb, const cuesta_mesh *water) {
    float *ripples = SCRATCH(glb->export->job, float, 2 * (int64_t)water->vertex_count);
    for (int32_t i = 0; ripples && i < water->vertex_count; i++) {
        ripples[2 * i] = water->positions[3 * i] / RIPPLES_ACROSS_M;
        ripples[2 * i + 1] = water->positions[3 * i + 2] / RIPPLES_ACROSS_M;
    }
    return glb_array(glb, ripples, GLB_VERTICES, GLB_FLOAT, 2, water->vertex_count);
}

/* Without normals, glTF takes the faces to be flat. */
static GltfMesh add_gltf_mesh(Glb *glb, const cuesta_mesh *source) {
    static const uint32_t NO_AREA[3] = {0, 0, 0}; /* for ground that is all void, since glTF has no empty mesh */
    GltfMesh mesh = {.name = source->name, .group = source->group};
    mesh.material = source->group == CUESTA_MESH_GROUND ? GLTF_GROUND_MATERIAL : GLTF_SOLID_MATERIAL;
    int32_t vertices = source->vertex_count, instances = source->instance_count;
    mesh.attributes[GLTF_POSITION] = glb_refer(glb, (GlbArray){source->positions, sizeof(Vec3) * (size_t)vertices,
                                                               GLB_VERTICES, GLB_FLOAT, 3, vertices, true});
    mesh.attributes[GLTF_NORMAL] = glb_array(glb, source->normals, GLB_VERTICES, GLB_FLOAT, 3, vertices);
    mesh.attributes[GLTF_TEXCOORD] = glb_array(glb, source->texcoords, GLB_VERTICES, GLB_UINT16, 2, vertices);
    mesh.attributes[GLTF_COLOUR] = glb_array(glb, source->colours, GLB_VERTICES, GLB_UINT16, 4, vertices);
    if (source->group == CUESTA_MESH_WATER) {
        mesh.material = GLTF_WATER_MATERIAL;
        mesh.attributes[GLTF_TEXCOORD] = add_gltf_ripples(glb, source);
    }
    mesh.indices = glb_array(glb, source->index_count > 0 ? source->indices : NO_AREA, GLB_INDICES, GLB_UINT32, 1,
                             max_i(source->index_count, 3));
    mesh.copies[GLTF_TRANSLATION] = glb_array(glb, source->translations, GLB_OTHER, GLB_FLOAT, 3, instances);
    mesh.copies[GLTF_ROTATION] = glb_array(glb, source->rotations, GLB_OTHER, GLB_FLOAT, 4, instances);
    mesh.copies[GLTF_SCALE] = glb_array(glb, source->scales, GLB_OTHER, GLB_FLOAT, 3, instances);
    mesh.copies[GLTF_TINT] = glb_array(glb, source->tints, GLB_OTHER, GLB_FLOAT, 3, instances);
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
static int32_t write_gltf_nodes(Json *json, const cuesta_meshes_info *info, const GltfMesh *meshes, int32_t count) {
    int32_t nodes = count;
    json_open(json, "nodes", '[');
    for (int32_t i = 0; i < count; i++) {
        write_gltf_mesh_node(json, &meshes[i], i);
    }
    for (int32_t i = 1; i < count; nodes++) { /* the meshes of a group follow each other */
        cuesta_mesh_group group = meshes[i].group;
        json_open(json, NULL, '{');
        json_text(json, "name", model_group_name(group));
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
    for (int32_t axis = 0; axis < 3; axis++) {
        json_precise(json, NULL, info->offset_m[axis]);
    }
    json_close(json, ']');
    json_open(json, "children", '[');
    for (int32_t node = 0; node < nodes; node = max_i(node + 1, count)) {
        json_number(json, NULL, node);
    }
    json_close(json, ']');
    json_open(json, "extras", '{');
    json_text(json, "shape", info->is_sphere ? "globe" : "flat");
    json_number(json, "width", info->width);
    json_number(json, "height", info->height);
    json_precise(json, "cell_m", info->cell_m);
    json_precise(json, "row_m", info->row_m);
    json_close(json, '}');
    json_close(json, '}');
    json_close(json, ']');
    return nodes;
}

/* The bumps repeat a whole number of times across the ground, so they run on into the next tile. */
static void write_gltf_materials(Json *json, const MeshSource *land, const Grid *texture, int32_t first_picture) {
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

static void paint_gltf_ground(Export *export, const MeshSource *land, Surface surface, const Grid *texture,
                              Buffer *png) {
    ScratchMark mark = scratch_mark(land->job);
    const uint8_t *colours = surface_colours(land, surface, texture);
    export_png_into(export, png, (cuesta_image){texture->width, texture->height, 3, 8, colours});
    scratch_release(land->job, mark);
}

static void write_gltf_scene(Export *export, const MeshSource *land, const cuesta_meshes *scene,
                             const Buffer pictures[2]) {
    int32_t count = BUFFER_COUNT(scene->list, cuesta_mesh);
    GltfMesh *meshes = SCRATCH(export->job, GltfMesh, count);
    if (!meshes) {
        return;
    }
    Glb glb = {.export = export};
    for (int32_t i = 0; i < count; i++) {
        meshes[i] = add_gltf_mesh(&glb, cuesta_mesh_at(scene, i));
    }
    int32_t first_picture = glb_refer(&glb, (GlbArray){.bytes = pictures[0].bytes, .size = pictures[0].size});
    glb_refer(&glb, (GlbArray){.bytes = pictures[1].bytes, .size = pictures[1].size});
    Json *json = glb_begin_json(&glb);
    glb_members(json, "\"asset\":{\"version\":\"2.0\",\"generator\":\"Cuesta\"},"
                      "\"extensionsUsed\":[\"KHR_texture_transform\",\"EXT_mesh_gpu_instancing\"]");
    Grid texture = meshes_picture_grid(land);
    write_gltf_materials(json, land, &texture, first_picture);
    write_gltf_meshes(json, meshes, count);
    stream_format(json->stream, ",\"scene\":0,\"scenes\":[{\"nodes\":[%d]}]",
                  write_gltf_nodes(json, &scene->info, meshes, count));
    glb_finish(&glb, "terrain.glb");
}

void export_gltf(Export *export) {
    Job *job = export->job;
    MeshSource land = mesh_source_of(job, export->world, export->options.anchor_m, export->options.ground_scale, true);
    Grid texture = meshes_picture_grid(&land);
    Buffer pictures[2] = {{0}, {0}};
    Surface surface = surface_of(&land);
    paint_gltf_ground(export, &land, surface, &texture, &pictures[0]);
    gltf_bumps(export, &pictures[1]);
    cuesta_meshes *scene = meshes_of(&land, surface);
    if (scene) {
        write_gltf_scene(export, &land, scene, pictures);
    }
    cuesta_meshes_free(scene);
    buffer_free(&job->host, &pictures[0]);
    buffer_free(&job->host, &pictures[1]);
}
