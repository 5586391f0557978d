"""Runs cuda-lint on a batch of files and reads what it prints."""

import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

_DIAGNOSTIC = re.compile(
    r"(.+?):(\d+):\d+: (warning|error|note): (.*?)(?: \[([^\] ]+)\])?"
)


@dataclass
class Finding:
    check: str
    text: str
    #: The finding's own line, then those of its notes.
    lines: list[int]


class LintError(Exception):
    """The linter did not analyse the batch."""


def parse_findings(output: str) -> dict[str, list[Finding]]:
    """The findings of the cuda checks, by the name of their file."""
    findings: dict[str, list[Finding]] = defaultdict(list)
    last = Finding("", "", [])
    for match in filter(None, map(_DIAGNOSTIC.fullmatch, output.splitlines())):
        file, line, level, text, checks = match.groups("")
        if level == "note":
            last.lines.append(int(line))
            continue
        last = Finding(checks.split(",")[0], text, [int(line)])
        if last.check.startswith("cuda-"):
            findings[Path(file).name].append(last)
    return findings


def parse_verdicts(output: str) -> dict[str, list[str]]:
    """The verdicts on the launches, by the name of their file."""
    verdicts = defaultdict(list)
    for launch in json.loads(output)["launches"]:
        verdicts[Path(launch["file"]).name].append(launch["verdict"])
    return verdicts


def lint(program: str, files: list[Path], *options: str) -> str:
    command = [
        program,
        "--cuda-path=none",
        "--checks=cuda-*",
        *options,
        *map(str, files),
    ]
    try:
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise LintError(f"cannot run {program}: {error.strerror}") from error
    if run.returncode not in (0, 1):
        raise LintError(
            f"{run.stdout}{run.stderr}{program} ended with status {run.returncode}"
        )
    return run.stdout
