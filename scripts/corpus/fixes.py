"""Lints real projects before and after commits that fixed a fault.

DIR/OWNER+NAME is a clone or a git directory, and stays as it is. A fix is caught
if its parent has a finding that fits the kind of the fault, that lies or has a
note at the listed lines, and that the fix takes away. The status is 2 if the run
failed.

The table's lines are those of the parent. '12-14,80 src/plan.cpp:31' means the
lines 12 to 14 and 80 of the row's file, and line 31 of src/plan.cpp.
"""

import argparse
import difflib
import fnmatch
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from .linting import run as run_in
from .printing import print_table, share
from .tables import CorpusError, rows

ROOT = Path(__file__).resolve().parents[2]

BOUNDS = ("out-of-bounds", "unguarded-thread-index")
#: The checks that fit each kind of fault, without their 'cuda-'.
KINDS = {
    "out-of-bounds": BOUNDS,
    "guard": (*BOUNDS, "incomplete-grid"),
    "grid": (*BOUNDS, "incomplete-grid", "launch-limits"),
    "launch-limit": ("launch-limits",),
    "overflow": ("index-overflow",),
    "race": ("data-race", "sync-scope"),
    "divergent-barrier": ("divergent-barrier",),
    "warp-mask": ("sync-scope", "divergent-barrier"),
    "copy": ("memcpy-size", "memcpy-direction"),
    "allocation": (*BOUNDS, "memcpy-size", "library-call"),
    "lifetime": ("pointer-lifetime",),
    "address-space": (
        "host-pointer-on-device",
        "device-pointer-on-host",
        "device-var-as-kernel-arg",
        "device-var-host-access",
    ),
    "stream-order": ("stream-order", "graph-capture"),
    "uninitialized": ("uninitialized-read",),
    "misaligned": ("misaligned-access",),
    "library": ("library-call",),
    "torch-stream": ("torch-stream",),
    "torch-device-guard": ("torch-device-guard",),
    "torch-contiguous": ("torch-contiguous",),
    "torch-dtype": ("torch-dtype",),
}

CAUGHT = "caught"
STRICT = "caught with --strict"
STILL = "still reported"
MISSED = "missed"
FAILED = "not analysed"
OUTCOMES = (CAUGHT, STRICT, STILL, MISSED, FAILED)

#: Sources, headers and build files. Eigen's headers and Makefile have no suffix.
EXTRACTED = re.compile(
    r"[^.]+|CMakeLists\.txt|setup\.py|pyproject\.toml|meson\.build|Makefile\..*"
    r"|.+\.(c|cc|cp|cpp|cxx|c\+\+|cu|cuh|cuinl|h|hh|hpp|hxx|h\+\+|hu|inc|incl|inl"
    r"|ch|cui|ic|ipp|tcc|tpp|txx|icc|impl|def|cl|in|cmake|cmakein|mk)",
    re.IGNORECASE,
)


class Place(NamedTuple):
    file: str
    line: int


@dataclass
class Fix:
    repo: str
    commit: str
    kind: str
    file: str
    places: set[Place]
    lint: str
    flags: list[str]

    @property
    def name(self) -> str:
        return f"{self.repo}@{self.commit[:10]}"


@dataclass(frozen=True)
class Finding:
    check: str
    place: Place
    message: str
    notes: tuple[Place, ...]

    def touches(self, places: set[Place]) -> bool:
        return not places.isdisjoint((self.place, *self.notes))

    def __str__(self) -> str:
        return f"{self.place.file}:{self.place.line}: {self.message} [{self.check}]"


@dataclass
class Report:
    #: Those of the checks that fit the kind of the fault, at any place.
    findings: list[Finding]
    #: Why the files with the fault were not analysed; empty if they were.
    failure: str
    #: What else was not looked at.
    gaps: list[str]


class NotAnalysed(Exception):
    """One row has no result; the others go on."""


def is_inside(path: str) -> bool:
    return not path.startswith("/") and ".." not in PurePosixPath(path).parts


