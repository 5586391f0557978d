"""Measures how time and memory grow with the files of a project.

Each .cpp file allocates a buffer, has a .cu file launch a kernel on it, and calls
two further .cpp files. The last one allocates too little. The status is 1 if the time
grows 1.2 times as fast as the files, a worker needs over 4 GB, or that fault is missed.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .costs import Cost, measure
from .scaling import kernel

MOST_GROWTH, MOST_MEMORY = 1.2, 4096


def device_file(number: int) -> str:
    return f"""{kernel(f"kernel{number}", f"v[i] += {number};")}
bool launch{number}(float *v, int n) {{
  kernel{number}<<<(n + 255) / 256, 256>>>(v, n);
  return cudaGetLastError() == cudaSuccess;
}}
"""


def host_file(number: int, pairs: int) -> str:
    callees = range(2 * number + 1, min(2 * number + 3, pairs))
    declarations = "".join(f"void step{callee}(int n);\n" for callee in callees)
    calls = "".join(f"  step{callee}(n + {callee});\n" for callee in callees)
    count = "n - 1" if number == pairs - 1 else "n"
    return f"""#include <cuda_runtime.h>
bool launch{number}(float *v, int n);
{declarations}
void step{number}(int n) {{
  float *v;
  if (cudaMalloc((void **)&v, ({count}) * sizeof(float)) != cudaSuccess) return;
  cudaMemset(v, 0, ({count}) * sizeof(float));
  launch{number}(v, n);
  cudaFree(v);
{calls}}}
{"" if number else "int main() { step0(1000); }"}
"""


def write_project(folder: Path, files: int) -> None:
    pairs = files // 2
    for number in range(pairs):
        part = folder / f"src/part{number // 25}"
        part.mkdir(parents=True, exist_ok=True)
        (part / f"kernel{number}.cu").write_text(device_file(number), encoding="utf-8")
        (part / f"step{number}.cpp").write_text(
            host_file(number, pairs), encoding="utf-8"
        )


def cost_of(linter: Path, folder: Path, files: int, jobs: int) -> tuple[Cost, bool]:
    """The cost from an empty cache, and whether the fault is the one finding."""
    project, output = folder / "project", folder / "report.json"
    write_project(project, files)
    command = [
        str(linter),
        f"--cache-dir={folder}/cache",
        "--cuda-path=none",
        f"-j{jobs}",
    ]
    command += ["--format=json", f"--output={output}", str(project)]
    cold = measure(command)
    if cold.status not in (0, 1):
        print(f"project: cuda-lint ended with status {cold.status}", file=sys.stderr)
        sys.exit(2)
    report = json.loads(output.read_text(encoding="utf-8"))
    with (project / "src/part0/kernel0.cu").open("a", encoding="utf-8") as file:
        file.write("int edited() { return 1; }\n")
    edited = measure(command)
    verdicts = Counter(row["verdict"] for row in report["launches"])
    found = [Path(finding["file"]).stem for finding in report["findings"]]
    print(
        f"{files} files: {cold.cpu:.2f} s, {cold.memory:.0f} MB for a worker, "
        f"{edited.cpu:.2f} s after an edit; findings: {len(found)}; launches:",
        ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())),
        flush=True,
    )
    return cold, found in ([f"{kind}{files // 2 - 1}"] for kind in ("kernel", "step"))


def main() -> int:
    parser = argparse.ArgumentParser("./dev bench-project", description=__doc__)
    add = parser.add_argument
    add("--linter", type=Path, required=True)
    add("--files", type=int, nargs=2, default=[200, 2000], metavar="N")
    add("-j", type=int, default=2, help="workers; default: %(default)s")
    add("--keep", type=Path, metavar="DIR", help="leave the projects in this folder")
    args = parser.parse_args()
    few, many = args.files
    if not 2 <= few < many:
        parser.error("--files needs two growing numbers, from 2")
    if not shutil.which(args.linter):
        parser.error(f"cannot run {args.linter}")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    with tempfile.TemporaryDirectory() as name:
        (small, in_small), (large, in_large) = (
            cost_of(args.linter, Path(args.keep or name, str(files)), files, args.j)
            for files in args.files
        )
    growth, is_found = large.cpu / small.cpu, in_small and in_large
    print(f"{many / few:.1f} times the files take {growth:.1f} times the time")
    if not is_found:
        print("the fault in the last file is not the one finding")
    is_cheap = growth <= MOST_GROWTH * many / few and large.memory <= MOST_MEMORY
    return int(not (is_cheap and is_found))


if __name__ == "__main__":
    sys.exit(main())
