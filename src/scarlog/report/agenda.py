"""What is worth a few minutes of the weekly review."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from scarlog.base.text import plural, shell_word
from scarlog.history.overview import Overview
from scarlog.lint.checks.mechanisms import REPEATED
from scarlog.report.excuses import Excuses
from scarlog.report.timeline import MONTH, WEEK, Effect, Timeline

_MOST_OF_A_KIND = 3
_MOST_HOLDING_RULES = 2
_DAYS_TO_HOLD = 60  # without a defect
_NEARLY_FULL = 0.9  # of the launch budget


class AgendaItem(NamedTuple):
    tone: str  # bad, warn or good
    subject: str
    text: str
    action: str = ""
    command: str = ""


def agenda(
    timeline: Timeline, overview: Overview, excuses: Excuses, launch_bytes: int, budget: int
) -> list[AgendaItem]:
    return [
        *_failing_rules(timeline),
        *_mechanisms_without_rule(timeline),
        *_open_repeats(overview),
        *_unpinned_fixes(timeline),
        *_excused_commits(excuses),
        *_full_launch_budget(launch_bytes, budget),
        *_holding_rules(timeline),
    ]


def _failing_rules(timeline: Timeline) -> Iterator[AgendaItem]:
    def recent_defects(effect: Effect) -> int:
        return len(timeline.recent(effect.after, MONTH))

    for effect in nlargest(_MOST_OF_A_KIND, timeline.effects, key=recent_defects):
        count = recent_defects(effect)
        if not count:
            continue
        text = f"did not stop {plural(count, 'defect')} in the last {MONTH} days."
        action = "Widen its guard:" if effect.rule.enforce else "Give it a guard:"
        command = f"scarlog rule enforce {effect.rule.id}"
        yield AgendaItem("bad", effect.rule.id, text, action, command)


def _mechanisms_without_rule(timeline: Timeline) -> Iterator[AgendaItem]:
    counts: Counter[str] = Counter()
    for name, events in timeline.by_mechanism.items():
        if name not in timeline.mechanisms_with_rule and len(events) >= REPEATED:
            counts[name] = len(events)
    for name, count in counts.most_common(_MOST_OF_A_KIND):
        text = f"has caused {count:,} defects and has no rule."
        command = f"scarlog hunt {shell_word(name)}"
        yield AgendaItem("warn", name, text, "Write one, and look for more:", command)


def _open_repeats(overview: Overview) -> Iterator[AgendaItem]:
    for repeat in overview.history.repeats[:_MOST_OF_A_KIND]:
        step = overview.next_step(repeat)
        if step.command:
            text = f"was fixed {len(repeat.commits)} times in {repeat.files[0]}."
            yield AgendaItem("warn", repeat.topic, text, f"{step.text.capitalize()}:", step.command)


def _unpinned_fixes(timeline: Timeline) -> Iterator[AgendaItem]:
    this_week = timeline.recent(timeline.events, WEEK)
    unpinned = [event for event in this_week if not event.defect.tests]
    if unpinned:
        fixes = plural(len(unpinned), "fix", "fixes")
        yield AgendaItem("warn", "", f"No test pins {fixes} of the last {WEEK} days.")


def _excused_commits(excuses: Excuses) -> Iterator[AgendaItem]:
    if count := excuses.week.total():
        text = f"Commits gave {plural(count, 'excuse')} in the last {WEEK} days."
        yield AgendaItem("warn", "", text, "Read the reasons below.")


def _full_launch_budget(launch_bytes: int, budget: int) -> Iterator[AgendaItem]:
    if launch_bytes > _NEARLY_FULL * budget:
        tone = "bad" if launch_bytes > budget else "warn"
        text = f"What loads at launch takes {launch_bytes:,} of its {budget:,} bytes."
        yield AgendaItem(tone, "", text, "Move some of it:", "scarlog split")


def _holding_rules(timeline: Timeline) -> Iterator[AgendaItem]:
    holding = [effect for effect in timeline.effects if _is_holding(effect)]
    for effect in nlargest(_MOST_HOLDING_RULES, holding, key=lambda effect: len(effect.before)):
        text = (
            f"is holding: {len(effect.before):,} defects before it, "
            f"and none in {effect.days_after:,} days since."
        )
        yield AgendaItem("good", effect.rule.id, text)


def _is_holding(effect: Effect) -> bool:
    has_stopped = not effect.after and effect.days_after >= _DAYS_TO_HOLD
    return has_stopped and len(effect.before) >= REPEATED