def read_places(file: str, lines: str) -> set[Place]:
    places: set[Place] = set()
    for group in shlex.split(lines):
        other, _, spans = group.rpartition(":")
        for span in spans.split(","):
            match = re.fullmatch(r"([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?", span)
            numbers = match and range(int(match[1]), int(match[2] or match[1]) + 1)
            if not numbers:
                raise ValueError(f"'{span}' is neither LINE nor FIRST-LAST")
            places.update(Place(os.path.normpath(other or file), n) for n in numbers)
    return places


def read_fixes(path: Path) -> list[Fix]:
    fixes: dict[str, Fix] = {}
    columns = ("repo", "commit", "file", "lines", "kind", "fault", "lint", "flags")
    for where, cells in rows(path, *columns):
        repo, commit, file, lines, kind, _, lint, flags = cells
        try:
            if "" in cells[:-1]:
                raise ValueError(f"the column '{columns[cells.index('')]}' is empty")
            if not re.fullmatch(r"[\w.-]+/[\w.-]+", repo):
                raise ValueError(f"the repo '{repo}' is not OWNER/NAME")
            if not re.fullmatch(r"[0-9a-f]{40}", commit):
                raise ValueError(f"the commit '{commit}' is not a full hash")
            if kind not in KINDS:
                raise ValueError(f"the kind '{kind}' is none of {', '.join(KINDS)}")
            places = read_places(file, lines)
            for name in (file, lint, *{place.file for place in places}):
                if not is_inside(name):
                    raise ValueError(f"'{name}' is not a path in the project")
            fix = Fix(repo, commit, kind, file, places, lint, shlex.split(flags))
            if fixes.setdefault(fix.name, fix) is not fix:
                raise ValueError(f"a second row for {fix.name}")
        except ValueError as error:
            raise CorpusError(f"{where}: {error}") from error
    return list(fixes.values())


def git(clone: Path, *words: str, given: bytes = b"") -> bytes:
    folder = clone / ".git" if (clone / ".git").exists() else clone
    command = ["git", f"--git-dir={folder}", *words]
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise NotAnalysed(f"git {words[0]}: {cause}")
    return done.stdout


def extract(clone: Path, commit: str, tree: Path) -> None:
    """A file whose content the clone lacks is left out."""
    entries = []
    for entry in git(clone, "ls-tree", "-rz", commit).split(b"\0")[:-1]:
        head, _, name = os.fsdecode(entry).partition("\t")
        mode, kind, blob = head.split()
        is_link = mode == "120000"
        is_wanted = is_link or EXTRACTED.fullmatch(PurePosixPath(name).name)
        if kind == "blob" and is_wanted and is_inside(name):
            entries.append((is_link, name, blob))
    # Links come last, so that no file is written through one.
    entries.sort()
    wanted = "".join(f"{blob}\n" for _, _, blob in entries).encode()
    contents = git(clone, "cat-file", "--batch", given=wanted)
    # It marks where the project begins.
    (tree / ".git").mkdir(parents=True)
    end = -1
    for is_link, name, _ in entries:
        header = end + 1
        end = contents.index(b"\n", header)
        size = contents[header:end].split()[-1]
        if size == b"missing":
            continue
        start, end = end + 1, end + 1 + int(size)
        path, content = tree / name, contents[start:end]
        if is_link:
            target = os.fsdecode(content)
            ends = (path.parent, path.parent / target)
            if not all(Path(os.path.realpath(e)).is_relative_to(tree) for e in ends):
                continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_link:
            path.symlink_to(target)
        else:
            path.write_bytes(content)


def check_paths(fix: Fix, tree: Path) -> None:
    """A row that names what is not there must not pass for a miss."""
    if not (tree / fix.lint).exists():
        raise NotAnalysed(f"the parent has no source '{fix.lint}'")
    for file, last in dict(sorted(fix.places)).items():
        if not (tree / file).is_file():
            raise NotAnalysed(f"the parent has no source '{file}'")
        if last > len((tree / file).read_bytes().splitlines()):
            raise NotAnalysed(f"the parent's '{file}' has no line {last}")


