"""Tests of ./dev corpus, on small checkouts and a linter that repeats a report."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
LINTER = '#!/bin/sh\nprintf "%s\\n" "$@" >arguments\ncat report.json\n'
HEADER = "project\tplace\tcheck\tverdict\treason\n"


def finding(line, check="cuda-x"):
    return {"file": "a.cu", "line": line, "column": 3, "check": check, "message": "m"}


def unit(file, failure=""):
    figures = {
        "launches": 4,
        "launchesFollowed": 3,
        "accessesDecided": 1,
        "accessesUndecided": 1,
        "boundsHit": {"steps": 1},
    }
    return {"file": file, "failure": failure, "statistics": figures}


def verdict(line, word, project="one", check="cuda-x"):
    return f"{project}\ta.cu:{line}:3\t{check}\t{word}\tbecause\n"


class CorpusTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("linter", LINTER).chmod(0o755)
        pins = [f"{name}\t{self.check_out(name)}\n" for name in ("one", "two")]
        self.write("pins.tsv", "project\tcommit\n" + "".join(pins) + "absent\t0\n")
        self.write("projects.tsv", "project\tpaths\tflags\none\tsrc\t-DA '-Ia b'\n")
        self.write("verdicts.tsv", HEADER)
        self.write("verdicts-strict.tsv", HEADER)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def git(self, name, *words):
        git = [
            "git",
            "-C",
            self.folder / name,
            "-c",
            "user.name=t",
            "-c",
            "user.email=t",
        ]
        return subprocess.check_output([*git, *words], text=True).strip()

    def check_out(self, name):
        self.report(name, [])
        self.git(name, "init", "-q")
        self.git(name, "commit", "-q", "--allow-empty", "-m", name)
        return self.git(name, "rev-parse", "HEAD")

    def report(self, name, findings, units=None):
        report = {"findings": findings, "units": units or [unit("a.cu")]}
        self.write(f"{name}/report.json", json.dumps(report))

    def corpus(self, status, *options):
        paths = [
            f"--linter={self.folder}/linter",
            f"--pins={self.folder}/pins.tsv",
            f"--tables={self.folder}",
            self.folder,
        ]
        command = [sys.executable, "-B", "-m", "corpus", *paths, *options]
        run = subprocess.run(
            command, cwd=SCRIPTS, capture_output=True, text=True, check=False
        )
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def arguments(self, name):
        return (self.folder / name / "arguments").read_text().splitlines()

    def test_sums_units_and_figures(self):
        self.report(
            "one",
            [finding(1, "clang-diagnostic-error")],
            [unit("a.cu"), unit("b.cu", "no b.h")],
        )
        output = self.corpus(0)
        self.assertRegex(output, r"all +2 +1 +9/12 \(75.0%\) +3/6 \(50.0%\) +steps 3")
        self.assertIn("Units that failed (1):\none\tb.cu\tno b.h\n", output)
        self.assertIn("absent is not checked out", output)

    def test_sorts_findings_by_their_verdicts(self):
        self.report("one", [finding(1), finding(2), finding(3)])
        rows = [
            verdict(1, "true"),
            verdict(2, "false"),
            verdict(4, "true"),
            verdict(5, "false"),
        ]
        self.write("verdicts.tsv", HEADER + "".join(rows))
        output = self.corpus(1)
        self.assertRegex(output, r"cuda-x +3 +1 +1/2 \(50.0%\)")
        self.assertIn("False, and still reported (1):\none\ta.cu:2:3\t", output)
        self.assertIn("Appeared (1):\none\ta.cu:3:3\tcuda-x\tm\n", output)
        self.assertIn("True, and gone (1):\none\ta.cu:4:3\t", output)
        self.assertIn("False, and gone (1):\none\ta.cu:5:3\t", output)

    def test_easy_checks_do_not_flatter_the_share(self):
        easy = "cuda-unchecked-launch"
        self.report("one", [finding(1), finding(2, easy)])
        self.write(
            "verdicts.tsv",
            HEADER + verdict(1, "false") + verdict(2, "true", check=easy),
        )
        self.assertRegex(self.corpus(0), r"all but .* 1 +0 +0/1 ")

    def test_misses_only_verdicts_of_the_projects_run(self):
        self.write(
            "verdicts.tsv",
            HEADER + verdict(1, "true", "two") + verdict(1, "true", "absent"),
        )
        self.assertNotIn("gone", self.corpus(0, "--project=one"))
        self.assertIn("True, and gone (1)", self.corpus(1))

    def test_strict_has_verdicts_of_its_own(self):
        self.write("verdicts-strict.tsv", HEADER + verdict(1, "true"))
        self.corpus(0)
        self.assertNotIn("--strict", self.arguments("one"))
        self.assertIn("True, and gone (1)", self.corpus(1, "--strict"))
        self.assertIn("--strict", self.arguments("one"))

    def test_sample_is_seeded_and_ends_once_judged(self):
        self.report("one", [*map(finding, range(1, 100)), finding(1, "cuda-y")])

        def appeared(seed):
            output = self.corpus(1, "--sample=3", f"--seed={seed}")
            return [line for line in output.splitlines() if line.endswith("\tm")]

        rows = appeared(1)
        self.assertEqual([row.split("\t")[2] for row in rows].count("cuda-x"), 3)
        self.assertEqual(len(rows), 4)
        self.assertNotEqual(rows, appeared(2))
        self.write(
            "verdicts.tsv", HEADER + "".join(row[:-1] + "true\tr\n" for row in rows)
        )
        self.corpus(0, "--sample=3")

    def test_flags_or_database(self):
        self.write("db/two/compile_commands.json", "[]")
        self.corpus(0, f"--databases={self.folder}/db")
        self.assertEqual(
            self.arguments("one")[-3:], ["src", "--extra-arg=-DA", "--extra-arg=-Ia b"]
        )
        self.assertEqual(
            self.arguments("two")[-2:], ["-p", str(self.folder.resolve() / "db/two")]
        )

    def test_reads_verdicts_as_a_spreadsheet_saves_them(self):
        self.report("one", [finding(1)])
        self.write(
            "verdicts.tsv",
            "\ufeff"
            + (HEADER.title() + verdict(1, '"TRUE"') + "\n").replace("\n", "\r\n"),
        )
        self.assertIn("1/1", self.corpus(0))

    def test_names_a_bad_verdict(self):
        for text, cause in [
            (HEADER + verdict(1, "maybe"), "2: the verdict is neither"),
            (HEADER + verdict(1, "true") * 2, "3: a second verdict"),
            (HEADER + verdict(1, "true", "One"), "2: no project 'One' is pinned"),
            (HEADER + verdict("x", "true"), "2: the place is not"),
            (HEADER + "one\ta.cu:1:3\tcuda-x\ttrue\n", "2: the verdict has no reason"),
            (HEADER.replace("\t", ","), "1: no column 'project'"),
        ]:
            self.write("verdicts.tsv", text)
            self.assertIn("verdicts.tsv:" + cause, self.corpus(2))

    def test_refuses_what_it_cannot_compare(self):
        self.assertIn("has no project 'x'", self.corpus(2, "--project=x"))
        self.assertIn("no checkout of 'absent'", self.corpus(2, "--project=absent"))
        self.write("two/report.json", "")
        self.assertIn("no report on two", self.corpus(2))
        self.git("one", "commit", "-q", "--allow-empty", "-m", "later")
        self.assertIn("not at its pin", self.corpus(2))


if __name__ == "__main__":
    unittest.main()
