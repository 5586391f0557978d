"""Writes a source that uses each device function that nvcc declares unasked.

It reads the output of `nvcc -E` for an empty file. A plain function is called
with arguments of its parameters' types, on each side that it is declared for.
Of a template, only the name is used.
"""

import re
import sys
from collections.abc import Iterator

UNCALLED = re.compile(
    # Only nvcc's own code generation and the toolkit's own functions call these.
    r"__cuda\w+|\w+_impl|__(u128|f2|f4)Atomic\w+"
    # Only the C library's macros call these.
    r"|__assert_fail|__(signbit|finite|isinf|isnan)l"
    # It takes only constants.
    r"|__prof_trigger"
)

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|\w+|\S')
MARKER = re.compile(r'# \d+ "(.*)"')
ATTRIBUTE = re.compile(r"__attribute__ \( \( (?:[^()]|\([^()]*\))*\) \)")
STRING = re.compile(r'"(?:\\.|[^"\\])*"')
FUNCTION = re.compile(r"(\w+) \(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")
IN_RESULT = re.compile(r"sizeof|__alignof")
DEFAULT = re.compile(r"=(?:[^,()]|\([^()]*\))*")

PREAMBLE = """\
template <class T> __host__ __device__ T make();
#define CALL(Side, Id, Name, ...)                                              \\
  template <class... A> Side void call##Id(void (*)(A...)) {                   \\
    Name(make<A>()...);                                                        \\
  }                                                                            \\
  Side void use##Id() { call##Id((void (*)(__VA_ARGS__))0); }"""


def toolkit_tokens(lines: list[str]) -> Iterator[str]:
    """The tokens that come from the folder of cuda_runtime.h."""
    files = [found[1] for found in map(MARKER.match, lines) if found]
    runtime = next(name for name in files if name.endswith("/cuda_runtime.h"))
    folder = runtime.removesuffix("cuda_runtime.h")
    inside = False
    for line in lines:
        if found := MARKER.match(line):
            inside = found[1].startswith(folder)
        elif inside and not line.lstrip().startswith("#"):
            yield from TOKEN.findall(line)


def global_declarations(tokens: Iterator[str]) -> Iterator[str]:
    """Each declaration of the global namespace, without its body."""
    words: list[str] = []
    depth = 0
    for token in tokens:
        if depth:
            depth += (token == "{") - (token == "}")
        elif token in "{;}":
            depth = int(token == "{" and words[-1] != '"C"')
            yield " ".join(words)
            words = []
        else:
            words.append(token)


def uses(declaration: str) -> Iterator[str]:
    sides = [side for side in ("device", "host") if f"( ( {side} ) )" in declaration]
    plain = ATTRIBUTE.sub("", STRING.sub("", declaration))
    calls = FUNCTION.findall(plain)
    named = [call for call in calls if not IN_RESULT.fullmatch(call[0])]
    if "device" not in sides or not named or "operator" in declaration:
        return
    name, parameters = named[0]
    if UNCALLED.fullmatch(name):
        return
    if declaration.startswith("template"):
        yield f"namespace name@ {{ using ::{name}; }}"
        return
    parameters = DEFAULT.sub("", parameters).replace(", . . .", "").replace(": :", "::")
    for side in sides:
        yield f"CALL(__{side}__, @, {name}, {parameters})"


def main() -> None:
    declarations = global_declarations(toolkit_tokens(sys.stdin.readlines()))
    lines = dict.fromkeys(use for each in declarations for use in uses(each))
    print(PREAMBLE)
    for number, line in enumerate(lines):
        print(line.replace("@", str(number)))


if __name__ == "__main__":
    main()
