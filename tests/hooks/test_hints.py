"""Context injection, the Stop checks, routing, and importing TOML context files."""

import json
import time

import pytest

from scarlog.hooks.routing import effort_of
from scarlog.matching.tags import phrase_of
from tests.support.hook_events import NO_FORCE, Agent, let_time_pass, stored, token
from tests.support.scratch import SENTENCE, area, entry

DAYS = 24 * 60
TOML = '''\
[rule_001]
title = "Deploys"
tags = ["deploy", "ship it"]
content = """
Run smoke: #1.

  - then tag
"""
'''


def tagged(repo, **changes):
    return Agent(
        repo.write({"rules/billing.yaml": area({"tags": ["money"], **changes}, paths=["src/**"])})
    )


@pytest.mark.parametrize(
    ("tag", "yes", "no"),
    [
        ("price", "The PRICE's wrong", "priceless price_list"),
        ("good morning", "Good  morning!", "good, this morning"),
        ("c++", "é in C++.", "in C"),
        ("цена", "Какая ЦЕНА?", "ценам"),
        ("straße", "STRASSE", "Hauptstraße"),
        ("café", "cafe\u0301", "cafés"),
        ("कर", "यह कर है", "करें"),
        ("請求", "この請求を直す", "申請を求める"),
        ("テスト", "テストを書く", "コンテスト"),
        ("api", "このAPIを", "この rapid"),
        ("결제", "결제를 고쳐", "미결제"),
        ("سعر", "ما سعر هذا", "أسعار"),
    ],
)
def test_whole_words_in_any_script(tag, yes, no):
    assert phrase_of(tag) in phrase_of(yes) and phrase_of(tag) not in phrase_of(no)


def test_a_rule_is_sent_once_in_thirty_minutes_or_after_compaction(adopted):
    agent = tagged(adopted)
    assert agent.prompt("moneybox").text == agent.prompt("<task-notification>money").text == ""
    assert SENTENCE in agent.prompt("Money!").context
    let_time_pass(adopted, 29)
    assert agent.prompt("money").text == "" and agent.prompt("money", session_id="other").context
    let_time_pass(adopted, 2)
    assert agent.prompt("money").context
    for name, again in (
        ("SessionStart.resume", False),
        ("SessionStart.compact", True),
        ("PostCompact", True),
    ):
        agent.send(name)
        assert bool(agent.prompt("money").context) == again


@pytest.mark.parametrize(
    ("rank", "sent"), [("best", [1, 0, 0]), ("normal", [0, 1, 0]), ("worst", [0, 0, 1])]
)
def test_fixed_rank(adopted, rank, sent):
    agent = tagged(adopted, rank=rank)
    for session in "ab":
        replies = [agent.prompt("money, money", session_id=session) for _ in range(3)]
        assert [bool(reply.context) for reply in replies] == sent
        let_time_pass(adopted, 100 * DAYS)


def test_rank_falls_with_disuse_and_returns_with_use(adopted):
    agent = tagged(adopted)
    for session, (days, position) in enumerate([(0, 0), (29, 0), (31, 1), (61, 2), (1, 0)]):
        if days:
            let_time_pass(adopted, days * DAYS)
        replies = [agent.prompt("money", session_id=str(session)) for _ in range(3)]
        assert [bool(reply.context) for reply in replies].index(True) == position


def test_a_tag_that_never_matched_falls_too_and_a_new_one_starts_at_best(adopted):
    agent = tagged(adopted)
    agent.send("SessionStart.startup")
    let_time_pass(adopted, 40 * DAYS)
    adopted.write({"rules/work.yaml": area({**NO_FORCE, "tags": ["push"]}, paths=["tests/**"])})
    agent.send("SessionStart.startup")
    first, second = agent.prompt("push money").context, agent.prompt("push money").context
    assert "commits were lost" in first and SENTENCE not in first and SENTENCE in second


def test_what_is_loaded_is_skipped(adopted):
    agent = tagged(adopted)
    adopted.write(
        {"rules/work.yaml": area({**NO_FORCE, "never": "push <b> to @main", "tags": ["push"]})}
    )
    assert agent.prompt("push", session_id="before rendering").context
    adopted.scarlog("render")
    agent.send(
        "InstructionsLoaded.path_glob_match", file_path=str(adopted / ".claude/rules/billing.md")
    )
    assert agent.prompt("push money").text == ""
    agent.send("SessionStart.compact")
    _heading, rule = agent.prompt("push money").context.split("\n")
    assert rule.startswith("- Never store")


