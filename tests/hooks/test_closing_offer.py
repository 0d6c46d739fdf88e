"""What is worth keeping is offered to the person once, and holds the agent up never."""

import pytest

from tests.support.lessons import Worker, inbox
from tests.support.scratch import entry

ERROR = "KeyError: 'tax_rate'"


@pytest.fixture
def agent(adopted):
    adopted.write({"hooks/policy.yaml": "stop: {uncommitted: false}\n"})
    return Worker(adopted)


def test_it_is_one_line_for_the_person_alone_and_comes_once(agent):
    agent.prompt("No, use pnpm")
    agent.prompt("No, use tabs " + "everywhere " * 50)
    agent.fixes(ERROR, looks=2)
    assert agent.send("Stop", background_tasks=[{"id": "1"}]).text == ""
    reply = agent.send("Stop")
    assert list(reply.data) == ["systemMessage"]
    assert f'the fix of "{ERROR}" ({inbox(agent.repo)[0]["id"]})' in reply.message
    assert "1 more" in reply.message and len(reply.message) < 260 and "\n" not in reply.message
    agent.prompt("No, use Postgres")
    assert agent.send("Stop").text == ""
    assert agent.send("Stop", session_id="second").text == ""


def test_nothing_is_offered_that_is_not_worth_keeping(agent):
    agent.prompt("No, that's wrong")
    agent.fixes(ERROR)  # in one step
    agent.fails("make", "ValueError: okapi is not fixed")
    assert len(inbox(agent.repo)) == 3 and agent.send("Stop").text == ""


def test_nothing_is_offered_that_is_saved_or_dismissed(agent):
    agent.prompt("No, use pnpm")
    agent.ran("scarlog learn add user-correction --corrected 'use pnpm'")
    agent.prompt("No, use tabs")
    agent.repo.scarlog("inbox", "dismiss", inbox(agent.repo)[0]["id"])
    agent.fixes(ERROR, looks=2)
    agent.repo.write({"defects/a.yaml": entry(trigger="KeyError tax_rate")})
    assert agent.send("Stop").text == ""


def test_it_waits_for_the_stop_after_a_reminder(agent):
    agent.repo.write({"hooks/policy.yaml": ""})
    agent.prompt("No, use pnpm")
    first = agent.send("Stop")
    assert first.blocked and not first.message
    assert "use pnpm" in agent.send("Stop", stop_hook_active=True).message


@pytest.mark.parametrize(
    "files",
    [{"hooks/policy.yaml": "stop: off"}, {"lint/scarlog.yaml": "lessons: {max_suggestions: 0}"}],
)
def test_it_can_be_switched_off(agent, files):
    agent.repo.write(files)
    agent.prompt("No, use pnpm")
    assert agent.send("Stop").text == ""
