"""Ends runs of cuda-lint from outside, as a shell and its user do."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

LINT = [sys.argv[1], "--cuda-path=none", "--no-cache"]


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    """Only a failing test gets near the end of this."""
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.01)
    raise TimeoutError


def workers_of(parent):
    """Both workers, once they have started."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(stat.read_text().rpartition(") ")[2].split()[1]) == parent:
                found.append(int(stat.parent.name))
        except OSError:
            continue
    return found if len(found) == 2 else None


def interrupt(send):
    run = subprocess.Popen(
        [*LINT, "-j2", "--timeout=100", "--output=report", "slow.cu", "slower.cu"],
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    wait_for(lambda: run.poll() is not None or workers_of(run.pid))
    assert run.returncode is None, run.stderr.read()
    workers = workers_of(run.pid)
    send(run.pid, signal.SIGINT)
    assert run.wait() == -signal.SIGINT
    wait_for(lambda: not any(map(is_running, workers)))
    assert b"crash" not in run.stderr.read()
    assert Path("report").read_text() == "old\n"


def lint_into(restore_signals, **streams):
    return subprocess.run(
        [*LINT, "finding.cu"], restore_signals=restore_signals, check=False, **streams
    )


# The tests may have been started with SIGINT ignored, which children inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A terminal signals the whole group, and kill(1) the parent alone.
interrupt(os.killpg)
interrupt(os.kill)

done = lint_into(True, stdout=closed_pipe(), stderr=subprocess.PIPE)
assert done.returncode == -signal.SIGPIPE and b"error" not in done.stderr, done

# Some callers ignore SIGPIPE, and their children inherit that.
done = lint_into(False, stdout=closed_pipe(), stderr=subprocess.PIPE)
assert done.returncode == 2 and b"cannot write the output" in done.stderr, done
done = lint_into(False, stdout=subprocess.PIPE, stderr=closed_pipe())
assert done.returncode == 1 and b"cuda-removed-api" in done.stdout, done
