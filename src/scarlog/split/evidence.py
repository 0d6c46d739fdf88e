"""Which files a section is about, judged by the paths that it cites and by its heading.

A section that loads too late does more harm than one that loads for nothing. So when in doubt, it
stays.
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
_MOST_DOCUMENTS_CITED = 2  # a section on documentation that names more is a reading list

# Headings of what an agent needs before it opens any file.
_NEEDED_AT_LAUNCH = re.compile(
    r"\b(?:"
    r"overview|about|quick ?start|getting started|set-?up|install\w*|prerequisites?"
    r"|commands?|running|usage"
    r"|git|commits?|branch\w*|pull requests?|prs?|workflows?|releas\w+|deploy\w*"
    r"|critical|important|mandatory|never|always|safety|secrets?"
    r"|(?:project|repo\w*|directory|package|high.level|code) (?:structure|layout)|key files|stack"
    r"|troubleshooting|resources|references|links|see also"
    r")\b"
    r"|命令|概[述要览]|必读|工作流|コマンド",
    re.IGNORECASE,
)
_STYLE_HEADING = re.compile(
    r"\b(?:style|conventions?|guidelines?|standards?|rules|patterns|practices|notes|code)\b"
    r"|规范|規約"
)
# Words that say nothing about a section's scope, even if a folder has that name.
_GENERAL_WORD = re.compile(
    r"rule|convention|gotcha|style|standard|guideline|note|fact|tip|general|misc|code|source|app"
)
_SYNONYMS = {"testing": "test", "documentation": "doc", "database": "db"}
_LANGUAGE_EXTENSIONS = {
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
    "shell": "sh",
    "bash": "sh",
}

_PACKAGE_FOLDER = re.compile(
    r"(?:(?:src|app|apps|lib|libs|packages|crates|services|internal|pkg|modules)/)?[^/]+"
)
_HIDDEN_OR_BELOW_DOCS_OR_TESTS = re.compile(r"\.|(?:docs?|tests?)/")
_HIDDEN_OR_SCRIPTS = re.compile(r"\.|(?:scripts?|bin|tools)\b")
_TEST_FILE = re.compile(r"(?:^|/)test_|[._](?:test|spec)\.\w+$")
_DOCUMENT_ENDINGS = (".md", ".mdc", ".mdx", ".rst", ".txt")

_TEST_COMMAND = re.compile(
    r"(?m)(?:^|`)"
    r"(?:\w+ (?:run |-m )?)?"  # as in `go`, `npm run` and `python -m`
    r"(?:pytest|vitest|jest|tox|test)(?: |$|`)"
)
_TWO_WORDS_OR_A_PATH = re.compile(r"\w\W+\w|\w/")
_WILDCARD_TAIL = re.compile(r"(?<=/)[^/]*[*{<].*")  # in `src/*.py` or `src/<name>/`, after `src/`


class SectionScope(NamedTuple):
    area: str
    paths: tuple[str, ...]
    evidence: str
    is_from_heading: bool = True


class ScopeFinder:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lookup = PathLookup(snapshot)

    def scope_of(self, section: Section) -> SectionScope | None:
        """None if the section should stay where it is."""
        headings = (*section.parents, section.heading)
        if section.why_stays or any(_NEEDED_AT_LAUNCH.search(one.text) for one in headings):
            return None
        heading = section.heading.text
        body = section.text.split("\n")[1:]
        by_line = [self._cited(line) for line in body if _TWO_WORDS_OR_A_PATH.search(line)]
        cited: Counter[str] = sum(by_line, Counter())
        scope = (
            self._from_path_in_heading(heading)
            or self._from_word_in_heading(heading, cited)
            or self._from_language(heading)
            or self._from_citations(heading, cited, by_line)
        )
        if scope and _is_needed_before_its_files(section, scope):
            return None
        return scope

    def _cited(self, line: str) -> Counter[str]:
        """The files and folders that a line names without ambiguity."""
        found: Counter[str] = Counter()
        for citation, _ in citations(line):
            path = _WILDCARD_TAIL.sub("", citation)
            if not _may_show_scope(path):
                continue
            if self._exists(path.strip("/")):
                found[path.strip("/")] += 1
                continue
            matches = self._lookup.ending_in(path)
            if len(matches) == 1:
                found.update(matches)
        return found

    def _exists(self, path: str) -> bool:
        return path in self._snapshot or self._snapshot.is_folder(path)

    def _folders(self, path: str) -> list[str]:
        """The folders that a path lies in, or is, the outermost first."""
        return folders_above(f"{path}/" if self._snapshot.is_folder(path) else path)

    def _citations_by_folder(self, cited: Counter[str]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for path, count in cited.items():
            for folder in self._folders(path):
                counts[folder] += count
        return counts

    def _from_path_in_heading(self, heading: str) -> SectionScope | None:
        folders = [path for path in self._cited(heading) if self._snapshot.is_folder(path)]
        if not folders:
            return None
        return _folder_scope(folders, f"its heading names {listing(folders)}")

    def _from_word_in_heading(self, heading: str, cited: Counter[str]) -> SectionScope | None:
        """The outermost package or cited folder whose name is a word of a short heading."""
        topics = _topics(heading)
        by_folder = self._citations_by_folder(cited)
        folders = set(by_folder)
        for word in topics:
            named = self._lookup.ending_in(word) + self._lookup.ending_in(f"{word}s")
            folders.update(filter(_PACKAGE_FOLDER.fullmatch, named))
        for folder in sorted(folders, key=lambda folder: (folder.count("/"), folder)):
            name = _singular(posixpath.basename(folder).lower())
            if name not in topics or _GENERAL_WORD.fullmatch(name):
                continue
            if _HIDDEN_OR_BELOW_DOCS_OR_TESTS.match(folder):
                continue
            has_half_the_citations = by_folder[folder] * 2 >= cited.total()
            most_topics = 4 if by_folder[folder] else 3
            if has_half_the_citations and len(topics) <= most_topics and self._can_be_scope(folder):
                return _folder_scope([folder], f"its heading names {folder}")
        return None

    def _can_be_scope(self, folder: str) -> bool:
        """Advice on tests belongs to `tests/` only if that is where the tests are."""
        if _singular(posixpath.basename(folder)) != "test":
            return self._snapshot.is_folder(folder)
        tests = [path for path in self._snapshot.paths if _TEST_FILE.search(path)]
        inside = [path for path in tests if path.startswith(f"{folder}/")]
        return len(inside) >= _AGREEMENT * len(tests)

    def _from_language(self, heading: str) -> SectionScope | None:
        """For a heading such as "Python" or "Python style"."""
        languages = [word for word in words(heading) if word in _LANGUAGE_EXTENSIONS]
        if len(languages) != 1:
            return None
        if len(_topics(heading)) > 1 and not _STYLE_HEADING.search(heading.lower()):
            return None
        language = languages[0]
        extensions = _LANGUAGE_EXTENSIONS[language]
        endings = tuple(f".{extension}" for extension in extensions.strip("{}").split(","))
        if not any(path.endswith(endings) for path in self._snapshot.paths):
            return None
        return SectionScope(language, (f"**/*.{extensions}",), "its heading names the language")

    def _from_citations(
        self, heading: str, cited: Counter[str], by_line: list[Counter[str]]
    ) -> SectionScope | None:
        """The innermost folder that holds most of the cited paths."""
        total = cited.total()
        by_folder = self._citations_by_folder(cited)
        agreed = [folder for folder, count in by_folder.items() if count >= _AGREEMENT * total]
        if not agreed:
            return None
        folder = max(agreed, key=len)
        if total == 1 and folder not in cited:  # one file, named once, may be only an example
            return None
        if _HIDDEN_OR_SCRIPTS.match(folder):  # scripts are cited to be run, not to be edited
            return None

        # A section of general advice may cite one folder in passing, and apply to everything.
        is_general = any(map(_GENERAL_WORD.fullmatch, _topics(heading)))
        share_of_lines = 2 / 3 if is_general else 1 / 3
        cites_folder = [folder in self._citations_by_folder(line) for line in by_line]
        cites_it_often = sum(cites_folder) >= len(cites_folder) * share_of_lines
        opens_with_it = cites_folder[0] and by_folder[folder] == total and not is_general
        if not cites_it_often and not opens_with_it:
            return None
        evidence = f"{by_folder[folder]} of the {total} paths that it cites are in {folder}"
        return _folder_scope([folder], evidence)._replace(is_from_heading=False)


def _may_show_scope(path: str) -> bool:
    """A bare word, an absolute path or a pointer to further reading says nothing about scope."""
    if path.startswith("/") or path.endswith(_DOCUMENT_ENDINGS):
        return False
    return "/" in path or FILE_ENDING.search(path) is not None


def _is_needed_before_its_files(section: Section, scope: SectionScope) -> bool:
    """How to run the tests, and which documents to read, are needed before any is open."""
    topic = _singular(scope.area)
    if topic == "test":
        return _TEST_COMMAND.search(section.text) is not None
    return topic == "doc" and section.text.count(".md") > _MOST_DOCUMENTS_CITED


def _topics(heading: str) -> set[str]:
    return {_singular(word) for word in words(heading)}


def _singular(word: str) -> str:
    return _SYNONYMS.get(word, word).removesuffix("s")


def _folder_scope(folders: list[str], evidence: str) -> SectionScope:
    paths = tuple(_glob_for(folder) for folder in folders)
    return SectionScope(posixpath.basename(folders[0]), paths, evidence)


def _glob_for(folder: str) -> str:
    escaped = re.sub(r"([\[\]*?])", r"\\\1", folder)
    if "/" in folder:
        return f"{escaped}/**"
    return f"{escaped}/**/*"  # `api/**` would match an `api` at any depth
