"""The fields of an entry that git knows: from a change, and from its commit's message."""

import re

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.lint.fixes.shipped import shipped_paths
from scarlog.lint.run import Run
from scarlog.matching.fix_commits import code_paths
from scarlog.matching.heirs import is_boilerplate
from scarlog.matching.manifests import is_manifest
from scarlog.matching.trailers import first_prose
from scarlog.store.pins.declared_tests import DeclaredTests, is_test_file
from scarlog.store.pins.languages.declaration import Declaration
from scarlog.store.pins.locate import tests_in
from scarlog.store.pins.pinning import declarations_of
from scarlog.vcs.change import Change, to_be_committed, uncommitted
from scarlog.vcs.history import Commit
from scarlog.vcs.repo import Repo

_MOST_SUGGESTIONS = 3
_MOST_FILES_READ = 30
_LONGEST_BODY = 300
_TYPE_PREFIX = r"(?i)^(?:bug|hot)?fix(?:\([^)]*\))?!?:\s*"  # as in `fix(api): `
_CLOSED_ISSUE = r"(?i)\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? +((?:[\w.-]+/[\w.-]+)?#\d+)"

Fields = dict[str, list[str]]


def fields_from_message(commit: Commit) -> Fields:
    title = re.sub(_TYPE_PREFIX, "", commit.subject) or commit.subject
    body = first_prose(commit.message)
    fields = {"title": [title], "fix": [title]}
    if body.endswith(".") and len(body) <= _LONGEST_BODY:  # not the lead-in to a list or a log
        fields["fix"] = [f"{title.rstrip('.')}. {body}"]
    if issue := re.search(_CLOSED_ISSUE, commit.message):
        fields["found_by"] = [f"issue {issue[1]}"]
    return fields


def fields_from_pending_change(repo: Repo) -> Fields:
    """From the staged change, or from the unstaged one if nothing is staged."""
    return fields_from_change(Run(_current_change(repo)))


def fields_from_change(run: Run) -> Fields:
    """`where` and `pinned_by`."""
    change = run.change
    changed = code_paths(run.project.layout, sorted(change.paths))
    paths = [path for path in changed if path in change.after][:_MOST_FILES_READ]
    added = {path: _added_lines(change, path) for path in paths}

    sources = [path for path in added if not is_test_file(path)]
    shipped = set(shipped_paths(run.project.layout, sources))

    def order(path: str) -> tuple[bool, bool, bool, int]:
        """A bug was in shipped code that existed, and most likely where most has changed."""
        return path not in shipped, is_manifest(path), path not in change.before, -len(added[path])

    where = [_place(path, added[path]) for path in sorted(sources, key=order)]
    pins = []
    for path, lines in added.items():
        pins += _touched_tests(run, path, list(lines))
    pins = [pin for pin in pins if "::" in pin] or pins  # a named test, and not its samples
    return {"where": where[:_MOST_SUGGESTIONS], "pinned_by": pins[:_MOST_SUGGESTIONS]}


def _current_change(repo: Repo) -> Change:
    try:
        staged = to_be_committed(repo)
    except ScarlogError:  # unmerged paths
        return uncommitted(repo)
    return staged if staged.paths else uncommitted(repo)


def _added_lines(change: Change, path: str) -> dict[int, str]:
    """Those that are not blank, by their numbers."""
    try:
        added = change.patch.change(path).added
    except Unreadable:
        return {}
    return {number: text.strip() for number, text in added.items() if text.strip()}


def _place(path: str, added: dict[int, str]) -> str:
    """At the first new line that is no import or comment."""
    code = [number for number, text in added.items() if not is_boilerplate(text)]
    return f"{path}:{min(code or added)}" if added else path


def _touched_tests(run: Run, path: str, added_lines: list[int]) -> list[str]:
    """The file's new tests, or else those that gained a line."""
    if not is_test_file(path) and not path.endswith(".rs"):  # Rust has tests in its source files
        return []
    tests = tests_in(run.project, path)
    if tests is None or "conftest" in path:
        return []
    if tests.language == "text":
        return [path]
    first_lines = _first_lines(tests, declarations_of(run.project, path))
    names = list(first_lines)
    if path in run.change.before and (earlier := tests_in(run.before, path)):
        names = [name for name in names if name not in earlier.names]
    if not names:
        names = _tests_holding(added_lines, first_lines)
    return [f"{path}::{name}" for name in names]


def _first_lines(tests: DeclaredTests, declarations: list[Declaration]) -> dict[str, int]:
    """Each test's first line, by its name. Helpers, fixtures and Python's classes are left out."""
    helper_lines = {one.line for one in declarations if one.is_helper}
    first_lines = {}
    for name, line in tests.names.items():
        if line in helper_lines:
            continue
        if tests.language != "python" or name.split("::")[-1].startswith("test"):
            first_lines[name] = line
    return first_lines


def _tests_holding(lines: list[int], first_lines: dict[str, int]) -> list[str]:
    """A line belongs to the last test that starts at or above it."""
    names = []
    for line in lines:
        above = [(start, name) for name, start in first_lines.items() if start <= line]
        if above:
            _, name = max(above)
            names.append(name)
    return list(dict.fromkeys(names))
