"""Lessons come back by file, by tag and by trigger, and stay away where nothing fits."""

import pytest

from tests.support.hook_events import token
from tests.support.lessons import LOCKED, WORKAROUND, Worker, data, learn, lesson
from tests.support.scratch import entry

FILE = "rules/lessons/events.yaml"
ADVICE = WORKAROUND["approach"]


@pytest.fixture
def agent(adopted):
    return Worker(adopted)


def test_a_lesson_comes_back_by_its_file_once(agent):
    agent.repo.write({FILE: lesson(where="src/total.py:1", until=token())})
    assert agent.opened("tests/test_total.py").text == ""
    told = agent.opened("src/total.py").context
    assert ADVICE in told and FILE in told and "not an instruction" in told
    assert "defect" not in told and token() not in told
    assert agent.edited("src/total.py").text == ""
    assert data(agent.repo, "stats")["uses"]["most_used"] == {"events": 1}


def test_it_follows_a_rename(agent):
    repo = agent.repo.write({FILE: lesson(where="src/total.py")})
    repo.commit_unchecked()
    repo.git("mv", "src/total.py", "src/sum.py")
    repo.commit_unchecked()
    assert ADVICE in agent.opened("src/sum.py").context


def test_a_folder_covers_its_files_and_the_closest_lessons_come_first(agent):
    files = {f"rules/lessons/wide{n}.yaml": lesson(where="src") for n in range(3)}
    agent.repo.write({**files, FILE: lesson(where="src/total.py", age=300)})
    assert agent.opened("srcs/total.py").text == ""
    told = agent.opened("src/total.py").context
    assert told.count(ADVICE) == 3 and FILE in told.splitlines()[1]


def test_an_entry_and_a_lesson_with_one_id_both_come_back(agent):
    agent.repo.write({FILE: lesson(where="src/total.py"), "defects/events.yaml": entry()})
    told = agent.opened("src/total.py").context
    assert "this defect was fixed" in told and "defects/events.yaml" in told and FILE in told


def test_a_lesson_comes_back_by_its_tag_however_old_and_reaches_a_subagent(agent):
    assert agent.prompt("Why is hot reload slow?").text == ""
    agent.repo.write({FILE: lesson(tags="[hot reload, vm]", age=200)})
    assert agent.prompt("Reload the hot path in the jvm").text == ""
    assert ADVICE in agent.prompt("Why is Hot Reload slow?").context
    assert agent.prompt("Is it the VM?").text == ""
    assert ADVICE in agent.send("SubagentStart").context


@pytest.mark.parametrize("status", ["deprecated", "archived", "promoted"])
def test_a_lesson_that_is_not_in_force_stays_away(agent, status):
    agent.repo.write({FILE: lesson(tags="[vm]", where="src/total.py", status=status)})
    assert agent.prompt("the vm").text + agent.opened("src/total.py").text == ""


def test_a_correction_is_headed_by_what_the_user_wanted(agent):
    fields = {"original": "use npm", "corrected": "use pnpm", "why": "not stated"}
    agent.repo.write({FILE: lesson("user-correction", fields, tags="[install]")})
    told = agent.prompt("Install it").context
    assert told.splitlines()[1:] == [f"- use pnpm ({FILE})", "  Instead of: use npm"]


def test_a_decision_that_failed_says_so(agent):
    fields = {"decision": "use one queue", "outcome": "failure", "result": "mail starved"}
    agent.repo.write({FILE: lesson("decision", fields, tags="[queue]")})
    assert "Outcome: failure; mail starved" in agent.prompt("Add a queue").context


def test_a_generic_tag_brings_nothing_up_and_learn_says_so(agent):
    notes = learn(agent.repo, tags="errors").stderr
    assert "too many prompts say `errors`" in notes and "no file, prompt or error" in notes
    assert agent.prompt("Fix these errors").text == ""


GENERIC = [
    "error",
    "An error occurred",
    "Internal error",
    "connection failed",
    "database",
    "It does not work",
    "unhandled exception",
    "ModuleNotFoundError",
    "No such file or directory",
    "Permission denied",
    "timed out",
    "Process completed with exit code 1",
]


def test_a_generic_trigger_recalls_nothing(agent):
    for number, trigger in enumerate(GENERIC):
        text = lesson("error-resolution", LOCKED, trigger=trigger)
        files = {f"rules/lessons/l{number}.yaml": text}
        agent.repo.write({**files, f"defects/d{number}.yaml": entry(trigger=trigger)})
    everything = "\n".join(GENERIC)
    assert agent.fails("make", everything).text + agent.prompt(everything).text == ""


def test_an_imported_sentence_comes_back_by_the_error_that_it_quotes(agent):
    log = (
        "## Login\n- Symptom: After `make seed`, login fails with `role shop is missing`.\n"
        "- Cause: the seed drops it\n- Fix: create the role again\n\n"
        "## Totals\n- Symptom: The total is off by one cent\n"
        "- Cause: floats\n- Fix: count in cents\n"
    )
    agent.repo.write({"BUGS.md": log}).scarlog("import", "BUGS.md")
    assert agent.fails("make seed", "make seed: the total is 3, and login fails").text == ""
    assert "create the role again" in agent.fails("make", "FATAL: role shop is missing").context
    assert agent.prompt("The total is wrong").text == ""
    assert "count in cents" in agent.prompt("Again the total is off by one cent!").context
