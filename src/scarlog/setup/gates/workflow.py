"""The pull-request gate: a GitHub workflow."""

import re

from scarlog.base.errors import ScarlogError
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import load, real_path, save

WORKFLOW = ".github/workflows/scarlog.yml"
_HEADER = "# Written by `scarlog init`, and removed by `scarlog uninstall`. You may edit it."
_INSTALL = re.compile(r"(?<=pip install ')[^'\n]*(?=')")
_TEXT = f"""\
{_HEADER}
name: scarlog
on:
  pull_request:
permissions:
  contents: read
jobs:
  scarlog:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install ''
      - name: Check
        env:
          BASE: ${{{{ github.base_ref }}}}
        run: scarlog check --base "origin/$BASE" --format github
"""


def install(project: Project, source: InstallSource | None, asked: bool) -> list[Step]:
    """`asked` says that the user named the source, which may then replace the one in an earlier workflow."""
    try:
        file = load(project, WORKFLOW)
    except ScarlogError as error:
        return [Step(f"no pull-request gate: {error.message}", False)]
    if file and not file.text.startswith(_HEADER):
        return [Step(f"{WORKFLOW} is hand-written, and was left alone", False)] if asked else []
    if file and not asked:
        return []
    if source is None:
        why = "scarlog was not installed from a git URL, so a workflow could not install it"
        return [
            Step(
                f"no pull-request gate: {why}. To add one, run `scarlog init --source GIT_URL`",
                False,
            )
        ]
    text = _INSTALL.sub(source.requirement, file.text if file else _TEXT, count=1)
    if not save(project, WORKFLOW, file.encode(text) if file else text.encode()):
        return []
    steps = [Step(f"pull-request gate: {WORKFLOW}")]
    if source.url.startswith("file:"):
        steps.append(
            Step(
                "the workflow installs from a local path; for GitHub, run `scarlog init --source URL`",
                False,
            )
        )
    return steps


def uninstall(project: Project) -> list[Step]:
    try:
        file = load(project, WORKFLOW)
    except ScarlogError:
        return []
    if file is None or not file.text.startswith(_HEADER):
        return []
    if _INSTALL.sub("", file.plain, count=1) != _TEXT:
        return [Step(f"{WORKFLOW} has been edited, so it is yours to delete", False)]
    project.repo.remove(real_path(project, WORKFLOW))
    return [Step(f"removed {WORKFLOW}")]
