"""The runner catches false claims about programs with inputs, and lets true ones pass."""

import contextlib
import io
import unittest
from pathlib import Path

from conditions import parse_condition
from linter import Answer, Finding, Launch
from samples import Sample
from tally import Tally

KERNEL, FIRST, SECOND = 1, 7, 8
GUARDED, UNGUARDED = "if (x < w) v[x] = 1;", "v[x] = 1;"
PLANE = "if (x < w && y < h) v[y * w + x] = 1;"
UP, DOWN = "k<<<(w + 255) / 256, 256>>>(v, w, 1);", "k<<<w / 256, 256>>>(v, w, 1);"
TILES = "k<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(v, w, h);"


def judged(body, launches, *rows, findings=(), size="w"):
    """The kernel is on line 1, and the launches start on line 7."""
    place = "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;"
    height = "int h = argc > 2 ? atoi(argv[2]) : 64;" if "h" in size else ""
    source = f"""__global__ void k(float *v, int w, int h) {{ {place} {body} }}
        int main(int argc, char **argv) {{
          int w = argc > 1 ? atoi(argv[1]) : 1024;
          {height}
          float *v;
          cudaMalloc(&v, {size} * sizeof(float));
          {launches}
          float *r = new float[{size}];
          cudaMemcpy(r, v, {size} * sizeof(float), cudaMemcpyDeviceToHost);
        }}"""
    tally = Tally()
    with contextlib.redirect_stdout(io.StringIO()):
        tally.add_swept(Sample(0, Path("p.cu"), source), Answer([*findings], [*rows]))
    return tally


def fits(line=FIRST, **limits):
    return Launch(line, "fits", "", limits)


def needs(requires, **limits):
    return Launch(FIRST, "needs", requires, limits)


class Case(unittest.TestCase):
    def assert_fails(self, tally, what):
        self.assertEqual(tally.counts[what], 1, tally.counts)
        self.assertFalse(tally.passes(0, 0))

    def assert_passes(self, tally):
        self.assertTrue(tally.passes(0, 0), tally.counts)


class Fits(Case):
    def test_true(self):
        tally = judged(GUARDED, UP, fits())
        self.assert_passes(tally)
        self.assertEqual(tally.counts["proved"], 1)

    def test_false(self):
        for body, launch in (
            (UNGUARDED, UP),
            (GUARDED, DOWN),
            (GUARDED, "k<<<1, w>>>(v, w, 1);"),
            (GUARDED, "k<<<w < 700 ? 2 : (w + 255) / 256, 256>>>(v, w, 1);"),
            (UNGUARDED, f"if (w < 256) return 1; {DOWN}"),
            ("if (x < w) v[x * 200 / 200] = 1;", UP),
            ("if (x < w) for (unsigned i = x; i >= 0; --i) v[i] = 1;", UP),
        ):
            with self.subTest(body=body, launch=launch):
                self.assert_fails(judged(body, launch, fits()), "refuted fits")

    def test_only_what_the_host_admits(self):
        self.assert_passes(judged(UNGUARDED, f"if (w % 256) return 1; {DOWN}", fits()))

    def test_only_ordinary_buffers(self):
        launch = "k<<<(w * h + 255) / 256, 256>>>(v, w * h, 1);"
        self.assert_passes(judged(GUARDED, launch, fits(), size="w * h"))

    def test_fault_belongs_to_its_launch(self):
        launches = f"{UP}\nk<<<(w + 255) / 256, 256>>>(v + 1, w, 1);"
        self.assert_passes(judged(GUARDED, launches, fits(FIRST)))
        self.assert_fails(judged(GUARDED, launches, fits(SECOND)), "refuted fits")

    def test_tail_takes_the_rest(self):
        tail = "if (w % 256) k<<<1, w % 256>>>(v + w / 256 * 256, w, 1);"
        launches = f"if (w >= 256) {DOWN}\n{tail}"
        self.assert_passes(judged(UNGUARDED, launches, fits(FIRST), fits(SECOND)))

    def test_gap_that_no_guard_admits_and_no_division_drops(self):
        loop = (
            "for (int at = 0; at + 256 <= w; at += 256) k<<<1, 256>>>(v + at, 256, 1);"
        )
        for body in (GUARDED, UNGUARDED):
            tally = judged(body, loop, fits())
            self.assert_passes(tally)
            self.assertEqual(tally.counts["faulty"], 1)

    def test_rows_claim_together(self):
        self.assert_passes(judged(UNGUARDED, UP, fits(), Launch(FIRST, "undecided")))
        self.assert_fails(judged(UNGUARDED, UP, fits(), fits()), "refuted fits")


