"""The manual is true."""

import re
import runpy
import tomllib

import pytest

from scarlog.model.settings import Settings
from scarlog.store.records.settings import read_settings
from tests.support.scratch import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text())


def test_the_readmes_commands_give_the_rule_that_it_shows(empty):
    test = "test_a_target_named_like_one_of_our_folders_still_runs"
    empty.write(
        {
            "src/scarlog/setup/gates/makefile.py": "",
            "tests/setup/test_adoption.py": f"def {test}(): ...\n",
        }
    )
    _, adopt, example, _ = blocks("README.md", "sh")
    empty.run("sh", "-ec", adopt + example)
    (shown,) = blocks("README.md", "markdown")
    assert shown.partition("(case: ")[0] in empty.read(".claude/rules/gates.md")
    assert shown in (ROOT / ".claude/rules/gates.md").read_text()
    empty.commit("Fix make lint")


def test_the_check_reference_is_current():
    expected = runpy.run_path(str(ROOT / "tools/check_reference.py"))["reference"]()
    assert (ROOT / "docs/checks.md").read_text() == expected, "run `make docs`"


def test_the_documented_defaults_are_the_defaults():
    faults = []
    assert read_settings("", blocks("docs/formats.md", "yaml")[-1], faults) == Settings()
    assert faults == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", linked.read_text()) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
        ], anchor


def test_the_readme_lists_every_page():
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_the_architecture_page_gives_the_layers_that_are_enforced():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    section = (ROOT / "docs/architecture.md").read_text().split("\n## ")[1]
    cells = re.findall(r"(?m)^\|[\w ]+\| (`[^|]+)\|", section)
    assert [" | ".join(re.findall(r"`(\w+)`", cell)) for cell in cells] == layers


def test_the_modules_that_the_architecture_page_names_exist():
    modules = re.findall(r"`(\w+/\w+\.py)`", (ROOT / "docs/architecture.md").read_text())
    assert modules
    assert [name for name in modules if not (ROOT / "src/scarlog" / name).exists()] == []
