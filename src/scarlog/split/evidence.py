"""Which files a section is about, judged by the paths that it cites and by its heading.

A section that loads too late does more harm than one that loads for nothing, so doubt means that it stays.
"""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from scarlog.base.layout import folders_above
from scarlog.base.text import listing
from scarlog.matching.cited_paths import FILE_ENDING, citations
from scarlog.matching.words import words
from scarlog.split.sections import Section
from scarlog.store.path_lookup import PathLookup
from scarlog.vcs.snapshot import Snapshot

_AGREEMENT = 0.75  # the share of a section's citations that must lie in its folder
# What an agent needs before it opens any file.
_NEEDED_AT_LAUNCH = re.compile(
    r"\b(?:overview|about|quick ?start|getting started|set-?up|install\w*|prerequisites?|commands?|running|usage|git|"
    r"commits?|branch\w*|pull requests?|prs?|workflows?|releas\w+|deploy\w*|critical|important|mandatory|never|always|"
    r"safety|secrets?|(?:project|repo\w*|directory|package|high.level|code) (?:structure|layout)|key files|"
    r"stack|troubleshooting|resources|references|links|see also)\b|命令|概[述要览]|必读|工作流|コマンド",
    re.IGNORECASE,
)
_SYNONYMS = {"testing": "test", "documentation": "doc", "database": "db"}
_LANGUAGES = {
    "python": "py", "typescript": "{ts,tsx}", "javascript": "{js,jsx,mjs,cjs}", "react": "{tsx,jsx}", "vue": "vue",
    "rust": "rs", "golang": "go", "java": "java", "kotlin": "kt", "swift": "swift", "ruby": "rb", "sql": "sql",
    "css": "{css,scss}", "terraform": "tf", "shell": "sh", "bash": "sh",
}  # fmt: skip
_STYLE = re.compile(
    r"\b(?:style|conventions?|guidelines?|standards?|rules|patterns|practices|notes|code)\b|规范|規約"
)
_GENERAL = re.compile(
    r"rule|convention|gotcha|style|standard|guideline|note|fact|tip|general|misc|code|source|app"
)
_PACKAGE = re.compile(
    r"(?:(?:src|app|apps|lib|libs|packages|crates|services|internal|pkg|modules)/)?[^/]+"
)
_TEST_COMMAND = re.compile(
    r"(?m)(?:^|`)(?:\w+ (?:run |-m )?)?(?:pytest|vitest|jest|tox|test)(?: |$|`)"
)
_READING = (".md", ".mdc", ".mdx", ".rst", ".txt")


class Scope(NamedTuple):
    area: str
    paths: tuple[str, ...]
    evidence: str


