"""Writes a source that names everything in RemovedApi.def, or judges its parse.

    probe_table.py TABLE write  gone|advised|old [TOOLKIT_HEADERS] > SOURCE
    probe_table.py TABLE expect error|warning SOURCE < DIAGNOSTICS
    probe_table.py TABLE headers COMMAND_FILE

Each probe is one line that ends in a comment with the finding that it is for.
"""

import ast
import re
import shlex
import sys
from pathlib import Path

LIBRARIES = [
    "cooperative_groups.h",
    "cub/cub.cuh",
    "cuda.h",
    "cuda/barrier",
    "cuda/bit",
    "cuda/cmath",
    "cuda/ptx",
    "cuda/std/array",
    "cuda/std/optional",
    "cufft.h",
    "cusparse.h",
    "mutex",
    "thrust/execution_policy.h",
    "thrust/functional.h",
    "thrust/iterator/constant_iterator.h",
    "thrust/iterator/counting_iterator.h",
    "thrust/iterator/discard_iterator.h",
    "thrust/iterator/transform_iterator.h",
    "thrust/universal_allocator.h",
]
PUBLIC_HEADERS = [
    "cub/*.cuh",
    "cub/*/*.cuh",
    "thrust/*.h",
    "thrust/iterator/*.h",
    "thrust/type_traits/*.h",
]


def expand(glob: str) -> list[str]:
    group = re.search(r"\{([^}]*)\}|\[([^]]*)\]", glob)
    if not group:
        return [glob]
    choices = list(group[2]) if group[2] else group[1].split(",")
    before, after = glob[: group.start()], glob[group.end() :]
    return [name for each in choices for name in expand(before + each + after)]


def read_rows(table: str) -> list[tuple[str, str, int, list[str]]]:
    """Kind, name, version and the other texts, for each name of each row."""
    rows = []
    for kind, fields in re.findall(
        r"^([A-Z]+)(\(.*\))$", Path(table).read_text(), re.MULTILINE
    ):
        glob, *rest = ast.literal_eval(fields)
        version = rest[0] if isinstance(rest[0], int) else 0
        texts = [field for field in rest if isinstance(field, str)]
        rows += [(kind, name, version, texts) for name in expand(glob)]
    return rows


def advised(kind: str, name: str, texts: list[str]) -> list[str]:
    """The names that a row sends the reader to."""
    if kind in ("RENAMED", "REPLACED", "WARP"):
        return texts
    if kind in ("GAINED", "NULLABLE"):
        return [name, texts[0]]
    if kind == "LOST":
        return [name.removesuffix("::*")]
    return [
        "".join(name[at] if letter == "?" else letter for at, letter in enumerate(new))
        for new in re.findall(r"'([\w:?]+)(?:<>)?'", texts[0])
    ]


def probe(name: str, line: int) -> str:
    if name.startswith("cudaDeviceProp::"):
        field = name.split("::")[1]
        return f"int probe{line}(cudaDeviceProp P) {{ return P.{field}; }}"
    return f"namespace probe{line} {{ using ::{name}; }}"


def write(table: str, which: str, toolkit: str = "") -> None:
    rows = read_rows(table)
    lines = [f"#include <{header}>" for header in LIBRARIES]
    # A name may have stayed in a header that no other includes.
    for glob in PUBLIC_HEADERS if toolkit else []:
        lines += [
            f"#include <{path}>" for path in sorted(Path(toolkit, "cccl").glob(glob))
        ]
    for kind, name, version, texts in rows:
        finding = f"// '{name}' was removed in CUDA {version}"
        if which == "advised":
            for new in advised(kind, name, texts):
                # A macro is there too.
                lines += [
                    f"#ifndef {new.split('::')[0]}",
                    probe(new, len(lines)),
                    "#endif",
                ]
        elif kind == "HEADER" and which == "old":
            lines.insert(0, f"#include <{name}> {finding}")
        elif kind in ("NAME", "RENAMED", "REPLACED"):
            lines.append(f"{probe(name, len(lines))} {finding}")
    print("\n".join(lines))


def expect(level: str, source: str) -> None:
    """Each line with a comment has a diagnostic of that level, and no other."""
    lines = Path(source).read_text().splitlines()
    wanted = {
        at: text.split("// ")[1] for at, text in enumerate(lines, 1) if "// " in text
    }
    found = re.findall(
        r"^(.*?):(\d+):\d+: (error|warning): (.*)", sys.stdin.read(), re.MULTILINE
    )
    seen = set()
    for file, at, kind, message in found:
        finding = wanted.get(int(at)) if Path(file).name == Path(source).name else None
        if finding and kind == level and (level == "error" or finding in message):
            seen.add(int(at))
        else:
            print(f"unexpected: {file}:{at}: {message}")
    for at in sorted(wanted.keys() - seen):
        print(f"missing: {lines[at - 1]}")
    print(f"{len(seen)} as expected")


def headers(table: str, command: str) -> None:
    """The toolkit lacks each removed header, and has those that are advised."""
    folders = [
        Path(word.removeprefix("-isystem"))
        for word in shlex.split(Path(command).read_text())
        if word.startswith("-isystem") and "cuda-lint/compat" not in word
    ]
    rows = [row for row in read_rows(table) if row[0] == "HEADER"]
    for _, name, _, texts in rows:
        if any((folder / name).exists() for folder in folders):
            print(f"unexpected: {name}")
        for new in re.findall(r"<(.*)>", texts[0]):
            if new != "mutex" and not any(
                (folder / new).exists() for folder in folders
            ):
                print(f"missing: {new}")
    print(f"{len(rows)} as expected")


if __name__ == "__main__":
    table_path, action, *arguments = sys.argv[1:]
    if action == "write":
        write(table_path, *arguments)
    elif action == "expect":
        expect(*arguments)
    else:
        headers(table_path, *arguments)
