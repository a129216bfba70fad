// The array kernels of include/cuesta/. None changes the arrays that it is given.
import { cuesta_travel_law, type Pointer } from "./api.js";
import type { Engine } from "./engine.js";
import { checkKeys, checkList, checkNumber, checkWhole, refuse } from "./error.js";
import type * as K from "./kernel-types.js";
import { RasterCall } from "./raster-call.js";
import { valueOf } from "./structs.js";
import type { CallOptions } from "./types.js";

function outlets(on: RasterCall, options: K.Outlets): number {
    checkKeys("the options", options, ["outlet"]);
    return on.mask("outlet", options.outlet);
}

function routingInputs(on: RasterCall, routing: K.Routing): [receiver: number, order: number] {
    return [on.input("receiver", routing?.receiver, Int32Array), on.input("order", routing?.order, Int32Array)];
}

function writeTravel(on: RasterCall, { law = "walking", cost_factor, ...travel }: K.Travel): Pointer<"cuesta_travel"> {
    const own = { law: valueOf("law", cuesta_travel_law, law), cost_factor: on.input("cost_factor", cost_factor) };
    return on.call.struct("cuesta_travel", "the way of travel", travel, own);
}

export class Kernels {
    readonly #engine: Engine;
    readonly #options?: CallOptions;

    /** @internal */
    constructor(engine: Engine, options?: CallOptions) {
        this.#engine = engine;
        this.#options = options;
    }

