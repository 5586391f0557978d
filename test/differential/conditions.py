"""Evaluates the `requires` of a launch: a C expression on unbounded integers."""

import operator
from collections.abc import Callable, Sequence

from oracle.expressions import PRECEDENCE
from oracle.integers import OPERATIONS
from oracle.tokens import Tokens

Term = Callable[[Sequence[int]], int]

_BINARY: dict[str, Callable[[int, int], int]] = {
    **{name: OPERATIONS[name] for name in "+-*/%"},
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def parse_condition(text: str, names: list[str]) -> Callable[[Sequence[int]], bool]:
    """The result takes a value for each name. Where it divides by zero, it is false."""
    tokens = Tokens(text)
    term = _expression(tokens, names)
    if tokens.peek():
        raise tokens.error(f"unexpected '{tokens.peek()}'")

    def holds(values: Sequence[int]) -> bool:
        try:
            return bool(term(values))
        except ZeroDivisionError:
            return False

    return holds


def _combine(name: str, left: Term, right: Term) -> Term:
    if name == "&&":
        return lambda values: bool(left(values) and right(values))
    if name == "||":
        return lambda values: bool(left(values) or right(values))
    operation = _BINARY.get(name) or OPERATIONS[name]
    return lambda values: operation(left(values), right(values))


def _expression(tokens: Tokens, names: list[str], lowest: int = 0) -> Term:
    left = _operand(tokens, names)
    while (
        tokens.peek() in (*_BINARY, "&&", "||") and PRECEDENCE[tokens.peek()] >= lowest
    ):
        name = tokens.take()
        left = _combine(name, left, _expression(tokens, names, PRECEDENCE[name] + 1))
    return left


def _operand(tokens: Tokens, names: list[str]) -> Term:
    token = tokens.take()
    if token.isdigit():
        return lambda _: int(token)
    if token in names:
        return operator.itemgetter(names.index(token))
    if token in ("-", "!"):
        name = "-" if token == "-" else "=="
        return _combine(name, lambda _: 0, _operand(tokens, names))
    if token == "(":
        term = _expression(tokens, names)
    elif token in ("min", "max"):
        tokens.expect("(")
        left = _expression(tokens, names)
        tokens.expect(",")
        term = _combine(token, left, _expression(tokens, names))
    else:
        raise tokens.error(f"'{token}' is no input")
    tokens.expect(")")
    return term
