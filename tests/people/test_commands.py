"""A recipe's own peoples, and their names in each output."""

import html
import json
import re
import unittest
from xml.etree import ElementTree

from command_line import CommandLineTest

NAME = "<b>Æl & \"Zoë's\" *kin*"
CAPITAL = "Köln | <i> & [co]"


class OwnPeoples(CommandLineTest):
    def write_recipe(self, peoples: object) -> None:
        (self.folder / "mine.json").write_text(json.dumps({"size": 65, "peoples": peoples}))

    def generate(self) -> dict:
        self.write_recipe([{"name": NAME, "capital": CAPITAL, "voice": "harsh", "vigour": 1.23456789012}, {"coast": 1}])
        return self.json_of("generate", "--recipe", "mine.json")

    def test_the_written_recipe_makes_the_same_world(self) -> None:
        made = self.generate()
        self.assertEqual(self.json_of("generate", "--recipe", "out/recipe.json", "--out", "again")["hash"], made["hash"])
        self.assertEqual(self.json_of("info", "out/world.cuesta")["hash"], made["hash"])
        self.assertEqual(made["figures"]["peoples"], 2)

    def test_names_stay_text(self) -> None:
        self.generate()
        self.run_cuesta("export", "out/world.cuesta", "--format", "npy")
        features = json.loads((self.folder / "out/features.json").read_text(encoding="utf-8"))
        self.assertEqual(features["peoples"][0]["name"], NAME)
        self.assertIn(CAPITAL, [place["name"] for place in features["settlements"]])

        self.run_cuesta("export", "out/world.cuesta", "--format", "gazetteer")
        book = (self.folder / "out/gazetteer.md").read_text(encoding="utf-8")
        self.assertNotRegex(book, r"<|(?<!\\)[*\[]")
        read = html.unescape(re.sub(r"\\(.)", r"\1", book))
        for name in [NAME, *(place["name"] for place in features["settlements"])]:
            self.assertIn(f"### {name}\n", read)

        for kind in ("svg", "pdf"):
            self.run_cuesta("render", "out/world.cuesta", "--style", "political", "--format", kind, "--width", 500)
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(self.folder / "out/political.svg").iter()}
        self.assertFalse(tags & {"b", "i"})
        self.assertEqual((self.folder / "out/political.pdf").read_bytes()[:4], b"%PDF")

    def test_bad_peoples_are_explained(self) -> None:
        for peoples, *mentions in ((3, "must be a list"), (["elves"], "must be a list"),
                                   ([{}, {"mountain": 1}], "peoples[1].mountain", '"mountains"'), ([{"name": 3}], "must be text"),
                                   ([{"forest": 9}], "-1 to 1"), ([{"name": "A"}, {"name": "A"}], "two peoples"),
                                   ([{}] * 65, "at most 64")):
            self.write_recipe(peoples)
            self.assert_refused(2, ["generate", "--recipe", "mine.json"], *mentions)


if __name__ == "__main__":
    unittest.main()
