"""A kill or a full disk at any write leaves every file whole, and a second run finishes the job."""

import itertools
import re
import shutil
import sys

import pytest

from tests.support.scratch import ENTRY, RULE, Scratch, area, flags

# Runs scarlog so that its Nth durable write fails: the draft is written, but not yet in place.
FAULTY = """
import errno, os, signal, sys
from scarlog.cli.main import main

how, left = sys.argv.pop(1), [int(sys.argv.pop(1))]

def fsync(handle):
    left[0] -= 1
    if left[0] < 0:
        os.ftruncate(handle, 3)
        if how == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

os.fsync = fsync
main()
"""
FILES = {
    "CLAUDE.md": "# Shop\n\n- Never push on Fridays.\n\n## Src\n\nTotals are in `src/total.py`.\n",
    "Makefile": "all:\n",
    "rules/billing.yaml": area(
        {"id": "a", "never": "log local time", "always": "log UTC"}, paths=["tests/**"]
    ),
}


def state(repo):
    """The files, with the random part of an entry's name taken out."""
    hooks = {
        f"hook {path.name}": path.read_bytes()
        for path in (repo / ".git/hooks").glob("[pc]*-[cm]*[tg]")
    }
    suffix = r"-\w{4}(?=\.yaml|\])"
    return {
        re.sub(suffix, "", k): re.sub(suffix.encode(), b"", v)
        for k, v in {**repo.files(), **hooks}.items()
    }


@pytest.mark.parametrize(
    "command",
    [
        ["init"],
        ["render"],
        ["split", "--apply"],
        ["new", *flags(ENTRY)],
        ["rule", "add", "money", *flags(RULE)],
        ["hooks", "install"],
    ],
    ids=lambda command: command[0],
)
def test_every_write_can_fail(repo, tmp_path, command):
    def copy(name):
        return Scratch(shutil.copytree(repo.root, tmp_path / name, symlinks=True))

    repo.write(FILES)
    if command[0] == "hooks":
        repo.write({".claude/settings.json": '{"permissions": {"deny": []}}\n'}).scarlog("init")
    before = state(repo)
    finished = copy("finished")
    finished.scarlog(*command)
    after = state(finished)
    for write, how in zip(itertools.count(), itertools.cycle(["kill", "full"]), strict=False):
        trial = copy(str(write))
        done = trial.run(sys.executable, "-c", FAULTY, how, write, *command, code=None)
        if done.returncode == 0:
            break
        assert (done.returncode, "No space left" in done.stderr) == (
            (-9, False) if how == "kill" else (2, True)
        )
        now = state(trial)
        assert before.keys() <= now.keys()
        assert [
            name for name, data in now.items() if data not in (before.get(name), after.get(name))
        ] == []
        # Once a new record is in place, what is left to do is rendering.
        recorded = command[0] in ("new", "rule") and now.keys() != before.keys()
        trial.scarlog(*(["render"] if recorded else command))
        assert {(name, data) for name, data in after.items() if before.get(name) != data} <= state(
            trial
        ).items()
    assert write >= 3
