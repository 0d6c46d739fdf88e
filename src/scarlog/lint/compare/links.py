"""From statements to the links between them. This is the slow part, and its result is what gets cached."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from scarlog.lint.compare.candidates import PARTNERS, candidate_pairs
from scarlog.lint.compare.copies import without_copies
from scarlog.lint.compare.likeness import VERY_CLOSE
from scarlog.lint.compare.reading import Reading, plain, read
from scarlog.lint.compare.result import DUPLICATE, NUMBER, SAME, Comparison, Link
from scarlog.lint.compare.setting import (
    exclusive_settings,
    has_own_condition,
    other_topics,
    parallel_lists,
)
from scarlog.lint.compare.statements import Statement
from scarlog.lint.compare.verdict import Verdict, compare, versions
from scarlog.lint.compare.vocabulary import weight

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

_MAY_BE_VERSION = re.compile(r"[a-zA-Z][\s:>=≥^~`]+v?\d")
_MAX_HOMES = 10  # of one wording, that are compared with those of another
_SERIES = 3  # this many rival amounts for one wording are a table of values, not a disagreement


def link(everything: list[Statement], embedder: "Embedder | None") -> Comparison:
    statements, copies = without_copies(everything)
    by_wording: dict[str, list[int]] = {}
    for position, statement in enumerate(statements):
        by_wording.setdefault(statement.wording, []).append(position)
    groups = list(by_wording.values())

    @cache
    def reading(group: int) -> Reading:
        statement = statements[groups[group][0]]
        return read(statement.text, statement.banned)

    links: list[Link] = []
    for number, group in enumerate(groups):
        if len(group) > 1:
            links += _repeats(statements, group, compare(reading(number), reading(number)))
    texts = [plain(statements[group[0]].text) for group in groups]
    cosines = _candidates(texts, embedder)
    cosines = dict.fromkeys(_version_pairs(texts, reading), 0.0) | cosines
    verdicts = {
        (a, b): v
        for a, b in sorted(cosines)
        if (v := compare(reading(a), reading(b), cosines[a, b]))
    }
    rivals = Counter(
        group for pair, verdict in verdicts.items() if verdict.kind == NUMBER for group in pair
    )
    for (one, other), verdict in verdicts.items():
        if verdict.kind != NUMBER or min(rivals[one], rivals[other]) < _SERIES:
            pairs = ((a, b) for a in groups[one][:_MAX_HOMES] for b in groups[other][:_MAX_HOMES])
            links += filter(None, (_in_setting(statements, a, b, verdict) for a, b in pairs))
    linked = sorted({position for found in links for position in (found.first, found.second)})
    return Comparison({position: statements[position] for position in linked}, links, copies)


def _candidates(texts: list[str], embedder: "Embedder | None") -> dict[tuple[int, int], float]:
    """The pairs to compare, each with its cosine, which is 0 without an embedder."""
    pairs = candidate_pairs(texts)
    if embedder is None or len(texts) < 2:
        return dict.fromkeys(pairs, 0.0)
    from scarlog.semantic.neighbours import close_pairs

    vectors = embedder.vectors(texts)
    # The model knows English. To it, any two sentences in another script are much alike.
    known = [sum(map(str.isascii, text)) > 0.9 * len(text) for text in texts]
    pairs |= close_pairs(vectors, VERY_CLOSE, PARTNERS)
    return {
        (a, b): round(float(vectors[a] @ vectors[b]), 3) * known[a] * known[b] for a, b in pairs
    }


def _version_pairs(
    texts: list[str], reading: Callable[[int], Reading]
) -> Iterator[tuple[int, int]]:
    """Texts that share no more than the name of a language, and give it different versions."""
    stated: dict[str, dict[str, int]] = {}
    for position, text in enumerate(texts):
        for version in versions(reading(position)) if _MAY_BE_VERSION.search(text) else ():
            rivals = stated.setdefault(version.unit, {})
            yield from (
                (first, position)
                for value, first in rivals.items()
                if value != version.value and first != position
            )
            if len(rivals) < _MAX_HOMES:
                rivals.setdefault(version.value, position)


def _repeats(
    statements: list[Statement], group: list[int], verdict: Verdict | None
) -> Iterator[Link]:
    """Link each home of one wording to the best earlier one."""
    for count, position in enumerate(group):
        statement, earlier = statements[position], group[: min(count, _MAX_HOMES)]
        rules = [n for n in earlier if statement.is_rule and statements[n].is_rule]
        if (
            first := next((n for n in rules if not _fragments(statements[n], statement)), None)
        ) is not None:
            yield Link(first, position, DUPLICATE, exact=True)
        elif verdict and verdict.kind == SAME:
            yield from [
                found for n in earlier if (found := _in_setting(statements, n, position, verdict))
            ][:1]


def _fragments(one: Statement, other: Statement) -> bool:
    """Items such as "must be unique", which take their subject from what stands above them."""
    continues = one.wording.startswith(("must ", "should ")) or bool(one.lead_in and other.lead_in)
    return continues and one.wording.count(" ") < 6 and other_topics(one, other)


def _in_setting(statements: list[Statement], one: int, other: int, verdict: Verdict) -> Link | None:
    """The verdict on two texts, weighed against the headings that they stand under."""
    a, b = statements[one], statements[other]
    if a.path == b.path and (
        a.text == b.lead_in or b.text == a.lead_in
    ):  # an item spells out the one above it
        return None
    slight, apart = weight(verdict.subject) < 3, other_topics(a, b)
    if verdict.kind == SAME:
        parallel = parallel_lists(a, b) or exclusive_settings(a, b)
        if _fragments(a, b) or (parallel and (slight or not verdict.exact)):
            return None
        exact = verdict.exact
    else:
        if exclusive_settings(a, b) or (
            apart and slight and verdict.kind != NUMBER and not verdict.exact
        ):
            return None
        doubtful = has_own_condition(a, b) or (
            apart and (a.path == b.path or weight(verdict.subject) < 2)
        )
        exact = verdict.exact and not doubtful
    values = verdict.values if one < other else verdict.values[::-1]
    return Link(
        min(one, other),
        max(one, other),
        verdict.kind,
        exact,
        " ".join(sorted(verdict.subject)),
        values,
    )
