import tempfile
import unittest
from pathlib import Path

import layers

HEADERS = "core/api/pod.h core/result/json.h core/schedlab.h core/answers/diff.h core/testing/scenario.h cli/files.h"


class LayersTest(unittest.TestCase):
    def check(self, file, include):
        root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        texts = dict.fromkeys(HEADERS.split(), "")
        texts |= {"core/CMakeLists.txt": "set(layers api\n result schedlab answers)", file: f"\n#include {include}\n"}
        for name, text in texts.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return list(layers.check(root))

    def test_allows(self):
        for file, include in [
            ("core/result/a.cc", '"api/pod.h"'),
            ("core/api/a.cc", "<vector>"),
            ("core/api/a_test.cc", '"testing/scenario.h"'),
            ("core/answers/a.cc", '"schedlab.h"'),
            ("cli/a.cc", '"answers/diff.h"'),
        ]:
            self.assertEqual(self.check(file, include), [])

    def test_refuses(self):
        for file, include, why in [
            ("core/api/a.cc", '"result/json.h"', "core/api/a.cc:2: api may not depend on result"),
            ("core/api/deep/a.h", "<result/json.h>", "api may not depend on result"),
            ("core/api/a.cc", '"../result/json.h"', "api may not depend on result"),
            ("core/result/a.cc", '"schedlab.h"', "result may not depend on schedlab"),
            ("core/schedlab.cc", '"answers/diff.h"', "schedlab may not depend on answers"),
            ("core/api/a_test.cc", '"cli/files.h"', "api may not depend on cli"),
            ("wasm/a.cc", '"cli/files.h"', "wasm may not depend on cli"),
            ("cli/a.cc", '"testing/scenario.h"', "is for tests"),
            ("core/new/a.cc", "<vector>", "not among the layers"),
        ]:
            with self.subTest(file=file, include=include):
                (found,) = self.check(file, include)
                self.assertIn(why, found)


if __name__ == "__main__":
    unittest.main()
