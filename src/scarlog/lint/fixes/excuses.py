"""The trailer `No-Defect: why`, on a fix itself or on a later commit."""

import re

from scarlog.lint.waivers import exception_reasons
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.fix_commits import says_fix
from scarlog.vcs.history import Commit

TRAILER = "No-Defect"
_COMMIT_ID = r"\b[0-9a-f]{7,64}\b"


def without_excused(fixes: list[Commit], commits: list[Commit], fix_pattern: str) -> list[Commit]:
    """`commits` are those of the branch, oldest first, and `fixes` are some of them."""
    by_id = {fix.id: fix for fix in fixes}
    waiting: list[str] = []
    earlier_ids: list[str] = []
    for commit in commits:
        if commit.id in by_id:
            waiting.append(commit.id)
        for reason in reasons(commit):
            named = _named_ids(reason, earlier_ids)
            starts_with_an_id = named and re.match(_COMMIT_ID, reason)
            is_own = commit.id in by_id or _speaks_of_itself(commit, fix_pattern)
            if is_own and not starts_with_an_id:
                named = {commit.id}
            elif not named and len(waiting) == 1:  # a rebase changes the id that it may name
                named = set(waiting)
            waiting = [commit_id for commit_id in waiting if commit_id not in named]
        earlier_ids.append(commit.id)
    return [by_id[commit_id] for commit_id in waiting]


def reasons(commit: Commit) -> list[str]:
    """The values of its trailers that say more than a commit's id."""
    found = []
    for value in commit.trailers(TRAILER) + exception_reasons(commit, "missing-defect"):
        words = re.sub(_COMMIT_ID, "", value).strip(" :,")
        if words and not is_placeholder(words):
            found.append(value)
    return found


def _named_ids(reason: str, commit_ids: list[str]) -> set[str]:
    starts = tuple(re.findall(_COMMIT_ID, reason))
    return {commit_id for commit_id in commit_ids if commit_id.startswith(starts)}


def _speaks_of_itself(commit: Commit, fix_pattern: str) -> bool:
    """Also a commit such as "Fix a flaky test", which needs no trailer."""
    return bool(commit.paths) and says_fix(commit.subject, fix_pattern)
