"""The cited paths that are missing."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.lint.stale.hedges import NOT_TODAY, TELLS_OF_THE_PAST, words_around
from scarlog.lint.texts import WrittenText, written_texts
from scarlog.matching.cited_paths import FILE_ENDING, Citation, citations
from scarlog.store.following.successors import Successor, Successors
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project

_NOT_A_SOURCE_PATH = LazyRegex(
    # A pattern, an absolute path, a flag or an address.
    r"[*<>{}$~@%\\…()]|\.\.\.|^/|^-|://|^[\w-]+\.(?:com|org|io|dev|net|ai)/"
    # A placeholder.
    r"|\bpath/to\b|(?-i:NNN|YYYY|XX|Xxx|VN_|\[[A-Z_ ]+\]|Here\b)"
    r"|(?:^|[/_.-])(?:foo|bar|baz|xxx|yyy|your|my|some|name|x|example|filename|specific)"
    r"(?:[/_.-]|$)"
    r"|/(?:My|Your|Foo|Example)"
    # What a build, an installer or a person's own set-up creates.
    r"|(?:^|/)(?:node_modules|dist|build|out|output|target|bin|obj|coverage|tmp|temp|logs?|cache"
    r"|data|results|site|generated|vendor|venv|\.venv|\.next|\.git|\.cache|worktrees|__pycache__)"
    r"(?:/|$)"
    r"|\.local\b|(?:^|/)\.env"
)
# What stands right before a path: "not", or another repository's name.
_IS_DISOWNED = LazyRegex(r"(?i)(?:\bnot|`[\w.-]+/[\w.-]+`(?:'s|’s))\W{1,4}$")
_LOOK_BEHIND = 80
_LEADING_PARENTS = LazyRegex(r"^(?:\.\./)+")
# A program may read or write a file of this kind that is in no repository.
_DATA_FILE = LazyRegex(r"\.(?:md|mdc|txt|jsonc?|toml|ini|cfg|xml|html|ya?ml|sh)$")
# Many projects have a file of this name, so one with another ending need not be the same file.
_COMMON_NAME = LazyRegex(r"(?i)(?:index|main|app|config|node|next|vue|readme|styles?)\.\w+")
# TypeScript is compiled to `.js`, and is imported by that name.
_ABOUT_COMPILED_FILES = LazyRegex(
    r"(?i)\b(?:import(?:s|ed|ing)?|extensions?|compil\w+|bundl\w+|buil[dt]s?|emit\w*|dist|esm)\b"
)
# The line runs its first path. In other commands a path is often an example, or is to be written.
_RUNS_A_FILE = LazyRegex(
    r"(?:^|&& |\$ )(?:\w+=\S+ )*(?:(?:uv|poetry|bun|go|deno) run |npx |sudo )?"
    r"(?:(?:python3?|node|tsx|ts-node|bun|ruby|php|(?:ba|z)?sh|source|pytest|cd) (?:-\w+ )*"
    r"|(?:docker[ -]compose|pip install|kubectl apply) -[fr] |(?=\./))(\S+)"
)


class MissingPath(NamedTuple):
    text: WrittenText
    path: str
    successor: Successor

    @property
    def locations(self) -> list[str]:
        """Where in the repository the path would be, for asking git whether it ignores it."""
        return _locations(self.text, self.path)


def missing_paths(project: Project, lookup: PathLookup) -> list[MissingPath]:
    successors = Successors(project, lookup)
    missing = []
    for text in written_texts(project, reasons=False, prefilter=r"[/\]]|\w\.\w", code=True):
        by_path = {cited.path: cited for cited in _citations_in(text)}
        for path, cited in by_path.items():
            if _is_absent(project, lookup, text, cited):
                found = MissingPath(text, path, successors.of(text.folder, path))
                if _should_exist(lookup, found, cited):
                    missing.append(found)
    ignored = project.repo.ignored([place for one in missing for place in one.locations])
    return [one for one in missing if ignored.isdisjoint(one.locations)]


def _citations_in(text: WrittenText) -> Iterator[Citation]:
    if not text.is_code:
        yield from citations(text.text)
        return
    run = [path.removeprefix("./") for path in _RUNS_A_FILE.findall(text.text)]
    for cited in citations(text.text.replace("`", " ")):
        yield cited._replace(style="code" if cited.path in run else "listing")


def _locations(text: WrittenText, path: str) -> list[str]:
    locations = []
    for base in ("", text.folder):
        location = posixpath.normpath(posixpath.join(base, path))
        if path.endswith("/"):
            location += "/"
        if location not in locations and not location.startswith(".."):
            locations.append(location)
    return locations


def _is_absent(project: Project, lookup: PathLookup, text: WrittenText, cited: Citation) -> bool:
    path = cited.path
    if not path or not _looks_like_path(cited) or _NOT_A_SOURCE_PATH.search(path):
        return False
    if lookup.ending_in(_LEADING_PARENTS.sub("", path)) or lookup.from_folder(text.folder, path):
        return False
    return bool(_locations(text, path)) and not project.snapshot.is_in_submodule(path)


def _looks_like_path(cited: Citation) -> bool:
    if cited.style == "link" or FILE_ENDING.search(cited.path):
        return True
    return cited.style == "code" and cited.path.endswith("/") and "/" in cited.path.rstrip("/")


def _should_exist(lookup: PathLookup, missing: MissingPath, cited: Citation) -> bool:
    text, path, successor = missing
    if cited.style == "link":
        return True
    around = words_around(text, path)
    is_bare = "/" not in path
    if _IS_DISOWNED.search(text.text.partition(path)[0][-_LOOK_BEHIND:]):
        return False
    is_product = is_bare and cited.style == "prose" and path.endswith(".js")  # such as Three.js
    if is_product or (successor.has_other_ending and _may_be_compiled(path, around)):
        return False
    if successor.was_here and (successor.has_other_ending or not _needs_a_folder(path)):
        return not TELLS_OF_THE_PAST.search(around)
    if NOT_TODAY.search(around) or "[" in path:  # as in `src/[name]/`
        return False
    if is_bare or successor.has_other_ending:
        return successor.has_other_ending and not _COMMON_NAME.fullmatch(path)
    # `react/package.json` or `and/or.md` starts in no folder of ours, and so may be anything.
    first = path.partition("/")[0]
    is_in_our_folder = text.folder if first == ".." else lookup.from_folder(text.folder, first)
    is_in_our_language = lookup.has_ending(posixpath.splitext(path)[1]) or _DATA_FILE.search(path)
    return bool(is_in_our_folder and is_in_our_language) and cited.style != "listing"


def _needs_a_folder(path: str) -> bool:
    return "/" not in path and bool(_DATA_FILE.search(path) or _COMMON_NAME.fullmatch(path))


def _may_be_compiled(path: str, around: str) -> bool:
    return path.endswith(("js", ".css")) and _ABOUT_COMPILED_FILES.search(around) is not None
