"""One state of the repository's files: the work tree, the index or a revision. Nothing outside it can be read."""

import hashlib
import os
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property

from scarlog.core.encoding import decode
from scarlog.core.errors import ScarlogError, Unreadable
from scarlog.core.layout import INSTRUCTION_LIMIT
from scarlog.vcs.objects import Blobs, too_large
from scarlog.vcs.repo import Repo, text_of

_LINK, _SUBMODULE = "120000", "160000"
_MAX_LINKS = 40
_OUTPUT_LIMIT = 16 * INSTRUCTION_LIMIT  # the index grows with the log
_OTHER_CHECKOUTS = ".claude/worktrees/"
_EMPTY_BLOBS = {hashlib.new(name, b"blob 0\0", usedforsecurity=False).hexdigest() for name in ("sha1", "sha256")}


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
        return sorted(path for path in self.entries if not path.startswith(_OTHER_CHECKOUTS))

    @cached_property
    def submodules(self) -> list[str]:
        return [path for path, entry in self.entries.items() if entry.startswith(_SUBMODULE)]

    def under(self, folder: str) -> list[str]:
        """Every path below a folder, at any depth."""
        if not folder:
            return self.paths
        return self.paths[bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")]

    def is_folder(self, path: str) -> bool:
        position = bisect_left(self.paths, path + "/")
        return not path or (position < len(self.paths) and self.paths[position].startswith(path + "/"))

    def link_target(self, path: str) -> str | None:
        entry = self.entries.get(path, "")
        return text_of(self._blobs.read(entry[7:], INSTRUCTION_LIMIT)) if entry.startswith(_LINK) else None

    def resolve(self, path: str) -> str:
        """The path with its links and `..` followed. It need not exist, but it must stay in the repository."""
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = self._follow([], folder)
        base = self._folders[folder]
        return self._follow(base.split("/") if base else [], name)

    def _follow(self, reached: list[str], rest: str) -> str:
        outside = Unreadable("the path leads out of the repository", "replace the link with a file or a link inside")
        pending, links = rest.split("/")[::-1], 0
        while pending:
            name = pending.pop()
            if name in ("", "."):
                continue
            if name.lower() == ".git" or (name == ".." and not reached):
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
        return decode(self.read(path, limit)).plain

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        """A key that changes whenever the file's bytes do."""
        return self.entries[self._existing(path)][7:]

    def peek(self, real: str) -> bytes | None:
        """A file's bytes, or None if it is absent. The work tree shows git-ignored files too."""
        return self._read(real, _OUTPUT_LIMIT) if real in self.entries else None

    def listing(self, folder: str) -> list[str]:
        """The real paths of the files below a folder, as `peek` sees them."""
        try:
            return self.under(self.resolve(folder))
        except Unreadable:
            return []

    def _existing(self, path: str) -> str:
        real = self.resolve(path)
        if real not in self.entries:
            raise Unreadable(f"the path leads to {real}, which is not a file of the repository", "repair the link")
        return real

    def _read(self, real: str, limit: int) -> bytes:
        if self.entries[real].startswith(_SUBMODULE):
            raise Unreadable("the path is a submodule, not a file", "name a file of this repository")
        return self._blobs.read(self.entries[real][7:], limit)


class WorkTree(Snapshot):
    """The tracked files as they are on disk, and the untracked ones that git does not ignore."""

    def __init__(self, repo: Repo, drafts: Mapping[str, bytes | None] | None = None) -> None:
        """`drafts` are files that are not written yet, or with None not removed yet, to see what would follow."""
        entries: dict[str, str] = {}
        self.unmerged: set[str] = set()
        self._sparse: set[str] = set()
        self._contents = {path: data for path, data in (drafts or {}).items() if data is not None}
        self._gone = (drafts or {}).keys() - self._contents.keys()
        listing = repo.git("ls-files", "-z", "-t", "--stage", "--others", "--deleted", "--exclude-standard")
        for row in listing.split("\0")[:-1]:
            tag = row[0]
            if tag == "?":
                if not row.endswith("/"):  # a folder here is another repository
                    entries[row[2:]] = ""
                continue
            entry, _, path = row.partition("\t")
            if tag == "R":
                entries.pop(path, None)
                continue
            entries[path] = entry[2:-2]
            if tag != "H":
                (self._sparse if tag == "S" else self.unmerged).add(path)
        for path in self._gone:
            entries.pop(path, None)
        super().__init__(repo, dict.fromkeys(self._contents, "") | entries)

    def link_target(self, path: str) -> str | None:
        place = self.repo.on_disk(path)
        try:
            return text_of(os.fsencode(os.readlink(place)))
        except (OSError, ValueError):
            # Where git cannot make symlinks, it writes a plain file that holds the target.
            target = super().link_target(path)
            return target if target and self._read(path, INSTRUCTION_LIMIT) == target.encode() else None

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        data = self.read(path, limit)
        return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()

    def peek(self, real: str) -> bytes | None:
        present = real in self.entries or (real not in self._gone and os.path.lexists(self.repo.on_disk(real)))
        return self._read(real, _OUTPUT_LIMIT) if present else None

    def listing(self, folder: str) -> list[str]:
        try:
            real = self.resolve(folder)
        except Unreadable:
            return []
        walk = os.walk(self.repo.on_disk(real))
        places = [
            os.path.relpath(os.path.join(base, name), self.repo.root) for base, _, names in walk for name in names
        ]
        return sorted({*self.under(real), *(text_of(os.fsencode(place)).replace(os.sep, "/") for place in places)})

    def _read(self, real: str, limit: int) -> bytes:
        if real not in self._contents:
            try:
                self._contents[real] = read_limited(self.repo.on_disk(real), limit)
            except OSError as error:
                if real in self._sparse:
                    return super()._read(real, limit)
                raise Unreadable(f"the file cannot be opened: {error.strerror}", "check its permissions") from None
        if len(self._contents[real]) > limit:
            raise too_large(len(self._contents[real]), limit)
        return self._contents[real]


def read_limited(place: str, limit: int) -> bytes:
    handle = os.open(place, os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0))
    try:
        size = os.fstat(handle).st_size
        if size > limit:
            raise too_large(size, limit)
        return os.read(handle, size + 1)
    finally:
        os.close(handle)


def staged(repo: Repo) -> Snapshot:
    """What `git commit` would record now."""
    entries, unmerged = {}, set()
    for row in repo.git("ls-files", "-z", "--stage").split("\0")[:-1]:
        entry, _, path = row.partition("\t")
        entries[path] = entry[:-2]
        if entry[-1] != "0":
            unmerged.add(path)
    if unmerged:
        raise ScarlogError(f"unmerged paths: {', '.join(sorted(unmerged))}", "resolve them and `git add` them first")
    if any(entry[7:] in _EMPTY_BLOBS for entry in entries.values()):
        # `git add -N` leaves an empty entry that no commit takes.
        for path in repo.git("diff-files", "-z", "--name-only", "--diff-filter=A").split("\0"):
            entries.pop(path, None)
    return Snapshot(repo, entries)


def at_revision(repo: Repo, commit: str | None) -> Snapshot:
    """The files of a commit. None stands for the state before the first one."""
    entries = {}
    for row in repo.git("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")[:-1] if commit else ():
        entry, _, path = row.partition("\t")
        mode, _, object_id = entry.split(" ")
        entries[path] = f"{mode} {object_id}"
    return Snapshot(repo, entries)
