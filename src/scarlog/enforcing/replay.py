"""Which recent commits a guard would have blocked."""

from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.timed_regex import TooSlow
from scarlog.matching.guards import COMMAND, EDIT, Guard, judge_change
from scarlog.matching.line_changes import NO_CHANGE, LineChange, compare_lines
from scarlog.vcs.commit_stream import ReadCommit, read_commits
from scarlog.vcs.edits import Edit, Edits
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo

RECENT_COMMITS = 500


class Blocked(NamedTuple):
    commit: str
    day: str
    subject: str
    lines: list[tuple[str, str]]  # the path and the text of each offending line


class Replay(NamedTuple):
    commits: int
    blocked: list[Blocked]  # the newest first
    unread: int = 0  # commits whose content a partial clone lacks; `commits` leaves them out


def recent_commits(repo: Repo) -> list[str]:
    """A merge adds nothing of its own. Nor is it known what a shallow clone's oldest one adds."""
    options = ["--no-merges", f"--max-count={RECENT_COMMITS}"]
    if repo.try_git("rev-parse", "--is-shallow-repository") == "true":
        options.append("--min-parents=1")
    return (repo.try_git("rev-list", *options, "HEAD", "--") or "").split()


def replay(repo: Repo, guards: list[Guard], commit_ids: list[str]) -> list[Replay]:
    """One result for each guard, from one pass. A commit holds no commands to try."""
    blocked: dict[Guard, list[Blocked]] = {guard: [] for guard in guards if guard.kind != COMMAND}
    blobs = Blobs(repo.offline)
    judged = 0
    for read in read_commits(repo.offline, commit_ids if blocked else []):
        edits = Edits(blobs, read.files.copy)
        lines: dict[Guard, list[tuple[str, str]]] = {}
        for guard, path, text in _breaches(list(blocked), read, edits):
            lines.setdefault(guard, []).append((path, text))
        if edits.lacks_content:
            continue
        judged += 1
        for guard, found in lines.items():
            blocked[guard].append(Blocked(read.commit.id, read.day, read.commit.subject, found))
    unread = len(commit_ids) - judged
    return [
        Replay(judged, blocked[guard], unread) if guard in blocked else Replay(0, [])
        for guard in guards
    ]


def _breaches(
    guards: list[Guard], read: ReadCommit, edits: Edits
) -> Iterator[tuple[Guard, str, str]]:
    for path in read.files:
        covering = [guard for guard in guards if guard.covers(path)]
        change = _change_of(read, edits, path) if covering else NO_CHANGE
        for guard in covering:
            try:
                numbers = judge_change(guard, path, change).broken
            except TooSlow:  # the gate would fail on it too
                yield guard, path, ""
                continue
            for number in numbers:
                yield guard, path, "" if guard.kind == EDIT else change.all_lines()[number - 1]


def _change_of(read: ReadCommit, edits: Edits, path: str) -> LineChange:
    new = edits.of(path)
    old = edits.of(read.renames.get(path, path)) or Edit(None, None)
    if new is None or new.after is None or "\0" in new.after:
        return NO_CHANGE
    return compare_lines(_lines(old.before or ""), _lines(new.after))


def _lines(text: str) -> list[str]:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