def read_report(fix: Fix, tree: Path, report: Any) -> Report:
    def file_of(item: Any) -> str:
        return os.path.relpath(os.path.realpath(tree / item["file"]), tree)

    def place_of(item: Any) -> Place:
        return Place(file_of(item), item["line"])

    findings = [
        Finding(f["check"], place_of(f), f["message"], (*map(place_of, f["notes"]),))
        for f in report["findings"]
        if f["check"].removeprefix("cuda-") in KINDS[fix.kind]
    ]
    files = {place.file for place in fix.places}
    # A header is analysed as a part of some other unit.
    units = [u for u in report["units"] if file_of(u) in files] or report["units"]
    failures = [f"{u['file']}: {u['failure']}" for u in units if u["failure"]]
    if failures:
        errors = (f for f in report["findings"] if f["check"].endswith("-error"))
        if error := next(errors, None):
            failures[0] += " ({file}: {message})".format_map(error)
    elif not units:
        failures.append(f"'{fix.lint}' has no file to analyse")
    gaps = [f"cut short by {bound}" for u in units for bound in u["cutShortBy"]]
    for each in report["unparsed"]:
        if file_of(each) in files:
            cause = f"{each['file']} does not parse: {each['reason']}"
            (failures if file_of(each) == fix.file else gaps).append(cause)
    return Report(findings, failures[0] if failures else "", sorted(set(gaps)))


def lint(linter: list[str], fix: Fix, tree: Path) -> Report:
    flags = [f"--extra-arg={flag}" for flag in fix.flags]
    done = run_in([*linter, "--format=json", fix.lint, *flags], tree)
    try:
        return read_report(fix, tree, json.loads(done.stdout))
    except json.JSONDecodeError:
        cause = done.stderr.strip().partition("\n")[0]
        return Report([], f"no report (status {done.returncode}): {cause}", [])


@functools.cache
def map_lines(old: Path, new: Path) -> dict[int, range]:
    """An edited line may have become any of the lines that replace it."""
    if not new.is_file():
        raise NotAnalysed(f"the fix removes or renames '{old.name}'")
    a, b = (
        [b"".join(line.split()) for line in path.read_bytes().splitlines()]
        for path in (old, new)
    )
    lines = {}
    for tag, i, i_end, j, j_end in difflib.SequenceMatcher(None, a, b).get_opcodes():
        for n in range(1, i_end - i + 1):
            first, last = (j + n, j + n) if tag == "equal" else (j + 1, j_end)
            lines[i + n] = range(first, last + 1)
    return lines


def find_gone(
    fix: Fix, before: Report, after: Report, parent: Path, fixed: Path
) -> list[Finding]:
    """The findings at the fault that neither stay nor come back close by."""

    def moved(place: Place) -> set[Place]:
        if not is_inside(place.file):
            return {place}
        lines = map_lines(parent / place.file, fixed / place.file)
        return {Place(place.file, line) for line in lines.get(place.line, ())}

    def is_same(old: Finding, new: Finding) -> bool:
        return (
            old.check == new.check
            and old.place.file == new.place.file
            and new.place in moved(old.place)
        )

    fault = {new for place in fix.places for new in moved(place)}
    appeared = [
        new
        for new in after.findings
        if not any(is_same(old, new) for old in before.findings)
    ]
    return [
        old
        for old in before.findings
        if old.touches(fix.places)
        and not any(is_same(old, new) for new in after.findings)
        and not any(n.touches(fault) or n.message == old.message for n in appeared)
    ]


