"""Runs cuda-lint on a batch of files and reads its report."""

import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Finding:
    check: str
    text: str
    #: The finding's own line, then those of its notes.
    lines: list[int]
    notes: list[str] = field(default_factory=list)


@dataclass
class Launch:
    """A row of the table of launches."""

    line: int
    verdict: str
    requires: str = ""
    #: The largest value of each input, by its name.
    limits: dict[str, int] = field(default_factory=dict)


@dataclass
class Answer:
    """What the linter says of one file."""

    findings: list[Finding] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)


class LintError(Exception):
    """The linter did not analyse the batch."""


def parse_report(output: str) -> defaultdict[str, Answer]:
    """The answers of the cuda checks, by the name of their file."""
    report = json.loads(output)
    answers: defaultdict[str, Answer] = defaultdict(Answer)
    for found in report["findings"]:
        if found["check"].startswith("cuda-"):
            lines = [place["line"] for place in (found, *found["notes"])]
            notes = [note["message"] for note in found["notes"]]
            finding = Finding(found["check"], found["message"], lines, notes)
            answers[Path(found["file"]).name].findings.append(finding)
    for row in report["launches"]:
        limits = {limit["input"]: int(limit["largest"]) for limit in row["limits"]}
        launch = Launch(row["line"], row["verdict"], row.get("requires", ""), limits)
        answers[Path(row["file"]).name].launches.append(launch)
    return answers


def lint(
    program: str, files: list[Path], *options: str, checks: str = "cuda-*"
) -> defaultdict[str, Answer]:
    command = [
        program,
        "--cuda-path=none",
        f"--checks={checks}",
        "--format=json",
        *options,
        *map(str, files),
    ]
    try:
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise LintError(f"cannot run {program}: {error.strerror}") from error
    if run.returncode not in (0, 1):
        raise LintError(f"{run.stderr}{program} ended with status {run.returncode}")
    try:
        return parse_report(run.stdout)
    except json.JSONDecodeError as error:
        raise LintError(f"{program} printed no JSON report") from error
