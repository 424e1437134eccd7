"""Which calls the command makes to an extender, and how it treats tlsConfig."""

import base64
import os
import ssl
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import CONFIGURATION, MockExtender, node, pod, run_schedlab


def answer(call):
    return {"NodeNames": ["b"]} if call.path == "/filter" else {}


def run(url, *flags, **settings):
    extender = {"urlPrefix": url, "filterVerb": "filter", "bindVerb": "bind", "nodeCacheCapable": True, **settings}
    items = [{**CONFIGURATION, "extenders": [extender]}, node("a", 8), node("b", 4), pod("web", {"cpu": 1})]
    return run_schedlab(items, *flags)


class ConsentTest(unittest.TestCase):
    def setUp(self):
        self.extender = MockExtender(answer)
        self.addCleanup(self.extender.close)

    def check(self, flags, paths, chosen, warning):
        result = run(self.extender.url, *flags)
        self.assertEqual([call.path for call in self.extender.calls], paths)
        self.assertEqual(result["pods"][0]["node"], chosen)
        self.assertEqual(len(result["diagnostics"]), 1 if warning else 0)
        for diagnostic in result["diagnostics"]:
            self.assertIn(f"this extender {warning}", diagnostic["message"])

    def test_nothing_is_called_without_the_flag(self):
        self.check([], [], "a", "was left out")

    def test_binding_needs_a_further_flag(self):
        self.check(["--call-extenders"], ["/filter"], "b", "is not asked to bind")

    def test_explaining_calls_nobody_again(self):
        self.check(["--call-extenders", "--call-extender-binds"], ["/filter", "/bind"], "b", None)

    def test_a_failure_shows_no_credentials(self):
        self.extender.answer = lambda call: 500
        url = self.extender.url.replace("//", "//me:hunter2@") + "/hook4711"
        for ignorable in (False, True):
            result = run(url, "--call-extenders", filterVerb="filter?key=hunter2", bindVerb="", ignorable=ignorable)
            self.assertIn("code 500", str(result))
            self.assertNotIn("hunter2", str(result))
            self.assertNotIn("4711", str(result["diagnostics"]))
        self.assertEqual(self.extender.calls[0].path, "/hook4711/filter?key=hunter2")

    def test_only_http_and_https_are_spoken(self):
        for url in ("file:///", self.extender.url.removeprefix("http://")):
            self.assertIn("unsupported protocol scheme", run(url, "--call-extenders")["pods"][0]["message"])
        self.assertEqual(self.extender.calls, [])

    @unittest.skipUnless(sys.platform == "linux", "uses LD_LIBRARY_PATH")
    def test_only_calls_need_libcurl(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "libcurl.so.4").write_text("not a library")
        command = [os.environ["SCHEDLAB"], "run", "-"]
        without = {"env": {"LD_LIBRARY_PATH": folder}, "input": "", "text": True, "capture_output": True}
        self.assertEqual(subprocess.run(command, **without).returncode, 0)
        refused = subprocess.run([*command, "--call-extenders"], **without)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("--call-extenders needs libcurl", refused.stderr)


class TlsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name in ("server", "client"):
            command = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}
                -addext subjectAltName=DNS:{name}.test -keyout {name}.key -out {name}.crt"""
            subprocess.run(command.split(), cwd=cls.folder, check=True, capture_output=True)

    def file(self, name):
        return str(self.folder / name)

    def data(self, name):
        return base64.b64encode((self.folder / name).read_bytes()).decode()

    def status(self, wants_certificate=False, **settings):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file("server.crt"), self.file("server.key"))
        if wants_certificate:
            context.verify_mode = ssl.CERT_REQUIRED
            context.load_verify_locations(self.file("client.crt"))
        extender = MockExtender(answer, context)
        self.addCleanup(extender.close)
        return run(extender.url, "--call-extenders", **settings)["pods"][0]["status"]

    def test_an_unknown_certificate_is_refused(self):
        self.assertEqual(self.status(), "Error")

    def test_enable_https_without_an_authority_checks_nothing(self):
        self.assertEqual(self.status(enableHTTPS=True), "Scheduled")
        self.assertEqual(self.status(tlsConfig={"insecure": True}), "Scheduled")

    def test_the_authority_and_the_name_are_checked(self):
        for tls, status in [
            ({"caFile": self.file("server.crt"), "serverName": "server.test"}, "Scheduled"),
            ({"caData": self.data("server.crt"), "serverName": "server.test"}, "Scheduled"),
            ({"caFile": self.file("server.crt")}, "Error"),
            ({"caFile": self.file("client.crt"), "serverName": "server.test"}, "Error"),
        ]:
            with self.subTest(tls):
                self.assertEqual(self.status(enableHTTPS=True, tlsConfig=tls), status)

    def test_a_client_certificate_is_presented(self):
        for tls, status in [
            ({"certFile": self.file("client.crt"), "keyFile": self.file("client.key")}, "Scheduled"),
            ({"certData": self.data("client.crt"), "keyData": self.data("client.key")}, "Scheduled"),
            ({}, "Error"),
        ]:
            with self.subTest(tls):
                self.assertEqual(self.status(wants_certificate=True, enableHTTPS=True, tlsConfig=tls), status)


if __name__ == "__main__":
    unittest.main()
