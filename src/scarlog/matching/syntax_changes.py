"""The matches of an `ast` pattern that a change brings."""

import re
from collections import Counter
from collections.abc import Callable

from scarlog.matching.line_changes import LineChange
from scarlog.syntax.patterns import Match, language_of, matches_in

_LAYOUT = r"\s+|,(?=\s*[)\]}])"  # what a formatter adds and removes


def new_matches(pattern: str, path: str, change: LineChange) -> list[Match]:
    """Code that has only moved or been formatted is not new. Raises NoAstGrep."""
    language = language_of(path)
    new = matches_in(pattern, "\n".join(change.all_lines()), language)
    if not new:
        return []
    old = matches_in(pattern, "\n".join(change.old_lines()), language)
    # Of equal matches, those on untouched lines are the old ones.
    new.sort(key=lambda match: match.first_line in change.added)
    new, old = _unpaired(new, old, _without_layout)
    # An edit inside an old block, such as the body of a `try`, does not make the block new.
    new, old = _unpaired(new, old, _opening)
    return sorted(new, key=lambda match: match.first_line)


def _unpaired(
    new: list[Match], old: list[Match], key: Callable[[Match], str]
) -> tuple[list[Match], list[Match]]:
    return _beyond(new, old, key), _beyond(old, new, key)


def _beyond(matches: list[Match], others: list[Match], key: Callable[[Match], str]) -> list[Match]:
    partners = Counter(map(key, others))
    left = []
    for match in matches:
        if partners[key(match)]:
            partners[key(match)] -= 1
        else:
            left.append(match)
    return left


def _without_layout(match: Match) -> str:
    return re.sub(_LAYOUT, "", match.text)


def _opening(match: Match) -> str:
    return match.text.partition("\n")[0].strip()
