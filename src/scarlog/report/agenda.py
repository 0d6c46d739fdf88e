"""What is worth a few minutes of the weekly review."""

from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.text import plural, shell_word
from scarlog.lint.checks.mechanisms import REPEATED
from scarlog.report.timeline import History

_OF_A_KIND = 3
_MONTH, _QUIET = 30, 60


class Item(NamedTuple):
    tone: str  # bad, warn or good
    subject: str
    text: str
    action: str = ""
    command: str = ""


def agenda(history: History, launch: int, budget: int) -> Iterator[Item]:
    lately = [(len(history.recent(effect.after, _MONTH)), effect) for effect in history.effects]
    for count, effect in sorted(lately, key=lambda pair: -pair[0])[:_OF_A_KIND]:
        if count:
            action = (
                "Widen its enforce patterns."
                if effect.rule.enforce
                else "Give it an enforce pattern."
            )
            text = f"did not stop {plural(count, 'defect')} in the last {_MONTH} days."
            yield Item("bad", effect.rule.id, text, action)
    bare = [
        (name, events) for name, events in history.by_mechanism.items() if name not in history.ruled
    ]
    for name, events in sorted(bare, key=lambda item: -len(item[1]))[:_OF_A_KIND]:
        if len(events) >= REPEATED:
            text = f"has caused {len(events):,} defects and has no rule."
            yield Item(
                "warn",
                name,
                text,
                "Write one, and look for more:",
                f"scarlog hunt {shell_word(name)}",
            )
    if unpinned := [event for event in history.recent(history.events, 7) if not event.defect.tests]:
        yield Item(
            "warn", "", f"No test pins {plural(len(unpinned), 'fix', 'fixes')} of the last 7 days."
        )
    if launch > 0.9 * budget:
        text = f"What loads at launch takes {launch:,} of its {budget:,} bytes."
        yield Item(
            "bad" if launch > budget else "warn", "", text, "Move some of it:", "scarlog split"
        )
    quiet = [
        e
        for e in history.effects
        if not e.after and e.days_after >= _QUIET and len(e.before) >= REPEATED
    ]
    for effect in sorted(quiet, key=lambda effect: -len(effect.before))[:2]:
        text = f"is holding: {len(effect.before):,} defects before it, and none in {effect.days_after:,} days since."
        yield Item("good", effect.rule.id, text)
