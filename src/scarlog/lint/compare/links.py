"""From statements to the links between them. This is the slow part, and its result is cached."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from scarlog.lint.compare.candidates import PARTNERS, candidate_pairs
from scarlog.lint.compare.copies import without_copies
from scarlog.lint.compare.headings import (
    different_topics,
    exclusive_cases,
    has_own_condition,
    parallel_lists,
)
from scarlog.lint.compare.likeness import VERY_CLOSE
from scarlog.lint.compare.prohibitions import with_same_never
from scarlog.lint.compare.reading import Reading, read, without_markdown
from scarlog.lint.compare.result import DUPLICATE, NUMBER, SAME, Comparison, StatementLink
from scarlog.lint.compare.statements import Statement
from scarlog.lint.compare.verdict import PairVerdict, compare, versions
from scarlog.lint.compare.vocabulary import weight

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

Pair = tuple[int, int]

_MAY_BE_VERSION = re.compile(r"[a-zA-Z][\s:>=≥^~`]+v?\d")
_MAX_HOMES = 10  # of one wording, that are compared with those of another
_SERIES = 3  # this many rival amounts for one wording are a table of values, not a disagreement
_SMALL_SUBJECT = 3  # below this weight, the headings decide whether two texts are about one thing
_MAX_FRAGMENT_WORDS = 6
_DOUBT_OF_PROSE = 0.3  # a description is often repeated on purpose


def link_statements(everything: list[Statement], embedder: "Embedder | None") -> Comparison:
    statements, copies = without_copies(everything)
    # A group is the positions of the statements with one wording. Only its first text is read.
    by_wording: dict[str, list[int]] = {}
    for position, statement in enumerate(statements):
        by_wording.setdefault(statement.wording, []).append(position)
    groups = list(by_wording.values())
    firsts = [statements[group[0]] for group in groups]

    @cache
    def reading(number: int) -> Reading:
        return read(firsts[number].text, firsts[number].banned)

    links: list[StatementLink] = []
    for number, group in enumerate(groups):
        if len(group) > 1:
            links += _link_repeats(statements, group, compare(reading(number), reading(number)))
    texts = [without_markdown(statement.text) for statement in firsts]
    for (one, other), verdict in _verdicts(texts, reading, embedder).items():
        for a, b in product(groups[one][:_MAX_HOMES], groups[other][:_MAX_HOMES]):
            if link := _link_under_headings(statements, a, b, verdict):
                links.append(link)
    links = with_same_never(statements, groups, links)
    linked = {link.first for link in links} | {link.second for link in links}
    by_position = {position: statements[position] for position in sorted(linked)}
    return Comparison(by_position, links, copies)


def _verdicts(
    texts: list[str], reading: Callable[[int], Reading], embedder: "Embedder | None"
) -> dict[Pair, PairVerdict]:
    cosines = _candidates(texts, embedder)
    for pair in _version_pairs(texts, reading):
        cosines.setdefault(pair, 0.0)
    verdicts = {}
    for a, b in sorted(cosines):
        if verdict := compare(reading(a), reading(b), cosines[a, b]):
            verdicts[a, b] = verdict
    # Leave out what is only a table of values.
    number_conflicts = [pair for pair, verdict in verdicts.items() if verdict.kind == NUMBER]
    rivals: Counter[int] = Counter()
    for pair in number_conflicts:
        rivals.update(pair)
    for a, b in number_conflicts:
        if min(rivals[a], rivals[b]) >= _SERIES:
            del verdicts[a, b]
    return verdicts


def _candidates(texts: list[str], embedder: "Embedder | None") -> dict[Pair, float]:
    """The pairs to compare, each with its cosine, which is 0 without an embedder."""
    pairs = candidate_pairs(texts)
    if embedder is None or len(texts) < 2:
        return dict.fromkeys(pairs, 0.0)
    from scarlog.semantic.neighbours import close_pairs

    vectors = embedder.vectors(texts)
    pairs |= close_pairs(vectors, VERY_CLOSE, PARTNERS)
    # The model knows English. To it, any two sentences in another script are much alike.
    is_english = [sum(map(str.isascii, text)) > 0.9 * len(text) for text in texts]
    cosines = dict.fromkeys(pairs, 0.0)
    for a, b in pairs:
        if is_english[a] and is_english[b]:
            cosines[a, b] = round(float(vectors[a] @ vectors[b]), 3)
    return cosines


def _version_pairs(texts: list[str], reading: Callable[[int], Reading]) -> Iterator[Pair]:
    """Texts that share no more than the name of a language, and give it different versions."""
    stated: dict[str, dict[str, int]] = {}  # by language and version, the first text to give it
    for position, text in enumerate(texts):
        if not _MAY_BE_VERSION.search(text):
            continue
        for version in versions(reading(position).whole):
            rivals = stated.setdefault(version.unit, {})
            for value, first in rivals.items():
                if value != version.value and first != position:
                    yield first, position
            if len(rivals) < _MAX_HOMES:
                rivals.setdefault(version.value, position)


def _link_repeats(
    statements: list[Statement], group: list[int], verdict: PairVerdict | None
) -> Iterator[StatementLink]:
    """Link each home of one wording to the best earlier one."""
    for count, position in enumerate(group):
        nearby = [*group[: min(count, _MAX_HOMES)], *group[max(count - _MAX_HOMES, 0) : count]]
        repeat = statements[position]
        earlier = [first for first in nearby if not repeat.is_apart_from(statements[first])]
        if link := _link_repeat(statements, earlier, position, verdict):
            yield link


def _link_repeat(
    statements: list[Statement], earlier: list[int], position: int, verdict: PairVerdict | None
) -> StatementLink | None:
    repeat = statements[position]
    for first in earlier:
        original = statements[first]
        if repeat.is_rule and original.is_rule and not _are_fragments(original, repeat):
            return StatementLink(first, position, DUPLICATE, exact=True)
    if verdict and verdict.kind == SAME:
        for first in earlier:
            if link := _link_under_headings(statements, first, position, verdict):
                return link
    return None


def _are_fragments(one: Statement, other: Statement) -> bool:
    """Items such as "must be unique", which take their subject from what stands above them."""
    if one.wording.count(" ") >= _MAX_FRAGMENT_WORDS:
        return False
    lacks_subject = one.wording.startswith(("must ", "should "))
    have_lead_ins = bool(one.lead_in and other.lead_in)
    return (lacks_subject or have_lead_ins) and different_topics(one, other)


def _link_under_headings(
    statements: list[Statement], one: int, other: int, verdict: PairVerdict
) -> StatementLink | None:
    """The verdict on two texts, weighed against the headings that they stand under."""
    a = statements[one]
    b = statements[other]
    if a.path == b.path and (a.text == b.lead_in or b.text == a.lead_in):
        return None  # an item spells out the one above it
    if a.is_apart_from(b) or _are_parallel_by_form(a, b, verdict):
        return None
    exact = verdict.exact
    if verdict.kind == SAME:
        if _only_look_the_same(a, b, verdict):
            return None
    elif _only_look_opposed(a, b, verdict):
        return None
    elif _may_be_exception(a, b, verdict):
        exact = False
    subject = " ".join(sorted(verdict.subject))
    values = verdict.values if one < other else verdict.values[::-1]
    first, second = sorted((one, other))
    doubt = verdict.doubt if a.is_rule and b.is_rule else max(verdict.doubt, _DOUBT_OF_PROSE)
    return StatementLink(first, second, verdict.kind, exact, subject, values, doubt)


def _are_parallel_by_form(a: Statement, b: Statement, verdict: PairVerdict) -> bool:
    """Two procedures may share a step, and the rows of tables share their wording."""
    if a.is_row and b.is_row:
        is_one_table = (a.path, a.headings) == (b.path, b.headings)
        return not verdict.exact and (is_one_table or verdict.kind != SAME)
    are_steps = a.is_step and b.is_step and not (a.is_rule or b.is_rule)
    return are_steps and verdict.kind == SAME


def _only_look_the_same(a: Statement, b: Statement, verdict: PairVerdict) -> bool:
    if _are_fragments(a, b):
        return True
    if verdict.exact and weight(verdict.subject) >= _SMALL_SUBJECT:
        return False
    return parallel_lists(a, b) or exclusive_cases(a, b)


def _only_look_opposed(a: Statement, b: Statement, verdict: PairVerdict) -> bool:
    if exclusive_cases(a, b):
        return True
    if verdict.exact or verdict.kind == NUMBER:
        return False
    return weight(verdict.subject) < _SMALL_SUBJECT and different_topics(a, b)


def _may_be_exception(a: Statement, b: Statement, verdict: PairVerdict) -> bool:
    if has_own_condition(a, b):
        return True
    return different_topics(a, b) and (a.path == b.path or weight(verdict.subject) < 2)