class Needs(Case):
    def test_multiples(self):
        self.assert_passes(judged(UNGUARDED, DOWN, needs("w % 256 == 0")))
        for requires in ("w % 128 == 0", "w >= 256", "w % 256 == 0 || w == 77777"):
            with self.subTest(requires):
                tally = judged(UNGUARDED, DOWN, needs(requires))
                self.assert_fails(tally, "refuted needs")

    def test_grid_too_long(self):
        def plane(row):
            return judged(PLANE, TILES, row, size="w * h")

        self.assert_fails(plane(fits()), "refuted fits")
        self.assert_fails(plane(needs("h <= 1048561")), "refuted needs")
        self.assertEqual(plane(needs("h <= 1048560")).counts["proved"], 1)
        self.assertEqual(plane(needs("h <= 1000")).counts["proved"], 0)

    def test_needless_condition_proves_nothing(self):
        tally = judged(GUARDED, UP, needs("w <= 1000000"))
        self.assertTrue(tally.passes(0, 0))
        self.assertFalse(tally.passes(0, 0.9))

    def test_unreadable(self):
        for row in (needs("n > 0"), needs("w >"), needs(""), fits(n=5)):
            self.assert_fails(judged(GUARDED, UP, row), "unreadable")

    def test_conditions_are_c(self):
        for text in (
            "-7 / 2 == -3 && -7 % 2 == -1",
            "!(w < h) && min(w, h) == 2 && max(w, h * 4) == 8",
            "w - h - 1 == 2 || 1 / 0",
            "w * 4294967296 > 4294967296 == 1",
        ):
            self.assertTrue(parse_condition(text, ["w", "h"])((5, 2)), text)
        self.assertFalse(parse_condition("w > 5 || w < 5", ["w"])((5,)))


class Limits(Case):
    def test_exact_at_the_end_of_int(self):
        self.assert_passes(judged(GUARDED, UP, fits(w=2147483392)))
        self.assert_fails(judged(GUARDED, UP, fits(w=2147483393)), "refuted limits")

    def test_fault_far_below(self):
        launch = "k<<<w < 700 ? 2 : (w + 255) / 256, 256>>>(v, w, 1);"
        row = Launch(FIRST, "undecided", "", {"w": 1000000})
        self.assert_fails(judged(GUARDED, launch, row), "refuted limits")

    def test_others_are_as_small_as_the_condition_allows(self):
        def limited(largest):
            launch = "k<<<dim3(w / 16, h / 16), dim3(16, 16)>>>(v, w, h);"
            row = needs("w % 16 == 0 && h % 16 == 0 && h <= 1048560", w=largest)
            return judged("v[y * w + x] = 1;", launch, row, size="w * h")

        self.assert_passes(limited(2**27 - 1))
        self.assert_fails(limited(2**27 + 17), "refuted limits")


class Findings(Case):
    def test_stands_for_some_input(self):
        findings = [Finding("cuda-out-of-bounds", "", [KERNEL])]
        self.assertEqual(judged(UNGUARDED, UP, findings=findings).counts["found"], 1)
        self.assert_fails(judged(GUARDED, UP, findings=findings), "denied")

    def test_stands_for_the_inputs_that_it_names(self):
        def naming(note):
            finding = Finding("cuda-out-of-bounds", "", [KERNEL, FIRST], [note])
            body = f"{GUARDED} if (w == 1000 + 31) v[w] = 1;"
            return judged(body, UP, findings=[finding])

        self.assert_passes(naming("launched with 5 blocks, when w = 1031"))
        self.assert_fails(naming("launched with 5 blocks, when w = 1032"), "denied")
