"""Runs a small CUDA program on the CPU, and lists its faults.

The oracle sees only the program's text. It reads the subset of CUDA C++ that the
generator writes, and refuses anything else.
"""

from typing import Any

from . import boxes
from .faults import Fault, Kind
from .machine import Machine
from .statements import translate


class Program:
    """A program that can be run again and again, with numbers as its arguments."""

    def __init__(self, source: str) -> None:
        code, self._names = translate(source)
        self._code = compile(code, "<program>", "exec")

    def _run(self, machine: Machine, **names: Any) -> None:
        names = {**self._names, **names, "m": machine}
        exec(self._code, names)  # noqa: S102
        main = names["f_main"]
        main(*machine.command_line()[: main.__code__.co_argcount])

    def run_threads(self, inputs: tuple[int, ...] = ()) -> set[Fault]:
        machine = Machine(inputs)
        self._run(machine)
        faults = machine.faults()
        if not machine.printed:
            return faults
        # Where a program prints, memory may stay unwritten, unless other garbage in it
        # changes the output.
        faults = {
            f._replace(certain=False) if f.kind == Kind.COVERAGE else f for f in faults
        }
        faults |= {Fault(Kind.COPY, line, False) for line in machine.short}
        if machine.unwritten:
            other = Machine(inputs, salt=-3)
            self._run(other)
            if other.printed != machine.printed:
                faults |= {Fault(Kind.UNWRITTEN, line) for line in machine.unwritten}
        return faults

    def run_boxes(self, inputs: tuple[int, ...], max_work: int) -> boxes.Outcome:
        machine = boxes.BoxMachine(inputs, max_work)
        try:
            self._run(machine, apply=boxes.apply)
        except boxes.TooCostlyError:
            machine.outcome.is_complete = False
        return machine.outcome


def examine(source: str) -> set[Fault]:
    """Returns all that goes wrong when the program runs without arguments."""
    return Program(source).run_threads()
