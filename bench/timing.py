"""What the benchmarks share: a scratch environment, and measuring a whole process."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))
EMPTY_PYTHON = [sys.executable, "-c", "pass"]

_GITCONFIG = "[user]\nname = Dev\nemail = dev@example.com\n[gc]\nauto = 0\n"
# A child's peak memory starts at its parent's size, so this small process stands in between.
_PRINT_PEAK = """
import os, sys
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
print(os.wait4(child, 0)[2].ru_maxrss)
"""


def argument_parser(description):
    formatter = argparse.RawTextHelpFormatter
    return argparse.ArgumentParser(description=description, formatter_class=formatter)


@contextlib.contextmanager
def scratch_home(keep=()):
    """Clear the environment, apart from the variables that start with one of `keep`."""
    kept = {name: value for name, value in os.environ.items() if name.startswith(keep)}
    git_folder = os.path.dirname(shutil.which("git"))  # an older git may not read the repository
    with tempfile.TemporaryDirectory() as home:
        Path(home, ".gitconfig").write_text(_GITCONFIG)
        os.environ.clear()
        os.environ.update(kept, HOME=home, LANG="C.UTF-8")
        os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), git_folder, os.defpath])
        yield Path(home)


def timed(command, cwd=None, stdin=b"", codes=(0,)):
    """The seconds that a command takes, and what it prints."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True)
    seconds = time.perf_counter() - start
    output = done.stdout + done.stderr
    assert done.returncode in codes, (command, output)
    return seconds, output


def peak_memory(command, cwd):
    """The most MiB that a command holds, and what it prints."""
    wrapped = [sys.executable, "-ISc", _PRINT_PEAK, *command]
    done = subprocess.run(wrapped, cwd=cwd, capture_output=True, check=True)
    kibibytes = int(done.stdout.split()[-1])
    return kibibytes / 1024, done.stdout + done.stderr
