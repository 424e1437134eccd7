"""That the table of mutations has kept up with the plugins. Running it takes too long for a test."""

import os
import subprocess
import unittest
from pathlib import Path

from mutate import ROOT, read_mutations


class TableTest(unittest.TestCase):
    def test_has_every_plugin(self):
        tool = Path(os.environ["SCHEDLAB"]).with_name("schedlab_fixtures")
        plugins = {mutation.plugin for mutation in read_mutations().values()}
        self.assertEqual(sorted(plugins), subprocess.check_output([tool, "plugins"], text=True).split())

    def test_each_mutation_still_applies(self):
        for name, mutation in read_mutations().items():
            with self.subTest(name):
                self.assertEqual((ROOT / "core" / mutation.file).read_text().count(mutation.old), 1)
                self.assertNotEqual(mutation.old, mutation.new)


if __name__ == "__main__":
    unittest.main()
