"""Tests of ./dev fixes, on a small repository. The argument is the cuda-lint to run."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COLUMNS = ("repo", "commit", "file", "lines", "kind", "fault", "lint", "flags")
FAULTY = """\
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = 0;
}
int main() {
  float *v;
  cudaMalloc((void **)&v, 1000 * sizeof(float));
  zero<<<4, 256>>>(v, 1000);
}
"""
GUARDED = FAULTY.replace("  v[i]", "  if (i >= n) return;\n  v[i]")
NARROW = """\
__global__ void zero(float *v, int rows, int columns) {
  int row = blockIdx.x;
  if (row >= rows) return;
  for (int column = threadIdx.x; column < columns; column += blockDim.x)
    v[row * columns + column] = 0;
}
void clear(float *v, int rows, int columns) {
  zero<<<rows, 256>>>(v, rows, columns);
}
"""


class FixesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.clone = self.folder / "me+app"
        self.clone.mkdir()
        self.git("init", "-q")

    def git(self, *words):
        git = ["git", "-C", self.clone, "-c", "user.name=t", "-c", "user.email=t"]
        return subprocess.check_output([*git, *words], text=True).strip()

    def commit(self, files):
        for name, text in files.items():
            (self.clone / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "m")
        return self.git("rev-parse", "HEAD")

    def row(self, before=FAULTY, after=GUARDED, **cells):
        self.commit({"a.cu": before})
        commit = self.commit({"a.cu": after})
        usual = ("me/app", commit, "a.cu", "2-3,8", "guard", "No guard.", "a.cu", "")
        return dict(zip(COLUMNS, usual)) | cells

    def fixes(self, rows, *options, status=0):
        table = self.folder / "fixes.tsv"
        lines = [rows[0].keys(), *(row.values() for row in rows)]
        table.write_text("".join("\t".join(line) + "\n" for line in lines))
        command = [sys.executable, "-B", "-m", "corpus.fixes", self.folder]
        command += [f"--fixes={table}", f"--linter={LINTER}", "--option=-j1"]
        command += ["--option=--cuda-path=none", "--option=--no-cache", *options]
        run = subprocess.run(
            command, cwd=ROOT / "scripts", capture_output=True, text=True, check=False
        )
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def outcomes(self, *rows):
        return [
            line[:20].strip() for line in self.fixes(rows).splitlines()[: len(rows)]
        ]

    def test_caught_missed_and_still_reported(self):
        rows = [
            self.row(),
            self.row(GUARDED, GUARDED.replace("= 0", "= 1")),
            self.row(after="// It moves.\n\n" + FAULTY),
        ]
        output = self.fixes(rows)
        self.assertRegex(output, r"^caught +me/app@\w{10} guard: a.cu:3: .*\[cuda-")
        self.assertRegex(output, r"\nmissed +me/app.*\nstill reported +me/app.*a.cu:3")
        self.assertRegex(output, r"\nguard +1 +0 +1 +1 +0 +1/3 \(33.3%\) +1/3")

    def test_strict_is_counted_apart(self):
        wide = NARROW.replace("int row =", "size_t row =")
        output = self.fixes([self.row(NARROW, wide, lines="5", kind="overflow")])
        self.assertRegex(output, r"^caught with --strict .*\[cuda-index-overflow\]")
        self.assertRegex(output, r"\nall +0 +1 +0 +0 +0 +0/1 \(0.0%\) +1/1")

    def test_finding_must_fit_the_kind_and_the_lines(self):
        rows = self.row(kind="race"), self.row(lines="6"), self.row(lines="8")
        self.assertEqual(self.outcomes(*rows), ["missed", "missed", "caught"])

    def test_finding_that_is_edited_or_moved_is_not_gone(self):
        edited = FAULTY.replace("v[i] = 0;", "float z = 0;\n  v[i] = z;")
        moved = "__device__ void set(float *p, int k) { p[k] = 0; }\n"
        moved += FAULTY.replace("v[i] = 0", "set(v, i)")
        rows = self.row(after=edited), self.row(after=moved)
        self.assertEqual(self.outcomes(*rows), ["still reported"] * 2)

    def test_code_that_does_not_parse_is_neither_caught_nor_missed(self):
        broken = '#include "absent.h"\n'
        rows = self.row(before=broken + GUARDED), self.row(after=broken + GUARDED)
        output = self.fixes(rows)
        self.assertRegex(output, r"^not analysed .*absent.h")
        self.assertRegex(output, r"\nnot analysed .*after the fix, .*absent.h")

    def test_catch_beside_an_old_compile_error_says_so(self):
        broken = '#include "absent.h"\n'
        output = self.fixes([self.row(broken + FAULTY, broken + GUARDED, lines="4")])
        self.assertRegex(output, r"^caught .*both runs had .*absent.h")

    def test_fault_in_a_host_file(self):
        host = "#include <cuda_runtime.h>\nvoid f() {\n  void *p;\n"
        host += "  cudaMalloc(&p, 4);\n  cudaFreeHost(p);\n}\n"
        rows = []
        for head in "", '#include "absent.h"\n':
            self.commit({"a.cu": GUARDED, "b.cpp": head + host})
            commit = self.commit({"b.cpp": head + host.replace("Host", "")})
            cells = {"file": "b.cpp", "lines": "4-6", "kind": "lifetime", "lint": "."}
            rows.append(self.row(commit=commit, **cells))
        self.assertEqual(self.outcomes(*rows), ["caught", "not analysed"])

    def test_lines_in_another_file_and_flags(self):
        self.commit({"k.cuh": FAULTY.replace("1000", "N")})
        source = '#include "k.cuh"\n'
        row = self.row(source, "#undef N\n#define N 1024\n" + source, lines="1 k.cuh:3")
        self.assertEqual(self.outcomes(row | {"flags": "-DN=1000"}), ["caught"])

    def test_keeps_sources_of_a_git_directory_that_lacks_a_file(self):
        (self.clone / "in.h").symlink_to("a.cu")
        (self.clone / "out.h").symlink_to("../../elsewhere.h")
        self.commit({"Large.h": "large", "photo.png": "", ".clang-tidy": "Checks: -*"})
        row, blob = self.row(), self.git("rev-parse", "HEAD:Large.h")
        (self.clone / ".git/objects" / blob[:2] / blob[2:]).unlink()
        self.clone.rename(self.folder / "work")
        self.clone.symlink_to("work/.git")
        keep = f"--keep={self.folder}/kept"
        self.assertRegex(self.fixes([row], keep), "^caught")
        trees = self.folder / f"kept/me+app@{row['commit'][:10]}"
        names = sorted(path.name for path in (trees / "before").iterdir())
        self.assertEqual(names, [".git", "a.cu", "in.h"])
        self.assertEqual((trees / "after/a.cu").read_text(), GUARDED)
        self.assertIn("is there already", self.fixes([row], keep, status=2))

    def test_only(self):
        rows = [self.row(), self.row(kind="race", repo="me/other")]
        for glob in "me/a*", "guard", f"*@{rows[0]['commit'][:7]}*":
            output = self.fixes(rows, "--list", f"--only={glob}")
            self.assertRegex(output, r"^me/app@\w+ +guard +a.cu\n\n$")
        self.assertIn("no row that matches", self.fixes(rows, "--only=x", status=2))

    def test_row_that_does_not_fit_the_clone_is_not_analysed(self):
        row = self.row()
        for cells, cause in [
            ({"repo": "me/other"}, "there is no clone"),
            ({"commit": "1" * 40}, "git ls-tree"),
            ({"file": "b.cu"}, "no source 'b.cu'"),
            ({"lint": "src"}, "no source 'src'"),
            ({"lines": "3,10"}, "no line 10"),
        ]:
            self.assertRegex(self.fixes([row | cells]), f"^not analysed .*{cause}")

    def test_names_bad_input(self):
        row = self.row()
        for cells, cause in [
            ({"repo": "app"}, "the repo 'app' is not"),
            ({"commit": "HEAD"}, "the commit 'HEAD' is not"),
            ({"kind": "typo"}, "the kind 'typo' is none"),
            ({"lines": "3-2"}, "'3-2' is neither"),
            ({"lines": "b.cu:x"}, "'x' is neither"),
            ({"lint": "../a.cu"}, "'../a.cu' is not a path"),
            ({"fault": ""}, "the column 'fault' is empty"),
            ({"flags": "-D'"}, "No closing quotation"),
        ]:
            self.assertIn(f"fixes.tsv:2: {cause}", self.fixes([row | cells], status=2))
        self.assertIn(":3: a second row", self.fixes([row, row], status=2))
        self.assertIn("no column 'commit'", self.fixes([{"repo": "a/b"}], status=2))
        self.assertIn("cannot run", self.fixes([row], "--linter=absent", status=2))
        self.assertIn("not start", self.fixes([row], "--option=--typo", status=2))

    def test_the_table_of_the_project_is_well_formed(self):
        self.fixes([self.row()], "--list", f"--fixes={ROOT}/test/corpus/fixes.tsv")


if __name__ == "__main__":
    LINTER = Path(sys.argv.pop(1)).absolute()
    unittest.main()