def test_the_cap_keeps_rules_whole_and_the_rest_for_later(adopted):
    rules = [{"id": f"r{n}", "because": f"{n} " + "😀" * 400, "tags": ["money"]} for n in range(15)]
    agent = Agent(adopted.write({"rules/billing.yaml": area(*rules, paths=["src/**"])}))
    contexts = [agent.prompt("money").context for _ in range(4)]
    assert all(len(text.encode("utf-16-le")) <= 12000 for text in contexts)
    assert "see rules/billing.yaml" in contexts[0]
    assert [text.count("😀" * 400) for text in contexts] == [6, 6, 3, 0]


def test_triggers_follow_their_files(adopted):
    adopted.write(
        {
            "hooks/policy.yaml": "triggers:\n- tags: good morning\n  file: docs/list.md\n",
            "docs/list.md": "One",
        }
    )
    agent = Agent(adopted)
    assert "## docs/list.md\nOne" in agent.prompt("Good morning").context
    adopted.write({"docs/list.md": f"Two {token()}"})
    assert "Two [REDACTED" in agent.prompt("Good morning").context
    assert token().encode() not in stored(adopted)


@pytest.mark.parametrize("file", ["../outside", ".env", "link", "missing.md"])
def test_a_trigger_reads_no_forbidden_file(adopted, file):
    adopted.write(
        {
            "hooks/policy.yaml": f"triggers: [{{tags: hi, file: {file}}}]",
            ".env": "A",
            "../outside": "A",
        }
    )
    (adopted / "link").symlink_to(".env")
    reply = Agent(adopted).prompt("hi")
    assert not reply.context and f"cannot use {file}" in reply.message


def test_subagents_get_what_the_parent_got_and_what_their_prompt_names(adopted):
    agent = tagged(adopted)
    adopted.write({"rules/work.yaml": area({**NO_FORCE, "tags": ["calc"]}, paths=["tests/**"])})
    assert agent.send("SubagentStart").text == ""
    agent.prompt("money")
    assert agent.send("PreToolUse.Agent").text == ""
    context = agent.send("SubagentStart").context
    assert SENTENCE in context and "commits were lost" in context


def test_defects_come_up_with_their_file(adopted):
    agent = Agent(adopted)
    assert agent.opened("src/total.py").text == ""
    adopted.write(
        {f"defects/d{n}.yaml": entry(date=f"2026-01-0{n}", cause=f"cause {n}") for n in range(1, 6)}
    )
    context = agent.opened("src/total.py").context
    assert "5 defects" in context
    assert [n for n in range(1, 6) if f"cause {n}" in context] == [3, 4, 5]
    assert agent.opened("src/total.py").text == agent.opened("tests/test_total.py").text == ""
    adopted.replace("defects/d1.yaml", "src/total.py:1", "[a.py, calc.py::add]")
    assert "cause 1" in agent.send("PostToolUse.Edit").context
    adopted.new("--beside", where="tests/test_total.py:2", cause="a wrong name")
    reply = agent.send("PostToolUse.Bash", tool_input={"command": "cd tests; cat test_total.py"})
    assert "a wrong name" in reply.context


def test_stop_says_each_thing_once(adopted, tmp_path):
    agent = Agent(adopted)
    assert agent.send("Stop").text == ""  # with no remote, nothing is unpushed
    adopted.git("clone", "-q", "--bare", ".", tmp_path / "origin")
    adopted.git("remote", "add", "-f", "origin", tmp_path / "origin")
    adopted.append("src/total.py", "x = 1\n")
    assert agent.send("Stop.active").text == ""
    assert agent.send("Stop", background_tasks=[{"id": "a"}]).text == ""
    agent.fields["last_assistant_message"] = "Done."
    assert "uncommitted work in src/total.py" in agent.send("Stop").blocked
    assert agent.send("Stop").text == ""
    adopted.commit("Fix the total", "--no-verify")
    reason = agent.send("Stop").blocked
    assert "1 unpushed commit" in reason and '("Fix the total") has no defect entry' in reason
    assert agent.send("Stop").text == ""
    adopted.new()
    assert "no defect entry" not in agent.send("Stop", session_id="second").blocked


