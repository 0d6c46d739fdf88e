"""The work tree as a snapshot."""

import contextlib
import hashlib
import os
import re
from collections.abc import Iterable, Mapping

from scarlog.base.errors import Unreadable
from scarlog.base.files import read_limited, refuse_oversize
from scarlog.base.layout import INSTRUCTION_LIMIT, is_litter
from scarlog.base.system_text import as_git_path, text_of
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import OUTPUT_LIMIT, REGULAR, SUBMODULE, Snapshot

_UNKNOWN = ""  # the entry of a file that git does not hold as it is


class WorkTree(Snapshot):
    """The tracked files as they are on disk, and the untracked ones that git does not ignore."""

    def __init__(self, repo: Repo, drafts: Mapping[str, bytes | None] | None = None) -> None:
        """`drafts` are files that are not written yet, or with None not removed yet, to see what would follow."""
        super().__init__(repo, {})
        self.unmerged: set[str] = set()
        self._unwatched: set[str] = set()
        self._contents = {path: data for path, data in (drafts or {}).items() if data is not None}
        self._gone = (drafts or {}).keys() - self._contents.keys()
        self._list()
        self.entries.update(dict.fromkeys(self._contents, _UNKNOWN))
        for path in self._gone:
            self.entries.pop(path, None)

    def _list(self) -> None:
        """A file that git finds unchanged keeps its object id, so a cached result needs no read of it."""
        untracked, tracked = self.repo.git_during(
            ("ls-files", "-z", "--others", "--exclude-standard"),
            lambda: self.repo.git("ls-files", "-z", "-v", "--stage", "--modified", "--deleted"),
        )
        entries, deleted = self.entries, []
        # A folder in this list is another repository.
        unknown = [path for path in untracked.split("\0")[:-1] if not path.endswith("/")]
        for row in tracked.split("\0")[:-1]:
            entry, _, path = row.partition("\t")
            tag = row[0]
            if tag == "H":
                entries[path] = entry[2:-2]
            elif tag in "Rr":
                deleted.append(path)
            else:
                entries[path] = entry[2:-2]
                if tag in "CcMm" and not entry[2:].startswith(SUBMODULE):
                    unknown.append(path)
                if tag in "Mm":
                    self.unmerged.add(path)
                if tag in "Ssh":  # git has been told not to look at the disk
                    self._unwatched.add(path)
        entries.update(dict.fromkeys(unknown, _UNKNOWN))
        for path in deleted:
            entries.pop(path, None)
        self._distrusted = self._unwatched | self._filtered_paths()

    def _filtered_paths(self) -> set[str]:
        """Files whose bytes on disk are not those of their object, as under Git LFS or git-crypt."""
        places = [
            self.repo.on_disk(path) for path in self.entries if path.endswith(".gitattributes")
        ]
        places.append(os.path.join(self.repo.common_dir, "info", "attributes"))
        for place in places:
            with contextlib.suppress(OSError, Unreadable):
                if not os.path.islink(place) and re.search(
                    rb"filter=|encoding=", read_limited(place, INSTRUCTION_LIMIT)
                ):
                    listed = self.repo.git(
                        "ls-files",
                        "-z",
                        "--",
                        ".",
                        ":(exclude,attr:!filter !working-tree-encoding)",
                    )
                    return set(listed.split("\0"))
        return set()

    def link_target(self, path: str) -> str | None:
        place = self.repo.on_disk(path)
        try:
            return text_of(os.fsencode(os.readlink(place)))
        except (OSError, ValueError):
            # Where git cannot make symlinks, it writes a plain file that holds the target.
            target = super().link_target(path)
            return (
                target
                if target and self._read(path, INSTRUCTION_LIMIT) == target.encode()
                else None
            )

    def content_id(self, path: str, limit: int = INSTRUCTION_LIMIT) -> str:
        return (
            self._hash(self._existing(path), limit)
            if path in self._distrusted
            else super().content_id(path, limit)
        )

    def _look_up_id(self, real: str, limit: int) -> str:
        return (
            self.content_id(real, limit)
            if self.entries[real].startswith(REGULAR)
            else self._hash(real, limit)
        )

    def _hash(self, real: str, limit: int) -> str:
        data = self._read(real, limit)
        return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()

    def peek(self, real: str) -> bytes | None:
        present = real in self.entries or (
            real not in self._gone and os.path.lexists(self.repo.on_disk(real))
        )
        return self._read(real, OUTPUT_LIMIT) if present else None

    def listing(self, folder: str) -> list[str]:
        try:
            real = self.resolve(folder)
        except Unreadable:
            return []
        paths = set(self.under(real))
        for place, _, names in os.walk(self.repo.on_disk(real)):
            base = os.path.relpath(place, self.repo.root)
            unlisted = {f"{base}/{name}" for name in names} - paths
            paths.update(
                path.removeprefix("./")
                for path in map(as_git_path, unlisted)
                if not is_litter(path)
            )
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
                raise Unreadable(
                    f"the file cannot be opened: {error.strerror}", "check its permissions"
                ) from None
        refuse_oversize(self._contents[real], limit)
        return self._contents[real]
