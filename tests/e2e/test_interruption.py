"""A kill or a full disk at any write leaves every file whole, and a second run finishes the job."""

import itertools
import json
import re
import shutil
import sys

import pytest

from scarlog.agents.senders import AGENT_NAMES
from tests.support.guarding import RULE_ID, with_fixed_bug
from tests.support.histories import commit, history, with_repeat
from tests.support.scratch import ENTRY, RULE, Scratch, area, flags
from tests.support.writers import TEAM_SETTINGS, with_long_notes, with_moved_code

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


def unadopted(repo):
    repo.write(FILES)


def with_team_settings(repo):
    repo.write({**FILES, **TEAM_SETTINGS}).scarlog("init")


def with_rule_to_enforce(repo):
    with_fixed_bug(repo.adopt())


WRITERS = {
    "init": (unadopted, ["init"]),
    "render": (unadopted, ["render"]),
    "split": (unadopted, ["split", "--apply"]),
    "split into docs and skills": (with_long_notes, ["split", "--apply"]),
    "new": (unadopted, ["new", *flags(ENTRY)]),
    "rule add": (unadopted, ["rule", "add", "money", *flags(RULE)]),
    "rule enforce": (with_rule_to_enforce, ["rule", "enforce", RULE_ID, r"--content=float\("]),
    "check --fix": (with_moved_code, ["check", "--fix"]),
    "hooks install": (
        with_team_settings,
        ["hooks", "install", *(f"--agent={name}" for name in AGENT_NAMES)],
    ),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_every_write_can_fail(repo, tmp_path, writer):
    def copy(name):
        return Scratch(shutil.copytree(repo.root, tmp_path / name, symlinks=True))

    set_up, command = WRITERS[writer]
    set_up(repo)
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
        recorded = writer in ("new", "rule add") and now.keys() != before.keys()
        trial.scarlog(*(["render"] if recorded else command))
        if writer == "check --fix":  # it renders the git-ignored index only after a repair
            trial.scarlog("render")
        assert {(name, data) for name, data in after.items() if before.get(name) != data} <= state(
            trial
        ).items()
    assert state(trial) == after
    assert write >= (1 if writer == "rule enforce" else 3)


# Runs scarlog so that it is killed within the Nth transaction of the history's index, or so that
# the index cannot grow past N pages, which SQLite reports as a full disk.
FAULTY_INDEX = """
import os, signal, sqlite3, sys
from scarlog.cli.main import main

how, left = sys.argv.pop(1), [int(sys.argv.pop(1))]
connect = sqlite3.connect

def count(statement):
    if statement == "COMMIT":
        left[0] -= 1
        if left[0] < 0:
            os.kill(os.getpid(), signal.SIGKILL)

def faulty_connect(path, **options):
    db = connect(path, **options)
    if str(path).endswith("history.db") and how == "kill":
        db.execute("PRAGMA cache_size = 1")  # so that the file itself is half written
        db.set_trace_callback(count)
    elif str(path).endswith("history.db"):
        db.execute(f"PRAGMA max_page_count = {left[0] + 1}")
    return db

sqlite3.connect = faulty_connect
main()
"""


@pytest.mark.parametrize("how", ["kill", "full"])
@pytest.mark.parametrize("has_index", [False, True])
def test_every_write_of_the_historys_index_can_fail(repo, tmp_path, how, has_index):
    with_repeat(repo)
    if has_index:
        history(repo)
    for number in range(3):
        message = f"Fix tax {number}\n\n" + "So long that the index has to grow. " * 100
        commit(repo, message, {"src/total.py": f"TAX = {number}\n"})
    whole = history(Scratch(shutil.copytree(repo.root, tmp_path / "finished")))
    for step in itertools.count():
        trial = Scratch(shutil.copytree(repo.root, tmp_path / str(step)))
        command = ("history", "--format=json")
        done = trial.run(sys.executable, "-c", FAULTY_INDEX, how, step, *command, code=None)
        if done.returncode == 0:
            break
        if how == "kill":
            assert done.returncode == -9
        else:
            assert done.returncode == 2
            assert "free disk space" in done.stderr
        assert history(trial) == whole
    assert json.loads(done.stdout) == whole
    assert step >= 3
