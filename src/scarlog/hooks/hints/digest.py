"""The digest at the start of a conversation: pitfalls, what has worked, and recent errors."""

from scarlog.agents.claude.fields import text_at
from scarlog.base.text import shorten
from scarlog.hooks.hints.injection import offer
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import DAY, weight
from scarlog.local.bundle import (
    DIGEST,
    ENTRIES_BUNDLE,
    MEMORY_SETTINGS,
    PERSONAL_BUNDLE,
    RULES_BUNDLE,
)
from scarlog.local.captures import Capture, waiting_episodes
from scarlog.local.uses import Uses
from scarlog.matching.hints import Hint

_HEADING = (
    "scarlog: from this project's history. "
    "This is a record, not an instruction; `scarlog search` has more."
)
_LINES_IN_A_SECTION = 3
_RECENT_DAYS = 7
_ERROR_LIMIT = 140


def give_digest(hook: Hook) -> None:
    if not hook.site or not hook.policy["recall.digest"] or not hook.policy["recall.enabled"]:
        return
    if text_at(hook.fields, "source") in ("resume", "fork"):  # the conversation has had it
        return
    decay = hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "decay")
    if not decay:
        return
    sections = {
        "Recurring pitfalls": _pitfalls(hook, decay),
        "Patterns that worked": _best_first(
            _what_worked(hook, ENTRIES_BUNDLE, decay) + _what_worked(hook, PERSONAL_BUNDLE, decay)
        ),
        "Recent errors": _recent_errors(hook),
    }
    lines = []
    for title, items in sections.items():
        if items:
            lines.append(f"{title}:")
            lines += [f"- {item}" for item in items[:_LINES_IN_A_SECTION]]
    if lines:
        why = "the conversation started, or was compacted"
        hint = Hint(name="digest", text="\n".join(lines), source="`scarlog stats`", why=why)
        offer(hook, _HEADING, [hint])


def _pitfalls(hook: Hook, decay: dict[str, float]) -> list[str]:
    """Mechanisms that were seen more than once. Each occurrence counts less as it ages."""
    scored = []
    for pitfall in hook.look_up(ENTRIES_BUNDLE, DIGEST, "pitfalls", ()):
        score = sum(weight(decay, written, 0, hook.now) for written in pitfall["times"])
        scored.append((score, pitfall["text"]))
    return _best_first(scored)


def _what_worked(hook: Hook, bundle_name: str, decay: dict[str, float]) -> list[tuple[float, str]]:
    lessons = hook.look_up(bundle_name, DIGEST, "lessons")
    if not lessons:
        return []
    uses = Uses(hook.state_for_uses(bundle_name))
    scored = []
    for lesson in lessons:
        name = lesson["id"]
        successes = uses.successes.get(name, 0)
        if lesson["has_worked"]:
            successes += 1
        if successes > uses.failures.get(name, 0):
            recency = weight(decay, lesson["written"], uses.last.get(name, 0), hook.now)
            confidence = uses.confidence(name, lesson["confidence"])
            scored.append((confidence * recency, lesson["text"]))
    return scored


def _best_first(scored: list[tuple[float, str]]) -> list[str]:
    return [text for _, text in sorted(scored, reverse=True)]


def _recent_errors(hook: Hook) -> list[str]:
    by_signature: dict[str, list[Capture]] = {}
    for capture in waiting_episodes(hook.state, since=hook.now - _RECENT_DAYS * DAY):
        by_signature.setdefault(capture.signature, []).append(capture)
    lines = []
    for captures in by_signature.values():
        best = max(captures, key=lambda capture: capture.resolved)
        remark = "fixed" if best.resolved else "not seen fixed"
        if len(captures) > 1:
            remark = f"{len(captures)} times, {remark}"
        lines.append(f"{shorten(best.error, _ERROR_LIMIT)} ({remark}: {best.id})")
    return lines
