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
from hypothesis import given, settings
from hypothesis import strategies as st

from scarlog.base import layout
from scarlog.hook_main import HANDLERS
from scarlog.local import site
from scarlog.local.policy import DEFAULTS, EVENTS
from scarlog.matching.guards import forbids_command
from scarlog.shell.parser import parse
from scarlog.shell.printing import files_shown, secret_shown, shown_commands
from scarlog.store.records.policy import read_policy
from tests.hook_events import NO_FORCE, PAYLOADS, RULES, Agent, Reply, let_time_pass, log, payload
from tests.scratch import ROOT, Scratch, area

FORCE = "git push --force"


@pytest.fixture
def agent(adopted):
    return Agent(adopted.write(RULES))


def test_what_is_stated_twice_agrees():
    assert site.SETTINGS_PATHS == layout.SETTINGS_PATHS
    assert {key.split()[0] for key in HANDLERS} == {*EVENTS, "Doctor"}
    starter = (ROOT / "src/scarlog/setup/files/policy.yaml").read_text().partition("\n\n")[0]
    faults = []
    assert (
        read_policy("p", starter.partition("\n")[2].replace("\n# ", "\n"), faults).settings
        == DEFAULTS
    )
    assert faults == []
    assert (ROOT / "hooks/run").read_bytes() == (ROOT / "src/scarlog/setup/files/run").read_bytes()


def test_every_recorded_event_passes_in_silence_and_changes_no_file(adopted):
    adopted.write(
        {"hooks/policy.yaml": "recall: {digest: false}\n"}
    ).commit()  # it would tell of the failures
    before = adopted.files()
    replies = {
        path.stem: Agent(adopted).send(path.stem).text for path in sorted(PAYLOADS.iterdir())
    }
    assert {
        name: text for name, text in replies.items() if text
    } == {} and adopted.files() == before


def test_the_usual_path_imports_nothing_slow(agent):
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
        assert imported.isdisjoint(
            {"typing", "click", "subprocess", "json", "hashlib", "scarlog.store", "scarlog.vcs"}
        )


def test_edits_take_effect_at_once(agent):
    repo = agent.repo
    assert agent.bash(FORCE).denied
    repo.replace("rules/work.yaml", "--force", "--farce")
    assert not agent.bash(FORCE).denied
    rule = {**NO_FORCE, "id": "new", "because": "of {{ facts.n }}"}
    repo.write(
        {
            "rules/new.yml": area(rule),
            "rules/facts.yaml": "n: {file: a.json, key: n}",
            "a.json": '{"n": 1}',
        }
    )
    assert "because of 1." in agent.bash(FORCE).denied
    assert "because of 2." in Agent(repo.write({"a.json": '{"n": 2}'})).bash(FORCE).denied
    (repo / "rules/new.yml").unlink()
    assert not agent.bash(FORCE).denied


def test_sub_folder_worktree_clone_and_elsewhere(agent, tmp_path):
    repo = agent.repo
    repo.commit("Add rules", "--no-verify")
    repo.git("worktree", "add", "-q", ".claude/worktrees/w")
    repo.git("clone", "-q", ".", tmp_path / "clone")
    Scratch.create(repo / "src/module")
    for cwd in ("src", "src/module", "src/gone", ".claude/worktrees/w/src", tmp_path / "clone"):
        assert agent.bash(FORCE, cwd=str(repo / cwd)).denied, cwd
    assert agent.bash(FORCE, cwd=str(tmp_path), env={"CLAUDE_PROJECT_DIR": str(repo.root)}).denied
    assert (
        "line 1 of src/a.py" in agent.write(".claude/worktrees/w/src/a.py", "float(price)").denied
    )
    assert len(log(repo)) == 6  # worktrees share the log
    (repo / ".claude/worktrees/w/rules/work.yaml").unlink()
    assert (
        not agent.bash(FORCE, cwd=str(repo / ".claude/worktrees/w")).denied
        and agent.bash(FORCE).denied
    )
    assert (
        agent.bash("cat .env", cwd=str(tmp_path)).denied
        and agent.bash("ls", cwd=str(tmp_path)).text == ""
    )


