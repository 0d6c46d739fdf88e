"""Output of another release: an older one's is only a warning, and a newer one's is left alone."""

import json
import re

import pytest

from scarlog.render.frame import RENDERER, without_frame
from tests.support.scratch import area

BILLING = ".claude/rules/billing.md"
STAMP = f"<!-- scarlog renderer {RENDERER} -->"


@pytest.fixture
def rendered(adopted):
    adopted.write({"rules/billing.yaml": area(paths=["src/**"])}).scarlog("render")
    return adopted


def test_older_output_is_one_warning_and_renders_freely(rendered):
    current = rendered.files()
    for name in (BILLING, "CLAUDE.md"):
        rendered.replace(name, STAMP, "")
    rendered.replace(BILLING, "# Billing", "# As it was worded then")
    (rendered / ".claude/agents/scarlog-reviewer.md").unlink()  # that release had none
    (finding,) = rendered.findings()
    assert (finding["severity"], finding["help"]) == ("warning", "run `scarlog render`")
    assert "run `scarlog render`" in rendered.scarlog("render", "--check").stderr
    (lost,) = json.loads(rendered.scarlog("render", "--format=json").stdout)["lost"]
    assert lost["lines"] == ["# As it was worded then"]
    assert rendered.files() == current


def test_the_comments_of_this_renderer_add_nothing_to_the_budget(rendered):
    def launch():
        return json.loads(rendered.scarlog("context", "--format=json").stdout)["launch"]

    before = launch()
    begin, inside, end = re.split(
        r"(?s)(?<=begin -->\n)(.*)(?=<!-- scarlog:end)", rendered.read("CLAUDE.md")
    )
    rendered.write({"CLAUDE.md": begin + without_frame(inside) + end})
    assert "markdownlint" not in rendered.read("CLAUDE.md")
    assert launch() == before


def test_newer_output_says_to_upgrade_and_is_not_overwritten(rendered):
    rendered.replace(BILLING, STAMP, f"<!-- scarlog renderer {RENDERER + 1} -->")
    before = rendered.files()
    (finding,) = rendered.findings()
    assert (finding["severity"], finding["help"]) == ("warning", "upgrade scarlog")
    assert "upgrade scarlog" in rendered.scarlog("render", code=2).stderr
    assert rendered.files() == before
    rendered.scarlog("render", "--force")
    assert rendered.found() == []
