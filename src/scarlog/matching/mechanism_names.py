"""Telling when two names of mechanisms may stand for one shape."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

UNNAMED = ("", "unknown", "unclassified", "other", "none")  # no shape, however often they come
_FILLER = {
    "a",
    "an",
    "the",
    "in",
    "of",
    "on",
    "to",
    "at",
    "for",
    "is",
    "are",
    "and",
    "by",
    "with",
    "as",
}
_GENERIC = {"error", "bug", "issue", "problem", "mistake", "condition", "same"}
_ORDERING = {"to", "as", "for", "before", "after", "then", "over", "in"}
_NUMBERS = {"1": "one", "2": "two", "3": "three", "single": "one"}


def name_stems(name: str) -> frozenset[str]:
    """The words of a name without order, filler and endings."""
    words = [_NUMBERS.get(word, word) for word in name.split("-") if word not in _FILLER]
    # In `off-by-one-error` the last word adds nothing. In `swallowed-error` it is the point.
    return frozenset(
        map(_stem, [word for word in words if word not in _GENERIC] if len(words) > 2 else words)
    )


def _stem(word: str) -> str:
    for ending in ("ation", "ion", "ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending).removesuffix("at")
    return word


def same_shapes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of names that almost surely mean one thing. Names meet through shared keys, not by comparing all pairs."""
    buckets: dict[object, list[str]] = {}
    whole = {name_stems(name): name for name in names}
    pairs = set()
    for name in sorted(names):
        for key in set(_keys(name)):
            buckets.setdefault(key, []).append(name)
        stems = name_stems(name)
        # One more word on a name of three or more.
        pairs |= {
            (name, whole[stems - {word}])
            for word in stems
            if len(stems) > 3 and stems - {word} in whole
        }
    pairs |= {pair for bucket in buckets.values() for pair in pairwise(bucket)}
    return sorted({(min(pair), max(pair)) for pair in pairs if not _opposed(*pair)})


def _keys(name: str) -> Iterator[object]:
    stems = name_stems(name)
    yield stems or name
    yield name.replace("-", "")
    # Two spellings are one slip apart if dropping at most one letter from each makes them equal.
    for word in name.split("-")[:12]:
        if 6 <= len(word) <= 30 and word.isalpha():
            rest = stems - {_stem(word)}
            yield from ((rest, word[:n] + word[n + 1 :]) for n in range(1, len(word) + 1))


def _opposed(one: str, other: str) -> bool:
    """Whether the words are the same and their order is the meaning, or one name denies the other."""
    ours, theirs = one.split("-"), other.split("-")
    turned = sorted(ours) == sorted(theirs) and not _ORDERING.isdisjoint(ours)
    return turned or not {"no", "not", "non", "never", "without"}.isdisjoint(
        set(ours) ^ set(theirs)
    )


def resembling(name: str, known: Iterable[str]) -> list[str]:
    """Up to three other names that are worth a look before coining this one, the closest first."""
    from difflib import SequenceMatcher

    stems, scored = name_stems(name), []
    for other in known:
        theirs = name_stems(other)
        shared = 2 * len(stems & theirs) / (len(stems) + len(theirs) or 1)
        spelling = SequenceMatcher(None, name, other).ratio()
        if other != name and (shared >= 0.5 or spelling >= 0.75):
            scored.append((-max(shared, spelling), other))
    return [other for _, other in sorted(scored)[:3]]
