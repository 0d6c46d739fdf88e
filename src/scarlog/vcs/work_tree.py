"""The work tree as a snapshot."""

import hashlib
import os
from collections.abc import Iterable, Mapping

from scarlog.base.errors import Unreadable
from scarlog.base.files import read_limited, refuse_oversize
from scarlog.base.layout import INSTRUCTION_LIMIT, is_litter
from scarlog.base.read_only import is_placeholder
from scarlog.base.system_text import as_git_path, text_of
from scarlog.vcs.repo import Repo, split_rows
from scarlog.vcs.snapshot import OUTPUT_LIMIT, REGULAR, SUBMODULE, Snapshot

_UNKNOWN = ""  # the entry of a file that git does not hold as it is

# A row of `git ls-files -v --stage` is `TAG MODE ID STAGE<tab>PATH`. A tag is in lower case for a
# file that is marked assume-unchanged.
_MODE_AND_ID = slice(len("H "), -len(" 0"))
_TRACKED_TAG = "H"
_DELETED_TAGS = "Rr"
_CHANGED_TAGS = "CcMm"
_UNMERGED_TAGS = "Mm"
_UNWATCHED_TAGS = "Ssh"  # git has been told not to look at the disk


class WorkTree(Snapshot):
    """The tracked files as they are on disk, and the untracked ones that git does not ignore."""

    def __init__(self, repo: Repo, drafts: Mapping[str, bytes | None] | None = None) -> None:
        """`drafts` show what would follow from writing these files, or with None removing them."""
        super().__init__(repo, {})
        self.unmerged: set[str] = set()
        self._unwatched: set[str] = set()
        self._contents: dict[str, bytes] = {}
        self._gone: set[str] = set()
        self._list_files()
        # Git's object id says nothing about the bytes of these files on disk.
        self._always_hashed = self._unwatched | self._filtered_paths()
        for path, data in (drafts or {}).items():
            if data is None:
                self._gone.add(path)
                self.entries.pop(path, None)
            else:
                self._contents[path] = data
                self.entries[path] = _UNKNOWN

    def _list_files(self) -> None:
        """A file that git finds unchanged keeps its object id, so a cache hit needs no read."""
        untracked, tracked = self.repo.git_during(
            ("ls-files", "-z", "--others", "--exclude-standard"),
            lambda: self.repo.git_rows(
                "ls-files", "-z", "-v", "--stage", "--modified", "--deleted"
            ),
        )
        entries = self.entries
        deleted = []
        unknown = list(filter(self._is_file, split_rows(untracked)))
        for row in tracked:
            fields, _, path = row.partition("\t")
            tag = fields[0]
            entry = fields[_MODE_AND_ID]
            if tag == _TRACKED_TAG:
                entries[path] = entry
            elif tag in _DELETED_TAGS:
                deleted.append(path)
            else:
                entries[path] = entry
                if tag in _CHANGED_TAGS and not entry.startswith(SUBMODULE):
                    unknown.append(path)
                if tag in _UNMERGED_TAGS:
                    self.unmerged.add(path)
                if tag in _UNWATCHED_TAGS:
                    self._unwatched.add(path)
        entries.update(dict.fromkeys(unknown, _UNKNOWN))
        for path in deleted:
            entries.pop(path, None)

    def _is_file(self, untracked: str) -> bool:
        """A folder in git's list is another repository."""
        return not untracked.endswith("/") and not is_placeholder(self.repo.on_disk(untracked))

    def _filtered_paths(self) -> set[str]:
        """Files whose bytes on disk differ from their object's, as under Git LFS or git-crypt."""
        paths = [path for path in self.entries if path.endswith(".gitattributes")]
        places = list(map(self.repo.on_disk, paths))
        places.append(os.path.join(self.repo.common_dir, "info", "attributes"))
        if not any(map(_may_set_a_filter, places)):
            return set()
        without_unfiltered = ":(exclude,attr:!filter !working-tree-encoding)"
        return set(self.repo.git_rows("ls-files", "-z", "--", ".", without_unfiltered))

    def link_target(self, path: str) -> str | None:
        place = self.repo.on_disk(path)
        try:
            return text_of(os.fsencode(os.readlink(place)))
        except (OSError, ValueError):
            # Where git cannot make symlinks, it writes a plain file that holds the target.
            target = super().link_target(path)
            if target and self._read(path, INSTRUCTION_LIMIT) == target.encode():
                return target
            return None

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        if path in self._always_hashed:
            return self._hash(self._existing(path), limit)
        return super().content_id(path, limit)

    def _look_up_id(self, real: str, limit: int) -> str:
        if self.entries[real].startswith(REGULAR):
            return self.content_id(real, limit)
        return self._hash(real, limit)

    def _hash(self, real: str, limit: int) -> str:
        data = self._read(real, limit)
        return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()

    def peek(self, real: str) -> bytes | None:
        if real not in self.entries:
            place = self.repo.on_disk(real)
            if real in self._gone or not os.path.lexists(place) or is_placeholder(place):
                return None
        return self._read(real, OUTPUT_LIMIT)

    def listing(self, folder: str) -> list[str]:
        try:
            real = self.resolve(folder)
        except Unreadable:
            return []
        paths = set(self.under(real))
        for place, _, names in os.walk(self.repo.on_disk(real)):
            base = os.path.relpath(place, self.repo.root)
            unlisted = {f"{base}/{name}" for name in names} - paths
            for path in map(as_git_path, unlisted):
                if not is_litter(path):
                    paths.add(path.removeprefix("./"))
        return sorted(paths)

    def with_ignored(self, paths: Iterable[str]) -> "WorkTree":
        """The work tree as it would be if git did not ignore these files."""
        tree = WorkTree(self.repo)
        tree.entries.update({path: _UNKNOWN for path in paths if path not in tree})
        return tree

    def _read(self, real: str, limit: int) -> bytes:
        if real not in self._contents:
            try:
                self._contents[real] = read_limited(self.repo.on_disk(real), limit)
            except OSError as error:
                if real in self._unwatched:  # a sparse checkout leaves it out
                    return super()._read(real, limit)
                message = f"the file cannot be opened: {error.strerror}"
                raise Unreadable(message, "check its permissions") from None
        refuse_oversize(self._contents[real], limit)
        return self._contents[real]


def _may_set_a_filter(attributes_file: str) -> bool:
    if os.path.islink(attributes_file):
        return False
    try:
        data = read_limited(attributes_file, INSTRUCTION_LIMIT)
    except (OSError, Unreadable):
        return False
    return b"filter=" in data or b"encoding=" in data
