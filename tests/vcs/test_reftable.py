"""A reftable repository has no files for its refs and reflogs. Git has the format since 2.45."""

import json
import os
import subprocess

import pytest

from scarlog.vcs.history import merge_sides
from scarlog.vcs.last_change import OwnOutput, last_change
from scarlog.vcs.repo import open_repo
from tests.support.histories import CART, commit, with_repeat
from tests.support.hook_events import Agent
from tests.support.scratch import OUTER_ENVIRONMENT, Scratch, entry


@pytest.fixture(params=["files", "reftable"])
def shop(request, tmp_path, monkeypatch):
    if folder := OUTER_ENVIRONMENT.get("NEW_GIT_BIN"):
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    usage = subprocess.run(["git", "init", "-h"], capture_output=True, text=True)
    if "--ref-format" not in usage.stdout + usage.stderr:
        pytest.skip("set NEW_GIT_BIN to a folder that holds git 2.45 or newer")
    repo = Scratch.create(tmp_path / "repo", f"--ref-format={request.param}")
    commit(repo, "Start", {"src/total.py": "TAX = 20\n"})
    return repo


def commit_id(repo, revision):
    return repo.git("rev-parse", revision).stdout.strip()


@pytest.mark.parametrize(
    ("command", "sides"),
    [
        (["merge", "other"], ["other"]),
        (["cherry-pick", "other"], ["other"]),
        (["rebase", "other"], ["main"]),
        (["revert", "other"], ["other", "other^"]),
    ],
)
def test_the_commits_that_are_being_brought_in(shop, command, sides):
    shop.git("switch", "-qc", "other")
    commit(shop, "Raise the tax", {"src/total.py": "TAX = 21\n"})
    shop.git("switch", "-q", "main")
    commit(shop, "Lower the tax", {"src/total.py": "TAX = 19\n"})
    assert merge_sides(open_repo(shop.root)) == []
    shop.git(*command, code=1)
    assert merge_sides(open_repo(shop.root)) == [commit_id(shop, side) for side in sides]


def test_a_hook_gives_no_old_fix_that_head_lacks(shop):
    with_repeat(shop).scarlog("history")
    commit(shop, "Add gifts", {"src/gifts.py": "GIFTS = 1\n"})
    assert "rounding" in Agent(shop).opened(CART).context
    shop.git("checkout", "-q", shop.rounding[2])
    assert Agent(shop, session_id="second").opened(CART).context == ""


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_commit_counts_as_a_change(shop, tmp_path, is_linked):
    if is_linked:
        shop.git("worktree", "add", "-q", tmp_path / "linked")
        shop = Scratch(tmp_path / "linked")
    nothing = OwnOutput(set(), [])
    before = last_change(open_repo(shop.root), nothing)
    shop.git("commit", "-q", "--allow-empty", "-m", "Work")
    assert last_change(open_repo(shop.root), nothing) > before


def test_search_follows_a_committed_rename(shop):
    commit(shop, "Log it", {"defects/a.yaml": entry(pinned_by="'none: too old'")})
    shop.git("mv", "src/total.py", "src/sums.py")
    shop.commit_unchecked("Rename")
    shop.scarlog("search", "total")
    shop.git("mv", "src/sums.py", "src/amounts.py")
    shop.commit_unchecked("Rename again")
    found = json.loads(shop.scarlog("search", "--file=src/amounts.py", "--format=json").stdout)
    assert [hit["id"] for hit in found["hits"]] == ["a"]
