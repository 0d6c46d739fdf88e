"""Putting any state of the files into a temporary folder.

The user's work tree, index and refs are left alone.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scarlog.base.errors import Unreadable
from scarlog.base.git_env import config_flags, environment_for_other_repo
from scarlog.base.system_text import bytes_of
from scarlog.vcs.repo import Repo, run_git
from scarlog.vcs.snapshot import REGULAR, Snapshot, mode_of, staged

Tree = dict[str, str]  # as `Snapshot.entries`

_WHOLE_INDEX = config_flags(
    "core.sparseCheckout=false",
    "index.sparse=false",
    "core.splitIndex=false",
    "core.fsmonitor=false",
)
# Git LFS would keep a copy of each untracked file in a store of its own.
_WITHOUT_LFS = config_flags("filter.lfs.process=", "filter.lfs.clean=", "filter.lfs.required=false")


@contextmanager
def with_scratch_objects(repo: Repo) -> Iterator[Repo]:
    """The same repository, but new objects go to a temporary folder and not to its object store."""
    with tempfile.TemporaryDirectory(prefix="scarlog-", ignore_cleanup_errors=True) as folder:
        Path(folder, "info").mkdir()
        Path(folder, "pack").mkdir()
        Path(folder, "info", "alternates").write_bytes(os.fsencode(repo.git_path("objects")))
        yield repo.with_variables(GIT_OBJECT_DIRECTORY=folder)


def all_staged(repo: Repo) -> Snapshot:
    """What `git add -A` would stage.

    It stores untracked files as objects, so `repo` should come from `with_scratch_objects`.
    """
    index = repo.git_path("index")
    with tempfile.TemporaryDirectory(prefix="scarlog-") as folder:
        copy = os.path.join(folder, "index")
        if os.path.exists(index):
            # copy2 keeps the index's time, by which git tells what may have changed since.
            shutil.copy2(index, copy)
        scratch = repo.with_variables(GIT_INDEX_FILE=copy)
        pathspecs = [".", *(f":(exclude,literal){path}" for path in _special_files(repo))]
        add = ("add", "-A", "--pathspec-from-file=-", "--pathspec-file-nul")
        stdin = bytes_of("\0".join(pathspecs))
        scratch.git("-c", "core.splitIndex=false", *_WITHOUT_LFS, *add, stdin=stdin)
        return Snapshot(repo, staged(scratch).entries)


def _special_files(repo: Repo) -> list[str]:
    """Devices, pipes and sockets, on which `git add` fails.

    Claude Code's sandbox mounts /dev/null on names such as `.bashrc`, and on files that it hides.
    """
    special = []
    for path in repo.git_rows("ls-files", "-z", "--others", "--modified", "--exclude-standard"):
        try:
            mode = os.lstat(repo.on_disk(path)).st_mode
        except OSError:  # it was deleted
            continue
        if not (stat.S_ISREG(mode) or stat.S_ISLNK(mode) or stat.S_ISDIR(mode)):
            special.append(path)
    return special


def check_out(repo: Repo, tree: Tree, head: str | None, folder: str) -> None:
    """Write the tree into a new folder.

    The folder is a repository of its own that borrows our objects, so a test that runs git cannot
    touch ours.
    """
    os.makedirs(folder)
    git_dir = os.path.join(folder, ".git")
    other = Repo(folder, git_dir, git_dir, environment_for_other_repo())
    object_format = repo.git("rev-parse", "--show-object-format").strip()
    other.git("init", "-q", "--template=", f"--object-format={object_format}")
    objects = repo.git_path("objects")
    Path(git_dir, "objects", "info", "alternates").write_bytes(os.fsencode(objects))
    if os.path.exists(repo.shallow_file):
        shutil.copy(repo.shallow_file, git_dir)
    if head:
        Path(git_dir, "HEAD").write_text(f"{head}\n")
    # Our repository writes the files: it knows the filters, and where to get a missing object.
    writer = other.with_variables(
        GIT_DIR=repo.git_dir,
        GIT_WORK_TREE=folder,
        GIT_INDEX_FILE=os.path.join(git_dir, "index"),
        GIT_OBJECT_DIRECTORY=objects,
    )
    rows = "".join(f"{entry}\t{path}\0" for path, entry in tree.items())
    writer.git(*_WHOLE_INDEX, "update-index", "-z", "--index-info", stdin=bytes_of(rows))
    writer.git(*_WHOLE_INDEX, "checkout-index", "--all", "--force", "--index")


def overlaid(tree: Tree, source: Tree, paths: set[str]) -> Tree:
    """The tree with these paths as `source` has them, or lacks them."""
    kept = {path: entry for path, entry in tree.items() if path not in paths}
    taken = {path: source[path] for path in paths if path in source}
    return kept | taken


def with_content(repo: Repo, tree: Tree, path: str, content: bytes) -> Tree:
    """The tree with new content in one of its files. `repo` is from `with_scratch_objects`."""
    object_id = repo.git("hash-object", "-w", "--stdin", stdin=content).strip()
    return {**tree, path: f"{mode_of(tree[path])} {object_id}"}


def reverted(now: Snapshot, before: Snapshot, after: Snapshot, paths: set[str]) -> Tree | None:
    """`now` without what changed in these paths from `before` to `after`.

    Returns None if later changes conflict with that.
    """
    tree = overlaid(now.entries, before.entries, paths)
    for path in paths:
        if now.entries.get(path) == after.entries.get(path):
            continue
        merged_id = _merge_file(path, ours=now, base=after, theirs=before)
        if merged_id is None:
            return None
        tree[path] = f"{mode_of(now.entries[path])} {merged_id}"
    return tree


def _merge_file(path: str, ours: Snapshot, base: Snapshot, theirs: Snapshot) -> str | None:
    """The object id of the file after a three-way merge, or None if it does not merge cleanly."""
    sides = {"ours": ours, "base": base, "theirs": theirs}
    if not all(side.entries.get(path, "").startswith(REGULAR) for side in sides.values()):
        return None
    with tempfile.TemporaryDirectory(prefix="scarlog-") as folder:
        try:
            for name, side in sides.items():
                Path(folder, name).write_bytes(side.read(path))
        except Unreadable:
            return None
        done = run_git(folder, environment_for_other_repo(), "merge-file", "-p", *sides)
    if done.returncode:
        return None
    return ours.repo.git("hash-object", "-w", "--stdin", stdin=done.stdout).strip()


def ignored_paths(repo: Repo) -> list[str]:
    """What git ignores in the work tree. A folder that is ignored whole comes once, as `name/`."""
    options = ("--others", "--ignored", "--exclude-standard", "--directory")
    return repo.git_rows("ls-files", "-z", *options)
