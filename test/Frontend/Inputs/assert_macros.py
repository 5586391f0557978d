"""Writes a source that fails to parse unless it sees the macros that nvcc has.

The arguments are nvcc's flags. The macros are those that nvcc defines for the
device pass of the newest target, and those that the flags add to the host
compiler's own, or take from them.
"""

import re
import subprocess
import sys

UNCOMPARED = re.compile(
    # Only nvcc itself knows its build.
    r"__CUDACC_VER_BUILD__"
    # GCC's names of CPUs, and details of the code that it generates.
    r"|__[a-z]\w+|__(GCC_IEC|STDC_IEC|FP_FAST|BIGGEST|NO|ASSOCIATIVE|RECIPROCAL|FINITE)_\w+"
)


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def device_pass(flags: list[str]) -> list[str]:
    """The command that preprocesses for the device, without its files."""
    steps = output_of("nvcc", "--dryrun", "-c", "-x", "cu", "/dev/null", *flags)
    passes = re.findall(
        r"^#\$ (.*-D__CUDA_ARCH__=(\d+).* -E .*) -include ", steps, re.MULTILINE
    )
    # With several threads, nvcc lists its passes in any order.
    last, _ = max(passes, key=lambda each: (int(each[1]), "_SPECIFIC__" in each[0]))
    return [word.strip('"') for word in last.split()]


def macros_of(command: list[str]) -> dict[str, str]:
    text = output_of(*command, "-dM", "/dev/null")
    return dict(re.findall(r"^#define (\w+) (.*)$", text, re.MULTILINE))


def main() -> None:
    command = device_pass(sys.argv[1:])
    theirs = macros_of(command)
    plain = macros_of([command[0], "-E", "-x", "c++"])
    # What other flags define must not be there either.
    absent = {*plain, *macros_of(device_pass(["-G", "-ewp", "-arch=sm_90a"]))}
    print("template <long...> struct List;")
    print("template <class A, class B> constexpr bool Same = __is_same(A, B);")
    for name in sorted({*theirs, *absent}):
        if UNCOMPARED.fullmatch(name) or theirs.get(name) == plain.get(name, ""):
            continue
        if name in theirs:
            print(f'static_assert(Same<List<{name}>, List<{theirs[name]}>>, "");')
        else:
            print(f"#ifdef {name}\n#error {name}\n#endif")


if __name__ == "__main__":
    main()
