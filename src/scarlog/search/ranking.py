"""Scoring records against a query by their words.

The score is BM25, with a term's rarity taken over all the indexes that are searched.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from scarlog.matching.search_terms import terms_of
from scarlog.search.index import Index

Scores = dict[int, float]  # by row

_FIRST_LINE_WEIGHT = 2  # it is the title of a pasted report, and often a pasted error's message
_TERMS_LOOKED_UP = 600
# Of a long query, only the weightiest terms are scored: this many, and more while matches are few.
_LEAST_TERMS = 16
_MOST_MATCHES = 6000


def word_scores(indexes: Sequence[Index], query: str) -> list[Scores]:
    """For each index, the records that share a term with the query. The best of all scores 1."""
    sizes = [index.size() for index in indexes]
    results: list[Scores] = [{} for _ in indexes]
    for term, weight in _terms_to_score(indexes, sum(sizes), query).items():
        for index, size, scores in zip(indexes, sizes, results, strict=True):
            for row, strength in index.strengths(term, size):
                scores[row] = scores.get(row, 0) + weight * strength
    return _scaled_to_one(results)


def _terms_to_score(indexes: Sequence[Index], size: int, query: str) -> dict[str, float]:
    """Each with its weight in the query times its rarity among `size` records."""
    weights = {}
    counts = {}
    for term, weight in islice(_weights_in(query).items(), _TERMS_LOOKED_UP):
        count = sum(index.count(term) for index in indexes)
        if count:
            rarity = math.log(1 + (size - count + 0.5) / (count + 0.5))
            weights[term] = weight * rarity
            counts[term] = count
    chosen: dict[str, float] = {}
    matches = 0
    for term in sorted(weights, key=weights.__getitem__, reverse=True):
        matches += counts[term]
        if matches > _MOST_MATCHES and len(chosen) >= _LEAST_TERMS:
            break
        chosen[term] = weights[term]
    return chosen


def _weights_in(query: str) -> dict[str, float]:
    first_line, _, rest = query.strip().partition("\n")
    weights: dict[str, float] = dict.fromkeys(terms_of(first_line), _FIRST_LINE_WEIGHT)
    for term, count in Counter(terms_of(rest)).items():
        weights[term] = weights.get(term, 0) + 1 + math.log(count)
    return weights


def _scaled_to_one(results: list[Scores]) -> list[Scores]:
    bests = [max(scores.values()) for scores in results if scores]
    best = max(bests, default=0) or 1
    scaled = []
    for scores in results:
        scaled.append({row: score / best for row, score in scores.items()})
    return scaled
