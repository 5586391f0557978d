"""Runs cuda-lint on one checkout, and reads its report."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .tables import CorpusError, Key, Project


@dataclass
class Result:
    project: str
    #: The message of each finding.
    findings: dict[Key, str] = field(default_factory=dict)
    #: Each unit that was not analysed in full, and why.
    failures: list[tuple[str, str]] = field(default_factory=list)
    figures: Counter[str] = field(default_factory=Counter)
    bounds_hit: Counter[str] = field(default_factory=Counter)


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", check=False
        )
    except OSError as error:
        raise CorpusError(f"cannot run {command[0]}: {error.strerror}") from error


def check_commit(project: Project, checkout: Path) -> None:
    """Verdicts name lines, so they hold for the pinned commit alone."""
    head = run(["git", "--git-dir=.git", "rev-parse", "HEAD"], checkout)
    if head.returncode != 0:
        raise CorpusError(f"{checkout} is not a git checkout: {head.stderr.strip()}")
    if head.stdout.strip() != project.commit:
        raise CorpusError(
            f"{checkout} is at {head.stdout.strip()}, not at its pin {project.commit}"
        )


def read_report(project: str, report: Any) -> Result:
    result = Result(project)
    for finding in report["findings"]:
        if finding["check"].startswith("cuda-"):
            place = "{file}:{line}:{column}".format_map(finding)
            result.findings[Key(project, place, finding["check"])] = finding["message"]
    for unit in report["units"]:
        if unit["failure"]:
            result.failures.append((unit["file"], unit["failure"]))
        result.figures["failed" if unit["failure"] else "analysed"] += 1
        result.bounds_hit.update(unit["statistics"].pop("boundsHit"))
        result.figures.update(unit["statistics"])
    return result


def lint(
    linter: list[str], project: Project, checkout: Path, database: Path | None
) -> Result:
    check_commit(project, checkout)
    return lint_files(linter, project, checkout, database)


def lint_files(
    linter: list[str], project: Project, checkout: Path, database: Path | None
) -> Result:
    if database:
        inputs = ["-p", str(database.resolve())]
    else:
        inputs = [*project.paths, *(f"--extra-arg={flag}" for flag in project.flags)]
    done = run([*linter, "--format=json", "--statistics", *inputs], checkout)
    try:
        return read_report(project.name, json.loads(done.stdout))
    except json.JSONDecodeError as error:
        raise CorpusError(
            f"cuda-lint gave no report on {project.name} "
            f"(status {done.returncode}):\n{done.stderr.strip()}"
        ) from error
