"""The hook process: bundles, state, deadlines, bad input, and many at once."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.hook_events import (
    RULES,
    Agent,
    Reply,
    let_time_pass,
    log,
    payload,
)

FORCE = "git push --force"


@pytest.fixture
def agent(adopted):
    return Agent(adopted.write(RULES))


FOUNDATIONS = ("agents", "local", "matching", "shell", "credentials", "base")


def test_the_usual_path_imports_nothing_slow(agent):
    agent.repo.write({".env": "PIN=hunter-two\n"})
    agent.bash("ls")
    for name in ("PreToolUse.Bash", "PreToolUse.Edit", "UserPromptSubmit", "PostToolUse.Bash"):
        command = [
            sys.executable,
            "-X",
            "importtime",
            "-c",
            "from scarlog.hook_main import main; main()",
        ]
        agent.send(name)
        report = agent.repo.run(
            *command, stdin=json.dumps(payload(agent.repo, name))
        ).stderr.partition("| site\n")[2]
        imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
        assert "scarlog.hooks.hook" in imported
        assert imported.isdisjoint({"typing", "subprocess", "pathlib"})
        packages = {name.partition(".")[0] for name in imported}
        assert packages - sys.stdlib_module_names == {"scarlog"}
        ours = {name.split(".")[1] for name in imported if name.startswith("scarlog.")}
        assert ours <= {"hook_main", "hooks", *FOUNDATIONS}


@pytest.mark.parametrize(
    ("path", "content", "words"),
    [
        (".git/scarlog/state.db", b"junk" * 999, "damaged"),
        ("hooks/policy.yaml", "loop: [\n", "hooks/policy.yaml:"),
        ("hooks/policy.yaml", "loop: {limit: many}\n", "whole number"),
        ("hooks/policy.yaml", "secret: off\n", "`secret` is not a field"),
        ("rules/other.yaml", "rules: [\n", "rules/other.yaml:"),
        ("hooks/policy.yaml", "version: 2\n", "newer than this scarlog"),
    ],
)
def test_a_fault_is_told_once_and_the_rest_still_works(agent, path, content, words):
    agent.bash("pwd")
    agent.repo.write({path: content})
    first = agent.bash("ls")
    assert words in first.message and not first.denied
    assert agent.bash("ls -l").text == "" and agent.bash(FORCE).denied


def test_any_bytes_block_nothing(agent):
    rng, event = random.Random(1), payload(agent.repo, "PreToolUse.Bash")
    inputs = [
        b"",
        b"null",
        b"[]",
        b"{}",
        b"[" * 200_000,
        b"\xff\xfe{\0",
        json.dumps(event).encode()[:-9],
        b"9" * 9999,
    ]
    inputs += [rng.randbytes(300) for _ in range(3)]
    odd = [None, 7, [[]], {"command": [], "file_path": "\0", "edits": [1]}, "\ud800\0", "x" * 9999]
    for name in (
        "PreToolUse.Bash",
        "PreToolUse.Edit",
        "PostToolUse.Read",
        "UserPromptSubmit",
        "PostToolBatch.Bash",
    ):
        event = payload(agent.repo, name)
        keys = event.keys() & {
            "cwd",
            "session_id",
            "tool_name",
            "tool_input",
            "tool_response",
            "prompt",
            "tool_calls",
        }
        inputs += [
            json.dumps({**event, key: value}).encode()
            for key in sorted(keys)
            for value in rng.sample(odd, 3)
        ]
    for data in inputs:
        done = subprocess.run(
            ["scarlog-hook", "--odd"], input=data, capture_output=True, cwd=agent.repo.root
        )
        assert (done.returncode, done.stdout) == (0, b"") and b"Traceback" not in done.stderr, data[
            :900
        ]


@pytest.mark.parametrize("cold", [True, False])
def test_sixteen_at_once_with_some_killed(agent, cold):
    repo, rng, finished = agent.repo, random.Random(2), set()
    if not cold:
        agent.bash("ls")
    for batch in range(1 if cold else 4):
        running = {}
        for name in (f"{FORCE} r{batch}n{number}" for number in range(16)):
            running[name] = subprocess.Popen(
                ["scarlog-hook"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        for name, process in running.items():
            process.stdin.write(
                json.dumps(payload(repo, "PreToolUse.Bash", tool_input={"command": name}))
            )
            process.stdin.close()
        for process in rng.sample(list(running.values()), 6):
            time.sleep(rng.random() / 25)
            process.kill()
        for name, process in running.items():
            with process.stdout:
                text = process.stdout.read()
            if process.wait() == 0:
                assert Reply(text).denied and not Reply(text).message
                finished.add(f"Bash {name}")
    details = [record["detail"] for record in log(repo)]
    assert len(finished) >= 10 and finished <= set(details) and len(details) == len(set(details))
    with closing(sqlite3.connect(repo / ".git/scarlog/state.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_process_killed_inside_a_transaction_leaves_nothing(agent):
    agent.bash(FORCE)
    script = (
        "import os; from scarlog.local.database import State\n"
        "with State('.git/scarlog/state.db') as state:\n"
        "    state.run('PRAGMA cache_size = 1'); state.run('DELETE FROM log')\n"
        "    [state.mark('a', 'b', str(n) * 99) for n in range(999)]; os.kill(os.getpid(), 9)"
    )
    agent.repo.run(sys.executable, "-c", script, code=-9)
    assert agent.bash("ls").text == "" and [record["action"] for record in log(agent.repo)] == [
        "blocked"
    ]


def test_log_follows_and_expires(agent):
    repo = agent.repo
    assert "not stepped in" in repo.scarlog("hooks", "log").stdout
    agent.bash(FORCE)
    with subprocess.Popen(
        ["scarlog", "hooks", "log", "-f"], cwd=repo.root, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert f"blocked   enforce  no-force-push: Bash {FORCE}" in child.stdout.readline()
            agent.bash("ls")
            repo.write({".env": "PIN=hunter-two\n"})
            agent.read(".env")
            assert "Read .env" in child.stdout.readline()
        finally:
            os.kill(child.pid, 15)
    assert [record["action"] for record in log(repo, "--all")] == ["blocked", "allowed", "blocked"]
    let_time_pass(repo, 3 * 24 * 60)
    agent.send("SessionStart.startup")
    assert [record["action"] for record in log(repo, "--all")] == ["blocked", "blocked", "started"]
