"""Plants faults in copies of real projects, one at a time, and counts the findings.

Each row of the table has a project's name, its folder and its flags, between tabs.
Only the edited file is linted. A fault counts as found if that gives a finding that it
did not give before. The status is 2 if the run failed.
"""

import argparse
import fnmatch
import random
import shlex
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .linting import Result, lint_files
from .printing import print_table, share
from .sites import Edit, code_of, edits, launchers
from .tables import CorpusError, Project

HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx")
#: A larger file is data, and is not copied.
LARGEST = 4 * 2**20


@dataclass(frozen=True)
class Source:
    name: str
    folder: Path
    flags: str

    @property
    def checkout(self) -> Path:
        """The flags may name folders beside the one that is linted."""
        above = (self.folder, *self.folder.parents)
        return next((each for each in above if (each / ".git").exists()), self.folder)


@dataclass(frozen=True)
class Site:
    source: Source
    file: Path
    edit: Edit

    @property
    def side(self) -> str:
        return "host" if self.file.suffix in HOST_SUFFIXES else "CUDA"


def read(path: Path) -> str:
    return path.read_bytes().decode("latin-1")


def read_sources(table: Path) -> Iterator[Source]:
    for number, line in enumerate(table.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip():
            name, folder, flags, *_ = (*line.split("\t"), "", "")
            if not folder or not (table.parent / folder).is_dir():
                raise CorpusError(f"{table}:{number}: '{folder}' is not a folder")
            yield Source(name, (table.parent / folder).resolve(), flags)


def sites_of(source: Source) -> list[Site]:
    codes = {
        path: code_of(read(path))
        for path in sorted(source.folder.rglob("*"))
        if path.suffix in (".cu", *HOST_SUFFIXES)
        and path.is_file()
        and path.stat().st_size <= LARGEST
    }
    callees = {name for code in codes.values() for name in launchers(code)}
    return [
        Site(source, path, edit)
        for path, code in codes.items()
        for edit in edits(code, callees)
    ]


def choose(pool: list[Site], count: int, seed: int) -> list[Site]:
    """Host and CUDA files take turns; in each, the rarest kind and project come first."""
    pool = random.Random(seed).sample(pool, len(pool))
    chosen: list[Site] = []
    taken: Counter[tuple[str, ...]] = Counter()

    def groups(site: Site) -> list[tuple[str, ...]]:
        return [
            (site.side,),
            (site.side, site.edit.kind),
            (site.side, site.source.name),
        ]

    def rank(site: Site) -> tuple[int, int]:
        side, kind, project = (taken[group] for group in groups(site))
        return side, kind + 2 * project

    while pool and len(chosen) < count:
        site = min(pool, key=rank)
        chosen.append(site)
        taken.update(groups(site))
        pool = [
            s for s in pool if (s.file, s.edit.start) != (site.file, site.edit.start)
        ]
    return chosen


def describe(site: Site) -> str:
    text, (kind, start, end, new) = read(site.file), site.edit
    place = f"{site.file.relative_to(site.source.checkout)}:{text.count(chr(10), 0, start) + 1}"
    old, new = (" ".join(each.split()) for each in (text[start:end], new))
    return f"{site.source.name} {place}: {kind}: '{old}' becomes '{new}'"


def copy(checkout: Path, tree: Path) -> None:
    def is_left_out(path: Path) -> bool:
        if path.name == ".git" or not path.exists():
            return True
        return path.is_file() and path.stat().st_size > LARGEST

    shutil.copytree(
        checkout,
        tree,
        copy_function=shutil.copyfile,
        ignore=lambda folder, names: [n for n in names if is_left_out(Path(folder, n))],
    )
    # It marks where the project begins.
    (tree / ".git").mkdir()


def by_line(result: Result) -> dict[str, str]:
    """An edit moves the columns of its line."""
    return {
        f"{key.place.rpartition(':')[0]} [{key.check}]": message
        for key, message in result.findings.items()
    }


def plant(linter: list[str], site: Site, tree: Path) -> str:
    checkout, (_, start, end, new) = site.source.checkout, site.edit
    file, text = site.file.relative_to(checkout), read(site.file)
    flags = [
        f.replace(str(checkout), str(tree)) for f in shlex.split(site.source.flags)
    ]
    project = Project(site.source.name, "", [str(file)], flags)
    before = lint_files(linter, project, tree, None)
    (tree / file).write_bytes((text[:start] + new + text[end:]).encode("latin-1"))
    after = lint_files(linter, project, tree, None)
    shutil.copyfile(site.file, tree / file)
    old = by_line(before)
    said = [f"{at}: {what}" for at, what in by_line(after).items() if at not in old]
    outcome = "found" if said else "failed" if after.failures else "missed"
    print(f"{outcome:6} {describe(site)}")
    for line in said[:3] or [f"{name}: {why}" for name, why in after.failures]:
        print(f"         {line}")
    sys.stdout.flush()
    return outcome


def run() -> None:
    parser = argparse.ArgumentParser("./dev plant", description=__doc__)
    add = parser.add_argument
    add("table", metavar="TABLE", type=Path)
    add("--project", default="*", metavar="GLOB", help="only the projects so named")
    add("--count", type=int, default=60, help="default: %(default)s")
    add("--seed", type=int, default=1)
    add("--cuda-only", action="store_true", help="leave host files as they are")
    add("--list", action="store_true", help="only print the edits")
    add("-j", type=int, default=2, help="workers; default: %(default)s")
    add("--linter", type=Path, required=True)
    args = parser.parse_args()
    if args.count < 1:
        parser.error("--count must be at least 1")
    sources = [
        s for s in read_sources(args.table) if fnmatch.fnmatch(s.name, args.project)
    ]
    pool = [site for s in sources for site in sites_of(s)]
    pool = [site for site in pool if site.side == "CUDA" or not args.cuda_only]
    sites = choose(pool, args.count, args.seed)

    if not sites:
        raise CorpusError(f"no project '{args.project}' has a place for a fault")
    if args.list:
        print(*map(describe, sites), sep="\n")
        return
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        linter = [
            str(args.linter.absolute()),
            f"--cache-dir={folder}/cache",
            f"-j{args.j}",
        ]
        for site in sorted(sites, key=lambda each: sources.index(each.source)):
            tree = Path(folder, str(sources.index(site.source))).resolve()
            if not tree.exists():
                copy(site.source.checkout, tree)
            outcome = plant(linter, site, tree)
            for group in (site.edit.kind, f"in {site.side} files", "total"):
                counts[group][outcome] += 1
    rows = [
        [g, share(c["found"], c.total()), c["failed"]]
        for g, c in sorted(counts.items())
    ]
    print()
    print_table([["faults", "found", "not analysed"], *rows])


if __name__ == "__main__":
    try:
        run()
    except (CorpusError, OSError, ValueError) as error:
        print(f"plant: error: {error}", file=sys.stderr)
        sys.exit(2)