class Evidence:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lookup = PathLookup(snapshot)

    def scope_of(self, section: Section) -> Scope | None:
        if section.fixed or any(
            _NEEDED_AT_LAUNCH.search(h.text) for h in (*section.parents, section.heading)
        ):
            return None
        heading = section.heading.text
        body = [line for line in section.text.split("\n")[1:] if re.search(r"\w\W+\w|\w/", line)]
        by_line = [self._cited(line) for line in body]
        scope = self._from_heading(heading, sum(by_line, Counter())) or self._from_citations(
            heading, by_line
        )
        # How to run the tests, and which documents to read, are needed before any test or document is open.
        if scope and _singular(scope.area) == "test" and _TEST_COMMAND.search(section.text):
            return None
        return (
            None
            if scope and _singular(scope.area) == "doc" and section.text.count(".md") > 2
            else scope
        )

    def _cited(self, line: str) -> Counter[str]:
        """The files and folders that a line names. A pointer to further reading says nothing of its scope."""
        found: Counter[str] = Counter()
        for path, _ in citations(line):
            path = re.sub(r"(?<=/)[^/]*[*{<].*", "", path)
            if (
                ("/" in path[1:] or FILE_ENDING.search(path))
                and not path.endswith(_READING)
                and path[0] != "/"
            ):
                matches = (
                    [path.strip("/")]
                    if self._exists(path.strip("/"))
                    else self._lookup.ending_in(path)
                )
                found.update(matches if len(matches) == 1 else ())
        return found

    def _exists(self, path: str) -> bool:
        return path in self._snapshot or self._snapshot.is_folder(path)

    def _folders(self, path: str) -> list[str]:
        """The folders that a path lies in, or is, the outermost first."""
        return folders_above(f"{path}/" if self._snapshot.is_folder(path) else path)

    def _from_heading(self, heading: str, cited: Counter[str]) -> Scope | None:
        if named := [path for path in self._cited(heading) if self._snapshot.is_folder(path)]:
            return _folder_scope(named, f"its heading names {listing(named)}")
        topics = {_singular(word) for word in words(heading)}
        folders = {folder for path in cited for folder in self._folders(path)}
        for word in topics:
            folders.update(
                filter(
                    _PACKAGE.fullmatch,
                    self._lookup.ending_in(word) + self._lookup.ending_in(f"{word}s"),
                )
            )
        for folder in sorted(folders, key=lambda folder: (folder.count("/"), folder)):
            name = _singular(posixpath.basename(folder).lower())
            if (
                name not in topics
                or _GENERAL.fullmatch(name)
                or re.match(r"\.|(?:docs?|tests?)/", folder)
            ):
                continue
            inside = sum(count for path, count in cited.items() if folder in self._folders(path))
            if (
                inside * 2 >= cited.total()
                and len(topics) <= (4 if inside else 3)
                and self._is_home(folder)
            ):
                return _folder_scope([folder], f"its heading names {folder}")
        languages = [word for word in words(heading) if word in _LANGUAGES]
        if len(languages) == 1 and (len(topics) == 1 or _STYLE.search(heading.lower())):
            endings = tuple(
                f".{ending}" for ending in _LANGUAGES[languages[0]].strip("{}").split(",")
            )
            if any(path.endswith(endings) for path in self._snapshot.paths):
                return Scope(
                    languages[0],
                    (f"**/*.{_LANGUAGES[languages[0]]}",),
                    "its heading names the language",
                )
        return None

    def _is_home(self, folder: str) -> bool:
        """Advice on tests belongs to `tests/` only if that is where the tests are."""
        if _singular(posixpath.basename(folder)) != "test":
            return self._snapshot.is_folder(folder)
        tests = [
            path
            for path in self._snapshot.paths
            if re.search(r"(?:^|/)test_|[._](?:test|spec)\.\w+$", path)
        ]
        return sum(path.startswith(f"{folder}/") for path in tests) >= _AGREEMENT * len(tests)

    def _from_citations(self, heading: str, by_line: list[Counter[str]]) -> Scope | None:
        cited: Counter[str] = sum(by_line, Counter())
        weights: Counter[str] = Counter()
        for path, count in cited.items():
            weights.update(dict.fromkeys(self._folders(path), count))
        agreed = [
            folder for folder, weight in weights.items() if weight >= _AGREEMENT * cited.total()
        ]
        folder = max(agreed, key=len, default="")
        # One file, named once, may be no more than an example. Scripts are cited to be run, not to be edited.
        if (
            not folder
            or (cited.total() < 2 and folder not in cited)
            or re.match(r"\.|(?:scripts?|bin|tools)\b", folder)
        ):
            return None
        about_it = [any(folder in self._folders(path) for path in line) for line in by_line]
        # A section of odds and ends may cite one folder in passing, and apply to everything.
        is_general = any(_GENERAL.fullmatch(_singular(word)) for word in words(heading))
        opens_with_it = about_it[0] and weights[folder] == cited.total() and not is_general
        if not opens_with_it and sum(about_it) < len(about_it) * (2 / 3 if is_general else 1 / 3):
            return None
        return _folder_scope(
            [folder],
            f"{weights[folder]} of the {cited.total()} paths that it cites are in {folder}",
        )


def _singular(word: str) -> str:
    return _SYNONYMS.get(word, word).removesuffix("s")


def _folder_scope(folders: list[str], evidence: str) -> Scope:
    """`api/**` would match an `api` at any depth, and `api/**/*` does not."""
    escaped = [re.sub(r"([\[\]*?])", r"\\\1", folder) for folder in folders]
    paths = tuple(f"{folder}/**" if "/" in folder else f"{folder}/**/*" for folder in escaped)
    return Scope(posixpath.basename(folders[0]), paths, evidence)
