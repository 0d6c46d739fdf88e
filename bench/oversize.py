"""Time how scarlog refuses input that is too large, or is built to grow.

    python -m bench.oversize

It exits 1 if a case is not refused, or takes more than 2 s or 1 GiB.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.check_speed import PEAK, clear_environment
from tests.support.scratch import Scratch, area

MIB = 2**20
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
# Each has a file, its text or its size, and a command.
CASES = {
    "a 4 GiB entry": ("defects/a.yaml", 4096 * MIB, "check"),
    "a 4 GiB CLAUDE.md": ("CLAUDE.md", 4096 * MIB, "check"),
    "the same, for render": ("CLAUDE.md", 4096 * MIB, "render"),
    "a staged 512 MiB area": ("rules/a.yaml", 512 * MIB, "check --staged"),
    "a 4 GiB file to import": ("../log.md", 4096 * MIB, "import ../log.md"),
    "a 4 GiB lesson": ("../a.yaml", 4096 * MIB, "learn add --file ../a.yaml"),
    "a 4 GiB commit message": ("../message", 4096 * MIB, "check --commit-msg ../message"),
    "YAML nested a million deep": ("defects/a.yaml", "[" * 10**6, "check"),
    "YAML aliases that double 60 times": ("defects/a.yaml", LAUGHS, "check"),
    "a glob that doubles 60 times": ("rules/a.yaml", area(paths=["{a,b}" * 60]), "check"),
}


def measure(repo, name, content, command):
    repo.write({name: content if isinstance(content, str) else ""})
    if isinstance(content, int):
        os.truncate(repo / name, content)
    if "--staged" in command:
        repo.git("add", name)
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-ISc", PEAK, "scarlog", *command.split()],
        cwd=repo.root,
        capture_output=True,
    )
    refused = b"error" in done.stdout + done.stderr and b"a bug in scarlog" not in done.stderr
    return refused, time.perf_counter() - start, int(done.stdout.split()[-1]) / 1024


def main(home):
    met = True
    for number, (title, case) in enumerate(CASES.items()):
        refused, seconds, memory = measure(
            Scratch.create(home / str(number) / "repo").adopt(), *case
        )
        print(
            f"{title:<36}{seconds:>7.2f} s{memory:>7.0f} MiB  {'refused' if refused else 'NOT REFUSED'}",
            flush=True,
        )
        met &= refused and seconds <= 2 and memory <= 1024
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clear_environment(folder)
        sys.exit(not main(Path(folder)))
