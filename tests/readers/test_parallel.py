"""GNU Parallel spreads a bake, by the command that docs/bake.md gives."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from command_line import CommandLineTest

MANUAL = Path(__file__).parents[2] / "docs/bake.md"


class ParallelTest(CommandLineTest):
    def contents(self, name: str) -> dict[Path, bytes]:
        folder = self.folder / name
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def test_shards_at_once_give_the_bytes_of_one_run(self) -> None:
        self.run_cuesta("generate", "--size", 65, "--set", "extent_m=1200", "--out", "island")
        command = re.search(r"^parallel -j.*? (cuesta (bake .*?) --shard .*)$", MANUAL.read_text(), re.M)
        path = os.pathsep.join([os.path.dirname(os.environ["CUESTA"]), os.environ["PATH"]])
        subprocess.run(["bash", "-c", command[0]], cwd=self.folder, check=True,
                       env={**os.environ, "PATH": path, "PARALLEL_HOME": str(self.folder)})
        self.run_cuesta(*command[2].split(), "--out", "whole")
        self.assertEqual(len(self.contents("whole")), 3 + 9 * 3)
        self.assertEqual(self.contents("tiles"), self.contents("whole"))


if __name__ == "__main__":
    unittest.main()
