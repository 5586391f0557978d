"""Writes small CUDA programs from a seed. It does not know which of them are faulty."""

from . import (
    alignment,
    grids,
    host_loops,
    loaded,
    races,
    shapes,
    sizes,
    tiles,
    unwritten,
    widths,
)
from .program import Draft

FAMILIES = {
    "indexing": (*grids.PATTERNS, *tiles.PATTERNS, *widths.PATTERNS),
    "races": races.PATTERNS,
    "inputs": (*sizes.PATTERNS, *shapes.PATTERNS, *host_loops.PATTERNS),
    "unwritten": unwritten.PATTERNS,
    "alignment": alignment.PATTERNS,
    "loaded": loaded.PATTERNS,
}
#: In these, a buffer that nothing has written stands for arbitrary data.
WITHOUT_DATA = ("indexing", "races", "inputs")


def generate(family: str, seed: int) -> str:
    draft = Draft(f"{family} {seed}")
    pattern = draft.pick(*FAMILIES[family])
    pattern(draft)
    return f"// {family}, seed {seed}: {pattern.__name__}\n{draft.text()}"
