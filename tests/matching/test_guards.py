"""The hook and `check` judge a guard alike."""

import pytest

from tests.support.hook_events import FLOATS, RULES, Agent
from tests.support.scratch import area

BAD = "total = float(price)\n"
REST = "".join(f"x{number} = 1\n" for number in range(9))
FILE = "src/old.py"


@pytest.fixture
def shop(adopted):
    adopted.write({FILE: BAD + REST, **RULES}).scarlog("render")
    adopted.commit("Add rules", "--no-verify")
    return adopted


def broken_lines(repo):
    return [finding["line"] for finding in repo.findings() if finding["check"] == "rule-broken"]


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        pytest.param(FILE, REST + BAD, [], id="moved"),
        pytest.param(FILE, f"if x:\n    {BAD}{REST}", [], id="indented"),
        pytest.param(FILE, (REST + BAD).replace("\n", "\r\n"), [], id="moved, with CRLF"),
        pytest.param(FILE, BAD + REST + BAD, [11], id="copied"),
        pytest.param(FILE, REST + BAD + BAD, [11], id="moved and copied"),
        pytest.param(FILE, REST + "net = float(amount)\n", [10], id="swapped for another"),
        pytest.param("src/new.py", BAD, [1], id="copied to a new file"),
        pytest.param("src/billing/.claude/rules/notes.md", BAD, [], id="a nested rule file"),
        pytest.param("src/billing/CLAUDE.md", BAD, [], id="a nested CLAUDE.md"),
        pytest.param("src/billing/.claude/rules/run.py", BAD, [1], id="a script among rules"),
        pytest.param(
            "src/new.py",
            f"{BAD[:-1]}  # scarlog: ignore money-in-cents: the bank\n",
            [],
            id="waived",
        ),
    ],
)
def test_the_hook_and_check_agree(shop, path, text, lines):
    refusal = Agent(shop).write(path, text).denied
    assert broken_lines(shop.write({path: text})) == lines
    assert bool(refusal) == bool(lines)
    for line in lines:
        assert f"line {line} of {path}" in refusal


def test_a_line_may_be_moved_in_two_edits(shop):
    shop.write({FILE: REST})
    assert not Agent(shop).edit(FILE, "x8 = 1\n", f"x8 = 1\n{BAD}").denied
    assert Agent(shop).edit(FILE, "x8 = 1\n", f"x8 = 1\n{BAD}{BAD}").denied


@pytest.mark.parametrize(("replace_all", "is_refused"), [(False, False), (True, True)])
def test_an_edit_with_replace_all_is_judged_at_every_place(shop, replace_all, is_refused):
    shop.write({"src/a.py": "count = int(rows)\ntotal = int(price)\n"})
    edit = {
        "file_path": str(shop / "src/a.py"),
        "old_string": "int(",
        "new_string": "float(",
        "replace_all": replace_all,
    }
    refusal = Agent(shop).send("PreToolUse.Edit", tool_input=edit).denied
    assert ("line 2 of src/a.py" in refusal) == is_refused


def test_a_fact_is_filled_in_once_for_the_hook_check_and_render(adopted):
    """The first fact's value looks like a reference to the second."""
    adopted.write(
        {
            "rules/billing.yaml": area({**FLOATS, "because": "of {{ facts.a }}"}),
            "rules/facts.yaml": "a: {file: f.json, key: a}\nb: {file: f.json, key: b}\n",
            "f.json": '{"a": "{{ facts.b }}", "b": "twice"}',
        }
    ).scarlog("render")
    reason = "because of {{ facts.b }}."
    assert reason in adopted.read("CLAUDE.md")
    assert reason in Agent(adopted).write("src/a.py", BAD).denied
    [finding] = adopted.write({"src/a.py": BAD}).findings()
    assert reason in finding["message"]
