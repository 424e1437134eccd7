"""Unpacks the archive, and uses it with nothing of the build's in its environment."""

import ctypes.util
import json
import os
import re
import subprocess
import sys
import unittest
import urllib.request

from outside import ARCHIVE, ROOT, VERSION, OutsideTest


class ArchiveTest(OutsideTest):
    def setUp(self):
        super().setUp()
        self.call("tar", "-xzf", ARCHIVE)
        self.home = (self.folder / ARCHIVE.name.removesuffix(".tar.gz")).rename(self.folder / "moved here")
        self.command = self.home / "bin/schedlab"
        self.bare = {"env": {"PATH": f"{self.home}/bin"}, "cwd": self.home / "share/doc/schedlab/examples/shop"}

    def test_runs(self):
        self.assertEqual(self.call("schedlab", "--version", **self.bare), f"schedlab {VERSION}\n")
        self.assertIn("9 Scheduled", self.call("schedlab", "run", "nodes.yaml", "manifests", **self.bare))

    def test_needs_only_the_c_library(self):
        loaded = re.findall(r"(\S+) =>", self.call("ldd", self.command))
        self.assertEqual(set(loaded) - {"libm.so.6"}, {"libc.so.6"})
        binary = self.command.read_bytes()
        self.assertLessEqual(max(map(int, re.findall(rb"GLIBC_2\.(\d+)", binary))), 34)
        for path in (os.environ["SCHEDLAB_CACHE"], f"{ROOT}/"):
            self.assertFalse(path.encode() in binary, path)

    def test_is_a_kubectl_plugin(self):
        arguments = ["check", "nodes.yaml", "manifests", "report.yaml"]
        self.assertEqual(
            self.call(os.environ["KUBECTL"], "schedlab", *arguments, status=1, **self.bare),
            self.call("schedlab", *arguments, status=1, **self.bare),
        )

    def test_serves_its_own_page(self):
        command = ["kubectl-schedlab", "serve", "nodes.yaml", "--port", "0"]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self.bare))
        self.addCleanup(server.terminate)
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def get(name):
            with opener.open(f"{address}{name}") as reply:
                return reply.read()

        self.assertIn(b"<title>schedlab playground", get(""))
        self.assertEqual(json.loads(get("scenario.json"))["files"][0]["name"], "nodes.yaml")
        built = ROOT / "web/dist"
        for path in built.rglob("*.*"):
            if path.name != "index.html":
                self.assertEqual(get(path.relative_to(built)), path.read_bytes(), path)

    @unittest.skipUnless(ctypes.util.find_library("curl"), "the system has no libcurl")
    def test_calls_extenders_with_the_systems_libcurl(self):
        test = ROOT / "conformance/extender_transport_test.py"
        self.call(sys.executable, "-B", test, env={**os.environ, "SCHEDLAB": self.command})

    def test_has_the_licences(self):
        doc = self.home / "share/doc/schedlab"
        self.assertEqual((doc / "LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        libraries = ["fmt", "yaml-cpp", "rapidjson", "re2", "libcsv"]
        self.assert_notices((doc / "NOTICES.txt").read_text(), *libraries, "cli11", "zlib", "cpp-httplib", "libstdc++")
        packages = json.loads((ROOT / "web/package.json").read_text())["dependencies"].keys() - {"schedlab"}
        page = (self.home / "share/schedlab/playground/NOTICES.txt").read_text()
        self.assert_notices(page, *libraries, *packages, "@lezer/lr", "vite", "emscripten", "musl", "libc++")
