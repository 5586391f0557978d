"""Holds what the linter says of a program with inputs against a sweep of them."""

import re
from collections.abc import Iterator

import judge
from conditions import parse_condition
from linter import Finding, Launch
from oracle.boxes import HOST
from oracle.faults import Fault, Kind, UnsupportedError
from sweep import RUN_WORK, Point, Sweep, around, constants, replaced

_OF_ARGUMENTS = re.compile(r"an ordinary size|' ha(s|ve) at least")
#: No grid is too long in y or z for inputs up to this.
MODEST = 65535
#: The work for a run that decides whether a finding is denied.
_WITNESS_WORK = 100 * RUN_WORK


def _certain(faults: set[Fault]) -> set[Kind]:
    return {fault.kind for fault in faults if fault.certain}


def is_correct(sweep: Sweep) -> bool:
    """Whether no ordinary input has a fault, but for a grid that huge ones make too long."""
    return all(
        _certain(outcome.all_faults())
        <= ({Kind.LIMITS} if max(point) > MODEST else set())
        for point, outcome in sweep.outcomes.items()
        if sweep.is_ordinary(point)
    )


def stands(finding: Finding, sweep: Sweep) -> bool | None:
    """None if the finding names inputs that are too large to run."""
    for outcome in sweep.outcomes.values():
        if not judge.is_denied(finding, outcome.all_faults()):
            return True
    text = " ".join((finding.text, *finding.notes))
    named = {name: int(value) for name, value in re.findall(r"(\w+) = (-?\d+)", text)}
    verdict: bool | None = False
    for base in (sweep.usual, (1,) * len(sweep.names)):
        point = tuple(map(named.get, sweep.names, base))
        outcome = sweep.run(point, _WITNESS_WORK)
        if not judge.is_denied(finding, outcome.all_faults()):
            return True
        if not outcome.is_complete:
            verdict = None
    return verdict


class Claim:
    """What all the rows of one launch say together.

    A row does not tell which path or turn it is for, so the claim is what every row claims.
    """

    def __init__(self, rows: list[Launch], sweep: Sweep) -> None:
        self._sweep, self.line = sweep, rows[0].line
        # A launch that is proved apart from its host has conditions on other names.
        if any(_OF_ARGUMENTS.search(row.requires) for row in rows):
            rows = [Launch(self.line, "undecided")]
        verdicts = {row.verdict for row in rows}
        weakest = "needs" if "needs" in verdicts else "fits"
        #: Empty if some row is no proof.
        self.verdict = weakest if verdicts <= {"fits", "needs"} else ""
        needs = [f"({row.requires})" for row in rows if row.verdict == "needs"]
        self.requires = " && ".join(dict.fromkeys(needs))
        self._holds = parse_condition(self.requires or "1", sweep.names)
        self.limits = {
            name: min(row.limits[name] for row in rows)
            for name in rows[0].limits
            if all(name in row.limits for row in rows)
        }
        if unknown := self.limits.keys() - {*sweep.names}:
            raise UnsupportedError(f"a limit on '{min(unknown)}', which is no input")
        self._near = around(constants(self.requires))

    def _is_admitted(self, point: Point) -> bool:
        return self._holds(point) and self.line in self._sweep.run(point).faults

    def _is_refuted_at(self, point: Point) -> bool:
        faults = self._sweep.outcomes[point].faults.get(self.line, set())
        return judge.refutes_fit(faults) and self._holds(point)

    def _smallest(self) -> Point | None:
        """The least inputs that meet the condition and reach the launch."""
        sweep = self._sweep
        values = sorted({*around(sweep.constants), *self._near})
        diagonal = [(value,) * len(sweep.names) for value in self._near]
        starts = [*sorted(sweep.outcomes, key=sum), *diagonal]
        start = next(filter(self._is_admitted, starts), None)
        if start is None:
            return None
        point, before = start, None
        while point != before:
            before = point
            for axis in range(len(point)):
                lower = [replaced(point, axis, v) for v in values if v < point[axis]]
                point = next(filter(self._is_admitted, lower), point)
        return point

    def refutations(self) -> Iterator[tuple[str, Point]]:
        """What is refuted, which is the verdict or an input's limit, and by which inputs."""
        sweep = self._sweep
        smallest = self._smallest() if self.requires or self.limits else None
        for base in filter(None, (smallest, sweep.usual)):
            for point in filter(self._holds, sweep.lines_through(base, self._near)):
                sweep.run_if_cheap(point)
        for name, largest in self.limits.items():
            if smallest and (wrong := self._against_limit(smallest, name, largest)):
                yield "limits", wrong
        if self.verdict:
            for point in sorted(sweep.outcomes, key=sum):
                if self._is_refuted_at(point) and sweep.is_ordinary(point):
                    yield self.verdict, point
                    break

    def _against_limit(self, base: Point, name: str, largest: int) -> Point | None:
        sweep, axis = self._sweep, self._sweep.names.index(name)
        # The last multiple of each constant, for a condition that admits only those.
        last = {largest // c * c for c in constants(self.requires) | {1} if c}
        for value in around(sweep.constants | last) + self._near:
            point = replaced(base, axis, value)
            if value <= largest and self._holds(point):
                sweep.run_if_cheap(point)
        on_line = (p for p in sweep.outcomes if replaced(p, axis, base[axis]) == base)
        within = sorted(point for point in on_line if point[axis] <= largest)
        return next(filter(self._is_refuted_at, within), None)

    def proves_correct(self) -> bool:
        """A condition may only keep out the huge inputs that the launch really fails for."""
        if self.verdict != "needs":
            return self.verdict == "fits"
        sweep = self._sweep
        reached = [
            (point, outcome.faults[self.line])
            for point, outcome in sweep.outcomes.items()
            if self.line in outcome.faults and sweep.is_ordinary(point)
        ]
        return any(faults for _, faults in reached) and all(
            self._holds(point) for point, _ in reached if max(point) <= MODEST
        )


def launch_lines(sweep: Sweep) -> set[int]:
    """The launches that some input reaches."""
    return {line for o in sweep.outcomes.values() for line in o.faults} - {HOST}
