"""Text as search terms. The search index stems them."""

import math
import re
from itertools import pairwise

from scarlog.matching.words import SPACED, characters, in_one_form, script_runs, split_words

_STOP_WORDS_TEXT = """
a an the and or but if then else of to in on at by for with from as is are was were be been being
it its this that these those i we you he she they my our your their me us them do does did done
have has had will would can could should shall may might not no so than too very there here what
which who when where why how also just into about s t
"""
_STOP_WORDS = frozenset(_STOP_WORDS_TEXT.split())
_CAMEL_CASE_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def terms_of(text: str) -> list[str]:
    """The words of a text without its stop words."""
    terms: list[str] = []
    for word in split_words(in_one_form(text)):
        if word.isascii():
            terms += _spaced_terms(word)
        else:
            terms += _terms_in_any_script(word)
    return [term for term in terms if term not in _STOP_WORDS]


def _spaced_terms(word: str) -> list[str]:
    """`getUserName` gives itself and its parts, and so does a version."""
    if word.isalpha() and word.islower():
        return [word]
    word = word.rstrip("+#")
    whole = word.lower().replace(".", "v")  # the index would split it at a dot
    parts = _CAMEL_CASE_PART.findall(word)
    if len(parts) < 2 or not word.isascii():
        return [whole]
    return [whole, *map(str.lower, parts)]


def _terms_in_any_script(word: str) -> list[str]:
    """Unspaced scripts give overlapping pairs of characters. Japanese mixes several in a word."""
    terms = []
    unspaced = ""
    for script, run in script_runs(word):
        if script == SPACED:
            terms += character_pairs(unspaced)
            terms += filter(None, _spaced_terms(run))
            unspaced = ""
        else:
            unspaced += run
    return terms + character_pairs(unspaced)


def character_pairs(run: str) -> list[str]:
    singles = characters(run)
    pairs = [first + second for first, second in pairwise(singles)]
    return pairs or singles


def similarity(one: frozenset[str], other: frozenset[str]) -> float:
    """The cosine of two sets of terms."""
    if not one or not other:
        return 0
    return len(one & other) / math.sqrt(len(one) * len(other))
