"""Counting one transcript into the tally."""

import os
import re
import struct
from datetime import UTC, datetime
from typing import NamedTuple

from scarlog.agents.claude.transcript_lines import (
    Block,
    Input,
    Message,
    TranscriptLine,
    Usage,
    field_in,
    records,
    text_in,
)
from scarlog.agents.claude.transcripts import Transcript
from scarlog.matching.corrections import is_correction
from scarlog.usage.breaches import REFUSED_FOR, Rules
from scarlog.usage.ledger import Ledger
from scarlog.usage.tally import Conversation, Repeats, Tally, quoted

_REFUSAL = re.compile(
    r"PreToolUse:|The user doesn't want to proceed|Permission to use|<tool_use_error>"
)
_MOST_PENDING = 1000


class Call(NamedTuple):
    """A tool call whose result has not come yet."""

    day: str
    command: Repeats | None
    broken: set[str]
    subagent: list[str]  # the events that it has counted
    model: str


class Reading:
    def __init__(
        self, tally: Tally, ledger: Ledger, transcript: Transcript, rules: Rules | None
    ) -> None:
        self._tally, self._ledger, self._transcript, self._rules = tally, ledger, transcript, rules
        tally.files += 1
        self._file, self._name = tally.files, transcript.conversation
        self._conversation = tally.conversations.setdefault(
            self._name, Conversation(transcript.folder)
        )
        self._pending: dict[str, Call] = {}
        self._last_command: Repeats | None = None
        self._streak, self._day = 0, ""
        self._last_name: str | None = None
        self._last_usage: Usage | None = None
        self._is_copy = self._has_replied = False

    def run(self) -> None:
        place = self._transcript.place
        try:
            self._day = datetime.fromtimestamp(os.path.getmtime(place), UTC).date().isoformat()
            for record in records(place, self._skip):
                kind, message = record.type, record.message
                if message is not None and (kind == "assistant" or kind == "user"):
                    stamp = record.timestamp
                    if type(stamp) is str and not (stamp[:10] == self._day and stamp[-1] == "Z"):
                        self._day = _day_of(stamp) or self._day
                    if kind == "user":
                        self._turn(record, message)
                    else:
                        self._reply(record, message)
                elif record.subtype == "compact_boundary" and self._is_new(record):
                    self._tally.events[
                        _day_of(str(record.timestamp)) or self._day, "compactions"
                    ] += 1
        except OSError as error:
            self._tally.notes.append(f"{place} could not be read: {error.strerror}")

    def _skip(self) -> None:
        self._tally.skipped[self._transcript.place] += 1

    def _is_new(self, record: TranscriptLine) -> bool:
        """Whether a record is no copy that a fork has made."""
        return not record.uuid or self._ledger.enter(record.uuid, self._file, 0, 0, 0, 0) is None

    def _reply(self, record: TranscriptLine, message: Message) -> None:
        """Most of the time goes here, so it is written for speed."""
        self._has_replied = True
        name, usage = message.id or record.uuid, message.usage
        if usage is not None and (name != self._last_name or usage != self._last_usage or not name):
            self._last_name, self._last_usage = name, usage
            fresh, output = usage.input_tokens or 0, usage.output_tokens or 0
            created, read = (
                usage.cache_creation_input_tokens or 0,
                usage.cache_read_input_tokens or 0,
            )
            try:
                earlier = (
                    self._ledger.enter(name, self._file, fresh, output, created, read)
                    if name
                    else None
                )
            except struct.error:
                return self._skip()
            context, self._is_copy = fresh + created + read, False
            if earlier is not None:
                seen_in, fresh, output, created, read = earlier
                self._is_copy = seen_in != self._file
            if output or read or fresh or created:
                spent = self._tally.spent[self._day, self._name, message.model or "unknown"]
                spent[0] += fresh
                spent[1] += output
                spent[2] += created
                spent[3] += read
                spent[4] += earlier is None
                if context > self._conversation.peak:
                    self._conversation.peak = context
        if not self._is_copy and type(message.content) is list:
            for block in message.content:
                if (
                    block.type == "tool_use"
                    and type(block.input) is Input
                    and block.id not in self._pending
                ):
                    self._call(block, block.input, message.model or "")
        return None

    def _call(self, block: Block, given: Input, model: str) -> None:
        tally, command, events = self._tally, None, []
        broken: set[str] = set()
        if block.name in ("Agent", "Task"):
            events = ["started"] if given.model else ["started", "without_model", "inherited"]
            tally.events.update((self._day, event) for event in events)
        elif self._day >= tally.since:
            if block.name == "Bash" and type(given.command) is str:
                command = tally.commands.note(given.command.strip())
                self._streak = self._streak + 1 if command is self._last_command else 1
                command.streak = max(command.streak, self._streak)
            if self._rules and (
                broken := self._rules.broken_by(block.name, given, self._transcript)
            ):
                tally.breaches.update((name, "broken") for name in broken)
        self._last_command = command
        if len(self._pending) > _MOST_PENDING:
            self._pending.clear()
        if block.id:
            self._pending[block.id] = Call(self._day, command, broken, events, model)

    def _turn(self, record: TranscriptLine, message: Message) -> None:
        content = message.content
        if isinstance(content, str):
            return self._prompt(record, content)
        for block in content or ():
            if block.type == "text":
                self._prompt(record, text_in(block.text))
            elif (call := self._pending.pop(block.tool_use_id, None)) and (
                block.is_error or call.subagent
            ):
                self._result(record, block, call)
        return None

    def _result(self, record: TranscriptLine, block: Block, call: Call) -> None:
        tally, text = self._tally, text_in(block.content) if block.is_error else ""
        if block.is_error and (
            _REFUSAL.match(text) or field_in(record.permission_decision, "decision") == "reject"
        ):
            tally.events.subtract((call.day, event) for event in call.subagent)
            tally.breaches.subtract((name, "broken") for name in call.broken)
            if call.day >= tally.since:
                tally.breaches.update((name, "blocked") for name in set(REFUSED_FOR.findall(text)))
            if call.command:
                call.command.times -= 1
        elif call.command:
            call.command.failures += 1
        elif "inherited" in call.subagent:
            used = field_in(record.tool_use_result, "resolvedModel")
            if (
                isinstance(used, str) and used.partition("[")[0] != call.model
            ):  # the agent's own file chose
                tally.events[call.day, "inherited"] -= 1

    def _prompt(self, record: TranscriptLine, text: str) -> None:
        if (
            record.is_meta
            or record.is_sidechain
            or record.is_compact_summary
            or text[:1] in ("", "<")
        ):
            return
        self._last_command = None
        if text.startswith("[Request interrupted"):
            self._tally.events[self._day, "interruptions"] += self._is_new(record)
        elif not self._has_replied:
            self._conversation.title = self._conversation.title or quoted(text)
        elif is_correction(text) and self._is_new(record):
            self._tally.events[self._day, "corrections"] += 1
            if self._day >= self._tally.since:
                self._tally.corrections.note(text.strip())


def _day_of(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date().isoformat()
    except (ValueError, OverflowError):
        return ""
