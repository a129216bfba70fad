"""Which part of a heightmap or a sketch is sea."""

import unittest

import numpy as np
from raster_files import NORTH_UP, UTM, ImportTest, dataset, hill_m

SEA = 1
HILL_M = hill_m(33, 33)
ISLE = HILL_M > 300
GREEN, BROWN, SAND, RED = (34, 177, 76), (139, 90, 43), (238, 214, 175), (237, 28, 36)
BLUE, NAVY, PALE, WHITE, BLACK = (0, 162, 232), (10, 20, 110), (170, 211, 223), (255, 255, 255), (0, 0, 0)


class Coasts(ImportTest):
    def test_a_polder_stays_dry_once_the_sea_is_named(self) -> None:
        heights_m = -1 - HILL_M / 300
        heights_m[:, :8], heights_m[:, 8:10] = -5, 6
        name = self.save("polder.tif", dataset(heights_m, UTM, NORTH_UP))
        self.make("import", name)
        for words in ("69.7% of the map", "24.2% of the map at 0,0", "--sea X,Y"):
            self.assertIn(words, self.messages)
        self.assert_imports([name, "--sea", "90,400"], heights_m)
        self.assertNotIn("for sea", self.messages)
        np.testing.assert_array_equal(self.layer("water") == SEA, heights_m == -5)
        self.make("import", name, "--sea", "90,400", "--sea", "900,0")
        np.testing.assert_array_equal(self.layer("water") == SEA, heights_m < 0)
        self.assert_refused(1, ["import", name, "--sea", "250,0"], "above 0 m")
        self.assert_refused(1, ["import", name, "--sea", "0,5000"], "off the map")

    def test_the_sea_can_stand_at_a_grey_or_a_height(self) -> None:
        name = self.save("a.png", dataset((HILL_M // 2).astype(np.uint8)), "PNG")
        self.make("import", name)
        self.assertIn("--sea-level", self.messages)
        self.make("import", name, "--sea-level", 150)
        np.testing.assert_array_equal(self.layer("water") == SEA, HILL_M // 2 <= 150)
        self.assert_refused(2, ["import", name, "--sea-level", 300], "255")
        self.assert_imports([self.save("a.tif", dataset(HILL_M, UTM, NORTH_UP)), "--sea-level", 300], HILL_M - 300)

    def sketch(self, seas: list[tuple], lands: list[tuple], driver: str = "PNG") -> str:
        stripes = np.arange(33)[:, None] // 6 + np.zeros(33, int)
        colours = np.where(ISLE[..., None], np.array(lands)[stripes % len(lands)], np.array(seas)[stripes % len(seas)])
        return self.save(f"sketch.{driver}", dataset(np.moveaxis(colours, 2, 0).astype(np.uint8)), driver)

    def test_the_bluer_colour_is_the_sea(self) -> None:
        for seas, lands, driver in (
            ([BLUE], [GREEN], "PNG"),
            ([PALE], [BLACK], "BMP"),
            ([WHITE], [GREEN, SAND], "PNG"),
            ([NAVY, PALE], [GREEN, BROWN, WHITE], "PNG"),
            ([BLACK], [WHITE, RED], "PNG"),
            ([BLACK], [RED], "GTiff"),
            ([NAVY], [PALE], "PNG"),
        ):
            with self.subTest(seas=seas, lands=lands):
                self.make("generate", "--land", self.sketch(seas, lands, driver), "--size", 33)
                np.testing.assert_array_equal(self.layer("elevation") > 0, ISLE)

    def test_a_sketch_can_be_turned_round(self) -> None:
        name = self.sketch([WHITE], [BLACK])
        self.make("generate", "--land", name, "--size", 33)
        self.assertIn("--invert-land", self.messages)
        world = self.make("generate", "--land", name, "--size", 33, "--invert-land")
        self.assertNotIn("--invert-land", self.messages)
        np.testing.assert_array_equal(self.layer("elevation") > 0, ISLE)
        self.assertEqual(self.make("generate", "--recipe", "out/recipe.json", "--out", "again")["hash"], world["hash"])


if __name__ == "__main__":
    unittest.main()
