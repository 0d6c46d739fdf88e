"""The pairs that are worth comparing, from an index of terms. Each text costs a bounded number of steps."""

from collections import Counter
from itertools import chain

from scarlog.lint.compare.vocabulary import strong, terms

PARTNERS = 12  # of one text
_LOOK_UPS = 300  # index entries that one text may read


def candidate_pairs(texts: list[str]) -> set[tuple[int, int]]:
    """Pairs of positions, the earlier first, whose texts share a good part of their terms."""
    bags = [strong(bag) or bag for bag in (frozenset(terms(text)) for text in texts)]
    index: dict[str, list[int]] = {}
    for position, bag in enumerate(bags):
        for word in bag:
            index.setdefault(word, []).append(position)
    pairs: set[tuple[int, int]] = set()
    for position, bag in enumerate(bags):
        rarest = sorted((len(index[word]), word) for word in bag if len(index[word]) > 1)
        near = _sharing([index[word] for _, word in rarest], len(bag) <= 4)
        shares = [(_share(bag, bags[other]), other) for other in near if other != position]
        best = sorted((-share, other) for share, other in shares if share)[:PARTNERS]
        pairs.update((min(position, other), max(position, other)) for _, other in best)
    return pairs


def _sharing(postings: list[list[int]], one_is_enough: bool) -> list[int]:
    """The texts that hold several of the rarest terms."""
    chosen: list[list[int]] = []
    left = _LOOK_UPS
    for posting in postings:
        if len(posting) > left and len(chosen) >= 2:
            break
        chosen.append(posting[:_LOOK_UPS])
        left -= len(posting)
    hits = Counter(chain.from_iterable(chosen))
    return list(hits) if one_is_enough else [other for other, count in hits.items() if count > 1]


def _share(one: frozenset[str], other: frozenset[str]) -> float:
    """Their Jaccard index, or 0 if they share too little for any verdict."""
    shared = len(one & other)
    enough = shared >= 4 or shared >= 0.4 * min(len(one), len(other))
    return shared / (len(one) + len(other) - shared) if enough else 0
