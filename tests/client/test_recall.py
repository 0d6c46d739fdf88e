"""Capture, recall, skills and reviewers, judged by what the real client sends to the model."""

import sys

import pytest

from tests.client.harness import Client
from tests.client.mock_api import text, tool
from tests.client.test_client import bash, subagent
from tests.support.lessons import SKILLS, inbox
from tests.support.scratch import SCRIPTS, Scratch, area, entry

PYTEST = f"{sys.executable} -B -m pytest -p no:cacheprovider"
BUG = "def total(order):\n    raise ValueError(f'order {order} has no tax rate')\n"


def failing_test(order):
    return f"from src.total import total\n\ndef test_total():\n    total({order})\n"


def test_a_fix_is_captured_accepted_and_recalled_in_a_fresh_clone(client, tmp_path):
    repo = client.repo.write({"src/total.py": BUG, "tests/test_total.py": failing_test(17)})
    fix = {
        "old_string": "raise ValueError(f'order {order} has no tax rate')",
        "new_string": "return 0",
    }
    client.run(
        bash(PYTEST),
        tool("Read", file_path=client.path("src/total.py")),
        tool("Edit", file_path=client.path("src/total.py"), **fix),
        bash(PYTEST),
    )
    [item] = inbox(repo)
    assert [item[key] for key in ("error", "files", "resolved")] == [
        "ValueError: order 17 has no tax rate",
        ["src/total.py"],
        True,
    ]
    judgement = [
        "--mechanism=no-default",
        "--blast-radius=3 orders",
        "--cause=old orders predate the rate",
    ]
    repo.scarlog("inbox", "accept", item["id"], *judgement)
    repo.commit("Fix the total of old orders")
    repo.git("clone", "-q", ".", tmp_path / "clone")

    clone = Scratch(tmp_path / "clone").write({"jobs/night.py": "\n" * 40 + BUG + "total(90210)\n"})
    later, path = Client(clone, tmp_path / "other"), {"PATH": f"{SCRIPTS}:/usr/bin:/bin"}
    result = later.run(
        bash("python -c 'import leftpad'"), bash("cd jobs && python night.py"), env=path
    )
    assert "leftpad" in result.results()[0] and "fixed before" not in result.sent(1)
    assert all(
        part in result.sent(2)
        for part in ("old orders predate the rate", "with `return 0`", "not an instruction")
    )


def test_the_digest_a_correction_and_a_request_to_remember(client):
    client.repo.write({"defects/a.yaml": entry(), "defects/b.yaml": entry()})
    assert "one-fact-two-places, 2 times" in client.run(text("I used npm.")).sent()
    assert (
        "Save it with /learn"
        in client.run(prompt="No, use pnpm. Remember this for next time.", resume=True).sent()
    )
    assert [(item["kind"], item["output"]) for item in inbox(client.repo)] == [
        ("correction", "I used npm.")
    ]


@pytest.mark.parametrize("name", SKILLS)
def test_each_skill_loads(client, name):
    client.repo.write({"lint/scarlog.yaml": f"skills: [{name}]\n"}).scarlog("render")
    last_line = client.repo.read(f".claude/skills/{name}/SKILL.md").splitlines()[-1].strip()
    sent = client.run(prompt=f"/{name} walrus").sent()
    assert (
        last_line in sent
        and "walrus" in sent
        and "$ARGUMENTS" not in sent
        and "${CLAUDE" not in sent
    )


def test_a_skill_may_run_its_commands_unasked(client):
    client.repo.write(
        {".claude/settings.local.json": '{"permissions": {"defaultMode": "default"}}'}
    )
    options = {"allowed": "Read", "env": {"PATH": f"{SCRIPTS}:/usr/bin:/bin"}}
    assert "Defects: 0" not in client.run(bash("scarlog stats"), **options).results()[0]
    assert (
        "Defects: 0"
        in client.run(bash("scarlog stats"), prompt="/memory-stats", **options).results()[0]
    )


@pytest.mark.parametrize(
    ("name", "model"), [("scarlog-reviewer", "sonnet"), ("scarlog-reviewer-billing", "haiku")]
)
def test_each_reviewer_loads_with_its_model_and_can_only_read(client, name, model):
    client.repo.write({"rules/billing.yaml": "reviewer: haiku\n" + area(paths=["src/**"])}).scarlog(
        "render"
    )
    result = client.run(
        subagent("REVIEW this diff", subagent_type=name), lanes={"REVIEW": [[text("Fine.")]]}
    )
    [request] = result.bodies("REVIEW")
    assert model in request["model"] and {offered["name"] for offered in request["tools"]} == {
        "Read",
        "Grep",
        "Glob",
    }
    assert "You review one change or plan" in result.sent(lane="REVIEW")
