"""Measures each tool on one set of files."""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .costs import Cost, measure
from .sources import BenchError, Source

CLANG = "clang -fsyntax-only"
#: How long a sample waits for nvcc.
NVCC_SECONDS = 20


class Workload:
    def __init__(self, linter: str, llvm: Path, scratch: Path) -> None:
        self.linter, self.llvm, self.scratch = linter, llvm, scratch
        self.sources: list[Source] = []
        #: For each case, the cost of each file that it was run on.
        self.cases: dict[str, dict[Path, Cost]] = defaultdict(dict)
        self.left_out = 0

    def parse(self, source: Source) -> Cost:
        clang = [str(self.llvm / "bin/clang++"), "-fsyntax-only", "-Wfatal-errors"]
        return measure([*clang, *source.clang_flags(), str(source.path)])

    def accept(self, source: Source) -> bool:
        """Keeps a file only if Clang parses it, since an error may end it early."""
        cost = self.parse(source)
        if cost.status == 0:
            self.sources.append(source)
            self.cases[CLANG][source.path] = cost
        return cost.status == 0

    def measure_files(self, candidates: list[Source], count: int | None) -> None:
        """The tools take turns on each file, since a machine's speed drifts."""
        for number, candidate in enumerate(candidates[: count and 2 * count]):
            if len(self.sources) == count:
                break
            source = candidate.copy_to(self.scratch / str(number))
            if self.accept(source) or self.accept(replace(source, is_cured=True)):
                self.measure_clang_tidy(self.sources[-1])
                self.measure_linter(self.sources[-1])
            else:
                self.left_out += 1
        if not self.sources:
            raise BenchError("Clang parses none of the files")

    def lint(self, *arguments: str) -> Cost:
        command = [self.linter, "--checks=cuda-*", *arguments]
        cost = measure(command)
        if cost.status not in (0, 1):
            raise BenchError(f"status {cost.status} from {' '.join(command)}")
        return cost

    def measure_linter(self, source: Source) -> None:
        cache = f"--cache-dir={self.scratch / 'cache'}"
        path, file = source.path, [str(source.path), "--", *source.flags]
        self.cases["cuda-lint, no cache"][path] = self.lint("--no-cache", *file)
        self.lint(cache, *file)
        with path.open("a") as text:
            text.write("\nint edited_by_the_benchmark;\n")
        self.cases["cuda-lint, after an edit"][path] = self.lint(cache, *file)
        self.cases["cuda-lint, nothing changed"][path] = self.lint(cache, *file)

    def measure_project(self, jobs: int) -> Cost:
        """One run on all the files, from an empty cache."""
        entries = [
            {
                "directory": str(self.scratch),
                "file": str(source.path),
                "arguments": ["nvcc", *source.flags, "-c", str(source.path)],
            }
            for source in self.sources
        ]
        (self.scratch / "compile_commands.json").write_text(json.dumps(entries))
        cache = self.scratch / f"cache-{jobs}"
        return self.lint("-p", str(self.scratch), f"-j{jobs}", f"--cache-dir={cache}")

    def clang_speedup(self) -> float:
        """What a second core gives Clang, which tells what the machine allows."""
        start = time.monotonic()
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.parse, self.sources))
        alone = sum(cost.wall for cost in self.cases[CLANG].values())
        return alone / (time.monotonic() - start)

    def measure_other(self, case: str, source: Source, command: list[str]) -> None:
        cost = measure(command)
        if cost.status == 0:
            self.cases[case][source.path] = cost
        else:
            why = "takes too long" if cost.status == 124 else "fails"
            print(f"{case} {why} on {source.path.name}.\n")

    def measure_clang_tidy(self, source: Source) -> None:
        plugin = subprocess.check_output([self.linter, "--plugin-path"], text=True)
        tidy = [str(self.llvm / "bin/clang-tidy"), f"--load={plugin.strip()}"]
        file = [str(source.path), "--", *source.clang_flags()]
        command = [*tidy, "--checks=-*,cuda-*", *file]
        self.measure_other("clang-tidy with the plugin", source, command)

    def measure_nvcc(self, is_sample: bool) -> None:
        """nvcc needs minutes for some files."""
        if not shutil.which("nvcc"):
            return
        ranked = sorted(self.sources, key=lambda one: self.cases[CLANG][one.path].cpu)
        for source in ranked[:1] if is_sample else ranked:
            output = ["-c", "-o", str(source.path.with_suffix(".o"))]
            command = ["nvcc", *source.nvcc_flags(), *output, str(source.path)]
            limit = ["timeout", str(NVCC_SECONDS)] if is_sample else []
            self.measure_other("nvcc -c", source, [*limit, *command])
