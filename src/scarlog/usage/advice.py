"""Figures that are past their threshold, each with the rule that would answer it."""

import shlex
from collections.abc import Collection, Iterator
from typing import NamedTuple

from scarlog.base.text import plural, shorten, slug
from scarlog.usage.figures import POLLING_STREAK, Figures
from scarlog.usage.tally import LARGE_CONTEXT

_LEAST_LARGE_CONTEXT_SHARE = 0.2
_LEAST_INHERITED = 2
_LEAST_INHERITED_SHARE = 0.25
_LEAST_FAILURES = 5
_LEAST_FAILING_SHARE = 0.75
_LEAST_CORRECTIONS = 3
_LEAST_CORRECTION_WORDS = 4

_MOST_OF_A_KIND = 3
_SLUG_LENGTH = 30
_COMMAND_LENGTH = 100
_CORRECTION_LENGTH = 120


class Advice(NamedTuple):
    id: str
    measured: str
    never: str
    always: str
    because: str


def findings(figures: Figures, known_rules: Collection[str]) -> list[dict[str, str]]:
    """A finding whose rule exists already has no command."""
    found = []
    for advise in (_on_large_contexts, _on_subagents, _on_failures, _on_polling, _on_corrections):
        for advice in advise(figures):
            command = ""
            if advice.id not in known_rules:
                command = _rule_add_command(advice, _period(figures))
            found.append({"id": advice.id, "message": advice.measured, "command": command})
    return found


def _period(figures: Figures) -> str:
    days = [row["day"] for row in figures["by_day"]]
    if not days:
        return ""
    if len(days) == 1:
        return f", on {days[0]}"
    return f", from {days[0]} to {days[-1]}"


def _rule_add_command(advice: Advice, period: str) -> str:
    words = ["scarlog", "rule", "add", "sessions", "--id", advice.id]
    words += ["--never", advice.never, "--always", advice.always, "--because", advice.because]
    words += ["--case", advice.measured + period]
    return shlex.join(words)


def _on_large_contexts(figures: Figures) -> Iterator[Advice]:
    share = figures["large_context_share"]
    if share < _LEAST_LARGE_CONTEXT_SHARE:
        return
    large = plural(figures["large_conversations"], "conversation")
    yield Advice(
        id="fresh-conversation-per-task",
        measured=(
            f"{share:.0%} of all tokens went to {large} whose context passed {LARGE_CONTEXT:,}"
        ),
        never="carry a long conversation into a new task",
        always="write down the state and ask for a fresh conversation",
        because=(
            "each request reads the whole context again, "
            f"and long conversations took {share:.0%} of our tokens"
        ),
    )


def _on_subagents(figures: Figures) -> Iterator[Advice]:
    started = figures["subagents"]["started"]
    inherited = figures["subagents"]["inherited"]
    if inherited < max(_LEAST_INHERITED, started * _LEAST_INHERITED_SHARE):
        return
    subagents = f"{inherited:,} of {started:,} subagents"
    yield Advice(
        id="choose-subagent-model",
        measured=f"{subagents} ran on the model of their parent, since none was chosen",
        never="start a subagent without choosing its model",
        always="name the smallest model that can do its job",
        because=f"{subagents} took the model of their parent by default",
    )


def _on_failures(figures: Figures) -> Iterator[Advice]:
    for row in figures["failing_commands"][:_MOST_OF_A_KIND]:
        if row["failures"] < max(_LEAST_FAILURES, row["runs"] * _LEAST_FAILING_SHARE):
            continue
        command = _code_span(row["command"])
        counts = f"failed {row['failures']:,} of {row['runs']:,} times"
        yield Advice(
            id=f"failing-{slug(row['command'], _SLUG_LENGTH) or 'command'}",
            measured=f"{command} {counts}",
            never=f"run {command} again after it fails",
            always="read its error and remove the cause first",
            because=f"it {counts}",
        )


def _on_polling(figures: Figures) -> Iterator[Advice]:
    streaks = [row for row in figures["repeated_commands"] if row["in_a_row"] >= POLLING_STREAK]
    for row in streaks[:_MOST_OF_A_KIND]:
        if row["failures"]:
            continue
        command = _code_span(row["command"])
        counts = f"ran {row['in_a_row']:,} times in a row"
        yield Advice(
            id=f"polling-{slug(row['command'], _SLUG_LENGTH) or 'command'}",
            measured=f"{command} {counts}",
            never=f"poll with {command}",
            always="wait with one command that ends when the thing is done",
            because=f"it {counts}, at one request each",
        )


def _on_corrections(figures: Figures) -> Iterator[Advice]:
    for row in figures["corrections"]["examples"][:_MOST_OF_A_KIND]:
        if row["times"] < _LEAST_CORRECTIONS or len(row["text"].split()) < _LEAST_CORRECTION_WORDS:
            continue
        text = shorten(row["text"], _CORRECTION_LENGTH)
        yield Advice(
            id=f"told-{slug(text, _SLUG_LENGTH) or 'again'}",
            measured=f'the correction "{text}" was typed {row["times"]:,} times',
            never=f'wait to be told "{text}"',
            always="work that way from the start",
            because=f"it had to be said {row['times']:,} times",
        )


def _code_span(command: str) -> str:
    without_backticks = shorten(command, _COMMAND_LENGTH).replace("`", "'")
    return f"`{without_backticks}`"
