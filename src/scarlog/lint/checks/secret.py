from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.credentials.scan import add_found_by_place, find_credentials
from scarlog.credentials.values import looks_random
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import is_generated_line
from scarlog.model.findings import WARNING, Finding, unreadable_paths
from scarlog.store.project import Project
from scarlog.vcs.snapshot import OUTPUT_LIMIT, Snapshot

_REMEDY = (
    "remove it and name the variable that holds it; if it is real and was ever committed, revoke it"
)
_PROMPT_FOLDERS = (".claude/agents", ".claude/commands", ".claude/skills")


class _SecretLine(NamedTuple):
    line: int
    kind: str
    is_certain: bool


@check("secret", "error or warning")
def secret(run: Run) -> Iterator[Finding]:
    """A credential in a record or an instruction file.

    These files are sent to a model in every conversation, and error texts that are pasted into
    entries often carry a token. A known format is an error. A random value that stands where a
    password does, as after `--password`, is a warning. Placeholders pass. The finding never shows
    the value, and the baseline never covers it. A file that is `unreadable` is searched all the
    same.

    Bad:
        ==> CLAUDE.md <==
        Staging is at postgres://app:{password}@db.internal/shop

    Good:
        ==> CLAUDE.md <==
        Staging is at postgres://app:$DB_PASSWORD@db.internal/shop
    """
    project = run.project
    for path in _searched_paths(project):
        try:
            key = project.snapshot.content_id(path, OUTPUT_LIMIT)
            found = project.cache.get("secrets", key, partial(_scan, project.snapshot, path))
        except Unreadable:  # a broken link or the like, which `unreadable` reports
            continue
        for line, kind, is_certain in found:
            if is_certain:
                message = f"the line holds a credential ({kind})"
                yield Finding("secret", path, line, message, _REMEDY)
            elif not _is_generated(project, path, line):  # or else it is reported in its source
                message = f"the line seems to hold a credential ({kind})"
                yield Finding("secret", path, line, message, _REMEDY, WARNING)


# Put together here, so that this file holds nothing that looks like a credential.
_EXAMPLE_VALUE = "".join(f"{digit}k" for digit in range(3, 9))
secret.__doc__ = (secret.__doc__ or "").replace("{password}", _EXAMPLE_VALUE)


def _searched_paths(project: Project) -> set[str]:
    layout = project.layout
    snapshot = project.snapshot
    paths = {*project.entry_paths, *snapshot.under(layout.defects), *snapshot.under(layout.rules)}
    # These may be missing, or be links.
    names = [layout.settings, project.policy_path]
    names += [trigger.file for trigger in project.policy.triggers]
    for folder in _PROMPT_FOLDERS:
        names += [path for path in snapshot.under(folder) if path.endswith(".md")]
    for name in names:
        if real_path := snapshot.find(name):
            paths.add(real_path)
    paths.update(file.path for file in project.instructions.files)
    paths.update(unreadable_paths(project.faults))
    return paths - {layout.index_file}


def _is_generated(project: Project, path: str, line: int) -> bool:
    for file in project.instructions.files:
        if file.path == path:
            return is_generated_line(file.document, line)
    return False


def _scan(snapshot: Snapshot, path: str) -> list[_SecretLine]:
    # Credentials are ASCII, and without its NULs ASCII reads the same in every encoding.
    text = searchable(snapshot.read(path, OUTPUT_LIMIT)).replace("\0", "")
    known = find_credentials(text)
    by_line = {}
    for start, _, kind in known:
        line = text.count("\n", 0, start) + 1
        by_line[line] = _SecretLine(line, kind, is_certain=True)
    for start, end, kind in add_found_by_place(text, known):
        if looks_random(text[start:end]):
            line = text.count("\n", 0, start) + 1
            by_line.setdefault(line, _SecretLine(line, kind, is_certain=False))
    return list(by_line.values())
