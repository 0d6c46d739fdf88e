"""An imported or moved rule says what it said, to those whom it said it to."""

import json

import pytest

from tests.support.scratch import ENTRY, SENTENCE

FIELDS = "".join(
    f"**{name.replace('_', ' ').capitalize()}:** {value}\n" for name, value in ENTRY.items()
)


def imported(repo, path):
    return json.loads(repo.scarlog("import", path, "--format=json").stdout)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ('<important if="you write a migration">', "</important>"),
        ("<details><summary>Legacy</summary>", "</details>"),
    ],
)
def test_a_rule_stays_with_the_tag_that_limits_it(adopted, opening, closing):
    before = adopted.append("CLAUDE.md", f"\n{opening}\n\n- {SENTENCE}\n\n{closing}\n").files()
    (left,) = imported(adopted, "CLAUDE.md")["left"]
    assert "around it" in left["reason"] and adopted.files() == before


def test_split_does_not_take_a_section_out_of_its_tag(adopted):
    section = f"## src\n\nSee `src/total.py`. {'More. ' * 200}\n"
    text = f"# Shop\n\n<important if='you deploy'>\n\n{section}\n</important>\n"
    before = adopted.write({"CLAUDE.md": text + adopted.read("CLAUDE.md")}).files()
    adopted.scarlog("split", "--apply")
    assert adopted.files() == before


@pytest.mark.parametrize("path", ["AGENTS.md", ".github/copilot-instructions.md"])
def test_a_rule_stays_in_front_of_the_readers_of_its_file(repo, path):
    repo.write({path: f"# Shop\n\n- {SENTENCE}\n"}).adopt()
    assert len(imported(repo, path)["imported"]) == 1
    assert repo.read(path).count(SENTENCE) == 1 and repo.found() == []


def test_a_code_block_in_a_log_gives_no_fields(adopted):
    log = f"## 2026-11-03 Wrong total\n\n{FIELDS}\n```yaml\ntitle: Untitled\ntags: [draft]\n```\n"
    adopted.write({"../LOG.md": log})
    imported(adopted, "../LOG.md")
    (path,) = (adopted / "defects").glob("*.yaml")
    lines = path.read_text().splitlines()
    assert (
        "title: Wrong total" in lines
        and "tags: [draft]" not in lines
        and "Untitled" in path.read_text()
    )


def test_an_entry_that_is_all_code_is_listed_and_left(adopted):
    adopted.write({"../LOG.md": f"## Wrong total\n\n{FIELDS}\n## Another\n\n```\n{FIELDS}```\n"})
    result = imported(adopted, "../LOG.md")
    assert len(result["imported"]) == 1 and "code block" in result["left"][0]["reason"]


@pytest.mark.parametrize(
    ("globs", "expected"), [("*.py", ["a.py"]), ("**/*.py", ["a.py", "src/total.py"])]
)
def test_a_cursor_rule_keeps_its_scope(adopted, globs, expected):
    rule = f"---\nglobs: {globs}\nalwaysApply: false\n---\n- {SENTENCE}\n"
    adopted.write(
        {
            "a.py": "",
            "lint/scarlog.yaml": "targets: [claude, cursor]\n",
            ".cursor/rules/money.mdc": rule,
        }
    )
    imported(adopted, ".cursor/rules/money.mdc")
    assert f"globs: {globs}\n" in adopted.read(".cursor/rules/money.mdc")
    assert [
        name
        for name in ("a.py", "src/total.py")
        if SENTENCE in adopted.scarlog("context", name).stdout
    ] == expected


@pytest.mark.parametrize(
    ("path", "head"),
    [
        (".cursor/rules/old.md", "---\nglobs: src/**\n---\n"),
        (".github/instructions/old.instructions.md", ""),
        (".claude/skills/pay/SKILL.md", ""),
    ],
)
def test_a_file_that_does_not_load_is_not_woken(adopted, path, head):
    before = adopted.write({path: f"{head}- {SENTENCE}\n"}).files()
    assert len(imported(adopted, path.rpartition("/")[0])["left"]) == 1
    assert adopted.files() == before


def test_text_does_not_move_to_where_git_ignores_it(repo):
    text = f"# Shop\n\n## src\n\nSee `src/total.py`. {'More. ' * 200}\n"
    before = repo.write({".gitignore": ".claude/\n", "CLAUDE.md": text}).adopt().files()
    assert ".claude/rules/src.md" in repo.scarlog("split", "--apply", code=2).stderr
    assert repo.files() == before
    repo.write({".gitignore": ".claude/*\n!.claude/rules/\n"}).scarlog("split", "--apply")
    assert "More." in repo.read(".claude/rules/src.md")
