"""A map's cell, latitude and shape in any coordinate system, and again after a round through our own GeoTIFF."""

import math
import unittest

import numpy as np
from osgeo import gdal
from raster_files import NORTH_UP, UTM, ImportTest, around, dataset, hill_m

HILL_M = hill_m()
MARS_M = 3396190


def planet_m(longitudes: np.ndarray, latitudes: np.ndarray) -> np.ndarray:
    east, north = np.meshgrid(np.radians(longitudes), np.radians(latitudes))
    return (2000 * np.cos(north) * np.sin(east + 1) + 900 * np.sin(north)).astype(np.float32)


class Places(ImportTest):
    def test_projections(self) -> None:
        for system, longitude, latitude, cell_m, row_m in (
            ("EPSG:3031", 166, -78, 100, 100),
            ("EPSG:3413", -40, 72, 100, 100),
            ("EPSG:2056", 7.7, 46, 100, 100),
            ("EPSG:2193", 170, -43.6, 100, 100),
            ("EPSG:3857", 10, 60, 50, 50),
            (f"+proj=eqc +R={MARS_M}", 137, -60, 50, 100),
            ("+proj=stere +lat_0=-90 +R=1737400", 0, -90, 100, 100),
        ):
            with self.subTest(system):
                name = self.save("a.tif", dataset(HILL_M, system, around(system, longitude, latitude, 100)))
                self.assert_place(self.make("import", name), cell_m, latitude, row_m)

    def test_degrees_on_the_moon_and_grads_in_france(self) -> None:
        name = self.save("moon.tif", dataset(HILL_M, "+proj=longlat +R=1737400", (200, 0.01, 0, 60.1, 0, -0.01)))
        self.assert_place(self.make("import", name), 151.617, 60, 303.234)
        name = self.save("grads.tif", dataset(HILL_M, "EPSG:27572", (6e5, 50, 0, 2200500, 0, -50)))
        self.assert_place(self.make("import", name), 50, 46.8)

    def test_another_size_keeps_the_ground_and_its_place(self) -> None:
        name = self.save("a.tif", dataset(HILL_M, UTM, (500000, 30, 0, 5500000, 0, -30)))
        height, width = HILL_M.shape
        self.make("import", name, "--size", 3 * (width - 1) + 1)
        np.testing.assert_allclose(self.layer("elevation")[::3, ::3], HILL_M, atol=0.01)
        self.make("export", "out", "--format", "geotiff", "--out", "gis")
        resampled = gdal.Open(str(self.folder / "gis/elevation.tif"))
        self.assertEqual(resampled.RasterYSize, 3 * (height - 1) + 1)
        np.testing.assert_allclose(resampled.GetGeoTransform(), (500010, 10, 0, 5499990, 0, -10), atol=1e-6)

    def test_any_way_round(self) -> None:
        west, north, east, south = 500000, 5500000, 500720, 5499600
        for values, transform in (
            (HILL_M[::-1], (west, 30, 0, south, 0, 20)),
            (HILL_M[:, ::-1], (east, -30, 0, north, 0, -20)),
            (HILL_M.T, (west, 0, 30, north, -20, 0)),
            (HILL_M[::-1].T, (west, 0, 30, south, 20, 0)),
        ):
            world = self.assert_imports([self.save("a.tif", dataset(values, UTM, transform))], HILL_M)
            self.assert_place(world, 30, 49.65, 20)
            self.assertEqual(self.exported().GetGeoTransform(), (west, 30, 0, north, 0, -20))
        along, across = 30 * math.cos(0.5), 30 * math.sin(0.5)
        name = self.save("turned.tif", dataset(HILL_M, UTM, (west, along, across, north, across, -along)))
        self.assert_place(self.assert_imports([name], HILL_M), 30, 49.65)
        self.assertIn("rotated by 28.6", self.messages)

    def test_globes_of_every_registration(self) -> None:
        centres = 90 - 7.5 * (np.arange(24) + 0.5)
        lines = 90 - 7.5 * np.arange(25)
        for west, cols, latitudes in ((-180, 49, lines), (0, 49, lines), (0, 48, lines), (3.75, 48, centres)):
            with self.subTest(west=west, cols=cols):
                heights_m = planet_m(west + 7.5 * np.arange(cols), latitudes)
                name = self.save(
                    "a.tif", dataset(heights_m, "EPSG:4326", (west - 3.75, 7.5, 0, latitudes[0] + 3.75, 0, -7.5))
                )
                first = west + (3.75 if cols == 49 else 0)
                world = self.assert_imports([name], planet_m(first + 7.5 * np.arange(48), centres), 10)
                self.assertEqual(world["shape"], "globe")
                self.assertEqual(self.exported().GetGeoTransform(), (first - 3.75, 7.5, 0, 90, 0, -7.5))
        name = self.save("a.png", dataset((planet_m(7.5 * np.arange(49), lines) + 3000).astype(np.uint16)), "PNG")
        self.assert_imports(
            [name, "--preset", "planet", "--range=-3000,62535"], planet_m(3.75 + 7.5 * np.arange(48), centres), 11
        )

    def test_a_globe_in_metres_has_its_own_size(self) -> None:
        cell_m = 2 * math.pi * MARS_M / 48
        heights_m = planet_m(7.5 * np.arange(48), 86.25 - 7.5 * np.arange(24))
        transform = (-24 * cell_m, cell_m, 0, 12 * cell_m, 0, -cell_m)
        world = self.assert_imports(
            [self.save("a.tif", dataset(heights_m, f"+proj=eqc +R={MARS_M}", transform))], heights_m
        )
        self.assertEqual(world["shape"], "globe")
        self.assertAlmostEqual(world["cell_m"], cell_m, 3)
        self.assert_comes_back(world)
        name = self.save("b.tif", dataset(heights_m, f"+proj=merc +R={MARS_M}", transform))
        self.assertEqual(self.make("import", name)["shape"], "flat")

    def exported(self, world: str = "out") -> gdal.Dataset:
        self.messages = self.run_cuesta("export", world, "--format", "geotiff", "--out", "gis").stderr
        return gdal.Open(str(self.folder / "gis/elevation.tif"))

    def assert_comes_back(self, world: dict, folder: str = "out") -> None:
        heights_m = self.layer("elevation", folder)
        self.exported(folder)
        again = self.make("import", "gis/elevation.tif", "--out", "again")
        np.testing.assert_array_equal(self.layer("elevation", "again"), heights_m)
        self.assertEqual(again["shape"], world["shape"])
        for key in ("cell_m", "row_m"):
            self.assertAlmostEqual(again.get(key, 0), world.get(key, 0), delta=1e-12 * world["cell_m"])
        self.assertEqual(again["settings"]["latitude_deg"], world["settings"]["latitude_deg"])

    def test_our_flat_worlds_come_back(self) -> None:
        world = self.make("generate", "--preset", "continent", "--size", "34x28", "--set", "latitude_deg=-62.5")
        self.assert_comes_back(world)
        self.assertNotIn("warning: the map spans", self.messages)
        gdal.Translate(
            str(self.folder / "cut.tif"),
            str(self.folder / "gis/elevation.tif"),
            srcWin=[2, 9, 20, 18],
            width=40,
            height=36,
        )
        self.assert_place(self.make("import", "cut.tif", "--out", "again"), world["cell_m"] / 2, -62.5)
        self.assert_comes_back(
            self.make("region", "out", "--at", "9e5,9e5", "--size", 17, "--cell", 70, "--out", "near"), "near"
        )

    def test_our_globes_come_back(self) -> None:
        self.assert_comes_back(self.make("generate", "--preset", "planet", "--size", 48, "--set", "extent_m=9e6"))
        y_m = 9e6 / (2 * math.pi) * math.asinh(math.tan(math.radians(50)))
        region = self.make("region", "out", "--at", f"1e6,{y_m - 800}", "--size", 17, "--cell", 100, "--out", "near")
        self.exported("near")
        self.assert_place(self.make("import", "gis/elevation.tif", "--out", "again"), region["ground_cell_m"], -50)

    def test_imported_maps_come_back(self) -> None:
        for system, step, options in (
            ("EPSG:2229+6360", 100, []),
            ("EPSG:4326", 0.001, []),
            ("EPSG:3413", 50, []),
            (UTM, 30, ["--cell", 7, "--set", "latitude_deg=3"]),
        ):
            with self.subTest(system):
                transform = around(
                    system.partition("+")[0], -118 if "+" in system else 15, 34 if "+" in system else 70, step
                )
                self.assert_comes_back(
                    self.make("import", self.save("a.tif", dataset(HILL_M, system, transform)), *options)
                )
                self.assertFalse(self.exported().GetSpatialRef().IsCompound())
                self.assertNotIn("warning", self.messages)

    def test_a_place_without_a_system_is_exported_with_a_warning(self) -> None:
        self.make("import", self.save("a.tif", dataset(HILL_M, None, NORTH_UP)))
        self.make("region", "out", "--at", "0,0", "--size", 17, "--cell", 10, "--out", "near")
        for world, kind in (("out", "geotiff"), ("out", "geojson"), ("near", "geotiff")):
            self.assertIn(
                "no coordinate system", self.run_cuesta("export", world, "--format", kind, "--out", "gis").stderr
            )


if __name__ == "__main__":
    unittest.main()
