"""Which of the old fixes have an entry."""

from scarlog.history.records import History, OldFix
from scarlog.matching.field_text import file_of
from scarlog.model.defects import Defect
from scarlog.store.following.places import followed
from scarlog.store.project import Project

_LONGEST_DELAY = 3 * 86_400  # between a fix and an entry that came in a commit of its own
_SHORTEST_ID = 7


def entries_by_fix(project: Project, history: History) -> dict[str, list[Defect]]:
    """By the fix's hash."""
    if not project.defects:
        return {}
    by_start: dict[str, list[OldFix]] = {}
    by_file: dict[str, list[OldFix]] = {}
    for fix in history.fixes:
        by_start.setdefault(fix.commit[:_SHORTEST_ID], []).append(fix)
        for path in fix.files + fix.tests:
            by_file.setdefault(path, []).append(fix)
    found: dict[str, list[Defect]] = {}
    for defect in project.defects:
        if defect.fixed_in:
            alike = [
                fix for text in defect.fixed_in for fix in by_start.get(text[:_SHORTEST_ID], ())
            ]
            fixes = [fix for fix in alike if fix.commit.startswith(defect.fixed_in)]
        else:
            fixes = _came_with(project, history, defect, by_file)
        for fix in fixes:
            found.setdefault(fix.commit, []).append(defect)
    return found


def _came_with(
    project: Project, history: History, defect: Defect, by_file: dict[str, list[OldFix]]
) -> list[OldFix]:
    """The fix in its files that brought it, or else the last one shortly before it."""
    written = history.entry_times.get(defect.id)
    if written is None:
        return []
    paths = followed(project, defect).files + [file_of(pin.text) for pin in defect.tests]
    fixes = [fix for path in paths for fix in by_file.get(path, ())]
    if own := [fix for fix in fixes if defect.id in fix.entries]:
        return own[:1]
    earlier = [fix for fix in fixes if 0 <= written - fix.time <= _LONGEST_DELAY]
    return [max(earlier, key=lambda fix: fix.time)] if earlier else []
