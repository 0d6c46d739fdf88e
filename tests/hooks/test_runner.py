"""Running the handlers: bundles, faults, the switch and the deadline."""

from importlib import import_module

import pytest

from scarlog.agents.claude.wiring import WIRING
from scarlog.hook_main import HANDLERS
from scarlog.local.policy import DEFAULTS
from scarlog.store.records.policy import read_policy
from tests.support.hook_events import (
    NO_FORCE,
    PAYLOADS,
    RULES,
    Agent,
    log,
)
from tests.support.scratch import ROOT, Scratch, area

FORCE = "git push --force"


@pytest.fixture
def agent(adopted):
    return Agent(adopted.write(RULES))


def test_what_is_stated_twice_agrees():
    assert {key.split()[0] for key in HANDLERS} == {*WIRING.events, "Doctor"}
    starter = (ROOT / "src/scarlog/store/records/starter_policy.yaml").read_text()
    first_paragraph = starter.partition("\n\n")[0]
    uncommented = first_paragraph.partition("\n")[2].replace("\n# ", "\n")
    faults = []
    assert read_policy("p", uncommented, faults).settings == DEFAULTS
    assert faults == []
    assert (ROOT / "hooks/run").read_bytes() == (ROOT / "src/scarlog/setup/files/run").read_bytes()


def test_every_recorded_event_passes_in_silence_and_changes_no_file(adopted):
    # The digest would report the recorded failures.
    adopted.write({"hooks/policy.yaml": "recall: {digest: false}\n"}).commit()
    before = adopted.files()
    replies = {
        path.stem: Agent(adopted).send(path.stem).text for path in sorted(PAYLOADS.iterdir())
    }
    assert {name: text for name, text in replies.items() if text} == {}
    assert adopted.files() == before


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
    assert not agent.bash(FORCE, cwd=str(repo / ".claude/worktrees/w")).denied
    assert agent.bash(FORCE).denied
    (tmp_path / ".env").write_text("PIN=hunter-two\n")
    assert agent.bash("cat .env", cwd=str(tmp_path)).denied
    assert agent.bash("ls", cwd=str(tmp_path)).text == ""


def test_nested_layout(repo):
    repo.adopt("--nested").write({f".scarlog/{name}": text for name, text in RULES.items()})
    assert Agent(repo).bash(FORCE).denied
    repo.write({".scarlog/hooks/policy.yaml": "enforce: off\n"})
    assert Agent(repo).bash(FORCE).text == ""


def test_a_library_rule_brings_its_enforce(adopted):
    rule = {**NO_FORCE, "enforce": [{"command": "--force", "blocks": ["git push -f"]}]}
    adopted.write(
        {"rules/library/git.yaml": area(rule), "rules/work.yaml": "rules:\n- use: no-force-push\n"}
    )
    assert "because commits were lost" in Agent(adopted).bash(FORCE).denied
    assert "enforce-example rules/library/git.yaml:7" in adopted.found()
    adopted.replace("rules/library/git.yaml", "--force", "--farce")
    assert Agent(adopted).bash(FORCE).text == ""


def test_the_switch(agent):
    assert agent.bash(FORCE, env={"SCARLOG_HOOKS": "off"}).text == ""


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


def test_every_handler_in_the_table_exists():
    """They are named by strings, which no type checker follows."""
    for names in HANDLERS.values():
        for name in names:
            module, _, function = name.partition(":")
            assert callable(getattr(import_module(f"scarlog.hooks.{module}"), function))
