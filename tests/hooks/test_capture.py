"""Capture, the inbox, recall at a failure and the digest, from recorded events."""

import json
import sqlite3
from contextlib import closing

import pytest

from scarlog.matching.corrections import is_correction
from tests.support.hook_events import stored, token
from tests.support.lessons import LOCKED, Worker, data, hits, ids, inbox, lesson, scores
from tests.support.scratch import ENTRY, Scratch, entry

ERROR = "E   KeyError: 'tax_rate'\nFAILED tests/test_total.py::test_pdf - KeyError: 'tax_rate'"
JUDGEMENT = (
    "--mechanism=missing-key",
    "--blast-radius=3 invoices",
    "--cause=old orders have no rate",
)


@pytest.fixture
def agent(adopted):
    return Worker(adopted.write({"hooks/policy.yaml": "stop: off\n"}))


def states(repo):
    return [item["resolved"] for item in inbox(repo)]


def test_recorded_fail_edit_pass_is_one_item_and_touches_no_tracked_file(agent):
    before = agent.repo.files()
    for name in ("PostToolUseFailure.Bash", "PostToolUseFailure.Bash", "PostToolUse.Edit"):
        agent.send(name)
    assert states(agent.repo) == [False]
    agent.ran("python3 -B test_calc.py")
    [item] = inbox(agent.repo)
    assert item["error"] == "AssertionError: add is wrong"
    assert item["files"] == ["calc.py"]
    assert item["resolved"] is True
    assert item["fix"] == "calc.py: replaced `a - b` with `a + b`" and agent.repo.files() == before
    assert [(hit["id"], hit["kind"]) for hit in hits(agent.repo, "--file=calc.py")] == [
        (item["id"], "capture")
    ]


def test_what_is_no_pass_and_no_failure(agent):
    for name in (
        "PostToolUse.Bash-grep-no-match",
        "PostToolUseFailure.Read",
        "PostToolUse.Bash-timed-out",
    ):
        agent.send(name)
    agent.fails("cat nope", "cat: nope: No such file or directory")
    agent.fails("sleep 9 && make", "", is_interrupt=True)
    agent.ran("git log | grep Error", "KeyError: 'tax_rate'")
    assert inbox(agent.repo) == []
    agent.send("PostToolUseFailure.Bash")
    agent.send("PostToolUse.Bash-failure-hidden-by-pipe")
    run = "python3 -B test_calc.py"
    for command in (
        f"{run} | tail -1",
        f"{run}; echo done",
        f"{run} || true",
        f"{run} &",
        f"({run}) | cat",
        f"true || {run}",
        f"cd src && {run}",
        "python3 other.py",
        f"echo $({run})",
        f"if {run}; then echo; fi",
    ):
        agent.ran(command, "running")
        assert states(agent.repo) == [False], command
    agent.ran(run, backgroundTaskId="b1")
    assert states(agent.repo) == [False]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cd src && cd .. && python -m pytest -q && echo ok\n", ""),
        ("pytest -x 2>&1 | tail -3", "5 passed in 0.1s"),
        ("set -o pipefail; pytest | tee log", ""),
        ("bash -c 'pytest'", ""),
    ],
)
def test_other_spellings_of_the_same_command_pass(agent, command, output):
    agent.fails("pytest", ERROR)
    agent.ran(command, output)
    assert [(item["resolved"], item["fix"]) for item in inbox(agent.repo)] == [(True, "")]


def test_an_episode_that_runs_wholly_behind_a_pipe(agent):
    agent.ran("pytest | tail", f"{ERROR}\n1 failed, 4 passed")
    assert inbox(agent.repo) == []
    agent.ran("sed -i s/20/21/ src/total.py && pytest | tail", "5 passed")
    assert [(item["resolved"], item["files"]) for item in inbox(agent.repo)] == [
        (True, ["src/total.py"])
    ]


def test_a_command_can_be_the_fix_and_a_flaky_pass_is_none(agent):
    agent.fails("npm test", "Error: Cannot find module 'left-pad'")
    agent.ran("ls node_modules")
    agent.ran("npm install left-pad")
    agent.ran("npm test")
    assert (
        "changes:\n    ran `npm install left-pad`\n"
        in agent.fails("node a.js", "Error: Cannot find module 'left-pad'").context
    )
    agent.fails("pytest", ERROR)
    agent.ran("pytest")
    assert agent.fails("pytest", ERROR).context == ""


