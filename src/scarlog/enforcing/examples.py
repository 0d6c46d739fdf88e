"""The examples under `blocks` and `allows`, taken from the real fix."""

import textwrap
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from scarlog.credentials.scan import redact
from scarlog.enforcing.proof import Firing
from scarlog.matching.examples import forbids
from scarlog.matching.guards import AST, Guard
from scarlog.matching.syntax_changes import new_matches

_MOST_EXAMPLES = 3
_LONGEST_EXAMPLE = 600  # characters
_MOST_LINES_COMPARED = 200


class Examples(NamedTuple):
    blocks: tuple[str, ...] = ()
    allows: tuple[str, ...] = ()


def examples_from(guard: Guard, firings: list[Firing]) -> Examples:
    """One pair for each fix, from the file that its entry blames if the guard fires there."""
    by_entry: dict[str, Firing] = {}
    for firing in sorted(firings, key=lambda firing: not firing.file.is_blamed):
        by_entry.setdefault(firing.file.defect.path, firing)
    blocks = []
    allows = []
    for firing in list(by_entry.values())[:_MOST_EXAMPLES]:
        path = firing.file.path
        last_line, matched = _extent(guard, firing)
        old = firing.file.change.old_lines()[firing.line - 1 : last_line]
        new = _in_their_place(firing, last_line)
        blocks += [text for text in _spellings(old, matched) if forbids(guard, text, path)][:1]
        allows += [text for text in _spellings(new) if not forbids(guard, text, path)][:1]
    return Examples(tuple(dict.fromkeys(blocks)), tuple(dict.fromkeys(allows)))


def _extent(guard: Guard, firing: Firing) -> tuple[int, str]:
    """The last line of the match and, for `ast`, its own text."""
    if guard.kind == AST:
        for match in new_matches(guard.pattern, firing.file.path, firing.file.undoing):
            if match.first_line == firing.line:
                return match.last_line, match.text
    return firing.line, ""


def _in_their_place(firing: Firing, last_line: int) -> list[str]:
    """What the fix wrote for the matching lines. Nothing, if it only took them out."""
    change = firing.file.change
    before = change.old_lines()
    after = change.all_lines()
    start = firing.line - 1
    lines = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        if tag == "equal":
            lines += before[max(start, old_start) : min(last_line, old_end)]
        elif old_start < last_line and old_end > start:
            lines += after[new_start:new_end]
    if last_line > firing.line:
        return lines
    written = [line for line in lines or change.added.values() if line.strip()]
    cutoff = 0 if lines else 0.6  # elsewhere in the file, only a like line is its heir
    return get_close_matches(firing.text, written[:_MOST_LINES_COMPARED], 1, cutoff)


def _spellings(lines: list[str], *others: str) -> Iterator[str]:
    """The tidiest first. A credential is masked here, as it would be when the rule is written."""
    text = "\n".join(line.rstrip() for line in lines)
    for spelling in (textwrap.dedent(text).strip("\n"), "\n".join(lines), *others):
        if spelling.strip() and len(spelling) <= _LONGEST_EXAMPLE:
            yield redact(spelling)