    #on<Result>(raster: K.Raster, work: (on: RasterCall) => Result): Result {
        return this.#engine.call((call) => work(new RasterCall(call, raster)), this.#options);
    }

    /** Raises every depression exactly to its brim. */
    fill(raster: K.Raster, elevation_m: K.Cells, options: K.Outlets = {}): K.Floats {
        return this.#on(raster, (on) =>
            on.floatsFrom("cuesta_fill", on.input("elevation_m", elevation_m), outlets(on, options)),
        );
    }

    /** Steepest descent to one of eight neighbours, with each depression drained over its lowest pass. */
    route(raster: K.Raster, elevation_m: K.Cells, options: K.Outlets = {}): K.Routing<K.Indices> {
        return this.#on(raster, (on) => {
            const [ground, receiver, order] = [on.input("elevation_m", elevation_m), on.output(), on.output()];
            on.run("cuesta_route", ground, outlets(on, options), receiver, order);
            return { receiver: on.indices(receiver), order: on.indices(order) };
        });
    }

    /** Sums area times `weight` over each cell and all upstream of it. Without a weight, that is drainage area in m2. */
    accumulate(raster: K.Raster, routing: K.Routing, weight?: K.Cells): K.Floats {
        return this.#on(raster, (on) =>
            on.floatsFrom("cuesta_accumulate", ...routingInputs(on, routing), on.input("weight", weight)),
        );
    }

    /** The outlet that each cell drains to. */
    watersheds(raster: K.Raster, routing: K.Routing): K.Indices {
        return this.#on(raster, (on) => {
            const [inputs, label] = [routingInputs(on, routing), on.output()];
            on.run("cuesta_label_watersheds", ...inputs, label);
            return on.indices(label);
        });
    }

    /** The ground after uplift and the cutting of rivers. */
    streamPower(raster: K.Raster, elevation_m: K.Cells, options: K.StreamPower = {}): K.Floats {
        const { steps = 1, outlet, uplift_factor, erodibility_factor, rain_factor, ...law } = options;
        if (checkWhole("steps", steps) < 1) refuse("steps must be at least 1");
        return this.#on(raster, (on) => {
            const [ground, exits] = [on.input("elevation_m", elevation_m), on.mask("outlet", outlet)];
            const struct = on.call.struct("cuesta_stream_power", "the law", law, {
                uplift_factor: on.input("uplift_factor", uplift_factor),
                erodibility_factor: on.input("erodibility_factor", erodibility_factor),
                rain_factor: on.input("rain_factor", rain_factor),
            });
            for (let step = 0; step < steps; step++) on.run("cuesta_stream_power_step", struct, exits, ground);
            return on.floats(ground);
        });
    }

    /** The ground after it has slid down every slope steeper than the angle. Each round moves it one cell at most. */
    talus(raster: K.Raster, elevation_m: K.Cells, angle_deg: number, rounds: number): K.Floats {
        return this.#on(raster, (on) => {
            const ground = on.input("elevation_m", elevation_m);
            on.run("cuesta_talus", checkNumber("angle_deg", angle_deg), checkWhole("rounds", rounds), ground);
            return on.floats(ground);
        });
    }

    /** The ground after raindrops have cut gullies and built fans. */
    droplets(raster: K.Raster, elevation_m: K.Cells, storm: K.Rainstorm = {}): K.Floats {
        return this.#on(raster, (on) => {
            const ground = on.input("elevation_m", elevation_m);
            on.run("cuesta_droplets", on.call.struct("cuesta_rainstorm", "the storm", storm), ground);
            return on.floats(ground);
        });
    }

    /** The aspect is the way that the ground faces, clockwise from north, or -1 where it is level. */
    slope(raster: K.Raster, elevation_m: K.Cells): { slope_deg: K.Floats; aspect_deg: K.Floats } {
        return this.#on(raster, (on) => {
            const [ground, slope, aspect] = [on.input("elevation_m", elevation_m), on.output(), on.output()];
            on.run("cuesta_slope", ground, slope, aspect);
            return { slope_deg: on.floats(slope), aspect_deg: on.floats(aspect) };
        });
    }

    /** A year's sunlight on each slope, as a multiple of that on level ground. */
    sunlight(raster: K.Raster, elevation_m: K.Cells, latitude_deg: number, axial_tilt_deg = 23.44): K.Floats {
        const angles = [
            checkNumber("latitude_deg", latitude_deg),
            checkNumber("axial_tilt_deg", axial_tilt_deg),
        ] as const;
        return this.#on(raster, (on) =>
            on.floatsFrom("cuesta_sunlight", on.input("elevation_m", elevation_m), ...angles),
        );
    }

    /** The topographic wetness index, ln(upslope metres / slope). */
    wetness(raster: K.Raster, elevation_m: K.Cells, drainage_area_m2: K.Cells): K.Floats {
        return this.#on(raster, (on) =>
            on.floatsFrom(
                "cuesta_wetness",
                on.input("elevation_m", elevation_m),
                on.input("drainage_area_m2", drainage_area_m2),
            ),
        );
    }

    /** Metres, to within 3%, to the nearest cell whose `source` is not 0; -1 if there is none. */
    distance(raster: K.Raster, source: K.Cells): K.Floats {
        return this.#on(raster, (on) => on.floatsFrom("cuesta_distance", on.mask("source", source)));
    }

    habitat(raster: K.Raster, elevation_m: K.Cells, drainage_area_m2: K.Cells, climate: K.Climate = {}): K.Habitat {
        const { cell_temperature_c, cell_precipitation_mm, water, rock, ...means } = climate;
        return this.#on(raster, (on) => {
            const inputs = [
                on.input("elevation_m", elevation_m),
                on.input("drainage_area_m2", drainage_area_m2),
            ] as const;
            const struct = on.call.struct("cuesta_habitat", "the climate", means, {
                cell_temperature_c: on.input("cell_temperature_c", cell_temperature_c),
                cell_precipitation_mm: on.input("cell_precipitation_mm", cell_precipitation_mm),
                water: on.input("water", water, Uint8Array),
                rock: on.input("rock", rock, Uint8Array),
            });
            const [biome, soil, depth, fertility] = [on.output(), on.output(), on.output(), on.output()];
            on.run("cuesta_classify_habitat", struct, ...inputs, biome, soil, depth, fertility);
            return {
                biome: on.codes(biome),
                soil: on.codes(soil),
                soil_depth_m: on.floats(depth),
                fertility: on.floats(fertility),
            };
        });
    }

    /** The cheapest way between two cells, or undefined if there is none. */
    findPath(
        raster: K.Raster,
        elevation_m: K.Cells,
        from: number,
        to: number,
        travel: K.Travel = {},
    ): K.Path | undefined {
        return this.#on(raster, (on) => {
            const { memory } = on.call;
            const [ground, cells, count, cost] = [
                on.input("elevation_m", elevation_m),
                on.output(),
                on.call.zeroed(4),
                on.call.zeroed(8),
            ];
            const ends = [checkWhole("from", from), checkWhole("to", to)] as const;
            on.run("cuesta_find_path", writeTravel(on, travel), ground, ...ends, cells, on.cells, count, cost);
            if (memory.int32(count) === 0) return undefined;
            return { cells: on.indices(cells, memory.int32(count)), cost: memory.data.getFloat64(cost, true) };
        });
    }

    /** The cost of reaching each cell from the nearest whose `start` is not 0; -1 where there is no way. */
    travelCosts(raster: K.Raster, elevation_m: K.Cells, start: K.Cells, travel: K.Travel = {}): K.Floats {
        return this.#on(raster, (on) =>
            on.floatsFrom(
                "cuesta_travel_costs",
                writeTravel(on, travel),
                on.input("elevation_m", elevation_m),
                on.mask("start", start),
            ),
        );
    }

    /** Desire paths: walks each trip in turn over the ground as those before left it. 0 is untrodden and 1 bare. */
    wearPaths(
        raster: K.Raster,
        elevation_m: K.Cells,
        trips: [from: number, to: number][],
        options: K.Trampling = {},
    ): K.Floats {
        const { ease, footfall, regrowth, wear, ...travel } = options;
        const ends = checkList("trips", trips)
            .flat()
            .map((cell) => checkWhole("a trip's cell", cell));
        return this.#on(raster, (on) => {
            const [ground, worn] = [on.input("elevation_m", elevation_m), on.input("wear", wear) || on.output()];
            const trampling = on.call.struct("cuesta_trampling", "the trampling", { ease, footfall, regrowth });
            const pairs = on.call.array("the list of trips' ends", Int32Array, ends, 2 * trips.length);
            on.run("cuesta_wear_paths", writeTravel(on, travel), trampling, ground, pairs, trips.length, worn);
            return on.floats(worn);
        });
    }

    /** Caverns by cellular automaton: 1 for floor and 0 for rock. All the floor is joined. */
    caverns({ fixed, ...options }: K.Caverns): K.Codes {
        const tiles = Math.max(checkWhole("width", options.width) * checkWhole("height", options.height), 0);
        return this.#engine.call((call) => {
            const signs = fixed ? call.array("fixed", Int8Array, Int8Array.from(fixed, Math.sign), tiles) : 0;
            const [struct, open] = [
                call.struct("cuesta_cavern_options", "the caverns", options, { fixed: signs }),
                call.zeroed(tiles),
            ];
            call.run("cuesta_carve_caverns", struct, open, this.#engine.host);
            return call.memory.copy(Uint8Array<ArrayBuffer>, open, tiles);
        }, this.#options);
    }
}
