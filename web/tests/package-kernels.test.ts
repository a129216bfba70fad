// The kernels' own laws are tested in C. These check that each argument reaches its place.
import { kernels } from "cuesta";
import { expect, test } from "vitest";

const kernel = await kernels();
const raster = { width: 24, height: 16, cell_m: 10 };
const cell = (col: number, row: number) => row * raster.width + col;
const field = (value: (col: number, row: number) => number) =>
    Float32Array.from({ length: 24 * 16 }, (_, i) => value(i % 24, Math.floor(i / 24)));
const sum = (values: Float32Array) => values.reduce((total, value) => total + value, 0);

/** Rises eastward at 1 in 10. */
const ramp = field((col) => col);
const pitted = field((col, row) => (col === 9 && row === 8 ? -5 : col));

test("flow", () => {
    expect(kernel.fill(raster, pitted)[cell(9, 8)]).toBe(8);
    expect(kernel.fill(raster, pitted, { outlet: field((col, row) => (col === 9 && row === 8 ? 256 : 0)) })).toEqual(
        pitted,
    );
    const routing = kernel.route(raster, ramp);
    expect(routing.receiver[cell(5, 5)]).toBe(cell(4, 5));
    expect(kernel.accumulate(raster, routing)[cell(1, 5)]).toBe(22 * 100);
    expect(
        kernel.accumulate(
            { ...raster, row_m: 20 },
            routing,
            field(() => 3),
        )[cell(1, 5)],
    ).toBe(22 * 600);
    expect(kernel.watersheds(raster, routing)[cell(20, 5)]).toBe(cell(0, 5));
});

test("erosion, which leaves its input alone", () => {
    const lifted = kernel.streamPower(raster, ramp, {
        years: 100,
        steps: 2,
        uplift_m_per_yr: 0.01,
        erodibility_factor: field(() => 0),
        uplift_factor: field(() => 2),
    });
    expect(lifted[cell(5, 5)]).toBeCloseTo(9, 4);
    expect(kernel.streamPower(raster, ramp, { uplift_m_per_yr: 0 })[cell(5, 5)]).toBeLessThan(ramp[cell(5, 5)]);
    const slid = kernel.talus(raster, pitted, 30, 20);
    expect(slid[cell(9, 8)]).toBeGreaterThan(0);
    expect(sum(slid)).toBeCloseTo(sum(pitted), 1);
    expect(kernel.droplets(raster, ramp, { seed: 2 })).toEqual(kernel.droplets(raster, ramp, { seed: 2n }));
    expect(kernel.droplets(raster, ramp, { seed: 2 })).not.toEqual(
        kernel.droplets(raster, ramp, { seed: 2n ** 40n + 2n }),
    );
    expect(ramp).toEqual(field((col) => col));
});

test("habitat", () => {
    const { slope_deg, aspect_deg } = kernel.slope(raster, ramp);
    expect(slope_deg[cell(5, 5)]).toBeCloseTo((Math.atan(0.1) * 180) / Math.PI, 2);
    expect(aspect_deg[cell(5, 5)]).toBeCloseTo(270, 2);
    const facingNorth = field((_, row) => 4 * row);
    expect(kernel.sunlight(raster, facingNorth, 50)[cell(5, 5)]).toBeLessThan(1);
    expect(kernel.sunlight(raster, facingNorth, -50)[cell(5, 5)]).toBeGreaterThan(1);
    const area = kernel.accumulate(raster, kernel.route(raster, ramp));
    const wetness = kernel.wetness(raster, ramp, area);
    expect(wetness[cell(2, 5)]).toBeGreaterThan(wetness[cell(20, 5)]);
    expect(
        kernel.distance(
            raster,
            field((col) => Number(col === 0)),
        )[cell(7, 5)],
    ).toBeCloseTo(70, 3);
    const dry = kernel.habitat(raster, ramp, area, { precipitation_mm: 30 });
    expect(dry.biome).not.toEqual(kernel.habitat(raster, ramp, area).biome);
    expect(dry.biome).toEqual(kernel.habitat(raster, ramp, area, { cell_precipitation_mm: field(() => 30) }).biome);
});

test("paths", () => {
    const [from, to] = [cell(3, 2), cell(3, 12)];
    const path = kernel.findPath(raster, ramp, from, to, { law: "capped_grade" })!;
    expect([path.cells[0], path.cells.at(-1)]).toEqual([from, to]);
    expect(path.cost).toBeCloseTo(100, 0);
    expect(
        kernel.findPath(raster, ramp, from, to, { cost_factor: field((_, row) => Number(row !== 7)) }),
    ).toBeUndefined();
    expect(
        kernel.travelCosts(
            raster,
            ramp,
            field((col, row) => Number(cell(col, row) === from)),
            { law: "capped_grade" },
        )[to],
    ).toBeCloseTo(100, 0);
    const once = kernel.wearPaths(raster, ramp, [[from, to]], { footfall: 0.5, regrowth: 0 });
    expect(once[to]).toBeCloseTo(0.5, 3);
    expect(kernel.wearPaths(raster, ramp, [[from, to]], { footfall: 0.5, regrowth: 0, wear: once })[to]).toBeCloseTo(
        0.75,
        3,
    );
});

test("caverns", () => {
    const open = kernel.caverns({
        width: 24,
        height: 16,
        seed: 3,
        fixed: field((col, row) => (col === 0 && row === 8 ? 0.5 : 0)),
    });
    expect([open[cell(0, 8)], open[cell(0, 7)]]).toEqual([1, 0]);
    expect(open).not.toEqual(kernel.caverns({ width: 24, height: 16, seed: 4 }));
});

test("bad arguments name their fault", () => {
    expect(() => kernel.fill(raster, new Float32Array(5))).toThrow("elevation_m has 5 values and must have 384");
    expect(() =>
        kernel.fill(
            raster,
            field(() => NaN),
        ),
    ).toThrow("elevation_m");
    expect(() => kernel.fill({ ...raster, cell_m: 0 }, ramp)).toThrow("cell");
    expect(() => kernel.accumulate(raster, { receiver: field(() => 999), order: field(cell) })).toThrow("receiver");
    expect(() => kernel.streamPower(raster, ramp, { year: 1 } as object)).toThrow('unknown key "year"');
});
