"""How far up the list a group of fixes belongs."""

import math
from itertools import pairwise
from typing import NamedTuple

from scarlog.history.likeness import Fix

# A logistic fit to model-labelled groups of the tuning repositories.
_BIAS = -2.3
_PER_TIE = 10
_FOR_TWO_WORDS = 0.6
_PER_SHARE_OF_TOPIC = 1.6
_PER_SHARE_OF_FILE = 1.7
_PER_LOG_OF_SIZE = -0.9

_DAY = 86_400
_YEAR = 365 * _DAY
_SAME_DAY_SHARE = 0.15  # of an occasion
_LONG_GAP = 2 * _YEAR
_LONG_GAP_SHARE = 0.5
_AGE_OF_HALF = 15 * _YEAR


class Evidence(NamedTuple):
    tie: float  # the mean likeness of its fixes
    has_two_words: bool
    share_of_topic: float  # of all the fixes that have its words
    share_of_file: float  # of all the fixes of its file


def score_of(fixes: list[Fix], evidence: Evidence, latest: int) -> float:
    """The chance that they are about one problem, times how much that problem matters."""
    log_odds = (
        _BIAS
        + _PER_TIE * evidence.tie
        + _FOR_TWO_WORDS * evidence.has_two_words
        + _PER_SHARE_OF_TOPIC * evidence.share_of_topic
        + _PER_SHARE_OF_FILE * evidence.share_of_file
        + _PER_LOG_OF_SIZE * math.log(len(fixes))
    )
    chance = 1 / (1 + math.exp(-log_odds))
    focus = math.fsum(len(fix.note.files) ** -0.5 for fix in fixes) / len(fixes)
    age = max(latest - max(fix.note.time for fix in fixes), 0)
    size = math.sqrt(math.log(occasions(fixes)))
    return chance * size * math.cbrt(focus) / (1 + age / _AGE_OF_HALF)


def occasions(fixes: list[Fix]) -> float:
    """Fixes on one day are mostly one piece of work, and those years apart are mostly two bugs."""
    count = 1.0
    for earlier, later in pairwise(sorted(fix.note.time for fix in fixes)):
        if later - earlier <= _DAY:
            count += _SAME_DAY_SHARE
        else:
            count += 1 if later - earlier <= _LONG_GAP else _LONG_GAP_SHARE
    return count
