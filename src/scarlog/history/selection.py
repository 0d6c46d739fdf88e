"""The part of a history that is about some paths, or since some day."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from scarlog.base.errors import ScarlogError
from scarlog.history.index import with_index
from scarlog.history.records import History, Meaning
from scarlog.store.project import Project
from scarlog.store.yaml.dates import read_date

_PERIOD = r"(\d{1,4})[ .]?(d|days?|w|weeks?|m|months?|y|years?)(?:[ .]ago)?"
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}


def first_day(since: str, today: date) -> str:
    """Of a period such as `90d` or `6 months ago`, or from a date. Empty for `all`."""
    text = since.strip().lower()
    if text == "all":
        return ""
    if period := re.fullmatch(_PERIOD, text):
        days = min(int(period[1]) * _DAYS[period[2][0]], today.toordinal() - 1)
        return (today - timedelta(days)).isoformat()
    if re.fullmatch(r"\d{4}(?:-(?:0[1-9]|1[0-2]))?", text):
        return f"{text}-01-01"[: len("YYYY-MM-DD")]
    try:
        return read_date(since).isoformat()
    except ValueError:
        remedy = "give a date such as 2026-01-31, or a period such as 90d, 6m or 2y"
        raise ScarlogError(f"`--since {since}` is no date or period", remedy) from None


def with_pending_renames(project: Project, history: History, paths: Collection[str]) -> History:
    """The index knows HEAD's names, and one of these paths may be newer."""
    known = {path for fix in history.fixes for path in fix.files}
    if not paths or known.issuperset(paths) or not (pending := project.moves.pending):
        return history
    homes = {path: project.moves.home_of(path) or path for path in pending.removed & known}

    def now(files: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(homes.get(path, path) for path in files)

    return history._replace(
        fixes=[fix._replace(files=now(fix.files)) for fix in history.fixes],
        repeats=[repeat._replace(files=now(repeat.files)) for repeat in history.repeats],
    )


def about(project: Project, history: History, paths: Collection[str]) -> History:
    """A path is a file or a folder, and the empty one is the root."""
    if not paths or "" in paths:
        return history
    history = with_pending_renames(project, history, paths)
    wanted = set(paths)
    folders = tuple(f"{path}/" for path in paths)

    def is_about(files: tuple[str, ...]) -> bool:
        return any(path in wanted or path.startswith(folders) for path in files)

    fixes = [fix for fix in history.fixes if is_about(fix.files)]
    repeats = [repeat for repeat in history.repeats if is_about(repeat.files)]
    return _with_own_links(history._replace(fixes=fixes, repeats=repeats))


def since_day(history: History, day: str) -> History:
    """Its repeats are still those of all time, until `with_repeats_anew`."""
    return _with_own_links(history._replace(fixes=[fix for fix in history.fixes if fix.day >= day]))


def _with_own_links(history: History) -> History:
    ids = {fix.commit for fix in history.fixes}
    return history._replace(
        refixes=[link for link in history.refixes if link.commit in ids],
        reverts=[link for link in history.reverts if link.of in ids],
    )


def with_repeats_anew(project: Project, history: History, meaning: Meaning | None) -> History:
    from scarlog.history.building import repeats_anew  # most runs take the stored ones

    if not history.fixes:
        return history._replace(repeats=[])
    repeats = with_index(project, lambda db: repeats_anew(project, db, history, meaning))
    return history._replace(repeats=repeats)
