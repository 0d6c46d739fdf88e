"""Text as search terms. The index stems them."""

import math
import re

_STOP = """a an the and or but if then else of to in on at by for with from as is are was were be been being it its this
that these those i we you he she they my our your their me us them do does did done have has had will would can could
should shall may might not no so than too very there here what which who when where why how also just into about s t"""
_STOP_WORDS = frozenset(_STOP.split())
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# Thai, Japanese, Chinese and Korean, which do not part their words, or their endings, with spaces.
_UNSPACED = "([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)"


def terms_of(text: str) -> list[str]:
    """`getUserName` gives itself and its parts, and so does a version. Stop words are left out."""
    terms: list[str] = []
    for word in _WORD.findall(text if text.isascii() else _spaced(text)):
        if word.isalpha() and word.islower():
            terms.append(word)
            continue
        terms.append(word.lower().replace(".", "v"))
        if word.isascii() and len(parts := _PART.findall(word)) > 1:
            terms += map(str.lower, parts)
    return [term for term in terms if term not in _STOP_WORDS]


def _spaced(text: str) -> str:
    """Unspaced scripts become overlapping pairs of characters."""
    import unicodedata

    def pairs(run: re.Match[str]) -> str:
        return f" {' '.join(run[0][n : n + 2] for n in range(max(len(run[0]) - 1, 1)))} "

    return re.sub(_UNSPACED, pairs, unicodedata.normalize("NFKC", text))


def similarity(one: frozenset[str], other: frozenset[str]) -> float:
    """The cosine of two sets of terms."""
    return len(one & other) / math.sqrt(len(one) * len(other)) if one and other else 0
