"""The log says why a hook stepped in, and what that cost."""

import sqlite3
from contextlib import closing

import pytest

from scarlog.base.tokens import estimate_tokens
from tests.support.hook_events import NO_FORCE, RULES, log, token
from tests.support.lessons import LOCKED, Worker, lesson
from tests.support.scratch import area


@pytest.fixture
def agent(adopted):
    text = lesson("error-resolution", LOCKED, tags="[backup]", where="src/total.py")
    return Worker(adopted.write({**RULES, "rules/lessons/locked.yaml": text}))


def tokens(agent):
    return [record["tokens"] for record in log(agent.repo)]


def test_each_injection_names_its_cue(agent):
    agent.prompt("Count the money")
    agent.opened("src/total.py")
    agent.fails("cat x", "sqlite3.OperationalError: database is locked")
    assert [record["why"] for record in log(agent.repo)] == [
        'the prompt has "money"',
        "the agent opened src/total.py",
        'the command\'s output has "operationalerror database is locked"',
    ]


def test_the_lines_of_a_reply_add_up_to_what_was_sent(agent):
    told = agent.prompt("Count the money in the backup").context
    assert len(tokens(agent)) == 2 and min(tokens(agent)) > 20
    assert sum(tokens(agent)) == estimate_tokens(told)
    shown = agent.repo.scarlog("hooks", "log").stdout
    assert f'[~{tokens(agent)[1]} tokens]  why: the prompt has "backup"' in shown
    assert f"about {estimate_tokens(told)} tokens" in shown


def test_a_refusal_has_its_reason_and_a_warning_that_was_not_sent_is_free(agent):
    warning = {**NO_FORCE, "id": "careful", "enforce": [{"command": "push", "action": "warn"}]}
    agent.repo.write({"rules/a.yaml": area(warning)})
    denied = agent.bash("git push --force").denied
    warned = agent.bash("git push").context
    assert tokens(agent) == [0, estimate_tokens(denied), estimate_tokens(warned)]
    assert all("because commits were lost" in record["why"] for record in log(agent.repo))


def test_a_reminder_at_stop_has_a_cost(agent):
    blocked = agent.send("Stop").blocked
    assert tokens(agent) == [estimate_tokens(blocked)] and blocked


def test_a_refused_prompt_reaches_no_model(agent):
    agent.prompt(f"use {token()}")
    [record] = log(agent.repo)
    assert record["tokens"] == 0 and "holds a credential" in record["why"]


def test_a_line_of_an_earlier_release_has_no_known_cost(agent):
    agent.bash("ls")
    with closing(sqlite3.connect(agent.repo / ".git/scarlog/state.db")) as db, db:
        db.execute("INSERT INTO log VALUES (NULL, 9, 's', '', 'Stop', 'stop', 'reminded', '', '')")
    assert [record.get("tokens") for record in log(agent.repo, "--all")] == [0, None]


def test_an_earlier_log_that_cannot_be_written_is_still_read(agent, monkeypatch):
    agent.bash("git push --force")
    with closing(sqlite3.connect(agent.repo / ".git/scarlog/state.db")) as db:
        db.executescript("DROP TABLE log_reasons; PRAGMA user_version = 6")
    connect = sqlite3.connect

    def read_only(path, **options):  # file modes would not stop root
        return connect(f"file:{path}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert [record["subject"] for record in log(agent.repo)] == ["no-force-push"]
