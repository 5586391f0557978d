"""Integers that have a value for every thread of a box at once.

A box is a range for each of blockIdx and threadIdx in x, y and z. Where the threads of
a box would part, as at `i < n`, the box shrinks to a part that agrees, and the rest is
run later. So every answer is exact, and its cost does not grow with the grid.
"""

import math
import operator
from collections.abc import Callable

#: The first and the last value of each coordinate.
Ranges = list[tuple[int, int]]


class Box:
    def __init__(self, ranges: Ranges, pending: list[Ranges]) -> None:
        self.ranges = ranges
        self._pending = pending

    def coordinate(self, axis: int) -> "Affine":
        factors = [0] * len(self.ranges)
        factors[axis] = 1
        return Affine(self, 0, factors, *self.ranges[axis])

    def keep_from(self, axis: int, start: int) -> None:
        """The last threads go first, since most faults are theirs."""
        first, last = self.ranges[axis]
        rest = self.ranges.copy()
        rest[axis], self.ranges[axis] = (first, start - 1), (start, last)
        self._pending.append(rest)


class Affine:
    """A constant plus a multiple of each coordinate. It acts as Python's `int` does."""

    __slots__ = ("box", "constant", "factors", "high", "low")

    def __init__(
        self, box: Box, constant: int, factors: list[int], low: int, high: int
    ) -> None:
        self.box, self.constant, self.factors = box, constant, factors
        #: Bounds, which are loose until `_tighten` is called.
        self.low, self.high = low, high

    def steps(self) -> tuple[int, list[tuple[int, int]]]:
        """The least value, and the stride and the count of each way to go up from it."""
        self._tighten()
        pairs = zip(self.factors, self.box.ranges, strict=True)
        return self.low, [(abs(f), b - a + 1) for f, (a, b) in pairs if f and a < b]

    def _tighten(self) -> int:
        """Returns the axis with the longest stride, or -1 if the value is constant."""
        low = high = self.constant
        widest, stride = -1, 0
        for axis, factor in enumerate(self.factors):
            if factor:
                first, last = self.box.ranges[axis]
                low += factor * (first if factor > 0 else last)
                high += factor * (last if factor > 0 else first)
                if first < last and abs(factor) > stride:
                    widest, stride = axis, abs(factor)
        self.low, self.high = low, high
        return widest

    def _is_below(self, bound: int) -> bool:
        while self.low < bound <= self.high:
            axis = self._tighten()
            if self.low < bound <= self.high:
                first, last = self.box.ranges[axis]
                factor = self.factors[axis]
                # How far the axis can go back from its last value with the same answer.
                room = self.low - bound if factor > 0 else bound - 1 - self.high
                back = room // abs(factor) + last - first
                self.box.keep_from(axis, last - max(back, 0))
        return self.high < bound

    def __index__(self) -> int:
        """Shrinks the box until the value is constant."""
        while (axis := self._tighten()) >= 0:
            self.box.keep_from(axis, self.box.ranges[axis][1])
        return self.low

    def __float__(self) -> float:
        """Floating-point values are data, on which no path or index may depend."""
        return math.nan

    def __add__(self, other: "Number") -> "Affine":
        if isinstance(other, int):
            low, high = self.low + other, self.high + other
            return Affine(self.box, self.constant + other, self.factors, low, high)
        factors = list(map(operator.add, self.factors, other.factors))
        low, high = self.low + other.low, self.high + other.high
        return Affine(self.box, self.constant + other.constant, factors, low, high)

    def __mul__(self, other: "Number") -> "Affine":
        by = operator.index(other)
        low, high = (self.low, self.high) if by > 0 else (self.high, self.low)
        factors = [factor * by for factor in self.factors]
        return Affine(self.box, self.constant * by, factors, low * by, high * by)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Affine":
        return self * -1

    def __abs__(self) -> "Affine":
        return -self if self < 0 else self

    def __sub__(self, other: "Number") -> "Affine":
        return self + -other

    def __rsub__(self, other: int) -> "Affine":
        return -self + other

    def __floordiv__(self, other: "Number") -> "Affine":
        """The divisor is positive. What it does not divide must have one quotient."""
        by = operator.index(other)
        odd = [factor if factor % by else 0 for factor in self.factors]
        rest = Affine(self.box, self.constant, odd, 0, 0)
        rest._tighten()
        while rest.low // by != rest.high // by:
            rest._is_below(rest.high // by * by)
        factors = [0 if factor % by else factor // by for factor in self.factors]
        return Affine(
            self.box, rest.low // by, factors, self.low // by, self.high // by
        )

    def __mod__(self, other: "Number") -> "Affine":
        return self - self // other * other

    def __lshift__(self, other: "Number") -> "Affine":
        return self * (1 << operator.index(other))

    def __rshift__(self, other: "Number") -> "Affine":
        return self // (1 << operator.index(other))

    def __lt__(self, other: "Number") -> bool:
        if isinstance(other, int):
            return self._is_below(other)
        return (self - other)._is_below(0)

    def __le__(self, other: "Number") -> bool:
        return self < other + 1

    def __gt__(self, other: "Number") -> bool:
        return not self < other + 1

    def __ge__(self, other: "Number") -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Affine) and other <= self <= other

    def __bool__(self) -> bool:
        return self != 0

    def _one_by_one(self, other: "Number", do: Callable[[int, int], int]) -> int:
        return do(operator.index(self), operator.index(other))

    def __and__(self, other: "Number") -> int:
        return self._one_by_one(other, operator.and_)

    def __xor__(self, other: "Number") -> int:
        return self._one_by_one(other, operator.xor)


Number = int | Affine
