"""Trying a guard on an example, as `blocks` and `allows` hold them."""

from scarlog.matching.guards import COMMAND, EDIT, Guard, judge_change, judge_command
from scarlog.matching.line_changes import compare_lines
from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse


def forbids(guard: Guard, example: str, path: str = "") -> bool:
    """An example tests the pattern, so a waiver in it changes nothing.

    `path` gives the language for an `ast` guard. Raises TooSlow and NoAstGrep.
    """
    if guard.kind == EDIT:
        return guard.covers(example.strip().removeprefix("./"))
    if guard.kind == COMMAND:
        verdict = judge_command(guard, CommandLine(example, parse(example)))
    else:
        verdict = judge_change(guard, path, compare_lines([], example.split("\n")))
    return bool(verdict.broken or verdict.waived)
