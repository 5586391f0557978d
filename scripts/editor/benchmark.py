"""Times cuda-clangd from an edit of a 500-line file to its diagnostics."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from editor.client import Client

HEAD = """\
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                            \\
  do {                                                                         \\
    if (cudaError_t status = (call); status != cudaSuccess) {                  \\
      std::fprintf(stderr, "%s\\n", cudaGetErrorString(status));               \\
      std::exit(1);                                                            \\
    }                                                                          \\
  } while (0)

"""

STAGE = """\
__global__ void blur@(const float *in, float *out, int width, int height) {
  __shared__ float tile[16][16];
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  bool inside = x < width && y < height;
  tile[threadIdx.y][threadIdx.x] = inside ? in[y * width + x] : 0.0f;
  __syncthreads();
  float sum = 0.0f;
  for (int k = 0; k < 16; ++k)
    sum += tile[threadIdx.y][k];
  if (inside)
    out[y * width + x] = sqrtf(sum) / @;
}

float stage@(int width, int height) {
  std::vector<float> image(width * height, 1.0f);
  size_t bytes = image.size() * sizeof(float);
  float *in, *out;
  CHECK(cudaMalloc(&in, bytes));
  CHECK(cudaMalloc(&out, bytes));
  CHECK(cudaMemcpy(in, image.data(), bytes, cudaMemcpyHostToDevice));
  dim3 block(16, 16);
  dim3 grid((width + 15) / 16, (height + 15) / 16);
  blur@<<<grid, block>>>(in, out, width, height);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(image.data(), out, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  return image[0];
}

"""

STAGES = range(1, 16)


def program() -> str:
    """Fifteen kernels, each with its buffers and its launch."""
    stages = "".join(STAGE.replace("@", str(each)) for each in STAGES)
    calls = "".join(f"  total += stage{each}({each}00, 75);\n" for each in STAGES)
    return (
        f"{HEAD}{stages}int main() {{\n  float total = 0;\n{calls}"
        '  std::printf("%f\\n", total);\n  return 0;\n}\n\n\n'
    )


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(client: Client, file: Path, edits: int) -> tuple[list[float], float]:
    """Takes a guard away and puts it back. Returns each wait, and the CPU time."""
    right = file.read_text()
    wrong = right.replace("  if (inside)\n", "\n", 1)
    client.open(file, right)
    waits = []
    before = cpu_seconds(client.server.pid)
    for turn in range(edits):
        text = right if turn % 2 else wrong
        start = time.perf_counter()
        found = client.edit(file, text)
        waits.append(time.perf_counter() - start)
        if bool(found) != (text == wrong):
            sys.exit(f"wrong diagnostics after edit {turn + 1}: {found}")
    return waits, cpu_seconds(client.server.pid) - before


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-editor", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help="the bin folder")
    parser.add_argument("--edits", type=int, default=40)
    options = parser.parse_args()
    if options.edits < 1:
        parser.error("--edits must be at least 1")
    programs = options.programs.resolve()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "stages.cu"
        file.write_text(program())
        subprocess.run(
            [programs / "cuda-lint", "init", "--quiet", folder],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        server = [str(programs / "cuda-clangd"), "--log=error"]
        with Client(server, file.parent) as client:
            waits, cpu = measure(client, file, options.edits)
    print(f"{len(program().splitlines())} lines, {options.edits} edits")
    print(f"wait: median {statistics.median(waits):.3f} s, longest {max(waits):.3f} s")
    print(f"CPU time for an edit: {cpu / options.edits:.3f} s")
    print(f"load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
