"""Regions of memory, with their contents and the record of who touched them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from .datatypes import Int, Type


class Moment(NamedTuple):
    """A thread, and how far it has come."""

    block: int
    thread: int
    barriers: int = 0
    warp_barriers: int = 0


class Access(NamedTuple):
    moment: Moment
    line: int
    #: None for a read.
    stored: float | None
    atomic: bool
    #: The line and the turn of each loop around it, the outermost first.
    loops: tuple[int, ...] = ()

    def precedes(self, other: "Access") -> bool:
        """Whether it would come first if both threads ran in step, line by line."""
        return (*self.loops, self.line) < (*other.loops, other.line)


@dataclass
class Region:
    size: int
    serial: int
    is_shared: bool = False
    is_volatile: bool = False
    #: For a pitched region: the bytes from row to row, and those of them in use.
    pitch: int = 0
    row_bytes: int = 0
    #: How many bytes at the start the host has filled, and with which byte.
    filled: int = 0
    filler: int = 0
    #: Scales what is read where nothing has been set.
    salt: int = 1
    #: Each scalar that a thread has stored, and its size, by byte offset.
    cells: dict[int, tuple[float, int]] = field(default_factory=dict)
    #: The accesses of the running launch, by byte offset.
    accesses: defaultdict[int, list[Access]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def read(self, offset: int, of: Type) -> float:
        """Memory that nothing has set holds scattered values, so that few are equal."""
        if offset in self.cells:
            return self.cells[offset][0]
        noise = 1 + hash((offset, self.serial)) % 99991
        if 0 <= offset < self.filled:
            noise = int.from_bytes(bytes([self.filler]) * of.size, "little")
        elif 0 <= offset < self.size:
            noise *= self.salt
        return of.wrap(noise) if isinstance(of, Int) else noise / 7

    def is_set(self, start: int, count: int) -> bool:
        at = max(start, self.filled)
        while at < start + count and at in self.cells:
            at += self.cells[at][1]
        return at >= start + count

    def is_unwritten(self, start: int, count: int) -> bool:
        return 0 <= start <= self.size - count and not self.is_set(start, count)


Address = tuple[Region, int]
