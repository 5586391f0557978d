"""Prints the tables and the lists of a run."""

from collections import Counter
from collections.abc import Sequence

from .comparison import Changes
from .linting import Result
from .tables import Key

#: These are so often right that they would flatter the share of the others.
EASY_CHECKS = ("cuda-removed-api", "cuda-unchecked-launch")


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "-"


def print_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    for row in rows:
        print("  ".join(str(c).ljust(w) for c, w in zip(row, widths)).rstrip())
    print()


def print_list(title: str, rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print(f"{title} ({len(rows)}):")
        print("".join("\t".join(row) + "\n" for row in rows))


def project_row(name: str, results: list[Result]) -> list[object]:
    figures = sum((result.figures for result in results), Counter[str]())
    bounds = sum((result.bounds_hit for result in results), Counter[str]())
    decided = figures["accessesDecided"]
    return [
        name,
        figures["analysed"],
        figures["failed"],
        share(figures["launchesFollowed"], figures["launches"]),
        share(decided, decided + figures["accessesUndecided"]),
        ", ".join(f"{bound} {n}" for bound, n in sorted(bounds.items())) or "-",
    ]


def print_projects(results: list[Result]) -> None:
    header = "project,analysed,failed,launches followed,accesses decided,bounds hit"
    rows = [project_row(result.project, [result]) for result in results]
    print_table([header.split(","), *rows, project_row("all", results)])
    print_list(
        "Units that failed",
        [(result.project, *each) for result in results for each in result.failures],
    )


def print_checks(findings: set[Key], verdicts: dict[Key, bool]) -> None:
    def row(name: str, checks: set[str]) -> list[object]:
        keys = [key for key in findings if key.check in checks]
        judged = [verdicts[key] for key in keys if key in verdicts]
        return [
            name,
            len(keys),
            len(keys) - len(judged),
            share(sum(judged), len(judged)),
        ]

    checks = {key.check for key in findings}
    rows = [row(check, {check}) for check in sorted(checks)]
    total = row("all but " + ", ".join(EASY_CHECKS), checks.difference(EASY_CHECKS))
    print_table([["check", "findings", "unjudged", "true"], *rows, total])


def print_changes(changes: Changes, messages: dict[Key, str]) -> None:
    print_list("False, and still reported", changes.false_left)
    print_list("False, and gone", changes.false_gone)
    print_list("True, and gone", changes.true_gone)
    print_list("Appeared", [(*key, messages[key]) for key in changes.appeared])
