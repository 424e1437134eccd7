"""That the table of mutations has kept up with the plugins. Running it takes too long for a test."""

import os
import subprocess
import unittest
from pathlib import Path

from mutate import ROOT, read_mutations


class TableTest(unittest.TestCase):
    def test_has_every_plugin(self):
        tool = Path(os.environ["SCHEDLAB"]).with_name("schedlab_fixtures")
        self.assertEqual(sorted(read_mutations()), subprocess.check_output([tool, "plugins"], text=True).split())

    def test_each_mutation_still_applies(self):
        for plugin, mutation in read_mutations().items():
            with self.subTest(plugin):
                self.assertEqual((ROOT / "core" / mutation.file).read_text().count(mutation.old), 1)
                self.assertNotEqual(mutation.old, mutation.new)


if __name__ == "__main__":
    unittest.main()
