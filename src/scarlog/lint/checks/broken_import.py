import posixpath
import re
from collections.abc import Iterator

from scarlog.base.text import did_you_mean
from scarlog.credentials.files import is_secret_file
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, Finding
from scarlog.store.instructions.loading import MAX_HOPS, Link
from scarlog.store.project import Project

_DOCUMENT = re.compile(r"[^/]\.(?:md|mdc|mdx|markdown|txt|rst|adoc)$", re.IGNORECASE)
_DATA = re.compile(
    r"[^/]\.(?:json|ya?ml|toml|ini|cfg|py|[jt]sx?|rs|go|java|sh|sql|prisma|graphql|proto)$"
)


@check("broken-import", ERROR)
def broken_import(run: Run) -> Iterator[Finding]:
    """An `@path` that is plainly meant as an import and is missing, too deep, or a secret file.

    Claude Code skips a missing import, and one more than four hops deep, without a word. It does follow a bare
    `@.env`, and sends the file to the model. Package names, handles, addresses and code are left alone, and so
    are imports of git-ignored files and of files outside the repository.

    Bad:
        ==> CLAUDE.md <==
        Read @docs/testing.md first. Keys are in @.env

    Good:
        ==> CLAUDE.md <==
        Read @docs/testing.md first. Keys are in `.env`
        ==> docs/testing.md <==
        Run `make test`.
    """
    project = run.project
    missing = [
        link
        for link in project.instructions.links
        if not link.found and _meant_as_import(project, link)
    ]
    ignored = project.repo.ignored([link.target for link in missing if link.target])
    loaded = {file.path for file in project.instructions.files if file.claude}
    for link in project.instructions.links:
        text = link.mention.target
        if is_secret_file(text) or (link.found and is_secret_file(link.target or "")):
            problem, remedy = (
                "sends a secret file to the model",
                "put the path in backticks, or remove it",
            )
        elif link.found and link.hops > MAX_HOPS and link.target not in loaded:
            problem = f"is {link.hops} imports deep, and Claude Code stops at {MAX_HOPS}"
            remedy = "import it from a file nearer to CLAUDE.md"
        elif link in missing and link.target not in ignored:
            problem, remedy = _why_missing(project, link)
        else:
            continue
        path, line = _source(project, link)
        yield Finding(
            "broken-import", path, line, f"`@{text}` {problem}", remedy, key=f"{text} {problem}"
        )


def _meant_as_import(project: Project, link: Link) -> bool:
    text = link.mention.target
    if link.target is None or re.search(r"[*<>{}$]|^\w+://", text):
        return False
    if any(link.target.startswith(f"{folder}/") for folder in project.snapshot.submodules):
        return False
    if project.snapshot.is_folder(link.target):
        return link.mention.alone and "/" in text
    if text.startswith(("./", "../")) or _DOCUMENT.search(text):
        return True
    in_known_folder = "/" in text and project.snapshot.is_folder(posixpath.dirname(link.target))
    is_config = "/" not in text and text.endswith((".json", ".toml", ".yaml", ".yml"))
    return bool(_DATA.search(text)) and (link.mention.alone or in_known_folder or is_config)


def _why_missing(project: Project, link: Link) -> tuple[str, str]:
    assert link.target is not None
    snapshot, folder = project.snapshot, posixpath.dirname(link.source.path)
    if snapshot.is_folder(link.target):
        return (
            "is a folder, which Claude Code does not import",
            "import each file, or put the path in backticks",
        )
    name = posixpath.basename(link.target)
    elsewhere = snapshot.find(link.mention.target) or next(
        (p for p in snapshot.paths if f"/{p}".endswith(f"/{name}")), None
    )
    if elsewhere:
        relative = posixpath.relpath(f"/{elsewhere}", f"/{folder}")
        return (
            "does not exist",
            f"an import is relative to the file that holds it: did you mean `@{relative}`?",
        )
    neighbours = [
        posixpath.basename(path) for path in snapshot.under(posixpath.dirname(link.target))[:500]
    ]
    return "does not exist", did_you_mean(
        name, neighbours, "correct the path, or put it in backticks"
    )


def _source(project: Project, link: Link) -> tuple[str, int]:
    """An import in generated text is mended in the prose that it came from."""
    document, line = link.source.document, link.mention.line
    if document.generated or (document.block and document.block.begin < line <= document.block.end):
        for file in project.instructions.files:
            for mention in (
                file.document.imports if file.path.startswith(project.layout.rules + "/") else ()
            ):
                if mention.target == link.mention.target:
                    return file.path, mention.line
    return link.source.path, line
