"""Chooses the inputs with which the oracle runs a program, and keeps the outcomes."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator

from oracle import Program
from oracle.boxes import Outcome
from oracle.datatypes import INT

#: A value for each input.
Point = tuple[int, ...]

#: The largest ordinary size, and the bytes of as many elements of the smallest type in use.
ORDINARY, ORDINARY_BYTES = 2**24, 4 * 2**24
#: The work for one run, and that after which a sweep tries no more multiples and mixtures.
RUN_WORK, SWEEP_WORK = 600, 3500
#: Where the narrow types end.
_EDGES = 2**8, 2**15, 2**16

_INPUT = re.compile(r"(\w+) = [^;]*atoi\(argv\[\d\]\)")


def constants(text: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"(?<![\w.])\d+\b", text)}


def around(values: Iterable[int]) -> list[int]:
    near = {value + step for value in values for step in (-1, 0, 1)}
    return sorted(value for value in near if 1 <= value <= INT.high)


def replaced(point: Point, axis: int, value: int) -> Point:
    return (*point[:axis], value, *point[axis + 1 :])


class Sweep:
    def __init__(self, source: str) -> None:
        self.names: list[str] = _INPUT.findall(source)
        self.outcomes: dict[Point, Outcome] = {}
        self._program = Program(source)
        self._too_costly: list[Point] = []
        self._work = 0
        code = re.sub(r"//.*", "", source)
        self.constants = constants(code) - {0}
        #: The program's defaults; without any, sizes that are multiples of every tile.
        self.usual = tuple(self._default(code, name) for name in self.names)
        self._explore(random.Random(code))

    def _default(self, code: str, name: str) -> int:
        match = re.search(rf"\b{name} = (?:argc[^;]*: )?(\d+);", code)
        return int(match[1]) if match else 1024 if len(self.names) == 1 else 32

    def run(self, point: Point, max_work: int = RUN_WORK) -> Outcome:
        known = self.outcomes.get(point)
        if known and (known.is_complete or known.work > max_work):
            return known
        outcome = self.outcomes[point] = self._program.run_boxes(point, max_work)
        self._work += outcome.work + 1
        if not outcome.is_complete:
            self._too_costly.append(point)
        return outcome

    def run_if_cheap(self, point: Point) -> None:
        """An input is skipped if one that is no larger has proved too costly."""
        if not any(all(map(int.__ge__, point, other)) for other in self._too_costly):
            self.run(point)

    def is_ordinary(self, point: Point) -> bool:
        largest = self.outcomes[point].largest_buffer
        return max(point) <= ORDINARY and largest <= ORDINARY_BYTES

    def lines_through(self, base: Point, values: Iterable[int]) -> Iterator[Point]:
        for value in values:
            for axis in range(len(base)):
                yield replaced(base, axis, value)

    def _explore(self, chance: random.Random) -> None:
        ones = (1,) * len(self.names)
        near = around(self.constants)
        for point in (ones, self.usual, *self.lines_through(self.usual, near)):
            self.run_if_cheap(point)
        # One long side beside short ones meets the limits of a grid's y and z.
        for base in (ones, self.usual):
            for axis in range(len(base)):
                others = (2 ** (v - 1).bit_length() for v in replaced(base, axis, 1))
                longest = ORDINARY
                for other in others:
                    longest //= other
                visit = self.run if len(base) > 1 else self.run_if_cheap
                visit(replaced(base, axis, longest))
        for point in self._further(chance, near):
            if self._work > SWEEP_WORK:
                break
            self.run_if_cheap(point)

    def _further(self, chance: random.Random, near: list[int]) -> Iterator[Point]:
        """Multiples of each constant by the others, the ends of types, and mixtures."""
        pairs = itertools.product(self.constants, self.constants | {2, 3})
        multiples = around({a * b for a, b in pairs if a * b <= ORDINARY} | {*_EDGES})
        chance.shuffle(multiples)
        for value in multiples:
            yield from self.lines_through(self.usual, [value])
            yield tuple(chance.choice(near) for _ in self.names)
