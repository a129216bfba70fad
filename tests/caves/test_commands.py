"""Caves, and a recipe's species, from the command line."""

import json
import struct
import unittest

from command_line import CommandLineTest


class Caves(CommandLineTest):
    def features_of(self, folder: str) -> dict:
        self.run_cuesta("export", folder, "--format", "npy", "--out", f"{folder}/npy")
        return json.loads((self.folder / folder / "npy/features.json").read_text())

    def test_a_named_cave_is_found_listed_and_drawn(self) -> None:
        self.run_cuesta("generate", "--size", 65, "--out", "world")
        listed = self.features_of("world")["caves"][0]
        x_m, y_m, _ = listed["entrances"][0]
        near = self.json_of("info", "world", "--at", f"{x_m},{y_m}")["caves"]
        self.assertIn(listed["name"], [cave["name"] for cave in near])

        manifest = self.json_of("region", "world", "--around", listed["name"], "--size", 97, "--cell", 4, "--out", "near")
        self.assertNotIn("no_caves", manifest)
        features = self.features_of("near")
        self.assertNotIn("passages", features)
        cave = next(cave for cave in features["caves"] if cave["id"] == listed["id"])
        self.assertEqual(cave["passages"][0]["points"][0], cave["entrances"][0])
        self.assertEqual({passage["cave"] for passage in cave["passages"]}, {cave["id"]})
        x_m, y_m, _ = cave["passages"][1]["points"][0]
        self.assertGreater(self.json_of("info", "near", "--at", f"{x_m},{y_m}")["passages"][0]["floor_depth_m"], 0)

        self.run_cuesta("render", "near", "--style", "caves", "--width", 400, "--out", "survey")
        width, height = struct.unpack(">II", next((self.folder / "survey").glob("*.png")).read_bytes()[16:24])
        self.assertGreater(height, 1.3 * width, "a cutaway lies under the plan")

    def test_a_region_without_caves_says_why(self) -> None:
        self.run_cuesta("generate", "--size", 33, "--out", "world")
        words = ["region", "world", "--at", "0,0", "--size", 17]
        self.assertIn("no caves: it is all under water", self.run_cuesta(*words).stderr)
        self.assertEqual(self.json_of("info", "out")["no_caves"], "it is all under water")

    def test_a_recipe_holds_species(self) -> None:
        odd_name = 'elm "</script>" é'
        recipe = {"size": 33, "settings": {"sea_fraction": 0}, "species": [{"name": odd_name, "crown_m": 9.1, "abundance": 1 / 3}]}
        path = self.folder / "recipe.json"
        path.write_text(json.dumps(recipe))
        made = self.json_of("generate", "--recipe", path, "--out", "world")
        self.assertEqual(self.json_of("generate", "--recipe", "world/recipe.json", "--out", "again")["hash"], made["hash"])
        region = ["region", "world", "--around", "4000,4000", "--size", 49, "--cell", 4, "--out", "near"]
        self.run_cuesta(*region)
        self.assertEqual({plant["species"] for plant in self.features_of("near")["plants"]}, {odd_name})

        path.write_text(json.dumps({**recipe, "species": []}))
        self.run_cuesta("generate", "--recipe", path, "--out", "world")
        self.assertEqual(json.loads((self.folder / "world/recipe.json").read_text())["species"], [])
        self.run_cuesta(*region)
        self.assertEqual(self.features_of("near")["plants"], [])

        for species, mention in (("oak", "must be a list"), ([{"name": "elm", "crown_m": -1}], "crown_m"),
                                 ([{"name": "x" * 64}], "63 bytes"), ([{"nmae": "elm"}], '"name"')):
            path.write_text(json.dumps({"species": species}))
            self.assert_refused(2, ["generate", "--recipe", path], "recipe.json", mention)


if __name__ == "__main__":
    unittest.main()
