"""complete.py SHELL SETUP LINE...: types each line and a tab into a real shell.

Prints the arguments that cuda-lint would then get.
"""

import os
import pty
import sys

shell, setup, *lines = sys.argv[1:]
child, terminal = pty.fork()
if child == 0:
    os.environ["TERM"] = "dumb"
    os.execvp(shell, [shell, "-f" if shell == "zsh" else "--norc", "-i"])


def type_in(keys: str) -> None:
    os.write(terminal, keys.encode())
    seen = b""
    while b"ready>" not in seen:
        seen += os.read(terminal, 4096)


type_in(f"{setup}; unset HISTFILE; PS1=rea''dy'>'\n")
for line in lines:
    # Ctrl-A goes to the start of the line, and Ctrl-E to its end.
    type_in(f"cuda-lint {line}\t\x01echo \x05 >>completed\n")
os.write(terminal, b"exit\n")
os.waitpid(child, 0)
with open("completed") as completed:
    print(completed.read(), end="")
