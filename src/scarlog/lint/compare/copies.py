"""Files that are copies of each other. They get one finding, not one for each line."""

from collections import Counter
from typing import NamedTuple

from scarlog.lint.compare.statements import Statement
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import normalise

_MIN_SHARE = 0.75  # of a file's wordings
_MANY_SHARED = 5  # from this many wordings on, that share of the smaller file is enough
_MAX_ORIGINALS = 20  # that are tried for one statement


class Drift(NamedTuple):
    """Two lines that read alike but name different things."""

    in_original: Statement
    in_copy: Statement


class Copy(NamedTuple):
    path: str
    original: str
    shared: int
    total: int
    drifts: tuple[Drift, ...]


def without_copies(statements: list[Statement]) -> tuple[list[Statement], list[Copy]]:
    """The statements less those that a copy takes from its original, and the copies."""
    files: dict[str, list[Statement]] = {}
    for statement in statements:
        if not statement.in_yaml:
            files.setdefault(statement.path, []).append(statement)
    paths_by_wording: dict[str, list[str]] = {}
    copies: list[Copy] = []
    dropped: set[Statement] = set()
    for path, own in files.items():
        wordings = _wordings(own)
        if original := _find_original(own, files, paths_by_wording):
            copy = _describe_copy(own, original)
            copies.append(copy)
            taken = _wordings(original)
            dropped.update(statement for statement in own if statement.wording in taken)
            dropped.update(drift.in_copy for drift in copy.drifts)
            wordings -= taken
        for wording in wordings:
            paths_by_wording.setdefault(wording, []).append(path)
    return [statement for statement in statements if statement not in dropped], copies


def _wordings(statements: list[Statement]) -> set[str]:
    return {statement.wording for statement in statements}


def _find_original(
    own: list[Statement], files: dict[str, list[Statement]], paths_by_wording: dict[str, list[str]]
) -> list[Statement] | None:
    """The statements of the earlier file that `own` shares most with, if it copies that file."""
    shared: Counter[str] = Counter()
    for wording in dict.fromkeys(statement.wording for statement in own):  # the order settles ties
        if wording in paths_by_wording:
            shared.update(paths_by_wording[wording][:_MAX_ORIGINALS])
    for path, count in shared.most_common():
        if not own[0].is_apart_from(files[path][0]):
            return files[path] if _is_copy(own, files[path], count) else None
    return None


def _is_copy(own: list[Statement], original: list[Statement], shared: int) -> bool:
    """A few shared lines make a copy only if they are nearly all of both files."""
    if own[0].scope != original[0].scope and not any(statement.is_rule for statement in own):
        return False  # a package may well be described as the whole is
    smaller, larger = sorted([len(_wordings(own)), len(_wordings(original))])
    size = smaller if shared >= _MANY_SHARED else larger
    return shared >= max(2, _MIN_SHARE * size)


def _describe_copy(own: list[Statement], original: list[Statement]) -> Copy:
    in_both = _wordings(own) & _wordings(original)
    original_by_prose = {}
    for statement in original:
        if statement.wording not in in_both:
            prose = _without_code(statement)
            if prose.count(" ") >= 2:
                original_by_prose[prose] = statement
    shared = 0
    drifts = []
    for statement in own:
        if statement.wording in in_both:
            shared += 1
        elif counterpart := original_by_prose.get(_without_code(statement)):
            drifts.append(Drift(counterpart, statement))
    return Copy(own[0].path, original[0].path, shared, len(own), tuple(drifts))


def _without_code(statement: Statement) -> str:
    return normalise(CODE_SPAN.sub(" ", statement.text))
