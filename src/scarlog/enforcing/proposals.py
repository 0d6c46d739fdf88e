"""The guards to propose: those that would be accepted, and that leave honest work alone."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scarlog.base.timed_regex import TooSlow
from scarlog.credentials.scan import redact
from scarlog.enforcing.from_fixes import Candidate, candidates_in
from scarlog.enforcing.from_words import NAMED_BY_RULE, candidates_from
from scarlog.enforcing.proof import try_on_fixes
from scarlog.enforcing.replay import Replay, recent_commits, replay
from scarlog.enforcing.trial import Pattern, Trial
from scarlog.matching.guards import AST, CODE_KINDS, Guard, judge_change
from scarlog.matching.line_changes import compare_lines
from scarlog.syntax.patterns import has_ast_grep

_MOST_PROPOSALS = 3
_MOST_PLACES = 40  # of a fix, at which patterns are tried
_KEPT_FOR_A_PLACE = 2  # the narrower one is for when history refutes the wider
_MOST_REPLAYED = 12
_LONGEST_PATTERN = 100  # characters; a longer one matches nothing but the very line
# More matches than these mean that the team writes such code on purpose.
_MOST_SIBLINGS = 5
_MOST_OTHER_BLOCKS = 2


class Proposal(NamedTuple):
    pattern: Pattern
    siblings: int
    replay: Replay


class _Finalist(NamedTuple):
    rank: tuple[int, ...]  # the lowest is the best
    place: int
    candidate: Candidate
    pattern: Pattern
    siblings: int


def proposals(trial: Trial, excepted: tuple[str, ...] = ()) -> list[Proposal]:
    """The best first."""
    finalists: list[_Finalist] = []
    for place, candidates in enumerate(islice(_places(trial), _MOST_PLACES)):
        passing = (_finalist(trial, place, one, excepted) for one in dict.fromkeys(candidates))
        finalists += islice(filter(None, passing), _KEPT_FOR_A_PLACE)
    finalists = sorted(finalists, key=lambda finalist: finalist.rank)[:_MOST_REPLAYED]
    repo = trial.project.repo
    guards = [trial.guard(finalist.pattern) for finalist in finalists]
    chosen: dict[Pattern, Proposal] = {}
    taken = set()
    for finalist, past in zip(finalists, replay(repo, guards, recent_commits(repo)), strict=True):
        slot = (finalist.place, finalist.pattern.kind)
        if slot not in taken and _is_quiet(trial, finalist, past):
            taken.add(slot)
            chosen[finalist.pattern] = Proposal(finalist.pattern, finalist.siblings, past)
    return list(chosen.values())[:_MOST_PROPOSALS]


def _places(trial: Trial) -> Iterator[list[Candidate]]:
    yield from candidates_from(trial.project, trial.rule)
    faulty = [file for file in trial.cited.files if file.may_hold_bug]
    with_blame = {file.defect.path for file in faulty if file.is_blamed}
    for file in faulty:
        if file.is_blamed or file.defect.path not in with_blame:
            yield from filter(None, candidates_in(file))


def _finalist(
    trial: Trial, place: int, candidate: Candidate, excepted: tuple[str, ...]
) -> _Finalist | None:
    kind, text, worth, names, _ = candidate
    pattern = Pattern(kind, text, excepted if kind in CODE_KINDS else ())
    if len(text) > _LONGEST_PATTERN or redact(text) != text:
        return None
    if (kind == AST and not has_ast_grep()) or _is_written(trial, pattern):
        return None
    guard = trial.guard(pattern)
    try:
        if kind not in CODE_KINDS:
            is_sound = trial.ruling(pattern).accepted
        else:
            is_sound = not try_on_fixes(guard, trial.cited).fault and not _was_moved(trial, guard)
        if not is_sound:
            return None
        siblings = len(trial.todays_code.matches(guard, max(names, key=len, default="")))
        missed = len(trial.missed(guard)) if kind in CODE_KINDS else 0
    except TooSlow:
        return None
    if siblings > _MOST_SIBLINGS and worth < NAMED_BY_RULE:
        return None
    is_named = worth == NAMED_BY_RULE or _names_any(trial.rule.never, names)
    return _Finalist((missed, -is_named, -worth), place, candidate, pattern, siblings)


def _was_moved(trial: Trial, guard: Guard) -> bool:
    """A fix that gathers three calls into one helper has not given the call up."""
    for file in trial.cited.files:
        if file.is_covered_by(guard):
            whole = compare_lines([], file.change.all_lines())
            if file.change.added.keys() & judge_change(guard, file.path, whole).broken:
                return True
    return False


def _is_written(trial: Trial, pattern: Pattern) -> bool:
    for item in trial.rule.enforce:
        if pattern.text in (item.content, item.ast, item.command, *(one.text for one in item.edit)):
            return True
    return False


def _names_any(clause: str, names: tuple[str, ...]) -> bool:
    return not set(re.findall(r"\w+", clause.lower())).isdisjoint(map(str.lower, names))


def _is_quiet(trial: Trial, finalist: _Finalist, past: Replay) -> bool:
    if finalist.candidate.worth == NAMED_BY_RULE:
        return True
    rightly_blocked = trial.bringing_bugs(trial.guard(finalist.pattern), past)
    return len(past.blocked) - len(rightly_blocked) <= _MOST_OTHER_BLOCKS
