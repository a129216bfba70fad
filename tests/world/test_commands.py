"""What a world says of itself is true, and can be read back."""

import json
import re
import unittest

import numpy as np
from command_line import CommandLineTest


class ReadingBack(CommandLineTest):
    def test_a_region_of_a_globe_is_made_again_from_its_manifest(self) -> None:
        self.run_cuesta("generate", "--preset", "planet", "--size", 64, "--out", "world")
        for step in range(1, 7):
            around = f"{step * 6.1e6},{step * 2.6e6}"
            first = self.json_of("region", "world", "--around", around, "--size", 9, "--cell", 7 * step)
            at = ",".join(map(repr, first["origin_m"]))
            again = self.json_of("region", "world", f"--at={at}", "--size", 9, "--cell", repr(first["cell_m"]))
            for key in ("hash", "origin_m", "cell_m", "ground_cell_m"):
                self.assertEqual(again[key], first[key])

    def test_a_cell_is_written_exactly(self) -> None:
        self.assertEqual(self.json_of("generate", "--size", 22, "--set", "extent_m=1000")["cell_m"], 1000 / 21)
        self.run_cuesta("export", "out", "--format", "png", "--out", "png")
        self.assertEqual(json.loads((self.folder / "png/height.json").read_text())["cell_m"], 1000 / 21)

    def test_a_seed_that_no_recipe_could_hold_is_refused(self) -> None:
        for seed in (b"caf\xe9", b"\xed\xa0\x80", b"\xc0\x80", b"\xe2\x82"):
            self.assert_refused(2, ["generate", "--seed", seed.decode(errors="surrogateescape")], "UTF-8")
        recipe = self.folder / "mine.json"
        recipe.write_text(json.dumps({"size": 17, "seed": "a\0b"}, indent=1))
        self.assert_refused(1, ["generate", "--recipe", recipe], "line 3", "NUL")
        recipe.write_text(json.dumps({"size": 17, "seed": "a\\u0000 é\U0001f30d\t"}))
        first = self.json_of("generate", "--recipe", recipe)
        self.assertEqual(
            self.json_of("generate", "--recipe", "out/recipe.json", "--out", "again")["hash"], first["hash"]
        )


class Shapes(CommandLineTest):
    def test_the_thinnest_regions_have_a_picture(self) -> None:
        self.run_cuesta("generate", "--size", 33, "--out", "world")
        for size in ("2x4097", "4097x2"):
            self.run_cuesta("region", "world", "--at", "0,0", "--size", size, "--cell", 16, "--out", size)
            self.assertGreater((self.folder / size / "map.png").stat().st_size, 0)


class Heights(CommandLineTest):
    def test_a_volcano_is_as_high_as_its_rim(self) -> None:
        kinds = set()
        for seed in (3, 4):
            cell_m = self.json_of("generate", "--preset", "volcanic-isle", "--seed", seed, "--size", 97)["cell_m"]
            self.run_cuesta("export", "out", "--format", "npy", "--out", "npy")
            self.run_cuesta("export", "out", "--format", "gazetteer", "--out", "book")
            book = (self.folder / "book/gazetteer.md").read_text()
            ground = np.load(self.folder / "npy/elevation.npy")
            y, x = np.indices(ground.shape) * cell_m
            for volcano in json.loads((self.folder / "npy/features.json").read_text())["volcanoes"]:
                radii = np.hypot(x - volcano["at"][0], y - volcano["at"][1]) / volcano["radius_m"]
                self.assertGreaterEqual(volcano["height_m"], ground[radii < 0.25].max() - 0.01)
                self.assertLessEqual(volcano["height_m"], ground[radii < 0.35].max() + 0.01)
                self.assertIn(f"| {volcano['kind']} | {round(volcano['height_m']):,} m |", book)
                kinds.add(volcano["kind"])
        self.assertIn("caldera", kinds)

    def test_the_gazetteer_lists_each_road_at_both_its_ends(self) -> None:
        world = self.json_of("generate", "--size", 65, "--set", "settlements=40")
        self.run_cuesta("export", "out", "--format", "gazetteer", "--out", "book")
        sections = (self.folder / "book/gazetteer.md").read_text().split("### ")
        ways = [(section.split("\n")[0], to) for section in sections for to in re.findall(r"- To (.*) by ", section)]
        self.assertEqual(len(ways), 2 * world["figures"]["roads"])
        self.assertCountEqual(ways, [(to, start) for start, to in ways])


if __name__ == "__main__":
    unittest.main()