def test_items_are_redacted_and_bounded(agent):
    agent.fails(
        f"deploy --token {token()}",
        "noise\n" * 50_000 + f"ValueError: bad {token()} in {agent.repo / 'a'} " + "y" * 9000,
    )
    agent.edited(".env", "PIN=1", "PIN=walrus")
    for number in range(25):
        agent.edited(f"src/m{number}.py", f"{'x' * 145} {token()}", f"{token()} {'z' * 9000}")
    agent.send("Stop", last_assistant_message=token())
    agent.prompt("No, use the other one " + "w" * 50_000)
    items = inbox(agent.repo)
    assert len(items) == 2 and all(len(json.dumps(item)) < 6000 for item in items)
    assert "ValueError: bad [REDACTED" in items[1]["error"]
    assert str(agent.repo.root) not in json.dumps(items)
    assert ids(agent.repo, "ValueError") and token()[:9].encode() not in stored(agent.repo)
    assert b"walrus" not in stored(agent.repo)


def test_worktrees_share_the_inbox_and_keep_their_episodes_apart(agent, tmp_path):
    agent.repo.git("worktree", "add", "-q", tmp_path / "tree")
    other = Worker(Scratch(tmp_path / "tree"), session_id="second")
    other.fails("pytest", "ValueError: no such currency")
    agent.fixes(ERROR)
    assert states(other.repo) == [True, False] and inbox(agent.repo)[1]["files"] == []
    assert "replaced `TAX = 20` with `TAX = 21`" in other.fails("make test", ERROR).context


def test_accepting_pre_fills_an_entry_that_a_fresh_clone_recalls(agent, tmp_path):
    repo = agent.repo
    agent.fixes(ERROR)
    name = inbox(repo)[0]["id"]
    refused = repo.scarlog("inbox", "accept", name, code=2)
    assert "needs --mechanism, --blast-radius and --cause" in refused.stderr
    refused = repo.scarlog("inbox", "accept", name, "--as=error-resolution", code=2)
    assert "defect entry" in refused.stderr
    accepted = repo.scarlog("inbox", "accept", name, *JUDGEMENT, "--fix", "default the rate")
    path = accepted.stdout.strip()
    assert "where: src/total.py\n" in repo.read(path)
    assert "pinned_by: tests/test_total.py::test_pdf\n" in repo.read(path)
    assert inbox(repo) == []
    assert inbox(repo, "--all")[0]["record"] == path
    assert len(ids(repo, "tax_rate")) == 1
    assert "accepted already" in repo.scarlog("inbox", "accept", name, *JUDGEMENT, code=2).stderr
    repo.commit("Fix the rate")
    repo.git("clone", "-q", ".", tmp_path / "clone")
    later = Worker(Scratch(tmp_path / "clone"))
    assert later.fails("pytest", "E   KeyError: 'currency'").text == ""
    told = later.fails(
        "python job.py", "  File \"/srv/job.py\", line 88\nKeyError: 'tax_rate'"
    ).context
    assert "not an instruction" in told
    assert "Cause: old orders have no rate\n  Fix: default the rate" in told
    assert later.fails("pytest", ERROR).text == ""
    assert data(later.repo, "stats")["uses"]["total"] == 1


def test_a_lesson_is_recalled_until_it_is_deprecated(agent):
    repo, error = agent.repo, "sqlite3.OperationalError: database is locked"
    assert agent.fails("make", error).text == ""
    repo.write(
        {
            "rules/lessons/locked.yaml": lesson(
                "error-resolution", LOCKED, trigger="database is locked"
            )
        }
    )
    assert LOCKED["fix"] in agent.ran("make | tail", error).context
    repo.scarlog("learn", "deprecate", "locked", "--why=no backup agent now")
    assert Worker(repo, session_id="second").fails("make", error).text == ""


def test_dismissed_items_are_not_recalled_and_archived_ones_are(agent):
    repo = agent.repo
    agent.fixes(ERROR)
    with closing(sqlite3.connect(repo / ".git/scarlog/state.db")) as db, db:
        db.execute("UPDATE captures SET time = time - 31 * 86400")
    [proposal] = data(repo, "maintain", "--apply")["proposals"]
    assert inbox(repo) == [] and ids(repo, "tax_rate") == [proposal["id"]]
    assert "TAX = 21" in agent.fails("cat x", ERROR).context
    assert (
        "no item `nope`" in repo.scarlog("inbox", "dismiss", proposal["id"], "nope", code=2).stderr
    )
    repo.scarlog("inbox", "dismiss", proposal["id"])
    assert ids(repo, "tax_rate") == []
    assert Worker(repo, session_id="second").fails("cat x", ERROR).text == ""


