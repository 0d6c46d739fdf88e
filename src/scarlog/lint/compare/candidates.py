"""The pairs that are worth comparing, from an index of terms.

Each text costs a bounded number of steps.
"""

from collections import Counter
from itertools import chain

from scarlog.lint.compare.vocabulary import Terms, strong, terms

PARTNERS = 12  # of one text
_MAX_LOOK_UPS = 300  # index entries that one text may read
_SHORT_TEXT = 4  # with no more terms than this, one shared term makes a candidate


def candidate_pairs(texts: list[str]) -> set[tuple[int, int]]:
    """Pairs of positions, the earlier first, whose texts share a good part of their terms."""
    bags = [_indexed_terms(text) for text in texts]
    index: dict[str, list[int]] = {}
    for position, bag in enumerate(bags):
        for word in bag:
            index.setdefault(word, []).append(position)
    pairs: set[tuple[int, int]] = set()
    for position, bag in enumerate(bags):
        ranked = []
        for other in _sharing_rare_terms(bag, index):
            if other != position and (similarity := _similarity(bag, bags[other])):
                ranked.append((-similarity, other))
        for _, other in sorted(ranked)[:PARTNERS]:
            pairs.add((min(position, other), max(position, other)))
    return pairs


def _indexed_terms(text: str) -> Terms:
    bag = frozenset(terms(text))
    return strong(bag) or bag


def _sharing_rare_terms(bag: Terms, index: dict[str, list[int]]) -> list[int]:
    """The positions of the texts that hold several of the bag's rarest terms."""
    rarest_first = sorted((len(index[word]), word) for word in bag if len(index[word]) > 1)
    postings: list[list[int]] = []
    look_ups_left = _MAX_LOOK_UPS
    for frequency, word in rarest_first:
        if frequency > look_ups_left and len(postings) >= 2:
            break
        postings.append(index[word][:_MAX_LOOK_UPS])
        look_ups_left -= frequency
    hits = Counter(chain.from_iterable(postings))
    if len(bag) <= _SHORT_TEXT:
        return list(hits)
    return [position for position, count in hits.items() if count > 1]


def _similarity(one: Terms, other: Terms) -> float:
    """Their Jaccard index, or 0 if they share too little for any verdict."""
    shared = len(one & other)
    if shared < 4 and shared < 0.4 * min(len(one), len(other)):
        return 0
    return shared / (len(one) + len(other) - shared)
