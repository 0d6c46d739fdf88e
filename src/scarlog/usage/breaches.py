"""Trying past tool calls against today's enforced rules, by the functions that the hook uses."""

import os
import re

from scarlog.agents.claude.transcript_lines import Input, text_in
from scarlog.agents.claude.transcripts import Transcript
from scarlog.base.errors import Unreadable
from scarlog.hooks.guards.rules import unquoted
from scarlog.matching.globs import Globs
from scarlog.matching.guards import (
    forbidden_lines,
    forbids_command,
    quotes_rules,
    required_words,
    waived,
)
from scarlog.model.records import ENFORCE_KINDS, Enforce
from scarlog.shell.parser import parse
from scarlog.store.project import Project

REFUSED_FOR = re.compile(r"scarlog: [^\n]*? breaks the rule `([^`\n]+)`")


class Rules:
    def __init__(self, project: Project) -> None:
        self._prefix = project.layout.prefix
        self.ids = [rule.id for rule in project.rules if rule.enforce]
        self.too_slow: dict[str, str] = {}
        self._items: dict[str, list[tuple[str, Enforce, Globs, list[str]]]] = {
            kind: [] for kind in ENFORCE_KINDS
        }
        for area, rule, item in project.enforced:
            is_edit = item.kind == "edit"
            needed = [] if is_edit else required_words(item.patterns[0])
            self._items[item.kind].append(
                (rule.id, item, Globs(item.patterns if is_edit else area.globs), needed)
            )

    def broken_by(self, tool: str, given: Input, transcript: Transcript) -> set[str]:
        if tool == "Bash" and isinstance(given.command, str):
            return self._matching("command", given.command, "")
        if tool not in ("Write", "Edit") or not isinstance(given.file_path, str):
            return set()
        root = os.path.join(transcript.root or transcript.folder, "")
        path = re.sub(
            r"^\.claude/worktrees/[^/]+/",
            "",
            given.file_path.removeprefix(root).replace(os.sep, "/"),
        )
        if os.path.isabs(path):
            return set()
        broken = {name for name, _, globs, _ in self._items["edit"] if globs.matches(path)}
        if self._items["content"] and not quotes_rules(self._prefix, path):
            text = text_in(given.content if tool == "Write" else given.new_string)
            broken |= self._matching("content", text, path, text_in(given.old_string))
        return broken

    def _matching(self, kind: str, text: str, path: str, replaced: str = "") -> set[str]:
        broken, plain = set(), unquoted(text) if self._items[kind] else ""
        for name, item, globs, needed in self._items[kind]:
            if name in self.too_slow or not all(word in plain for word in needed):
                continue
            lines, old = text.split("\n"), set(replaced.split("\n"))
            try:
                if kind == "command":
                    found = forbids_command(item.patterns[0], parse(text)) and not waived(
                        name, lines
                    )
                else:
                    added = {
                        number: line for number, line in enumerate(lines, 1) if line not in old
                    }
                    numbers = (
                        forbidden_lines(item.patterns[0], added) if globs.matches(path) else []
                    )
                    found = bool(set(numbers) - waived(name, lines))
            except Unreadable as error:
                self.too_slow[name], found = error.message, False
            if found:
                broken.add(name)
        return broken
