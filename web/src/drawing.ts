// Copies a drawing out of the library.
import type { Engine } from "./engine.js";
import type { Drawing, Label, LegendEntry, Shape } from "./types.js";

type RawShape = Omit<Label, "kind" | "points"> & Record<"kind" | "point_count" | "points" | "font", number>;
type RawEntry = Omit<Required<LegendEntry>, "swatch"> & { swatch: number };

const SERIF = 1,
    ITALIC = 2,
    BOLD = 4;
const SWATCHES = ["area", "line", "dashes", "spot"] as const;
const KINDS = ["line", "polygon", "label"] as const;

function toShape(raw: RawShape, points: Float32Array): Shape {
    const { fill, stroke, stroke_width, dash, font } = raw;
    const kind = KINDS[raw.kind];
    if (kind !== "label") return { kind, points, fill, stroke, stroke_width, dash };
    const { text, font_size, anchor, letter_spacing, max_width } = raw;
    const face = { serif: (font & SERIF) !== 0, italic: (font & ITALIC) !== 0, bold: (font & BOLD) !== 0 };
    return {
        kind,
        points,
        fill,
        stroke,
        stroke_width,
        dash,
        text,
        font_size,
        anchor,
        ...face,
        letter_spacing,
        max_width,
    };
}

/** All the shapes' points share one buffer, which a worker can hand over without copying. */
export function readDrawing(engine: Engine, handle: number): Drawing {
    const { c, memory } = engine;
    const rawShapes = engine.rows<RawShape>("cuesta_shape", (index) => c.cuesta_drawing_shape_at(handle, index));
    const allPoints = new Float32Array(rawShapes.reduce((sum, raw) => sum + 2 * raw.point_count, 0));
    let used = 0;
    const shapes = rawShapes.map((raw) => {
        const points = allPoints.subarray(used, (used += 2 * raw.point_count));
        points.set(memory.view(Float32Array, raw.points, points.length));
        return toShape(raw, points);
    });
    const legend = engine
        .rows<RawEntry>("cuesta_legend_entry", (index) => c.cuesta_drawing_legend_at(handle, index))
        .map(({ name, value, swatch, ...rest }) => ({
            ...(name ? { name } : { value }),
            ...rest,
            swatch: SWATCHES[swatch],
        }));
    return engine.call((call) => {
        const size = call.zeroed(8);
        const address = c.cuesta_drawing_pixels(handle, size, size + 4);
        const [width, height] = [memory.int32(size), memory.int32(size + 4)];
        return {
            width,
            height,
            pixels: memory.copy(Uint8ClampedArray<ArrayBuffer>, address, 4 * width * height),
            shapes,
            legend,
            legend_title: memory.text(c.cuesta_drawing_legend_title(handle)),
        };
    });
}
