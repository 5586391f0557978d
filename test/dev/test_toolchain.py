"""Tests of how ./dev gets its tools, with package managers that only pretend."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What a fresh Debian has; Python is not among it.
BASICS = ["bash", "dirname", "env", "nproc", "rm", "sed", "mkdir", "cp"]

PACKAGES = """\
# Group Present Debian conda-forge
tools  hammer  hammer-deb  hammer=2
tools  sed     sed         sed
rare   chisel  -           chisel
"""
COMMAND = '# use GROUP TOOL\n# Runs a tool.\nmain() { require "$1"; "$2"; }\n'
APT = '[[ $2 != install ]] || cp "$HOME/tool" "$HOME/bin/hammer"'
CONDA = 'mkdir -p "$4/bin"; cp "$HOME/tool" "$4/bin/hammer"; cp "$HOME/tool" "$4/bin/chisel"'


class ToolchainTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(" home")))
        shutil.copy(ROOT / "dev", self.home)
        shutil.copytree(ROOT / "scripts", self.home / "scripts")
        (self.home / "scripts/packages.txt").write_text(PACKAGES)
        (self.home / "scripts/commands/use.sh").write_text(COMMAND)
        (self.home / "bin").mkdir()
        for name in BASICS:
            (self.home / "bin" / name).symlink_to(shutil.which(name))
        self.program("tool", "echo works")
        self.program("bin/sudo", 'shift; [[ $1 == true ]] || "$@"')

    def program(self, name, body):
        log = 'echo "${0##*/} $*" >>"$HOME/log"'
        (self.home / name).write_text(f"#!{shutil.which('bash')}\n{log}\n{body}\n")
        (self.home / name).chmod(0o755)

    def dev(self, status, *words):
        (self.home / "log").write_text("")
        environment = {"HOME": str(self.home), "PATH": str(self.home / "bin")}
        run = subprocess.run(
            [self.home / "dev", *words],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(run.returncode, status, run.stderr)
        self.log = (self.home / "log").read_text()
        return run

    def test_apt_installs_only_what_is_missing_and_only_once(self):
        self.program("bin/apt-get", APT)
        self.program("bin/micromamba", CONDA)
        self.assertEqual(self.dev(0, "use", "tools", "hammer").stdout, "works\n")
        self.assertIn("--no-install-recommends hammer-deb\n", self.log)
        self.assertNotIn("micromamba", self.log)
        self.dev(0, "use", "tools", "hammer")
        self.assertEqual(self.log, "hammer \n")

    def test_conda_installs_the_whole_group_when_apt_fails(self):
        self.program("bin/apt-get", "exit 100")
        self.program("bin/conda", CONDA)
        self.assertEqual(self.dev(0, "use", "tools", "hammer").stdout, "works\n")
        self.assertIn(
            "--override-channels --channel conda-forge hammer=2 sed\n", self.log
        )
        self.dev(0, "use", "tools", "hammer")
        self.assertEqual(self.log, "hammer \n")

    def test_apt_is_not_asked_for_what_debian_lacks(self):
        self.program("bin/apt-get", APT)
        self.assertNotIn("apt-get", self.dev(2, "use", "rare", "chisel").stderr)
        self.program("bin/micromamba", CONDA)
        self.dev(0, "use", "rare", "chisel")
        self.assertNotIn("apt-get", self.log)

    def test_a_broken_or_outdated_install_is_made_again(self):
        self.program("bin/micromamba", CONDA + "; exit 1")
        message = self.dev(2, "use", "tools", "hammer").stderr
        self.assertIn("micromamba could not install them", message)
        self.assertNotIn("--quiet", self.log)
        self.program("bin/micromamba", CONDA)
        self.dev(0, "use", "tools", "hammer")
        self.assertIn("hammer=2", self.log)
        (self.home / "scripts/packages.txt").write_text(PACKAGES.replace("=2", "=3"))
        self.dev(0, "use", "tools", "hammer")
        self.assertIn("hammer=3", self.log)

    def test_says_what_to_install(self):
        message = self.dev(2, "use", "tools", "hammer").stderr
        self.assertIn("missing: hammer\n", message)
        self.assertIn("sudo apt-get install hammer-deb\n", message)
        self.assertIn("hammer=2 sed\n", message)

    def test_a_new_file_is_a_new_command(self):
        self.assertIn(
            "  use GROUP TOOL\n      Runs a tool.\n", self.dev(0, "help").stdout
        )
        self.assertIn("unknown command 'usee'", self.dev(2, "usee").stderr)


if __name__ == "__main__":
    unittest.main()
