"""Which files a text is about: those that it cites, and those that use the names in it."""

import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.matching.cited_paths import FILE_ENDING, citations
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.split.orders import without_fences
from scarlog.store.following.successors import Successors
from scarlog.store.instructions.foreign import ForeignFiles
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project

_MOST_NAMESAKES = 3  # a name that more files have says nothing
_MAX_FILES_READ = 30_000

_WILDCARD_TAIL = re.compile(r"(?<=/)[^/]*[*{<].*")  # in `src/*.py` or `src/<name>/`, after `src/`
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{5,}")
_COINED = re.compile(r"[a-z][A-Z]|[A-Za-z]_[A-Za-z]")  # camelCase or snake_case
_NOT_CODE = re.compile(
    r"(?i)\.(?:mdx?|mdc|rst|txt|lock|svg|png|jpe?g|gif|ico|map|snap|csv|woff2?|pdf|sum)$|-lock\.|\.min\."
    r"|^docs?/.|^\.(?:claude|cursor|agents)/|(?:^|/)coverage/"
)
_TEST_FILE = re.compile(r"(?:^|/)(?:test_|tests?/|__tests__/|e2e/)|[._](?:test|spec)\.\w+$")
# Such a path is named in passing: as an example, as further reading or as a program to run.
_IN_PASSING = re.compile(
    r"(?i)(?:\b(?:e\.g\.|see|like|such as|example|cf\.|run|running|as in)\W{1,4}(?:\w+ ){0,2}\W*"
    r"|`(?:\./|\w+ [^`]*))$"
)


class Evidence(NamedTuple):
    subjects: list[str]  # the files and folders of code that it speaks of
    others: list[str]  # what else it cites


def is_code(path: str) -> bool:
    return not _NOT_CODE.search(path)


class EvidenceFinder:
    def __init__(self, project: Project, text: str) -> None:
        """`text` holds all that will be asked about."""
        self._snapshot = project.snapshot
        self._lookup = PathLookup(project.snapshot)
        self._successors = Successors(project, self._lookup)
        self._foreign = ForeignFiles(project.snapshot)
        self._names = _names_in(text)

    @cached_property
    def code_files(self) -> list[str]:
        paths = self._snapshot.paths
        return [path for path in paths if is_code(path) and path not in self._foreign]

    def cited_in(self, text: str) -> Evidence:
        subjects: list[str] = []
        others: list[str] = []
        prose = set(without_fences(text).split("\n"))
        for line in text.split("\n"):
            for cited in citations(line):
                paths = self._resolve(cited.path)
                before = line[: max(line.find(cited.path), 0)]
                is_spoken_of = line in prose and not _IN_PASSING.search(before[-60:])
                for path in paths:
                    is_test = _TEST_FILE.search(path) and not path.endswith("/")
                    is_subject = is_spoken_of and "/" in path and is_code(path) and not is_test
                    (subjects if is_subject else others).append(path)
        return Evidence(list(dict.fromkeys(subjects)), list(dict.fromkeys(others)))

    def _resolve(self, cited: str) -> list[str]:
        """A folder ends in a slash."""
        path = _WILDCARD_TAIL.sub("", cited)
        if path.startswith("/") or not ("/" in path or re.search(r"\w\.\w", path)):
            return []
        path = path.strip("/")
        if path in self._snapshot or (path and self._snapshot.is_folder(path)):
            found = [path]
        else:
            found = self._lookup.ending_in(path) if path else []
        if not found and FILE_ENDING.search(path):
            for name in self._successors.of("", path).names:
                found += self._lookup.ending_in(name)
        found = [one for one in found if f"{one}/x" not in self._foreign]
        if len(found) > _MOST_NAMESAKES:
            return []
        return [one if one in self._snapshot else f"{one}/" for one in found]

    def users_of_names(self, text: str, most: int = _MAX_FILES_READ) -> list[str]:
        """The files, tests aside, that use a function, a type or a setting that the text names.

        A name that more than `most` files use is passed over.
        """
        files: set[str] = set()
        for name in _names_in(text):
            users = self._users.get(name, [])
            if len(users) <= most:
                files.update(users)
        return sorted(files)

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for path in self.code_files[:_MAX_FILES_READ]:
            if _TEST_FILE.search(path):
                continue
            try:
                words = _IDENTIFIER.findall(self._snapshot.searchable_text(path))
            except Unreadable:
                continue
            for name in self._names.intersection(words):
                users.setdefault(name, []).append(path)
        return users


def _names_in(text: str) -> set[str]:
    names: set[str] = set()
    for line in text.split("\n"):
        for span in CODE_SPAN.finditer(line):
            if not FILE_ENDING.search(span[2]):
                names.update(
                    filter(_COINED.search, _IDENTIFIER.findall(posixpath.basename(span[2])))
                )
    return names
