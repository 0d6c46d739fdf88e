"""The pull-request gate: a GitHub workflow."""

import re

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import load, real_path, save

WORKFLOW = ".github/workflows/scarlog.yml"
_HEADER = "# Written by `scarlog init`, and removed by `scarlog uninstall`. You may edit it."
_REQUIREMENT = re.compile(r"(?<=pip install ')[^'\n]*(?=')")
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
_NO_SOURCE = (
    "no pull-request gate: scarlog was not installed from a git URL, so a workflow could not "
    "install it. To add one, run `scarlog init --source GIT_URL`"
)
_LOCAL_SOURCE = (
    "the workflow installs from a local path; for GitHub, run `scarlog init --source URL`"
)


def install(project: Project, source: InstallSource | None, source_was_named: bool) -> list[Step]:
    """Only a source that the user named replaces the one in an earlier workflow."""
    try:
        file = load(project, WORKFLOW)
    except ScarlogError as error:
        return [Step(f"no pull-request gate: {error.message}", done=False)]
    if file and not source_was_named:
        return []
    if file and not file.text.startswith(_HEADER):
        return [Step(f"{WORKFLOW} is hand-written, and was left alone", done=False)]
    if source is None:
        return [Step(_NO_SOURCE, done=False)]
    file = file or Decoded(_TEXT)
    text = _REQUIREMENT.sub(source.requirement, file.text, count=1)
    if not save(project, WORKFLOW, file.encode(text)):
        return []
    steps = [Step(f"pull-request gate: {WORKFLOW}")]
    if source.url.startswith("file:"):
        steps.append(Step(_LOCAL_SOURCE, done=False))
    return steps


def uninstall(project: Project) -> list[Step]:
    try:
        file = load(project, WORKFLOW)
    except ScarlogError:
        return []
    if file is None or not file.text.startswith(_HEADER):
        return []
    if _REQUIREMENT.sub("", file.plain, count=1) != _TEXT:
        return [Step(f"{WORKFLOW} has been edited, so it is yours to delete", done=False)]
    project.repo.remove(real_path(project, WORKFLOW))
    return [Step(f"removed {WORKFLOW}")]
