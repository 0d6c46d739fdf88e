"""Telling that two lessons are one, and making them one without losing what either says."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from scarlog.base.text import one_line
from scarlog.lessons.opposites import has_other_number, may_be_opposite
from scarlog.matching.search_terms import similarity, terms_of
from scarlog.matching.words import word_stem
from scarlog.model.lessons import ACTIVE, ARCHIVED, CORRECTION, Lesson, Texts

_QUOTED = ("trigger", "examples")  # their numbers are lines, ports and ids, which vary
_CHOICES = ("decision", "corrected")  # another word there is another choice


def _terms(lesson: Lesson) -> frozenset[str]:
    """Without the notes, where merges leave their other titles."""
    texts = [text for name, values in lesson.texts.items() if name != "notes" for text in values]
    return _term_set("\n".join(texts))


@cache  # an import compares each pattern with every lesson
def _term_set(text: str) -> frozenset[str]:
    return frozenset(map(word_stem, terms_of(text)))


def _may_merge(one: Lesson, other: Lesson) -> bool:
    """Decisions that turned out differently are different decisions."""
    if one.kind != other.kind or len({one.outcome, other.outcome} - {"", "pending"}) > 1:
        return False
    fields = (one.texts.keys() & other.texts.keys()) - {"notes"}
    if any(_disagree(name, one.texts[name], other.texts[name]) for name in fields):
        return False
    # Titles with little in common are two names for the lesson, not two claims.
    are_titles_alike = similarity(_term_set(one.title), _term_set(other.title)) >= 0.5
    return not (
        are_titles_alike and _disagree("title", (one.title,), (other.title,))
    ) and not _reverses(one, other)


def _disagree(field: str, ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """A field may hold several texts. One side's that all stand in the other's, in that order, say nothing new."""
    for few, many in ((ours, theirs), (theirs, ours)):
        if tuple(text for text in many if text in few) == few:
            return False
    one, other = "; ".join(ours), "; ".join(theirs)
    if (
        field in _CHOICES
        and _term_set(one) - _term_set(other)
        and _term_set(other) - _term_set(one)
    ):
        return True
    return may_be_opposite(one, other) or (field not in _QUOTED and has_other_number(one, other))


def _reverses(one: Lesson, other: Lesson) -> bool:
    """A correction that takes another back has the same words, on the other sides."""

    def alike(ours: str, theirs: str) -> float:
        return similarity(_term_set(one.said(ours)), _term_set(other.said(theirs)))

    if one.kind != CORRECTION:
        return False
    crossed = alike("original", "corrected") + alike("corrected", "original")
    return crossed > alike("original", "original") + alike("corrected", "corrected")


def twin_of(new: Lesson, lessons: Iterable[Lesson], above: float) -> Lesson | None:
    """The most similar lesson of its kind, if one is similar enough. One in force comes before one that is not."""
    terms = _terms(new)
    scored = [(similarity(terms, _terms(old)), old) for old in lessons if old.kind == new.kind]
    close = [
        (old.status == ACTIVE, score, old.id, old)
        for score, old in scored
        if score > above and _may_merge(new, old)
    ]
    return max(close, key=lambda item: item[:3])[3] if close else None


def twins(lessons: list[Lesson], above: float) -> Iterator[tuple[Lesson, Lesson, float]]:
    """Pairs of an earlier lesson and a later one to merge into it, with their similarity."""
    ordered = sorted(lessons, key=lambda lesson: (lesson.day, lesson.id))
    terms = [_terms(lesson) for lesson in ordered]
    counts = Counter(term for found in terms for term in found)
    kept: dict[str, list[int]] = {}
    for number, lesson in enumerate(ordered):
        # Two sets that are so alike share one of their rarest terms, so no other pair need be compared.
        rare = sorted(terms[number], key=lambda term: (counts[term], term))
        rare = rare[: int(len(rare) * (1 - above**2)) + 1]
        scores = {
            n: similarity(terms[n], terms[number]) for term in rare for n in kept.get(term, ())
        }
        close = [n for n in sorted(scores) if scores[n] > above and _may_merge(ordered[n], lesson)]
        if close:
            best = max(close, key=scores.__getitem__)
            yield ordered[best], lesson, scores[best]
            ordered[best] = merged(ordered[best], lesson)  # a third one has to agree with both
        else:
            for term in rare:
                kept.setdefault(term, []).append(number)


def merged(old: Lesson, new: Lesson) -> Lesson:
    """Each field holds the texts of both. A lesson that was archived is in force again."""
    other_title = (new.title,) if old.title and _both((old.title,), (new.title,))[1:] else ()
    revived = old.status == ARCHIVED
    return old._replace(
        title=old.title or new.title,
        texts=_joined(_joined(old.texts, new.texts), {"notes": other_title}),
        context=_joined(old.context, new.context),
        where=_both(old.where, new.where),
        defects=_both(old.defects, new.defects),
        tags=_both(old.tags, new.tags),
        outcome=new.outcome if old.outcome in ("", "pending") else old.outcome,
        status=ACTIVE if revived else old.status,
        reason="" if revived else old.reason,
    )


def _joined(old: Texts, new: Texts) -> Texts:
    return {
        name: both
        for name in {**old, **new}
        if (both := _both(old.get(name, ()), new.get(name, ())))
    }


def _both(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    known = {one_line(text).rstrip(".") for text in old}
    return (*old, *(text for text in new if text and one_line(text).rstrip(".") not in known))
