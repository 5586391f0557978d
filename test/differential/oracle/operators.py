"""Gives each C++ operator its type, and the Python code that computes it.

In that code `m` is the Machine, a pointer is a pair of region and byte offset, and a
struct is a dictionary.
"""

import math
from dataclasses import dataclass

from . import integers
from .datatypes import (
    DIM3,
    INT,
    UNSIGNED,
    Array,
    Float,
    Int,
    Pointer,
    Struct,
    Type,
    common,
)
from .faults import UnsupportedError

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


@dataclass(frozen=True)
class Expression:
    code: str
    type: Type
    #: The code gives the address of the value, not the value.
    in_memory: bool = False


class Operators:
    def __init__(self) -> None:
        #: The globals that the code needs.
        self.names: dict[str, object] = {
            "apply": integers.apply,
            "convert": integers.convert,
            "actual": integers.actual,
            "ceil": math.ceil,
        }

    def name(self, of: Type) -> str:
        name = f"t{len(self.names)}"
        self.names[name] = of
        return name

    def value(self, e: Expression, line: int) -> Expression:
        if isinstance(e.type, Array):
            return Expression(e.code, Pointer(e.type.of))
        if e.in_memory:
            return Expression(f"m.load({e.code}, {self.name(e.type)}, {line})", e.type)
        return e

    def convert(self, e: Expression, to: Type, line: int) -> Expression:
        e = self.value(e, line)
        code = e.code
        match e.type, to:
            case Int() as source, Int() as target:
                if source.low < target.low or source.high > target.high:
                    code = f"convert({code}, {self.name(to)}, {line})"
            case Float(), Int():
                code = f"convert(int({code}), {self.name(to)}, {line})"
            case Int(), Float():
                code = f"float(actual({code}))"
            case Int(), Struct() if to == DIM3:
                code = f"dict(x={self.convert(e, UNSIGNED, line).code}, y=1, z=1)"
            case Pointer(), Int():
                code = f"{code}[1]"  # Every region starts at an aligned address.
            case Struct(), Struct() if e.type == to:
                code = f"dict({code})"
            case (Float(), Float()) | (Pointer(), Pointer()):
                pass
            case _:
                raise UnsupportedError(f"line {line}: no conversion to {to}")
        return Expression(code, to)

    def condition(self, e: Expression, line: int) -> str:
        return f"m.guard({self.value(e, line).code})"

    def binary(
        self, name: str, left: Expression, right: Expression, line: int
    ) -> Expression:
        left, right = self.value(left, line), self.value(right, line)
        if name in ("&&", "||"):
            word = " and " if name == "&&" else " or "
            return Expression(
                f"bool({word.join(self.condition(e, line) for e in (left, right))})",
                INT,
            )
        if isinstance(left.type, Pointer):
            step = {"+": 1, "-": -1}[name] * left.type.to.size
            return Expression(
                f"m.advance({left.code}, {right.code}, {step})", left.type
            )
        of = common(left.type, INT if name in ("<<", ">>") else right.type)
        a, b = (self.convert(e, of, line).code for e in (left, right))
        if name in COMPARISONS:
            return Expression(f"(m.guard({a}) {name} m.guard({b}))", INT)
        if isinstance(of, Int):
            return Expression(f"apply('{name}', {a}, {b}, {self.name(of)}, {line})", of)
        return Expression(
            f"{name}({a}, {b})" if name.isalpha() else f"({a} {name} {b})", of
        )

    def choose(
        self, test: Expression, yes: Expression, no: Expression, line: int
    ) -> Expression:
        of = yes.type if yes.type == no.type else common(yes.type, no.type)
        a, b = (self.convert(e, of, line).code for e in (yes, no))
        return Expression(f"({a} if {self.condition(test, line)} else {b})", of)

    def dereference(self, e: Expression, line: int) -> Expression:
        e = self.value(e, line)
        if not isinstance(e.type, Pointer):
            raise UnsupportedError(f"line {line}: not a pointer")
        return Expression(e.code, e.type.to, in_memory=True)

    def subscript(self, base: Expression, index: Expression, line: int) -> Expression:
        if isinstance(base.type, Array):
            code = (
                f"m.within({self.value(index, line).code}, {base.type.count}, {line})"
            )
            index = Expression(code, index.type)
        return self.dereference(self.binary("+", base, index, line), line)

    def member(self, e: Expression, name: str, line: int) -> Expression:
        if not isinstance(e.type, Struct) or name not in e.type.layout:
            raise UnsupportedError(f"line {line}: no member '{name}'")
        offset, of = e.type.layout[name]
        if e.in_memory:
            return Expression(f"m.advance({e.code}, {offset}, 1)", of, in_memory=True)
        return Expression(f"{e.code}['{name}']", of)

    def assign(self, target: Expression, source: Expression, line: int) -> str:
        code = self.convert(source, target.type, line).code
        if target.in_memory:
            return f"m.store({target.code}, {code}, {self.name(target.type)}, {line})"
        return f"{target.code} = {code}"

    def construct(
        self, of: Struct, arguments: list[Expression], line: int
    ) -> Expression:
        given = arguments + [Expression("1", INT)] * (3 - len(arguments)) * (of == DIM3)
        fields = (
            f"{name}={self.convert(e, to, line).code}"
            for (name, to), e in zip(of.fields, given, strict=True)
        )
        return Expression(f"dict({', '.join(fields)})", of)
