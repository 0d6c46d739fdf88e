"""Which part of a file that was split up holds the place of a bug."""

import re
from collections.abc import Callable
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.matching.field_text import file_of, line_range_in, places_in
from scarlog.matching.heirs import telling_lines
from scarlog.model.defects import Defect
from scarlog.store.following.origins import blamed_among, origin_commits, where_at
from scarlog.store.project import Project
from scarlog.vcs.origins import commit_that_added, text_in_commit
from scarlog.vcs.patch import readable_lines

_SYMBOL = r"(?:::|\s\()(?:\w+(?:::|\.))*(?P<name>\w+)(?:\(\))?\)?$"
_DEFINITION = r"\b(?:def|class|func|fn|fun|function|const|type|struct|interface)\s+(?:\(.*?\)\s*)?"
_NEAR = 10  # lines around the one that `where` gives
_AT = 2
_BESIDE = 4  # lines around each of the place's own
_LEAST_MOVED = 3  # lines


class Spot(NamedTuple):
    path: str
    line: int


class _Anchor(NamedTuple):
    lines: set[str]
    surroundings: set[str]  # those, and the lines beside them


def spot_among(
    project: Project,
    defect: Defect | None,
    place: str,
    parts: list[str],
    moved_lines: set[str] | None = None,
) -> Spot | None:
    """The one part that defines the place's symbol, or that has most of its lines.

    With `moved_lines`, enough of the place's lines have to be among them.
    """
    texts = {part: readable_lines(project.snapshot, part) for part in parts}
    if symbol := re.search(_SYMBOL, place):
        definition = re.compile(rf"{_DEFINITION}{symbol['name']}\b")
        hits = {part: _numbers(lines, definition.search) for part, lines in texts.items()}
        spot = _clear_winner(hits)
        if spot and (not moved_lines or texts[spot.path][spot.line - 1].strip() in moved_lines):
            return spot
    if defect is None:
        return None
    written = [step.commit for step in project.moves.journal.added.get(defect.path, ())]
    key = (defect.id, defect.fixed_in, place, *written)
    anchor = project.cache.get("anchors", key, lambda: _anchor_of(project, defect, place))
    spot = _clear_winner(_hits(texts, anchor.lines))
    if spot is None or moved_lines is None:
        return spot
    # One line, such as `except KeyError:`, may be in another file by chance.
    nearby = _hits(texts, anchor.surroundings)
    second = _clear_winner(nearby)
    there = {texts[spot.path][number - 1].strip() for number in nearby[spot.path]}
    has_moved = len(there & moved_lines) >= _LEAST_MOVED and anchor.lines & moved_lines
    return spot if has_moved and second and second.path == spot.path else None


def _hits(texts: dict[str, list[str]], wanted: set[str]) -> dict[str, list[int]]:
    """Where each part has these lines. A line that several parts have says nothing."""
    stripped = [{line.strip() for line in lines} for lines in texts.values()]
    telling = {line for line in wanted if sum(line in lines for lines in stripped) == 1}
    return {
        part: _numbers(lines, lambda line: line.strip() in telling) for part, lines in texts.items()
    }


def _numbers(lines: list[str], matches: Callable[[str], object]) -> list[int]:
    return [number for number, line in enumerate(lines, 1) if matches(line)]


def _clear_winner(hits: dict[str, list[int]]) -> Spot | None:
    total = sum(map(len, hits.values()))
    for path, numbers in hits.items():
        if 2 * len(numbers) > total:
            return Spot(path, numbers[0])
    return None


def _anchor_of(project: Project, defect: Defect, place: str) -> _Anchor:
    """What the fix wrote at the place, or else in its file, or else what stood at the place."""
    place = _as_first_written(project, defect, place)
    for commit in origin_commits(project, defect):
        path = file_of(place)
        if not _text(project, commit, path):  # it had another name then
            blamed = blamed_among(project, defect, project.moves.step(commit).paths)
            path = min(blamed) if len(blamed) == 1 else path
        text = _text(project, commit, path)
        written = telling_lines(text) - telling_lines(_text(project, f"{commit}^", path))
        if lines := written & _around(text, place, _NEAR) or written or _around(text, place, _AT):
            return _Anchor(lines, _with_neighbours(text, lines))
    return _Anchor(set(), set())


def _with_neighbours(text: str, wanted: set[str]) -> set[str]:
    lines = [line.strip() for line in text.split("\n")]
    found: set[str] = set()
    for index, line in enumerate(lines):
        if line in wanted and lines.count(line) == 1:
            found.update(lines[max(index - _BESIDE, 0) : index + _BESIDE + 1])
    return found & telling_lines(text)


def _as_first_written(project: Project, defect: Defect, place: str) -> str:
    """Only then did its file and its line go together."""
    added = commit_that_added(project.repo.offline, defect.path)
    first = places_in(where_at(project, *added)) if added else []
    now = [text.strip() for text in defect.places]
    return first[now.index(place)] if place in now and len(first) == len(now) else place


def _around(text: str, place: str, margin: int) -> set[str]:
    numbers = line_range_in(place)
    if not numbers:
        return set()
    lines = text.split("\n")[max(numbers.start - 1 - margin, 0) : numbers.stop - 1 + margin]
    return {line.strip() for line in lines} & telling_lines(text)


def _text(project: Project, revision: str, path: str) -> str:
    try:
        return text_in_commit(project.repo.offline, revision, path)
    except Unreadable:
        return ""
