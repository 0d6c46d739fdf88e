"""Scoring records against a query by their words: BM25, with rarity taken over all the indexes that are searched."""

import math
from collections import Counter
from collections.abc import Sequence

from scarlog.matching.search_terms import terms_of
from scarlog.search.index import Index

Scores = dict[int, float]  # by row
_FIRST_LINE = 2  # it is the title of a pasted report, and often the message of a pasted error
_TERMS_LOOKED_UP = 600
# Of a long query, the most telling terms are scored: so many at least, and more while the matches stay few.
_LEAST_TERMS, _MOST_MATCHES = 16, 6000


def by_words(indexes: Sequence[Index], query: str) -> list[Scores]:
    """For each index, the records that share a term with the query."""
    first, _, rest = query.strip().partition("\n")
    weights: dict[str, float] = dict.fromkeys(terms_of(first), _FIRST_LINE)
    for term, count in Counter(terms_of(rest)).items():
        weights[term] = weights.get(term, 0) + 1 + math.log(count)
    sizes = [index.size() for index in indexes]
    worth, counts, matches = {}, {}, 0
    for term, weight in list(weights.items())[:_TERMS_LOOKED_UP]:
        if count := sum(index.count(term) for index in indexes):
            counts[term] = count
            worth[term] = weight * math.log(1 + (sum(sizes) - count + 0.5) / (count + 0.5))
    results: list[Scores] = [{} for _ in indexes]
    for number, term in enumerate(sorted(worth, key=worth.__getitem__, reverse=True)):
        if (matches := matches + counts[term]) > _MOST_MATCHES and number >= _LEAST_TERMS:
            break
        for index, size, scores in zip(indexes, sizes, results, strict=True):
            for row, strength in index.strengths(term, size):
                scores[row] = scores.get(row, 0) + worth[term] * strength
    return scaled(results)


def scaled(results: list[Scores]) -> list[Scores]:
    """So that the best of all is 1."""
    best = max((max(scores.values()) for scores in results if scores), default=0) or 1
    return [{row: score / best for row, score in scores.items()} for scores in results]
