"""Holds cuda-lint's findings on a folder of programs against its EXPECTED.tsv.

Each `must` row has to appear, `may` rows can, and nothing else does. Rows for
the target `any` hold for every target.
"""

import argparse
import csv
import re
import subprocess
import sys
from pathlib import Path

FINDING = re.compile(
    r"^(?P<file>.+?):(?P<line>\d+):\d+: (?:warning|error): "
    r"(?P<text>.*) \[(?P<check>[^]]+)\]$",
    re.MULTILINE,
)


def is_about(row, finding):
    return (
        row["file"] == Path(finding["file"]).name
        and finding["line"] in row["line"].split(",")
        and finding["check"] == row["check"]
    )


def differences(rows, findings):
    for finding in findings:
        if not any(is_about(row, finding) for row in rows):
            yield f"unexpected: {finding[0]}"
    for row in rows:
        texts = [finding["text"] for finding in findings if is_about(row, finding)]
        word = rf"\b{re.escape(row['must_say'] or '')}\b"
        if row["need"] == "must" and not any(re.search(word, text) for text in texts):
            yield f"missing: {row}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-including", metavar="HEADER")
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()

    programs = [
        path.name
        for path in sorted(args.folder.glob("*.cu"))
        if not args.skip_including
        or f"<{args.skip_including}".encode() not in path.read_bytes()
    ]
    with (args.folder / "EXPECTED.tsv").open(encoding="utf-8-sig", newline="") as table:
        rows = [
            r for r in csv.DictReader(table, delimiter="\t") if r["file"] in programs
        ]
    if not rows:
        sys.exit("the table has no row for these programs")

    problems = []
    for target in sorted({row["target"] for row in rows}):
        flags = [] if target == "any" else [f"--gpu-arch={target}"]
        run = subprocess.run(
            [*args.command, *flags, *programs],
            cwd=args.folder,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        if run.returncode != 1:
            problems.append(f"{target}: the exit status is {run.returncode}")
        wanted = [row for row in rows if row["target"] in ("any", target)]
        found = list(FINDING.finditer(run.stdout))
        problems += [f"{target}: {text}" for text in differences(wanted, found)]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
