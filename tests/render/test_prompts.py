"""The skills and reviewer agents that `render` writes."""

import re

import pytest
from click import Context, Group

from scarlog.cli.group import scarlog
from tests.support.lessons import SKILLS
from tests.support.scratch import RULE, area

GENERAL = ".claude/agents/scarlog-reviewer.md"
BILLING = ".claude/agents/scarlog-reviewer-billing.md"


def claude_files(repo):
    return {path for path in repo.files() if path.startswith((".claude/skills", ".claude/agents"))}


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_is_short_and_names_only_commands_and_flags_that_exist(adopted_original, name):
    text = adopted_original.read(f".claude/skills/{name}/SKILL.md")
    assert text.startswith(f"---\nname: {name}\ndescription: ") and text.count("\n") < 45
    calls = re.findall(r"(?m)(?:`|^ {7})scarlog ([^`\n]+)", text)
    assert calls
    for first, *words in map(str.split, calls):
        command = scarlog.get_command(Context(scarlog), first)
        if isinstance(command, Group) and words and words[0][0] != "-":
            command = command.commands[words[0]]
        params = list(command.params)
        if command.name == "accept":  # it also takes the flags of `new`
            params += scarlog.get_command(Context(scarlog), "new").params
        flags = set()
        for param in params:
            flags.update(param.opts)
        assert {word for word in words if word.startswith("--")} <= flags


def test_an_area_that_asks_gets_a_read_only_reviewer_that_points_to_its_rules(adopted):
    adopted.write({"rules/billing.yaml": "reviewer: opus\n" + area(paths=["src/**"])})
    assert adopted.found() == ["stale-output rules/billing.yaml:1"] * 2
    adopted.scarlog("render")
    assert "\ntools: Read, Grep, Glob\nmodel: sonnet\n---\n" in adopted.read(GENERAL)
    text = adopted.read(BILLING)
    assert "\ntools: Read, Grep, Glob\nmodel: opus\n---\n" in text
    assert "`rules/billing.yaml`" in text and RULE["never"] not in text
    assert adopted.replace("rules/billing.yaml", "opus", "sonet").found() == [
        "unreadable rules/billing.yaml:1"
    ]
    adopted.replace("rules/billing.yaml", "sonet", "false").scarlog("render")
    assert BILLING not in claude_files(adopted) and adopted.found() == []


def test_hand_written_ones_of_the_same_name_are_passed_over(repo):
    own = {
        ".claude/skills/learn/SKILL.md": b"Mine\n",
        ".claude/skills/look-back/SKILL.md": b"---\nname: reflect\n---\nMine\n",
        ".claude/commands/defect.md": b"Mine\n",
        ".claude/agents/team/mine.md": b"---\nname: scarlog-reviewer\ndescription: Mine\n---\n",
    }
    repo.write(own).adopt()
    ours = {
        f".claude/skills/{name}/SKILL.md"
        for name in SKILLS
        if name not in ("learn", "reflect", "defect")
    }
    assert claude_files(repo) - own.keys() == ours and repo.found() == []
    repo.scarlog("uninstall")
    assert {path: text for path, text in repo.files().items() if path.startswith(".claude")} == own


def test_an_edit_is_refused_until_the_header_goes(adopted):
    path = ".claude/skills/learn/SKILL.md"
    assert "edited by hand" in adopted.append(path, "Mine\n").scarlog("render", code=2).stderr
    adopted.write({path: re.sub("<!--.*\n", "", adopted.read(path))}).scarlog("render")
    assert adopted.read(path).endswith("Mine\n") and adopted.found() == []


@pytest.mark.parametrize("settings", ["targets: [cursor]\n", "skills: off\nreviewer: off\n"])
def test_they_can_be_switched_off(adopted, settings):
    adopted.write({"lint/scarlog.yaml": settings}).scarlog("render")
    assert claude_files(adopted) == set()


def test_a_commit_does_not_miss_those_that_git_ignores(repo):
    repo.write({".gitignore": ".claude/\n"}).adopt()
    assert GENERAL in claude_files(repo) and repo.found() == repo.found("--staged") == []
