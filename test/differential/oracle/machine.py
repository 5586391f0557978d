"""The host's side of a run: allocations, launches and the copy of the result."""

import itertools
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass

from .datatypes import VOID, Pointer
from .device import Datum, Device
from .faults import ANYWHERE, Fault, Kind
from .integers import Value
from .memory import Address, Moment, Region
from .races import find_races

PITCH_ALIGNMENT = 512
MAX_GRID, MAX_BLOCK = (2**31 - 1, 65535, 65535), (1024, 1024, 64)
MAX_THREADS, MAX_SHARED = 1024, 48 * 1024

Dim3 = dict[str, int]
Run = Generator[int, None, int | None]


@dataclass
class _Thread:
    index: Dim3
    run: Run
    moment: Moment
    loops: tuple[int, ...] = ()


def _indices(extent: Dim3) -> list[Dim3]:
    points = itertools.product(*(range(extent[axis]) for axis in "zyx"))
    return [{"x": x, "y": y, "z": z} for z, y, x in points]


def is_valid(grid: Dim3, block: Dim3, shared_bytes: int) -> bool:
    pairs = zip((*grid.values(), *block.values()), MAX_GRID + MAX_BLOCK, strict=True)
    return (
        all(1 <= extent <= limit for extent, limit in pairs)
        and math.prod(block.values()) <= MAX_THREADS
        and shared_bytes <= MAX_SHARED
    )


