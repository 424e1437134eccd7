"""Serves a stand-in for the built page, and asks for it."""

import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

COMMAND = os.environ["SCHEDLAB"]


class ServeTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.folder / "share" / "schedlab" / "playground"
        (self.page / "assets").mkdir(parents=True)
        (self.page / "index.html").write_text("<head></head>")
        (self.page / "assets" / "a.wasm").write_bytes(b"\0asm")
        self.file = self.folder / "pods.yaml"
        self.file.write_text("# first\n")

    def start(self, *arguments, text=""):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        server = self.enterContext(subprocess.Popen([*arguments, "--port", "0"], text=True, **pipes))
        self.addCleanup(server.terminate)
        server.stdin.write(text)
        server.stdin.close()
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

    def serve(self, *arguments, text=""):
        self.start(COMMAND, "serve", "--page-dir", self.page, *arguments, text=text)

    def get(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=headers)
        return connection.getresponse()

    def test_serves_the_page_and_nothing_beside_it(self):
        (self.page.parent / "outside.html").write_text("private")
        self.serve()
        self.assertEqual(self.get("/").read(), b"<head></head>")
        module = self.get("/assets/a.wasm")
        self.assertEqual((module.getheader("Content-Type"), module.read()), ("application/wasm", b"\0asm"))
        for path in ("/../outside.html", "/%2e%2e/outside.html", "/assets", "/scenario.json"):
            self.assertEqual(self.get(path).status, 404, path)
        self.assertEqual(self.get("/", "DELETE").status, 405)

    def test_the_files_are_read_afresh(self):
        self.serve(self.file, "--seed", "9")
        self.assertIn(b'name="schedlab-scenario"', self.get("/").read())
        self.file.write_text("# second\n")
        scenario = json.load(self.get("/scenario.json"))
        self.assertEqual(scenario["files"], [{"name": str(self.file), "text": "# second\n"}])
        self.assertEqual(scenario["seed"], 9)
        self.file.unlink()
        self.assertIn(b"pods.yaml: cannot read the file", self.get("/scenario.json").read())

    def test_standard_input_is_kept(self):
        self.serve("-", text="# piped\n")
        for _ in range(2):
            self.assertEqual(json.load(self.get("/scenario.json"))["files"][0]["text"], "# piped\n")

    def test_answers_only_to_the_names_of_loopback(self):
        self.serve(self.file)
        self.assertEqual(self.get("/scenario.json", Host=f"localhost:{self.port}").status, 200)
        for host in (f"example.com:{self.port}", "localhost.example.com", "127.0.0.1.example.com", ""):
            self.assertEqual(self.get("/scenario.json", Host=host).status, 403, host)

    @unittest.skipUnless(Path("/proc/net/tcp").exists() and os.geteuid() == 0, "needs root on Linux")
    def test_another_user_does_not_get_the_files(self):
        self.serve(self.file)
        self.assertEqual(self.get("/scenario.json").status, 200)  # Python also loads here what it needs.
        os.seteuid(65534)
        try:
            refused = self.get("/scenario.json")
        finally:
            os.seteuid(0)
        self.assertEqual(refused.status, 403)
        self.assertNotIn(b"first", refused.read())

    @unittest.skipUnless(Path("/proc/net/tcp").exists(), "needs Linux")
    def test_listens_on_loopback_and_finds_the_page_of_an_install(self):
        (self.folder / "bin").mkdir()
        self.start(shutil.copy(COMMAND, self.folder / "bin"), "serve")
        self.assertEqual(self.get("/").status, 200)
        listening = re.findall(rf"(\w+):{self.port:04X} 0+:0000 0A", Path("/proc/net/tcp").read_text())
        self.assertEqual(listening, ["0100007F"])

    def test_says_why_it_cannot_start(self):
        self.serve()
        for arguments, code in [
            (["--page-dir", self.page, "--port", str(self.port)], "cannot-listen"),
            (["--page-dir", self.folder], "no-page"),
            (["--page-dir", self.page, self.folder / "missing.yaml"], "unreadable"),
            (["--port", "65536"], "usage"),
        ]:
            done = subprocess.run([COMMAND, "serve", *arguments], text=True, capture_output=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"[{code}]", done.stderr)


if __name__ == "__main__":
    unittest.main()
