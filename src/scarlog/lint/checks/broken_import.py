import posixpath
import re
from collections.abc import Iterator

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import did_you_mean
from scarlog.credentials.files import is_secret_file
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import is_generated_line
from scarlog.model.findings import ERROR, Finding, Rename
from scarlog.store.following.citations import relative_path
from scarlog.store.instructions.imports import AFTER_TAG, IN_TEXT
from scarlog.store.instructions.loading import MAX_HOPS, Link
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

_DOCUMENT = LazyRegex(r"[^/]\.(?:md|mdc|mdx|markdown|txt|rst|adoc)$", re.IGNORECASE)
_CODE_OR_DATA = LazyRegex(
    r"[^/]\.(?:json|ya?ml|toml|ini|cfg|py|[jt]sx?|rs|go|java|sh|sql|prisma|graphql|proto)$"
)
_CONFIG_ENDINGS = (".json", ".toml", ".yaml", ".yml")
_PATTERN_OR_URL = LazyRegex(r"[*<>{}$]|^\w+://")
_MAX_NAME_WORDS = 8
_MAX_NEIGHBOURS = 500  # files that are searched for a near spelling


@check("broken-import", ERROR)
def broken_import(run: Run) -> Iterator[Finding]:
    """An `@path` that is plainly meant as an import and is missing, too deep, or a secret file.

    Claude Code skips an import without a word if it is missing, is more than four hops deep, has a
    bare space in its name or stands straight after an HTML tag. It does follow `@.env`, even in a
    list item's code span, and sends the file to the model. Package names, handles and addresses
    are left alone, and so are imports of git-ignored files and of files outside the repository.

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
    links = project.instructions.links
    missing = [link for link in links if not link.found and _meant_as_import(project, link)]
    ignored = project.repo.ignored([link.target for link in missing if link.target])
    loaded = {file.path for file in project.instructions.files if file.claude}
    for link in links:
        text = link.mention.target
        if name := _name_with_space(project, link):
            yield _cut_at_space(project, link, name)
            continue
        if link.mention.place == AFTER_TAG:
            if not link.found or link.target in loaded or is_secret_file(text):
                continue
            problem = "stands straight after an HTML tag, where Claude Code does not import"
            remedy = "put an empty line after the tag"
        elif is_secret_file(text) or (link.found and is_secret_file(link.target or "")):
            problem = "sends a secret file to the model"
            remedy = f"write `@{text}` with a backtick right before it, or remove it"
        elif link.found and link.hops > MAX_HOPS and link.target not in loaded:
            problem = f"is {link.hops} imports deep, and Claude Code stops at {MAX_HOPS}"
            remedy = "import it from a file nearer to CLAUDE.md"
        elif link not in missing or link.target is None or link.target in ignored:
            continue
        elif project.snapshot.is_folder(link.target):
            problem = "is a folder, which Claude Code does not import"
            remedy = "import each file, or put the path in backticks"
        else:
            problem = "does not exist"
            remedy = _suggest_target(project.snapshot, link, link.target)
        path, line = _where_written(project, link)
        message = f"`@{text}` {problem}"
        finding = Finding("broken-import", path, line, message, remedy, key=f"{text} {problem}")
        yield _followed(project, finding, link) if problem == "does not exist" else finding


def _name_with_space(project: Project, link: Link) -> str | None:
    """The name of a file that the import and the words after it spell."""
    if link.found or link.mention.place != IN_TEXT:
        return None
    folder = posixpath.dirname(link.source.path)
    words = link.mention.rest.split(" ")
    for count in range(1, min(len(words), _MAX_NAME_WORDS) + 1):
        written = " ".join(words[:count]).rstrip(".,;:!?)*")
        path = posixpath.normpath(posixpath.join(folder, _unquoted(written)))
        if " " in path and path in project.snapshot and not is_secret_file(path):
            return written
    return None


def _unquoted(name: str) -> str:
    return name.strip("\"'").replace("%20", " ").replace("\\ ", " ")


def _cut_at_space(project: Project, link: Link, written: str) -> Finding:
    path, line = _where_written(project, link)
    new = _unquoted(written).replace(" ", "\\ ")
    message = f"`@{written}` never loads, since a space in an import needs a backslash"
    finding = Finding("broken-import", path, line, message, "", key=f"{written} has a space")
    return finding.repaired_by(f"write `@{new}`", Rename(path, (line, line), written, new))


def _followed(project: Project, finding: Finding, link: Link) -> Finding:
    """The finding with its repair, if the imported file has moved."""
    home = project.moves.home_of(link.target) if link.target else None
    if not home or is_secret_file(home) or re.search(r"\s", home):
        return finding
    new = relative_path(home, posixpath.dirname(link.source.path))
    old = link.mention.target
    if old.startswith("./") and not new.startswith("../"):
        new = f"./{new}"
    edit = Rename(finding.path, (finding.line, finding.line), old, new)
    return finding.repaired_by(f"it has moved: write `@{new}`", edit)


def _meant_as_import(project: Project, link: Link) -> bool:
    text = link.mention.target
    if link.target is None or link.mention.place != IN_TEXT or _PATTERN_OR_URL.search(text):
        return False
    if project.snapshot.is_in_submodule(link.target):
        return False
    if project.snapshot.is_folder(link.target):
        return link.mention.alone and "/" in text
    if text.startswith(("./", "../")) or _DOCUMENT.search(text):
        return True
    if not _CODE_OR_DATA.search(text):
        return False
    if link.mention.alone:
        return True
    if "/" in text:
        is_in_our_folder = project.snapshot.is_folder(posixpath.dirname(link.target))
        return is_in_our_folder or project.moves.home_of(link.target) is not None
    return text.endswith(_CONFIG_ENDINGS)


def _suggest_target(snapshot: Snapshot, link: Link, target: str) -> str:
    folder, name = posixpath.split(target)
    if elsewhere := snapshot.find(link.mention.target) or _file_named(snapshot, name):
        source_folder = posixpath.dirname(link.source.path)
        relative = relative_path(elsewhere, source_folder)
        return f"an import is relative to the file that holds it: did you mean `@{relative}`?"
    neighbours = map(posixpath.basename, snapshot.under(folder)[:_MAX_NEIGHBOURS])
    return did_you_mean(name, neighbours, "correct the path, or put it in backticks")


def _file_named(snapshot: Snapshot, name: str) -> str | None:
    for path in snapshot.paths:
        if f"/{path}".endswith(f"/{name}"):
            return path
    return None


def _where_written(project: Project, link: Link) -> tuple[str, int]:
    """An import in generated text has to be fixed in the prose that it came from."""
    if is_generated_line(link.source.document, link.mention.line):
        for file in project.instructions.files:
            if not file.path.startswith(f"{project.layout.rules}/"):
                continue
            for mention in file.document.imports:
                if mention.target == link.mention.target:
                    return file.path, mention.line
    return link.source.path, link.mention.line
