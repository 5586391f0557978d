"""The files to measure, each with the flags that cuda-lint works out for it."""

import random
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path


class BenchError(Exception):
    """The run cannot go on; the message names the cause."""


@dataclass(frozen=True)
class Source:
    path: Path
    flags: list[str]
    #: The toolkit's include folder.
    headers: Path
    #: The flags of cuda-lint's own parse, which add the headers that Clang lacks.
    cured_flags: list[str]
    is_cured: bool = False

    def copy_to(self, folder: Path) -> "Source":
        """A copy that may be edited, and still finds the headers beside it."""
        folder.mkdir()
        path = Path(shutil.copyfile(self.path, folder / self.path.name))
        beside = f"-iquote{self.path.parent}"
        flags, cured = [beside, *self.flags], [beside, *self.cured_flags]
        return replace(self, path=path, flags=flags, cured_flags=cured)

    def clang_flags(self) -> list[str]:
        """The least with which stock Clang parses the device side."""
        if self.is_cured:
            return self.cured_flags
        return [
            *("-xcuda", "--cuda-device-only", "--cuda-gpu-arch=sm_80", "-w"),
            *("-nocudalib", "-Xclang", "-target-sdk-version=12.0"),
            f"--cuda-path={self.headers.parent}",
            f"-isystem{self.headers / 'cccl'}",
            *self.flags,
        ]

    def nvcc_flags(self) -> list[str]:
        flags = [re.sub("^-(iquote|isystem)", "-I", flag) for flag in self.flags]
        flags = [flag.replace("-std=gnu++", "-std=c++") for flag in flags]
        return ["-arch=sm_80", "--extended-lambda", "--expt-relaxed-constexpr", *flags]


def is_of_python(word: str) -> bool:
    """Whether a flag names the headers of PyTorch or of Python."""
    signs = "ATen/ATen.h", "torch/all.h", "Python.h"
    folder = Path(word.removeprefix("-isystem"))
    return word.startswith("-isystem") and any((folder / s).exists() for s in signs)


def read_command(line: str) -> Source:
    *words, path = shlex.split(line)
    own = ("-I", "-iquote", "-D", "-std=c++", "-std=gnu++2")
    flags = [word for word in words if word.startswith(own) or is_of_python(word)]
    for word in words:
        headers = Path(word.removeprefix("-isystem"))
        if word.startswith("-isystem") and (headers / "crt/host_defines.h").exists():
            flags = [flag for flag in flags if not flag.startswith("-D__CUDACC_VER")]
            return Source(Path(path), flags, headers, words[1:])
    raise BenchError("stock Clang needs a CUDA toolkit, and none was found")


def find_sources(linter: str, folder: Path, flags: list[str]) -> list[Source]:
    """The .cu files below a folder, shuffled in the same way each time."""
    command = [linter, "--print-commands", ".", "--", *flags]
    # A project's flags name folders relative to its top.
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, cwd=folder
    )
    if done.returncode != 0:
        raise BenchError(done.stderr.strip())
    sources = [read_command(line) for line in done.stdout.splitlines()]
    sources = [source for source in sources if source.path.suffix == ".cu"]
    random.Random(0).shuffle(sources)
    return sources
