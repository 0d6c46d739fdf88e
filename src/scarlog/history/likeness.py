"""How alike two fixes are: in the words of their messages, and in the code that they change."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import NamedTuple

from scarlog.history.records import Details, Meaning, Noted
from scarlog.history.traces import unpacked

Vector = dict[Hashable, float]

# The shares of a likeness.
_SUBJECT = 0.45
_MESSAGE = 0.1
_NAMES = 0.3
_FUNCTIONS = 0.04
_LINES = 0.11

_DISCOUNT = 0.6  # on a term that every fix of the file has
_MEANING = 0.3  # the share of the sentence vectors, where they are used
_UNRELATED = 0.3  # the cosine of any two subjects of one project
_REWORDING = 0.65  # the cosine from which a subject says the same in other words


class Fix(NamedTuple):
    note: Noted
    details: Details

    @property
    def topics(self) -> dict[str, str]:
        return self.details.topics

    def functions_in(self, path: str) -> tuple[str, ...]:
        return self.details.functions[self.note.files.index(path)]

    def lines_in(self, path: str) -> set[int]:
        position = self.note.files.index(path)
        return set(unpacked(self.note.wrote[position] + self.note.replaced[position]))


def frequencies(fixes: list[Fix]) -> Counter[Hashable]:
    """How many fixes have each topic and each name. `None` counts them all."""
    counts: Counter[Hashable] = Counter()
    for fix in fixes:
        counts.update([None, *fix.topics, *unpacked(fix.details.names)])
    return counts


class _Profile(NamedTuple):
    subject: Vector
    message: Vector
    names: Vector
    lines: set[int]


class Likeness:
    """Of the fixes of one file. What most of them share says little about any two."""

    def __init__(
        self, path: str, fixes: list[Fix], everywhere: Counter[Hashable], meaning: Meaning | None
    ) -> None:
        """`everywhere` holds the `frequencies` of the fixes of all files."""
        self._path = path
        self._fixes = fixes
        self._positions = {fix.note.id: position for position, fix in enumerate(fixes)}
        self._cosines = meaning([fix.note.subject for fix in fixes]) if meaning else None
        self._everywhere = everywhere
        self._here: Counter[Hashable] = Counter()
        for fix in fixes:
            self._here.update({*fix.topics, *fix.details.words, *unpacked(fix.details.names)})
            self._here.update((name,) for name in fix.functions_in(path))
        self._size = len(fixes)
        self._profiles: dict[str, _Profile] = {}
        self._pairs: dict[tuple[str, str], float] = {}

    def with_rewordings(self, members: list[Fix]) -> list[Fix]:
        """Those, and the file's other fixes that say the same as two of them in other words."""
        if self._cosines is None:
            return members
        positions = [self._positions[fix.note.id] for fix in members]
        found = []
        for position, row in enumerate(self._cosines):
            if position in positions or sum(row[other] >= _REWORDING for other in positions) > 1:
                found.append(self._fixes[position])
        return found

    def ties(self, fixes: list[Fix]) -> list[float]:
        """For each fix, how alike it is to the nearer half of the others."""
        rows: list[list[float]] = [[] for _ in fixes]
        for first, second in combinations(range(len(fixes)), 2):
            value = self.between(fixes[first], fixes[second])
            rows[first].append(value)
            rows[second].append(value)
        count = max(2, len(fixes) // 2)
        return [math.fsum(sorted(row)[-count:]) / count for row in rows]

    def between(self, one: Fix, other: Fix) -> float:
        key = (one.note.id, other.note.id)
        if key not in self._pairs:
            a, b = self._profile(one), self._profile(other)
            shares_lines = not a.lines.isdisjoint(b.lines)
            self._pairs[key] = (
                _SUBJECT * _cosine(a.subject, b.subject)
                + _MESSAGE * _cosine(a.message, b.message)
                + _NAMES * _cosine(a.names, b.names)
                + _FUNCTIONS * self._shared_functions(one, other)
                + _LINES * shares_lines
            )
            if self._cosines:
                first, second = (self._positions[commit] for commit in key)
                closeness = max(self._cosines[first][second] - _UNRELATED, 0)
                self._pairs[key] += _MEANING * (closeness - self._pairs[key])
        return self._pairs[key]

    def _shared_functions(self, one: Fix, other: Fix) -> float:
        a, b = one.functions_in(self._path), other.functions_in(self._path)
        shared = [1 - (self._here[name,] - 2) / self._size for name in a if name in b]
        return math.fsum(shared) / math.sqrt(len(a) * len(b)) if shared else 0

    def _profile(self, fix: Fix) -> _Profile:
        if fix.note.id not in self._profiles:
            message = {*fix.topics, *fix.details.words}
            terms = (fix.topics, message, unpacked(fix.details.names))
            subject, words, names = map(self._vector, terms)
            self._profiles[fix.note.id] = _Profile(subject, words, names, fix.lines_in(self._path))
        return self._profiles[fix.note.id]

    def _vector(self, terms: Iterable[Hashable]) -> Vector:
        """A term that no other fix of the file has only counts towards the length."""
        total = self._everywhere[None]
        squares = []
        shared = {}
        for term in terms:
            here = self._here[term]
            rarity = math.log(1 + total / self._everywhere.get(term, here))
            weight = rarity * (1 - _DISCOUNT * here / (self._size + 2))
            squares.append(weight * weight)
            if here > 1:
                shared[term] = weight
        length = math.sqrt(math.fsum(squares))
        return {term: weight / length for term, weight in shared.items()}


def _cosine(one: Vector, other: Vector) -> float:
    return math.fsum(one[term] * other[term] for term in one.keys() & other.keys())
