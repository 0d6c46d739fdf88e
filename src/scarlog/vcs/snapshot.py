"""One state of the repository's files: the work tree, the index or a revision.

Nothing outside it can be read.
"""

import hashlib
import os
from bisect import bisect_left
from functools import cached_property

from scarlog.base.encoding import Decoded, decode, searchable
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT, is_litter
from scarlog.base.system_text import text_of
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo, split_rows

# How an entry's mode starts.
REGULAR = "100"
EXECUTABLE = "100755"
_LINK = "120000"
SUBMODULE = "160000"
_MODE_LENGTH = 6

_MAX_LINKS = 40
OUTPUT_LIMIT = 16 * INSTRUCTION_LIMIT  # defects/INDEX.md grows with the log
OTHER_CHECKOUTS = ".claude/worktrees"
_EMPTY_BLOBS = {
    hashlib.new(name, b"blob 0\0", usedforsecurity=False).hexdigest() for name in ("sha1", "sha256")
}


def mode_of(entry: str) -> str:
    return entry[:_MODE_LENGTH]


def object_id_of(entry: str) -> str:
    return entry[_MODE_LENGTH + 1 :]


class Snapshot:
    """Files that git holds. `entries` maps each path to `<mode> <object id>`."""

    def __init__(self, repo: Repo, entries: dict[str, str], commit: str = "") -> None:
        """`commit` is the revision that it shows. Without one, it is a change on top of HEAD."""
        self.repo = repo
        self.commit = commit
        self.entries = entries
        self._blobs = Blobs(repo)
        self._real_folders: dict[str, str] = {"": ""}

    def __contains__(self, path: str) -> bool:
        return path in self.entries

    @cached_property
    def paths(self) -> list[str]:
        paths = sorted(self.entries)
        del paths[_slice_below(paths, OTHER_CHECKOUTS)]
        return paths

    @cached_property
    def submodules(self) -> list[str]:
        return [path for path, entry in self.entries.items() if entry.startswith(SUBMODULE)]

    def is_in_submodule(self, path: str) -> bool:
        return any(path.startswith(f"{folder}/") for folder in self.submodules)

    def under(self, folder: str) -> list[str]:
        """Every path below a folder, at any depth.

        Below a named folder, what editors leave behind is left out: it is never a source.
        """
        if not folder:
            return self.paths
        below = self.paths[_slice_below(self.paths, folder)]
        return [path for path in below if not is_litter(path)]

    def is_folder(self, path: str) -> bool:
        position = bisect_left(self.paths, path + "/")
        if position < len(self.paths) and self.paths[position].startswith(path + "/"):
            return True
        return not path  # the root is always a folder

    def link_target(self, path: str) -> str | None:
        entry = self.entries.get(path, "")
        if not entry.startswith(_LINK):
            return None
        return text_of(self._blobs.read(object_id_of(entry), INSTRUCTION_LIMIT))

    def resolve(self, path: str) -> str:
        """The path with its links and `..` followed.

        It need not exist, but it must stay in the repository.
        """
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = self._follow("", folder)
        real_folder = self._real_folders[folder]
        if real_folder == folder and self.entries.get(path, "").startswith(REGULAR):
            return path
        return self._follow(real_folder, name)

    def _follow(self, real_folder: str, rest: str) -> str:
        """Resolve the path `rest` one name at a time, starting in a folder that is resolved."""
        reached = real_folder.split("/") if real_folder else []
        pending = rest.split("/")
        pending.reverse()  # a stack, with the next name on top
        links = 0
        while pending:
            name = pending.pop()
            if name in ("", "."):
                continue
            if name == "..":
                if not reached:
                    raise _leads_outside()
                reached.pop()
            elif _is_forbidden(name):
                raise _leads_outside()
            else:
                reached.append(name)
            target = self.link_target("/".join(reached))
            if target is None:
                continue
            links += 1
            if links > _MAX_LINKS:
                raise Unreadable("the path is a symlink loop", "point the link at a real file")
            reached.pop()
            if os.path.isabs(target):
                if not target.startswith(self.repo.root + os.sep):
                    raise _leads_outside()
                reached = []
                target = target.removeprefix(self.repo.root)
            pending += reversed(target.replace(os.sep, "/").split("/"))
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
        """For a file that is only searched, such as code. Any encoding is accepted."""
        return Decoded(searchable(self.read(path, limit))).plain

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        """A key that changes whenever the file's bytes do."""
        entry = self.entries.get(path, "")
        if entry.startswith(REGULAR):
            return object_id_of(entry)
        return self._look_up_id(self._existing(path), limit)

    def _look_up_id(self, real: str, limit: int) -> str:
        return object_id_of(self.entries[real])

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
        entry = self.entries[real]
        if entry.startswith(SUBMODULE):
            remedy = "name a file of this repository"
            raise Unreadable("the path is a submodule, not a file", remedy)
        return self._blobs.read(object_id_of(entry), limit)


def differing_paths(one: Snapshot, other: Snapshot) -> set[str]:
    """The paths whose entries differ, or that only one of the two has."""
    return {path for path, _ in one.entries.items() ^ other.entries.items()}


def _slice_below(sorted_paths: list[str], folder: str) -> slice:
    """Where the paths below a folder are. `0` is the character after `/`."""
    return slice(bisect_left(sorted_paths, folder + "/"), bisect_left(sorted_paths, folder + "0"))


def _leads_outside() -> Unreadable:
    remedy = "replace the link with a file or a link inside"
    return Unreadable("the path leads out of the repository", remedy)


def _is_forbidden(name: str) -> bool:
    """Whether one part of a path is `.git`, or means more to Windows than a plain name."""
    if os.name != "nt":
        return name.lower() == ".git"
    if "\\" in name or ":" in name:  # several parts, or a drive
        return True
    # Windows drops dots and spaces from the end of a name, and `git~1` is short for `.git`.
    return name.lower().rstrip(". ") in ("", ".git", "git~1")


def staged(repo: Repo) -> Snapshot:
    """What `git commit` would record now."""
    entries = {}
    unmerged = set()
    listing = repo.git("ls-files", "-z", "--stage")
    for row in split_rows(listing):  # `MODE ID STAGE<tab>PATH`
        fields, _, path = row.partition("\t")
        entry, _, stage = fields.rpartition(" ")
        entries[path] = entry
        if stage != "0":
            unmerged.add(path)
    if unmerged:
        raise ScarlogError(
            f"unmerged paths: {', '.join(sorted(unmerged))}",
            "resolve them and `git add` them first",
        )
    if any(blob in listing for blob in _EMPTY_BLOBS):
        # `git add -N` leaves an empty entry that no commit takes.
        for path in repo.git_rows("diff-files", "-z", "--name-only", "--diff-filter=A"):
            entries.pop(path, None)
    return Snapshot(repo, entries)


def at_revision(repo: Repo, commit: str | None) -> Snapshot:
    """The files of a commit. None stands for the state before the first one."""
    if not commit:
        return Snapshot(repo, {})
    entries = {}
    for row in repo.git_rows("ls-tree", "-r", "-z", "--full-tree", commit):
        fields, _, path = row.partition("\t")
        mode, _kind, object_id = fields.split(" ")
        entries[path] = f"{mode} {object_id}"
    return Snapshot(repo, entries, commit)
