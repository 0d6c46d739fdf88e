"""Finding duplicate lessons, and merging them without losing what either says."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scarlog.base.text import one_line
from scarlog.lessons.opposites import has_other_number, may_be_opposite
from scarlog.matching.search_terms import similarity, terms_of
from scarlog.matching.words import word_stem
from scarlog.model.lessons import ACTIVE, ARCHIVED, CORRECTION, Lesson, Texts

_QUOTED_FIELDS = ("trigger", "examples")  # their numbers are lines, ports and ids, which vary
_CHOICE_FIELDS = ("decision", "corrected")  # a different word there means a different choice
_NO_OUTCOME = ("", "pending")
_SIMILAR_TITLES = 0.5


class DuplicatePair(NamedTuple):
    earlier: Lesson
    later: Lesson
    similarity: float


def _lesson_terms(lesson: Lesson) -> frozenset[str]:
    """Without the notes, since a merge puts the other lesson's title there."""
    texts: list[str] = []
    for name, values in lesson.texts.items():
        if name != "notes":
            texts += values
    return _terms("\n".join(texts))


@cache  # an import compares each pattern with every lesson
def _terms(text: str) -> frozenset[str]:
    return frozenset(map(word_stem, terms_of(text)))


def _text_similarity(one: str, other: str) -> float:
    return similarity(_terms(one), _terms(other))


def _may_merge(one: Lesson, other: Lesson) -> bool:
    if one.kind != other.kind:
        return False
    # Decisions that turned out differently are different decisions.
    outcomes = {one.outcome, other.outcome}.difference(_NO_OUTCOME)
    if len(outcomes) > 1:
        return False
    fields = (one.texts.keys() & other.texts.keys()) - {"notes"}
    if any(_disagree(name, one.texts[name], other.texts[name]) for name in fields):
        return False
    # Titles with little in common are two names for the lesson, not two claims.
    are_titles_similar = _text_similarity(one.title, other.title) >= _SIMILAR_TITLES
    if are_titles_similar and _disagree("title", (one.title,), (other.title,)):
        return False
    return not _is_reversed_correction(one, other)


def _disagree(field: str, ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Compare two values of a field, each of which may hold several texts."""
    if _contains_in_order(ours, theirs) or _contains_in_order(theirs, ours):
        return False
    one = "; ".join(ours)
    other = "; ".join(theirs)
    if field in _CHOICE_FIELDS and _terms(one) - _terms(other) and _terms(other) - _terms(one):
        return True
    if may_be_opposite(one, other):
        return True
    return field not in _QUOTED_FIELDS and has_other_number(one, other)


def _contains_in_order(texts: tuple[str, ...], part: tuple[str, ...]) -> bool:
    return tuple(text for text in texts if text in part) == part


def _is_reversed_correction(one: Lesson, other: Lesson) -> bool:
    """A correction that undoes another has the same texts, as `corrected` and `original`."""

    def compare(ours: str, theirs: str) -> float:
        return _text_similarity(one.text_of(ours), other.text_of(theirs))

    if one.kind != CORRECTION:
        return False
    crossed = compare("original", "corrected") + compare("corrected", "original")
    straight = compare("original", "original") + compare("corrected", "corrected")
    return crossed > straight


def find_duplicate(new: Lesson, lessons: Iterable[Lesson], above: float) -> Lesson | None:
    """The most similar lesson of its kind, if one is similar enough. Active ones come first."""
    terms = _lesson_terms(new)
    best = None
    best_rank = None
    for old in lessons:
        if old.kind != new.kind:
            continue
        score = similarity(terms, _lesson_terms(old))
        if score <= above or not _may_merge(new, old):
            continue
        rank = (old.status == ACTIVE, score, old.id)
        if best_rank is None or rank > best_rank:
            best = old
            best_rank = rank
    return best


def duplicate_pairs(lessons: list[Lesson], above: float) -> Iterator[DuplicatePair]:
    """Each lesson that can merge into an earlier one, with the most similar of those."""
    ordered = sorted(lessons, key=lambda lesson: (lesson.day, lesson.id))
    terms = [_lesson_terms(lesson) for lesson in ordered]
    frequencies: Counter[str] = Counter()
    for lesson_terms in terms:
        frequencies.update(lesson_terms)

    kept_by_term: dict[str, list[int]] = {}  # the positions of the lessons that stay
    for position, lesson in enumerate(ordered):
        rare_terms = _rarest_terms(terms[position], frequencies, above)
        candidates: set[int] = set()
        for term in rare_terms:
            candidates.update(kept_by_term.get(term, ()))
        scores = {}
        for earlier in sorted(candidates):
            score = similarity(terms[earlier], terms[position])
            if score > above and _may_merge(ordered[earlier], lesson):
                scores[earlier] = score
        if scores:
            best = max(scores, key=lambda earlier: scores[earlier])
            yield DuplicatePair(ordered[best], lesson, scores[best])
            ordered[best] = merged(ordered[best], lesson)  # a third one has to agree with both
        else:
            for term in rare_terms:
                kept_by_term.setdefault(term, []).append(position)


def _rarest_terms(terms: frozenset[str], frequencies: Counter[str], above: float) -> list[str]:
    """Two sets more similar than `above` share one of these, so other pairs need no comparing."""
    by_rarity = sorted(terms, key=lambda term: (frequencies[term], term))
    most_unshared = int(len(terms) * (1 - above**2))
    return by_rarity[: most_unshared + 1]


def merged(old: Lesson, new: Lesson) -> Lesson:
    """Each field holds the texts of both. An archived lesson becomes active again."""
    texts = _merged_fields(old.texts, new.texts)
    if old.title and _new_texts((old.title,), (new.title,)):
        texts = _merged_fields(texts, {"notes": (new.title,)})
    lesson = old._replace(
        title=old.title or new.title,
        texts=texts,
        context=_merged_fields(old.context, new.context),
        where=_union(old.where, new.where),
        defects=_union(old.defects, new.defects),
        tags=_union(old.tags, new.tags),
    )
    if old.outcome in _NO_OUTCOME:
        lesson = lesson._replace(outcome=new.outcome)
    if old.status == ARCHIVED:
        lesson = lesson._replace(status=ACTIVE, reason="")
    return lesson


def _merged_fields(old: Texts, new: Texts) -> Texts:
    fields = {}
    for name in {**old, **new}:
        if texts := _union(old.get(name, ()), new.get(name, ())):
            fields[name] = texts
    return fields


def _union(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return (*old, *_new_texts(old, new))


def _new_texts(old: tuple[str, ...], new: tuple[str, ...]) -> list[str]:
    """Those that differ from every old one by more than spacing or a final full stop."""
    known = {one_line(text).rstrip(".") for text in old}
    return [text for text in new if text and one_line(text).rstrip(".") not in known]
