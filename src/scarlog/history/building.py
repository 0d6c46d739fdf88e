"""Working out the history of a new HEAD."""

import os
from collections.abc import Iterator

from scarlog.base.text import plural
from scarlog.history.database import Database
from scarlog.history.links import refixes, reverts, with_todays_names
from scarlog.history.records import MOST_FIXES, History, Meaning, Noted, OldFix, Progress, Repeat
from scarlog.history.repeats import find_repeats
from scarlog.history.updating import (
    MERGE,
    NO_CONTENT,
    NO_FOLDERS,
    Reachable,
    reachable_from,
)
from scarlog.store.project import Project
from scarlog.vcs.snapshot import at_revision


def build_history(project: Project, db: Database, head: str, progress: Progress) -> History:
    reachable = reachable_from(project, db, head, progress)
    commits = with_todays_names(list(map(Noted._make, reachable.noted)))
    fixes = [commit for commit in commits if commit.files]
    return History(
        head=head,
        commits=sum(reachable.counts.values()) - reachable.counts.get(MERGE, 0),
        fixes=list(map(_old_fix, reversed(fixes))),
        repeats=_repeats_among(project, db, head, fixes),
        refixes=list(refixes(fixes))[::-1],
        reverts=list(reverts(commits))[::-1],
        entry_times={name: commit.time for commit in commits for name in commit.entries},
        gaps=list(_gaps(project, reachable)),
    )


def repeats_anew(
    project: Project, db: Database, history: History, meaning: Meaning | None
) -> list[Repeat]:
    """Among the fixes that are left in a history after a filter."""
    wanted = {fix.commit for fix in history.fixes}
    reachable = reachable_from(project, db, history.head, lambda *_: None)
    commits = with_todays_names(list(map(Noted._make, reachable.noted)))
    fixes = [commit for commit in commits if commit.id in wanted]
    return _repeats_among(project, db, history.head, fixes, meaning)


def _repeats_among(
    project: Project, db: Database, head: str, fixes: list[Noted], meaning: Meaning | None = None
) -> list[Repeat]:
    """`fixes` are oldest first. Code that is gone has no repeats."""
    if not fixes:
        return []
    files = at_revision(project.repo.offline, head).entries
    alive = [fix for fix in fixes if not files.keys().isdisjoint(fix.files)][-MOST_FIXES:]
    return find_repeats(alive, db.details([fix.id for fix in alive]), files, meaning)


def _old_fix(fix: Noted) -> OldFix:
    files = fix.files if len(fix.files) == 1 else tuple(dict.fromkeys(fix.files))
    return OldFix(fix.id, fix.day, fix.subject, files, fix.tests, fix.time, fix.entries, fix.errors)


def _gaps(project: Project, reachable: Reachable) -> Iterator[str]:
    if os.path.exists(project.repo.shallow_file):
        yield "this clone is shallow, so older fixes are missing; `git fetch --unshallow` gets them"
    if count := reachable.counts.get(NO_FOLDERS):
        yield (
            f"this partial clone lacks the files of {plural(count, 'commit')}, "
            "which could not be read; use a clone without `--filter`"
        )
    if count := reachable.counts.get(NO_CONTENT):
        yield (
            f"this partial clone lacks content of {plural(count, 'commit')}, so their lines were "
            "not compared; use a clone without `--filter` for all repeats and fixes of fixes"
        )
