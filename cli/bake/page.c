/* The page that shows a pyramid. It opens straight from the disk, and loads nothing but the tiles beside it. */
#include "bake/bake.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
static const char PAGE_START[] =
    "<!doctype html>\n"
    "<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'><title>Cuesta map</title>\n"
    "<link rel=icon href='data:,'>\n"
    "<style>body{margin:0;overflow:hidden;background:#1c232b}canvas{width:100vw;height:100vh;touch-action:none;cursor:grab}\n"
    "div{position:fixed;top:12px;left:12px}button{display:block;width:36px;height:36px;font-size:20px}</style>\n"
    "<canvas></canvas><div><button aria-label='Zoom in'>+</button><button aria-label='Zoom out'>&minus;</button></div>\n"
    "<script>\n"
    "const [bake, places] = [";

static const char PAGE_END[] =
    "];\n"
    "const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d'), pictures = new Map();\n"
    "const deepest = bake.zooms.length - 1, {first, count} = bake.zooms[deepest], wraps = bake.shape === 'globe';\n"
    "// x and y are the middle of the view as shares of zoom 0, and size is that picture's width in pixels.\n"
    "let [x, y] = [0, 1].map(axis => (first[axis] + count[axis] / 2) / 2 ** deepest), isDue = false;\n"
    "let size = Math.min(innerWidth / count[0], innerHeight / count[1]) * 2 ** deepest;\n"
    "places.sort((a, b) => b.population - a.population);\n"
    "const left = at => innerWidth / 2 + (at - x) * size, up = at => innerHeight / 2 + (at - y) * size;\n"
    "function redraw() { if (!isDue) requestAnimationFrame(draw); isDue = true; }\n"
    "function picture(name) {\n"
    "  const image = pictures.get(name) ?? Object.assign(new Image(), {onload: redraw, src: name});\n"
    "  pictures.delete(name);\n"
    "  pictures.set(name, image);\n"
    "  if (pictures.size > 3000) pictures.delete(pictures.keys().next().value);\n"
    "  return image;\n"
    "}\n"
    "function drawZoom({first, count}, z) {\n"
    "  const n = 2 ** z, from = (at, pixels) => Math.floor((at - pixels / 2 / size) * n);\n"
    "  for (let row = Math.max(from(y, innerHeight), first[1]); row < first[1] + count[1] && up(row / n) < innerHeight; row++)\n"
    "    for (let col = from(x, innerWidth); left(col / n) < innerWidth; col++) {\n"
    "      const own = wraps ? (col % n + n) % n : col;\n"
    "      if (own < 0 || own >= n || (own - first[0] + n) % n >= count[0]) continue;\n"
    "      const image = picture(`${z}/${own}/${row}.png`);\n"
    "      const [a, b, c, d] = [left(col / n), up(row / n), left((col + 1) / n), up((row + 1) / n)].map(Math.round);\n"
    "      if (image.complete && image.naturalWidth) pen.drawImage(image, a, b, c - a, d - b);\n"
    "    }\n"
    "}\n"
    "function drawNames() {\n"
    "  const taken = [];\n"
    "  Object.assign(pen, {font: '600 13px sans-serif', textAlign: 'center', lineJoin: 'round', lineWidth: 3,\n"
    "                      strokeStyle: '#fffd', fillStyle: '#23282e'});\n"
    "  for (const {name, at} of places) {\n"
    "    const a = left(at[0] + (wraps ? Math.round(x - at[0]) : 0)), b = up(at[1]) - 8;\n"
    "    if (a < 0 || b < 0 || a > innerWidth || b > innerHeight) continue;\n"
    "    if (taken.some(([c, d]) => Math.abs(a - c) < 130 && Math.abs(b - d) < 60)) continue;\n"
    "    taken.push([a, b]);\n"
    "    pen.strokeText(name, a, b);\n"
    "    pen.fillText(name, a, b);\n"
    "  }\n"
    "}\n"
    "function draw() {\n"
    "  isDue = false;\n"
    "  [canvas.width, canvas.height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];\n"
    "  pen.scale(devicePixelRatio, devicePixelRatio);\n"
    "  bake.zooms.slice(0, Math.max(Math.ceil(Math.log2(size / bake.tile) - 0.2), 0) + 1).forEach(drawZoom);\n"
    "  drawNames();\n"
    "}\n"
    "function zoom(by, a = innerWidth / 2, b = innerHeight / 2) {\n"
    "  const next = Math.min(Math.max(size * by, bake.tile), bake.tile * 2 ** (deepest + 2));\n"
    "  x += (a - innerWidth / 2) * (1 / size - 1 / next);\n"
    "  y += (b - innerHeight / 2) * (1 / size - 1 / next);\n"
    "  size = next;\n"
    "  redraw();\n"
    "}\n"
    "canvas.onwheel = event => { event.preventDefault(); zoom(2 ** (-Math.sign(event.deltaY) / 3), event.clientX, event.clientY); };\n"
    "canvas.ondblclick = event => zoom(2, event.clientX, event.clientY);\n"
    "canvas.onpointermove = event => {\n"
    "  if (event.buttons) { x -= event.movementX / size; y -= event.movementY / size; redraw(); }\n"
    "};\n"
    "document.querySelectorAll('button').forEach((button, i) => button.onclick = () => zoom(i ? 0.5 : 2));\n"
    "onresize = redraw;\n"
    "redraw();\n"
    "</script>\n";
/* clang-format on */

/* So that no name can end the script. */
static void write_inside_script(Batch *batch, const char *json) {
    while (*json) {
        size_t plain = strcspn(json, "<");
        batch_write(batch, json, plain);
        batch_write(batch, "\\u003c", json[plain] ? 6 : 0);
        json += plain + (json[plain] != 0);
    }
}

/* Each as a share of zoom 0, rounded so that libm's last bits do not show. */
static char *places_json(const Bake *bake) {
    const TileGrid *finest = &bake->grids[bake->zooms - 1];
    double samples = ldexp(bake->side, bake->zooms - 1);
    cJSON *places = cJSON_CreateArray();
    for (int32_t i = 0, points; i < cuesta_feature_count(bake->world, "settlements"); i++) {
        const cuesta_point *spot = cuesta_feature_points(bake->world, "settlements", i, &points);
        double at[2] = {spot ? spot->x_m : 0, spot ? bake_plane_y(bake, spot->y_m) : 0};
        for (int axis = 0; axis < 2; axis++) {
            at[axis] = rint((at[axis] / finest->cell_m - finest->first_sample[axis] + 0.5) / samples * 1e8) / 1e8;
        }
        cJSON *place = cJSON_CreateObject();
        cJSON_AddStringToObject(place, "name", cuesta_feature_text(bake->world, "settlements", i, "name"));
        cJSON_AddNumberToObject(place, "population",
                                cuesta_feature_number(bake->world, "settlements", i, "population"));
        cJSON_AddItemToObject(place, "at", cJSON_CreateDoubleArray(at, 2));
        cJSON_AddItemToArray(places, place);
    }
    char *json = cJSON_PrintUnformatted(places);
    cJSON_Delete(places);
    return json;
}

void bake_add_page(const Bake *bake, Batch *batch) {
    char *places = places_json(bake);
    if (!places) {
        batch_fail(batch, "out of memory");
        return;
    }
    batch_write(batch, PAGE_START, sizeof PAGE_START - 1);
    write_inside_script(batch, bake->plan);
    batch_write(batch, ", ", 2);
    write_inside_script(batch, places);
    batch_write(batch, PAGE_END, sizeof PAGE_END - 1);
    free(places);
}
