from collections.abc import Iterator
from functools import partial

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.credentials.places import looks_random
from scarlog.credentials.scan import find_credentials, with_placed
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import WARNING, Finding, unreadable_paths
from scarlog.store.project import Project
from scarlog.vcs.snapshot import OUTPUT_LIMIT, Snapshot

_REMEDY = (
    "remove it and name the variable that holds it; if it is real and was ever committed, revoke it"
)


@check("secret", "error or warning")
def secret(run: Run) -> Iterator[Finding]:
    """A credential in a record or an instruction file.

    These files are sent to a model in every conversation, and error texts that are pasted into entries often carry
    a token. A known format is an error. A random value that stands where a password does, as after `--password`,
    is a warning. Placeholders pass. The finding never shows the value, and the baseline never covers it. A file
    that is `unreadable` is searched all the same.

    Bad:
        ==> CLAUDE.md <==
        Staging is at postgres://app:{password}@db.internal/shop

    Good:
        ==> CLAUDE.md <==
        Staging is at postgres://app:$DB_PASSWORD@db.internal/shop
    """
    project, snapshot = run.project, run.project.snapshot
    for path in _paths(project):
        try:
            key = snapshot.content_id(path, OUTPUT_LIMIT)
            found = project.cache.get("secrets", key, partial(_scan, snapshot, path))
        except Unreadable:  # a broken link or the like, which `unreadable` reports
            continue
        for line, kind, is_certain in found:
            if is_certain:
                yield Finding(
                    "secret", path, line, f"the line holds a credential ({kind})", _REMEDY
                )
            elif not _is_generated(project, path, line):
                yield Finding(
                    "secret",
                    path,
                    line,
                    f"the line seems to hold a credential ({kind})",
                    _REMEDY,
                    WARNING,
                )


# Put together here, so that this file holds nothing that looks like a credential.
secret.__doc__ = (secret.__doc__ or "").replace("{password}", "".join(f"{n}k" for n in range(3, 9)))


def _paths(project: Project) -> list[str]:
    layout, snapshot = project.layout, project.snapshot
    records = [*project.entry_paths, *snapshot.under(layout.defects), *snapshot.under(layout.rules)]
    policy = [project.policy_path, *(trigger.file for trigger in project.policy.triggers)]
    prompts = [
        path
        for name in ("agents", "commands", "skills")
        for path in snapshot.under(f".claude/{name}")
    ]
    others = [layout.settings, *policy, *(path for path in prompts if path.endswith(".md"))]
    instructions = [file.path for file in project.instructions.files]
    paths = {
        *records,
        *filter(None, map(snapshot.find, others)),
        *instructions,
        *unreadable_paths(project.faults),
    }
    return list(paths - {layout.index_file})


def _is_generated(project: Project, path: str, line: int) -> bool:
    """Such a line is reported in its source."""
    document = next(
        (file.document for file in project.instructions.files if file.path == path), None
    )
    if document is None:
        return False
    return document.generated or bool(
        document.block and document.block.begin < line <= document.block.end
    )


def _scan(snapshot: Snapshot, path: str) -> tuple[tuple[int, str, bool], ...]:
    """The line and kind of each credential, and whether it is certain."""
    # Credentials are ASCII, and without its NULs ASCII reads the same in every encoding.
    text = searchable(snapshot.read(path, OUTPUT_LIMIT)).replace("\0", "")
    known = find_credentials(text)
    found = {text.count("\n", 0, start) + 1: (kind, True) for start, _, kind in known}
    for start, end, kind in with_placed(text, known):
        if looks_random(text[start:end]):
            found.setdefault(text.count("\n", 0, start) + 1, (kind, False))
    return tuple((line, kind, is_certain) for line, (kind, is_certain) in found.items())
