"""A tally as the data of `usage`'s JSON, for the days from its `since`."""

from collections import Counter, defaultdict
from heapq import nlargest
from operator import attrgetter, itemgetter
from typing import Any

from scarlog.usage.tally import LARGE_CONTEXT, Repeats, Spending, Tally, excerpt

Figures = dict[str, Any]

POLLING_STREAK = 5  # runs of one command in a row
_TOP = 10


def figures_of(tally: Tally, enforced_ids: list[str]) -> Figures:
    overall = Spending()
    by_day: dict[str, Spending] = defaultdict(Spending)
    by_conversation: dict[str, Spending] = defaultdict(Spending)
    by_model: dict[str, Spending] = defaultdict(Spending)
    for (day, conversation, model), spent in tally.spent.items():
        if day.local >= tally.since:
            overall.add(spent)
            by_day[day.local].add(spent)
            by_conversation[conversation].add(spent)
            by_model[model].add(spent)
    events: Counter[str] = Counter()
    for (day, event), count in tally.events.items():
        if day.local >= tally.since:
            events[event] += count

    conversations = _conversation_rows(tally, by_conversation)
    large = [row["total"] for row in conversations if row["peak_context"] > LARGE_CONTEXT]
    return {
        "since": tally.since or None,
        "transcripts": tally.files,
        "messages": overall.messages,
        "tokens": overall.tokens(),
        "large_context_share": sum(large) / overall.total if large else 0.0,
        "large_conversations": len(large),
        "subagents": {name: events[name] for name in ("started", "without_model", "inherited")},
        "compactions": events["compactions"],
        "by_day": sorted(_spending_rows(by_day, "day"), key=itemgetter("day")),
        "by_model": _largest_first(_spending_rows(by_model, "model")),
        "by_conversation": conversations,
        "repeated_commands": _repeated_commands(tally),
        "failing_commands": _failing_commands(tally),
        "corrections": {
            "count": events["corrections"],
            "interruptions": events["interruptions"],
            "examples": _correction_rows(tally),
        },
        "rules": _rule_rows(tally, enforced_ids),
        "skipped_lines": tally.skipped.total(),
    }


def _spending_rows(groups: dict[str, Spending], label: str) -> list[Figures]:
    return [
        {label: name, **spent.tokens(), "messages": spent.messages, "total": spent.total}
        for name, spent in groups.items()
    ]


def _largest_first(rows: list[Figures]) -> list[Figures]:
    return sorted(rows, key=itemgetter("total"), reverse=True)


def _conversation_rows(tally: Tally, by_conversation: dict[str, Spending]) -> list[Figures]:
    rows = _largest_first(_spending_rows(by_conversation, "id"))
    for row in rows:
        summary = tally.conversations[row["id"]]
        row.update(title=summary.title, folder=excerpt(summary.folder), peak_context=summary.peak)
    return rows


def _repeated_commands(tally: Tally) -> list[Figures]:
    """Those that were polled come first."""
    repeated = [command for command in tally.commands.all() if command.times > 1]
    top = nlargest(_TOP, repeated, key=lambda one: (one.streak >= POLLING_STREAK, one.times))
    return [_command_row(command) for command in top]


def _failing_commands(tally: Tally) -> list[Figures]:
    top = nlargest(_TOP, tally.commands.all(), key=attrgetter("failures"))
    return [_command_row(command) for command in top if command.failures]


def _command_row(command: Repeats) -> Figures:
    return {
        "command": excerpt(command.text, is_command=True),
        "runs": command.times,
        "failures": command.failures,
        "in_a_row": min(command.streak, command.times),  # `streak` includes refused calls
    }


def _correction_rows(tally: Tally) -> list[Figures]:
    top = nlargest(_TOP, tally.corrections.all(), key=attrgetter("times"))
    return [{"text": excerpt(correction.text), "times": correction.times} for correction in top]


def _rule_rows(tally: Tally, enforced_ids: list[str]) -> list[Figures]:
    """A transcript may also show a refusal for a rule that is not enforced today."""
    rule_ids = set(enforced_ids)
    rule_ids.update(rule_id for rule_id, _ in tally.breaches)
    rows = []
    for rule_id in sorted(rule_ids):
        broken = tally.breaches[rule_id, "broken"]
        blocked = tally.breaches[rule_id, "blocked"]
        rows.append({"id": rule_id, "broken": broken, "blocked": blocked})
    return rows
