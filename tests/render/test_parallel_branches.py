"""With plain git, as on a host's merge button, changes to different areas do not conflict."""

import pytest

from tests.support.scratch import area

SCOPED = ("--paths", "src/**")


@pytest.mark.parametrize(
    ("settings", "one", "other"),
    [
        ({}, ("new-a", *SCOPED), ("new-b", *SCOPED)),
        ({}, ("first",), ("second",)),
        ({}, ("first",), ("first-new",)),
        ({}, ("second",), ("third-new",)),
        ({}, ("a-new",), ("third-new",)),
        ({}, ("third-new",), ("new-b", *SCOPED)),
        ({".ruler/AGENTS.md": "# Shop\n"}, ("new-a",), ("new-b",)),
    ],
)
def test_two_branches_change_two_areas(adopted, settings, one, other):
    targets = "claude, cursor" if settings else "claude, agents-md, cursor, copilot"
    files = {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "# Shop\n", **settings}
    for name in ("first", "second"):
        files[f"rules/{name}.yaml"] = area({"id": name, "never": name, "always": f"{name} not"})
    adopted.write({**files, "lint/scarlog.yaml": f"targets: [{targets}]\n"})
    adopted.scarlog("render", "--force")
    adopted.commit_unchecked()
    for branch, (name, *options) in (("x", one), ("y", other)):
        adopted.git("switch", "-qc", branch, "main")
        adopted.add_rule(name, *options, id=branch, never=f"use {branch}", always=f"ban {branch}")
        adopted.commit_unchecked()
    adopted.git("merge", "-q", "--no-edit", "--no-verify", "x")
    adopted.scarlog("render", "--check")
