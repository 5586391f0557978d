"""Prints each fact of the stand-in headers that a CUDA toolkit does not share.

The facts are read from the headers: declarations by describe-headers, and the
values of macros by making them default arguments.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

FLAGS = ["-xcuda", "--cuda-device-only", "--cuda-gpu-arch=sm_90", "-nocudalib", "-w"]
# Without this, the toolkit declares clusters for nvcc alone.
FLAGS += ["-D_CG_CLUSTER_INTRINSICS_AVAILABLE"]
# Not infinity and its kin: the toolkit makes those by calls, which have no value yet.
MACRO = re.compile(
    r"^#define ((?:cu|CU|nv)\w+) +(?!__| )(?:\\\n *)?(.+)$", re.MULTILINE
)

# The toolkit's needs OpenGL installed.
UNCOMPARED = {"cuda_gl_interop.h"}

# What the stand-ins leave out on purpose, or need for themselves.
PRIVATE = re.compile(
    # Groups have no state here, so their sizes differ.
    r"^record cooperative_groups::"
    r"|^class template nvcuda::wmma::__stored$"
)


def probes(standin: Path) -> str:
    """Source that includes every header, and declares what each macro is worth."""
    headers = sorted(standin.rglob("*.h"))
    public = [
        path
        for path in headers
        if path.parent.name != "crt" and path.name not in UNCOMPARED
    ]
    lines = [f"#include <{path.relative_to(standin)}>" for path in public]
    lines += [
        "#define SPELL(name) #name",
        "constexpr long hash(const char *s) { return *s ? (hash(s + 1) * 131 + *s) % 1000000007 : 0; }",
        "#define EXPANDED(name) hash(SPELL(name))",
        # Rounded, since the last digit of a constant is a matter of taste.
        "template <class T> constexpr long worth(T x) { return x * 1e6; }",
    ]
    for path in headers:
        for name, value in MACRO.findall(path.read_text()):
            if "cudaStream_t" in value:
                lines.append(f"void macro_{name}(cudaStream_t = {name});")
            else:
                measure = "EXPANDED" if value.startswith(("cu", "nv")) else "worth"
                lines.append(f"void macro_{name}(long = {measure}({name}));")
    return "\n".join(lines)


def describe(tool: str, folder: Path, command: list[str], source: str) -> set[str]:
    result = subprocess.run(
        [tool, str(folder), *command],
        input=source,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return set(result.stdout.splitlines())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", required=True, help="describe-headers")
    parser.add_argument("--clang", required=True)
    parser.add_argument("--standin", required=True, type=Path)
    parser.add_argument("--toolkit", required=True, type=Path)
    args = parser.parse_args()

    source = probes(args.standin)
    ours = describe(
        args.tool,
        args.standin,
        [
            args.clang,
            *FLAGS,
            "-nocudainc",
            f"-isystem{args.standin}",
            "-include",
            "cuda_runtime.h",
        ],
        source,
    )
    theirs = describe(
        args.tool,
        Path("/"),
        [
            args.clang,
            *FLAGS,
            f"--cuda-path={args.toolkit}",
            f"-isystem{args.toolkit}/include/cccl",
        ],
        source,
    )
    wrong = sorted(fact for fact in ours - theirs if not PRIVATE.search(fact))
    for fact in wrong:
        print("only in the stand-ins:", fact)
    print(f"{len(ours)} facts, {len(wrong)} differ")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
