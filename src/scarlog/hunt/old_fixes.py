"""What git's history adds to a hunt: fixes of the same thing that have no entry."""

from scarlog.history.overview import Overview
from scarlog.history.records import OldFix, Repeat
from scarlog.matching.topics import words_of


def related_fixes(overview: Overview, entry_ids: set[str]) -> list[OldFix]:
    """Those in one repeat with the fix of such an entry, or that changed its lines or it theirs."""
    history = overview.history
    own = set()
    for commit, entries in overview.entries.items():
        if any(entry.id in entry_ids for entry in entries):
            own.add(commit)
    groups = [repeat.commits for repeat in history.repeats]
    groups += [(link.commit, link.of) for link in history.refixes]
    related = {commit for group in groups if not own.isdisjoint(group) for commit in group}
    related -= overview.entries.keys() | overview.reverted
    return [fix for fix in history.fixes if fix.commit in related]


def repeat_named(overview: Overview, typed: str) -> Repeat | None:
    """The one whose topic it is, or else the best whose topic has all these words."""
    wanted = words_of(typed)
    fitting = [one for one in overview.history.repeats if wanted and wanted <= words_of(one.topic)]
    exact = [one for one in overview.history.repeats if one.topic.casefold() == typed.casefold()]
    return next(iter(exact + fitting), None)
