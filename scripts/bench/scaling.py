"""Measures how time and memory grow with ten times as much code.

Each cost is that of a run after an edit, less that of an empty file.
The status is 1 if one grows more than twelvefold.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .costs import Cost, measure

MOST = 12
RUNS = 9


def kernel(name: str, body: str) -> str:
    return f"""__global__ void {name}(float *v, int n) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  {body}
}}
"""


def launch(name: str, size: str) -> str:
    return f"""  {name}<<<({size} + 255) / 256, 256>>>(v, {size});
  if (cudaGetLastError()) return 1;
"""


def program(kernels: str, code: str) -> str:
    return f"""{kernels}
int size();
int main() {{
  int n = size();
  float *v;
  cudaMalloc(&v, (n + 100000) * sizeof(float));
{code}
}}
"""


def many_kernels(count: int) -> str:
    return program(
        "".join(kernel(f"k{i}", f"v[i] += {i};") for i in range(count)),
        "".join(launch(f"k{i}", "n") for i in range(count)),
    )


def many_faults(count: int) -> str:
    unguarded = many_kernels(count).replace("if (i >= n) return;", "")
    return unguarded.replace(" + 100000", "")


def many_launches(count: int) -> str:
    return program(
        kernel("k", "v[i] += 1;"),
        "".join(launch("k", f"(n + {i})") for i in range(count)),
    )


def long_kernel(count: int) -> str:
    body = "".join(f"if (v[i] > {i}) v[i] = v[i] * 3 + {i};\n" for i in range(count))
    return program(kernel("k", body), launch("k", "n"))


def long_main(count: int) -> str:
    code = "".join(
        f"  int a{i} = n * {i};\n  if (size() == a{i}) return 1;\n"
        for i in range(count)
    )
    return program(kernel("k", "v[i] += 1;"), code + launch("k", "n"))


def busy_main(count: int) -> str:
    code = "".join(
        f"  int a{i} = {i};\n  if (size() > n) a{i} += n;\n" for i in range(count)
    )
    return program(kernel("k", "v[i] += 1;"), code + launch("k", "n"))


#: Each kind of growth, with its smaller count.
KINDS: dict[str, tuple[Callable[[int], str], int]] = {
    "kernels": (many_kernels, 200),
    "faulty kernels": (many_faults, 200),
    "launches": (many_launches, 200),
    "kernel statements": (long_kernel, 1000),
    "early returns": (long_main, 1000),
    "changed variables": (busy_main, 1000),
}


def cost_of(linter: Path, folder: Path, source: str) -> Cost:
    path = folder / "grown.cu"
    command = [str(linter), f"--cache-dir={folder}", "--cuda-path=none", str(path)]
    costs = []
    for edit in range(RUNS):
        path.write_text(f"{source}// {edit}\n", encoding="utf-8")
        costs.append(measure([*command, "--"]))
    best = min(costs, key=lambda cost: cost.cpu)
    if best.status not in (0, 1):
        print(f"scaling: cuda-lint ended with status {best.status}", file=sys.stderr)
        sys.exit(2)
    return best


def main() -> int:
    parser = argparse.ArgumentParser("./dev bench-scaling", description=__doc__)
    parser.add_argument("--linter", type=Path, required=True)
    linter = parser.parse_args().linter
    worst = 0.0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        base = cost_of(linter, folder, "")
        print(f"an empty file: {base.cpu:.2f} s, {base.memory:.0f} MB")
        for kind, (write, count) in KINDS.items():
            small, large = (
                cost_of(linter, folder, write(each)) for each in (count, 10 * count)
            )
            time = (large.cpu - base.cpu) / max(small.cpu - base.cpu, 0.01)
            memory = (large.memory - base.memory) / max(small.memory - base.memory, 1)
            worst = max(worst, time, memory)
            print(
                f"{count} and {10 * count} {kind}: "
                f"{small.cpu:.2f} and {large.cpu:.2f} s ({time:.1f}x), "
                f"{small.memory:.0f} and {large.memory:.0f} MB ({memory:.1f}x)",
                flush=True,
            )
    return int(worst > MOST)


if __name__ == "__main__":
    sys.exit(main())
