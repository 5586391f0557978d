"""Lints the .cu files in a folder and seeded mutations of them, looking for crashes.

A mutant need not compile. The status is 1 if a sanitizer objects or a process
dies; the input is then kept, and named.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

EXTREMES = ["0", "1", "(-1)", "31", "64", "2147483647", "(-2147483647 - 1)"]
EXTREMES += ["4294967295u", "9223372036854775807", "(-9223372036854775807 - 1)"]
GROUPS = [
    ["+", "-", "*", "/", "%", "<<", ">>", "&", "^"],
    ["<", "<=", ">", ">=", "==", "!="],
    ["&&", "||"],
    ["+=", "-=", "*=", "/=", "<<=", ">>="],
    ["threadIdx", "blockIdx", "blockDim", "gridDim"],
    ["int", "unsigned", "long", "short", "char", "bool"],
    ["return;", "break;", "continue;", "__syncthreads();", ";"],
]
SWAPS = {word: group for group in GROUPS for word in group}
SPOT = re.compile(
    r"(?<![\w.])\d+(?![\w.])|(?<=\s)(?:"
    + "|".join(map(re.escape, sorted(SWAPS, key=len, reverse=True)))
    + r")(?=[\s.])"
)
#: LLVM's own libraries are not instrumented, leak on purpose at exit,
#: and bring a signal stack of their own.
SANITIZERS = {
    "ASAN_OPTIONS": "detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0"
    ":use_sigaltstack=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
COMPLAINT = re.compile(r"runtime error:|Sanitizer|analysis crashed")


def mutate(source: str, chance: random.Random) -> str:
    spots = list(SPOT.finditer(source))
    picked = chance.sample(spots, min(len(spots), 2 + len(spots) // 40))
    for spot in sorted(picked, key=lambda each: -each.start()):
        word = chance.choice(SWAPS.get(spot[0], EXTREMES))
        source = source[: spot.start()] + word + source[spot.end() :]
    return source


def survives(linter: Path, file: Path, flags: list[str]) -> bool:
    options = ["--checks=cuda-*", "--strict", "--launches", "--statistics"]
    # The shadow memory of ASan is beyond any limit.
    options.append("--max-memory=0")
    done = subprocess.run(
        [
            linter,
            *options,
            "--format=html",
            f"--output={os.devnull}",
            file,
            "--",
            *flags,
        ],
        env=os.environ | SANITIZERS,
        capture_output=True,
        errors="replace",
        check=False,
    )
    if done.returncode in (0, 1, 2) and not COMPLAINT.search(done.stderr):
        return True
    print(f"{file}: status {done.returncode}\n{done.stderr}", flush=True)
    return False


def main() -> int:
    parser = argparse.ArgumentParser("./dev sanitize", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("flags", nargs="*", help="for the compiler, after --")
    add("--linter", type=Path, required=True)
    add("--mutants", type=int, default=2, help="of each file (default: 2)")
    add("--sample", type=int, help="only this many of the files")
    add("--seed", type=int, default=1)
    given = parser.parse_intermixed_args()
    files = sorted(given.folder.rglob("*.cu"))
    if not files:
        parser.error(f"{given.folder} holds no .cu file")
    chance = random.Random(given.seed)
    files = chance.sample(files, min(len(files), given.sample or len(files)))
    kept = Path(tempfile.mkdtemp(prefix="cuda-lint-mutants-"))
    failures = 0
    for index, file in enumerate(files):
        flags = [f"-I{file.parent}", *given.flags]
        failures += not survives(given.linter, file, flags)
        for number in range(given.mutants):
            mutant = kept / f"{index}-{number}-{file.name}"
            source = file.read_text(encoding="latin-1")
            mutant.write_text(mutate(source, chance), encoding="latin-1")
            if survives(given.linter, mutant, flags):
                mutant.unlink()
            else:
                failures += 1
    if not any(kept.iterdir()):
        kept.rmdir()
    print(
        f"{len(files)} files, {len(files) * given.mutants} mutants, {failures} failed"
    )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
