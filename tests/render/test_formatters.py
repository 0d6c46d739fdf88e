"""Formatters and linters find nothing in generated text, and we find nothing in their work."""

import json

import pytest

from scarlog import api
from scarlog.render.escape import inline
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.wording import wording
from tests.render.neighbours import tool
from tests.support.scratch import area, entry

BILLING = ".claude/rules/billing.md"
INDEX = "defects/INDEX.md"
UTC = {
    "id": "utc",
    "never": "log local time in __init__.py or tell @ops",
    "always": "log UTC with `now(tz)`, as https://example.com/time_zones says",
    "because": 'clocks change <twice> a year, and "nobody" noticed it for many weeks on end',
}
GLOBS = {"id": "globs", "never": "lint *.py and *.js as one", "always": "keep a * b * c apart"}
PROSE = (
    "# Notes\n\nSee *the* [guide][g].\n\n* one\n* two\n\n1) a\n2) b\n\n[g]: https://example.com\n"
)
NEW_RULE = {"id": "zip", "never": "unpack uploads", "always": "stream them"}


@pytest.fixture
def shop(adopted):
    adopted.write(
        {
            "lint/scarlog.yaml": "targets: [claude, agents-md, cursor, copilot]\n",
            "rules/billing.yaml": "reviewer: opus\n" + area(paths=["src/**", "*.py"]),
            "rules/general.yaml": area(UTC),
            "defects/a.yaml": entry(title="The total differs, " * 5 + "always"),
        }
    )
    adopted.scarlog("render")
    return adopted


def markdown_of(repo):
    return [name for name in repo.files() if name.endswith((".md", ".mdc"))]


def test_fresh_output_passes_each_tool_with_its_defaults(shop):
    (shop / "CLAUDE.md").unlink()  # the next one starts with `@AGENTS.md`
    shop.scarlog("render")
    assert shop.read("CLAUDE.md").startswith("@AGENTS.md")
    files = markdown_of(shop)
    assert INDEX in files
    shop.run(tool("prettier"), "--check", "--parser=markdown", "--ignore-path=", *files)
    shop.run(tool("mdformat"), "--check", *files)
    shop.run(tool("markdownlint-cli2"), *files)


def test_markdownlint_still_checks_what_people_write_below_the_block(adopted):
    adopted.append("CLAUDE.md", "\nSee https://example.com for more.\n")
    said = adopted.run(tool("markdownlint-cli2"), "CLAUDE.md", code=1).stderr
    assert len(said.splitlines()) == 1 and "no-bare-urls" in said


@pytest.mark.parametrize(
    "command",
    [
        "prettier --write --parser=markdown --prose-wrap=always --single-quote --tab-width=4",
        "mdformat --wrap=40 --number",
        "markdownlint-cli2 --fix",
    ],
)
def test_a_formatter_causes_no_finding_and_is_not_undone(shop, command):
    shop.write({"rules/general.md": PROSE, "rules/general.yaml": area(UTC, GLOBS)})
    shop.scarlog("render")
    name, *options = command.split()
    shop.run(tool(name), *options, *markdown_of(shop))
    assert shop.found() == []
    assert api.render(shop.root) == []
    assert "__init__.py" in shop.read("CLAUDE.md")
    assert read_document(shop.read("CLAUDE.md")).imports == ()

    formatted = shop.read(BILLING)
    said = shop.add_rule("billing", **NEW_RULE).output + shop.new().output
    assert "by hand" not in said and "kept the earlier" not in said
    assert set(formatted.splitlines()) < set(shop.read(BILLING).splitlines())
    assert shop.found() == []

    shop.replace(BILLING, "stream", "buffer")
    assert shop.found() == ["stale-output rules/billing.yaml:1"]
    assert "by hand" in shop.scarlog("render", code=2).stderr


