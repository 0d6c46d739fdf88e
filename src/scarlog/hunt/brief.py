"""For a mechanism with no patterns: a brief from which an agent can search."""

import re
from collections.abc import Iterator

from scarlog.base.text import one_line, plural, shell_word
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import redact
from scarlog.matching.fix_commits import code_paths
from scarlog.model.defects import Defect, newest_first
from scarlog.store.pins.declared_tests import supports_tests
from scarlog.store.project import Project
from scarlog.vcs.history import commits
from scarlog.vcs.origins import arrival, diff_of, parents

_FIXES_SHOWN, _DIFF_LINES, _LINE_LENGTH, _FILES = 5, 80, 200, 20


def brief(project: Project, name: str) -> str:
    return redact("\n".join(_lines(project, name)))


def _lines(project: Project, name: str) -> Iterator[str]:
    file = project.mechanisms.get(name)
    defects = newest_first(project.by_mechanism[name])
    yield f"# Find more bugs of the shape `{name}`\n"
    if file and file.shape:
        yield f"{one_line(file.shape)}\n"
    scope = [glob for hunt in (file.hunts if file else ()) for glob in hunt.paths]
    yield (
        f"It has caused {plural(len(defects), 'logged defect')} here. Search {', '.join(scope) or 'the code'} for "
        "other places with the same shape, whatever their names. For each, give the file, the line and an input that "
        "would go wrong. Confirm it with a failing test before you change anything."
    )
    for defect in defects[:_FIXES_SHOWN]:
        yield f"\n## {defect.summary}\n\n- Entry: {defect.path}"
        yield f"- Where: {', '.join(place.text for place in defect.where)}"
        yield f"- Cause: {one_line(defect.cause)}\n- Fix: {one_line(defect.fix)}\n"
        diff = _diff(project, defect)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", diff))])
        yield (
            f"{fence}diff\n{diff}\n{fence}"
            if diff
            else "No diff: the entry was not committed with its fix."
        )
    if len(defects) > _FIXES_SHOWN:
        yield f"\n{project.layout.index_file} lists {plural(len(defects) - _FIXES_SHOWN, 'older one')}."
    home = file.path if file else f"{project.layout.mechanisms}/{name}.yaml"
    command = f"scarlog new --mechanism {shell_word(name)}"
    yield f"\n## Afterwards\n\nLog each bug that you fix with `{command}`. If a pattern can find"
    yield f"the shape, add it to {home} as `hunt: {{regex: '...', paths: ['...']}}`."


def _diff(project: Project, defect: Defect) -> str:
    """What the entry's commit changed in the files that the entry blames, or else in any code."""
    repo = project.repo
    found = arrival(repo, defect.path)
    if not found or not any(map(repo.commit_id, parents(repo, found[0]))):
        return ""
    changed = [
        path
        for commit in commits(repo, "-1", found[0])
        for path in commit.paths
        if not is_secret_file(path)
    ]
    blamed = defect.blamed
    paths = [path for path in changed if path in blamed]
    paths = paths or [
        path for path in code_paths(project.layout, changed) if not supports_tests(path)
    ]
    lines = redact(diff_of(repo, found[0], paths[:_FILES])).splitlines() if paths else []
    lines = [
        line[:_LINE_LENGTH] for line in lines if not line.startswith(("diff --git ", "index "))
    ]
    rest = [f"... and more: git show {found[0][:12]}"] * (len(lines) > _DIFF_LINES)
    return "\n".join([*lines[:_DIFF_LINES], *rest])
