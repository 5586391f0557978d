"""Writes small CUDA programs from a seed. It does not know which of them are faulty."""

from . import grids, host_loops, races, shapes, sizes, tiles, widths
from .program import Draft

FAMILIES = {
    "indexing": (*grids.PATTERNS, *tiles.PATTERNS, *widths.PATTERNS),
    "races": races.PATTERNS,
    "inputs": (*sizes.PATTERNS, *shapes.PATTERNS, *host_loops.PATTERNS),
}


def generate(family: str, seed: int) -> str:
    draft = Draft(f"{family} {seed}")
    pattern = draft.pick(*FAMILIES[family])
    pattern(draft)
    return f"// {family}, seed {seed}: {pattern.__name__}\n{draft.text()}"
