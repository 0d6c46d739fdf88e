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
_TYPO_WORD_LENGTHS = range(6, 31)
_MOST_SUGGESTIONS = 3
# Either makes one name resemble another. Both are on a scale from 0 to 1.
_LEAST_SHARED_STEMS = 0.5
_LEAST_SIMILAR_SPELLING = 0.75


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

    Names are grouped by keys that alike names share, so that not every pair has to be compared.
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
        if len(word) in _TYPO_WORD_LENGTHS and word.isalpha():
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
        if other == name:
            continue
        theirs = name_stems(other)
        shared = 2 * len(stems & theirs) / (len(stems) + len(theirs) or 1)
        spelling = SequenceMatcher(None, name, other).ratio()
        if shared >= _LEAST_SHARED_STEMS or spelling >= _LEAST_SIMILAR_SPELLING:
            scored.append((-max(shared, spelling), other))
    return [other for _, other in sorted(scored)[:_MOST_SUGGESTIONS]]
