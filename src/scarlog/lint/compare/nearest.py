"""For each rule, the few statements that are most like it. A reader judges them.

This is no verdict, so a term may weigh more the rarer it is in this repository.
"""

import math
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from scarlog.lint.compare.cached import embedder_for
from scarlog.lint.compare.copies import without_copies
from scarlog.lint.compare.reading import read, without_markdown
from scarlog.lint.compare.statements import Statement, statements_of
from scarlog.lint.compare.vocabulary import strong, terms
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

CANDIDATES = 3
_LEAST_SCORE = 0.25
_LEAST_COSINE = 0.6
_MAX_LOOK_UPS = 500  # index entries that one text may read
_PREFIX = 5  # letters, so that "migrate" meets "migration"


class Candidate(NamedTuple):
    statement: Statement
    score: float  # from 0 to 1


def rules_with_candidates(
    repo: Repo, paths: list[str], semantic: bool
) -> list[tuple[Statement, list[Candidate]]]:
    """The rules in these files, or in all. The one with the best candidate comes first."""
    project = working_project(repo)
    statements, _ = without_copies(statements_of(project))
    nearest = Nearest(statements, embedder_for(repo) if semantic else None)
    wanted = {project.snapshot.find(path) for path in paths}
    found = []
    for position in nearest.orders():
        rule = statements[position]
        if (not paths or rule.path in wanted) and (candidates := nearest.to(position)):
            found.append((rule, candidates))
    return sorted(found, key=lambda pair: -pair[1][0].score)


class Nearest:
    def __init__(self, statements: list[Statement], embedder: "Embedder | None" = None) -> None:
        self._statements = statements
        texts = [without_markdown(statement.text) for statement in statements]
        bags = [{term[:_PREFIX] for term in strong(frozenset(terms(text)))} for text in texts]
        self._index: dict[str, list[int]] = {}
        for position, bag in enumerate(bags):
            for term in bag:
                self._index.setdefault(term, []).append(position)
        self._weights = [self._unit_weights(bag) for bag in bags]
        self._vectors = embedder.vectors(texts) if embedder and texts else None

    def _unit_weights(self, bag: set[str]) -> dict[str, float]:
        count = len(self._statements)
        weights = {term: math.log(2 + count / len(self._index[term])) for term in sorted(bag)}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def orders(self) -> list[int]:
        """The positions of the statements that tell the reader to do something."""
        return [
            position
            for position, statement in enumerate(self._statements)
            if statement.is_rule or read(statement.text).whole.directive
        ]

    def to(self, position: int) -> list[Candidate]:
        """The best first."""
        own = self._statements[position]
        scores = self._by_terms(position)
        if self._vectors is not None:
            cosines = self._vectors @ self._vectors[position]
            for other in (cosines >= _LEAST_COSINE).nonzero()[0]:
                scores[int(other)] = (scores[int(other)] + float(cosines[other])) / 2 + 0.1
        found: list[Candidate] = []
        for other, score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
            statement = self._statements[other]
            if score < _LEAST_SCORE or len(found) == CANDIDATES:
                break
            if other != position and not own.is_apart_from(statement):
                found.append(Candidate(statement, round(min(score, 1), 2)))
        return found

    def _by_terms(self, position: int) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        look_ups = 0
        for term, weight in sorted(self._weights[position].items(), key=lambda item: -item[1]):
            for other in self._index[term][:_MAX_LOOK_UPS]:
                scores[other] += weight * self._weights[other][term]
            look_ups += len(self._index[term])
            if look_ups > _MAX_LOOK_UPS:
                break
        return scores
