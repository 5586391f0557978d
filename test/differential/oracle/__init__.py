"""Runs a small CUDA program on the CPU, thread by thread, and lists its faults.

The oracle sees only the program's text. It reads the subset of CUDA C++ that the
generator writes, and refuses anything else.
"""

from .faults import Fault
from .machine import Machine
from .statements import translate


def examine(source: str) -> set[Fault]:
    """Returns all that goes wrong when the program runs."""
    code, names = translate(source)
    machine = Machine()
    exec(code + "\nf_main()", {**names, "m": machine})  # noqa: S102
    return machine.faults()
