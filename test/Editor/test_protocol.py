"""cuda-clangd over the protocol, in the project that is the working folder."""

import json
import subprocess
import time
import unittest
from pathlib import Path

from editor.client import Client

ROOT = Path.cwd()


def places(diagnostics):
    return [(each["range"]["start"]["line"] + 1, each["code"]) for each in diagnostics]


def applied(edits, text):
    lines = text.splitlines(keepends=True)

    def offset(place):
        return len("".join(lines[: place["line"]])) + place["character"]

    for edit in sorted(edits, key=lambda each: -offset(each["range"]["start"])):
        start, end = (offset(edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


def shared_memory(size):
    return f"""\
__global__ void k() {{}}
int main() {{
  cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, {size});
  k<<<1, 32, {size}>>>();
  return cudaGetLastError();
}}
"""


class ServerTest(unittest.TestCase):
    def setUp(self):
        command = ["cuda-clangd", "--log=error", "--background-index=false"]
        self.client = Client(command, ROOT)
        self.addCleanup(self.client.__exit__)

    def open(self, name, text=None):
        self.file = ROOT / name
        self.text = text or self.file.read_text()
        return self.client.open(self.file, self.text)

    def edit(self, old, new):
        self.assertIn(old, self.text)
        return self.client.edit(self.file, self.text.replace(old, new))


class CMakeProject(ServerTest):
    def test_quick_fix_uses_the_projects_macro(self):
        found = self.open("src/scale.cu")
        self.assertEqual(places(found), [(18, "cuda-unchecked-launch")])
        document = {"uri": self.file.as_uri()}
        actions = self.client.request(
            "textDocument/codeAction",
            {
                "textDocument": document,
                "range": found[0]["range"],
                "context": {"diagnostics": found},
            },
        )
        (fix,) = [each for each in actions if each["kind"] == "quickfix"]
        fixed = applied(fix["edit"]["changes"][document["uri"]], self.text)
        self.assertIn("DEMO_TRY(cudaGetLastError());", fixed)
        self.assertEqual(self.client.edit(self.file, fixed), [])

    def test_finding_comes_with_an_edit_and_has_its_notes(self):
        self.open("src/scale.cu")
        found = self.edit("  if (i < n)\n", "\n")
        (new,) = [each for each in found if each["code"] != "cuda-unchecked-launch"]
        self.assertEqual(places([new]), [(11, "cuda-unguarded-thread-index")])
        notes = {
            each["location"]["range"]["start"]["line"] + 1: each["message"]
            for each in new["relatedInformation"]
        }
        self.assertIn("4 blocks of 256 threads", notes[18])
        self.assertIn("4000 bytes", notes[17])

    def test_finding_in_a_header_shows_at_the_launch(self):
        found = self.open("src/uses_header.cu")
        self.assertEqual(places(found), [(7, "cuda-unguarded-thread-index")])
        self.assertEqual(self.edit("1000", "1024"), [])

    def test_header_is_parsed_as_cuda(self):
        found = self.open("include/fill.cuh")
        self.assertEqual([each for each in found if each["severity"] == 1], [])

    def test_cxx_is_left_alone(self):
        self.assertEqual(self.open("src/main.cpp"), [])

    def assert_limit_is_passed_after(self, setting, usual):
        def configure(value):
            command = ["cmake", "out/debug", f"-D{value}"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

        def passes_limit(found):
            return any(each["code"] == "cuda-launch-limits" for each in found)

        self.assertFalse(passes_limit(self.client.edit(self.file, self.text + "\n")))
        configure(setting)
        self.addCleanup(configure, usual)
        # clangd looks at the database again once it is five seconds old.
        for turn in range(40):
            if passes_limit(self.client.edit(self.file, self.text + " " * (turn + 1))):
                return
            time.sleep(0.5)
        self.fail(f"{setting} was not followed")

    def test_follows_the_include_folders(self):
        """With Make, only a file of options changes, and no command."""
        self.open("src/scale.cu")
        self.assert_limit_is_passed_after("SIZES=large", "SIZES=small")

    def test_follows_the_targets(self):
        """The oldest target sets the limit, though .clang-tidy names the old ones."""
        self.open("src/scale.cu", shared_memory(90 * 1024))
        self.assert_limit_is_passed_after("TARGETS=75;86", "TARGETS=80;86")


class NoBuild(ServerTest):
    LAUNCH = """\
__global__ void k() {}
int main() {
  k<<<1, 2000>>>();
  return cudaGetLastError();
}
"""

    def test_lone_file(self):
        found = self.open("lone.cu", self.LAUNCH)
        self.assertEqual(places(found), [(3, "cuda-launch-limits")])
        self.assertEqual(self.edit("();\n  return", "(); // NOLINT\n  return"), [])
        self.assertIn((3, "undeclared_var_use"), places(self.edit("2000", "absent")))

    def test_no_target_is_any_gpu(self):
        self.assertEqual(self.open("lone.cu", shared_memory(200 * 1024)), [])

    def test_spaced_brackets_in_the_file_and_in_a_header(self):
        (ROOT / "spaced.cuh").write_text(
            "__global__ void h() {}\ninline void start() { h << <1, 1 >> > (); }\n"
        )
        text = self.LAUNCH.replace("k<<<1, 2000>>>", "start(); k << <1, 2000 >> > ")
        found = self.open("lone.cu", '#include "spaced.cuh"\n' + text)
        self.assertEqual(places(found), [(4, "cuda-launch-limits")])

    def test_what_nvcc_accepts(self):
        """A short macro, a cuda.h of the project's own, and a removed field."""
        folder = ROOT / "own"
        folder.mkdir(exist_ok=True)
        (folder / "cuda.h").write_text("constexpr int own = N;\n")
        command = "nvcc -I. -DN=4 -DT=int -c old.cu"
        (folder / "compile_commands.json").write_text(
            json.dumps(
                [{"directory": str(folder), "file": "old.cu", "command": command}]
            )
        )
        text = (
            '#include "cuda.h"\nT f(cudaDeviceProp p) { return p.clockRate + own; }\n'
        )
        found = self.open("own/old.cu", text)
        self.assertEqual([each for each in found if each["severity"] == 1], [])
        self.assertIn((2, "no_member"), places(self.edit("clockRate", "absent")))


if __name__ == "__main__":
    unittest.main()
