import tempfile
import unittest
from pathlib import Path

import tidy


class JoinTest(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.files = [folder / "a.cc", folder / "b.cc"]
        self.files[0].write_text("#include <map>\nint a;\n")
        self.files[1].write_text("#include <map>\n#include <set>\n#include <set>\nint b;\n")

    def test_only_an_include_that_one_file_repeats_stays_repeated(self):
        text, _ = tidy.join(self.files)
        self.assertEqual(text, "#include <map>\nint a;\n\n#include <set>\n#include <set>\nint b;\n")

    def test_a_finding_names_its_own_file_and_line(self):
        _, starts = tidy.join(self.files)
        output = tidy.in_own_files("all.cc:2:5: x\nall.cc:3:1: y", Path("all.cc"), self.files, starts)
        self.assertEqual(output, f"{self.files[0]}:2:5: x\n{self.files[1]}:1:1: y")


if __name__ == "__main__":
    unittest.main()
