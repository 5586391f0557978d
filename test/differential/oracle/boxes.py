"""Runs a program's launches a box of threads at a time, so that large inputs are cheap.

It follows indices and guards, but not the contents of memory, and so sees no races.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import integers
from .affine import Affine, Box
from .datatypes import Int, Type
from .device import Datum
from .faults import ANYWHERE, Fault, Kind, UnsupportedError
from .footprints import Footprint, footprint, missing
from .integers import Value, Wrapped
from .machine import Dim3, Machine, Run, is_valid
from .memory import Address

#: Stands for the line of a launch, for the faults that are no launch's.
HOST = 0
#: The work of a run is counted in turns of a loop; a box or a launch costs about this many.
BOX_WORK = 3


class TooCostlyError(Exception):
    """The run has used up the work that it was allowed."""


class _RoundedDown(int):
    """A quotient that left a remainder."""


def apply(name: str, left: Value, right: Value, of: Int, line: int) -> Value:
    """As `integers.apply`, but a grid such as `n / 256` remembers that it dropped a rest."""
    result = integers.apply(name, left, right, of, line)
    if name == "/" and type(result) is int and result * integers.actual(right) != left:
        return _RoundedDown(result)
    return result


@dataclass
class Outcome:
    """What one run of a program did."""

    #: By the line of the launch; each launch that was reached has an entry.
    faults: dict[int, set[Fault]] = field(default_factory=dict)
    #: In bytes, as the program meant it.
    largest_buffer: int = 0
    work: int = 0
    #: If not, there may be more faults.
    is_complete: bool = True

    def all_faults(self) -> set[Fault]:
        return set().union(*self.faults.values())


@dataclass
class _Launch:
    kernel: Callable[..., Run]
    arguments: list[Datum]
    line: int
    grid: Dim3
    block: Dim3


class BoxMachine(Machine):
    def __init__(self, inputs: tuple[int, ...], max_work: int) -> None:
        super().__init__(inputs)
        self.outcome = Outcome({HOST: self.found})
        self._max_work = max_work
        self._launches: list[_Launch] = []
        #: By the serial number of the region.
        self._stores: defaultdict[int, list[Footprint]] = defaultdict(list)
        self._passed_guard = self._needs_guard = self._was_refused = False

    def _spend(self, work: int) -> None:
        self.outcome.work += work
        if self.outcome.work > self._max_work:
            raise TooCostlyError

    def guard(self, value: Any) -> Any:
        if type(value) is Affine:
            self._passed_guard = True
        elif type(value) is Wrapped:
            return super().guard(value)
        elif type(value) is float and math.isnan(value):
            raise UnsupportedError("a path depends on the contents of memory")
        return value

    def enter_loop(self, line: int) -> None:
        """Only races need to know the turns."""

    def repeats(self, condition: int) -> bool:
        """A counter that has wrapped may never end its loop, so the loop is left."""
        self._spend(1)
        if condition and (self.has_overflowed or self._has_run_below_zero()):
            self.found.add(Fault(Kind.BOUNDS, ANYWHERE, False))
            return False
        return bool(condition)

    def _has_run_below_zero(self) -> bool:
        return bool(self.underflows) and any(f.certain for f in self.found)

    def advance(self, address: Address, count: Value, step: int) -> Address:
        if isinstance(count, Wrapped):
            return super().advance(address, count, step)
        return address[0], address[1] + count * step

    def allocate(self, size: Value) -> Address:
        meant = size.ideal if isinstance(size, Wrapped) else size
        self.outcome.largest_buffer = max(self.outcome.largest_buffer, meant)
        return super().allocate(size)

    def _is_inside(self, address: Address, of: Type, line: int) -> bool:
        if address[1] < 0 or not address[1] < address[0].size - of.size + 1:
            self.found.add(Fault(Kind.BOUNDS, line))
            return False
        return True

    def load(self, address: Address, of: Type, line: int) -> Datum:
        self._is_inside(address, of, line)
        return math.nan

    def store(self, address: Address, value: Datum, of: Type, line: int) -> None:
        region, offset = address
        counts = not region.is_shared and (self._passed_guard or not self._needs_guard)
        if self._is_inside(address, of, line) and counts:
            self._stores[region.serial].append(footprint(offset, of.size))

    def atomic_add(self, address: Address, amount: float, of: Type, line: int) -> float:
        self._is_inside(address, of, line)
        return math.nan

    def fill(self, address: Address, _zero: int, count: Value, *, line: int) -> None:
        self._check_range(address, self.guard(count), line)
        self._stores[address[0].serial].append(footprint(address[1], self.guard(count)))

    def launch(
        self,
        kernel: Callable[..., Run],
        arguments: list[Datum],
        line: int,
        grid: Dim3,
        block: Dim3,
        shared_bytes: Value = 0,
    ) -> None:
        self._spend(BOX_WORK)
        faults = self.outcome.faults.setdefault(line, set())
        self.found, self.underflows, self._shared = set(), set(), {}
        # The programs end at a launch that is refused, so nothing after it is certain.
        is_certain = not self._was_refused
        try:
            grid, block = (
                {axis: self.guard(of[axis]) for axis in "xyz"} for of in (grid, block)
            )
            self._dynamic_bytes = self.guard(shared_bytes)
            if is_valid(grid, block, self._dynamic_bytes):
                self._launches.append(_Launch(kernel, arguments, line, grid, block))
                self._run(self._launches[-1], 0)
            else:
                self.found.add(Fault(Kind.LIMITS, line))
                self.found.add(Fault(Kind.COVERAGE, ANYWHERE, False))
                self._was_refused = True
        finally:
            faults |= {
                f._replace(certain=f.certain and is_certain) for f in self.faults()
            }
            self.found, self.underflows = self.outcome.faults[HOST], set()
            self.has_overflowed = False

    def _run(self, launch: _Launch, extra: int) -> None:
        """Runs the launch's threads, and `extra` more along each axis."""
        extents = (*launch.grid.values(), *launch.block.values())
        pending = [[(0, extent + extra - 1) for extent in extents]]
        while pending:
            self._spend(BOX_WORK)
            box = Box(pending.pop(), pending)
            at: list[Any] = [
                box.coordinate(axis) if extent + extra > 1 or axis % 3 == 0 else 0
                for axis, extent in enumerate(extents)
            ]
            self.place = {
                "gridDim": launch.grid,
                "blockDim": launch.block,
                "blockIdx": {"x": at[0], "y": at[1], "z": at[2]},
                "threadIdx": {"x": at[3], "y": at[4], "z": at[5]},
            }
            self.has_overflowed = self._passed_guard = False
            for _barrier in launch.kernel(*launch.arguments):
                pass

    def read_back(
        self, host: Address, source: Address, count: Value, *, line: int
    ) -> None:
        size = self.guard(count)
        self._check_range(host, size, line)
        self._check_range(source, size, line)
        wanted, serial = footprint(source[1], size), source[0].serial
        gap = missing(wanted, self._stores[serial])
        if gap == 0:
            return
        is_certain = gap is not None and not self.outcome.all_faults()
        self.found.add(Fault(Kind.COVERAGE, ANYWHERE, is_certain))
        for launch in self._launches if is_certain else ():
            stores = self._stores[serial] + self._meant(launch)[serial]
            if missing(wanted, stores) not in (gap, None):
                self.outcome.faults[launch.line].add(Fault(Kind.COVERAGE, ANYWHERE))

    def _meant(self, launch: _Launch) -> defaultdict[int, list[Footprint]]:
        """What more threads would store, if a guard admits them or a division dropped them."""
        kept = self.found, self._stores
        self.found, self._stores = set(), defaultdict(list)
        self._needs_guard = _RoundedDown not in map(type, launch.grid.values())
        self._run(launch, 1)
        meant, (self.found, self._stores) = self._stores, kept
        self._needs_guard = self.has_overflowed = False
        return meant
