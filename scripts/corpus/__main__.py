"""Lints the pinned projects that are checked out as DIR/PROJECT. Builds nothing.

The status is 1 if a true finding went or one without a verdict appeared, and 2
if the run failed.
"""

import argparse
import sys
from pathlib import Path

from . import comparison, printing
from .linting import Result, lint
from .tables import CorpusError, Project, read_projects, read_verdicts

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev corpus", description=__doc__)
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add(
        "--project",
        action="append",
        metavar="NAME",
        help="only this project; may be repeated",
    )
    add("--strict", action="store_true", help="the possible findings too")
    add(
        "--sample",
        type=int,
        metavar="N",
        help="ask for verdicts on only N findings of each check and project",
    )
    add("--seed", type=int, default=1, help="which sample (default: 1)")
    add(
        "--pins",
        type=Path,
        metavar="FILE",
        default=ROOT / "test/corpus/pins.tsv",
        help="the projects and their commits (default: %(default)s)",
    )
    add(
        "--tables",
        type=Path,
        metavar="DIR",
        default=ROOT / "test/corpus",
        help="the folder of projects.tsv and the verdicts (default: %(default)s)",
    )
    add(
        "--databases",
        type=Path,
        metavar="DIR",
        help="use DIR/PROJECT/compile_commands.json where there is one",
    )
    add(
        "--option",
        action="append",
        default=[],
        help="one more option for cuda-lint, as in --option=-j1",
    )
    add(
        "--linter",
        type=Path,
        required=True,
        help="the cuda-lint to run (default: the one just built)",
    )
    args = parser.parse_args()
    if args.sample is not None and args.sample < 1:
        parser.error("--sample needs a number from 1 up")
    if args.databases and not args.databases.is_dir():
        parser.error(f"{args.databases} is not a folder")
    return args


def choose_projects(args: argparse.Namespace, pinned: list[Project]) -> list[Project]:
    present = [each for each in pinned if (args.folder / each.name).is_dir()]
    for name in args.project or []:
        if all(each.name != name for each in pinned):
            raise CorpusError(f"{args.pins} has no project '{name}'")
        if all(each.name != name for each in present):
            raise CorpusError(f"{args.folder} has no checkout of '{name}'")
    if args.project:
        return [each for each in present if each.name in args.project]
    if not present:
        raise CorpusError(f"{args.folder} has no checkout of a pinned project")
    for each in pinned:
        if each not in present:
            print(f"corpus: {each.name} is not checked out", file=sys.stderr)
    return present


def lint_project(args: argparse.Namespace, project: Project) -> Result:
    print(f"corpus: linting {project.name}", file=sys.stderr)
    linter = [str(args.linter.absolute()), *args.option, *["--strict"] * args.strict]
    database = args.databases and args.databases / project.name
    if database and not (database / "compile_commands.json").exists():
        database = None
    return lint(linter, project, args.folder / project.name, database)


def run(args: argparse.Namespace) -> int:
    pinned = read_projects(args.pins, args.tables / "projects.tsv")
    projects = choose_projects(args, pinned)
    names = {project.name for project in projects}
    files = ["verdicts.tsv", *["verdicts-strict.tsv"] * args.strict]
    verdicts = read_verdicts(
        [args.tables / file for file in files], {each.name for each in pinned}
    )
    verdicts = {key: true for key, true in verdicts.items() if key.project in names}

    results = [lint_project(args, project) for project in projects]
    messages = {key: text for each in results for key, text in each.findings.items()}
    findings = set(messages)
    to_judge = comparison.sample(findings, args.sample or len(findings), args.seed)
    changes = comparison.compare(findings, to_judge, verdicts)

    printing.print_projects(results)
    printing.print_checks(findings, verdicts)
    printing.print_changes(changes, messages)
    return 1 if changes.appeared or changes.true_gone else 0


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except CorpusError as error:
        print(f"corpus: error: {error}", file=sys.stderr)
        sys.exit(2)
