"""The trailers and the new waivers of a change, each with its reason."""

from collections import Counter
from collections.abc import Iterator

from scarlog.lint.fixes.excuses import TRAILER
from scarlog.lint.review.item import EXCUSED, ReviewItem
from scarlog.lint.run import Run
from scarlog.lint.waivers import EXCEPTION_TRAILER, waivers_in
from scarlog.vcs.history import Commit


def excuse_items(run: Run) -> Iterator[ReviewItem]:
    for commit in run.change.commits:
        for excuse in excuses_of(commit):
            yield ReviewItem(EXCUSED, "commit", commit.id, f'{excuse} (on "{commit.subject}")')
    yield from _new_waivers(run)


def excuses_of(commit: Commit) -> Iterator[str]:
    for name in (TRAILER, EXCEPTION_TRAILER):
        yield from (f"{name}: {value}" for value in commit.trailers(name) if value)


def _new_waivers(run: Run) -> Iterator[ReviewItem]:
    """One that has moved, alone or with its file, is not new."""
    paths = sorted(run.change.paths)
    arrivals = [(path, waiver) for path in paths for waiver in waivers_in(run.change.after, path)]
    if not arrivals:
        return
    known: Counter[tuple[str, str]] = Counter()
    for path in paths:
        for waiver in waivers_in(run.change.before, path):
            known.update((name, waiver.reason) for name in waiver.names)
    # Of two with one reason, the one on a line that the change adds is the new one.
    arrivals.sort(key=lambda one: one[1].line in run.change.patch.change(one[0]).added)
    for path, waiver in arrivals:
        for name in waiver.names:
            if known[name, waiver.reason]:
                known[name, waiver.reason] -= 1
            elif waiver.reason:
                yield ReviewItem(EXCUSED, "waiver", name, f"{waiver.reason} ({path}:{waiver.line})")
