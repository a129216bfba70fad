"""How far a set of constants is from the observed Earth, as residuals whose squares the fit lessens."""

import numpy as np
from earth import Earth, margins
from model import (
    COLDEST_C,
    HERE,
    RAIN_MM,
    SEA_C,
    SEA_LEVEL_C,
    SUMMER_RAIN,
    WARMEST_C,
    WIND_EAST,
    WIND_NORTH,
    Cells,
    Floats,
    Model,
)
from numpy.typing import NDArray
from scipy import ndimage, special  # type: ignore[import]

POINTS = 6000
OCEAN_WEIGHT, ISLAND_WEIGHT, RARE_WEIGHT, DROUGHT_WEIGHT = 0.5, 0.35, 2.0, 4.0


def features(temperature_c: Floats, rain_mm: Floats, class_weight: float) -> Floats:
    """What is compared at each place, scaled by how much it matters. Classes are soft, so they have slopes."""
    past = {name: special.expit(margin) for name, margin in margins(temperature_c, rain_mm).items()}
    dry = (1 - past["polar"]) * past["dry"]
    moist = 1 - past["polar"] - dry
    tropical, seasonal = moist * past["tropical"], moist * (1 - past["tropical"])
    groups = [past["polar"], dry, tropical, seasonal * past["snowy"], seasonal * (1 - past["snowy"])]
    kinds = [
        past["ice"],
        dry * past["desert"],
        dry * past["hot"],
        tropical * past["rainforest"],
        tropical * past["monsoon"],
        1.6 * seasonal * past["dry_summer"],
        *(seasonal * past[name] for name in ("dry_winter", "hot_summer", "long_summer")),
    ]
    seasons_c, seasons_mm = (months.reshape(6, 2, -1).mean(1) for months in (temperature_c, rain_mm))
    return np.vstack(
        [
            temperature_c.mean(0) / 3,
            seasons_c / 10,
            np.log(rain_mm.sum(0) + 50) * 1.3,
            np.log(seasons_mm + 10) * 0.28,
            np.sqrt(rain_mm) * 0.11,
            np.log(rain_mm.min(0) + 4) * 0.4,
            class_weight * np.array(groups),
            0.8 * class_weight * np.array(kinds),
        ]
    )


def has_dry_summer(earth: Earth, cells: Cells) -> NDArray[np.bool_]:
    return np.asarray(np.char.find(earth.koppen[cells], "s") == 1)


def is_rare(earth: Earth, cells: Cells) -> NDArray[np.bool_]:
    """Monsoons, dry summers and dry equators cover little land, and would be given up for a better fit elsewhere."""
    wettest_mm, total_mm = earth.rain_mm[:, cells].max(0), earth.rain_mm[:, cells].sum(0)
    has_monsoon = (wettest_mm > 400) | (wettest_mm > np.maximum(200, total_mm / 4))
    is_dry_equator = (total_mm < 500) & (earth.area[cells] > np.cos(np.radians(12)))
    return np.asarray(has_monsoon | has_dry_summer(earth, cells) | is_dry_equator)


def drought(rain_mm: Floats) -> Floats:
    """By the three driest months."""
    return np.asarray(DROUGHT_WEIGHT * np.log(np.sort(rain_mm, 0)[:3].mean(0) + 5))


def read_anchors(name: str) -> Floats:
    return np.loadtxt(HERE / name, np.float32, delimiter=",", skiprows=3).T


class Misfit:
    """At a fresh sample of `land`, which is a list of cells."""

    def __init__(self, earth: Earth, model: Model, land: Cells, class_weight: float, seed: int) -> None:
        swept = np.cumsum(earth.area[land])  # points evenly spread by area
        shares = (np.arange(POINTS) + np.random.default_rng(seed).random(POINTS)) / POINTS
        cells = land[np.searchsorted(swept, shares * swept[-1])]
        gauged = cells[earth.gauged[cells]]
        self.cells = np.concatenate([gauged, cells[~earth.gauged[cells] & (earth.koppen[cells] == "EF")]])
        self.model, self.class_weight, self.gauged = model, class_weight, len(gauged)
        self.target = features(earth.temperature_c[:, gauged], earth.rain_mm[:, gauged], class_weight)
        self.weights = np.where(is_rare(earth, gauged), np.float32(RARE_WEIGHT), np.float32(1))
        self.droughts = np.flatnonzero(has_dry_summer(earth, gauged))
        self.drought_target = drought(earth.rain_mm[:, gauged[self.droughts]])
        self.oceans, self.islands = read_anchors("ocean_anchors.csv"), read_anchors("island_anchors.csv")

    def at_sea(self, coarse: Floats) -> Floats:
        at = [(90 - self.oceans[0]) / 2.5 - 0.5, (self.oceans[1] + 180) / 2.5 - 0.5]
        members = (SEA_C, WIND_EAST, WIND_NORTH, RAIN_MM)
        found = np.array([ndimage.map_coordinates(coarse[..., member], at, order=1) for member in members])
        errors = np.vstack([found[:3] - self.oceans[2:5], 2 * np.log((found[3] + 100) / (self.oceans[5] + 100))])
        return np.ravel(OCEAN_WEIGHT * errors / self.oceans.shape[1] ** 0.5)

    def on_islands(self, rows: Floats) -> Floats:
        latitude_deg, mean_c, range_c, east_m_s, rain_mm, summer_rain = self.islands
        found = rows[np.rint((90 - latitude_deg) / 2.5 - 0.5).astype(int)].T
        errors = np.vstack(
            [
                3 * (found[SEA_LEVEL_C] - mean_c),
                (found[WARMEST_C] - found[COLDEST_C] - range_c) / 2,
                found[WIND_EAST] - east_m_s,
                8 * np.log((found[RAIN_MM] + 100) / (rain_mm + 100)),
                20 * (found[SUMMER_RAIN] - summer_rain),
            ]
        )
        return np.ravel(ISLAND_WEIGHT * errors / len(latitude_deg) ** 0.5)

    def __call__(self, constants: Floats, relief: Floats | None = None) -> Floats:
        result = self.model.run(constants, self.cells, relief)
        land = features(result.temperature_c[:, : self.gauged], result.rain_mm[:, : self.gauged], self.class_weight)
        ice = 2 * self.class_weight * special.expit(result.temperature_c[:, self.gauged :].max(0) / 1.5)
        droughts = drought(result.rain_mm[:, self.droughts]) - self.drought_target
        on_land = np.concatenate([(self.weights * (land - self.target)).ravel(), ice, droughts]) / POINTS**0.5
        islands = self.on_islands(self.model.open_ocean(constants))
        return np.concatenate([on_land, self.at_sea(result.coarse), islands], dtype=np.float32)
