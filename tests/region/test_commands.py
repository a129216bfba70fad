"""`cuesta region` as a user meets it."""

import json
import unittest

from command_line import CommandLineTest

WORLD = "world/world.cuesta"


class RegionTest(CommandLineTest):
    def test_a_region_is_a_world_that_knows_its_parent(self) -> None:
        world = self.json_of("generate", "--size", 33, "--out", "world")
        region = self.json_of("region", WORLD, "--at", "4001,3001", "--size", "64x48", "--cell", 3, "--out", "near")
        self.assertEqual((region["parent"], region["origin_m"]), (world["hash"], [4002, 3000]))
        self.assertEqual((region["width"], region["height"], region["ground_cell_m"]), (64, 48, 3))
        self.assertEqual(self.json_of("info", "near/world.cuesta")["hash"], region["hash"])
        self.run_cuesta("export", "near/world.cuesta", "--format", "npy", "--out", "near")
        for words, mention in ((["--at", "9000,0"], "off the map"), (["--at", "0,0", "--cell", 0], "0.1 to"),
                               (["--at", "0,0", "--size", 9000], "8193"), ([], "--around"),
                               (["--around", "1,2,3"], "X,Y"), (["--around", "Nowhere"], "--around")):
            self.assert_refused(2, ["region", WORLD, *words], mention)
        self.assert_refused(2, ["region", "near/world.cuesta", "--at", "4002,3000"], "a region already")

    def test_its_gazetteer_names_its_peoples_lands_and_neighbours(self) -> None:
        self.run_cuesta("generate", "--preset", "continent", "--size", 97, "--out", "world")
        self.run_cuesta("export", WORLD, "--format", "npy", "--out", "world")
        features = json.loads((self.folder / "world/features.json").read_text())
        names = {place["id"]: place["name"] for place in features["settlements"]}
        for road in [road for road in features["roads"] if road["kind"] != "sea"][:3]:
            self.run_cuesta("region", WORLD, "--around", names[road["from"]], "--size", 33, "--cell", 60, "--out", "near")
            self.run_cuesta("export", "near", "--format", "gazetteer", "--out", "near")
            book = (self.folder / "near/gazetteer.md").read_text()
            self.assertNotIn("beyond the map", book)
            self.assertIn("## Peoples", book)
            self.assertIn("## Lands and seas", book)
            self.assertEqual(book.count(f"- To {names[road['to']]} by {road['kind']}"), 1)

    def test_a_file_replaces_the_species(self) -> None:
        self.run_cuesta("generate", "--size", 33, "--set", "sea_fraction=0", "--out", "world")
        words = ["region", WORLD, "--around", "4000,4000", "--size", 129, "--species", "plants.json"]
        hashes = set()
        for table in ("[]", '[{"name": "elm", "crown_m": 9}, {"name": "gorse", "form": "shrub"}]'):
            (self.folder / "plants.json").write_text(table)
            hashes.add(self.json_of(*words)["hash"])
        self.assertEqual(len(hashes), 2)
        for table, mention in (('[{"name": "elm", "hieght_m": 3}]', '"height_m"'), ("[] []", "the JSON has ended"),
                               ('[{"name": "elm", "temperature_c": 3}]', "[low, high]")):
            (self.folder / "plants.json").write_text(table)
            self.assert_refused(1, words, "plants.json", mention)

    def test_around_takes_metres_on_the_ground_of_a_globe(self) -> None:
        world = self.json_of("generate", "--preset", "planet", "--size", 64, "--out", "world")
        sixty_north_m = (world["height"] / 6 - 0.5) * world["cell_m"]
        region = self.json_of("region", WORLD, "--around", f"1000000,{sixty_north_m}", "--size", 17, "--cell", 10)
        self.assertAlmostEqual(region["ground_cell_m"], 10, 3)
        self.assertAlmostEqual(region["cell_m"], 20, 3)
        self.assertAlmostEqual(region["origin_m"][1] + 8 * 20, -8399738, delta=11)
        self.assert_refused(2, ["region", WORLD, "--at", "0,20100000"], "latitude 85")


if __name__ == "__main__":
    unittest.main()
