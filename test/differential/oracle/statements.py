"""Parses declarations and statements, and writes the program as Python.

A kernel becomes a generator. It yields the line of each barrier, and returns the line
of the `return` that ended it, if one did.
"""

import itertools

from .datatypes import INT, VOID, Array, Struct, Type
from .expressions import ExpressionParser, Function
from .operators import Expression

_SPECIFIERS = (
    *("static", "inline", "extern", "__forceinline__", "__host__", "__device__"),
    *("__global__", "__shared__", "__constant__", "volatile"),
)
_COMPOUND = ("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")


def translate(source: str) -> tuple[str, dict[str, object]]:
    """Returns Python code that defines `f_main`, and the globals that it needs."""
    parser = _Parser(source)
    lines = []
    while parser.tokens.peek():
        lines += parser.statement()
    return "\n".join(lines), parser.ops.names


def _indented(lines: list[str]) -> list[str]:
    return [" " + line for line in lines or ["pass"]]


class _Parser(ExpressionParser):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._serial = itertools.count()
        self._result: Type = VOID
        self._constants: list[str] = []

    def statement(self) -> list[str]:
        handlers = {
            "{": self._block,
            "if": self._if,
            "for": self._for,
            "while": self._while,
            "return": self._return,
            "struct": self._struct,
        }
        if keyword := self.tokens.accept(*handlers):
            return handlers[keyword]()
        if self.at_type() or self.tokens.peek() in _SPECIFIERS:
            return self._declaration()
        return [self._effect(";")]

    def _block(self) -> list[str]:
        self.scope = self.scope.new_child()
        lines = []
        while not self.tokens.accept("}"):
            lines += self.statement()
        self.scope = self.scope.parents
        return lines

    def _condition(self, closer: str) -> str:
        return self.ops.condition(self.arguments(closer)[0], self.tokens.line)

    def _if(self) -> list[str]:
        self.tokens.expect("(")
        lines = [f"if {self._condition(')')}:", *_indented(self.statement())]
        if self.tokens.accept("else"):
            lines += ["else:", *_indented(self.statement())]
        return lines

    def _while(self) -> list[str]:
        self.tokens.expect("(")
        return [
            f"m.enter_loop({self.tokens.line})",
            f"while m.repeats({self._condition(')')}):",
            *_indented(self.statement()),
        ]

    def _for(self) -> list[str]:
        self.tokens.expect("(")
        self.scope = self.scope.new_child()
        enter = f"m.enter_loop({self.tokens.line})"
        start, test, step = self.statement(), self._condition(";"), self._effect(")")
        body = self.statement()
        self.scope = self.scope.parents
        return [*start, enter, f"while m.repeats({test}):", *_indented([*body, step])]

    def _return(self) -> list[str]:
        line = self.tokens.line
        values = [
            self.ops.convert(e, self._result, line).code for e in self.arguments(";")
        ]
        return [f"return {values[0] if values else line}"]

    def _effect(self, closer: str) -> str:
        """An assignment, an increment or a call."""
        prefix = self.tokens.accept("++", "--")
        target = self.expression()
        name = prefix or self.tokens.accept("=", "++", "--", *_COMPOUND)
        code, line = target.code, self.tokens.line
        if name:
            source = Expression("1", INT) if name in ("++", "--") else self.expression()
            if name != "=":
                source = self.ops.binary(name[:-1], target, source, line)
            code = self.ops.assign(target, source, line)
        self.tokens.expect(closer)
        return code

    def _struct(self) -> list[str]:
        name = self.tokens.take()
        self.tokens.expect("{")
        fields = []
        while not self.tokens.accept("}"):
            base = self.base_type()
            while not self.tokens.accept(";"):
                of = self.pointers(base)
                fields.append((self.tokens.take(), of))
                self.tokens.accept(",")
        self.tokens.expect(";")
        self.types[name] = Struct(tuple(fields))
        return []

    def _declare(self, name: str, of: Type, in_memory: bool = False) -> Expression:
        self.scope[name] = Expression(f"{name}_{next(self._serial)}", of, in_memory)
        return self.scope[name]

    def _declaration(self) -> list[str]:
        specifiers = set(iter(lambda: self.tokens.accept(*_SPECIFIERS), ""))
        base, at_top = self.base_type(), len(self.scope.maps) == 1
        if "volatile" in specifiers and "__shared__" not in specifiers:
            raise self.tokens.error("only shared memory can be volatile")
        lines = []
        while not self.tokens.accept(";"):
            of, name = self.pointers(base), self.tokens.take()
            if at_top and self.tokens.accept("("):
                return self._function(name, of, "__global__" in specifiers)
            of = self._extents(of)
            if isinstance(of, Array) or "__shared__" in specifiers:
                lines.append(self._storage(name, of, specifiers))
            else:
                lines.append(self._variable(name, of))
                self._constants += lines[-1:] * at_top
            self.tokens.accept(",")
        return lines

    def _extents(self, of: Type) -> Type:
        if not self.tokens.accept("["):
            return of
        given = self.arguments("]")
        return Array(self._extents(of), self._constant(given[0]) if given else 0)

    def _constant(self, e: Expression) -> int:
        names = dict(self.ops.names)
        exec("\n".join([*self._constants, f"result = {e.code}"]), names)  # noqa: S102
        result = names["result"]
        if not isinstance(result, int):
            raise self.tokens.error("not an integer constant")
        return result

    def _storage(self, name: str, of: Type, specifiers: set[str]) -> str:
        variable = self._declare(name, of, in_memory=True).code
        is_volatile = "volatile" in specifiers
        if "extern" in specifiers:
            return f"{variable} = m.dynamic_shared({is_volatile})"
        if "__shared__" in specifiers:
            return f"{variable} = m.shared('{variable}', {of.size}, {is_volatile})"
        return f"{variable} = m.allocate({of.size})"

    def _variable(self, name: str, of: Type) -> str:
        opener = self.tokens.accept("=", "(", "{")
        if opener == "=":
            opener = self.tokens.accept("{") or opener
        if not opener:
            return f"{self._declare(name, of).code} = {'{}' if isinstance(of, Struct) else None}"
        if opener != "=" and isinstance(of, Struct):
            given = self.arguments(")" if opener == "(" else "}")
            value = self.ops.construct(of, given, self.tokens.line)
        else:
            value = self.expression()
        return self.ops.assign(self._declare(name, of), value, self.tokens.line)

    def _function(self, name: str, result: Type, is_kernel: bool) -> list[str]:
        self.scope = self.scope.new_child()
        parameters = []
        while not self.tokens.accept(")"):
            of = self.type()
            parameters.append(self._declare(self.tokens.take(), of))
            self.tokens.accept(",")
        self._result = result
        body = ["yield from ()"] * is_kernel + self.statement()
        self.scope = self.scope.parents
        has_barrier = any("(yield " in line for line in body)
        self.functions[name] = Function(
            result, [e.type for e in parameters], has_barrier
        )
        return [
            f"def f_{name}({', '.join(e.code for e in parameters)}):",
            *_indented(body),
        ]
