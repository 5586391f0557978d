"""Translates calls of the CUDA runtime and of the device's built-in functions."""

from .datatypes import DOUBLE, INT, SIZE, Pointer
from .faults import UnsupportedError
from .operators import Expression, Operators

#: Runtime functions that the Machine implements, and how many arguments matter to it.
_RUNTIME = {
    "cudaMemset": ("fill", 3),
    "cudaMemcpy": ("read_back", 3),
    "cudaMemcpy2D": ("read_back_rows", 6),
}
_WITHOUT_EFFECT = ("cudaGetLastError", "cudaDeviceSynchronize", "cudaFree")
TO_DEVICE = Expression("1", INT)


def _allocation(
    ops: Operators, name: str, arguments: list[Expression], line: int
) -> str:
    """The code is a statement; `&variable` has the variable's own code."""
    pointer, *rest = arguments
    if name == "cudaMalloc":
        return f"{pointer.code} = m.allocate({ops.convert(rest[0], SIZE, line).code})"
    width, rows = (ops.convert(e, SIZE, line).code for e in rest[1:])
    return f"{pointer.code}, {rest[0].code} = m.allocate_pitched({width}, {rows})"


def call(
    ops: Operators, name: str, arguments: list[Expression], line: int
) -> Expression:
    if name == "atoi":
        return Expression(f"m.argument({arguments[0].code})", INT)
    arguments = [ops.value(e, line) for e in arguments]
    match name, arguments:
        case "CHECK", [status]:
            return status
        case "min" | "max", [left, right]:
            return ops.binary(name, left, right, line)
        case "ceil" | "ceilf", [number]:
            return Expression(
                f"float(ceil({ops.convert(number, DOUBLE, line).code}))", DOUBLE
            )
        case "atomicAdd", [Expression(type=Pointer(to=of)) as address, amount]:
            added = ops.convert(amount, of, line).code
            return Expression(
                f"m.atomic_add({address.code}, {added}, {ops.name(of)}, {line})", of
            )
        case "rand", []:
            code = "next(m.draws)"
        case "printf", [_, *values]:
            code = f"m.printed.extend([{', '.join(e.code for e in values)}])"
        case "cudaMemcpy", [to, source, size, kind] if kind == TO_DEVICE:
            code = f"m.copy({to.code}, {source.code}, {size.code}, line={line})"
        case "__syncthreads", []:
            code = f"(yield {line})"
        case "__syncwarp", []:
            code = "m.sync_warp()"
        case "cudaMalloc" | "cudaMallocPitch", _:
            code = _allocation(ops, name, arguments, line)
        case _ if name in _RUNTIME:
            method, count = _RUNTIME[name]
            code = f"m.{method}({', '.join(e.code for e in arguments[:count])}, line={line})"
        case _ if name in _WITHOUT_EFFECT:
            code = "0"
        case _:
            raise UnsupportedError(f"line {line}: unknown function '{name}'")
    return Expression(code, INT)
