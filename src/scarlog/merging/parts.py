"""Merging three versions of a list whose parts have names.

Nothing here writes a conflict marker. What can be settled is made equal in all three versions.
A part that both sides changed stays as each has it, for git to merge by lines or to mark.
"""

import heapq
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from scarlog.base.text import lines_of

T = TypeVar("T")
U = TypeVar("U")

RULE = "rule"


class LeftToGit(Exception):
    """The file has a form that cannot be merged by its parts with certainty."""


class Versions(NamedTuple, Generic[T]):
    base: T
    ours: T
    theirs: T

    def map(self, function: Callable[[T], U]) -> "Versions[U]":
        return Versions(*map(function, self))


class Key(NamedTuple):
    kind: str
    name: str


class Part(NamedTuple):
    key: Key
    text: str  # whole lines
    gap: str  # the blank lines above it
    rank: tuple[str, ...]  # orders what the two sides add in one place
    wording: str = ""  # of a rule: what it says, whatever its layout
    is_generated: bool = False  # so a new layout is no edit, and gives way to one
    heading: Key | None = None  # the part that it has to stand under
    is_bare_heading: bool = False  # it exists only while something stands under it


Parts = dict[Key, Part]


def changed_value(versions: Versions[T]) -> T:
    """The value of the side that changed it. Ours, if both did."""
    return versions.theirs if versions.ours == versions.base else versions.ours


def settle(lists: Versions[list[Part]]) -> Versions[str]:
    """The text of each version, with all that the two sides do not dispute merged into it."""
    versions = lists.map(_by_key)
    outcomes: dict[Key, Versions[Part | None]] = {}
    for key in {*versions.ours, *versions.theirs}:
        outcome = _settle_part(Versions(*(parts.get(key) for parts in versions)))
        if any(outcome):
            outcomes[key] = outcome
    _tidy_headings(outcomes)
    order = _merged_order(versions, outcomes.keys())
    gaps = _merged_gaps(lists, order)

    texts = []
    for index in range(len(lists)):
        pieces = []
        for key in order:
            if part := outcomes[key][index]:
                pieces += [gaps.get(key, ""), part.text]
        texts.append("".join(pieces))
    return Versions(*texts)


def _by_key(parts: list[Part]) -> Parts:
    by_key = {part.key: part for part in parts}
    if len(by_key) < len(parts):
        raise LeftToGit("two parts have one name")
    return by_key


def _settle_part(versions: Versions[Part | None]) -> Versions[Part | None]:
    base, ours, theirs = versions
    if base and base.is_bare_heading:  # one side's last rule went, and the other may have added one
        ours = ours or base
        theirs = theirs or base
    for content in (_text, _content):
        if content(base) == content(ours):
            return Versions(theirs, theirs, theirs)
        if content(theirs) in (content(base), content(ours)):
            return Versions(ours, ours, ours)
    if base and ours and theirs and _could_be_mixed(base, ours, theirs):
        # By lines, one side's `never` could join the other's `because`. Without a base, git
        # has to report a conflict.
        return Versions(None, ours, theirs)
    return versions


def _could_be_mixed(base: Part, ours: Part, theirs: Part) -> bool:
    """Whether each side reworded the rule in its own way, and git may not see a conflict."""
    if base.wording in (ours.wording, theirs.wording) or ours.wording == theirs.wording:
        return False
    old, our_lines, their_lines = (set(lines_of(part.text)) for part in (base, ours, theirs))
    replaced_by_both = old - our_lines - their_lines
    added_by_both = (our_lines & their_lines) - old
    return bool(added_by_both) or not replaced_by_both


def _text(part: Part | None) -> str | None:
    return part.text if part else None


def _content(part: Part | None) -> str | None:
    if part and part.is_generated:
        return part.wording
    return _text(part)


def _tidy_headings(outcomes: dict[Key, Versions[Part | None]]) -> None:
    needed: set[Key] = set()
    for outcome in outcomes.values():
        needed.update(part.heading for part in outcome if part and part.heading)
    if not needed <= outcomes.keys():
        raise LeftToGit("one side removed an area that the other changed")
    for key, outcome in list(outcomes.items()):
        if key not in needed and all(part and part.is_bare_heading for part in outcome):
            del outcomes[key]


def _merged_order(versions: Versions[Parts], keys: Iterable[Key]) -> list[Key]:
    """What both sides have keeps its order. What only one has follows what it follows there."""
    kept = set(keys)
    shared = kept & versions.ours.keys() & versions.theirs.keys()
    old = shared & versions.base.keys()
    old_orders = versions.map(lambda parts: [key for key in parts if key in old])
    leading = versions.ours if old_orders.theirs == old_orders.base else versions.theirs

    our_runs = _runs_between(versions.ours, shared, kept)
    their_runs = _runs_between(versions.theirs, shared, kept)
    order = []
    for anchor in [None, *(key for key in leading if key in shared)]:
        if anchor:
            order.append(anchor)
        run = heapq.merge(our_runs[anchor], their_runs[anchor], key=lambda part: part.rank)
        order += [part.key for part in run]
    return order


def _runs_between(parts: Parts, shared: set[Key], kept: set[Key]) -> dict[Key | None, list[Part]]:
    """The parts that only this side has, by the shared part above them."""
    run: list[Part] = []
    runs: dict[Key | None, list[Part]] = {None: run}
    for key, part in parts.items():
        if key in shared:
            run = runs[key] = []
        elif key in kept:
            run.append(part)
    return runs


def _merged_gaps(lists: Versions[list[Part]], order: list[Key]) -> dict[Key, str]:
    """The blank lines above each part. New neighbours are spaced as others of their kinds are."""
    by_keys = lists.map(lambda parts: {(a.key, b.key): b.gap for a, b in pairwise(parts)})
    by_kinds = {}
    for known in by_keys:
        for (above, below), gap in known.items():
            by_kinds[above.kind, below.kind] = gap

    gaps = {}
    for above, below in pairwise(order):
        base, ours, theirs = (known.get((above, below)) for known in by_keys)
        chosen = theirs if ours is None or (ours == base and theirs is not None) else ours
        if chosen is None:
            usual = "" if above.kind == below.kind else "\n"
            chosen = by_kinds.get((above.kind, below.kind), usual)
        gaps[below] = chosen
    return gaps


def split_gap(lines: list[str]) -> tuple[str, str]:
    """The text of the lines, and apart from it the blank lines at its end."""
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    return "".join(lines[:end]), "".join(lines[end:])
