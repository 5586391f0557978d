"""Reads the tab-separated files: the pins, each project's flags, the verdicts."""

import csv
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class CorpusError(Exception):
    """The run cannot go on; the message names the cause."""


class Key(NamedTuple):
    """What makes a finding the same one in two runs."""

    project: str
    place: str
    check: str


@dataclass
class Project:
    name: str
    commit: str
    paths: list[str]
    flags: list[str]


def rows(path: Path, *columns: str) -> Iterator[tuple[str, list[str]]]:
    """The named columns of each row, after where the row stands."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, csv.excel_tab, strict=True)
            names = [name.strip().lower() for name in next(reader, [])]
            for column in columns:
                if column not in names:
                    raise CorpusError(
                        f"{path}:1: no column '{column}' between the tabs"
                    )
            for row in reader:
                if any(cell.strip() for cell in row):
                    cells = dict(zip(names, row))
                    wanted = [cells.get(name, "").strip() for name in columns]
                    yield f"{path}:{reader.line_num}", wanted
    except OSError as error:
        raise CorpusError(f"cannot read {path}: {error.strerror}") from error
    except (UnicodeError, csv.Error) as error:
        raise CorpusError(f"{path} is not a table in UTF-8: {error}") from error


def read_projects(pins: Path, settings: Path) -> list[Project]:
    projects = {
        name: Project(name, commit, ["."], [])
        for _, (name, commit) in rows(pins, "project", "commit")
    }
    for where, (name, paths, flags) in rows(settings, "project", "paths", "flags"):
        if project := projects.get(name):
            try:
                project.paths = shlex.split(paths) or project.paths
                project.flags = shlex.split(flags)
            except ValueError as error:
                raise CorpusError(f"{where}: {error}") from error
    return list(projects.values())


def read_verdicts(paths: list[Path], projects: set[str]) -> dict[Key, bool]:
    verdicts: dict[Key, bool] = {}
    for path in paths:
        for where, cells in rows(path, *Key._fields, "verdict", "reason"):
            key, verdict, reason = Key(*cells[:3]), cells[3].lower(), cells[4]
            if key.project not in projects:
                raise CorpusError(f"{where}: no project '{key.project}' is pinned")
            if not re.fullmatch(r".+:\d+:\d+", key.place):
                raise CorpusError(f"{where}: the place is not FILE:LINE:COLUMN")
            if verdict not in ("true", "false"):
                raise CorpusError(f"{where}: the verdict is neither true nor false")
            if not reason:
                raise CorpusError(f"{where}: the verdict has no reason")
            if key in verdicts:
                raise CorpusError(f"{where}: a second verdict on {key.place}")
            verdicts[key] = verdict == "true"
    return verdicts
