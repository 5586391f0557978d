#!/usr/bin/env python3
"""Edits, adds and removes files of a small project at random.

After each step, the report must be the same with and without the cache, and for -j1 and -j2.
Exit status: 0 it is, 1 it is not, 2 the linter did not run to its end.
"""

import argparse
import difflib
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from linter import LintError
from samples import positive

#: The files that a project can have. `«a|b»` is a choice. Some define the same function.
TEMPLATES = {
    "config.h": """#pragma once
constexpr int BLOCK = «128|256|256|2048»;
constexpr int COUNT = «1000|1024|4096»;
int count();
float *allocate(int n);
void release(float *v);
void scale(float *v, int n);
""",
    "main.cpp": """#include "config.h"
int main() {
  int n = «count()|count()|COUNT»;
  float *v = allocate(n);
  «|||release(v);»
  scale(v, «n|n|n + 1»);
  release(v);
}
""",
    "count.cpp": """#include "config.h"
«||static »int count() { return «COUNT|COUNT + 1|512|768»; }
""",
    "memory.cpp": """#include "config.h"
#include <cuda_runtime.h>
float *allocate(int n) {
  float *v;
  cudaMalloc((void **)&v, «n * sizeof(float)|n * sizeof(float)|n|1000 * sizeof(float)»);
  «cudaMemset(v, 0, n * sizeof(float));|cudaMemset(v, 0, n * sizeof(float));|»
  return v;
}
void release(float *v) { «cudaFree(v);|cudaFree(v);|» }
""",
    "launch.cu": """#include "config.h"
__global__ void twice(float *v, int n);
void scale(float *v, int n) {
  twice<<<«(n + BLOCK - 1) / BLOCK|(n + BLOCK - 1) / BLOCK|n / BLOCK», BLOCK>>>(v, n);
  cudaGetLastError();
}
""",
    "kernel.cu": """__global__ void twice(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  «if (i < n) |if (i < n) |if (i <= n) |»v[i] *= 2;
}
""",
    "other_count.cpp": """«|static »int count() { return «100|2000»; }
""",
    "tool.cpp": """#include "config.h"
«int main()|void tool()» { scale(allocate(«64|100»), «64|200»); «||return missing;» }
""",
    "private.cu": """static __global__ void twice(float *v, int n) { v[threadIdx.x] = n; }
void fill() {
  float *v;
  cudaMalloc(&v, «256|512»);
  twice<<<1, 128>>>(v, 1);
  cudaGetLastError();
}
""",
}
#: So many of the files are there at the start.
FIRST = 6


def _text(name: str, chance: random.Random) -> str:
    text = re.sub(r"«(.*?)»", lambda m: chance.choice(m[1].split("|")), TEMPLATES[name])
    return "\n" * chance.choice((0, 0, 0, 1)) + text


def _step(project: Path, chance: random.Random) -> str:
    present = [name for name in TEMPLATES if (project / name).exists()]
    absent = [name for name in TEMPLATES if name not in present]
    # Without the header, hardly a file parses.
    removable = present[1:] if len(present) >= FIRST else []
    choices = [
        ("edit", present),
        ("edit", present),
        ("add", absent),
        ("remove", removable),
    ]
    action, names = chance.choice([choice for choice in choices if choice[1]])
    path = project / chance.choice(names)
    if action == "remove":
        path.unlink()
    else:
        before = text = path.read_text(encoding="utf-8") if action == "edit" else ""
        while text == before:
            text = _text(path.name, chance)
        path.write_text(text, encoding="utf-8")
    return f"{action} {path.name}"


def _report(linter: str, path: Path, *options: str) -> list[str]:
    command = [linter, "--cuda-path=none", "--format=json", *options, str(path)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if not run.stdout.startswith("{"):
        raise LintError(f"{run.stderr}{linter} printed no JSON report")
    return [f"status {run.returncode}", *run.stdout.splitlines()]


def _agrees(linter: str, seed: int, steps: int, folder: Path) -> bool:
    """Stops at the first difference, so that the folder shows it."""
    chance, project = random.Random(seed), folder / "project"
    project.mkdir(parents=True)
    for name in list(TEMPLATES)[:FIRST]:
        (project / name).write_text(_text(name, chance), encoding="utf-8")
    others = [(f"-j{jobs}", f"--cache-dir={folder}/cache{jobs}") for jobs in (1, 2)]
    for step in range(steps + 1):
        change = _step(project, chance) if step else "start"
        # One file takes what it needs from the others, which may have changed.
        files = sorted(project.glob("*.cu"))
        path = chance.choice(files) if files and chance.random() < 0.3 else project
        # A run without the cache is slow, so its -j takes turns.
        plain = f"-j{1 + step % 2}", "--no-cache"
        expected = _report(linter, path, *plain)
        findings = len(json.loads("".join(expected[1:]))["findings"])
        print(f"seed {seed}: {change}; {findings} findings in {path.name}", flush=True)
        for options in others:
            if (report := _report(linter, path, *options)) != expected:
                titles = " ".join(plain), " ".join(options)
                print(
                    *difflib.unified_diff(expected, report, *titles, lineterm=""),
                    sep="\n",
                )
                return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--lint", required=True, help="the cuda-lint to test")
    add("--count", type=positive, default=10, help="projects; default: %(default)s")
    add("--steps", type=positive, default=20, help="in each; default: %(default)s")
    add("--seed", type=int, default=0, help="of the first project; the rest count up")
    add("--keep", type=Path, metavar="DIR", help="leave the projects in this folder")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as temporary:
            folder = options.keep or Path(temporary)
            same = sum(
                _agrees(options.lint, seed, options.steps, folder / f"edits-{seed}")
                for seed in range(options.seed, options.seed + options.count)
            )
    except (LintError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{same} of {options.count} projects gave the same reports")
    return int(same < options.count)


if __name__ == "__main__":
    sys.exit(main())
