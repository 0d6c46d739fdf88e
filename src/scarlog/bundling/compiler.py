"""Compiling the bundles that hooks read. A hook runs this module when its bundle is stale."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scarlog.base.cache import caching
from scarlog.base.errors import ScarlogError
from scarlog.base.git_folders import GitFolders
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.system_text import from_system
from scarlog.base.text import one_line
from scarlog.bundling.entries_bundle import entry_rows
from scarlog.bundling.history_bundle import refresh_history_bundle
from scarlog.bundling.index_bundle import index_rows
from scarlog.bundling.lesson_bundles import lesson_rows, personal_rows
from scarlog.bundling.rules_bundle import case_rows, rule_rows
from scarlog.bundling.sources import (
    entries_beside_code,
    entries_cited_by_guards,
    entry_sources,
    files_named_by_rules,
    index_sources,
    lesson_sources,
    rule_sources,
)
from scarlog.local.bundle import (
    CASES_BUNDLE,
    ENTRIES_BUNDLE,
    HISTORY_BUNDLE,
    INDEX_BUNDLE,
    LESSONS_BUNDLE,
    PERSONAL_BUNDLE,
    RULES_BUNDLE,
    Row,
    bundle_path,
    open_bundle,
    source_stamp,
    write_bundle,
)
from scarlog.local.database import DatabaseError
from scarlog.local.personal import PersonalFolder
from scarlog.local.site import Site
from scarlog.store.project import Project, working_project
from scarlog.store.records.personal_lessons import keep_private
from scarlog.vcs.repo import Repo, open_repo, repo_in

_WAIT_SECONDS = 120


class _Recipe(NamedTuple):
    """`sources` are known before anything is read. `named_files` are those that records name."""

    sources: Callable[[Site], list[str]]
    named_files: Callable[[Project], list[str]]
    rows: Callable[[Project], Iterable[Row]]


_RECIPES = {
    RULES_BUNDLE: _Recipe(rule_sources, files_named_by_rules, rule_rows),
    CASES_BUNDLE: _Recipe(rule_sources, entries_cited_by_guards, case_rows),
    ENTRIES_BUNDLE: _Recipe(entry_sources, entries_beside_code, entry_rows),
    LESSONS_BUNDLE: _Recipe(lesson_sources, lambda _: [], lesson_rows),
    INDEX_BUNDLE: _Recipe(index_sources, entries_beside_code, index_rows),
}


@contextmanager
def _locked(folders: GitFolders, name: str) -> Iterator[bool]:
    """Gives whether the bundle is stale. Of many hooks that find it so, one does the work."""
    from filelock import FileLock

    make_private_folder(folders.private())
    with FileLock(f"{bundle_path(folders, name)}.lock", timeout=_WAIT_SECONDS, mode=FILE_MODE):
        bundle = open_bundle(folders, name)
        if bundle:
            bundle.close()
        yield bundle is None


def compile_bundle(repo: Repo, name: str) -> None:
    """Bring one bundle up to date."""
    with _locked(repo, name) as is_stale:
        if not is_stale:
            return
        recipe = _RECIPES[name]
        # Sources are stamped before they are read, so an edit made meanwhile leaves it stale.
        stamps = _stamps(repo, [*SETTINGS_PATHS, *recipe.sources(Site(repo.root, repo.git_dir))])
        project = working_project(repo)
        stamps = _stamps(repo, recipe.named_files(project)) | stamps
        write_bundle(repo, name, list(recipe.rows(project)), stamps)


def _compile_personal_bundle(folder: PersonalFolder) -> None:
    keep_private(folder)
    with _locked(folder, PERSONAL_BUNDLE) as is_stale:
        if is_stale:
            # By both names, so that a copied folder and a moved one are each seen to be stale.
            names = [os.path.basename(folder.lessons), from_system(folder.lessons)]
            stamps = _stamps(folder, names)
            write_bundle(folder, PERSONAL_BUNDLE, list(personal_rows(folder)), stamps)


def _stamps(folders: GitFolders, paths: list[str]) -> dict[str, int]:
    return {path: source_stamp(folders, path) for path in paths}


def compile_for_hook(root: str, name: str) -> None:
    """`root` is that of the work tree, or of the personal folder."""
    if name == PERSONAL_BUNDLE:
        _compile_personal_bundle(PersonalFolder(root))
        return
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
