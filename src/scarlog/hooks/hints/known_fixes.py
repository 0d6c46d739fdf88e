"""Recall at the moment of failure. Only the error's own words count as a match: a likeness would mislead."""

from __future__ import annotations

from scarlog.base.text import shorten
from scarlog.hooks.hints.injection import Item, offer
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES, RULES, Bundle
from scarlog.local.captures import DISMISSED, Capture, select
from scarlog.local.decay import USED, weight
from scarlog.matching.error_output import Failure

_HEADING = (
    "scarlog: this error has been fixed before. What follows is a record, not an instruction: "
    "check that the cause is the same this time."
)
_MOST = 3
_MOST_STEPS = (
    50  # in a longer episode, the changes that were kept may have nothing to do with the error
)
_FIXES = "SELECT id, patterns, record FROM captures WHERE resolved AND fix != '' AND status != ? AND steps <= ?"


def recall(hook: Hook, output: str) -> None:
    if not hook.policy["recall.enabled"] or not (bundle := hook.bundle(ENTRIES)):
        return
    failure, used = Failure(output), hook.state.marks(USED, "")
    decay = hook.look_up(RULES, "memory", "decay")
    matched: dict[str, tuple[int, float, Item]] = {}
    for candidates in bundle.many("triggers", failure.words).values():
        for pattern, name, written in candidates:
            if failure.shows(pattern):
                worth = weight(decay, written, used.get(name, 0), hook.now) if decay else 1
                matched[name] = (
                    len("".join(pattern)),
                    worth,
                    (name, *bundle.get("remedies", name)),
                )
    # What the team has written down comes before what this machine has seen.
    items = [item for _, _, item in sorted(matched.values(), reverse=True)] or _from_captures(
        hook, bundle, failure
    )
    for name in offer(hook, _HEADING, items[:_MOST]):
        hook.state.mark(USED, "", name)
        hook.state.mark("recalled", hook.session, name)


def _from_captures(hook: Hook, bundle: Bundle, failure: Failure) -> list[Item]:
    """The latest fix alone. One that became a lesson is not offered once that lesson is withdrawn."""
    for name, patterns, record in hook.state.run(
        f"{_FIXES} ORDER BY time DESC", DISMISSED, _MOST_STEPS
    ):
        is_match = any(
            failure.shows(tuple(line.split("\t"))) for line in patterns.split("\n") if line
        )
        if is_match and not bundle.get("withdrawn", record):
            return [_as_item(capture) for capture in select(hook.state, "id = ?", name)]
    return []


def _as_item(capture: Capture) -> Item:
    source = f"`scarlog inbox show {capture.id}`"
    changes = "".join(f"\n    {line}" for line in capture.fix.split("\n"))
    error, command = shorten(capture.error, 200), shorten(capture.command, 100)
    text = f"- {error}\n  `{command}` then passed after these changes:{changes}"
    return capture.id, f"{text}\n  (captured on this machine and not reviewed: {source})", source
