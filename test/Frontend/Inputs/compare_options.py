"""Compares the table of options with `nvcc --help`, read from standard input."""

import pathlib
import re
import sys

ROW = re.compile(r'\{"(--[^"]+)", "([^"]+)"(?:, Takes::(\w+))?')
HELP = re.compile(r"^(--\S+) *(.*?) *\((-\S+)\) *$", re.MULTILINE)
# nvcc's help does not show that this one takes a file.
TAKES_UNLISTED_VALUE = {"--dependency-output"}

rows = ROW.findall(pathlib.Path(sys.argv[1]).read_text())
ours = {(long, short, takes in ("Value", "List")) for long, short, takes in rows}
theirs = {
    (long, short, bool(value) or long in TAKES_UNLISTED_VALUE)
    for long, value, short in HELP.findall(sys.stdin.read())
}
if len(theirs) < 100:
    sys.exit("nvcc's help was not understood")
if missing := theirs - ours:
    sys.exit(f"the table lacks {sorted(missing)}")
