"""Running the command line from a test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def contents(folder):
    """Every file under a folder, by its name from there."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class CommandLineTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_cuesta(self, *words, status=0, **options):
        done = subprocess.run([os.environ["CUESTA"], *map(str, words)], cwd=self.folder, capture_output=True,
                              text=True, errors="replace", check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def json_of(self, *words):
        return json.loads(self.run_cuesta(*words, "--json").stdout)

    def assert_refused(self, status, words, *mentions, **options):
        done = self.run_cuesta(*words, status=status, **options)
        self.assertEqual(done.stdout, "")
        for mention in mentions:
            self.assertIn(mention, done.stderr)
