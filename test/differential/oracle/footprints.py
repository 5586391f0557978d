"""The parts of a region that boxes of threads have stored to, in words of four bytes."""

from typing import NamedTuple

from .affine import Affine, Number

WORD = 4
#: Sets of words are bit masks, and these are the largest that are worth their time.
MAX_WORDS, MAX_SCATTERED_WORDS = 2**24, 2**18


class Footprint(NamedTuple):
    """A run of words, repeated at each of some strides."""

    start: int
    length: int
    repeats: list[tuple[int, int]]


def footprint(offset: Number, size: int) -> Footprint:
    start, steps = offset.steps() if isinstance(offset, Affine) else (offset, [])
    repeats: list[tuple[int, int]] = []
    for stride, count in sorted(steps):
        if stride <= size:
            size += stride * (count - 1)
        else:
            repeats.append((stride // WORD, count))
    return Footprint(start // WORD, size // WORD, repeats)


def _mask(part: Footprint) -> int:
    mask = (1 << part.length) - 1
    for stride, count in part.repeats:
        done = 1
        while done < count:
            more = min(done, count - done)
            mask |= mask << (more * stride)
            done += more
    return mask << part.start


def _joined(parts: list[Footprint]) -> list[Footprint]:
    """Makes one run of those that touch."""
    runs: list[Footprint] = []
    for part in sorted(part for part in parts if not part.repeats):
        if runs and part.start <= runs[-1].start + runs[-1].length:
            start, length, _ = runs.pop()
            part = Footprint(start, max(length, part.start + part.length - start), [])
        runs.append(part)
    return runs + [part for part in parts if part.repeats]


def missing(wanted: Footprint, parts: list[Footprint]) -> int | None:
    """The mask of the wanted words that no part has, or None if that is too much work."""
    parts, end = _joined(parts), wanted.start + wanted.length
    if any(p.start <= wanted.start and p.start + p.length >= end for p in parts):
        return 0
    is_plain = len(parts) <= 2 and not any(part.repeats for part in parts)
    if end > (MAX_WORDS if is_plain else MAX_SCATTERED_WORDS):
        return None
    had = 0
    for part in parts:
        had |= _mask(part) if part.start < end else 0
    mask = _mask(wanted)
    return mask ^ (mask & had)
