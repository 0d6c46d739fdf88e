"""Compiling the bundles that hooks read. A hook runs this module when its bundle is stale."""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from scarlog.base.cache import caching
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.text import one_line
from scarlog.bundling.entries_bundle import entry_rows
from scarlog.bundling.history_bundle import refresh_history_bundle
from scarlog.bundling.index_bundle import index_rows
from scarlog.bundling.rules_bundle import rule_rows
from scarlog.bundling.sources import (
    entries_beside_code,
    entry_sources,
    files_named_by_rules,
    index_sources,
    rule_sources,
)
from scarlog.local.bundle import (
    ENTRIES_BUNDLE,
    HISTORY_BUNDLE,
    INDEX_BUNDLE,
    RULES_BUNDLE,
    Row,
    bundle_path,
    open_bundle,
    source_stamp,
    write_bundle,
)
from scarlog.local.database import DatabaseError
from scarlog.local.site import Site
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import Repo, open_repo, repo_in

_WAIT_SECONDS = 120


class _Recipe(NamedTuple):
    """`sources` are known before anything is read. `named_files` are those that records name."""

    sources: Callable[[Site], list[str]]
    named_files: Callable[[Project], list[str]]
    rows: Callable[[Project], Iterable[Row]]


_RECIPES = {
    RULES_BUNDLE: _Recipe(rule_sources, files_named_by_rules, rule_rows),
    ENTRIES_BUNDLE: _Recipe(entry_sources, entries_beside_code, entry_rows),
    INDEX_BUNDLE: _Recipe(index_sources, entries_beside_code, index_rows),
}


def compile_bundle(repo: Repo, name: str) -> None:
    """Bring one bundle up to date. Of many hooks that find it stale at once, one does the work."""
    from filelock import FileLock

    make_private_folder(repo.private())
    with FileLock(f"{bundle_path(repo, name)}.lock", timeout=_WAIT_SECONDS, mode=FILE_MODE):
        if bundle := open_bundle(repo, name):
            bundle.close()
            return
        recipe = _RECIPES[name]
        # Sources are stamped before they are read, so an edit made meanwhile leaves it stale.
        stamps = _stamps(repo, [*SETTINGS_PATHS, *recipe.sources(Site(repo.root, repo.git_dir))])
        project = working_project(repo)
        stamps = _stamps(repo, recipe.named_files(project)) | stamps
        write_bundle(repo, name, list(recipe.rows(project)), stamps)


def _stamps(repo: Repo, paths: list[str]) -> dict[str, int]:
    return {path: source_stamp(repo, path) for path in paths}


def compile_for_hook(root: str, name: str) -> None:
    with caching():
        repo = repo_in(open_repo(root))
        if name == HISTORY_BUNDLE:
            refresh_history_bundle(working_project(repo))
            return
        compile_bundle(repo, name)
        if name == INDEX_BUNDLE:  # the index is one of its own sources, and may have just changed
            compile_bundle(repo, name)


if __name__ == "__main__":
    try:
        compile_for_hook(root=sys.argv[1], name=sys.argv[2])
    except (ScarlogError, OSError, DatabaseError) as error:
        sys.exit(one_line(str(error)))
