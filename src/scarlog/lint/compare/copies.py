"""Files that are copies of each other. They get one finding, not one for each line."""

from collections import Counter
from typing import NamedTuple

from scarlog.lint.compare.statements import Statement
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import normalise

_SHARE = 0.75  # of the copy's statements
_MAX_ORIGINALS = 20  # that are tried for one statement


class Copy(NamedTuple):
    path: str
    original: str
    shared: int
    total: int
    # Lines that read alike but name different things: the original's, and the copy's.
    drifted: tuple[tuple[Statement, Statement], ...]


def without_copies(statements: list[Statement]) -> tuple[list[Statement], list[Copy]]:
    """The statements less those that a copy takes from its original, and the copies."""
    files: dict[str, list[Statement]] = {}
    for statement in statements:
        if not statement.in_yaml:
            files.setdefault(statement.path, []).append(statement)
    holders: dict[str, list[str]] = {}
    copies: list[Copy] = []
    dropped: set[Statement] = set()
    for path, own in files.items():
        wordings = dict.fromkeys(statement.wording for statement in own)
        shared = Counter(
            holder for wording in wordings for holder in holders.get(wording, ())[:_MAX_ORIGINALS]
        )
        for source, count in shared.most_common(1):
            if _is_copy(own, files[source], count):
                copy = _copy(own, files[source])
                originals = {statement.wording for statement in files[source]}
                dropped.update(
                    (s for s in own if s.wording in originals), (pair[1] for pair in copy.drifted)
                )
                wordings = dict.fromkeys(
                    wording for wording in wordings if wording not in originals
                )
                copies.append(copy)
        for wording in wordings:
            holders.setdefault(wording, []).append(path)
    return [statement for statement in statements if statement not in dropped], copies


def _is_copy(own: list[Statement], original: list[Statement], shared: int) -> bool:
    """A few shared lines make a copy only if they are nearly all of both files."""
    sizes = sorted(len({statement.wording for statement in file}) for file in (own, original))
    if own[0].scope != original[0].scope and not any(statement.is_rule for statement in own):
        return False  # two packages may well be described alike
    return shared >= max(2, _SHARE * sizes[0 if shared >= 5 else 1])


def _copy(own: list[Statement], original: list[Statement]) -> Copy:
    theirs = {statement.wording for statement in original}
    ours = {statement.wording for statement in own}
    shared = sum(statement.wording in theirs for statement in own)
    by_prose = {
        _prose(s): s for s in original if s.wording not in ours and _prose(s).count(" ") >= 2
    }
    drifted = tuple(
        (by_prose[_prose(s)], s) for s in own if s.wording not in theirs and _prose(s) in by_prose
    )
    return Copy(own[0].path, original[0].path, shared, len(own), drifted)


def _prose(statement: Statement) -> str:
    return normalise(CODE_SPAN.sub(" ", statement.text))
