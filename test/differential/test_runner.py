"""The generator, and the judgement of a linter's output."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import claims
import judge
from generator import generate
from linter import Answer, Finding, Launch, parse_report
from oracle import examine
from oracle.faults import Fault, Kind
from sweep import Sweep


class Generator(unittest.TestCase):
    def test_seed_decides(self):
        self.assertEqual(generate("races", 5), generate("races", 5))
        self.assertNotEqual(generate("races", 5), generate("races", 6))

    def test_about_half_are_faulty(self):
        for family in ("indexing", "races", "unwritten", "alignment", "loaded"):
            faulty = sum(
                judge.is_faulty(examine(generate(family, seed))) for seed in range(40)
            )
            self.assertIn(faulty, range(12, 29), family)

    def test_about_half_are_correct_for_every_input(self):
        sweeps = (Sweep(generate("inputs", seed)) for seed in range(40))
        self.assertIn(sum(map(claims.is_correct, sweeps)), range(12, 29))


class Judge(unittest.TestCase):
    def test_report_is_read_by_file(self):
        finding = {"file": "/a b/p.cu", "line": 3, "message": "writes v[9]"}
        notes = [{"line": 8, "message": "when n = 9"}]
        launch = {
            "file": "../a/p.cu",
            "line": 8,
            "verdict": "needs",
            "requires": "n > 1",
        }
        report = {
            "findings": [
                {**finding, "check": "cuda-out-of-bounds", "notes": notes},
                {**finding, "check": "clang-diagnostic-unused-value", "notes": []},
            ],
            "launches": [{**launch, "limits": [{"input": "n", "largest": 7}]}],
        }
        expected = Answer(
            [Finding("cuda-out-of-bounds", "writes v[9]", [3, 8], ["when n = 9"])],
            [Launch(8, "needs", "n > 1", {"n": 7})],
        )
        self.assertEqual(parse_report(json.dumps(report)), {"p.cu": expected})

    def test_class_and_line_must_agree(self):
        faults = {Fault(Kind.BOUNDS, 3)}
        self.assertTrue(
            judge.is_found([Finding("cuda-unguarded-thread-index", "", [3])], faults)
        )
        self.assertTrue(judge.is_denied(Finding("cuda-out-of-bounds", "", [4]), faults))
        self.assertTrue(judge.is_denied(Finding("cuda-data-race", "", [3]), faults))
        self.assertFalse(judge.is_found([], faults))
        self.assertTrue(judge.refutes_fit(faults))

    def test_possible_is_neither_demanded_nor_denied(self):
        faults = {Fault(Kind.RACE, 3, False)}
        self.assertFalse(judge.is_faulty(faults))
        self.assertFalse(judge.is_denied(Finding("cuda-data-race", "", [3]), faults))


class Command(unittest.TestCase):
    @staticmethod
    def run_with(linter, *options):
        script = Path(__file__).with_name("run.py")
        command = [
            sys.executable,
            script,
            "--lint",
            linter,
            "--family=indexing",
            "--count=10",
            *options,
        ]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def run_silent(self, *options):
        with tempfile.TemporaryDirectory() as folder:
            linter = Path(folder, "silent")
            linter.write_text("""#!/bin/sh\necho '{"findings": [], "launches": []}'""")
            linter.chmod(0o700)
            return self.run_with(linter, *options)

    def test_silent_linter_fails(self):
        run = self.run_silent()
        self.assertEqual(run.returncode, 1)
        self.assertIn("missed: seed ", run.stdout)

    def test_proofs_are_demanded(self):
        self.assertEqual(self.run_silent("--family=inputs").returncode, 0)
        run = self.run_silent("--family=inputs", "--min-proved=0.1")
        self.assertEqual(run.returncode, 1)
        self.assertIn("unproved: seed ", run.stdout)

    def test_no_report_is_an_error(self):
        run = self.run_with("true")
        self.assertEqual(run.returncode, 2)
        self.assertIn("printed no JSON report", run.stderr)

    def test_missing_linter_is_named(self):
        run = self.run_with("/no/cuda-lint")
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot run /no/cuda-lint", run.stderr)
