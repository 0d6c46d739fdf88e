"""One state of the repository's files: the work tree, the index or a revision. Nothing outside it can be read."""

import hashlib
import os
from bisect import bisect_left
from functools import cached_property

from scarlog.base.encoding import Decoded, decode, searchable
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT, is_litter
from scarlog.base.system_text import text_of
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo

REGULAR, _LINK, SUBMODULE = "100", "120000", "160000"  # how a mode starts
_MAX_LINKS = 40
OUTPUT_LIMIT = 16 * INSTRUCTION_LIMIT  # the index grows with the log
OTHER_CHECKOUTS = ".claude/worktrees"
_EMPTY_BLOBS = {
    hashlib.new(name, b"blob 0\0", usedforsecurity=False).hexdigest() for name in ("sha1", "sha256")
}


class Snapshot:
    """Files that git holds. `entries` maps each path to `<mode> <object id>`."""

    def __init__(self, repo: Repo, entries: dict[str, str]) -> None:
        self.repo = repo
        self.entries = entries
        self._blobs = Blobs(repo)
        self._folders: dict[str, str] = {"": ""}

    def __contains__(self, path: str) -> bool:
        return path in self.entries

    @cached_property
    def paths(self) -> list[str]:
        paths = sorted(self.entries)
        del paths[
            bisect_left(paths, OTHER_CHECKOUTS + "/") : bisect_left(paths, OTHER_CHECKOUTS + "0")
        ]
        return paths

    @cached_property
    def submodules(self) -> list[str]:
        return [path for path, entry in self.entries.items() if entry.startswith(SUBMODULE)]

    def under(self, folder: str) -> list[str]:
        """Every path below a folder, at any depth. Below a named folder, litter is left out: it is never a source."""
        if not folder:
            return self.paths
        below = self.paths[
            bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")
        ]
        return [path for path in below if not is_litter(path)]

    def is_folder(self, path: str) -> bool:
        position = bisect_left(self.paths, path + "/")
        return not path or (
            position < len(self.paths) and self.paths[position].startswith(path + "/")
        )

    def link_target(self, path: str) -> str | None:
        entry = self.entries.get(path, "")
        return (
            text_of(self._blobs.read(entry[7:], INSTRUCTION_LIMIT))
            if entry.startswith(_LINK)
            else None
        )

    def resolve(self, path: str) -> str:
        """The path with its links and `..` followed. It need not exist, but it must stay in the repository."""
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = self._follow([], folder)
        base = self._folders[folder]
        if base == folder and self.entries.get(path, "").startswith(REGULAR):
            return path
        return self._follow(base.split("/") if base else [], name)

    def _follow(self, reached: list[str], rest: str) -> str:
        outside = Unreadable(
            "the path leads out of the repository", "replace the link with a file or a link inside"
        )
        pending, links = rest.split("/")[::-1], 0
        while pending:
            name = pending.pop()
            if name in ("", "."):
                continue
            if name.lower() == ".git" or (name == ".." and not reached) or _means_more(name):
                raise outside
            reached = reached[:-1] if name == ".." else [*reached, name]
            if (target := self.link_target("/".join(reached))) is None:
                continue
            if (links := links + 1) > _MAX_LINKS:
                raise Unreadable("the path is a symlink loop", "point the link at a real file")
            reached.pop()
            if os.path.isabs(target):
                if not target.startswith(self.repo.root + os.sep):
                    raise outside
                reached, target = [], target[len(self.repo.root) :]
            pending += target.replace(os.sep, "/").split("/")[::-1]
        return "/".join(reached)

    def find(self, path: str) -> str | None:
        """The real path of a file, or None if there is no such file in the snapshot."""
        try:
            real = self.resolve(path)
        except Unreadable:
            return None
        return real if real in self.entries else None

    def read(self, path: str, limit: int = INSTRUCTION_LIMIT) -> bytes:
        return self._read(self._existing(path), limit)

    def text(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        """A file's text, with LF line ends."""
        real = self._existing(path)
        return decode(self._read(real, limit), real).plain

    def searchable_text(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        """For a file that is only searched, such as code, whose encoding is its owner's business."""
        return Decoded(searchable(self.read(path, limit))).plain

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        """A key that changes whenever the file's bytes do."""
        entry = self.entries.get(path, "")
        return (
            entry[7:]
            if entry.startswith(REGULAR)
            else self._look_up_id(self._existing(path), limit)
        )

    def _look_up_id(self, real: str, limit: int) -> str:
        return self.entries[real][7:]

    def peek(self, real: str) -> bytes | None:
        """A file's bytes, or None if it is absent. The work tree shows git-ignored files too."""
        return self._read(real, OUTPUT_LIMIT) if real in self.entries else None

    def listing(self, folder: str) -> list[str]:
        """The real paths of the files below a folder, as `peek` sees them."""
        try:
            return self.under(self.resolve(folder))
        except Unreadable:
            return []

    def _existing(self, path: str) -> str:
        real = self.resolve(path)
        if real not in self.entries:
            raise Unreadable(
                f"the path leads to {real}, which is not a file of the repository",
                "repair the link",
            )
        return real

    def _read(self, real: str, limit: int) -> bytes:
        if self.entries[real].startswith(SUBMODULE):
            raise Unreadable(
                "the path is a submodule, not a file", "name a file of this repository"
            )
        return self._blobs.read(self.entries[real][7:], limit)


def _means_more(name: str) -> bool:
    """Whether the system would read one part of a path as several, as a drive, or as another spelling of `.git`."""
    if os.name != "nt" or name == "..":
        return False
    return "\\" in name or ":" in name or name.lower().rstrip(". ") in ("", ".git", "git~1")


def staged(repo: Repo) -> Snapshot:
    """What `git commit` would record now."""
    entries, unmerged = {}, set()
    listing = repo.git("ls-files", "-z", "--stage")
    for row in listing.split("\0")[:-1]:
        entry, _, path = row.partition("\t")
        entries[path] = entry[:-2]
        if entry[-1] != "0":
            unmerged.add(path)
    if unmerged:
        raise ScarlogError(
            f"unmerged paths: {', '.join(sorted(unmerged))}",
            "resolve them and `git add` them first",
        )
    if any(blob in listing for blob in _EMPTY_BLOBS):
        # `git add -N` leaves an empty entry that no commit takes.
        for path in repo.git("diff-files", "-z", "--name-only", "--diff-filter=A").split("\0"):
            entries.pop(path, None)
    return Snapshot(repo, entries)


def at_revision(repo: Repo, commit: str | None) -> Snapshot:
    """The files of a commit. None stands for the state before the first one."""
    entries = {}
    for row in (
        repo.git("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")[:-1] if commit else ()
    ):
        entry, _, path = row.partition("\t")
        entries[path] = entry[:7] + entry.rpartition(" ")[2]
    return Snapshot(repo, entries)
