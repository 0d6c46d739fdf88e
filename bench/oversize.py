"""Time how scarlog refuses input that is too large, or is built to grow.

    python -m bench.oversize

It exits 1 if a case is not refused, or takes more than 2 s or 1 GiB.
"""

import os
import sys
import time

from bench.timing import peak_memory, scratch_home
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


def write_case(repo, name, text_or_size):
    if isinstance(text_or_size, int):
        repo.write({name: ""})
        os.truncate(repo / name, text_or_size)
    else:
        repo.write({name: text_or_size})


def is_refused_in_time(repo, title):
    name, text_or_size, command = CASES[title]
    write_case(repo, name, text_or_size)
    if "--staged" in command:
        repo.git("add", name)
    start = time.perf_counter()
    mebibytes, output = peak_memory(["scarlog", *command.split()], repo.root)
    seconds = time.perf_counter() - start
    is_refused = b"error" in output and b"a bug in scarlog" not in output
    verdict = "refused" if is_refused else "NOT REFUSED"
    print(f"{title:<36}{seconds:>7.2f} s{mebibytes:>7.0f} MiB  {verdict}", flush=True)
    return is_refused and seconds <= 2 and mebibytes <= 1024


def main():
    met = True
    for title in CASES:
        with scratch_home() as home:
            met &= is_refused_in_time(Scratch.create(home / "repo").adopt(), title)
    return met


if __name__ == "__main__":
    sys.exit(not main())
