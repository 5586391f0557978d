"""Runs a command, and tells what it cost."""

import os
import subprocess
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    status: int
    #: In seconds, with every process that the command waited for.
    cpu: float
    wall: float
    #: The resident megabytes of the largest of these processes.
    memory: float


def measure(command: list[str]) -> Cost:
    start = time.monotonic()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(
        process.returncode,
        usage.ru_utime + usage.ru_stime,
        time.monotonic() - start,
        usage.ru_maxrss / 1024,
    )
