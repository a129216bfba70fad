"""The library's own climate code, compiled afresh for this machine."""

import ctypes
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Cells = NDArray[np.intp]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MAP_COLS, LATTICE_ROWS, LATTICE_COLS, SLICE_COLS = 720, 72, 144, 8
# Members of ClimateCell
SEA_LEVEL_C, RAIN_MM, WIND_EAST, WIND_NORTH, SEA_C, WARMEST_C, COLDEST_C, SUMMER_RAIN = 24, 25, 27, 28, 31, 34, 35, 38
FLAGS = "-std=c11 -O3 -march=native -ffp-contract=off -fno-math-errno -fno-trapping-math -DCUESTA_CONTRACTION_IS_OFF"


@dataclass
class Result:
    temperature_c: Floats  # month, point
    rain_mm: Floats
    coarse: Floats  # row, column, member of ClimateCell
    relief: Floats  # what relief adds to each point's temperature, and its factor on the rain


class Run(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int32) for name in ("width", "points", "keeps_relief")),
        *((name, ctypes.c_void_p) for name in ("constants", "land_m", "land", "cells", "coarse")),
        *((name, ctypes.c_void_p) for name in ("temperature", "rain", "relief_c", "relief_gain", "years")),
    )


def check(status: int) -> None:
    if status:
        raise MemoryError("the climate model failed")


class Model:
    def __init__(self, elevation_m: Floats) -> None:
        sources = [HERE / "model.c", *ROOT.glob("src/base/*.c"), *ROOT.glob("src/climate/*.c")]
        sources += (path for path in ROOT.glob("src/import/*.c") if path.stem != "wear")
        with tempfile.TemporaryDirectory() as folder:
            command = [
                "cc",
                *FLAGS.split(),
                "-fPIC",
                "-fno-semantic-interposition",
                f"-I{ROOT}/src",
                f"-I{ROOT}/include",
            ]
            for source in sources:  # one at a time, which a compiler cache can keep
                subprocess.run(
                    [*command, "-c", source, "-o", f"{folder}/{source.parent.name}_{source.stem}.o"], check=True
                )
            subprocess.run(["cc", "-shared", *Path(folder).glob("*.o"), "-lm", "-o", f"{folder}/model.so"], check=True)
            self.library = ctypes.CDLL(f"{folder}/model.so")
        sea = np.empty(elevation_m.size, np.uint8)
        check(self.library.fit_find_sea(MAP_COLS, elevation_m.ctypes, sea.ctypes))
        self.land_m, self.land = np.maximum(elevation_m, np.float32(0)), (sea == 0).astype(np.float32)
        self.annual = np.zeros((2, elevation_m.size), np.float32)

    def run(self, constants: Floats, cells: Cells, relief: Floats | None = None) -> Result:
        """Given the `relief` of an earlier result for the same cells, it solves only the lattice."""
        coarse = np.empty((LATTICE_ROWS, LATTICE_COLS, self.library.fit_cell_floats()), np.float32)
        years = np.empty((len(cells), 24), np.float32)
        effects = np.empty((2, len(cells)), np.float32) if relief is None else relief
        arrays = [
            constants.copy(),
            self.land_m,
            self.land,
            cells.astype(np.int32),
            coarse,
            *self.annual,
            *effects,
            years,
        ]
        run = Run(MAP_COLS, len(cells), relief is not None, *(array.ctypes.data for array in arrays))
        check(self.library.fit_run(ctypes.byref(run)))
        months = np.ascontiguousarray(years.T)
        return Result(months[:12], months[12:], coarse, effects)

    def open_ocean(self, constants: Floats) -> Floats:
        """The climate of a planet with no land: row, member of ClimateCell."""
        cells = np.empty((LATTICE_ROWS, SLICE_COLS, self.library.fit_cell_floats()), np.float32)
        check(self.library.fit_open_ocean(constants.copy().ctypes, cells.ctypes))
        return cells[:, 0]
