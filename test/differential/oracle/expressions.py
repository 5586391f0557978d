"""Parses types and expressions."""

from collections import ChainMap
from dataclasses import dataclass

from . import library
from .datatypes import (
    BUILT_IN,
    DIM3,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    SIZE,
    UNSIGNED,
    Pointer,
    Struct,
    Type,
)
from .operators import Expression, Operators
from .tokens import Tokens

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {
    name: level for level, names in enumerate(_LEVELS) for name in names.split()
}
_SUFFIXES = {"": INT, "u": UNSIGNED, "LL": LONG}
_QUALIFIERS = ("const", "constexpr", "__restrict__")
_LAUNCH_SHAPE: tuple[Type, ...] = (DIM3, DIM3, SIZE)


@dataclass
class Function:
    result: Type
    parameters: list[Type]
    has_barrier: bool = False


class ExpressionParser:
    def __init__(self, source: str) -> None:
        self.tokens = Tokens(source)
        self.ops = Operators()
        self.types = dict(BUILT_IN)
        self.functions: dict[str, Function] = {}
        self.scope = ChainMap({"cudaMemcpyDeviceToHost": Expression("2", INT)})
        self.scope["cudaMemcpyHostToDevice"] = library.TO_DEVICE
        for name in ("threadIdx", "blockIdx", "blockDim", "gridDim"):
            self.scope[name] = Expression(f"m.place['{name}']", DIM3)

    def at_type(self, ahead: int = 0) -> bool:
        return self.tokens.peek(ahead) in (*self.types, *_QUALIFIERS)

    def base_type(self) -> Type:
        words = []
        while self.at_type():
            words.append(self.tokens.take())
        name = " ".join(word for word in words if word not in _QUALIFIERS)
        if name not in self.types:
            raise self.tokens.error(f"unknown type '{name}'")
        return self.types[name]

    def pointers(self, of: Type) -> Type:
        while token := self.tokens.accept("*", *_QUALIFIERS):
            of = Pointer(of) if token == "*" else of
        return of

    def type(self) -> Type:
        return self.pointers(self.base_type())

    def arguments(self, closer: str) -> list[Expression]:
        found = []
        while not self.tokens.accept(closer):
            found.append(self.expression())
            self.tokens.accept(",")
        return found

    def expression(self) -> Expression:
        test = self._binary(0)
        if not self.tokens.accept("?"):
            return test
        yes = self.expression()
        self.tokens.expect(":")
        return self.ops.choose(test, yes, self.expression(), self.tokens.line)

    def _binary(self, lowest: int) -> Expression:
        left = self._unary()
        while PRECEDENCE.get(self.tokens.peek(), -1) >= lowest:
            name = self.tokens.take()
            right = self._binary(PRECEDENCE[name] + 1)
            left = self.ops.binary(name, left, right, self.tokens.line)
        return left

    def _unary(self) -> Expression:
        if self.tokens.peek() == "(" and self.at_type(1):
            self.tokens.take()
            to = self.type()
            self.tokens.expect(")")
            return self.ops.convert(self._unary(), to, self.tokens.line)
        name = self.tokens.accept("-", "!", "*", "&")
        if not name:
            return self._postfix()
        operand, line = self._unary(), self.tokens.line
        if name == "*":
            return self.ops.dereference(operand, line)
        if name == "&":
            return Expression(operand.code, Pointer(operand.type))
        return self.ops.binary(
            "-" if name == "-" else "==", Expression("0", INT), operand, line
        )

    def _postfix(self) -> Expression:
        e = self._primary()
        while token := self.tokens.accept("[", "."):
            if token == "[":
                e = self.ops.subscript(e, self.arguments("]")[0], self.tokens.line)
            else:
                e = self.ops.member(e, self.tokens.take(), self.tokens.line)
        return e

    def _primary(self) -> Expression:
        token = self.tokens.take()
        if token[0].isdigit():
            return _literal(token)
        if token[0] == '"':
            return Expression(token, Pointer(BUILT_IN["char"]))
        if token == "(":
            operands = self.arguments(")")
            return operands[
                -1
            ]  # The comma operator; expressions have no effects to keep.
        if token == "sizeof":
            self.tokens.expect("(")
            size = self.type().size
            self.tokens.expect(")")
            return Expression(str(size), SIZE)
        if token == "new":
            of = self.type()
            self.tokens.expect("[")
            count = self.arguments("]")[0]
            return Expression(
                f"m.allocate(actual({count.code}) * {of.size})", Pointer(of)
            )
        if self.tokens.accept("<<<"):
            return self._launch(token)
        if self.tokens.accept("("):
            return self._call(token)
        if token not in self.scope:
            raise self.tokens.error(f"unknown name '{token}'")
        return self.scope[token]

    def _passed(self, name: str) -> str:
        pairs = zip(self.arguments(")"), self.functions[name].parameters, strict=True)
        return ", ".join(
            self.ops.convert(e, to, self.tokens.line).code for e, to in pairs
        )

    def _call(self, name: str) -> Expression:
        if isinstance(of := self.types.get(name), Struct):
            return self.ops.construct(of, self.arguments(")"), self.tokens.line)
        if name not in self.functions:
            return library.call(self.ops, name, self.arguments(")"), self.tokens.line)
        function, code = self.functions[name], f"f_{name}({self._passed(name)})"
        return Expression(
            f"(yield from {code})" if function.has_barrier else code, function.result
        )

    def _launch(self, name: str) -> Expression:
        line = self.tokens.line
        given = zip(self.arguments(">>>"), _LAUNCH_SHAPE, strict=False)
        shape = ", ".join(self.ops.convert(e, to, line).code for e, to in given)
        self.tokens.expect("(")
        return Expression(
            f"m.launch(f_{name}, [{self._passed(name)}], {line}, {shape})", INT
        )


def _literal(token: str) -> Expression:
    if "." in token:
        return Expression(token.rstrip("f"), FLOAT if token.endswith("f") else DOUBLE)
    digits = token.rstrip("uL")
    of = _SUFFIXES[token[len(digits) :]]
    return Expression(digits, of if int(digits) <= of.high else LONG)
