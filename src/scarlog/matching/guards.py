"""What a rule's `enforce` forbids. The hook, `check` and `usage` all judge by these functions."""

from __future__ import annotations

from collections import Counter
from functools import cache

from scarlog.base.layout import BESIDE_ENDINGS, SOURCE_ENDINGS, Layout
from scarlog.base.timed_regex import TooSlow, find_all, find_all_with_regex_package
from scarlog.matching.globs import Globs

TYPE_CHECKING = False  # a hook needs at most one of these
if TYPE_CHECKING:
    from scarlog.matching.line_changes import LineChange
    from scarlog.shell.command_line import CommandLine

CONTENT = "content"
AST = "ast"
COMMAND = "command"
EDIT = "edit"
GUARD_KINDS = (CONTENT, AST, COMMAND, EDIT)
CODE_KINDS = (CONTENT, AST)

BLOCK = "block"
WARN = "warn"

RULE_BROKEN = "rule-broken"  # the check's name, which a waiver may give in place of the rule's id

_LONG_LINE = 1000  # characters; `re` takes minutes for `.*key.*=` on a minified file
_INSTRUCTION_NAMES = (
    "CLAUDE.md",
    "CLAUDE.local.md",
    "AGENTS.md",
    "GEMINI.md",
    "copilot-instructions.md",
)
_INSTRUCTION_FOLDERS = (
    "/.claude/rules/",
    "/.claude/agents/",
    "/.claude/skills/",
    "/.agents/skills/",
    "/.cursor/rules/",
    "/.github/instructions/",
)

_cached_globs = cache(Globs)
_cached_layout = cache(Layout)


class Guard:
    """One item of a rule's `enforce`, with all that it takes to apply and to explain it."""

    def __init__(
        self,
        *,
        rule_id: str,
        sentence: str,
        source: str,
        kind: str,
        action: str,
        pattern: str,
        globs: tuple[str, ...],
        excepted: tuple[str, ...],
        layout_prefix: str,
    ) -> None:
        self.rule_id = rule_id
        self.sentence = sentence
        self.source = source  # the file that holds the rule
        self.kind = kind
        self.action = action
        self.pattern = pattern  # a regex, or for `ast` a pattern of ast-grep; empty for `edit`
        self.globs = globs  # for `edit` its own, and otherwise those of the rule's area
        self.excepted = excepted  # globs of the files that may do it
        self.layout_prefix = layout_prefix

    def covers(self, path: str) -> bool:
        if not _cached_globs(self.globs).matches(path):
            return False
        if self.excepted and _cached_globs(self.excepted).matches(path):
            return False
        return self.kind == EDIT or not quotes_rules(self.layout_prefix, path)


class Verdict:
    """The lines that break a guard, counted from 1. An `edit` or a `command` is line 1."""

    def __init__(self) -> None:
        self.broken: list[int] = []
        self.waived: list[int] = []
        self.skipped_long_lines = False  # the regex took too long on them


def quotes_rules(layout_prefix: str, path: str) -> bool:
    """Whether this is a record or an instruction file, which has to name what is forbidden.

    A script is code in whichever folder it stands.
    """
    if path.endswith(BESIDE_ENDINGS) or path.rpartition("/")[2] in _INSTRUCTION_NAMES:
        return True
    if path.endswith((".md", ".mdc")):
        for folder in _INSTRUCTION_FOLDERS:
            if folder in f"/{path}":
                return True
    layout = _cached_layout(layout_prefix)
    if path in layout.settings_names or path in layout.policy_names:
        return True
    return path.endswith((*SOURCE_ENDINGS, ".j2")) and layout.is_record(path)


def judge_change(guard: Guard, path: str, change: LineChange) -> Verdict:
    """For any guard but a `command` that covers the file. Raises TooSlow and NoAstGrep."""
    if guard.kind == EDIT:
        return _whole_verdict(guard, list(change.added.values()))
    if guard.kind == AST:
        return _syntax_verdict(guard, path, change)
    return _content_verdict(guard, change)


def _syntax_verdict(guard: Guard, path: str, change: LineChange) -> Verdict:
    from scarlog.matching.syntax_changes import new_matches

    verdict = Verdict()
    matches = new_matches(guard.pattern, path, change)
    waived = _waived_lines(guard, change.all_lines()) if matches else set()
    for match in matches:
        # A formatter that wraps a call leaves the comment on its last line.
        is_waived = match.first_line in waived or match.last_line in waived
        lines = verdict.waived if is_waived else verdict.broken
        if match.first_line not in lines[-1:]:
            lines.append(match.first_line)
    return verdict


def _content_verdict(guard: Guard, change: LineChange) -> Verdict:
    verdict = Verdict()
    matching, verdict.skipped_long_lines = _matching_lines(guard.pattern, change.added)
    if not matching:
        return verdict
    removed, _ = _matching_lines(guard.pattern, dict(enumerate(change.removed)))
    # A line that has only moved, or has another indent, is no new breach.
    moved = Counter(line.strip() for line in removed.values())
    waived = _waived_lines(guard, change.all_lines())
    for number, line in sorted(matching.items()):
        if number in waived:
            verdict.waived.append(number)
        elif moved[line.strip()]:
            moved[line.strip()] -= 1
        else:
            verdict.broken.append(number)
    return verdict


def judge_command(guard: Guard, line: CommandLine) -> Verdict:
    """For a `command` guard. Raises TooSlow."""
    if not line.matches(guard.pattern):
        return Verdict()
    return _whole_verdict(guard, line.text.split("\n"))


def _whole_verdict(guard: Guard, lines: list[str]) -> Verdict:
    """For a breach that has no line of its own. A waiver on any of the lines covers it."""
    verdict = Verdict()
    if _waived_lines(guard, lines):
        verdict.waived.append(1)
    else:
        verdict.broken.append(1)
    return verdict


def _matching_lines(regex: str, lines: dict[int, str]) -> tuple[dict[int, str], bool]:
    """The lines that match, and whether the long ones had to be skipped."""
    numbers = list(lines)
    texts = list(lines.values())
    if max(map(len, texts), default=0) <= _LONG_LINE:
        return {numbers[index]: texts[index] for index, _ in find_all(regex, texts)}, False
    ordinary = {number: text for number, text in lines.items() if len(text) <= _LONG_LINE}
    matching, _ = _matching_lines(regex, ordinary)
    long_numbers = [number for number in numbers if number not in ordinary]
    try:
        found = find_all_with_regex_package(regex, [lines[number] for number in long_numbers])
    except TooSlow:
        return matching, True
    for index, _match in found:
        number = long_numbers[index]
        matching[number] = lines[number]
    return matching, False


def _waived_lines(guard: Guard, lines: list[str]) -> set[int]:
    # Imported here, since it compiles regexes and most calls break no rule.
    from scarlog.matching.waivers import waived_lines

    return waived_lines(lines, (guard.rule_id, RULE_BROKEN))
