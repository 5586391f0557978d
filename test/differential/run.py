#!/usr/bin/env python3
"""Lints generated programs and compares the findings and verdicts with the oracle's.

Exit status: 0 they agree, 1 they do not, 2 the linter did not run to its end.
To see one program again: --seed ITS_SEED --count 1 --keep DIR
"""

import argparse
import sys
import tempfile
from pathlib import Path

from generator import FAMILIES
from linter import LintError, lint
from samples import add_options, checks_for, write_sample
from tally import Tally

BATCH = 100


def _compare(options: argparse.Namespace, folder: Path) -> Tally:
    tally = Tally()
    seeds = range(options.seed, options.seed + options.count)
    for start in range(0, len(seeds), BATCH):
        samples = [
            write_sample(options.family, seed, folder)
            for seed in seeds[start : start + BATCH]
        ]
        files = [sample.path for sample in samples]
        jobs = [f"-j{options.j}"] if options.j else []
        answers = lint(options.lint, files, *jobs, checks=checks_for(options.family))
        for sample in samples:
            answer = answers[sample.path.name]
            if options.family == "inputs":
                tally.add_swept(sample, answer)
            else:
                tally.add_fixed(sample, answer, options.launches_verdicts)
    return tally


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--lint", required=True, help="the cuda-lint to test")
    add_options(parser, FAMILIES)
    parser.add_argument("-j", type=int, help="files that the linter analyses at once")
    parser.add_argument(
        "--min-found",
        type=float,
        help="share of the faulty programs (default: 0.95; for inputs, 0)",
    )
    parser.add_argument(
        "--min-proved",
        type=float,
        default=0,
        help="share of the correct programs, in the family inputs",
    )
    parser.add_argument(
        "--launches-verdicts",
        action="store_true",
        help='also test each "fits", as the family inputs always does',
    )
    options = parser.parse_args()
    if options.min_proved and options.family != "inputs":
        parser.error("--min-proved needs --family inputs")
    if options.min_found is None:
        # Many faults of inputs rightly give a `needs`, and no finding.
        options.min_found = 0 if options.family == "inputs" else 0.95
    return options


def main() -> int:
    options = _options()
    try:
        with tempfile.TemporaryDirectory() as folder:
            tally = _compare(options, options.keep or Path(folder))
    except (LintError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    counts = tally.counts
    print(
        f"{options.count} programs, {counts['found']} of {counts['faulty']} faulty ones found, {counts['denied']} findings denied"
    )
    if options.family == "inputs" or options.launches_verdicts:
        print(f'{counts["refuted fits"]} of {counts["fits"]} "fits" refuted')
    if options.family == "inputs":
        print(f'{counts["refuted needs"]} of {counts["needs"]} "needs" refuted')
        print(f"{counts['refuted limits']} of {counts['limits']} limits refuted")
        print(f"{counts['unreadable']} launches unreadable")
        print(f"{counts['unchecked']} findings name inputs that are too large to run")
        print(f"{counts['proved']} of {counts['correct']} correct programs proved")
    return int(not tally.passes(options.min_found, options.min_proved))


if __name__ == "__main__":
    sys.exit(main())
