"""What the tests of the hook managers share."""

import json
import os
import shutil

import pytest

from scarlog.vcs.commit_hooks import message_will_be_checked
from scarlog.vcs.repo import open_repo
from tests.support.scratch import OUTER_ENVIRONMENT, Scratch

THEIRS = "echo theirs >> .git/runs"
IN_COMMIT = {"GIT_INDEX_FILE": ".git/index", "GIT_AUTHOR_DATE": "@1 +0000"}


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not on PATH")


def need_named(variable):
    return OUTER_ENVIRONMENT.get(variable) or pytest.skip(f"set {variable} to that program")


def path_without(*programs):
    folders = os.get_exec_path()
    return os.pathsep.join(
        folder for folder in folders if not any(shutil.which(p, path=folder) for p in programs)
    )


def clone_of(repo):
    repo.git("clone", "-q", ".", "../a clone")
    return Scratch(repo.root.parent / "a clone")


def runs_in_a_commit(repo):
    """Who ran, in order. A script that only logs takes scarlog's place, to save its start-up."""
    folder = repo.root.parent / "logging"
    folder.mkdir(exist_ok=True)
    (folder / "scarlog").write_text('#!/bin/sh\necho "$2" >> .git/runs\n')
    (folder / "scarlog").chmod(0o755)
    repo.write({".git/runs": ""}).append("src/total.py", "X = 1\n")
    repo.commit(env={"PATH": f"{folder}{os.pathsep}{repo.env.get('PATH', os.environ['PATH'])}"})
    return repo.read(".git/runs").split()


def each_runs_once(repo):
    return sorted(runs_in_a_commit(repo)) == ["--commit-msg", "--staged", "theirs"]


def refuses_a_bare_fix(repo):
    repo.append("src/total.py", "X = 1\n")
    return "missing-defect" in repo.commit("Fix the total", code=1).output


def commit_without_scarlog(repo):
    repo.git("config", "--unset", "scarlog.executable", code=None)
    repo.append("src/total.py", "X = 1\n")
    return repo.commit("Fix the total", env={"PATH": path_without("scarlog")}).output


def diagnosis(repo, **env):
    """What `doctor` says of the commit gate, as `severity: message`."""
    said = json.loads(repo.scarlog("doctor", "--format", "json", code=None, env=env).stdout)
    (found,) = [item for item in said["checks"] if item["check"] == "commit-gate"]
    return f"{found['severity']}: {found['message']}"


def message_is_checked(repo, **env):
    return message_will_be_checked(open_repo(repo.root).with_variables(**IN_COMMIT, **env))


def init_twice(repo, *options):
    """Returns what the first run said."""
    said = repo.scarlog("init", *options).stdout
    before = repo.files()
    assert "Nothing to change" in repo.scarlog("init", *options).stdout
    assert repo.files() == before
    repo.commit_unchecked("Adopt scarlog")
    return said


def uninstall_restores(repo, files):
    repo.scarlog("uninstall")
    return {name: repo.read(name) for name in files} == files
