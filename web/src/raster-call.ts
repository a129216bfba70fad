// A call on a raster, all of whose arrays have one value a cell.
import type { Pointer } from "./api.js";
import type { Call } from "./engine.js";
import { checkWhole, refuse } from "./error.js";
import type { Cells, Codes, Floats, Indices, Raster } from "./kernel-types.js";
import type { ArrayType } from "./memory.js";
import type { AfterRaster, FunctionName } from "./signatures.js";

export class RasterCall {
    readonly cells: number;
    readonly #raster: Pointer<"cuesta_raster">;

    constructor(
        readonly call: Call,
        raster: Raster,
    ) {
        if (raster?.cell_m == null) refuse("the raster must be { width, height, cell_m }");
        const { width, height, cell_m, row_m = cell_m, shape = "flat" } = raster;
        if (shape !== "flat" && shape !== "globe") refuse('the shape of a raster must be "flat" or "globe"');
        this.cells = checkWhole("width", width) * checkWhole("height", height);
        this.#raster = call.struct("cuesta_raster", "the raster", {
            width,
            height,
            cell_m,
            row_m,
            is_globe: shape === "globe",
        });
    }

    /** Copies an array in. One that is absent gives NULL, which the library refuses where it needs the array. */
    input(what: string, values: Cells | undefined, type: ArrayType = Float32Array): number {
        return values == null ? 0 : this.call.array(what, type, values, this.cells);
    }

    /** The same, for an array in which only "not 0" matters. */
    mask(what: string, values: Cells | undefined): number {
        const isWide = values?.length === this.cells && !(values instanceof Uint8Array);
        return this.input(
            what,
            isWide ? Uint8Array.from(values, (value) => Number(Boolean(value))) : values,
            Uint8Array,
        );
    }

    /** Room for any result. */
    output(): number {
        return this.call.zeroed(4 * Math.max(this.cells, 0));
    }

    /** Calls a kernel that takes the raster first and the host last. */
    run<Name extends FunctionName>(name: Name, ...values: AfterRaster<Name>): void {
        this.call.invoke(name, [this.#raster, ...values, this.call.engine.host]);
    }

    /** The same, for one whose last array is its result. */
    floatsFrom<Name extends FunctionName>(name: Name, ...values: AfterRaster<Name, [Pointer<"float">]>): Floats {
        const result = this.output();
        this.call.invoke(name, [this.#raster, ...values, result, this.call.engine.host]);
        return this.floats(result);
    }

    floats(address: number): Floats {
        return this.call.memory.copy(Float32Array<ArrayBuffer>, address, this.cells);
    }

    indices(address: number, count = this.cells): Indices {
        return this.call.memory.copy(Int32Array<ArrayBuffer>, address, count);
    }

    codes(address: number): Codes {
        return this.call.memory.copy(Uint8Array<ArrayBuffer>, address, this.cells);
    }
}
