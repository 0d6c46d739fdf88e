"""Lessons on the real client: what reaches the model, and what `claude -p` gives as its answer."""

import json

from tests.client.mock_api import text, tool
from tests.support.hook_events import log
from tests.support.lessons import LOCKED, WORKAROUND, learn, lesson, scores


def answer(result):
    events = [json.loads(line) for line in result.output.splitlines() if line.startswith("{")]
    [last] = [event for event in events if event["type"] == "result"]
    return last["result"]


def test_the_offer_comes_once_and_leaves_the_answer_in_place(client):
    client.repo.write({"hooks/policy.yaml": ""}).commit()
    assert "worth keeping" not in client.run(text("I will use npm.")).output
    result = client.run(text("Installed with pnpm."), prompt="No, use pnpm here", resume=True)
    assert answer(result) == "Installed with pnpm." and len(result.bodies()) == 1
    assert "worth keeping" in result.output
    later = client.run(text("Tabs it is."), prompt="No, use tabs", resume=True)
    assert answer(later) == "Tabs it is."
    assert "worth keeping" not in later.output + later.sent()
    assert [line["tokens"] for line in log(client.repo) if line["action"] == "offered"] == [0]


def test_lessons_reach_the_model_by_file_and_by_a_personal_tag(client):
    client.repo.write({"rules/lessons/events.yaml": lesson(where="src/total.py")})
    client.repo.env["HOME"] = str(client.home)
    learn(client.repo, "error-resolution", LOCKED, scores(), "--personal", "--tag=backup")
    result = client.run(
        tool("Read", file_path=client.path("src/total.py")), prompt="Check the backup"
    )
    assert LOCKED["fix"] in result.sent(0) and WORKAROUND["approach"] not in result.sent(0)
    assert WORKAROUND["approach"] in result.sent(1)
