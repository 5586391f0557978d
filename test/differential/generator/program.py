"""A program being written, and the choices that all patterns share."""

import random
from typing import TypeVar

T = TypeVar("T")

#: How many programs get a slip, and how likely each chance for one is to be taken.
#: A program has one slip at most, and not every slip does harm.
SLIPPING_SHARE, SLIP_CHANCE = 0.8, 0.5

_CHECK = "#define CHECK(call) do { if ((call) != cudaSuccess) return 1; } while (0)"


class Draft:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self._may_slip = self.chance(SLIPPING_SHARE)
        self._top: list[str] = []
        self._main: list[str] = []
        self._buffers: list[str] = []
        self._inputs = 0
        self.element = self.pick("float", "float", "double", "int")

    def pick(self, *choices: T) -> T:
        return self._random.choice(choices)

    def chance(self, share: float) -> bool:
        return self._random.random() < share

    def between(self, low: int, high: int) -> int:
        return self._random.randint(low, high)

    def slip(self, right: T, *wrong: T, chance: float = SLIP_CHANCE) -> T:
        if self._may_slip and self.chance(chance):
            self._may_slip = False
            return self.pick(*wrong)
        return right

    def size(self, block: int, most_blocks: int = 5) -> int:
        """A size on, next to or between the multiples of a block."""
        rest = self.pick(
            0, 1, block - 1, *(self.between(1, block - 1) for _ in range(3))
        )
        return block * self.between(1, most_blocks - 1) + rest

    def top(self, text: str) -> None:
        if text not in self._top:
            self._top.append(text)

    def host(self, text: str) -> None:
        self._main.append(text)

    def constant(self, name: str, value: int) -> None:
        forms = "#define {} {}", "constexpr int {} = {};", "const int {} = {};"
        self.top(self.pick(*forms).format(name, value))

    def variable(self, name: str, value: int | str) -> None:
        self.host(
            f"{self.pick('int', 'int', 'const int', 'unsigned', 'size_t')} {name} = {value};"
        )

    def inputs(self, **defaults: int) -> None:
        """Reads sizes from the command line, all in one of the usual ways."""
        self.top("#include <cstdlib>")
        self._inputs = len(defaults)
        of = self.pick("int", "int", "int", "int", "unsigned", "size_t")
        form = self.pick(
            "{of} {name} = argc > {at} ? atoi(argv[{at}]) : {default};",
            "const {of} {name} = argc > {at} ? atoi(argv[{at}]) : {default};",
            "{of} {name} = {default};\nif (argc > {at}) {name} = atoi(argv[{at}]);",
            "{of} {name} = atoi(argv[{at}]);",
        )
        if "argc" not in form:
            self.host(f"if (argc != {self._inputs + 1}) return 2;")
        for at, (name, default) in enumerate(defaults.items(), 1):
            self.host(form.format(of=of, name=name, at=at, default=default))
        if self.chance(0.3):
            self.reject(" || ".join(f"{name} < 1" for name in defaults))

    def reject(self, condition: str) -> None:
        """Ends the program for the inputs that meet the condition, if there is one."""
        if condition:
            self.host(f"if ({condition}) return 2;")

    def buffer(
        self, name: str, count: str, element: str = "", *, zeroed: bool = False
    ) -> None:
        """Its contents are arbitrary unless it is zeroed."""
        element = element or self.element
        count = f"({count})" if "+" in count or "-" in count else count
        size = self.pick(f"{count} * sizeof({element})", f"sizeof({element}) * {count}")
        self.allocate(name, element, size)
        if zeroed:
            self.host(f"CHECK(cudaMemset({name}, 0, {size}));")

    def allocate(self, name: str, element: str, size: str) -> None:
        self.host(f"{element} *{name};")
        self.host(f"CHECK(cudaMalloc({self.pick('', '(void **)')}&{name}, {size}));")
        self._buffers.append(name)

    def blocks(self, size: str, block: str) -> str:
        """A count of blocks that is rounded up."""
        form = self.pick(
            "({0} + {1} - 1) / {1}",
            "({0} + {1} - 1) / {1}",
            "({0} - 1) / {1} + 1",
            "{0} / {1} + 1",
            "{0} / {1} + ({0} % {1} != 0)",
            "(int)ceil((double){0} / {1})",
            "divUp({0}, {1})",
        )
        if form.startswith("divUp"):
            self.top("static int divUp(int a, int b) {\nreturn (a + b - 1) / b;\n}")
        return form.format(size, block)

    def blocks_or_too_few(self, size: str, block: str, chance: float = 0.2) -> str:
        down = f"{size} / {block}", f"(int)ceil((double)({size} / {block}))"
        return self.slip("", *down, chance=chance) or self.blocks(size, block)

    def index(self, axis: str = "x") -> str:
        form = self.pick(
            "blockIdx.{0} * blockDim.{0} + threadIdx.{0}",
            "threadIdx.{0} + blockDim.{0} * blockIdx.{0}",
            "blockDim.{0} * blockIdx.{0} + threadIdx.{0}",
            "",
        ).format(axis)
        if form:
            return form
        name = f"global{axis.upper()}()"
        value = f"blockIdx.{axis} * blockDim.{axis} + threadIdx.{axis}"
        self.top(f"__device__ int {name} {{\nreturn {value};\n}}")
        return name

    def index_type(self) -> str:
        return self.pick("int", "int", "const int", "unsigned", "size_t", "long long")

    def guarded(self, inside: str, outside: str, body: str) -> str:
        """The rest of a kernel under one form of a guard, if there is a guard."""
        if not inside:
            return body
        return self.pick(
            f"if ({inside}) {{\n{body}\n}}",
            f"if ({outside}) return;\n{body}",
            f"bool active = {inside};\nif (active) {{\n{body}\n}}",
        )

    def kernel(self, name: str, parameters: str, body: str) -> None:
        self.top(f"__global__ void {name}({parameters}) {{\n{body}\n}}")

    def launch(self, name: str, shape: str, arguments: str) -> None:
        self.host(f"{name}<<<{shape}>>>({arguments});")
        self.host("CHECK(cudaGetLastError());")

    def read_back(self, name: str, count: str, element: str = "") -> None:
        """Tells the oracle which elements the program wants computed."""
        element = element or self.element
        self.host(f"{element} *result = new {element}[{count}];")
        size = f"{count} * sizeof({element})"
        self.host(f"CHECK(cudaMemcpy(result, {name}, {size}, cudaMemcpyDeviceToHost));")

    def upload(
        self, name: str, count: str, value: str = "1 + i % 7", element: str = ""
    ) -> None:
        """A new buffer, in which the host gives element i the value."""
        self.buffer(name, count, element)
        self.send(name, count, value, element)

    def send(
        self, name: str, count: str, value: str, element: str = "", size: str = ""
    ) -> None:
        element, table = element or self.element, f"{name}Host"
        self.host(f"{element} *{table} = new {element}[{count}];")
        self.host(f"for (int i = 0; i < {count}; ++i) {table}[i] = {value};")
        size = size or f"({count}) * sizeof({element})"
        self.host(
            f"CHECK(cudaMemcpy({name}, {table}, {size}, cudaMemcpyHostToDevice));"
        )

    def print_sum(
        self, name: str, count: str, element: str = "", used: str = ""
    ) -> None:
        """Copies the elements back, and uses all of them or the first few."""
        self.top("#include <cstdio>")
        self.read_back(name, count, element)
        self.host("double total = 0;")
        self.host(f"for (int i = 0; i < {used or count}; ++i) total += result[i];")
        self.host('printf("%f\\n", total);')

    def text(self) -> str:
        end = [
            "CHECK(cudaDeviceSynchronize());",
            *(f"CHECK(cudaFree({b}));" for b in self._buffers),
        ]
        head = "int main(int argc, char **argv) {" if self._inputs else "int main() {"
        main = "\n".join([head, *self._main, *end, "return 0;", "}"])
        return "\n".join(_indent(part) for part in (_CHECK, *self._top, main))


def _indent(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        depth -= line.startswith("}")
        lines.append("  " * depth + line + "\n")
        depth += line.endswith("{")
    return "".join(lines)
