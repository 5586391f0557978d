"""The lit suite. docs/contributing.md lists its substitutions and parameters."""

import importlib.util
import os
import shlex
import shutil
import subprocess

import lit.formats

# lit puts these two names into the file's scope.
config = globals()["config"]
lit_config = globals()["lit_config"]

config.name = "cuda-lint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs", "fuzz", "unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_root, "test")

programs = os.path.join(config.build_root, "bin")
cuda_lint = os.path.join(programs, "cuda-lint")
plugin = os.path.join(config.build_root, "lib", "cuda-lint", "libCudaLint.so")
path = os.pathsep.join([programs, *config.llvm_tools, os.environ["PATH"]])
config.environment["PATH"] = path
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
for variable in ("HOME", "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"):
    if variable in os.environ:
        config.environment[variable] = os.environ[variable]


def stock_parse_flags() -> list[str]:
    """The flags for a device-side parse with the headers that cuda-lint finds."""
    command = [cuda_lint, "--quiet", "--print-commands", __file__, "--"]
    words = shlex.split(
        subprocess.check_output(command, text=True, env=config.environment)
    )
    headers = [
        word
        for word in words
        if word.startswith(("-isystem", "-idirafter", "--include="))
    ]
    return [
        *(
            "-xcuda",
            "--cuda-device-only",
            "-nocudainc",
            "-nocudalib",
            "-Wno-everything",
        ),
        *("-Xclang", "-target-sdk-version=12.0", "-Xclang", "-fgpu-rdc"),
        *headers,
    ]


flags = stock_parse_flags()
if not any(flag.endswith("standin") for flag in flags):
    config.available_features.add("toolkit")
if shutil.which("nvcc", path=path):
    config.available_features.add("nvcc")
for program in ("chromium", "clang-apply-replacements", "parallel"):
    if shutil.which(program, path=path):
        config.available_features.add(program)
for program in ("cuda-clangd", "nvim", "run-clang-tidy", "clang-tidy-14"):
    if shutil.which(program, path=path):
        config.available_features.add(program)
if importlib.util.find_spec("jsonschema"):
    config.available_features.add("jsonschema")

# test/.clang-tidy keeps the project's own configuration away from the inputs.
clang_tidy = [
    "clang-tidy",
    f"--load={plugin}",
    *(f"--extra-arg-before={flag}" for flag in flags),
]
config.substitutions += [
    ("%cuda-lint", shlex.quote(cuda_lint)),
    ("%clang-tidy", shlex.join(clang_tidy)),
    ("%plugin", shlex.quote(plugin)),
    ("%source", shlex.quote(os.path.dirname(config.test_source_root))),
    ("%build", shlex.quote(config.build_root)),
    ("%python", shlex.quote(config.python)),
    ("%exits", shlex.quote(os.path.join(config.test_source_root, "Inputs", "exits"))),
]

# Folders from outside the repository, for the tests that read them.
for name in ("reports", "cases", "scored", "schemas", "cuda12", "torch", "old_torch"):
    if folder := lit_config.params.get(name):
        if not os.path.isdir(folder):
            lit_config.fatal(f"the parameter '{name}' is not a folder: {folder}")
        config.available_features.add(name)
        config.substitutions.append((f"%{name}", shlex.quote(os.path.abspath(folder))))
