"""Holds what the linter says of a program against what the oracle saw."""

from collections.abc import Iterable

from linter import Finding
from oracle.faults import ANYWHERE, Fault, Kind

#: The programs give no cause for any other check to speak.
_KIND_OF_CHECK = {
    "cuda-unguarded-thread-index": Kind.BOUNDS,
    "cuda-out-of-bounds": Kind.BOUNDS,
    "cuda-index-overflow": Kind.OVERFLOW,
    "cuda-incomplete-grid": Kind.COVERAGE,
    "cuda-launch-limits": Kind.LIMITS,
    "cuda-memcpy-size": Kind.COPY,
    "cuda-data-race": Kind.RACE,
    "cuda-divergent-barrier": Kind.BARRIER,
    "cuda-uninitialized-read": Kind.UNWRITTEN,
    "cuda-misaligned-access": Kind.ALIGNMENT,
}
_REFUTES_FIT = {Kind.BOUNDS, Kind.OVERFLOW, Kind.COVERAGE, Kind.LIMITS}


def is_denied(finding: Finding, faults: set[Fault]) -> bool:
    """A finding needs a fault of its class on its own line or on that of a note."""
    kind = _KIND_OF_CHECK.get(finding.check)
    return not any(
        f.kind == kind and f.line in (ANYWHERE, *finding.lines) for f in faults
    )


def is_about_order(finding: Finding) -> bool:
    """A sweep of inputs does not watch races and barriers."""
    return _KIND_OF_CHECK.get(finding.check) in (Kind.RACE, Kind.BARRIER)


def is_faulty(faults: set[Fault]) -> bool:
    return any(fault.certain for fault in faults)


def is_found(findings: Iterable[Finding], faults: set[Fault]) -> bool:
    """One finding that stands is enough, since a cause absorbs what follows from it."""
    return is_faulty(faults) and not all(
        is_denied(finding, faults) for finding in findings
    )


def refutes_fit(faults: set[Fault]) -> bool:
    return any(fault.certain and fault.kind in _REFUTES_FIT for fault in faults)


def describe(faults: set[Fault]) -> str:
    texts = (
        f"{'' if certain else 'possible '}{kind.value}{f' on line {line}' if line else ''}"
        for kind, line, certain in faults
    )
    return ", ".join(sorted(texts)) or "no fault"
