"""The whole list. It informs, and never changes the verdict."""

from scarlog.credentials.scan import redact
from scarlog.lint.review.entries import entry_items
from scarlog.lint.review.excuses import excuse_items
from scarlog.lint.review.gates import gate_items
from scarlog.lint.review.hand_written import hand_written_items
from scarlog.lint.review.item import ReviewItem
from scarlog.lint.review.rules import rule_items
from scarlog.lint.review.settings import setting_items
from scarlog.lint.run import Run

# What reaches furthest comes first.
_PARTS = (setting_items, gate_items, rule_items, hand_written_items, entry_items, excuse_items)


def review_of(run: Run) -> list[ReviewItem]:
    items = []
    for part in _PARTS:
        items += [item._replace(detail=redact(item.detail)) for item in part(run)]
    return list(dict.fromkeys(items))
