"""The generator, and the judgement of a linter's output."""

import subprocess
import sys
import unittest
from pathlib import Path

import judge
from generator import FAMILIES, generate
from linter import Finding, parse_findings, parse_verdicts
from oracle import examine
from oracle.faults import Fault, Kind


class Generator(unittest.TestCase):
    def test_seed_decides(self):
        self.assertEqual(generate("races", 5), generate("races", 5))
        self.assertNotEqual(generate("races", 5), generate("races", 6))

    def test_about_half_are_faulty(self):
        for family in FAMILIES:
            faulty = sum(
                judge.is_faulty(examine(generate(family, seed))) for seed in range(40)
            )
            self.assertIn(faulty, range(12, 29), family)


class Judge(unittest.TestCase):
    def test_notes_belong_to_their_finding(self):
        output = (
            "/a b/p.cu:3:5: warning: writes v[9] [cuda-out-of-bounds]\n    3 | v[i] = 0;\n"
            "/a b/p.cu:8:1: note: launched here\n"
            "/a b/p.cu:9:1: warning: unused [clang-diagnostic-unused-value]\n"
            "/a b/p.cu:2:1: note: declared here\n"
        )
        expected = {"p.cu": [Finding("cuda-out-of-bounds", "writes v[9]", [3, 8])]}
        self.assertEqual(parse_findings(output), expected)

    def test_verdicts(self):
        output = '{"launches": [{"file": "../a/p.cu", "line": 8, "verdict": "fits"}]}'
        self.assertEqual(parse_verdicts(output), {"p.cu": ["fits"]})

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
    def run_with(linter):
        script = Path(__file__).with_name("run.py")
        command = [
            sys.executable,
            script,
            "--lint",
            linter,
            "--family=indexing",
            "--count=10",
        ]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_silent_linter_fails(self):
        run = self.run_with("true")
        self.assertEqual(run.returncode, 1)
        self.assertIn("missed: seed ", run.stdout)

    def test_missing_linter_is_named(self):
        run = self.run_with("/no/cuda-lint")
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot run /no/cuda-lint", run.stderr)
