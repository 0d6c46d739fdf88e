from collections.abc import Iterator
from functools import partial

from scarlog.core.credentials import find_credentials
from scarlog.core.errors import Unreadable
from scarlog.core.findings import ERROR, Finding
from scarlog.lint.context import Run
from scarlog.lint.registry import check
from scarlog.store.policy import policy_of, policy_path
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

_REMEDY = "remove it and name the variable that holds it; if it is real and was ever committed, revoke it"


@check("secret", ERROR)
def secret(run: Run) -> Iterator[Finding]:
    """A credential in a record or an instruction file.

    These files are sent to a model in every conversation, and error texts that are pasted into entries often carry
    a token. Placeholders pass. The finding never shows the value, and the baseline never covers it.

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
            found = project.cache.get("secrets", snapshot.content_id(path), partial(_scan, snapshot, path))
        except Unreadable:  # reported by `unreadable`
            continue
        for line, kind in found:
            yield Finding("secret", path, line, f"the line holds a credential ({kind})", _REMEDY)


# Put together here, so that this file holds nothing that looks like a credential.
secret.__doc__ = (secret.__doc__ or "").replace("{password}", "".join(f"{n}k" for n in range(3, 9)))


def _paths(project: Project) -> list[str]:
    layout, snapshot = project.layout, project.snapshot
    records = [*project.entry_paths, *snapshot.under(layout.mechanisms), *snapshot.under(layout.rules)]
    policy = [policy_path(project), *(trigger.file for trigger in policy_of(project)[0].triggers)]
    prompts = [path for name in ("agents", "commands", "skills") for path in snapshot.under(f".claude/{name}")]
    others = [layout.settings, *policy, *(path for path in prompts if path.endswith(".md"))]
    paths = {*records, *filter(None, map(snapshot.find, others))}
    return [*paths, *(file.path for file in project.instructions.files if file.path not in paths)]


def _scan(snapshot: Snapshot, path: str) -> tuple[tuple[int, str], ...]:
    text = snapshot.text(path)
    return tuple((text.count("\n", 0, start) + 1, kind) for start, _, kind in find_credentials(text))
