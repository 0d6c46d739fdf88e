"""What the change in hand suggests for `where` and `pinned_by`. Nothing else of an entry can be read off a diff."""

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.lint.run import Run
from scarlog.matching.fix_commits import code_paths
from scarlog.store.pins.declared_tests import is_test_file
from scarlog.store.pins.locate import tests_in
from scarlog.vcs.change import Change, to_be_committed, uncommitted
from scarlog.vcs.repo import Repo

_MOST = 3
_FILES_READ = 30


def suggest(repo: Repo) -> dict[str, list[str]]:
    """From the staged change, or from the unstaged one if nothing is staged."""
    try:
        change = to_be_committed(repo)
    except ScarlogError:  # unmerged paths
        change = uncommitted(repo)
    run = Run(change if change.paths else uncommitted(repo))
    paths = [
        path
        for path in code_paths(run.project.layout, sorted(run.change.paths))
        if path in run.change.after
    ]
    added = {path: _added(run.change, path) for path in paths[:_FILES_READ]}
    # Files that existed come first: that is where a bug was.
    sources = sorted(
        (path for path in added if not is_test_file(path)),
        key=lambda path: path not in run.change.before,
    )
    where = [f"{path}:{min(added[path])}" if added[path] else path for path in sources]
    pins = [pin for path in added for pin in _touched_tests(run, path, added[path])]
    return {"where": where[:_MOST], "pinned_by": pins[:_MOST]}


def _added(change: Change, path: str) -> list[int]:
    try:
        return [number for number, text in change.patch.change(path).added.items() if text.strip()]
    except Unreadable:
        return []


def _touched_tests(run: Run, path: str, added: list[int]) -> list[str]:
    """The file's new tests, or else those that gained a line."""
    tests = tests_in(run.project, path) if is_test_file(path) or path.endswith(".rs") else None
    if tests is None or "conftest" in path:
        return []
    if tests.language == "text":
        return [path]
    names = [
        name
        for name in tests.names
        if tests.language != "python" or name.split("::")[-1].startswith("test")
    ]
    earlier = tests_in(run.before, path) if path in run.change.before else None
    new = [name for name in names if earlier is None or name not in earlier.names]
    owners = [
        max(((tests.names[name], name) for name in names if tests.names[name] <= n), default=None)
        for n in added
    ]
    return [
        f"{path}::{name}" for name in new or dict.fromkeys(owner[1] for owner in owners if owner)
    ]
