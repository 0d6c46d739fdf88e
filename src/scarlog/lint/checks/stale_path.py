import posixpath
import re
from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import WrittenText, line_with, written_texts
from scarlog.matching.cited_paths import FILE_ENDING, Citation, citations
from scarlog.model.findings import WARNING, Finding, Rename
from scarlog.store.following.citations import followed_citation
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project

_NOT_A_SOURCE_PATH = re.compile(
    # A pattern, an absolute path, a flag or an address.
    r"[*<>{}$~@%\\…()]|\.\.\.|^/|^-|://|^[\w-]+\.(?:com|org|io|dev|net|ai)/"
    # A placeholder.
    r"|\bpath/to\b|(?-i:NNN|YYYY|XX|\[[A-Z_ ]+\]|Here\b)"
    r"|(?:^|[/_.-])(?:foo|bar|baz|xxx|yyy|your|my|some|name|x|example|filename|specific)"
    r"(?:[/_.-]|$)"
    r"|/(?:My|Your|Foo|Example)"
    # What a build, an installer or a person's own set-up creates.
    r"|(?:^|/)(?:node_modules|dist|build|out|output|target|bin|obj|coverage|tmp|temp|logs?|cache"
    r"|data|results|site|generated|vendor|venv|\.venv|\.next|\.git|\.cache|worktrees|__pycache__)"
    r"(?:/|$)"
    r"|\.local\b|(?:^|/)\.env"
)
# The text itself says that the path need not exist.
_NEED_NOT_EXIST = re.compile(
    r"\b(?:e\.g\.|for example|such as|examples?:"
    r"|creat(?:e|es|ed|ing)|add(?:ing)? (?:a|an|new)|new file|generate[sd]?|writ(?:es|ten)"
    r"|saved?s? (?:to|in|as)|outputs?"
    r"|(?:git-?)?ignored|untracked|optional|if (?:it )?(?:exists|present)"
    r"|removed|deleted|renamed|moved from|formerly|former|legacy|no longer|instead of|planned"
    r"|upstream|(?:other|separate|sibling) repo\w*)(?!\w)"
    r"|例如|示例|创建|生成|作成|❌",
    re.IGNORECASE,
)
_LEADING_PARENTS = re.compile(r"^(?:\.\./)+")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.;!?]\s+|。|, (?=always|because)")


@check("stale-path", WARNING)
def stale_path(run: Run) -> Iterator[Finding]:
    """A cited path that no longer exists.

    An agent that is sent to a missing file searches for it, or makes one up. A path counts as
    present if it resolves from the citing file, from any folder above it, or as the end of some
    path in the repository. Left alone are placeholders, branch names, code blocks, git-ignored and
    build paths, and files that the text says are to be created.

    Bad:
        ==> CLAUDE.md <==
        Totals are worked out in `src/billing/sum.py`.
        ==> src/billing/total.py <==
        TAX = 20

    Good:
        ==> CLAUDE.md <==
        Totals are worked out in `src/billing/total.py`.
        ==> src/billing/total.py <==
        TAX = 20
    """
    project = run.project
    lookup = PathLookup(project.snapshot)
    missing = list(_missing_paths(project, lookup))
    locations = []
    for text, path in missing:
        locations += _locations(text, path)
    ignored = project.repo.ignored(locations)
    for text, path in missing:
        if not ignored.isdisjoint(_locations(text, path)):
            continue
        same_name = lookup.ending_in(posixpath.basename(path.rstrip("/")))
        if len(same_name) == 1:
            remedy = f"did it move to `{same_name[0]}`?"
        else:
            remedy = "correct the path, or remove the text"
        line = line_with(project, text, path)
        message = f"`{path}` does not exist"
        finding = Finding(
            "stale-path", text.path, line, message, remedy, WARNING, key=path, span=text.span
        )
        if new := followed_citation(project, text.folder, path):
            span = (text.line, text.line) if text.rule else text.span
            edit = Rename(text.path, span, path.rstrip("/"), new)
            finding = finding.repaired_by(f"it has moved: write `{new}`", edit)
        yield finding


def _missing_paths(project: Project, lookup: PathLookup) -> Iterator[tuple[WrittenText, str]]:
    for text in written_texts(project, reasons=False, prefilter=r"[/\]]"):
        if "/" not in text.text and "](" not in text.text:
            continue
        by_path = {cited.path: cited for cited in citations(text.text)}
        for path, cited in by_path.items():
            if _is_missing(project, lookup, text, cited):
                yield text, path


def _locations(text: WrittenText, path: str) -> list[str]:
    """Where in the repository the path would be, for asking git whether it ignores it."""
    locations = []
    for base in ("", text.folder):
        location = posixpath.normpath(posixpath.join(base, path))
        if path.endswith("/"):
            location += "/"
        if location not in locations and not location.startswith(".."):
            locations.append(location)
    return locations


def _is_missing(project: Project, lookup: PathLookup, text: WrittenText, cited: Citation) -> bool:
    path = cited.path
    if not path or _NOT_A_SOURCE_PATH.search(path) or not _locations(text, path):
        return False
    if not _looks_like_path(cited):
        return False
    if lookup.from_folder(text.folder, path) or lookup.ending_in(_LEADING_PARENTS.sub("", path)):
        return False
    if project.snapshot.is_in_submodule(path):
        return False
    if cited.style == "link":
        return True
    # `react/package.json` or `and/or.md` starts in no folder of ours, and so may be anything.
    first = path.partition("/")[0]
    known_folder = text.folder if first == ".." else lookup.from_folder(text.folder, first)
    if not known_folder and not followed_citation(project, text.folder, path):
        return False
    return not _NEED_NOT_EXIST.search(_words_around(text, path))


def _looks_like_path(cited: Citation) -> bool:
    if cited.style == "link":
        return True
    if "/" not in cited.path.rstrip("/"):
        return False
    is_folder = cited.path.endswith("/") and cited.style == "code"
    return is_folder or FILE_ENDING.search(cited.path) is not None


def _words_around(text: WrittenText, path: str) -> str:
    """The lead-in and the sentences that cite the path, without the path itself."""
    citing = [sentence for sentence in _SENTENCE_END.split(text.text) if path in sentence]
    return " ".join([text.lead_in, *citing]).replace(path, " ")
