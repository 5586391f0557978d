"""What the oracle finds."""

import enum
from typing import NamedTuple


class Kind(enum.Enum):
    BOUNDS = "bounds"
    OVERFLOW = "overflow"
    COVERAGE = "coverage"
    LIMITS = "limits"
    COPY = "copy"
    RACE = "race"
    BARRIER = "barrier"
    UNWRITTEN = "unwritten"
    ALIGNMENT = "alignment"


#: The line of a fault that belongs to no single line.
ANYWHERE = 0


class Fault(NamedTuple):
    kind: Kind
    line: int
    #: A fault that is not certain may be reported, but need not be.
    certain: bool = True


class UnsupportedError(Exception):
    """The program is outside what the oracle can run."""
