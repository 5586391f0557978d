"""Makes a conda package of a finished build.

The package needs no change when it is installed: the programs find their files
and libraries relative to themselves.
"""

import argparse
import hashlib
import json
import os
import platform
import subprocess
import tarfile
import tempfile
from pathlib import Path

SUBDIR = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[platform.machine()]
# Their later versions can stand in for earlier ones; LLVM's and Z3's cannot.
STABLE_LIBRARIES = {"libgcc", "libstdcxx"}
# A parse reads Clang's own headers and those of the C and C++ libraries.
HEADERS = [
    "clang-22",
    f"libstdcxx-devel_{SUBDIR}",
    f"libgcc-devel_{SUBDIR}",
    f"sysroot_{SUBDIR}",
]


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def files_in(tree: Path) -> list[Path]:
    return sorted(path for path in tree.rglob("*") if path.is_file())


def relocate(tree: Path) -> set[str]:
    """Points the binaries at the environment's lib; returns what they load."""
    needed = set()
    for path in files_in(tree):
        if path.read_bytes().startswith(b"\x7fELF"):
            libraries = os.path.relpath(tree / "lib", path.parent)
            output_of(
                "patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{libraries}", path
            )
            needed.update(output_of("patchelf", "--print-needed", path).split())
    return needed


def dependencies(needed: set[str], toolchain: Path) -> list[str]:
    """The toolchain's packages that hold the libraries, at their versions."""
    found = []
    for path in (toolchain / "conda-meta").glob("*.json"):
        package = json.loads(path.read_bytes())
        name, version = package["name"], package["version"]
        if any(f"lib/{library}" in package["files"] for library in needed):
            major, minor = version.split(".")[:2]
            limit = "" if name in STABLE_LIBRARIES else f",<{major}.{int(minor) + 1}"
            found.append(f"{name} >={version}{limit}")
    if not found:
        raise SystemExit(
            f"the build links no library of the conda environment {toolchain}"
        )
    return sorted(found + HEADERS)


def describe(tree: Path, version: str, depends: list[str]) -> None:
    """Writes the package's info folder."""
    paths = [
        {
            "_path": str(path.relative_to(tree)),
            "path_type": "hardlink",
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size_in_bytes": path.stat().st_size,
        }
        for path in files_in(tree)
    ]
    index = {
        "name": "cuda-lint",
        "version": version,
        "build": "0",
        "build_number": 0,
        "subdir": SUBDIR,
        "license": "Apache-2.0 WITH LLVM-exception",
        "depends": depends,
    }
    info = tree / "info"
    info.mkdir()
    (info / "index.json").write_text(json.dumps(index, indent=2))
    (info / "paths.json").write_text(json.dumps({"paths": paths, "paths_version": 1}))
    (info / "files").write_text("".join(f"{each['_path']}\n" for each in paths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("toolchain", type=Path, help="the environment that built it")
    parser.add_argument("output", type=Path, help="the folder for the package")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        output_of("cmake", "--install", given.build, "--strip", "--prefix", tree)
        version = output_of(given.build / "bin/cuda-lint", "--version").split()[1]
        depends = dependencies(relocate(tree), given.toolchain)
        describe(tree, version, depends)

        given.output.mkdir(parents=True, exist_ok=True)
        package = given.output / f"cuda-lint-{version}-0.tar.bz2"
        with tarfile.open(package, "w:bz2") as archive:
            for path in files_in(tree):
                archive.add(path, path.relative_to(tree))
    # conda resolves no dependencies for a package that is given as a file.
    (given.output / "conda-requirements.txt").write_text("\n".join(depends) + "\n")
    print(package)


if __name__ == "__main__":
    main()
