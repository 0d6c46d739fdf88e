"""The entries that a change removes or rewords, and the pins that it takes from them."""

import re
from collections.abc import Iterator

from scarlog.base.text import listing, one_line
from scarlog.lint.review.item import REMOVED, REWORDED, WEAKENED, ReviewItem
from scarlog.lint.run import Run
from scarlog.matching.renaming import renamed
from scarlog.model.defects import Defect
from scarlog.model.fields import texts_of
from scarlog.store.following.pins import followed_pin
from scarlog.store.following.places import files_now
from scarlog.store.pins.locate import locate
from scarlog.store.pins.pinning import MISSING, pin_fault, pinned_tests
from scarlog.store.project import Project
from scarlog.vcs.patch import readable_lines

_TEXT_FIELDS = ("title", "found_by", "blast_radius", "cause", "fix")
# A call may be to a helper that asserts, so only a test without any counts as emptied.
_DOES_SOMETHING = r"\bassert(?!\s+(?:True|1)\s*$)|\w!?\(|\bshould\b"
_COMMENT = r"(?:^\s*/?\*|(?:^|\s)(?:#|//)).*"


def entry_items(run: Run) -> Iterator[ReviewItem]:
    now = {defect.id: defect for defect in run.project.defects}
    by_story = {_story(defect): defect for defect in run.project.defects}
    for old in run.before.defects:
        new = now.get(old.id) or by_story.get(_story(old))
        if new is None:
            yield ReviewItem(REMOVED, "entry", old.id, old.summary)
            continue
        if old != new and (fields := list(_reworded_fields(run, old, new))):
            yield ReviewItem(REWORDED, "entry", old.id, f"its {listing(fields)} changed")
        losses = [_lost_pin(run, pin.text, old, new) for pin in old.tests]
        if any(losses):
            yield ReviewItem(WEAKENED, "entry", old.id, "; ".join(filter(None, losses)))


def _story(defect: Defect) -> tuple[str, ...]:
    """By which an entry is known in a file of another name."""
    return tuple(map(one_line, (defect.title, defect.cause, defect.fix)))


def _reworded_fields(run: Run, old: Defect, new: Defect) -> Iterator[str]:
    """Adding an optional field or a place takes nothing out."""
    for name in _TEXT_FIELDS:
        was = one_line(getattr(old, name))
        if was and was != one_line(getattr(new, name)):
            yield f"`{name}`"
    shape_of = run.project.shape_of
    if shape_of(old.mechanism) != shape_of(new.mechanism):
        yield "`mechanism`"
    for path in set(old.files) - set(new.files):
        if files_now(run.project, path).isdisjoint(new.files):
            yield "`where`"
            break
    old_rules, new_rules = ({*map(run.rule_ids.now, texts_of(one.broke))} for one in (old, new))
    if not old_rules <= new_rules:
        yield "`broke`"
    if not set(texts_of(old.trigger)) <= set(texts_of(new.trigger)):
        yield "`trigger`"


def _lost_pin(run: Run, pin: str, old: Defect, new: Defect) -> str:
    """How a pin that held no longer does. Empty if it still holds, wherever its test is."""
    project = run.project
    fault = pin_fault(project, pin)
    new_pins = texts_of(new.pinned_by)
    is_kept = pin in new_pins
    if is_kept and not fault and run.change.paths.isdisjoint(locate(project, pin).files):
        return ""
    if pin_fault(run.before, pin):
        return ""
    pin_now = pin
    if fault and fault.kind == MISSING:
        pin_now = renamed(pin, followed_pin(project, pin) or {})
        fault = pin_fault(project, pin_now)
    if not is_kept and not any(_holds_the_same(project, pin_now, other) for other in new_pins):
        others = [f"`{text}`" for text in new_pins if text not in texts_of(old.pinned_by)]
        return f"its pin `{pin}` is now {listing(others)}" if others else f"it lost the pin `{pin}`"
    if fault:
        return f"its pin no longer holds: {fault.problem}"
    if _does_something(run.before, pin) and _does_something(project, pin_now) is False:
        return f"its pinning test `{pin_now}` checks nothing any more"
    return ""


def _holds_the_same(project: Project, pin: str, other: str) -> bool:
    """Also in another spelling."""
    tests = pinned_tests(project, locate(project, pin))
    return pin == other or (bool(tests) and tests == pinned_tests(project, locate(project, other)))


def _does_something(project: Project, pin: str) -> bool | None:
    """None where the test cannot be read."""
    tests = pinned_tests(project, locate(project, pin))
    if not tests or any(test.inherits for _, test in tests):
        return None
    for path, test in tests:
        first, *rest = readable_lines(project.snapshot, path)[test.line - 1 : test.last_line]
        body = [re.split(r"\):|\{|=>", first, maxsplit=1)[-1], *rest]
        code = [re.sub(_COMMENT, "", line) for line in body]
        if any(re.search(_DOES_SOMETHING, line) for line in code):
            return True
    return False
