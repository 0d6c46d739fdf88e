"""At Stop, a fix that is not committed yet is noticed while the agent still knows its cause."""

import pytest

from tests.support.hook_events import Agent

NOTICED = "The uncommitted change to src/total.py looks like a fix"


@pytest.fixture
def agent(adopted):
    adopted.append("src/total.py", "x = 1\n")
    return Agent(adopted)


def reminder(agent, message="Done."):
    return agent.send("Stop", last_assistant_message=message).blocked


@pytest.mark.parametrize(
    "message",
    ["I fixed the rounding.", "Done. The crash is now fixed.", "**Fixed** the total: it was off."],
)
def test_the_agent_says_so(agent, message):
    assert NOTICED in reminder(agent, message)
    assert reminder(agent, message) == ""


@pytest.mark.parametrize(
    "message", ["I added a fixture.", "I fixed a typo.", "Added the export. Shall I fix it too?"]
)
def test_other_work_is_only_called_uncommitted(agent, message):
    assert "defect" not in reminder(agent, message)


@pytest.mark.parametrize(
    ("prompt", "is_noticed"),
    [("Please fix the total", True), ("Add a prefix to ids", False), ("Fix the typos", False)],
)
def test_the_user_asked_for_it(agent, prompt, is_noticed):
    agent.prompt(prompt)
    assert (NOTICED in reminder(agent)) == is_noticed


@pytest.mark.parametrize(("path", "is_noticed"), [("src/total.py", True), ("src/new.py", False)])
def test_a_test_failed_and_passed_after_an_edit_of_old_code(agent, path, is_noticed):
    run = {"command": "pytest"}
    agent.repo.write({"src/new.py": "y = 1\n"})
    agent.send("PostToolUseFailure.Bash", tool_input=run, error="AssertionError: 1999 != 2000")
    edit = {"file_path": str(agent.repo / path), "old_string": "a", "new_string": "b"}
    agent.send("PostToolUse.Edit", tool_input=edit)
    agent.send("PostToolUse.Bash", tool_input=run)
    assert ("looks like a fix" in reminder(agent)) == is_noticed


def test_an_entry_ends_it(agent):
    agent.repo.new()
    assert "defect entry" not in reminder(agent, "I fixed the rounding.")


def test_a_fix_to_tests_alone_needs_no_entry(adopted):
    adopted.append("tests/test_total.py", "x = 1\n")
    assert "defect" not in reminder(Agent(adopted), "I fixed the rounding.")
