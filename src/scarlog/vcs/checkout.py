"""Putting any state of the files into a temporary folder. The user's work tree, index and refs are left alone."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scarlog.base.errors import Unreadable
from scarlog.base.git_env import foreign_environment
from scarlog.base.system_text import bytes_of
from scarlog.vcs.repo import Repo, run_git
from scarlog.vcs.snapshot import REGULAR, Snapshot, staged

Tree = dict[str, str]  # as `Snapshot.entries`
_WHOLE_INDEX = ("core.sparseCheckout", "index.sparse", "core.splitIndex", "core.fsmonitor")
_PLAIN = tuple(part for name in _WHOLE_INDEX for part in ("-c", f"{name}=false"))
# Git LFS would keep a copy of each untracked file in a store of its own.
_WITHOUT_LFS = (
    "-c",
    "filter.lfs.process=",
    "-c",
    "filter.lfs.clean=",
    "-c",
    "filter.lfs.required=false",
)


@contextmanager
def with_scratch_objects(repo: Repo) -> Iterator[Repo]:
    """The same repository, but what git stores meanwhile goes to a temporary folder and not to its object store."""
    with tempfile.TemporaryDirectory(prefix="scarlog-", ignore_cleanup_errors=True) as folder:
        Path(folder, "info").mkdir()
        Path(folder, "pack").mkdir()
        Path(folder, "info", "alternates").write_bytes(os.fsencode(repo.git_path("objects")))
        yield repo.with_variables(GIT_OBJECT_DIRECTORY=folder)


def all_staged(repo: Repo) -> Snapshot:
    """What `git add -A` would stage. It stores untracked files, so `repo` comes from `with_scratch_objects`."""
    index = repo.git_path("index")
    with tempfile.TemporaryDirectory(prefix="scarlog-") as folder:
        copy = os.path.join(folder, "index")
        if os.path.exists(index):
            shutil.copy2(
                index, copy
            )  # with its time, by which git tells what may have changed since
        aside = repo.with_variables(GIT_INDEX_FILE=copy)
        aside.git("-c", "core.splitIndex=false", *_WITHOUT_LFS, "add", "-A")
        return Snapshot(repo, staged(aside).entries)


def check_out(repo: Repo, tree: Tree, head: str | None, folder: str) -> None:
    """The folder is a repository of its own that borrows our objects, so a test that runs git cannot touch ours."""
    os.makedirs(folder)
    other = Repo(
        folder, os.path.join(folder, ".git"), os.path.join(folder, ".git"), foreign_environment()
    )
    other.git(
        "init",
        "-q",
        "--template=",
        f"--object-format={repo.git('rev-parse', '--show-object-format').strip()}",
    )
    objects = repo.git_path("objects")
    Path(other.git_dir, "objects", "info", "alternates").write_bytes(os.fsencode(objects))
    if os.path.exists(shallow := os.path.join(repo.common_dir, "shallow")):
        shutil.copy(shallow, other.git_dir)
    if head:
        Path(other.git_dir, "HEAD").write_text(f"{head}\n")
    # Our own repository writes the files, since it knows the filters and where to get a missing object.
    places = {
        "GIT_DIR": repo.git_dir,
        "GIT_WORK_TREE": folder,
        "GIT_INDEX_FILE": os.path.join(other.git_dir, "index"),
    }
    writer = other.with_variables(**places, GIT_OBJECT_DIRECTORY=objects)
    rows = "".join(f"{entry}\t{path}\0" for path, entry in tree.items())
    writer.git(*_PLAIN, "update-index", "-z", "--index-info", stdin=bytes_of(rows))
    writer.git(*_PLAIN, "checkout-index", "--all", "--force", "--index")


def overlaid(tree: Tree, source: Tree, paths: set[str]) -> Tree:
    """The tree with these paths as `source` has them, or lacks them."""
    kept = {path: entry for path, entry in tree.items() if path not in paths}
    return kept | {path: source[path] for path in paths if path in source}


def undone(now: Snapshot, before: Snapshot, after: Snapshot, paths: set[str]) -> Tree | None:
    """`now` without what changed in these paths from `before` to `after`. None if later changes are in the way."""
    tree = overlaid(now.entries, before.entries, paths)
    for path in paths:
        if now.entries.get(path) != after.entries.get(path):
            merged = _merged(path, now, after, before)
            if merged is None:
                return None
            tree[path] = f"{now.entries[path][:6]} {merged}"
    return tree


def _merged(path: str, *sides: Snapshot) -> str | None:
    repo = sides[0].repo
    if not all(side.entries.get(path, "").startswith(REGULAR) for side in sides):
        return None
    with tempfile.TemporaryDirectory(prefix="scarlog-") as folder:
        try:
            for number, side in enumerate(sides):
                Path(folder, str(number)).write_bytes(side.read(path))
        except Unreadable:
            return None
        done = run_git(folder, foreign_environment(), "merge-file", "-p", "0", "1", "2")
    return (
        None
        if done.returncode
        else repo.git("hash-object", "-w", "--stdin", stdin=done.stdout).strip()
    )


def ignored_paths(repo: Repo) -> list[str]:
    """What git ignores in the work tree. A folder that is ignored whole is named once, with a slash at its end."""
    return repo.git(
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
    ).split("\0")[:-1]
