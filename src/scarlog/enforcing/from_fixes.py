"""Patterns for the code that a fix took out. For each place there are several, the widest first."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from scarlog.enforcing.evidence import FixedFile
from scarlog.enforcing.tokens import CLOSERS, DOTS, OPENERS, Token, as_regex, as_syntax, tokens_of
from scarlog.matching.guards import AST, CONTENT

# How much a pattern says about a kind of bug, and not only about one line.
ABANDONED_CALL = 3
CHANGED_ARGUMENTS = 2
EXPRESSION = 1
WHOLE_LINE = 0

_CONTEXT_LINES = 6  # to find the start of a call that spans lines
_MOST_LINES_OF_A_HUNK = 60
_MOST_TOKENS = 24
_FEWEST_LETTERS = 8  # in the names of a pattern; `len(p)` is right in most places
_DECLARING = ("def", "class", "fn", "func", "function", "import", "from", "use", "package")
_LOOSE_ENDS = (",", ";", ":", "=", ":=", "{", "}", "&&", "||", "and", "or")
_BETWEEN_EXPRESSIONS = (*_LOOSE_ENDS, "?", "=>", "if", "elif", "else", "for", "return", "while")

Brackets = tuple[str, ...]


class Candidate(NamedTuple):
    kind: str
    pattern: str
    worth: int
    names: tuple[str, ...]  # those that every match holds
    is_general: bool = False  # it matches whatever the variables are called


def candidates_in(file: FixedFile) -> Iterator[list[Candidate]]:
    before = file.change.old_lines()
    after = file.change.all_lines()
    for hunk in SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT_LINES):
        old = before[hunk[0][1] : hunk[-1][2]]
        new = after[hunk[0][3] : hunk[-1][4]]
        if max(len(old), len(new)) <= _MOST_LINES_OF_A_HUNK + 2 * _CONTEXT_LINES:
            yield from _candidates_between(tokens_of(old), tokens_of(new))


def _candidates_between(old: list[Token], new: list[Token]) -> Iterator[list[Candidate]]:
    old_texts, new_texts = ([token.text for token in tokens] for tokens in (old, new))
    matcher = SequenceMatcher(None, old_texts, new_texts, autojunk=False)
    for tag, start, end, _, _ in matcher.get_opcodes():
        if tag == "equal" or start == len(old) or _is_declaration(old, start):
            continue
        changed = range(start, end)
        for position in changed:
            if _is_callee(old, position):
                yield list(_abandoned_call(old, position))
        if changed and _is_callee(old, end + 1) and old[end].text in DOTS:  # another module's
            yield list(_content(old[end - 1 : end + 3], CHANGED_ARGUMENTS))
        candidates = [*_changed_arguments(old, changed), *_expressions(old, changed)]
        yield list(filter(_is_specific, candidates))


def _is_specific(candidate: Candidate) -> bool:
    """One with a variable in it, such as `open($A)`, is about the call and not about a place."""
    return candidate.is_general or len("".join(candidate.names)) >= _FEWEST_LETTERS


def _is_declaration(tokens: list[Token], position: int) -> bool:
    """A signature or an import changes with a fix, but is seldom the bug."""
    start = _line_around(tokens, position).start
    is_in_body = ") {" in " ".join(token.text for token in tokens[start:position])
    return not is_in_body and any(token.text in _DECLARING for token in tokens[start : start + 2])


def _line_around(tokens: list[Token], position: int) -> range:
    same = [at for at, token in enumerate(tokens) if token.line == tokens[position].line]
    return range(same[0], same[-1] + 1)


def _is_callee(tokens: list[Token], position: int) -> bool:
    following = [token.text for token in tokens[position + 1 : position + 2]]
    return following == ["("] and tokens[position].is_name


def _abandoned_call(tokens: list[Token], callee: int) -> Iterator[Candidate]:
    for start in _starts_of_callee(tokens, callee):
        yield from _content(tokens[start : callee + 2], ABANDONED_CALL)
    yield from _call(tokens, callee, range(0), CHANGED_ARGUMENTS)


def _starts_of_callee(tokens: list[Token], callee: int) -> list[int]:
    """Of `a.b.c(`: `b.c(` where `b` is a name, since it may be a module, and then `.c(`."""
    if callee < 2 or tokens[callee - 1].text not in DOTS:
        return [callee]
    if tokens[callee - 2].is_name:
        return [callee - 2, callee - 1]
    return [callee - 1]


def _changed_arguments(tokens: list[Token], changed: range) -> Iterator[Candidate]:
    """For the innermost call whose brackets hold the change."""
    depth = 0
    for position in reversed(range(changed.start)):
        depth += (tokens[position].text in CLOSERS) - (tokens[position].text in OPENERS)
        if depth < 0:
            if position and _is_callee(tokens, position - 1):
                yield from _call(tokens, position - 1, changed, CHANGED_ARGUMENTS)
            return


def _call(tokens: list[Token], callee: int, changed: range, worth: int) -> Iterator[Candidate]:
    """With any variable in place of each that the fix left alone, and then as it stood."""
    arguments = _arguments(tokens, callee + 1)
    if not arguments:
        return
    end = arguments[-1].stop + 1
    variables = [run for run in arguments if _is_variable(tokens, run) and _apart(run, changed)]
    start = _starts_of_callee(tokens, callee)[0]
    call = tokens[start:end]
    runs = [range(run.start - start, run.stop - start) for run in variables]
    if len(call) > _MOST_TOKENS:
        return
    if _is_whole_expression(tokens, start):
        yield Candidate(AST, as_syntax(call, runs), worth, _names(call, runs), bool(runs))
    yield from _content(call, worth, runs)
    if runs:
        yield from _content(call, EXPRESSION)


def _arguments(tokens: list[Token], opener: int) -> list[range]:
    """A call without any has one that is empty. There are none if the call does not end."""
    arguments = []
    start = opener + 1
    depth = 0
    for position in range(start, len(tokens)):
        text = tokens[position].text
        depth += (text in OPENERS) - (text in CLOSERS)
        if depth < 0 or (depth == 0 and text == ","):
            arguments.append(range(start, position))
            start = position + 1
        if depth < 0:
            return arguments
    return []


def _is_variable(tokens: list[Token], run: range) -> bool:
    """Such as `path` or `self.total`. A name in capitals is a constant, which has a meaning."""
    text = "".join(tokens[position].text for position in run)
    is_dotted_name = re.fullmatch(r"[a-z_]\w*(?:\.[a-z_]\w*)*", text) is not None
    return is_dotted_name and len(run) == 2 * text.count(".") + 1 and tokens[run[-1]].is_name


def _apart(run: range, changed: range) -> bool:
    return not set(run).intersection(changed)


def _is_whole_expression(tokens: list[Token], start: int) -> bool:
    return tokens[start].is_name and (start == 0 or tokens[start - 1].text not in DOTS)


def _expressions(tokens: list[Token], changed: range) -> Iterator[Candidate]:
    """The expression that holds the change, and then its whole line."""
    line = _line_around(tokens, changed.start)
    if not changed and changed.start == line.start:  # the fix added lines, or lengthened the last
        return
    stop = min(changed.stop, line.stop)
    before = _length_of_operand(tokens[line.start : changed.start][::-1], CLOSERS, OPENERS)
    after = _length_of_operand(tokens[stop : line.stop], OPENERS, CLOSERS)
    expression = _trimmed(tokens[changed.start - before : stop + after])
    if sum(token.is_name for token in expression) >= 2 and _is_balanced(expression):
        yield from _content(expression, EXPRESSION)
    yield from _content(_trimmed(tokens[line.start : line.stop]), WHOLE_LINE)


def _length_of_operand(tokens: list[Token], inward: Brackets, outward: Brackets) -> int:
    depth = 0
    for length, token in enumerate(tokens):
        if depth == 0 and token.text in (*_BETWEEN_EXPRESSIONS, *outward):
            return length
        depth += (token.text in inward) - (token.text in outward)
    return len(tokens)


def _is_balanced(tokens: list[Token]) -> bool:
    steps = ((token.text in OPENERS) - (token.text in CLOSERS) for token in tokens)
    depths = list(accumulate(steps))
    return min(depths) >= 0 and depths[-1] == 0


def _trimmed(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[0].text in (*_LOOSE_ENDS, *CLOSERS):
        tokens = tokens[1:]
    while tokens and tokens[-1].text in (*_LOOSE_ENDS, *DOTS):
        tokens = tokens[:-1]
    return tokens


def _content(
    tokens: list[Token], worth: int, variables: list[range] | None = None
) -> Iterator[Candidate]:
    """Nothing for tokens that span lines, or that name nothing."""
    names = _names(tokens, variables or [])
    if names and len(tokens) <= _MOST_TOKENS and tokens[0].line == tokens[-1].line:
        yield Candidate(CONTENT, as_regex(tokens, variables or []), worth, names, bool(variables))


def _names(tokens: list[Token], variables: list[range]) -> tuple[str, ...]:
    varying = {position for run in variables for position in run}
    return tuple(one.text for at, one in enumerate(tokens) if one.is_name and at not in varying)
