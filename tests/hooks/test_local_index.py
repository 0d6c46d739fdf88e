"""The index that git ignores is there and current by the time an agent looks."""

import pytest

from tests.support.hook_events import Agent
from tests.support.scratch import Scratch, entry

INDEX = "defects/INDEX.md"


@pytest.fixture
def origin(adopted):
    adopted.write({"defects/first.yaml": entry()}).commit_unchecked()
    return adopted


@pytest.mark.parametrize("command", [("clone", "-q", "."), ("worktree", "add", "-q")])
def test_a_conversation_starts_with_it(origin, tmp_path, command):
    origin.git(*command, tmp_path / "new")
    new = Scratch(tmp_path / "new")
    assert not Agent(new).send("SessionStart.startup").message
    assert "one-fact-two-places" in new.read(INDEX)
    assert new.git("status", "--porcelain").stdout == ""


@pytest.mark.parametrize("tool", ["read", "bash"])
def test_a_look_after_a_pull_finds_the_new_entry(origin, tmp_path, tool):
    origin.git("clone", "-q", ".", tmp_path / "new")
    new = Scratch(tmp_path / "new")
    Agent(new).send("SessionStart.startup")
    origin.write({"defects/second.yaml": entry(mechanism="off-by-one")}).commit_unchecked()
    new.git("pull", "-q")
    Agent(new).bash("ls")
    assert "off-by-one" not in new.read(INDEX)
    getattr(Agent(new), tool)(INDEX if tool == "read" else f"grep -i one {INDEX}")
    assert "off-by-one" in new.read(INDEX)


def test_a_tracked_index_is_left_alone(origin):
    origin.scarlog("render")
    origin.git("add", "-f", INDEX)
    origin.write({"defects/second.yaml": entry(mechanism="off-by-one")}).commit_unchecked()
    Agent(origin).send("SessionStart.startup")
    assert origin.git("status", "--porcelain").stdout == ""


def test_a_repository_without_scarlog_gets_none(repo):
    before = repo.write({".gitignore": "INDEX.md\n", "defects/first.yaml": entry()}).files()
    Agent(repo).send("SessionStart.startup")
    assert repo.files() == before
