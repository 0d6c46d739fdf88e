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
    Tokens,
    TranscriptLine,
    Usage,
    field_in,
    records,
    text_in,
)
from scarlog.agents.claude.transcripts import Transcript
from scarlog.matching.corrections import is_correction
from scarlog.usage.breaches import REFUSED_FOR, EnforcedRules
from scarlog.usage.days import Day, day_at, day_of
from scarlog.usage.ledger import Ledger
from scarlog.usage.tally import ConversationTotals, Repeats, Tally, excerpt

_REFUSAL = re.compile(
    r"PreToolUse:|The user doesn't want to proceed|Permission to use|<tool_use_error>"
)
_MOST_PENDING = 1000
_MINUTE_LENGTH = len("YYYY-MM-DDTHH:MM")


class _PendingCall(NamedTuple):
    """A tool call whose result has not come yet, with what was counted for it."""

    day: Day
    command: Repeats | None
    broken_rules: set[str]
    subagent_events: list[str]
    model: str  # of the message that made the call


class TranscriptCounter:
    def __init__(
        self, tally: Tally, ledger: Ledger, transcript: Transcript, rules: EnforcedRules | None
    ) -> None:
        self._tally = tally
        self._ledger = ledger
        self._transcript = transcript
        self._rules = rules

        tally.files += 1
        self._file_number = tally.files
        self._conversation_id = transcript.conversation
        self._conversation = tally.conversations.setdefault(
            transcript.conversation, ConversationTotals(transcript.folder)
        )

        self._day = Day("", "")
        self._minute = ""  # of the last stamp, if that was in UTC
        self._pending: dict[str, _PendingCall] = {}
        self._last_command: Repeats | None = None
        self._streak = 0  # runs of the last command in a row
        self._last_message_id: str | None = None
        self._last_usage: Usage | None = None
        self._is_copy = False  # a fork has copied the latest reply from another transcript
        self._has_replied = False

    def count(self) -> None:
        place = self._transcript.place
        try:
            self._day = day_at(datetime.fromtimestamp(os.path.getmtime(place), UTC))
            self._count_records()
        except OSError as error:
            self._tally.notes.append(f"{place} could not be read: {error.strerror}")

    def _count_records(self) -> None:
        for record in records(self._transcript.place, self._skip_line):
            kind = record.type
            message = record.message
            if message is not None and (kind == "assistant" or kind == "user"):
                stamp = record.timestamp
                # Parsing is slow, and most stamps are in UTC and of the same minute as the last.
                if type(stamp) is str and (
                    stamp[-1:] != "Z" or stamp[:_MINUTE_LENGTH] != self._minute
                ):
                    self._day = day_of(stamp) or self._day
                    self._minute = stamp[:_MINUTE_LENGTH] if stamp.endswith("Z") else ""
                if kind == "user":
                    self._count_user_turn(record, message)
                else:
                    self._count_reply(record, message)
            elif record.subtype == "compact_boundary" and self._is_new(record):
                day = day_of(record.timestamp) or self._day
                self._tally.events[day, "compactions"] += 1

    def _skip_line(self) -> None:
        self._tally.skipped[self._transcript.place] += 1

    def _is_new(self, record: TranscriptLine) -> bool:
        """False for a copy that a fork has made."""
        if not record.uuid:
            return True
        return self._ledger.enter(record.uuid, self._file_number, 0, 0, 0, 0) is None

    # The assistant's side. Most of the time goes here, so it is written for speed.

    def _count_reply(self, record: TranscriptLine, message: Message) -> None:
        self._has_replied = True
        message_id = message.id or record.uuid
        usage = message.usage
        # A message takes one line for each of its blocks, and each line repeats the usage.
        is_repeat = message_id and message_id == self._last_message_id and usage == self._last_usage
        if usage is not None and not is_repeat:
            self._last_message_id = message_id
            self._last_usage = usage
            try:
                self._count_usage(message_id, usage, message.model or "unknown")
            except struct.error:
                self._skip_line()
                return
        if self._is_copy or type(message.content) is not list:
            return
        for block in message.content:
            if block.type != "tool_use" or block.id in self._pending:
                continue
            if type(block.input) is Input:
                self._count_call(block, block.input, message.model or "")

    def _count_usage(self, message_id: str | None, usage: Usage, model: str) -> None:
        """Raises struct.error for an absurd count."""
        self._is_copy = self._count_tokens(message_id, usage, model)
        if usage.iterations:
            context = _largest_request(usage)
            left_out = [one for one in usage.iterations if not one.is_in_total]
            for number, iteration in enumerate(left_out):
                name = message_id and f"{message_id}/{number}"
                self._count_tokens(name, iteration, iteration.model or model)
        else:
            context = _context_of(usage)
        if context > self._conversation.peak and not self._is_copy:
            self._conversation.peak = context

    def _count_tokens(self, name: str | None, tokens: Tokens, model: str) -> bool:
        """A name counts once, at its highest. Returns whether another transcript had it first."""
        fresh = tokens.input_tokens or 0
        output = tokens.output_tokens or 0
        created = tokens.cache_creation_input_tokens or 0
        read = tokens.cache_read_input_tokens or 0

        increase = None
        if name:
            increase = self._ledger.enter(name, self._file_number, fresh, output, created, read)
        first_file = self._file_number
        if increase is not None:
            first_file, fresh, output, created, read = increase
        if output or read or fresh or created:
            spent = self._tally.spent[self._day, self._conversation_id, model]
            spent.input += fresh
            spent.output += output
            spent.cache_creation += created
            spent.cache_read += read
            if increase is None:
                spent.messages += 1
        return first_file != self._file_number

    def _count_call(self, block: Block, given: Input, model: str) -> None:
        tally = self._tally
        command = None
        broken_rules: set[str] = set()
        subagent_events = []
        if block.name in ("Agent", "Task"):
            subagent_events.append("started")
            if not given.model:
                subagent_events += ["without_model", "inherited"]
            for event in subagent_events:
                tally.events[self._day, event] += 1
        elif self._day.local >= tally.since:
            if block.name == "Bash" and type(given.command) is str:
                command = self._count_command(given.command.strip())
            if self._rules:
                broken_rules = self._rules.broken_by(block.name, given, self._transcript)
                for rule_id in broken_rules:
                    tally.breaches[rule_id, "broken"] += 1
        self._last_command = command
        if len(self._pending) > _MOST_PENDING:
            self._pending.clear()
        if block.id:
            call = _PendingCall(self._day, command, broken_rules, subagent_events, model)
            self._pending[block.id] = call

    def _count_command(self, text: str) -> Repeats:
        command = self._tally.commands.add(text)
        if command is self._last_command:
            self._streak += 1
        else:
            self._streak = 1
        command.streak = max(command.streak, self._streak)
        return command

    # The user's side, which also carries the results of tool calls.

    def _count_user_turn(self, record: TranscriptLine, message: Message) -> None:
        if isinstance(message.content, str):
            self._count_prompt(record, message.content)
            return
        for block in message.content or ():
            if block.type == "text":
                self._count_prompt(record, text_in(block.text))
                continue
            call = self._pending.pop(block.tool_use_id, None)
            if call and (block.is_error or call.subagent_events):
                self._count_result(record, block, call)

    def _count_result(self, record: TranscriptLine, block: Block, call: _PendingCall) -> None:
        """For a call that failed, or that started a subagent."""
        if block.is_error:
            text = text_in(block.content)
            if _REFUSAL.match(text) or field_in(record.permission_decision, "decision") == "reject":
                self._count_refusal(call, text)
                return
        if call.command:
            call.command.failures += 1
        elif "inherited" in call.subagent_events:
            # The subagent's own file may have chosen a model. A suffix in brackets is not compared.
            resolved = field_in(record.tool_use_result, "resolvedModel")
            if isinstance(resolved, str) and resolved.partition("[")[0] != call.model:
                self._tally.events[call.day, "inherited"] -= 1

    def _count_refusal(self, call: _PendingCall, reason: str) -> None:
        """The call never ran, so what was counted for it is taken back."""
        tally = self._tally
        for event in call.subagent_events:
            tally.events[call.day, event] -= 1
        for rule_id in call.broken_rules:
            tally.breaches[rule_id, "broken"] -= 1
        if call.command:
            call.command.times -= 1
        if call.day.local >= tally.since:
            for rule_id in set(REFUSED_FOR.findall(reason)):
                tally.breaches[rule_id, "blocked"] += 1

    def _count_prompt(self, record: TranscriptLine, text: str) -> None:
        if record.is_meta or record.is_sidechain or record.is_compact_summary:
            return
        if not text or text.startswith("<"):  # the client's own texts start with a tag
            return
        self._last_command = None
        if text.startswith("[Request interrupted"):
            self._tally.events[self._day, "interruptions"] += int(self._is_new(record))
        elif not self._has_replied:
            if not self._conversation.title:
                self._conversation.title = excerpt(text)
        elif is_correction(text) and self._is_new(record):
            self._tally.events[self._day, "corrections"] += 1
            if self._day.local >= self._tally.since:
                self._tally.corrections.add(text.strip())


def _largest_request(usage: Usage) -> int:
    """The most tokens that one request held. A message's counts may be the sum of several."""
    requests: list[Tokens] = [one for one in usage.iterations or () if one.is_in_total]
    return max(map(_context_of, requests), default=0) or _context_of(usage)


def _context_of(tokens: Tokens) -> int:
    cached = (tokens.cache_creation_input_tokens or 0) + (tokens.cache_read_input_tokens or 0)
    return (tokens.input_tokens or 0) + cached
