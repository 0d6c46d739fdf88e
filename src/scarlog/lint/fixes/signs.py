"""Whether a commit whose subject does not say fix shows in other ways that it is one."""

import re
from collections import Counter
from collections.abc import Iterator

from scarlog.lint.fixes.shipped import is_test, shipped_paths
from scarlog.matching.changelogs import Kind, is_changelog, kinds_of_new_entries
from scarlog.matching.fix_signs import has_signs_of_a_fix, hints_at_a_fix, leaves_the_kind_open
from scarlog.store.project import Project
from scarlog.vcs.edits import Edit, Edits
from scarlog.vcs.history import Commit

# A small change to what is shipped. Larger ones with a new test are often features.
_MOST_FILES = 2
_MOST_LINES = 20  # added, and as many removed
_FEWEST_TEST_LINES = 4  # fewer adapt a test to a change, and add no case
_RUST_TEST = r"#\[(?:tokio::)?test\]"


def shows_a_fix(project: Project, commit: Commit, edits: Edits) -> bool:
    if leaves_the_kind_open(commit.subject):
        listed_as = _kinds_in_changelogs(commit, edits)
        if listed_as == {"fix"}:
            return True
        if listed_as == {"feature"}:
            return False
    tests = list(filter(is_test, commit.paths))
    if has_signs_of_a_fix(commit.message, commit.paths, changes_tests=bool(tests)):
        return True
    if not tests:
        lacks_only_a_test = has_signs_of_a_fix(commit.message, commit.paths, changes_tests=True)
        return lacks_only_a_test and any(files_with_new_rust_tests(commit, edits))
    if not hints_at_a_fix(commit.message):
        return False
    shipped = shipped_paths(project.layout, commit.paths)
    return _is_small(shipped, edits) and _adds_test_case(tests, edits)


def _kinds_in_changelogs(commit: Commit, edits: Edits) -> set[Kind]:
    kinds: set[Kind] = set()
    for path in filter(is_changelog, commit.paths):
        if edit := edits.of(path):
            kinds |= kinds_of_new_entries(edit.before or "", edit.after or "")
    return kinds


def files_with_new_rust_tests(commit: Commit, edits: Edits) -> Iterator[str]:
    """Rust keeps most tests in the source file, where no path shows them."""
    for path in commit.paths:
        if path.endswith(".rs") and (edit := edits.of(path)):
            before, after = (len(re.findall(_RUST_TEST, text or "")) for text in edit)
            if after > before:
                yield path


def _is_small(paths: list[str], edits: Edits) -> bool:
    """Whether only a few lines change, all in files that exist before and after."""
    if len(paths) > _MOST_FILES:
        return False
    added = removed = 0
    for edit in map(edits.of, paths):
        if edit is None or edit.before is None or edit.after is None:
            return False
        before, after = _lines(edit)
        added += (after - before).total()
        removed += (before - after).total()
    return max(added, removed) <= _MOST_LINES


def _adds_test_case(paths: list[str], edits: Edits) -> bool:
    """Lines are counted, since a new case is often a row in a table and has no name."""
    growth = 0
    for edit in filter(None, map(edits.of, paths)):
        before, after = _lines(edit)
        growth += after.total() - before.total()
    return growth >= _FEWEST_TEST_LINES


def _lines(edit: Edit) -> tuple[Counter[str], Counter[str]]:
    """The lines before and after, without their indentation and without blank ones."""
    before, after = ((text or "").splitlines() for text in edit)
    return (
        Counter(filter(None, map(str.strip, before))),
        Counter(filter(None, map(str.strip, after))),
    )
