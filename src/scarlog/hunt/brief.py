"""For a mechanism with no patterns: a brief from which an agent can search."""

import re
from collections.abc import Iterator

from scarlog.base.text import one_line, plural, shell_word
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import redact
from scarlog.matching.fix_commits import code_paths
from scarlog.model.defects import Defect, Mechanism, newest_first
from scarlog.store.pins.declared_tests import supports_tests
from scarlog.store.project import Project
from scarlog.vcs.history import commits
from scarlog.vcs.origins import commit_that_added, diff_of, parents

_MOST_FIXES = 5
_MOST_FILES = 20
_MOST_DIFF_LINES = 80
_LINE_LENGTH = 200


def brief(project: Project, name: str) -> str:
    return redact("\n".join(_lines(project, name)))


def _lines(project: Project, name: str) -> Iterator[str]:
    file = project.mechanisms.get(name)
    defects = newest_first(project.by_mechanism[name])
    yield f"# Find more bugs of the shape `{name}`\n"
    if file and file.shape:
        yield f"{one_line(file.shape)}\n"
    yield (
        f"It has caused {plural(len(defects), 'logged defect')} here. "
        f"Search {_where_to_search(file)} for other places with the same shape, "
        "whatever their names. For each, give the file, the line and an input that would go wrong. "
        "Confirm it with a failing test before you change anything."
    )
    for defect in defects[:_MOST_FIXES]:
        yield from _defect_lines(project, defect)
    older = len(defects) - _MOST_FIXES
    if older > 0:
        yield f"\n{project.layout.index_file} lists {plural(older, 'older one')}."
    path = file.path if file else f"{project.layout.mechanisms}/{name}.yaml"
    command = f"scarlog new --mechanism {shell_word(name)}"
    yield f"\n## Afterwards\n\nLog each bug that you fix with `{command}`. If a pattern can find"
    yield f"the shape, add it to {path} as `hunt: {{regex: '...', paths: ['...']}}`."


def _where_to_search(file: Mechanism | None) -> str:
    globs: list[str] = []
    if file:
        for hunt in file.hunts:
            globs += hunt.paths
    return ", ".join(globs) or "the code"


def _defect_lines(project: Project, defect: Defect) -> Iterator[str]:
    yield f"\n## {defect.summary}\n"
    yield f"- Entry: {defect.path}"
    yield f"- Where: {', '.join(place.text for place in defect.where)}"
    yield f"- Cause: {one_line(defect.cause)}"
    yield f"- Fix: {one_line(defect.fix)}\n"
    if diff := _diff(project, defect):
        fence = _fence_for(diff)
        yield f"{fence}diff\n{diff}\n{fence}"
    else:
        yield "No diff: the entry was not committed with its fix."


def _fence_for(code: str) -> str:
    """A fence has to be longer than any run of backticks inside it."""
    longest = max(map(len, re.findall("`+", code)), default=0)
    return "`" * max(3, longest + 1)


def _diff(project: Project, defect: Defect) -> str:
    """The start of the diff of the commit that added the entry."""
    repo = project.repo
    added = commit_that_added(repo, defect.path)
    if not added:
        return ""
    commit, _ = added
    # A root commit, or the oldest of a shallow clone, would show whole files as the fix.
    if not any(map(repo.commit_id, parents(repo, commit))):
        return ""
    paths = _fixed_files(project, defect, commit)
    if not paths:
        return ""
    lines = []
    for line in redact(diff_of(repo, commit, paths[:_MOST_FILES])).splitlines():
        if not line.startswith(("diff --git ", "index ")):
            lines.append(line[:_LINE_LENGTH])
    if len(lines) > _MOST_DIFF_LINES:
        lines = [*lines[:_MOST_DIFF_LINES], f"... and more: git show {commit[:12]}"]
    return "\n".join(lines)


def _fixed_files(project: Project, defect: Defect, commit: str) -> list[str]:
    """Of the files that the commit changed, those that the entry blames, or else any code."""
    changed = []
    for found in commits(project.repo, "-1", commit):
        changed += [path for path in found.paths if not is_secret_file(path)]
    blamed = defect.possible_paths
    if paths := [path for path in changed if path in blamed]:
        return paths
    return [path for path in code_paths(project.layout, changed) if not supports_tests(path)]
