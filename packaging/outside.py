"""What the tests of the installs share. ci/test-installs builds the packages, and runs them."""

import functools
import os
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VERSION = re.findall(r"project\(schedlab VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
ARCHIVE = ROOT / f"build/packages/schedlab-{VERSION}-linux-x86_64.tar.gz"


def code_blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class OutsideTest(unittest.TestCase):
    """Each test has an empty folder outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.assertFalse(self.folder.is_relative_to(ROOT))

    def call(self, *command: str | Path, status: int = 0, **options: Any) -> str:
        """Runs it in the folder, and gives its standard output."""
        done = subprocess.run(command, **{"cwd": self.folder, "text": True, "capture_output": True, **options})
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return str(done.stdout)

    def copy_source(self) -> Path:
        """The work tree as a commit of it would be."""
        copy = self.folder / "source"
        names = self.call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
        for name in names.split("\0"):
            if (ROOT / name).is_file():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, copy / name)
        return copy

    def host(self, folder: Path) -> str:
        """Serves its files on loopback, and gives the address."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=os.fspath(folder)))
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def assert_notices(self, text: str, *names: str) -> None:
        sections = dict(re.findall(r"^======== (\S+).* ========\n([\s\S]*?)(?=^======== |\Z)", text, re.MULTILINE))
        for name in names:
            self.assertRegex(sections.get(name, ""), "(?i)copyright|apache license", name)