def test_a_fix_is_noticed_with_no_remote_and_a_reason_excuses_it(adopted):
    agent = Agent(adopted)
    adopted.append("src/total.py", "x = 1\n").commit("Fix a name\n\nNo-Defect: only a rename")
    assert agent.send("Stop").text == ""
    adopted.append("src/total.py", "y = 1\n").commit("Fix the total", "--no-verify")
    assert "no defect entry" in agent.send("Stop").blocked


def test_a_conversation_is_not_held_up_for_what_others_changed(adopted):
    agent = Agent(adopted.write({"earlier": ""}))
    time.sleep(0.1)
    agent.send("SessionStart.startup")
    agent.send("PostToolUse.Bash", tool_input={"command": "git status && cat earlier"})
    adopted.write({"meanwhile": ""})
    assert agent.send("Stop").text == ""
    (adopted / "meanwhile").unlink()
    agent.send("PostToolUse.Bash", tool_input={"command": "pytest"})
    assert agent.send("Stop").text == ""
    adopted.write({"docs/new.md": ""})
    assert "uncommitted work in docs/new.md." in agent.send("Stop").blocked


def test_without_a_person_the_reminder_does_not_replace_the_answer(adopted):
    reply = Agent(adopted.write({"new": ""})).send(
        "Stop", env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}
    )
    assert list(reply.data) == ["systemMessage"] and "uncommitted work in new" in reply.message


def test_routing(adopted, tmp_path):
    agent = Agent(adopted)
    assert agent.send("PreToolUse.Agent").text == agent.prompt("fix a typo").text == ""
    adopted.write({"hooks/policy.yaml": "routing: {enabled: true, model: haiku}\n"})
    given = {"prompt": "Look", "subagent_type": "reviewer"}
    assert agent.send("PreToolUse.Agent", tool_input=given).own["updatedInput"] == {
        **given,
        "model": "haiku",
    }
    for fields in ({"model": "opus"}, {"subagent_type": "Explore"}, {"subagent_type": "plugin:x"}):
        assert agent.send("PreToolUse.Agent", tool_input={**given, **fields}).text == ""
    adopted.write(
        {"../mine/agents/deep/x.md": "---\r\nname: 'reviewer'\r\nmodel: inherit # as is\r\n---\r\n"}
    )
    assert (
        agent.send("PreToolUse.Agent", env={"CLAUDE_CONFIG_DIR": str(tmp_path / "mine")}).text == ""
    )
    assert "low effort" in agent.prompt("fix a typo").context
    assert effort_of("Add a --json flag") == "medium"
    assert effort_of("Find the root cause") == "high"
    assert effort_of("word " * 300) == "high"


@pytest.mark.parametrize(
    "policy",
    [
        None,
        "# mine\nloop: off",
        "triggers: []\r\nloop: off\r\n",
        "triggers:\n- id: rule_001\n  tags: a\n  text: |\n    b\nloop: off\n",
    ],
)
def test_import_adds_triggers_once_and_keeps_the_policy(adopted, policy):
    adopted.write({"../context.toml": TOML + "[rule_002]\ntags = []\n"})
    if policy:
        adopted.write({"hooks/policy.yaml": policy})
    done = json.loads(adopted.scarlog("import", "../context.toml", "--format=json").stdout)
    assert done["imported"] == done["written"] == ["hooks/policy.yaml"]
    assert [(left["line"], left["reason"][:16]) for left in done["left"]] == [
        (TOML.count("\n") + 1, "[rule_002] needs")
    ]
    reply = Agent(adopted).prompt("Ship it")
    assert "## Deploys\nRun smoke: #1.\n\n  - then tag" in reply.context and not reply.message
    text = adopted.read("hooks/policy.yaml")
    assert all(line.replace(" []", "") in text for line in (policy or "").splitlines())
    assert "Nothing to import" in adopted.scarlog("import", "../context.toml").stdout
    assert adopted.read("hooks/policy.yaml") == text


@pytest.mark.parametrize(
    ("text", "words"), [("[a\n", "not valid TOML"), ("[project]\nname = 'a'\n", "no table with")]
)
def test_import_refuses_other_files(adopted, text, words):
    assert words in adopted.write({"a.toml": text}).scarlog("import", "a.toml", code=2).stderr
    assert not (adopted / "hooks").exists()
