"""Builds examples/plugin as a project of its own."""

import os
import shutil
import textwrap

from outside import ROOT, OutsideTest, code_blocks

PAGE = "docs/writing-a-plugin.md"
PROMISED = ["schedlab.h", "plugins/in_tree.h", "framework/plugin.h", "scheduler/extenders/transport.h"]


class LibraryTest(OutsideTest):
    def setUp(self):
        super().setUp()
        self.example = shutil.copytree(ROOT / "examples/plugin", self.folder / "example")

    def check_program(self, program):
        (session,) = code_blocks(PAGE, "console")
        self.assertEqual(self.call(program, self.example / "cluster.yaml"), session.split("cluster.yaml\n")[1])

    def test_the_manual_quotes_the_example(self):
        source = (self.example / "spot.cc").read_text()
        blocks = code_blocks(PAGE, "cpp")
        self.assertTrue(blocks)
        for block in blocks:
            self.assertTrue(block in source or textwrap.indent(block, "  ") in source, block)

    def test_find_package(self):
        self.call("cmake", "--install", ROOT / "build", "--component", "library", "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        for file in prefix.rglob("*.cmake"):
            self.assertNotIn(f"{ROOT}/", file.read_text())
        with (self.example / "spot.cc").open("a") as source:
            source.writelines(f'#include "{header}"\n' for header in PROMISED)
        self.call("cmake", "-S", self.example, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "build")
        self.check_program("build/spot")

    def test_fetch_content(self):
        source = self.copy_source()
        git = ["git", "-c", "user.name=test", "-c", "user.email="]
        env = {"PATH": os.environ["PATH"]}  # In a Git hook, the variables would name the real repository.
        for arguments in (["init"], ["add", "-A"], ["commit", "-m", "All"], ["branch", "wanted"]):
            self.call(*git, *arguments, cwd=source, env=env)
        options = [f"-DSCHEDLAB_REPOSITORY={source.as_uri()}", "-DSCHEDLAB_TAG=wanted", "-DCMAKE_BUILD_TYPE=Release"]
        # A user of the library need not have what only the command and the tests use.
        options += [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("CLI11", "ZLIB", "GTest", "benchmark")]
        self.call("cmake", "-S", self.example, "-B", "build", *options)

        # Built where ci/build would, and with its flags, the library's objects come from the compiler's cache.
        clone = self.folder / "build/_deps/schedlab-src"
        options += [f"-DFETCHCONTENT_SOURCE_DIR_SCHEDLAB={clone}", "-DSCHEDLAB_WERROR=ON"]
        self.call("cmake", "-S", self.example, "-B", clone / "build", *options)
        self.call("cmake", "--build", clone / "build", env={**os.environ, "CCACHE_BASEDIR": clone})
        self.check_program(clone / "build/spot")