def test_a_code_sample_that_changed_with_its_source_is_no_hand_edit(shop):
    shop.write({"rules/billing.md": "```js\nlet a =   1\n```\n"}).scarlog("render")
    for name in ("rules/billing.md", BILLING):
        shop.replace(name, "=   1", "= 1;")
    shop.add_rule("billing", **NEW_RULE)
    assert "let a = 1;" in shop.read(BILLING)


def test_formatted_output_from_a_commit_renders_freely_in_a_clone(shop, tmp_path):
    shop.replace(BILLING, "- Never store money", "* Never store\n  money").commit_unchecked()
    shop.git("clone", "-q", ".", tmp_path / "clone")
    clone = type(shop)(tmp_path / "clone").replace("rules/billing.yaml", "integer", "whole")
    assert json.loads(clone.scarlog("render", "--format=json").stdout)["lost"] == []
    assert "whole cents" in clone.read(BILLING)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("- a b\n- c\n", "* a\n  b\n\n* c\n", True),
        ("1. a\n1. b\n", "1. a\n2. b\n", True),
        ("*a* src/*.py https://a.bc", "_a_ src/\\*.py <https://a.bc>", True),
        ("# A\n", "A\n===\n", True),
        ("    x\n", "```\nx\n```\n", True),
        ('---\npaths:\n  - "a/**"\n---\nx', "---\npaths: ['a/**']\n---\n\nx", True),
        ('---\npaths: ["a/**"]\n---\nx', '---\npaths: ["a/*"]\n---\nx', False),
        ('---\npaths: ["a", "!b"]\n---\nx', '---\npaths: ["!b", "a"]\n---\nx', False),
        ("run `a b`", "run `ab`", False),
        ("run `a`", "run a", False),
        ("`*a*`", "`_a_`", False),
        ("a < b", "a > b", False),
        ("- a\n- b\n", "- a\n  - b\n", False),
        ("- a\n", "<!-- - a -->\n", False),
        ("[a](b)", "[a](c)", False),
        ("```\nif a:\n  b\n```", "```\nif a:\nb\n```", False),
        ("read \\@.env", "read @.env", False),
    ],
)
def test_only_layout_is_no_difference(one, other, is_same):
    assert (wording(one) == wording(other)) == is_same


@pytest.mark.parametrize(
    "text", ["a ` b @.env", "`a`@.env", "@`a` @.env.", r"\@.env", "_@.env_", "@a@.env"]
)
def test_no_spelling_of_an_at_sign_imports(text):
    assert "@.env" in inline(text)
    assert read_document(f"- {inline(text)}\n").imports == ()


def test_the_code_span_ends_with_the_name():
    assert inline("use @mark.skip(why), or ask @ops.") == "use `@mark.skip`(why), or ask `@ops`."


def test_wrapping_the_block_does_not_change_its_size(adopted):
    text = adopted.read("CLAUDE.md") + "Ours.\n"
    wrapped = text.replace(". Reuse", ".\n  Reuse").replace("-->\n", "-->\n\n")
    assert read_document(wrapped)[1:3] == read_document(text)[1:3]
    assert read_document(text).lines == 6


def test_an_edit_of_the_ignored_index_is_kept_and_stops_nothing(shop):
    shop.append(INDEX, "\nMy note.\n")
    (lost,) = json.loads(shop.scarlog("render", "--format=json").stdout)["lost"]
    assert (lost["path"], lost["lines"]) == (INDEX, ["My note."])


def test_a_formatted_committed_index_is_current(shop):
    shop.append("lint/scarlog.yaml", "index: committed\n").scarlog("render")
    shop.replace(INDEX, "- [a](a.yaml): The", "* [a](a.yaml):\n  The")
    assert shop.found() == []
    shop.scarlog("render", "--check")
    assert "not refreshed" not in shop.new().output


def test_frontmatter_that_mdformat_flattened_names_the_plugin(shop):
    shop.run(tool("mdformat"), "--no-extensions", BILLING)
    (finding,) = shop.findings()
    assert "mdformat-frontmatter" in finding["help"]
    assert json.loads(shop.scarlog("render", "--format=json").stdout)["written"] == [BILLING]
    assert shop.found() == []
