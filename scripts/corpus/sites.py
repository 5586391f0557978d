"""Finds the places in a source file where a fault can be planted, by their text alone."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_NO_CODE = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#\s*if 0\b[\s\S]*?#\s*e(?:ndif|lse)',
    re.MULTILINE,
)
_ALLOCATION = r"\bcuda(?:Malloc(?:Managed|Host|Async|Pitch)?|HostAlloc)\s*\("
_SIZEOF = r"sizeof\s*\((?![^()]*(?:char|int8|bool|byte|BYTE))[^()]*\)"
#: How the name of one extent turns into that of the other.
_EXTENTS = (
    *(("width", "height"), ("rows", "cols"), ("w", "h")),
    *(("dimx", "dimy"), ("nx", "ny"), ("sizex", "sizey"), ("m", "n")),
)


_DROPPED = {
    "dropped device guard": r"\b(?:const )?(?:at|c10)::cuda::\w*CUDAGuard\b[^;]*;",
    "dropped check": r"(?m)^[ \t]*CHECK_(?:CONTIGUOUS|INPUT)\w*\([^;#]*;",
    "dropped contiguous()": r"\.contiguous\(\)",
}


class Edit(NamedTuple):
    kind: str
    start: int
    end: int
    text: str


def code_of(source: str) -> str:
    """Comments, strings and `#if 0` become blanks."""
    return _NO_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def _parts(code: str, start: int) -> list[tuple[int, int]]:
    """The ranges between the commas, from just after a bracket to its match."""
    parts, depth = [], 0
    for mark in re.compile(r"[][(){},]").finditer(code, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0 or (depth == 0 and mark[0] == ","):
            parts.append((start, mark.start()))
            start = mark.end()
        if depth < 0:
            return parts
    return []


def _sizes(code: str) -> Iterator[tuple[int, int]]:
    """Those of CUDA's allocations, and of host buffers that CUDA copies."""
    for call in re.finditer(_ALLOCATION, code):
        at = 2 if "Pitch" in call[0] else 1
        yield from _parts(code, call.end())[at : at + 1]
    for call in re.finditer(r"(\w+)\s*=\s*(?:\([^()]*\)\s*)?malloc\s*\(", code):
        if re.search(rf"\bcudaMemcpy\w*\s*\([^;]*\b{call[1]}\b", code):
            yield from _parts(code, call.end())


def _allocations(code: str) -> Iterator[Edit]:
    for start, end in _sizes(code):
        size = code[start:end]
        yield Edit("smaller allocation", start, end, f" ({size.lstrip(' ')}) / 2")
        elements = re.sub(rf"\*[ \t]*{_SIZEOF}|{_SIZEOF}[ \t]*\*", "", size, count=1)
        if elements != size:
            yield Edit("elements for bytes", start, end, elements)


def _are_extents(first: str, second: str) -> bool:
    one, other = (
        re.findall(r"[a-z]+|[^a-z\s]", text.lower()) for text in (first, second)
    )
    return one != other and any(
        [word.replace(a, b) if word == a or len(a) > 2 else word for word in one]
        == other
        for pair in _EXTENTS
        for a, b in (pair, pair[::-1])
    )


def _swaps(code: str, callees: set[str]) -> Iterator[Edit]:
    """Of a grid's x and y, and of neighbouring arguments that may reach the device."""
    for call in re.finditer(r"(dim3\s+)?(\w+|>>>)\s*\(", code):
        is_grid = call[1] and re.search(r"(?i)grid|blocks", call[2])
        if not (is_grid or call[2] == ">>>" or call[2] in callees):
            continue
        parts = _parts(code, call.end())
        for (start, comma), (_, end) in pairwise(parts[:2] if is_grid else parts):
            first, second = code[start:comma], code[comma + 1 : end]
            if re.search(r"\w[\s&]+\w", first):
                break  # These are parameters.
            if first.split() != second.split() and (
                is_grid or _are_extents(first, second)
            ):
                yield Edit("swapped extents", start, end, f"{second},{first}")


def _guards(code: str) -> Iterator[Edit]:
    """The first test of a kernel that holds a global index against a bound."""
    for head in re.finditer(r"\b__global__\b[^;{]*\{", code):
        body = _parts(code, head.end())
        text = code[head.end() : body[-1][1]] if body else ""
        indices = re.findall(r"(\w+)\s*=(?=[^;,]*blockIdx)(?=[^;,]*threadIdx)", text)
        for test in re.finditer(r"\bif\s*\(", text) if indices else ():
            start, end = _parts(code, head.end() + test.end())[-1]
            bound = re.match(
                rf"[\s(]*(?:{'|'.join(indices)})\s*([<>])", code[start:end]
            )
            leaves = re.match(r"\)[\s{]*return\b", code[end:])
            if bound and (bound[1] == ">") == bool(leaves):
                lines = "\n" * code.count("\n", start, end)
                yield Edit(
                    "dropped guard", start, end, ("false" if leaves else "true") + lines
                )
                break


def _tensor_edits(code: str) -> Iterator[Edit]:
    """The mistakes that only a PyTorch extension can make, in its code for CUDA."""
    if not re.search(r"<<<|CUDAGuard|CUDAStream", code):
        return

    for kind, pattern in _DROPPED.items():
        for match in re.finditer(pattern, code):
            yield Edit(kind, *match.span(), "\n" * match[0].count("\n"))
    for call in re.finditer(r"\b(?:at|torch)::(?:empty|zeros|full)\s*\(\s*\{", code):
        for start, end in _parts(code, call.end())[-1:]:
            if code[start:end].strip():
                yield Edit("wrong output shape", start, end, f"({code[start:end]}) / 2")
    if "getCurrentCUDAStream" in code:
        for match in re.finditer(r",\s*(stream)\s*>>>", code):
            yield Edit("default stream", *match.span(1), "0")


def launchers(code: str) -> set[str]:
    """The functions and methods of a file that launch a kernel or allocate for one."""
    names = set()
    for head in re.finditer(r"(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{", code):
        body = _parts(code, head.end())
        if body and re.search(rf"<<\s*<|{_ALLOCATION}", code[head.end() : body[-1][1]]):
            names.add(head[1])
    return names - {"if", "while", "switch"}


def edits(code: str, callees: set[str]) -> list[Edit]:
    """None of them moves a line."""
    return [
        *_allocations(code),
        *_swaps(code, callees),
        *_guards(code),
        *_tensor_edits(code),
    ]
