#!/usr/bin/env python3
"""Splits one-file programs into a header, a kernel file and a host file.

The findings and the verdicts must be those of the one file.
Exit status: 0 they are, 1 they are not, 2 the linter or a file is missing.
"""

import argparse
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from generator import FAMILIES, generate
from linter import LintError, lint
from samples import checks_for, positive

HEADER, KERNELS, HOST = "program.h", "kernels.cu", "host.cu"

_NO_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
)
_MARK = re.compile(r"^[ \t]*#(?:\\\n|.)*|[(){};]", re.MULTILINE)
_TYPE = r"(?:template\s*<[^{;]*>\s*)?(?:typedef|struct|class|union|enum|using)\b"
_ON_DEVICE = r"\b__(global|device|constant|managed)__\b"


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _without(text: str, match: re.Match[str]) -> str:
    return text[: match.start()] + _blank(match[0]) + text[match.end() :]


def _declarations(source: str) -> Iterator[tuple[str, str]]:
    """Each top-level piece, as written and with comments and literals blanked."""
    code = _NO_CODE.sub(lambda match: _blank(match[0]), source)
    start = depth = 0
    for match in _MARK.finditer(code):
        depth += (match[0] in "({") - (match[0] in ")}")
        piece = code[start : match.end()]
        if match[0] == "}":
            is_last = (
                not code[match.end() :].lstrip().startswith((";", ",", "{", "catch"))
            )
            is_last &= not re.match(_TYPE, piece.lstrip())
        else:
            is_last = match[0] == ";" or piece.lstrip().startswith("#")
        if is_last and depth == 0:
            yield source[start : match.end()], piece
            start = match.end()


def _place(text: str, code: str) -> dict[str, str]:
    """What each file gets of one piece."""
    head = re.split(r"[{;]", code)[0]
    words = head.strip()
    if re.match(r"#\s*(if|el|endif)", words):
        return dict.fromkeys((HEADER, KERNELS, HOST), text)
    if re.match(rf"#|{_TYPE}|(template|namespace|extern|static_assert)\b", words):
        return {HEADER: text}
    home = KERNELS if re.search(_ON_DEVICE, head) else HOST
    name = re.split(r"[(=]", head)[0]
    is_function = code.endswith("}") or bool(
        re.search(r"\)\s*$", head) and "=" not in head
    )
    if re.search(r"\b(inline|__forceinline__|constexpr)\b", name) or (
        not is_function and home == HOST and re.search(r"\bconst\b", name)
    ):
        return {HEADER: text}
    if re.search(r"(::\s*~?\w+|\bmain)\s*$", name) or (
        not is_function and home == HOST
    ):
        return {home: text}
    if static := re.search(r"\bstatic\b", name):
        text = _without(text, static)
    if not is_function:
        at, end = len(head) - len(head.lstrip()), len(head.partition("=")[0])
        return {HEADER: f"{text[:at]}extern {text[at:end]};", home: text}
    if not code.endswith("}"):
        return {HEADER: text}
    definition = text
    for default in re.finditer(r"=[^,)]*", head):
        definition = _without(definition, default)
    return {HEADER: text[: len(head)] + ";", home: definition}


def split(source: str) -> dict[str, str]:
    """In whichever file a line lands, its number grows by one."""
    files = dict.fromkeys((KERNELS, HOST), f'#include "{HEADER}"\n')
    files[HEADER] = "#pragma once\n"
    for text, code in _declarations(source):
        parts = _place(text, code)
        for name in files:
            part = parts.get(name, "")
            files[name] += part + "\n" * (text.count("\n") - part.count("\n"))
    return {name: text + "\n" for name, text in files.items()}


def _said(linter: str, files: dict[str, str], folder: Path, checks: str) -> set[str]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    said = set()
    for answer in lint(linter, [folder], "-j1", checks=checks).values():
        said |= {f"line {f.lines[0]}: {f.check}" for f in answer.findings}
        said |= {
            f"line {r.line}: {r.verdict} {r.requires}".strip() for r in answer.launches
        }
    return said


def _compare(linter: str, source: str, folder: Path, checks: str) -> str:
    outcome = "unreadable"
    try:
        whole = _said(linter, {"program.cu": f"\n{source}"}, folder / "whole", checks)
        outcome = "not split"
        parts = _said(linter, split(source), folder / "split", checks)
    except LintError as error:
        print(f"{outcome}: {folder}\n{error}", flush=True)
        return outcome
    if whole == parts:
        return "the same"
    print(f"different: {folder}")
    for where, only in (("in one file", whole - parts), ("split", parts - whole)):
        for text in sorted(only):
            print(f"  only {where}: {text}", flush=True)
    return "different"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="*", help="a one-file program")
    add("--lint", required=True, help="the cuda-lint to test")
    add("--family", action="append", default=[], choices=list(FAMILIES))
    add("--count", type=positive, default=200, help="of each family")
    add("--seed", type=int, default=0, help="of the first program; the rest count up")
    add("--keep", type=Path, metavar="DIR", help="leave the programs in this folder")
    options = parser.parse_args()
    if not options.files and not options.family:
        parser.error("name a file or a family")
    for path in options.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    if not shutil.which(options.lint):
        parser.error(f"cannot run {options.lint}")
    programs = [
        (f.stem, f.read_text(encoding="utf-8"), "cuda-*") for f in options.files
    ]
    programs += [
        (f"{family}-{seed}", generate(family, seed), checks_for(family))
        for family in options.family
        for seed in range(options.seed, options.seed + options.count)
    ]
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        counts = Counter(
            _compare(options.lint, source, folder / name, checks)
            for name, source, checks in programs
        )
    print(
        f"{len(programs)} programs:",
        ", ".join(f"{n} {what}" for what, n in counts.items()),
    )
    # A file that the linter cannot read in one piece says nothing about its parts.
    return int(any((counts["different"], counts["not split"], not counts["the same"])))


if __name__ == "__main__":
    sys.exit(main())
