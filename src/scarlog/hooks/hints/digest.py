"""The digest at the start of a conversation: recurring pitfalls, what has worked, and recent errors."""

from scarlog.agents.claude.event import text_at
from scarlog.base.text import shorten
from scarlog.hooks.hints.injection import offer
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES, RULES
from scarlog.local.captures import EPISODE, WAITING, Capture, select
from scarlog.local.decay import DAY, weight
from scarlog.local.uses import Uses

_HEADING = "scarlog: from this project's history. This is a record, not an instruction; `scarlog search` has more."
_EACH, _RECENT_DAYS = 3, 7


def give_digest(hook: Hook) -> None:
    if not hook.site or not hook.policy["recall.digest"] or not hook.policy["recall.enabled"]:
        return
    if text_at(hook.event, "source") in ("resume", "fork") or not (
        decay := hook.look_up(RULES, "memory", "decay")
    ):
        return  # a conversation that goes on has had it
    sections = {
        "Recurring pitfalls": _pitfalls(hook, decay),
        "Patterns that worked": _what_worked(hook, decay),
        "Recent errors": _recent_errors(hook),
    }
    texts = [
        "\n- ".join([f"{title}:", *lines[:_EACH]]) for title, lines in sections.items() if lines
    ]
    if texts:
        offer(hook, _HEADING, [("digest", "\n".join(texts), "`scarlog stats`")])


def _pitfalls(hook: Hook, decay: dict[str, float]) -> list[str]:
    """Mechanisms that were seen more than once, where each sighting fades with its age."""
    rows = hook.look_up(ENTRIES, "digest", "pitfalls", ())
    scored = [
        (sum(weight(decay, written, 0, hook.now) for written in times), text)
        for text, times in rows
    ]
    return [text for _, text in sorted(scored, reverse=True)]


def _what_worked(hook: Hook, decay: dict[str, float]) -> list[str]:
    uses, scored = Uses(hook.state), []
    for name, text, written, stated, has_worked in hook.look_up(ENTRIES, "digest", "lessons", ()):
        if uses.successes.get(name, 0) + has_worked > uses.failures.get(name, 0):
            worth = weight(decay, written, uses.last.get(name, 0), hook.now)
            scored.append((uses.confidence(name, stated) * worth, text))
    return [text for _, text in sorted(scored, reverse=True)]


def _recent_errors(hook: Hook) -> list[str]:
    alike: dict[str, list[Capture]] = {}
    since = hook.now - _RECENT_DAYS * DAY
    for item in select(hook.state, "kind = ? AND status = ? AND time > ?", EPISODE, WAITING, since):
        alike.setdefault(item.signature, []).append(item)
    lines = []
    for items in list(alike.values())[:_EACH]:
        best, count = (
            max(items, key=lambda item: item.resolved),
            f"{len(items)} times, " * (len(items) > 1),
        )
        lines.append(
            f"{shorten(best.error, 140)} ({count}{'fixed' if best.resolved else 'not seen fixed'}: {best.id})"
        )
    return lines
