"""Whether a commit that says fix changes what the product does."""

import re

from scarlog.lint.fixes.shipped import is_test, shipped_paths
from scarlog.matching.chores import chore_scope, fixes_only_chores
from scarlog.matching.code_changes import changes_code
from scarlog.matching.manifests import changes_package, is_manifest
from scarlog.store.pins.declared_tests import declared_tests
from scarlog.store.project import Project
from scarlog.vcs.edits import Edits
from scarlog.vcs.history import Commit


def paths_with_new_behaviour(project: Project, commit: Commit, edits: Edits) -> list[str]:
    paths = shipped_paths(project.layout, commit.paths)
    if not paths:
        return []
    scope = chore_scope(commit.subject)
    if scope and not _is_component(scope, paths):
        return []
    # Nobody writes a test for a typo or for lint, unless it was a bug in the product.
    if fixes_only_chores(commit.subject) and not _adds_test(commit, edits):
        return []
    return [path for path in paths if _changes_behaviour(path, edits)]


def _is_component(scope: str, paths: list[str]) -> bool:
    """Whether the product has a part of that name, as a linter has `src/lint/`."""
    name = re.compile(rf"(?:^|[/_-]){scope}(?:er|s)?[/_.-]")
    return any(map(name.search, paths))


def _adds_test(commit: Commit, edits: Edits) -> bool:
    added = 0
    for path in filter(is_test, commit.paths):
        if edit := edits.of(path):
            added += _count_tests(path, edit.after) - _count_tests(path, edit.before)
    return added > 0


def _count_tests(path: str, text: str | None) -> int:
    return len(declared_tests(path, text or "").names)


def _changes_behaviour(path: str, edits: Edits) -> bool:
    if edits.is_submodule(path):  # a dependency's version
        return False
    edit = edits.of(path)
    if edit is None or edit.before is None or edit.after is None:
        return True
    if is_manifest(path):
        return changes_package(path, edit.before, edit.after)
    return changes_code(path, edit.before, edit.after)
