"""What a running thread can do, and the faults that it can commit alone."""

from typing import cast

from .datatypes import Struct, Type
from .faults import ANYWHERE, Fault, Kind, UnsupportedError
from .integers import Value, Wrapped, actual
from .memory import Access, Address, Moment, Region

MAX_TURNS = 2_000_000

Datum = Value | float | dict[str, "Datum"]


class Device:
    def __init__(self) -> None:
        self.found: set[Fault] = set()
        self.moment = Moment(0, 0)
        self.regions: list[Region] = []
        self.has_overflowed = False
        self.read_unset_shared = False
        #: The lines that have read or copied what nothing had written.
        self.unwritten: set[int] = set()
        #: Where an unsigned value that was then used went below zero.
        self.underflows: set[int] = set()
        #: The line and the turn of each loop that the thread is in.
        self.loops: tuple[int, ...] = ()
        self._turns = 0

    def guard(self, value: Value) -> int:
        """Uses a value in a guard, an index or a size: here an overflow starts to matter."""
        if not isinstance(value, Wrapped):
            return value
        if value.ideal < 0 <= value.actual and not value.undefined:
            self.underflows |= value.lines
        else:
            self.found |= {Fault(Kind.OVERFLOW, line) for line in value.lines}
            self.has_overflowed = True
        return value.actual

    def enter_loop(self, line: int) -> None:
        self.loops += line, 0

    def repeats(self, condition: int) -> bool:
        """After an overflow a loop may be endless: it is left, and nothing more is denied."""
        self._turns += 1
        if self._turns > MAX_TURNS:
            raise UnsupportedError(f"more than {MAX_TURNS} loop turns")
        if condition and self.has_overflowed:
            self.found |= {
                Fault(kind, ANYWHERE, False) for kind in (Kind.BOUNDS, Kind.RACE)
            }
            condition = False
        outer = self.loops[:-2]
        self.loops = (
            (*outer, self.loops[-2], self.loops[-1] + 1) if condition else outer
        )
        return bool(condition)

    def advance(self, address: Address, count: Value, step: int) -> Address:
        offset = address[1] + self.guard(count) * step
        return address[0], (offset + 2**63) % 2**64 - 2**63

    def within(self, index: Value, count: int, line: int) -> Value:
        """An index can leave its row of an array and still stay in the region."""
        if count and not 0 <= actual(index) < count:
            self.found.add(Fault(Kind.BOUNDS, line, False))
        return index

    def load(self, address: Address, of: Type, line: int) -> Datum:
        region, offset = address
        self._check_alignment(offset, of, line)
        if isinstance(of, Struct):
            fields = of.layout.items()
            return {
                name: self.load((region, offset + at), to, line)
                for name, (at, to) in fields
            }
        self._touch(address, of, Access(self.moment, line, None, False, self.loops))
        if region.is_shared and offset not in region.cells:
            self.read_unset_shared = True
        return self._read(address, of, line)

    def store(self, address: Address, value: Datum, of: Type, line: int) -> None:
        region, offset = address
        self._check_alignment(offset, of, line)
        if isinstance(value, dict):
            for name, (at, to) in cast(Struct, of).layout.items():
                self.store((region, offset + at), value[name], to, line)
            return
        number = value.actual if isinstance(value, Wrapped) else value
        self._touch(address, of, Access(self.moment, line, number, False, self.loops))
        region.cells[offset] = number, of.size

    def atomic_add(self, address: Address, amount: float, of: Type, line: int) -> float:
        region, offset = address
        self._check_alignment(offset, of, line)
        before = self._read(address, of, line)
        access = Access(self.moment, line, before + amount, True, self.loops)
        self._touch(address, of, access)
        region.cells[offset] = before + amount, of.size
        return before

    def sync_warp(self) -> None:
        self.moment = self.moment._replace(warp_barriers=self.moment.warp_barriers + 1)

    def _read(self, address: Address, of: Type, line: int) -> float:
        region, offset = address
        if region.is_unwritten(offset, of.size):
            self.unwritten.add(line)
        return region.read(offset, of)

    def _check_alignment(self, offset: int, of: Type, line: int) -> None:
        if (not isinstance(of, Struct) or of.is_vector) and offset % of.size:
            self.found.add(Fault(Kind.ALIGNMENT, line))

    def _touch(self, address: Address, of: Type, access: Access) -> None:
        region, offset = address
        if not 0 <= offset <= region.size - of.size:
            self.found.add(Fault(Kind.BOUNDS, access.line))
        elif region.pitch and offset % region.pitch >= region.row_bytes:
            self.found.add(Fault(Kind.BOUNDS, access.line, False))
        region.accesses[offset].append(access)
