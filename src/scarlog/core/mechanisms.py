"""Telling when two names of mechanisms may stand for one shape."""

from collections.abc import Iterable

_FILLER = {"a", "an", "the", "in", "of", "on", "to", "at", "for", "is", "are", "and", "by", "with", "as"}
_NUMBERS = {"1": "one", "2": "two", "3": "three", "single": "one"}


def name_stems(name: str) -> frozenset[str]:
    """The words of a name without order, filler and endings."""
    return frozenset(_stem(_NUMBERS.get(word, word)) for word in name.split("-") if word not in _FILLER)


def _stem(word: str) -> str:
    for ending in ("ation", "ion", "ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending).removesuffix("at")
    return word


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
