"""Compiling the bundles that hooks read. A hook runs this module as a program when its bundle is out of date."""

import contextlib
import marshal
import os
import sqlite3
import sys

from scarlog.base.errors import ScarlogError
from scarlog.base.files import replace_file
from scarlog.base.git_env import foreign_environment
from scarlog.base.native import native, storable
from scarlog.base.private_files import FILE_MODE, make_private_file, make_private_folder
from scarlog.bundling import contents as bundle_contents
from scarlog.bundling.rows import Row
from scarlog.local.bundle import MAKER, bundle_path, open_bundle, signature
from scarlog.local.site import SETTINGS_PATHS, Site
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo

_WAIT_SECONDS = 120


def compile_bundle(repo: Repo, name: str) -> None:
    """Bring one bundle up to date. Of many hooks that find it stale at once, one does the work."""
    from filelock import FileLock

    site = Site(repo.root, repo.git_dir)
    path = bundle_path(site, name)
    make_private_folder(site.private())
    with FileLock(path + ".lock", timeout=_WAIT_SECONDS, mode=FILE_MODE):
        if open_bundle(site, name):
            return
        watched: dict[str, int] = {}

        def watch(*paths: str) -> None:
            for place in map(native, paths):
                watched.setdefault(place, signature(os.path.join(repo.root, place)))

        # Sources are stamped before they are read, so that an edit made meanwhile leaves the bundle stale.
        sources, sections = bundle_contents.BUNDLES[name]
        watch(*SETTINGS_PATHS, bundle_contents.__file__, *sources(site))
        project = working_project(repo)
        rows = [row for section in sections for row in section(project, watch)]
        _write(path, [*rows, ("made", "", (MAKER, watched))])
        project.cache.save()


def _write(path: str, rows: list[Row]) -> None:
    draft = path + ".new"
    with contextlib.suppress(FileNotFoundError):
        os.unlink(draft)
    make_private_file(draft)
    with contextlib.closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute(
            "CREATE TABLE items (section TEXT, key TEXT, value BLOB, PRIMARY KEY (section, key))"
        )
        values = [(section, storable(key), marshal.dumps(value)) for section, key, value in rows]
        db.executemany("INSERT OR IGNORE INTO items VALUES (?, ?, ?)", values)
        db.commit()
    replace_file(draft, path)


if __name__ == "__main__":
    from scarlog.vcs.repo import open_repo

    try:
        compile_bundle(open_repo(sys.argv[1])._replace(env=foreign_environment()), sys.argv[2])
    except (ScarlogError, OSError, sqlite3.Error) as error:
        sys.exit(" ".join(str(error).split()))
