"""The names of mechanisms, and when two of them may stand for one shape."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from scarlog.base.text import one_line
from scarlog.matching.words import split_words, word_stem, words

UNNAMED = ("", "unknown", "unclassified", "other", "none")  # no shape, however often they come

_FILLER = frozenset(split_words("a an the in of on to at for is are and by with as"))
_GENERIC = {"error", "bug", "issue", "problem", "mistake", "condition", "same"}
_ORDERING = {"to", "as", "for", "before", "after", "then", "over", "in"}
_NEGATIONS = {"no", "not", "non", "never", "without"}
_NUMBERS = {"1": "one", "2": "two", "3": "three", "single": "one"}
_WORDS_TRIED_FOR_TYPOS = 12
_MOST_SUGGESTIONS = 3


def shape_name(text: str) -> str:
    """The one spelling of a mechanism: `One fact, two places` is `one-fact-two-places`."""
    return "-".join(words(text)) or one_line(text)


def name_stems(name: str) -> frozenset[str]:
    """The words of a name without order, filler and endings."""
    parts = [_NUMBERS.get(word, word) for word in name.split("-") if word not in _FILLER]
    # In `off-by-one-error` the last word adds nothing. In `swallowed-error` it is the point.
    if len(parts) > 2:
        parts = [word for word in parts if word not in _GENERIC]
    return frozenset(map(word_stem, parts))


def same_shapes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of names that almost surely mean one thing.

    Names meet through shared keys, so that not every pair has to be compared.
    """
    by_stems = {name_stems(name): name for name in names}
    by_key: dict[object, list[str]] = {}
    pairs = set()
    for name in sorted(names):
        for key in set(_keys(name)):
            by_key.setdefault(key, []).append(name)
        for shorter in _with_one_word_less(name_stems(name)):
            if shorter in by_stems:
                pairs.add((name, by_stems[shorter]))
    for alike in by_key.values():
        pairs.update(pairwise(alike))
    return sorted({(min(pair), max(pair)) for pair in pairs if not _are_opposed(*pair)})


def _with_one_word_less(stems: frozenset[str]) -> list[frozenset[str]]:
    if len(stems) <= 3:  # in a short name every word counts
        return []
    return [stems - {word} for word in stems]


def _keys(name: str) -> Iterator[object]:
    stems = name_stems(name)
    yield stems or name
    yield name.replace("-", "")
    # Two spellings are one typo apart if dropping at most one letter from each makes them equal.
    for word in name.split("-")[:_WORDS_TRIED_FOR_TYPOS]:
        if 6 <= len(word) <= 30 and word.isalpha():
            other_stems = stems - {word_stem(word)}
            for dropped in range(1, len(word) + 1):
                yield other_stems, word[:dropped] + word[dropped + 1 :]


def _are_opposed(one: str, other: str) -> bool:
    """Whether their order is their meaning, as in `a-before-b`, or one name denies the other."""
    ours = one.split("-")
    theirs = other.split("-")
    if sorted(ours) == sorted(theirs) and not _ORDERING.isdisjoint(ours):
        return True
    return not _NEGATIONS.isdisjoint(set(ours) ^ set(theirs))


def resembling(name: str, known: Iterable[str]) -> list[str]:
    """Other names that are worth a look before coining this one, the closest first."""
    from difflib import SequenceMatcher

    stems = name_stems(name)
    scored = []
    for other in known:
        theirs = name_stems(other)
        shared = 2 * len(stems & theirs) / (len(stems) + len(theirs) or 1)
        spelling = SequenceMatcher(None, name, other).ratio()
        if other != name and (shared >= 0.5 or spelling >= 0.75):
            scored.append((-max(shared, spelling), other))
    return [other for _, other in sorted(scored)[:_MOST_SUGGESTIONS]]