def test_nested_layout(repo):
    repo.adopt("--nested").write({f".scarlog/{name}": text for name, text in RULES.items()})
    assert Agent(repo).bash(FORCE).denied
    assert (
        Agent(repo.write({".scarlog/hooks/policy.yaml": "enforce: off\n"})).bash(FORCE).text == ""
    )


def test_a_library_rule_brings_its_enforce(adopted):
    rule = {**NO_FORCE, "enforce": [{"command": "--force", "blocks": ["git push -f"]}]}
    adopted.write(
        {"rules/library/git.yaml": area(rule), "rules/work.yaml": "rules:\n- use: no-force-push\n"}
    )
    assert "because commits were lost" in Agent(adopted).bash(FORCE).denied
    assert "enforce-example rules/library/git.yaml:7" in adopted.found()
    assert (
        Agent(adopted.replace("rules/library/git.yaml", "--force", "--farce")).bash(FORCE).text
        == ""
    )


def test_the_switch(agent):
    assert agent.bash(FORCE, env={"SCARLOG_HOOKS": "off"}).text == ""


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


def test_damage_in_the_middle_of_a_file(agent):
    agent.bash("pwd")
    for name in ("state.db", "rules.bundle"):
        data = (agent.repo / ".git/scarlog" / name).read_bytes()
        agent.repo.write({f".git/scarlog/{name}": data[:4096] + b"\xff" * (len(data) - 4096)})
    reply = agent.bash(FORCE)
    assert reply.denied and "damaged" in reply.message and agent.bash("ls").text == ""


def test_state_that_cannot_be_opened(agent, tmp_path):
    (agent.repo / ".git/scarlog/state.db").mkdir(parents=True)
    agent.repo.env["TMPDIR"] = str(tmp_path)
    assert "local state" in agent.bash("ls").message
    assert agent.bash("ls").text == "" and agent.bash(FORCE).denied


def test_a_slow_regex_costs_only_its_own_rule(agent):
    slow = [{**NO_FORCE, "id": f"a{n}", "enforce": [{"command": "(a+)+$"}]} for n in range(40)]
    agent.repo.write({"rules/a.yaml": area(slow[0])})
    command = f"run {'a' * 60}!; {FORCE}"
    reply = agent.bash(command)
    assert "`a0` was not enforced" in reply.message and "no-force-push" in reply.denied
    agent.repo.write({"rules/a.yaml": area(*slow), "hooks/policy.yaml": "deadline: 1\n"})
    reply = agent.bash(command)
    assert "ran out of time" in reply.message and not reply.denied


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


@settings(max_examples=500, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *" \n'\"`\\$(){}<>|&;#=-*2a\0",
                "<<",
                "$(",
                "sh ",
                "-c ",
                "env ",
                "cat ",
                "git ",
                "cd ",
            ]
        )
    )
)
def test_any_text_parses_as_shell(pieces):
    commands = parse("".join(pieces), "/")
    assert not forbids_command(r"push\|", commands)
    for command in shown_commands(commands):
        assert all(
            isinstance(word, str)
            for word in [*files_shown(command), *command.targets, secret_shown(command) or ""]
        )


def test_deep_nesting_parses():
    assert forbids_command("^ls", parse("$(" * 5000 + ")" * 5000 + "\nls"))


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
            agent.read(".env")
            assert "Read .env" in child.stdout.readline()
        finally:
            os.kill(child.pid, 15)
    assert [record["action"] for record in log(repo, "--all")] == ["blocked", "allowed", "blocked"]
    let_time_pass(repo, 3 * 24 * 60)
    agent.send("SessionStart.startup")
    assert [record["action"] for record in log(repo, "--all")] == ["blocked", "blocked", "started"]