def replay(linter: list[str], fix: Fix, clone: Path, folder: Path) -> tuple[str, str]:
    """The outcome, and the finding or the cause."""
    if not clone.is_dir():
        raise NotAnalysed(f"there is no clone {clone}")
    parent, fixed = folder / "before", folder / "after"
    extract(clone, f"{fix.commit}^", parent)
    check_paths(fix, parent)
    stays = None
    # A report does not say which of its findings need --strict.
    for outcome, command in (CAUGHT, linter), (STRICT, [*linter, "--strict"]):
        before = lint(command, fix, parent)
        found = [each for each in before.findings if each.touches(fix.places)]
        if not found:
            if before.failure and not stays:
                raise NotAnalysed(before.failure)
            continue
        if not fixed.exists():
            extract(clone, fix.commit, fixed)
        after = lint(command, fix, fixed)
        # Code with a compile error can have findings, so an old error is no bar.
        if after.failure not in ("", before.failure):
            raise NotAnalysed(f"after the fix, {after.failure}; before, {found[0]}")
        if gone := find_gone(fix, before, after, parent, fixed):
            gaps = [f"after the fix, {g}" for g in after.gaps if g not in before.gaps]
            gaps += [f"both runs had {after.failure}"] * bool(after.failure)
            return outcome, "; ".join([str(gone[0]), *gaps])
        stays = stays or f"{found[0]}{' (with --strict)' * (outcome == STRICT)}"
    if stays:
        return STILL, stays
    return MISSED, "; ".join([f"nothing at the lines of {fix.file}", *before.gaps])


def print_totals(counts: dict[str, Counter[str]]) -> None:
    def row(name: str, count: Counter[str]) -> list[object]:
        return [
            name,
            *(count[outcome] for outcome in OUTCOMES),
            share(count[CAUGHT], count.total()),
            share(count[CAUGHT] + count[STRICT], count.total()),
        ]

    print()
    print_table(
        [
            ["kind", *OUTCOMES, "recall", "with --strict"],
            *(row(kind, counts[kind]) for kind in sorted(counts)),
            row("all", sum(counts.values(), Counter[str]())),
        ]
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev fixes", description=__doc__)
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add(
        "--only",
        default="*",
        metavar="GLOB",
        help="only the rows whose OWNER/NAME, OWNER/NAME@COMMIT or kind matches",
    )
    add(
        "--option",
        action="append",
        default=[],
        help="one more option for cuda-lint, as in --option=-j1; give paths in full",
    )
    add("--keep", type=Path, metavar="DIR", help="leave the extracted trees here")
    add("--list", action="store_true", help="only print the rows that would be run")
    add(
        "--fixes",
        type=Path,
        metavar="FILE",
        default=ROOT / "test/corpus/fixes.tsv",
        help="the table (default: %(default)s)",
    )
    add(
        "--linter",
        type=Path,
        required=True,
        help="the cuda-lint to run (default: the one just built)",
    )
    args = parser.parse_args()
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    return args


def choose_fixes(args: argparse.Namespace) -> list[Fix]:
    fixes = [
        fix
        for fix in read_fixes(args.fixes)
        if fnmatch.filter(
            (fix.repo, fix.name, f"{fix.repo}@{fix.commit}", fix.kind), args.only
        )
    ]
    if not fixes:
        raise CorpusError(f"{args.fixes} has no row that matches '{args.only}'")
    return fixes


def run() -> None:
    args = parse_arguments()
    fixes = choose_fixes(args)
    if args.list:
        print_table([[fix.name, fix.kind, fix.file] for fix in fixes])
        return
    linter = [str(args.linter.absolute()), *args.option]
    if (done := run_in([*linter, "--list-checks"], Path())).returncode != 0:
        raise CorpusError(f"cuda-lint does not start: {done.stderr.strip()}")
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for fix in fixes:
        clone = args.folder / fix.repo.replace("/", "+")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(args.keep or scratch, fix.name.replace("/", "+")).resolve()
            if folder.exists():
                raise CorpusError(f"{folder} is there already; remove it")
            try:
                outcome, text = replay(linter, fix, clone, folder)
            except NotAnalysed as cause:
                outcome, text = FAILED, str(cause)
        counts[fix.kind][outcome] += 1
        text = " ".join(text.split())
        print(f"{outcome:{len(STRICT)}}  {fix.name} {fix.kind}: {text}", flush=True)
    print_totals(counts)


if __name__ == "__main__":
    try:
        run()
    except (CorpusError, OSError) as error:
        print(f"fixes: error: {error}", file=sys.stderr)
        sys.exit(2)
