"""C++ integer arithmetic that remembers when a value has left its type."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from .datatypes import Int


class Wrapped(NamedTuple):
    """A value that differs from what unbounded arithmetic gives, or is undefined."""

    actual: int
    ideal: int
    #: Where arithmetic left its type.
    lines: frozenset[int]
    #: Signed arithmetic overflowed, which no later step can put right.
    undefined: bool


Value = int | Wrapped


def divide(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def remainder(left: int, right: int) -> int:
    return left - right * divide(left, right)


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": remainder,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "min": min,
    "max": max,
}


def actual(value: Value) -> int:
    return value.actual if isinstance(value, Wrapped) else value


def _tracked(value: Value) -> Wrapped:
    if isinstance(value, Wrapped):
        return value
    return Wrapped(value, value, frozenset(), False)


def convert(value: Value, to: Int, line: int) -> Value:
    if not isinstance(value, Wrapped) and to.low <= value <= to.high:
        return value
    before, ideal, lines, undefined = _tracked(value)
    after = to.wrap(before)
    if after == ideal and not undefined:
        return after
    return Wrapped(
        after, ideal, lines if after == before else lines | {line}, undefined
    )


def apply(name: str, left: Value, right: Value, of: Int, line: int) -> Value:
    """Both operands already have the type of the result."""
    operation = OPERATIONS[name]
    if not isinstance(left, Wrapped) and not isinstance(right, Wrapped):
        result = operation(left, right)
        if of.low <= result <= of.high:
            return result
    a, b = _tracked(left), _tracked(right)
    result = operation(a.actual, b.actual)
    undefined = a.undefined or b.undefined or (of.signed and of.wrap(result) != result)
    unbounded = Wrapped(
        result, operation(a.ideal, b.ideal), a.lines | b.lines, undefined
    )
    return convert(unbounded, of, line)
