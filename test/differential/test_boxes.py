"""Running a box of threads at once gives what running each thread gives."""

import itertools
import random
import unittest

from generator import generate
from oracle import Program
from oracle.affine import Box
from oracle.faults import Kind
from sweep import Sweep


class Arithmetic(unittest.TestCase):
    def test_every_thread_gets_its_own_answer_once(self):
        formulas = (
            lambda b, t: b * 8 + t < 21,
            lambda b, t: 30 - b * 8 - t >= 2 * t,
            lambda b, t: b * 3 == t,
            lambda b, t: (b * 8 + t - 11) // 4,
            lambda b, t: (b * 8 + t) % 5,
            lambda b, t: min(b * t, abs(t - 3) << 1) >> 1,
            lambda b, t: (t ^ 1) + (b & 2),
        )
        threads = list(itertools.product(range(5), range(8)))
        for number, formula in enumerate(formulas):
            answers, pending = [], [[(0, 4), (0, 7)]]
            while pending:
                box = Box(pending.pop(), pending)
                value = int(formula(box.coordinate(0), box.coordinate(1)))
                members = itertools.product(*(range(a, b + 1) for a, b in box.ranges))
                answers += [(thread, value) for thread in members]
            expected = [(thread, formula(*thread)) for thread in threads]
            self.assertEqual(sorted(answers), expected, number)


class Programs(unittest.TestCase):
    def test_faults_are_those_of_the_threads(self):
        compared = []
        for seed in range(40):
            source, chance = generate("inputs", seed), random.Random(seed)
            names = Sweep(source).names
            most = {1: 300, 2: 20, 3: 6}[len(names)]
            inputs = tuple(chance.randint(1, most) for _ in names)
            program = Program(source)
            faults = program.run_boxes(inputs, 10**5).all_faults()
            # Threads cannot be run through an endless loop, nor a large grid in time.
            if "gridDim" in source or any(not fault.certain for fault in faults):
                continue
            expected = {f for f in program.run_threads(inputs) if f.kind != Kind.RACE}
            self.assertEqual(faults, expected, f"seed {seed}, {inputs}")
            compared.append(bool(faults))
        self.assertGreater(compared.count(True), 3)
        self.assertGreater(compared.count(False), 10)