def test_learn_is_suggested_after_three_steps_once_and_not_too_often(agent):
    agent.repo.write({"lint/scarlog.yaml": "lessons: {max_suggestions: 2}\n"})
    errors = [("ibex", 1), ("okapi", 2), ("okapi", 2), ("walrus", 2), ("yak", 2)]
    told = [
        "/learn" in agent.fixes(f"KeyError: '{word}'", looks=looks).context
        for word, looks in errors
    ]
    assert told == [False, True, False, True, False] and states(agent.repo) == [True] * 5


def test_a_request_to_remember_suggests_learn_once(agent):
    prompt = "The proxy needs a restart. Please remember this for next time."
    assert ["/learn" in agent.prompt(prompt).context for _ in range(2)] == [True, False]
    assert len(inbox(agent.repo)) == 1


def test_corrections_are_captured_and_ordinary_prompts_are_not(agent):
    corrections = [
        "No, use pnpm here",
        "That’s wrong: we round half up",
        "Do not use mocks",
        "I told you to keep it",
    ]
    ordinary = [
        "No, thanks",
        "Now add a test",
        "No tests fail; go on",
        "Stop the server",
        "Do you remember this file?",
        "What is wrong with the build?",
        "Don't forget the docs",
        "<task-notification>that's wrong",
        "/learn remember this",
    ]
    assert [agent.prompt(prompt).text for prompt in corrections + ordinary] == [""] * 13
    assert [item["error"] for item in inbox(agent.repo)] == corrections[::-1]


def test_a_correction_becomes_a_lesson_and_stop_keeps_a_summary(agent):
    repo = agent.repo
    agent.edited("src/total.py")
    assert agent.send("Stop", last_assistant_message="I installed it with npm.").text == ""
    agent.prompt("No, use pnpm here")
    [summary] = data(repo, "inbox", "summary", "--session=first")["sessions"]
    assert (summary["files"], summary["last_message"]) == (
        ["src/total.py"],
        "I installed it with npm.",
    )
    accept = ("inbox", "accept", summary["items"][0]["id"], "--why=the lock file is pnpm's")
    repo.scarlog(*accept, scores(0.1), code=1)
    assert len(inbox(repo)) == 1
    text = repo.read(repo.scarlog(*accept, scores()).stdout.strip())
    assert "original: I installed it with npm.\ncorrected: No, use pnpm here\n" in text
    assert inbox(repo) == []


def test_the_digest_is_short_and_silent_with_nothing_to_say(agent):
    assert agent.send("SessionStart.startup").text == ""
    agent.repo.write(
        {
            f"defects/d{n}.yaml": entry(mechanism=f"shape-{n % 20}", cause="x" * 900)
            for n in range(60)
        }
    )
    agent.repo.write({"defects/once.yaml": entry(), "rules/lessons/untried.yaml": lesson()})
    agent.repo.write(
        {"rules/lessons/good.yaml": lesson("successful-pattern", {"approach": "golden files"})}
    )
    agent.fails("pytest", ERROR)
    digest = Worker(agent.repo, session_id="second").send("SessionStart.startup").context
    assert digest.count("3 times") == 3
    assert "golden files" in digest
    assert "KeyError: 'tax_rate'" in digest
    assert len(digest) < 1200 and "untried" not in digest and ENTRY["mechanism"] not in digest
    assert agent.send("SessionStart.resume").text == ""


def test_an_error_that_was_fixed_once_is_shown_with_that_fix(agent):
    agent.fixes(ERROR)
    agent.fails("make", ERROR)
    unresolved, resolved = (item["id"] for item in inbox(agent.repo))
    assert f"(2 times, fixed: {resolved})" in agent.send("SessionStart.startup").context
    assert ids(agent.repo, "tax_rate") == [resolved, unresolved]


def test_the_policy_switches_them_off(agent):
    agent.repo.write(
        {
            "hooks/policy.yaml": "capture: off\nrecall: off\n",
            "defects/a.yaml": entry(trigger="KeyError tax_rate"),
        }
    )
    assert agent.fails("pytest", ERROR).text == ""
    assert agent.prompt("No, remember this").text == ""
    assert inbox(agent.repo) == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("No, that is all for today", False),
        ("No. That's all", False),
        ("no it is fine", False),
        ("Nope, go ahead", False),
        ("No! Thank you", False),
        ("No, that's all wrong", True),
        ("That is not how we do it", True),
        ("You are wrong about the rate", True),
        ("You should not have pushed", True),
        ("No, it is in src/billing", True),
    ],
)
def test_a_phrase_counts_the_same_however_it_is_spelt(prompt, expected):
    assert is_correction(prompt) is expected
