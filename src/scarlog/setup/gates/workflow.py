"""The pull-request gate: a GitHub workflow.

Its stamp holds a fingerprint of what it says, so any release can tell whether it has been edited.
"""

import re

from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.setup.gates.source import InstallSource, parse_source
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import load, real_path, save
from scarlog.store.yaml.meaning import meaning_of

WORKFLOW = ".github/workflows/scarlog.yml"
_VERSION = 2  # raise it with each change to _TEXT
_HEADER = "# Written by `scarlog init`, and removed by `scarlog uninstall`. You may edit it."
_STAMP = re.compile(r"(?m)^# Version (\d{1,9}), fingerprint (\w+)$")
_UNSTAMPED = (1, "1bd86e4e")  # version 1 had no stamp
_FINGERPRINT_LENGTH = 8
# A formatter may have wrapped the line.
_REQUIREMENT = re.compile(r"(pip\s+install\s+')([^'\n]*)(?=')")
# No value has quotes, since Prettier's settings differ on their kind.
_TEXT = """\
---
name: scarlog
on:
  pull_request:
    types: [opened, edited, synchronize, reopened]
  merge_group:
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
          python-version: 3.12.x
      - name: Install
        run: |
          pip install ''
          pip install ast-grep-py
      - name: Check
        env:
          BASE: ${{ github.base_ref }}
          QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
          TITLE: ${{ github.event.pull_request.title }}
        run: |
          scarlog check --base "${QUEUE_BASE:-origin/$BASE}" --title "$TITLE" --format github
"""
# yamllint's defaults object to a long URL, and take the key `on` for a boolean.
_YAMLLINT = "# yamllint disable rule:line-length rule:truthy"
_NO_SOURCE = (
    "no pull-request gate: scarlog was not installed from a git URL, so a workflow could not "
    "install it. To add one, run `scarlog init --source GIT_URL`"
)
_LOCAL_SOURCE = (
    "the workflow installs from a local path; for GitHub, run `scarlog init --source URL`"
)
_PINNED = (
    f"{WORKFLOW} is from an earlier release, and so may be the scarlog that it installs. "
    "To update both, run `scarlog init --source GIT_URL@REVISION`"
)
_EDITED = (
    f"{WORKFLOW} has been edited, so it was not updated to judge the title and run in a merge "
    "queue. For a new one, delete it and run `scarlog init --source GIT_URL@REVISION`"
)


def install(project: Project, source: InstallSource | None, source_was_named: bool) -> list[Step]:
    try:
        file = load(project, WORKFLOW)
    except ScarlogError as error:
        return [Step(f"no pull-request gate: {error.message}", done=False)]
    if file is None:
        if source is None:
            return [Step(_NO_SOURCE, done=False)]
        return _write(project, Decoded(), _new_text(), source)
    if not _is_ours(file):
        if source_was_named:
            return [Step(f"{WORKFLOW} is hand-written, and was left alone", done=False)]
        return []

    version, _ = _stamp_of(file)
    if version < _VERSION and not _is_edited(file):
        if not source_was_named:
            source = _source_for_update(file, installed=source)
        if source is None:
            return [Step(_PINNED, done=False)]
        return _write(project, file, _new_text().replace("\n", file.newline), source)

    steps = []
    if source and source_was_named:
        steps += _write(project, file, file.text, source)
    if version < _VERSION and "--title" not in file.text:
        steps.append(Step(_EDITED, done=False))
    return steps


def uninstall(project: Project) -> list[Step]:
    try:
        file = load(project, WORKFLOW)
    except ScarlogError:
        return []
    if file is None or not _is_ours(file):
        return []
    if _is_edited(file):
        return [Step(f"{WORKFLOW} has been edited, so it is yours to delete", done=False)]
    project.repo.remove(real_path(project, WORKFLOW))
    return [Step(f"removed {WORKFLOW}")]


def _new_text() -> str:
    fingerprint = _fingerprint(f"{_YAMLLINT}\n{_HEADER}\n{_TEXT}")
    return f"{_YAMLLINT}\n{_HEADER}\n# Version {_VERSION}, fingerprint {fingerprint}\n{_TEXT}"


def _write(project: Project, file: Decoded, text: str, source: InstallSource) -> list[Step]:
    text = _with_requirement(text, source.requirement)
    if not save(project, WORKFLOW, file.encode(text)):
        return []
    steps = [Step(f"pull-request gate: {WORKFLOW}, which installs {source.requirement}")]
    if source.url.startswith("file:"):
        steps.append(Step(_LOCAL_SOURCE, done=False))
    return steps


def _with_requirement(text: str, requirement: str) -> str:
    return _REQUIREMENT.sub(lambda found: found[1] + requirement, text, count=1)


def _source_for_update(file: Decoded, installed: InstallSource | None) -> InstallSource | None:
    """The workflow's own source, at a revision that knows the new text's flags, if one is known."""
    _, requirement = _REQUIREMENT.findall(file.text)[0]
    try:
        source = parse_source(requirement)
    except ScarlogError:
        return None
    if source.requirement != requirement:  # a person has changed it
        return None
    if source.is_git and not source.revision:
        return source
    if installed and installed.url == source.url:
        return installed
    return None


def _is_ours(file: Decoded) -> bool:
    return _HEADER in file.plain.split("\n")


def _stamp_of(file: Decoded) -> tuple[int, str]:
    """The version of the text that was written, and its fingerprint."""
    if stamp := _STAMP.search(file.plain):
        return int(stamp[1]), stamp[2]
    return _UNSTAMPED


def _is_edited(file: Decoded) -> bool:
    _, fingerprint = _stamp_of(file)
    try:
        return _fingerprint(file.plain) != fingerprint
    except Unreadable:
        return True


def _fingerprint(text: str) -> str:
    """The same for any source and after any formatter. It is stored, so it must never change."""
    bare = _with_requirement(_STAMP.sub("", text), "")
    return digest(*meaning_of(bare))[:_FINGERPRINT_LENGTH]
