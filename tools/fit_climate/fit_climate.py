#!/usr/bin/python3
"""Fit src/climate/constants.def to the observed Earth by bounded Levenberg-Marquardt, and rewrite its values.

DATA holds elevation_m.tif, koppen.tif, koppen_legend.csv, temp_c_monthly.tif and precip_mm_monthly.tif, each 720 x 360
from 180 W and 90 N. The last 10 degrees of longitude in every 40 are held out of the fit, and scored apart.
Needs a C compiler, NumPy, SciPy and GDAL.
"""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from earth import Earth, score
from misfit import Misfit
from model import MAP_COLS, ROOT, Cells, Floats, Model
from scipy import optimize  # type: ignore[import]

CONSTANTS = ROOT / "src/climate/constants.def"
ENTRY = re.compile(r"^CONSTANT\((\w+), (\S+)f, (\S+), (\S+)\)", re.MULTILINE)
RELIEF_CONSTANTS = ("windward_gain", "shadow_per_km", "height_gain_per_km")  # the lattice does not feel these
NUDGES = 250  # in a constant's range
STRIDES, DAMPINGS = 3, (0.01, 0.05, 0.3, 3)
EASING_STEPS = 4  # classes have no slope far from their thresholds, so they count in full only after these
FOLDS, BAND_DEG = 4, 10


@dataclass
class Fit:
    earth: Earth
    model: Model
    names: list[str]
    least: Floats
    most: Floats
    class_weight: float

    def slopes(self, misfit: Misfit, values: Floats) -> Floats:
        """Of each residual, across the range of each constant."""
        relief = self.model.run(values, misfit.cells).relief
        now = misfit(values, relief)
        slopes = np.empty((len(values), len(now)), np.float32)
        for index, nudge in enumerate(np.diag((self.most - self.least) / NUDGES)):
            moves_relief = self.names[index].endswith(RELIEF_CONSTANTS)
            slopes[index] = (misfit(values + nudge, None if moves_relief else relief) - now) * NUDGES
        return slopes

    def improve(self, misfit: Misfit, values: Floats) -> tuple[Floats, float]:
        """Slopes cost most of the time, so they serve for several strides, each with the damping that does best."""
        span, slopes, now = self.most - self.least, self.slopes(misfit, values), misfit(values)
        normal = (slopes @ slopes.T).astype(float)
        for _ in range(STRIDES):
            downhill = -(slopes @ now).astype(float)
            room = ((self.least - values) / span, (self.most - values) / span)
            tries = [(values, now)]
            for damping in DAMPINGS:
                root = np.linalg.cholesky(normal + damping * np.eye(len(values))).T
                step = optimize.lsq_linear(root, np.linalg.solve(root.T, downhill), room, "bvls").x.astype(np.float32)
                attempt = np.clip(values + step * span, self.least, self.most)
                tries.append((attempt, misfit(attempt)))
            values, now = min(tries, key=lambda tried: float(tried[1] @ tried[1]))
        return values, float(now @ now)

    def run(self, start: Floats | None, land: Cells, steps: int) -> Floats:
        """With no `start`, it begins in the middle of the bounds."""
        values = (self.least + self.most) / 2 if start is None else np.clip(start, self.least, self.most)
        for step in range(steps):
            class_weight = self.class_weight * (min((step + 1) / EASING_STEPS, 1) if start is None else 1)
            values, cost = self.improve(Misfit(self.earth, self.model, land, class_weight, step), values)
            print(f"{step}: misfit {cost:.4f}", flush=True)
        return values

    def report(self, values: Floats, land: Cells) -> str:
        result = self.model.run(values, land)
        return score(self.earth, land, result.temperature_c, result.rain_mm)


def save(values: dict[str, float]) -> None:
    def entry(found: re.Match[str]) -> str:
        value = float(f"{values.get(found[1], float(found[2])):.4g}")
        return f"CONSTANT({found[1]}, {value}f, {found[3]}, {found[4]})"

    draft = CONSTANTS.with_suffix(".new")  # a build never sees half a file
    draft.write_text(ENTRY.sub(entry, CONSTANTS.read_text()))
    draft.replace(CONSTANTS)


def fold_of(cells: Cells) -> Cells:
    """Bands of longitude are dealt out in turn."""
    return cells % MAP_COLS * 360 // MAP_COLS // BAND_DEG % FOLDS


def cross_validate(fit: Fit, land: Cells, steps: int) -> str:
    """The score of all the land, each part by constants that were fitted afresh to the rest."""
    temperature_c, rain_mm = np.empty((2, 12, len(land)), np.float32)
    for fold in range(FOLDS):
        held = fold_of(land) == fold
        values = fit.run(None, land[~held], steps)
        print(f"fold {fold}, held out: {fit.report(values, land[held])}", flush=True)
        result = fit.model.run(values, land[held])
        temperature_c[:, held], rain_mm[:, held] = result.temperature_c, result.rain_mm
    return score(fit.earth, land, temperature_c, rain_mm)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--steps", type=int, default=8, help="0 only scores the present values")
    parser.add_argument("--class-weight", type=float, default=2.2, help="of classes against temperature and rain")
    parser.add_argument("--afresh", action="store_true", help="start from the middle of the bounds")
    parser.add_argument("--cross-validate", action="store_true", help="hold out each band in turn, and save nothing")
    options = parser.parse_args()
    entries = ENTRY.findall(CONSTANTS.read_text())
    values, least, most = np.array([entry[1:] for entry in entries], np.float32).T
    earth = Earth(options.data)
    fit = Fit(earth, Model(earth.elevation_m), [entry[0] for entry in entries], least, most, options.class_weight)
    land = np.flatnonzero(earth.land)
    if options.cross_validate:
        print(f"all, held out: {cross_validate(fit, land, options.steps)}")
        return
    held = fold_of(land) == FOLDS - 1
    values = fit.run(None if options.afresh else values, land[~held], options.steps)
    save(dict(zip(fit.names, values.tolist(), strict=True)))
    for name, cells in (("fitted", land[~held]), ("held out", land[held]), ("all", land)):
        print(f"{name}: {fit.report(values, cells)}")


if __name__ == "__main__":
    main()
