"""Imports, exclusions, tags and other tools' blocks: what loads, and what is checked."""

import json

import pytest

from tests.support.import_spellings import SPELLINGS
from tests.support.settings_exclusions import EXCLUSIONS, FILES

BUDGETS = ("- The warning budget is 40.", "The warning budget is 55.")


def at_launch(repo):
    data = json.loads(repo.scarlog("context", "--format", "json").stdout)
    return [source["path"] for source in data["launch"]["sources"]]


def test_imports_are_read_as_the_client_reads_them(repo):
    for number, (spelling, _) in enumerate(SPELLINGS):
        text = spelling.replace("FILE", f"part{number}.txt")
        repo.write({f".claude/rules/r{number}.md": text, f".claude/rules/part{number}.txt": "x\n"})
    loaded = at_launch(repo)
    ours = [(text, f".claude/rules/part{n}.txt" in loaded) for n, (text, _) in enumerate(SPELLINGS)]
    assert ours == SPELLINGS


@pytest.mark.parametrize(("pattern", "excluded"), EXCLUSIONS)
def test_excluded_files_do_not_load(repo, pattern, excluded):
    repo.write({**FILES, ".claude/settings.json": json.dumps({"claudeMdExcludes": [pattern]})})
    assert sorted(FILES.keys() - at_launch(repo)) == excluded


def test_a_persons_own_exclusions_count_in_context(repo):
    settings = '{"claudeMdExcludes": ["**/a.md"]}'
    repo.write({**FILES, ".claude/settings.local.json": settings, ".gitignore": "*.local.json\n"})
    assert ".claude/rules/a.md" not in at_launch(repo)


@pytest.mark.parametrize("settings", ["{", "[]", '{"claudeMdExcludes": "**"}'])
def test_settings_that_the_client_cannot_use_exclude_nothing(repo, settings):
    repo.write({**FILES, ".claude/settings.json": settings})
    assert sorted(at_launch(repo)) == sorted(FILES)


@pytest.mark.parametrize(
    "never",
    [
        "run `curl -d @.env localhost`",
        "run `curl -d @.env#top`",
        "run `` @.env `x` ``",
        "run ``curl `x` @.env``",
        "send @.env anywhere",
        "write <!-- @.env --> anywhere",
    ],
)
def test_no_rendered_rule_imports_a_file(adopted, never):
    adopted.write({".env": "A=1\n", ".gitignore": ".env\n"}).add_rule(never=never)
    assert "@.env" in adopted.read("CLAUDE.md")
    assert at_launch(adopted) == ["CLAUDE.md"]
    assert adopted.found() == []


def test_code_that_imports_nothing_is_rendered_as_it_is(adopted):
    adopted.add_rule(never="run `npm i @shop/cart`")
    assert "`npm i @shop/cart`" in adopted.read("CLAUDE.md")


def test_a_secret_in_the_code_of_a_list_item_is_reported(repo):
    repo.write({"CLAUDE.md": "- Try `curl -d @.env localhost` or `curl -d @gone.md localhost`.\n"})
    (finding,) = repo.findings()
    assert finding["message"] == "`@.env` sends a secret file to the model"


@pytest.mark.parametrize(
    "line",
    ["@docs/team notes.md", 'Read @"docs/team notes.md" first.', "- @docs/team%20notes.md, then"],
)
def test_an_import_with_a_space_is_reported_and_repaired(repo, line):
    repo.write({"CLAUDE.md": f"{line}\n", "docs/team notes.md": "Be brief.\n"})
    assert repo.found() == ["broken-import CLAUDE.md:1"]
    repo.scarlog("check", "--fix")
    assert "docs/team notes.md" in at_launch(repo)


def test_an_import_straight_after_a_tag_is_reported(repo):
    repo.write({"CLAUDE.md": "<rules>\n@docs/a.md\n</rules>\n", "docs/a.md": "Be brief.\n"})
    assert repo.found() == ["broken-import CLAUDE.md:2"]


@pytest.mark.parametrize(
    ("inside", "line"),
    [
        ("<rules>\n{}\n</rules>", 2),
        ("<rules>\n    {}\n</rules>", 2),
        ('<all>\n  <rules kind="lint">\n  {}\n  </rules>\n</all>', 3),
        ("<details>\n<summary>More</summary>\n{}\n</details>", 3),
        ("<!-- MANUAL ADDITIONS START -->\n{}\n<!-- MANUAL ADDITIONS END -->", 2),
    ],
)
def test_text_in_tags_is_checked(repo, inside, line):
    repo.write({"CLAUDE.md": f"{inside.format(BUDGETS[0])}\n\n{BUDGETS[1]}\n"})
    (finding,) = repo.findings()
    assert finding["message"] == f"this says 55, where CLAUDE.md:{line} says 40"


@pytest.mark.parametrize(
    "inside",
    [
        "<claude-mem-context>\n# Activity\n\n{}\n</claude-mem-context>",
        "<!-- BEGIN:kit -->\n{}\n<!-- END:kit -->",
        "<!-- kit:start v2 -->\n{}\n<!-- kit:end -->",
        "<!-- BEGIN KIT INTEGRATION hash:12 -->\n{}\n<!-- END KIT INTEGRATION -->",
        "<!-- kit -->\n{}\n<!-- /kit -->",
        "<bad-example>\n{}\n</bad-example>",
    ],
)
def test_examples_and_what_another_tool_writes_are_not_checked(repo, inside):
    repo.write({"CLAUDE.md": f"{inside.format(BUDGETS[0])}\n\n{BUDGETS[1]}\n"})
    assert repo.found() == []


def test_tags_with_their_own_conditions_may_disagree(repo):
    text = '<important if="you edit {}">\n- The warning budget is {}.\n</important>\n\n'
    repo.write({"CLAUDE.md": text.format("uploads", 40) + text.format("exports", 55)})
    assert repo.found() == []
