import posixpath
import re
from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import Text, line_with, written_texts
from scarlog.matching.cited_paths import FILE_ENDING, Citation, citations
from scarlog.model.findings import WARNING, Finding
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project

_NOT_A_PLACE = re.compile(
    r"[*<>{}$~@%\\…()]|\.\.\.|^/|^-|://|^[\w-]+\.(?:com|org|io|dev|net|ai)/|\bpath/to\b|"
    r"(?-i:NNN|YYYY|XX|\[[A-Z_ ]+\]|Here\b)|"
    r"(?:^|[/_.-])(?:foo|bar|baz|xxx|yyy|your|my|some|name|x|example|filename|specific)(?:[/_.-]|$)|/(?:My|Your|Foo|Example)|"
    # What a build, an installer or a person's own set-up creates.
    r"(?:^|/)(?:node_modules|dist|build|out|output|target|bin|obj|coverage|tmp|temp|logs?|cache|data|results|site|"
    r"generated|vendor|venv|\.venv|\.next|\.git|\.cache|worktrees|__pycache__)(?:/|$)|\.local\b|(?:^|/)\.env"
)
# The text itself says that the path need not exist.
_NEED_NOT_EXIST = re.compile(
    r"\b(?:e\.g\.|for example|such as|examples?:|creat(?:e|es|ed|ing)|add(?:ing)? (?:a|an|new)|new file|generate[sd]?|"
    r"writ(?:es|ten)|saved?s? (?:to|in|as)|outputs?|(?:git-?)?ignored|untracked|optional|if (?:it )?(?:exists|present)|"
    r"removed|deleted|renamed|moved from|formerly|former|legacy|no longer|instead of|planned|"
    r"upstream|(?:other|separate|sibling) repo\w*)(?!\w)|例如|示例|创建|生成|作成|❌",
    re.IGNORECASE,
)


@check("stale-path", WARNING)
def stale_path(run: Run) -> Iterator[Finding]:
    """A cited path that no longer exists.

    An agent that is sent to a missing file searches for it, or makes one up. A path counts as present if it
    resolves from the citing file, from any folder above it, or as the end of some path in the repository. Left
    alone are placeholders, branch names, code blocks, git-ignored and build paths, and files that the text says
    are to be created.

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
    project, lookup = run.project, PathLookup(run.project.snapshot)
    missing = [
        (text, cited.path, _places(text, cited.path))
        for text in written_texts(project, reasons=False, holding=r"[/\]]")
        if "/" in text.text or "](" in text.text
        for cited in {cited.path: cited for cited in citations(text.text)}.values()
        if _is_missing(project, lookup, text, cited)
    ]
    ignored = project.repo.ignored([place for *_, options in missing for place in options])
    for text, path, options in missing:
        if ignored.isdisjoint(options):
            moved = lookup.ending_in(posixpath.basename(path.rstrip("/")))
            remedy = (
                f"did it move to `{moved[0]}`?"
                if len(moved) == 1
                else "correct the path, or remove the text"
            )
            line, message = line_with(project, text, path), f"`{path}` does not exist"
            yield Finding(
                "stale-path", text.path, line, message, remedy, WARNING, key=path, span=text.span
            )


def _places(text: Text, path: str) -> list[str]:
    """Where the path would be, for asking git whether it ignores it."""
    options = [
        posixpath.normpath(posixpath.join(base, path)) + "/" * path.endswith("/")
        for base in ("", text.folder)
    ]
    return [option for option in dict.fromkeys(options) if not option.startswith("..")]


def _is_missing(project: Project, lookup: PathLookup, text: Text, cited: Citation) -> bool:
    path = cited.path
    if not path or _NOT_A_PLACE.search(path) or not _places(text, path):
        return False
    is_file = FILE_ENDING.search(path) is not None
    if cited.style != "link" and not (
        "/" in path.rstrip("/") and (is_file or (path[-1] == "/" and cited.style == "code"))
    ):
        return False
    if lookup.from_folder(text.folder, path) or lookup.ending_in(re.sub(r"^(?:\.\./)+", "", path)):
        return False
    if any(f"/{path}".startswith(f"/{folder}/") for folder in project.snapshot.submodules):
        return False
    if cited.style == "link":
        return True
    # `react/package.json` or `and/or.md` starts in no folder of ours, and so may be anything.
    first = path.partition("/")[0]
    known = lookup.from_folder(text.folder, first) if first != ".." else text.folder
    return bool(known) and not _NEED_NOT_EXIST.search(_sentence_with(text, path))


def _sentence_with(text: Text, path: str) -> str:
    sentences = re.split(r"(?<!e\.g)(?<!i\.e)[.;!?]\s+|。|, (?=always|because)", text.text)
    return " ".join(
        [text.lead_in, *(sentence for sentence in sentences if path in sentence)]
    ).replace(path, " ")
