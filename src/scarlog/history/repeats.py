"""Groups of fixes about one specific thing in one place.

A group starts as the fixes of one file whose subjects share a word, a phrase or two words. It ranks
by how alike they are in all else, on how many occasions they came, and how lately.
"""

import math
import posixpath
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import combinations, takewhile
from typing import NamedTuple

from scarlog.history.labels import label_of, main_function
from scarlog.history.likeness import Fix, Likeness, frequencies
from scarlog.history.records import MOST_REPEATS, Details, Meaning, Noted, Repeat
from scarlog.history.scoring import Evidence, occasions, score_of
from scarlog.history.traces import unpacked
from scarlog.matching.topics import is_vague, name_parts, stems_of, words_of

_FEWEST = 3
_MOST_FILES = 8  # a fix in more is about no one place
_MOST_COMPARED = 30  # the latest fixes of one group
_MOST_PAIRED = 8  # words of one subject
_MOST_SHARED = 0.5  # of a group's fixes, with the better groups

# The few best are shown on less evidence, since a young history has little of it.
_FEW = 3
_LEAST_TIE_OF_FEW = 0.08
_LEAST_TIE = 0.15
_LEAST_TIE_OF_MANY = 0.11
_LEAST_TIE_OF_MEMBER = 0.5  # as a share of the tie of the group's core

_VAGUE_PENALTY = 0.5
_NEARLY_AS_GOOD = 0.8  # of a group's score, for a larger one to take its place

# What was fixed most often of late is shown near the top, although such a group is a loose one.
_MANY_OCCASIONS = 8
_LATELY = 2 * 365 * 86_400
_LEAST_SHARE_OF_MANY = 0.6  # of all fixes with its word, or that is a word of the whole project
_PLACE_OF_COMMONEST = 2  # from 0


class _Group(NamedTuple):
    score: float
    evidence: Evidence
    path: str
    topics: tuple[str, ...]  # as stems
    fixes: list[Fix]
    ids: frozenset[str]


def find_repeats(
    notes: list[Noted],
    details: Mapping[str, Details],
    files: Container[str],
    meaning: Meaning | None = None,
) -> list[Repeat]:
    """`notes` are oldest first, and `files` are today's. The best repeat comes first."""
    focused = [note for note in _each_once(notes) if len(note.files) <= _MOST_FILES]
    fixes = [Fix(note, details[note.id]) for note in focused]
    groups = sorted(_groups(fixes, files, meaning), key=lambda one: (-one.score, *one[2:4]))
    chosen = _distinct(groups)
    if groups and (commonest := _commonest(groups, since=notes[-1].time - _LATELY)):
        above = [group for group in chosen[:_PLACE_OF_COMMONEST] if not group.ids <= commonest.ids]
        rest = [group for group in chosen if group not in above]
        rest = [group for group in rest if not _says_it_again(group, commonest)]
        chosen = [*above, commonest, *rest]
    return [_as_repeat(group, files) for group in chosen]


def _distinct(ranked: list[_Group]) -> list[_Group]:
    chosen: list[_Group] = []
    taken: set[str] = set()
    for group in ranked:
        least_tie = _LEAST_TIE_OF_FEW if len(chosen) < _FEW else _LEAST_TIE
        if group.evidence.tie < least_tie or len(chosen) == MOST_REPEATS:
            continue
        is_new = len(group.ids & taken) < _MOST_SHARED * len(group.ids)
        if is_new and not any(_says_it_again(group, other) for other in chosen):
            chosen.append(_widest(group, ranked, taken))
            taken |= chosen[-1].ids
    return chosen


def _commonest(groups: list[_Group], since: int) -> _Group | None:
    def lately(group: _Group) -> float:
        return occasions([fix for fix in group.fixes if fix.note.time >= since])

    large = []
    for group in groups:
        is_of_its_file = group.evidence.share_of_topic >= _LEAST_SHARE_OF_MANY
        if is_of_its_file and group.evidence.tie >= _LEAST_TIE_OF_MANY:
            large.append(group)
    best = max(large, key=lately, default=None)
    return best if best and lately(best) >= _MANY_OCCASIONS else None


def _each_once(notes: list[Noted]) -> Iterator[Noted]:
    """A cherry-pick, or a fix that was reverted and came again, is one fix."""
    by_title: dict[str, set[int]] = {}
    for note in notes:
        lines = set(unpacked(b"".join(note.wrote)))
        known = by_title.setdefault(note.subject.partition(" (#")[0], set())
        if known.isdisjoint(lines):
            yield note
        known |= lines


