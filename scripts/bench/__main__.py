"""Measures cuda-lint beside Clang, clang-tidy and nvcc; see docs/performance.md."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

from corpus.tables import CorpusError, rows

from .sources import BenchError, find_sources
from .workload import CLANG, Workload

SETTINGS = Path(__file__).parents[2] / "test/corpus/projects.tsv"


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "--linter", required=True, type=os.path.abspath, help=argparse.SUPPRESS
    )
    parser.add_argument("--llvm", required=True, type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "--programs", type=Path, metavar="DIR", help="a folder of single programs"
    )
    parser.add_argument(
        "--corpus", type=Path, metavar="DIR", help="the pinned projects' checkouts"
    )
    parser.add_argument(
        "--torch", metavar="DIR", help="an environment with PyTorch, for extensions"
    )
    parser.add_argument(
        "--projects",
        default="ggml,llm.c,cuda-samples",
        help="those to measure (default: %(default)s)",
    )
    parser.add_argument(
        "--sample",
        type=int,
        metavar="N",
        help="N files of each set, and only the quickest of them for nvcc",
    )
    arguments = parser.parse_args()
    if not arguments.programs and not arguments.corpus:
        parser.error("give --programs, --corpus or both")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be at least 1")
    return arguments


def file_sets(arguments: argparse.Namespace) -> list[tuple[Path, list[str]]]:
    """Each folder, with the flags that it needs."""
    sets: list[tuple[Path, list[str]]] = []
    if arguments.programs:
        sets.append((arguments.programs, []))
    if arguments.corpus:
        flags = {name: text for _, (name, text) in rows(SETTINGS, "project", "flags")}
        for name in arguments.projects.split(","):
            sets.append((arguments.corpus / name, shlex.split(flags.get(name, ""))))
    for folder, _ in sets:
        if not folder.is_dir():
            raise BenchError(f"{folder} is not a folder")
    return sets


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_files(work: Workload) -> None:
    print_row("Case", "Files", "CPU s", "of Clang's", "Peak MB", "of Clang's, worst")
    print_row(*["---"] * 6)
    clang = work.cases[CLANG]
    for case, costs in work.cases.items():
        cpu = sum(cost.cpu for cost in costs.values())
        share = cpu / sum(clang[path].cpu for path in costs)
        peak = max(cost.memory for cost in costs.values())
        worst = max(cost.memory / clang[path].memory for path, cost in costs.items())
        figures = f"{cpu:.2f}", f"{share:.3f}", f"{peak:.0f}", f"{worst:.2f}"
        print_row(case, len(costs), *figures)


def print_project(work: Workload) -> None:
    one, two = work.measure_project(1), work.measure_project(2)
    share = one.cpu / sum(cost.cpu for cost in work.cases[CLANG].values())
    figures = f"{one.cpu:.2f}", f"{share:.3f}", f"{one.memory:.0f}", ""
    print_row("cuda-lint, all from an empty cache", len(work.sources), *figures)
    print(f"\nTwo jobs are {one.wall / two.wall:.2f} times as fast as one", end="; ")
    print(f"for Clang, {work.clang_speedup():.2f} times.\n")


def main() -> None:
    arguments = read_arguments()
    if arguments.torch:
        os.environ["VIRTUAL_ENV"] = os.path.abspath(arguments.torch)
    for folder, flags in file_sets(arguments):
        with tempfile.TemporaryDirectory(prefix="cuda-lint-bench-") as scratch:
            work = Workload(arguments.linter, arguments.llvm, Path(scratch))
            print(f"## {folder.resolve().name}\n", flush=True)
            sources = find_sources(arguments.linter, folder, flags)
            work.measure_files(sources, arguments.sample)
            cured = sum(source.is_cured for source in work.sources)
            print(f"Clang needs cuda-lint's headers for {cured}", end=", ")
            print(f"and fails on {work.left_out}, which are left out.\n", flush=True)
            work.measure_nvcc(is_sample=arguments.sample is not None)
            print_files(work)
            print_project(work)


if __name__ == "__main__":
    try:
        main()
    except (BenchError, CorpusError, OSError) as error:
        print(f"dev bench: {error}", file=sys.stderr)
        sys.exit(2)
