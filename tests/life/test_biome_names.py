"""No code outside a biome's row and its rule names a biome: a recipe's own would miss what that code does."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ("include", "src", "cli", "web/src", "web/wasm", "web/explorer", "web/game")
ROWS_AND_RULES = {"built_in_biomes.h", "biome_table.c", "biome_rules.c", "biome_rules.h"}
NAMES = re.findall(r"^ +X\(\w+, (\w+), 0x", next(ROOT.glob("src/**/built_in_biomes.h")).read_text(), re.MULTILINE)


def names_a_biome(line: str) -> bool:
    """A word such as "sea" is also a kind of water or of area, so it counts only on a line about biomes."""
    quoted = set(re.findall(r"[\"'`](\w+)[\"'`]", line)) & set(NAMES)
    return bool(
        re.search(rf"\bBIOME_({'|'.join(NAMES).upper()})\b|#include .*biome_rules\.h", line)
        or any("_" in name or re.search(r"\bbiomes?\b", line) for name in quoted)
    )


class BiomeNames(unittest.TestCase):
    def test_the_check_sees_what_it_should(self) -> None:
        self.assertGreaterEqual(len(NAMES), 28)
        for line in ("biome == BIOME_GLACIER", 'is("hot_desert")', 'place.biome === "marsh"'):
            self.assertTrue(names_a_biome(line), line)
        self.assertFalse(names_a_biome('water === "sea"'))

    def test_only_rows_and_rules_name_one(self) -> None:
        files = [
            path
            for folder in SOURCES
            for path in (ROOT / folder).rglob("*")
            if path.suffix in {".c", ".h", ".def", ".ts"} and path.name not in ROWS_AND_RULES
        ]
        self.assertGreater(len(files), 300)
        self.assertEqual(
            [
                f"{path.relative_to(ROOT)}: {line.strip()}"
                for path in files
                for line in path.read_text().splitlines()
                if names_a_biome(line)
            ],
            [],
        )


if __name__ == "__main__":
    unittest.main()
