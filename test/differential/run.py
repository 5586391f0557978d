#!/usr/bin/env python3
"""Lints generated programs and compares the findings with the oracle's.

Exit status: 0 they agree, 1 they do not, 2 the linter did not run to its end.
To see one program again: --seed ITS_SEED --count 1 --keep DIR
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import judge
from linter import Finding, LintError, lint, parse_findings, parse_verdicts
from samples import Sample, add_options, write_sample

BATCH = 100


def _report(tally: Counter[str], what: str, sample: Sample, detail: str = "") -> None:
    tally[what] += 1
    print(f"{what}: seed {sample.seed}, {sample.path}{detail}")
    print(f"  oracle: {judge.describe(sample.faults)}", flush=True)


def _judge_findings(
    tally: Counter[str], sample: Sample, findings: list[Finding]
) -> None:
    for finding in findings:
        if judge.is_denied(finding, sample.faults):
            _report(
                tally,
                "denied",
                sample,
                f":{finding.lines[0]}: {finding.text} [{finding.check}]",
            )
    if judge.is_found(findings, sample.faults):
        tally["found"] += 1
    elif judge.is_faulty(sample.faults):
        _report(tally, "missed", sample)


def _judge_verdicts(tally: Counter[str], sample: Sample, verdicts: list[str]) -> None:
    if "fits" in verdicts:
        tally["fits"] += 1
        if judge.refutes_fit(sample.faults):
            _report(tally, "refuted", sample, ": the launch is said to fit")


def _compare(options: argparse.Namespace, folder: Path) -> Counter[str]:
    tally: Counter[str] = Counter()
    seeds = range(options.seed, options.seed + options.count)
    for start in range(0, len(seeds), BATCH):
        samples = [
            write_sample(options.family, seed, folder)
            for seed in seeds[start : start + BATCH]
        ]
        files = [sample.path for sample in samples]
        findings = parse_findings(lint(options.lint, files))
        for sample in samples:
            _judge_findings(tally, sample, findings.get(sample.path.name, []))
        if options.launches_verdicts:
            verdicts = parse_verdicts(
                lint(options.lint, files, "--launches", "--format=json")
            )
            for sample in samples:
                _judge_verdicts(tally, sample, verdicts.get(sample.path.name, []))
    return tally


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--lint", required=True, help="the cuda-lint to test")
    add_options(parser)
    parser.add_argument(
        "--min-found", type=float, default=0.95, help="share of the faulty programs"
    )
    parser.add_argument(
        "--launches-verdicts", action="store_true", help='also test each "fits"'
    )
    return parser.parse_args()


def main() -> int:
    options = _options()
    try:
        with tempfile.TemporaryDirectory() as folder:
            tally = _compare(options, options.keep or Path(folder))
    except (LintError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    faulty = tally["found"] + tally["missed"]
    print(
        f"{options.count} programs, {tally['found']} of {faulty} faulty ones found, {tally['denied']} findings denied"
    )
    if options.launches_verdicts:
        print(f'{tally["refuted"]} of {tally["fits"]} "fits" refuted')
    return int(
        bool(tally["denied"] or tally["refuted"])
        or tally["found"] < options.min_found * faulty
    )


if __name__ == "__main__":
    sys.exit(main())
