"""Figures that are past their threshold, each with the rule that would answer it."""

import shlex
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from scarlog.base.text import plural, shorten, slug
from scarlog.usage.tally import LARGE_CONTEXT

_LARGE_SHARE = 0.2
_INHERITED, _INHERITED_SHARE = 2, 0.25
_FAILURES, _FAILING_SHARE = 5, 0.75
STREAK = 5
_CORRECTIONS, _CORRECTION_WORDS = 3, 4
_OF_A_KIND = 3


class Advice(NamedTuple):
    id: str
    measured: str
    never: str
    always: str
    because: str


def findings(data: dict[str, Any], known_rules: Collection[str]) -> list[dict[str, str]]:
    """A finding whose rule exists already has no command."""
    days = [row["day"] for row in data["by_day"]]
    period = (
        f", from {days[0]} to {days[-1]}" if len(days) > 1 else f", on {days[0]}" if days else ""
    )
    found = []
    for advice in _advice(data):
        clauses = ["--never", advice.never, "--always", advice.always, "--because", advice.because]
        words = [
            "scarlog",
            "rule",
            "add",
            "sessions",
            "--id",
            advice.id,
            *clauses,
            "--case",
            advice.measured + period,
        ]
        command = "" if advice.id in known_rules else shlex.join(words)
        found.append({"id": advice.id, "message": advice.measured, "command": command})
    return found


def _advice(data: dict[str, Any]) -> Iterator[Advice]:
    if (share := data["large_context_share"]) >= _LARGE_SHARE:
        large = plural(data["large_conversations"], "conversation")
        yield Advice(
            "fresh-conversation-per-task",
            f"{share:.0%} of all tokens went to {large} whose context passed {LARGE_CONTEXT:,}",
            "carry a long conversation into a new task",
            "write down the state and ask for a fresh conversation",
            f"each request reads the whole context again, and long conversations took {share:.0%} of our tokens",
        )
    started, inherited = data["subagents"]["started"], data["subagents"]["inherited"]
    if inherited >= max(_INHERITED, started * _INHERITED_SHARE):
        yield Advice(
            "choose-subagent-model",
            f"{inherited:,} of {started:,} subagents ran on the model of their parent, since none was chosen",
            "start a subagent without choosing its model",
            "name the smallest model that can do its job",
            f"{inherited:,} of {started:,} subagents took the model of their parent by default",
        )
    for row in data["failing_commands"][:_OF_A_KIND]:
        if row["failures"] >= max(_FAILURES, row["runs"] * _FAILING_SHARE):
            command, counts = (
                _code(row["command"]),
                f"failed {row['failures']:,} of {row['runs']:,} times",
            )
            yield Advice(
                f"failing-{slug(row['command'], 30) or 'command'}",
                f"{command} {counts}",
                f"run {command} again after it fails",
                "read its error and remove the cause first",
                f"it {counts}",
            )
    for row in [row for row in data["repeated_commands"] if row["in_a_row"] >= STREAK][:_OF_A_KIND]:
        if not row["failures"]:
            command, counts = _code(row["command"]), f"ran {row['in_a_row']:,} times in a row"
            yield Advice(
                f"polling-{slug(row['command'], 30) or 'command'}",
                f"{command} {counts}",
                f"poll with {command}",
                "wait with one command that ends when the thing is done",
                f"it {counts}, at one request each",
            )
    for row in data["corrections"]["examples"][:_OF_A_KIND]:
        if row["times"] >= _CORRECTIONS and len(row["text"].split()) >= _CORRECTION_WORDS:
            text = shorten(row["text"], 120)
            yield Advice(
                f"told-{slug(text, 30) or 'again'}",
                f'the correction "{text}" was typed {row["times"]:,} times',
                f'wait to be told "{text}"',
                "work that way from the start",
                f"it had to be said {row['times']:,} times",
            )


def _code(command: str) -> str:
    return f"`{shorten(command, 100).replace('`', chr(39))}`"
