"""Trying past tool calls against today's enforced rules, by the functions that the hook uses."""

import os
import re
from collections.abc import Callable
from functools import lru_cache

from scarlog.agents.claude.transcript_lines import Input, text_in
from scarlog.agents.claude.transcripts import Transcript
from scarlog.agents.event import COMMAND_TOOLS, shell_of_tool
from scarlog.base.timed_regex import TooSlow
from scarlog.matching.guards import COMMAND, Guard, Verdict, judge_change, judge_command
from scarlog.matching.line_changes import compare_lines
from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse
from scarlog.store.project import Project
from scarlog.syntax.patterns import NoAstGrep

REFUSED_FOR = re.compile(r"scarlog: [^\n]*? breaks the rule `([^`\n]+)`")

_REMEMBERED_COMMANDS = 10_000  # agents repeat their commands, and parsing one is slow
_AGENT_WORK_TREE = r"^\.claude/worktrees/[^/]+/"


class EnforcedRules:
    def __init__(self, project: Project) -> None:
        self.ids = [rule.id for rule in project.rules if rule.enforce]
        self.not_tried: dict[str, str] = {}  # why, by the rule's id
        guards = [enforced.guard for enforced in project.enforced]
        self._command_guards = [guard for guard in guards if guard.kind == COMMAND]
        self._file_guards = [guard for guard in guards if guard.kind != COMMAND]
        self._broken_by_command = lru_cache(_REMEMBERED_COMMANDS)(self._judge_command)

    def broken_by(self, tool: str, given: Input, transcript: Transcript) -> set[str]:
        """The ids of the rules that a call breaks."""
        if tool in COMMAND_TOOLS and isinstance(given.command, str) and self._command_guards:
            return self._broken_by_command(given.command, shell_of_tool(tool))
        if tool in ("Write", "Edit") and isinstance(given.file_path, str):
            return self._broken_by_write(tool, given, _path_in(transcript, given.file_path))
        return set()

    def _judge_command(self, text: str, shell: str) -> set[str]:
        line = CommandLine(text, parse(text, shell=shell))
        return self._broken(self._command_guards, lambda guard: judge_command(guard, line))

    def _broken_by_write(self, tool: str, given: Input, path: str) -> set[str]:
        guards = [guard for guard in self._file_guards if guard.covers(path)]
        if not guards or os.path.isabs(path):
            return set()
        # A transcript shows the text that a call gave, and not the rest of the file.
        before = text_in(given.old_string)
        after = text_in(given.content if tool == "Write" else given.new_string)
        change = compare_lines(before.split("\n"), after.split("\n"))
        return self._broken(guards, lambda guard: judge_change(guard, path, change))

    def _broken(self, guards: list[Guard], judge: Callable[[Guard], Verdict]) -> set[str]:
        broken = set()
        for guard in guards:
            if guard.rule_id in self.not_tried:
                continue
            try:
                if judge(guard).broken:
                    broken.add(guard.rule_id)
            except (TooSlow, NoAstGrep) as error:
                self.not_tried[guard.rule_id] = error.message
        return broken


def _path_in(transcript: Transcript, place: str) -> str:
    """From the root of the work tree. It stays absolute if it lies outside."""
    root = os.path.join(transcript.root or transcript.folder, "")
    path = place.removeprefix(root).replace(os.sep, "/")
    return re.sub(_AGENT_WORK_TREE, "", path)
