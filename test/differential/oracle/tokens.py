"""Splits a program into tokens."""

import re

from .faults import UnsupportedError

_TOKEN = re.compile(
    r'"[^"]*"|\d+\.\d*f?|\w+|<<<|>>>|<<=|>>=|<<|>>|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S'
)
_CONSTANT = re.compile(r"#define (\w+) (.*)")


class Tokens:
    """Expands macros without parameters, and skips other directives."""

    def __init__(self, source: str) -> None:
        self._tokens: list[tuple[str, int]] = []
        self._at = 0
        macros: dict[str, list[str]] = {}
        for line, text in enumerate(source.splitlines(), 1):
            if match := _CONSTANT.match(text):
                macros[match[1]] = _TOKEN.findall(match[2])
            elif not text.startswith("#"):
                for word in _TOKEN.findall(text.partition("//")[0]):
                    self._tokens += [
                        (token, line) for token in macros.get(word, [word])
                    ]

    @property
    def line(self) -> int:
        """The line of the token last taken."""
        return self._tokens[self._at - 1][1]

    def peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._tokens[at][0] if at < len(self._tokens) else ""

    def take(self) -> str:
        token = self.peek()
        if not token:
            raise self.error("unexpected end")
        self._at += 1
        return token

    def accept(self, *choices: str) -> str:
        return self.take() if self.peek() in choices else ""

    def expect(self, token: str) -> None:
        if self.take() != token:
            raise self.error(f"expected '{token}'")

    def error(self, message: str) -> UnsupportedError:
        return UnsupportedError(f"line {self.line}: {message}")