def _says_it_again(group: _Group, other: _Group) -> bool:
    """As "shutdown" does after "hard shutdown"."""
    if group.ids.isdisjoint(other.ids):
        return False
    words, others = (words_of(label_of(one.fixes, one.topics)) for one in (group, other))
    return not words.isdisjoint(others)


def _widest(group: _Group, ranked: list[_Group], taken: set[str]) -> _Group:
    """Four fixes of "xterm session" are part of six of "xterm", if those are nearly as alike."""
    near = takewhile(lambda other: other.score >= _NEARLY_AS_GOOD * group.score, ranked)
    wider = [other for other in near if other.path == group.path and other.ids > group.ids]
    fresh = [other for other in wider if taken.isdisjoint(other.ids - group.ids)]
    return max([group, *fresh], key=lambda one: len(one.ids))._replace(score=group.score)


def _groups(fixes: list[Fix], files: Container[str], meaning: Meaning | None) -> Iterator[_Group]:
    everywhere = frequencies(fixes)
    by_file: dict[str, list[Fix]] = {}
    for fix in fixes:
        for path in dict.fromkeys(fix.note.files):
            by_file.setdefault(path, []).append(fix)
    for path, of_file in by_file.items():
        candidates = _candidates(path, of_file) if path in files else {}
        if not candidates:
            continue
        likeness = Likeness(path, of_file, everywhere, meaning)
        for topics, members in candidates.items():
            core, tie = _core(likeness.with_rewordings(members), likeness)
            stems = {stem for topic in topics for stem in topic.split()}
            if all(map(is_vague, stems - _words_in(path))):
                tie *= _VAGUE_PENALTY
            evidence = Evidence(
                tie=tie,
                has_two_words=len(stems) > 1,
                share_of_topic=len(members) / min(everywhere[topic] for topic in topics),
                share_of_file=len(members) / len(of_file),
            )
            score = score_of(core, evidence, latest=fixes[-1].note.time)
            yield _Group(
                score, evidence, path, topics, core, frozenset(fix.note.id for fix in core)
            )


def _words_in(path: str) -> set[str]:
    name = posixpath.basename(path).partition(".")[0]
    return {*name_parts(path), *stems_of(name)}


def _candidates(path: str, fixes: list[Fix]) -> dict[tuple[str, ...], list[Fix]]:
    """The file's own name is no topic by itself."""
    counts = Counter(topic for fix in fixes for topic in fix.topics)
    own_words = _words_in(path) if len(fixes) >= _FEWEST else set()
    found: dict[tuple[str, ...], list[Fix]] = {}
    for fix in fixes:
        shared = sorted(topic for topic in fix.topics if counts[topic] >= _FEWEST)
        words = [topic for topic in shared if " " not in topic and not is_vague(topic)]
        keys: list[tuple[str, ...]] = [(one,) for one in shared if one in words or " " in one]
        keys += [
            (a, b) for a, b in combinations(words[:_MOST_PAIRED], 2) if a not in b and b not in a
        ]
        for key in keys:
            found.setdefault(key, []).append(fix)
    return {
        key: members
        for key, members in found.items()
        if len(members) >= _FEWEST and not own_words.issuperset(" ".join(key).split())
    }


def _core(members: list[Fix], likeness: Likeness) -> tuple[list[Fix], float]:
    """Without the fixes that share little but the word, and with the mean tie of the rest."""
    compared = members[-_MOST_COMPARED:]
    ties = likeness.ties(compared)
    least = _LEAST_TIE_OF_MEMBER * sorted(ties)[-_FEWEST]
    kept = [(fix, tie) for fix, tie in zip(compared, ties, strict=True) if tie >= least]
    return [fix for fix, _ in kept], math.fsum(tie for _, tie in kept) / len(kept)


def _as_repeat(group: _Group, files: Container[str]) -> Repeat:
    fixes = group.fixes[::-1]
    counts = Counter(path for fix in fixes for path in set(fix.note.files) if path in files)
    others = [path for path, count in counts.items() if 2 * count > len(fixes)]
    return Repeat(
        topic=label_of(fixes, group.topics),
        commits=tuple(fix.note.id for fix in fixes),
        files=tuple(dict.fromkeys([group.path, *sorted(others)])),
        function=main_function(fixes, group.path),
    )
