"""The manual is true."""

import json
import re
import runpy
import tomllib

import pytest

from scarlog.local.policy import DEFAULTS
from scarlog.model.settings import Settings
from scarlog.store.records.settings import read_settings
from tests.support.scratch import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text())


def test_the_readmes_commands_adopt_a_repository(repo):
    _, adoption = blocks("README.md", "sh")
    repo.run("sh", "-ec", adoption)
    assert repo.git("status", "--porcelain").stdout == ""
    assert "Found no problem." in repo.scarlog("doctor").stdout


@pytest.mark.parametrize("kind", ["check", "command"])
def test_the_reference_is_current(kind):
    expected = runpy.run_path(str(ROOT / f"tools/{kind}_reference.py"))["reference"]()
    assert (ROOT / f"docs/{kind}s.md").read_text() == expected, "run `make docs`"


def test_every_setting_and_policy_key_is_documented(empty):
    settings = json.loads(empty.scarlog("schema", "settings").stdout)["properties"]
    formats = (ROOT / "docs/formats.md").read_text()
    assert [key for key in settings if f"\n{key}:" not in formats] == []
    hooks = (ROOT / "docs/hooks.md").read_text()
    keys = [key.removesuffix(".enabled") for key in DEFAULTS]
    assert [key for key in keys if f"`{key}" not in hooks] == []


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
