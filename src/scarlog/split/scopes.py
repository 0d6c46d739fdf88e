"""From some files to a few globs that cover them all, with their neighbours."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.layout import folders_above
from scarlog.matching.globs import Globs, PathIndex, literal_glob
from scarlog.matching.words import words

_SMALL_FOLDER = 40  # files; a cited file brings in such a folder, or a quarter of the code
_MOST_PLACES = 8
_MOST_TOP_FOLDERS = 3  # a text that reaches into more is not about one area
_NEARLY_ALL = 0.85  # of the code
_GENERAL_FOLDERS = ("src", "lib", "app", "internal", "pkg", "packages", "apps", "main", "java")
_LANGUAGE_ENDINGS = {
    "python": "py",
    "typescript": "{ts,tsx}",
    "javascript": "{js,jsx,mjs,cjs}",
    "react": "{tsx,jsx}",
    "vue": "vue",
    "rust": "rs",
    "golang": "go",
    "java": "java",
    "kotlin": "kt",
    "swift": "swift",
    "ruby": "rb",
    "sql": "sql",
    "css": "{css,scss}",
    "terraform": "tf",
}
_TEST_GLOBS = (
    *(f"**/{folder}/**" for folder in ("tests", "test", "__tests__", "e2e", "spec", "*Tests")),
    *("**/*.test.*", "**/*.spec.*", "**/*_test.*", "**/test_*.py", "**/conftest.py"),
)
_ABOUT_STYLE = re.compile(r"style|conventions?|guidelines?|standards?|rules|patterns|code|coding")


class Scope(NamedTuple):
    name: str  # for a new area
    paths: tuple[str, ...]


class ScopeMaker:
    """In a list of places, a folder ends in a slash."""

    def __init__(self, code_files: list[str]) -> None:
        self._files = code_files
        self._sizes: Counter[str] = Counter()
        for path in code_files:
            self._sizes.update(f"{folder}/" for folder in folders_above(path))

    def around(self, subjects: list[str], users: list[str], others: list[str]) -> Scope | None:
        """None if that would be no one area. `others` are covered as they stand."""
        places = _outermost([*map(self._with_neighbours, subjects), *users])
        while len(places) > _MOST_PLACES and (folder := self._cheapest_merge(places)):
            places = _outermost([*places, folder])
        tops = {place.partition("/")[0] for place in places if "/" in place}
        if (
            not places
            or len(tops) > _MOST_TOP_FOLDERS
            or self._is_most_of_the_code(places + others)
        ):
            return None
        main = max(places, key=lambda place: sum(one.startswith(place) for one in subjects))
        return Scope(_name_of(main), tuple(map(_glob_for, _outermost([*places, *others]))))

    def _is_most_of_the_code(self, places: list[str]) -> bool:
        count = sum(self._sizes.get(place, 1) for place in _outermost(places))
        return count > max(_NEARLY_ALL * len(self._files), _SMALL_FOLDER)

    def exactly(self, places: list[str], beyond: Scope) -> tuple[str, ...]:
        """Globs for those of the places that the scope does not cover."""
        covers = Globs(beyond.paths).matches
        return tuple(_glob_for(place) for place in _outermost(places) if not covers(place))

    def _with_neighbours(self, place: str) -> str:
        folder = f"{posixpath.dirname(place)}/"
        largest = max(_SMALL_FOLDER, len(self._files) / 4)
        return folder if 0 < self._sizes[folder] <= largest else place

    def of_tests(self) -> Scope | None:
        """Not where tests may stand inside the code's own files, as in Rust."""
        index = PathIndex(self._files)
        paths = tuple(glob for glob in _TEST_GLOBS if index.select(Globs([glob]), limit=1))
        if not paths or any(path.endswith((".rs", ".zig")) for path in self._files):
            return None
        return Scope("tests", paths)

    def _cheapest_merge(self, places: list[str]) -> str | None:
        """The folder that stands for several of them, with the fewest files for each."""
        counts: Counter[str] = Counter()
        for place in places:
            counts.update(f"{folder}/" for folder in folders_above(place.rstrip("/")))
        shared = [folder for folder, count in counts.items() if count > 1]
        return min(shared, key=lambda one: self._sizes[one] / (counts[one] - 1), default=None)

    def of_language(self, heading: str) -> Scope | None:
        """For a heading such as "Python" or "Python style"."""
        language = " ".join(word for word in words(heading) if not _ABOUT_STYLE.fullmatch(word))
        if language not in _LANGUAGE_ENDINGS:
            return None
        endings = _LANGUAGE_ENDINGS[language]
        suffixes = tuple(f".{ending}" for ending in endings.strip("{}").split(","))
        files = [path for path in self._files if path.endswith(suffixes)]
        if not files or self._is_most_of_the_code(files):
            return None
        return Scope(language, (f"**/*.{endings}",))


def _outermost(places: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for place in sorted(set(places)):
        if not (kept and kept[-1].endswith("/") and place.startswith(kept[-1])):
            kept.append(place)
    return kept


def _name_of(place: str) -> str:
    names = place.strip("/").split("/")
    if not place.endswith("/"):
        names[-1] = names[-1].lstrip(".").partition(".")[0]
    return next((name for name in reversed(names) if name not in _GENERAL_FOLDERS), names[0])


def _glob_for(place: str) -> str:
    escaped = literal_glob(place.rstrip("/"))
    if not place.endswith("/"):
        return escaped if "/" in escaped else f"/{escaped}"
    # `api/**` would match an `api` at any depth.
    return f"{escaped}/**" if "/" in escaped else f"{escaped}/**/*"
