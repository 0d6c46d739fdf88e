"""Telling one bug that was logged twice from a bug that came back."""

from datetime import date

from scarlog.base.text import one_line
from scarlog.model.defects import Defect
from scarlog.model.fields import texts_of


def wording_of_bug(defect: Defect) -> tuple[str, ...]:
    """The title and the seven fields."""
    texts = [defect.title, defect.found_by, defect.mechanism, defect.blast_radius, defect.cause]
    texts += [defect.fix, *texts_of(defect.where), *texts_of(defect.pinned_by)]
    return tuple(map(one_line, texts))


def is_same_bug(one: Defect, other: Defect) -> bool:
    """A command may be run again after midnight, so the dates may be a day apart."""
    if one.cause.split() != other.cause.split() or one.fixed_in != other.fixed_in:
        return False
    return wording_of_bug(one) == wording_of_bug(other) and _days_apart(one.day, other.day) <= 1


def _days_apart(one: str, other: str) -> int:
    try:
        return abs((date.fromisoformat(one) - date.fromisoformat(other)).days)
    except ValueError:  # one of them has no date
        return 0


def differing_extras(old: Defect, new: Defect) -> list[str]:
    """The optional fields in which the new one says something that the old one does not."""
    extras = {
        "trigger": (texts_of(old.trigger), texts_of(new.trigger)),
        "tags": (old.tags, new.tags),
        "broke": (texts_of(old.broke), texts_of(new.broke)),
    }
    return [name for name, (had, has) in extras.items() if not set(has) <= set(had)]
