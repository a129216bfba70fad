"""Recipes, species and tilesets read alike, however they were saved."""

import json
import unittest

from command_line import CommandLineTest, contents
from PIL import Image

WORD = "Zoë’s œ…"
BOM = "\ufeff"
SAVED_AS = [
    ("", "utf-8"),
    (BOM, "utf-8"),
    (BOM, "utf-16-le"),
    (BOM, "utf-16-be"),
    (BOM, "utf-32-le"),
    (BOM, "utf-32-be"),
    ("", "cp1252"),
]


class Encodings(CommandLineTest):
    def assert_read_alike(self, document: object, *words: object) -> None:
        text = json.dumps(document, ensure_ascii=False, indent=1)
        results = []
        for index, (mark, encoding) in enumerate(SAVED_AS):
            (self.folder / "file.json").write_bytes((mark + text.replace("\n", "\r\n")).encode(encoding))
            done = self.run_cuesta(*words, "file.json", "--out", f"out{index}")
            self.assertEqual("Windows-1252" in done.stderr, encoding == "cp1252")
            results.append(
                {name: held for name, held in contents(self.folder / f"out{index}").items() if name[0] != "."}
            )
        self.assertTrue(all(result == results[0] for result in results))
        (self.folder / "file.json").write_bytes(text.encode("utf-16-le"))
        self.assert_refused(1, [*words, "file.json", "--out", "none"], "file.json", "save it as UTF-8")

    def test_recipes(self) -> None:
        self.assert_read_alike({"size": 17, "seed": WORD}, "generate", "--recipe")
        self.assertEqual(self.json_of("info", "out0")["seed"], WORD)

    def test_species(self) -> None:
        self.run_cuesta("generate", "--size", 17, "--set", "sea_fraction=0", "--out", "world")
        self.assert_read_alike([{"name": WORD}], "region", "world", "--around", "4000,4000", "--size", 33, "--species")
        self.assertIn(WORD.encode(), (self.folder / "out0/world.cuesta").read_bytes())

    def test_tilesets(self) -> None:
        self.run_cuesta("generate", "--size", 17, "--out", "world")
        Image.new("RGB", (16, 16)).save(self.folder / f"{WORD}.png")
        self.assert_read_alike(
            {"image": f"{WORD}.png", "classes": {"grass": 0}}, "export", "world", "--format", "tiled", "--tileset"
        )

    def test_one_accent_late_in_a_long_file_is_seen(self) -> None:
        (self.folder / "long.json").write_text('{"size": 17,' + " " * 300_000 + '"seed": "ë"}', "utf-8")
        self.assertEqual(self.json_of("generate", "--recipe", "long.json")["seed"], "ë")


if __name__ == "__main__":
    unittest.main()
