"""Counts where the linter and the oracle agree, and prints each case where they do not."""

from collections import Counter, defaultdict

import claims
import judge
from linter import Answer, Finding, Launch
from oracle import examine
from oracle.faults import Fault, UnsupportedError
from samples import Sample
from sweep import Sweep

_FAILURES = ("denied", "unreadable", "refuted fits", "refuted needs", "refuted limits")


def _text(finding: Finding) -> str:
    return f":{finding.lines[0]}: {finding.text} [{finding.check}]"


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def passes(self, min_found: float, min_proved: float) -> bool:
        return (
            not any(self.counts[what] for what in _FAILURES)
            and self.counts["found"] >= min_found * self.counts["faulty"]
            and self.counts["proved"] >= min_proved * self.counts["correct"]
        )

    def _report(
        self, what: str, sample: Sample, detail: str, faults: set[Fault] | None = None
    ) -> None:
        self.counts[what] += 1
        print(f"{what}: seed {sample.seed}, {sample.path}{detail}", flush=True)
        if faults is not None:
            print(f"  oracle: {judge.describe(faults)}", flush=True)

    def add_fixed(self, sample: Sample, answer: Answer, with_verdicts: bool) -> None:
        """A program without inputs."""
        faults = examine(sample.source)
        for finding in answer.findings:
            if judge.is_denied(finding, faults):
                self._report("denied", sample, _text(finding), faults)
        self.counts["faulty"] += judge.is_faulty(faults)
        if judge.is_found(answer.findings, faults):
            self.counts["found"] += 1
        elif judge.is_faulty(faults):
            self._report("missed", sample, "", faults)
        # A fault does not tell its launch, so it only refutes a "fits" of them all.
        fitting = {row.line for row in answer.launches if row.verdict == "fits"}
        if with_verdicts and len(fitting) == sample.source.count("<<<"):
            self.counts["fits"] += 1
            if judge.refutes_fit(faults):
                self._report("refuted fits", sample, "", faults)

    def add_swept(self, sample: Sample, answer: Answer) -> None:
        """A program with inputs."""
        sweep = Sweep(sample.source)
        is_found = self._add_findings(sample, answer.findings, sweep)
        rows = defaultdict(list)
        for row in answer.launches:
            rows[row.line].append(row)
        proved = {line for line in rows if self._add_launch(sample, rows[line], sweep)}
        if not claims.is_correct(sweep):
            self.counts.update(faulty=1, found=is_found)
            return
        self.counts["correct"] += 1
        if open_lines := sorted(claims.launch_lines(sweep) - proved):
            said = (f"{r.verdict} {r.requires}".strip() for r in rows[open_lines[0]])
            detail = f":{open_lines[0]}: {', '.join(said) or 'no row'}"
            self._report("unproved", sample, detail)
        else:
            self.counts["proved"] += 1

    def _add_findings(
        self, sample: Sample, findings: list[Finding], sweep: Sweep
    ) -> bool:
        """Returns whether one stands."""
        is_found = False
        for finding in findings:
            if judge.is_about_order(finding):
                continue
            stands = claims.stands(finding, sweep)
            is_found |= bool(stands)
            if stands is None:
                self._report("unchecked", sample, _text(finding))
            elif not stands:
                runs = (outcome.all_faults() for outcome in sweep.outcomes.values())
                self._report("denied", sample, _text(finding), set().union(*runs))
        return is_found

    def _add_launch(self, sample: Sample, rows: list[Launch], sweep: Sweep) -> bool:
        """Returns whether the launch is proved, supposing that the program is correct."""
        try:
            claim = claims.Claim(rows, sweep)
        except UnsupportedError as error:
            self._report("unreadable", sample, f":{rows[0].line}: {error}")
            return False
        self.counts.update({claim.verdict: 1, "limits": len(claim.limits)})
        is_refuted = False
        for what, point in claim.refutations():
            is_refuted |= what == claim.verdict
            said = claim.limits if what == "limits" else claim.requires or what
            inputs = ", ".join(map("{} = {}".format, sweep.names, point))
            detail = f":{claim.line}: {said}, but not when {inputs}"
            faults = sweep.outcomes[point].faults[claim.line]
            self._report(f"refuted {what}", sample, detail, faults)
        return not is_refuted and claim.proves_correct()
