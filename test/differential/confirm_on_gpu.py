#!/usr/bin/env python3
"""Holds the oracle against compute-sanitizer. Needs nvcc and a GPU.

Fails if the sanitizer sees a fault that the oracle does not. The reverse is only listed:
the sanitizer misses races in global memory, and overruns that stay within the shared,
constant or local memory of the kernel. It does object to a thread that stores the same
value as the others and reads it back, which is no race here: read each contradiction.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import judge
from oracle import examine
from oracle.faults import ANYWHERE, Kind
from samples import Sample, add_options, write_sample

#: For each family: the kind of fault, the sanitizer's options, and how it names a line.
_TOOLS = {
    "indexing": (
        Kind.BOUNDS,
        ("memcheck", "--padding=4096"),
        r"Invalid __\w+__ .*\n.*\.cu:(\d+)",
    ),
    "races": (Kind.RACE, ("racecheck",), r"(?:Read|Write) access at .*\.cu:(\d+)"),
}
_CLEAN = re.compile(r"SUMMARY: 0 ")
_SECONDS = 30


def _sanitize(sample: Sample, tool: tuple[str, ...]) -> str:
    """Returns no text for a program that does not end."""
    program = sample.path.with_suffix("")
    subprocess.run(
        ["nvcc", "-w", "-G", "-arch=native", "-o", program, sample.path], check=True
    )
    command = [
        "timeout",
        "-s",
        "KILL",
        str(_SECONDS),
        "compute-sanitizer",
        "--tool",
        *tool,
        str(program),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def _outcome(sample: Sample, kind: Kind, lines: set[int], output: str) -> str:
    faults = [fault for fault in examine(sample.source) if fault.kind == kind]
    known = {fault.line for fault in faults}
    if lines:
        return "confirmed" if lines <= known or ANYWHERE in known else "contradicted"
    if not _CLEAN.search(output):
        return "no answer"
    return "unconfirmed" if any(fault.certain for fault in faults) else "both silent"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add_options(parser, _TOOLS)
    options = parser.parse_args()
    kind, tool, pattern = _TOOLS[options.family]
    tally: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):
        folder = (options.keep or Path(scratch)).resolve()
        samples = [
            write_sample(options.family, options.seed + i, folder)
            for i in range(options.count)
        ]
        for sample, output in zip(
            samples, pool.map(lambda s: _sanitize(s, tool), samples), strict=True
        ):
            sample.path.with_suffix(".log").write_text(output, encoding="utf-8")
            lines = set(map(int, re.findall(pattern, output)))
            outcome = _outcome(sample, kind, lines, output)
            tally[outcome] += 1
            if outcome not in ("confirmed", "both silent"):
                print(
                    f"{outcome}: seed {sample.seed}, lines {sorted(lines)}; oracle: {judge.describe(examine(sample.source))}",
                    flush=True,
                )
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    return int(bool(tally["contradicted"]) or tally["no answer"] == options.count)


if __name__ == "__main__":
    sys.exit(main())
