"""C++ types, as laid out on a 64-bit Linux target."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Int:
    size: int
    signed: bool

    @cached_property
    def low(self) -> int:
        return -(1 << (8 * self.size - 1)) if self.signed else 0

    @cached_property
    def high(self) -> int:
        return self.low + (1 << (8 * self.size)) - 1

    def wrap(self, value: int) -> int:
        return (value - self.low) % (1 << (8 * self.size)) + self.low


@dataclass(frozen=True)
class Float:
    size: int


@dataclass(frozen=True)
class Pointer:
    to: "Type"
    size: int = 8


@dataclass(frozen=True)
class Array:
    of: "Type"
    count: int

    @property
    def size(self) -> int:
        return self.of.size * self.count


@dataclass(frozen=True)
class Struct:
    """Padding is not modelled: in memory, all fields must have one size."""

    fields: tuple[tuple[str, "Type"], ...]
    #: A vector type is aligned to its whole size.
    is_vector: bool = False

    @cached_property
    def layout(self) -> dict[str, tuple[int, "Type"]]:
        return {name: (i * of.size, of) for i, (name, of) in enumerate(self.fields)}

    @property
    def size(self) -> int:
        return sum(of.size for _, of in self.fields)


Type = Int | Float | Pointer | Array | Struct

INT, UNSIGNED = Int(4, True), Int(4, False)
LONG, SIZE = Int(8, True), Int(8, False)
FLOAT, DOUBLE = Float(4), Float(8)
VOID = Struct(())
DIM3 = Struct(tuple((axis, UNSIGNED) for axis in "xyz"))

BUILT_IN: dict[str, Type] = {
    "void": VOID,
    "bool": Int(1, False),
    "char": Int(1, True),
    "unsigned char": Int(1, False),
    "short": Int(2, True),
    "unsigned short": Int(2, False),
    "int": INT,
    "unsigned": UNSIGNED,
    "unsigned int": UNSIGNED,
    "long": LONG,
    "long long": LONG,
    "unsigned long long": SIZE,
    "size_t": SIZE,
    "float": FLOAT,
    "double": DOUBLE,
    "dim3": DIM3,
    "float2": Struct(tuple((axis, FLOAT) for axis in "xy"), is_vector=True),
    "float4": Struct(tuple((axis, FLOAT) for axis in "xyzw"), is_vector=True),
    "int2": Struct(tuple((axis, INT) for axis in "xy"), is_vector=True),
    "int4": Struct(tuple((axis, INT) for axis in "xyzw"), is_vector=True),
    "double2": Struct(tuple((axis, DOUBLE) for axis in "xy"), is_vector=True),
}


def common(left: Type, right: Type) -> Type:
    """The usual arithmetic conversions."""
    floats = [of for of in (left, right) if isinstance(of, Float)]
    if floats:
        return max(floats, key=lambda of: of.size)
    integers = [of for of in (left, right, INT) if isinstance(of, Int)]
    return max(integers, key=lambda of: (of.size, not of.signed))