class Machine(Device):
    def __init__(self, inputs: tuple[int, ...], salt: int = 1) -> None:
        super().__init__()
        self._inputs, self._salt = inputs, salt
        #: The lines of the fills and copies that stop before the end of their target.
        self.short: set[int] = set()
        self.printed: list[Datum] = []
        #: `rand()` counts up, so that a loop meets every remainder.
        self.draws = itertools.count()
        #: threadIdx, blockIdx, blockDim and gridDim.
        self.place: dict[str, Dim3] = {}
        self._shared: dict[str, Region] = {}
        self._dynamic_bytes = 0

    def faults(self) -> set[Fault]:
        """Going below zero is an idiom, unless an access then leaves its region."""
        kinds = {fault.kind for fault in self.found if fault.certain}
        lines = self.underflows if Kind.BOUNDS in kinds else set()
        found = self.found | {Fault(Kind.OVERFLOW, line, False) for line in lines}
        return {f for f in found if f.certain or f._replace(certain=True) not in found}

    def command_line(self) -> tuple[int, Address]:
        """argc and argv."""
        return len(self._inputs) + 1, (Region(0, -1), 0)

    def argument(self, address: Address) -> int:
        """The number in the element of argv at this address."""
        return self._inputs[address[1] // Pointer(VOID).size - 1]

    def allocate(self, size: Value) -> Address:
        self.regions.append(
            Region(self.guard(size), len(self.regions), salt=self._salt)
        )
        return self.regions[-1], 0

    def allocate_pitched(self, row_bytes: int, rows: int) -> tuple[Address, int]:
        pitch = -(-row_bytes // PITCH_ALIGNMENT) * PITCH_ALIGNMENT
        region, _ = self.allocate(pitch * rows)
        region.pitch, region.row_bytes = pitch, row_bytes
        return (region, 0), pitch

    def shared(self, name: str, size: int, is_volatile: bool = False) -> Address:
        if name not in self._shared:
            self._shared[name], _ = self.allocate(size)
            self._shared[name].is_shared = True
            self._shared[name].is_volatile = is_volatile
        return self._shared[name], 0

    def dynamic_shared(self, is_volatile: bool) -> Address:
        return self.shared("", self._dynamic_bytes, is_volatile)

    def fill(self, address: Address, byte: int, count: int, *, line: int) -> None:
        self._check_target(address, count, line)
        address[0].filled, address[0].filler = count, byte % 256

    def copy(self, to: Address, source: Address, count: int, *, line: int) -> None:
        self._check_target(to, count, line)
        self._check_range(source, count, line)
        region, start = source
        if region.is_unwritten(start, count):
            self.unwritten.add(line)
        if to[1] == 0 and region.filled > start:
            to[0].filled, to[0].filler = (
                min(region.filled - start, count),
                region.filler,
            )
        for at, cell in region.cells.items():
            if start <= at <= start + count - cell[1]:
                to[0].cells[to[1] + at - start] = cell

    def read_back(
        self, host: Address, source: Address, count: int, *, line: int
    ) -> None:
        """An element that the host wants, and that nothing has set, got no thread."""
        self.copy(host, source, count, line=line)
        if not source[0].is_set(source[1], count):
            self.found.add(Fault(Kind.COVERAGE, ANYWHERE))

    def read_back_rows(
        self,
        host: Address,
        host_pitch: int,
        source: Address,
        pitch: int,
        *extent: int,
        line: int,
    ) -> None:
        row_bytes, rows = extent
        for row in range(rows):
            to, start = (
                self.advance(host, row, host_pitch),
                self.advance(source, row, pitch),
            )
            self.read_back(to, start, row_bytes, line=line)

    def _check_target(self, address: Address, count: int, line: int) -> None:
        self._check_range(address, count, line)
        if address[1] + count < address[0].size:
            self.short.add(line)

    def _check_range(self, address: Address, count: int, line: int) -> None:
        if address[1] + count > address[0].size:
            self.found.add(Fault(Kind.COPY, line))

    def launch(
        self,
        kernel: Callable[..., Run],
        arguments: list[Datum],
        line: int,
        grid: Dim3,
        block: Dim3,
        shared_bytes: Value = 0,
    ) -> None:
        grid, block = (
            {axis: self.guard(of[axis]) for axis in "xyz"} for of in (grid, block)
        )
        self._dynamic_bytes = self.guard(shared_bytes)
        if not is_valid(grid, block, self._dynamic_bytes):
            self.found.add(Fault(Kind.LIMITS, line))
            return
        self.place = {"gridDim": grid, "blockDim": block}
        host_loops = self.loops
        for number, self.place["blockIdx"] in enumerate(_indices(grid)):
            threads = []
            for rank, index in enumerate(_indices(block)):
                copies = (dict(a) if isinstance(a, dict) else a for a in arguments)
                threads.append(_Thread(index, kernel(*copies), Moment(number, rank)))
            self._run_block(threads)
        self.loops, self.has_overflowed = host_loops, False
        for region in self.regions:
            self.found |= find_races(region)
            region.accesses.clear()

    def _run_block(self, threads: list[_Thread]) -> None:
        self._shared = {}
        self.read_unset_shared = False
        #: The lines at which threads have ended; None for the kernel's closing brace.
        exits: set[int | None] = set()
        skipped: set[int] = set()
        while threads:
            threads, barriers = self._run_interval(threads, exits)
            if len(barriers) > 1 or (barriers and None in exits):
                self.found |= {Fault(Kind.BARRIER, line) for line in barriers}
                # Such a barrier orders nothing for sure.
                self.found.add(Fault(Kind.RACE, ANYWHERE, False))
            elif barriers and exits:
                skipped |= barriers | {line for line in exits if line}
        self.found |= {
            Fault(Kind.BARRIER, line, self.read_unset_shared) for line in skipped
        }

    def _run_interval(
        self, threads: list[_Thread], exits: set[int | None]
    ) -> tuple[list[_Thread], set[int]]:
        """Runs each thread to its next barrier. Returns those that wait, and where."""
        waiting, barriers = [], set()
        for thread in threads:
            self.place["threadIdx"], self.moment = thread.index, thread.moment
            self.loops, self.has_overflowed = thread.loops, False
            try:
                barriers.add(next(thread.run))
            except StopIteration as end:
                exits.add(end.value)
            else:
                thread.moment = Moment(*self.moment[:2], self.moment.barriers + 1)
                thread.loops = self.loops
                waiting.append(thread)
        return waiting, barriers
