"""Writes the README's table of checks from the pages in docs/checks."""

import argparse
import re
import sys
from pathlib import Path

MARKER = "<!-- checks -->"
TABLE = re.compile(f"{MARKER}\n.*?(<!-- /?checks -->)", re.DOTALL)


def row(page: Path) -> str:
    paragraphs = re.split(r"\n\s*\n", page.read_text(encoding="utf-8"))
    if len(paragraphs) < 2 or paragraphs[1].startswith("#"):
        sys.exit(f"{page}: a summary must follow the title")
    summary = " ".join(paragraphs[1].split()).replace("|", r"\|")
    return f"| [`{page.stem}`](docs/checks/{page.name}) | {summary} |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the checkout")
    parser.add_argument("--check", action="store_true", help="only fail if it is stale")
    given = parser.parse_args()

    readme = given.root / "README.md"
    old = readme.read_text(encoding="utf-8")
    rows = "".join(map(row, sorted(given.root.glob("docs/checks/*.md"))))
    table = f"{MARKER}\n| Check | What it finds |\n|---|---|\n{rows}\n"
    new, count = TABLE.subn(lambda found: table + found[1], old, count=1)
    if not count:
        sys.exit(f"{readme}: two lines {MARKER} must mark the table's place")
    if new == old:
        return
    if given.check:
        sys.exit(f"{readme}: the table of checks is stale; ./dev docs writes it")
    readme.write_text(new, encoding="utf-8")


if __name__ == "__main__":
    main()
