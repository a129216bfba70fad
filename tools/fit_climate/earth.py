"""The observed Earth, and the Koppen classes that compare a model with it."""

import csv
from pathlib import Path

import numpy as np
from model import MAP_COLS, Cells, Floats
from numpy.typing import NDArray
from osgeo import gdal  # type: ignore[import]

Names = NDArray[np.str_]


class Earth:
    """Half-degree grids, flattened. Monthly ones have the month first."""

    def __init__(self, folder: Path) -> None:
        def read(name: str) -> Floats:
            values: Floats = gdal.Open(str(folder / f"{name}.tif")).ReadAsArray()
            return values.reshape(*values.shape[:-2], -1)

        with open(folder / "koppen_legend.csv", newline="") as legend:
            names = np.array([row["code"].replace("As", "Aw") for row in csv.DictReader(legend)])
        self.elevation_m = read("elevation_m").astype(np.float32)
        self.koppen = names[read("koppen").astype(int)]
        self.temperature_c, self.rain_mm = read("temp_c_monthly"), read("precip_mm_monthly")
        self.land = (self.koppen != "-") & (self.elevation_m > 0)
        self.gauged = self.land & (self.temperature_c.min(0) > -999) & (self.rain_mm.min(0) >= 0)
        self.area = np.repeat(np.cos(np.radians(np.linspace(89.75, -89.75, 360))), MAP_COLS)

    def cell_at(self, latitude_deg: float, longitude_deg: float) -> int:
        """The nearest with gauges."""
        cells = np.flatnonzero(self.gauged)
        down, across = cells // MAP_COLS - 2 * (89.75 - latitude_deg), cells % MAP_COLS - 2 * (longitude_deg + 179.75)
        return int(cells[np.argmin(np.hypot(down, across))])


def margins(temperature_c: Floats, rain_mm: Floats) -> dict[str, Floats]:
    """How far each place is past each of Koppen's thresholds (Kottek et al. 2006), in units of a near miss."""

    def halves(values: Floats) -> tuple[Floats, Floats]:
        middle, ends = values[3:9], values[[0, 1, 2, 9, 10, 11]]
        return np.where(northern, middle, ends), np.where(northern, ends, middle)

    mean_c, total_mm = temperature_c.mean(0), rain_mm.sum(0) + 1e-3
    northern = temperature_c[3:9].mean(0) >= mean_c
    summer, winter = halves(rain_mm + 1e-3)
    share = summer.sum(0) / total_mm
    season_mm = 140 * (np.clip((share - 1 / 3) * 20 + 0.5, 0, 1) + np.clip((share - 2 / 3) * 20 + 0.5, 0, 1))
    aridity = np.log(np.maximum(20 * mean_c + season_mm, 1) / total_mm)
    coldest_c, warmest_c, driest_mm = temperature_c.min(0), temperature_c.max(0), rain_mm.min(0)
    dry_summer = np.minimum(np.log(winter.max(0) / summer.min(0) / 3), np.log(40 / summer.min(0)))
    return {
        "polar": (10 - warmest_c) / 1.2,
        "ice": -warmest_c / 1.5,
        "dry": aridity / 0.2,
        "desert": (aridity - np.log(2)) / 0.2,
        "hot": (mean_c - 18) / 1.2,
        "tropical": (coldest_c - 18) / 1.2,
        "snowy": (-3 - coldest_c) / 1.5,
        "rainforest": (driest_mm - 60) / 15,
        "monsoon": (total_mm / 25 + driest_mm - 100) / 15,
        "dry_summer": np.minimum(dry_summer, np.log(winter.min(0) / summer.min(0))) / 0.25,
        "dry_winter": np.minimum(np.log(summer.max(0) / winter.min(0) / 10), np.log(summer.min(0) / winter.min(0)))
        / 0.3,
        "hot_summer": (warmest_c - 22) / 1.2,
        "long_summer": np.sort(temperature_c, 0)[8] - 10,
        "bitter": (-38 - coldest_c) / 2,
    }


def koppen(temperature_c: Floats, rain_mm: Floats) -> Names:
    past = {name: margin > 0 for name, margin in margins(temperature_c, rain_mm).items()}

    def pick(default: str | Names, **choices: str | Names) -> Names:
        return np.select([past[name] for name in choices], list(choices.values()), default)

    add = np.char.add
    temperate = add(
        add(pick("C", snowy="D"), pick("f", dry_summer="s", dry_winter="w")),
        pick("c", hot_summer="a", long_summer="b", bitter="d"),
    )
    return pick(
        temperate,
        ice="EF",
        polar="ET",
        dry=add(pick("BS", desert="BW"), pick("k", hot="h")),
        tropical=pick("Aw", rainforest="Af", monsoon="Am"),
    )


def score(earth: Earth, cells: Cells, temperature_c: Floats, rain_mm: Floats) -> str:
    """Of the months of some cells of land."""
    classes, truth, area = koppen(temperature_c, rain_mm), earth.koppen[cells], earth.area[cells]
    gauged = earth.gauged[cells]
    error_c = (temperature_c - earth.temperature_c[:, cells]).mean(0)[gauged]
    logs = [np.log(mm.sum(0)[gauged] + 50) for mm in (rain_mm, earth.rain_mm[:, cells])]
    rain = np.cov(logs[0], logs[1], aweights=area[gauged])
    return (
        f"group {np.average(classes.astype('U1') == truth.astype('U1'), weights=area):.3f}, "
        f"class {np.average(classes == truth, weights=area):.3f}, "
        f"temperature {np.sqrt(np.average(error_c**2, weights=area[gauged])):.2f} C, "
        f"rain {rain[0, 1] / np.sqrt(rain[0, 0] * rain[1, 1]):.3f}"
    )
