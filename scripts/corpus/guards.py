"""Deletes guards from kernels of the pinned projects, and counts the findings.

The checkouts stay as they are. A guard counts as found if its kernel gets a
finding that it did not have before. The status is 2 if the run failed.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from .linting import check_commit, lint_files
from .tables import CorpusError, Project, read_projects, rows

ROOT = Path(__file__).resolve().parents[2]
CHECKS = "--checks=-*,cuda-unguarded-thread-index,cuda-out-of-bounds"


@dataclass
class Guard:
    project: str
    file: str
    kernel: str
    lines: range
    #: The bytes of the test, and the constant that lets every thread in.
    test: slice
    value: bytes


def read_guards(path: Path) -> list[Guard]:
    guards = []
    columns = ("project", "file", "kernel", "value", "first", "last", "from", "to")
    for where, (project, file, kernel, value, *numbers) in rows(path, *columns):
        if not all(number.isdecimal() for number in numbers):
            raise CorpusError(f"{where}: a line or an offset is not a number")
        first, last, start, end = map(int, numbers)
        lines, test = range(first, last + 1), slice(start, end)
        guards.append(Guard(project, file, kernel, lines, test, value.encode()))
    return guards


def delete(guards: list[Guard], tree: Path) -> None:
    for guard in sorted(guards, key=lambda each: -each.test.start):
        path = tree / guard.file
        text = bytearray(path.read_bytes())
        text[guard.test] = guard.value + b"\n" * text[guard.test].count(b"\n")
        # It is a link into the checkout.
        path.unlink()
        path.write_bytes(text)


def count_found(
    linter: Path, project: Project, checkout: Path, guards: list[Guard]
) -> int:
    check_commit(project, checkout)
    project = replace(project, paths=sorted({guard.file for guard in guards}))
    command = [str(linter.absolute()), CHECKS]
    before = lint_files(command, project, checkout, None).findings
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, project.name)
        shutil.copytree(
            checkout.absolute(),
            tree,
            copy_function=os.symlink,
            ignore=shutil.ignore_patterns(".git"),
        )
        delete(guards, tree)
        after = lint_files(command, project, tree, None).findings
    new = [key.place.rsplit(":", 2) for key in after.keys() - before.keys()]
    found = 0
    for guard in guards:
        hit = any(
            file == guard.file and int(line) in guard.lines for file, line, _ in new
        )
        found += hit
        print("found " if hit else "missed", project.name, guard.file, guard.kernel)
    return found


def run() -> None:
    parser = argparse.ArgumentParser("./dev guards", description=__doc__)
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add("--guards", type=Path, default=ROOT / "test/corpus/guards.tsv")
    add("--pins", type=Path, default=ROOT / "test/corpus/pins.tsv")
    add("--sample", type=int, metavar="N", help="only N guards, picked by the seed")
    add("--seed", type=int, default=1)
    add("--linter", type=Path, required=True)
    args = parser.parse_args()
    pool = read_guards(args.guards)
    if args.sample is not None and not 0 < args.sample <= len(pool):
        parser.error(f"--sample needs a number from 1 to {len(pool)}")
    guards = defaultdict(list)
    for guard in random.Random(args.seed).sample(pool, args.sample or len(pool)):
        guards[guard.project].append(guard)
    found = sum(
        count_found(args.linter, each, args.folder / each.name, guards[each.name])
        for each in read_projects(args.pins, ROOT / "test/corpus/projects.tsv")
        if each.name in guards
    )
    print(f"{found} of {sum(map(len, guards.values()))} deleted guards were reported")


if __name__ == "__main__":
    try:
        run()
    except (CorpusError, OSError) as error:
        print(f"guards: error: {error}", file=sys.stderr)
        sys.exit(2)
