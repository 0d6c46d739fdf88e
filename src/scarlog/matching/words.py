"""Cutting text into words, in any script, and reducing a word to its stem.

Tags, search, error signatures and every comparison of two texts build on these functions.
"""

import re
from functools import cache
from itertools import groupby

SPACED = "spaced"
HAN = "han"
HIRAGANA = "hiragana"
KATAKANA = "katakana"
HANGUL = "hangul"
SOUTHEAST_ASIAN = "southeast asian"

# Scripts that put no space between words, or none before a word's endings.
_UNSPACED_RANGES = (
    ("\u0e00", "\u0eff", SOUTHEAST_ASIAN),  # Thai and Lao
    ("\u1000", "\u109f", SOUTHEAST_ASIAN),  # Burmese
    ("\u1780", "\u17ff", SOUTHEAST_ASIAN),  # Khmer
    ("\u3005", "\u309f", HIRAGANA),  # with the iteration marks before it
    ("\u30a0", "\u30ff", KATAKANA),
    ("\u3400", "\u9fff", HAN),
    ("\uac00", "\ud7af", HANGUL),
    ("\U00020000", "\U0003ffff", HAN),
)

# A version such as 1.5, or a run of letters and digits. C++ and C# keep their signs.
_WORD = r"\d+(?:\.\d+)+|[^\W_]+(?:\+\+|#(?!\w))?"
COMPARISON_SIGNS = r"[<>!=]=+|[<>]"

_ENDING = r"(?<=\w{3})(?:ations?|ingly|ings?|edly|ed|ly|ments?|(?<=[st])ions?|(?<![sui])s)$"
_SILENT_END = r"(?<=...)(?:(?<=...)ate?|e)$"
_DOUBLED_LAST_LETTER = r"(?<=..([b-z]))\1$"


def split_words(text: str, also: str = "") -> list[str]:
    """The words of a text, as they are written. `also` is a regex for further tokens to keep."""
    pattern = _pattern(also)
    if text.isascii():
        return pattern.findall(text)
    # To `re`, a vowel sign is no part of a word. So the search runs on a copy with letters there.
    marks_as_letters = text.translate(dict.fromkeys(_marks_in(text), "\u00aa"))
    words = []
    for match in pattern.finditer(marks_as_letters):
        word = text[match.start() : match.end()]
        while word and is_mark(word[0]):  # it belongs to a sign before the word
            word = word[1:]
        if word:
            words.append(word)
    return words


@cache
def _pattern(also: str) -> re.Pattern[str]:
    return re.compile(f"{also}|{_WORD}" if also else _WORD)


@cache
def is_mark(char: str) -> bool:
    """Whether it is a vowel sign or an accent, which is written on the letter before it."""
    import unicodedata

    is_variation_selector = "\ufe00" <= char <= "\ufe0f"
    return unicodedata.category(char) in ("Mn", "Mc") and not is_variation_selector


def _marks_in(text: str) -> list[int]:
    return [ord(char) for char in set(text) if is_mark(char)]


def without_marks(text: str) -> str:
    """The text in one form and case, with a space for each vowel sign."""
    text = fold(text)
    return text.translate(dict.fromkeys(_marks_in(text), " "))


def in_one_form(text: str) -> str:
    """Full-width letters, ligatures and decomposed accents become the usual characters."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    return in_one_form(text).casefold()


def without_apostrophes(text: str) -> str:
    """So that "don't" is one word."""
    return text.replace("'", "").replace("’", "")


def words(text: str) -> list[str]:
    """For comparing two texts. A sign such as `<=` changes what a rule says, so it is kept."""
    return split_words(without_apostrophes(fold(text)), also=COMPARISON_SIGNS)


def normalise(text: str) -> str:
    """The text without its case, spacing, punctuation and emphasis."""
    return " ".join(words(text))


@cache
def script_of(char: str) -> str:
    for first, last, script in _UNSPACED_RANGES:
        if first <= char <= last:
            return script
    return SPACED


def script_runs(word: str) -> list[tuple[str, str]]:
    """A word cut where its script changes: each script, with its part of the word."""
    if word.isascii():
        return [(SPACED, word)]
    return [(script, "".join(chars)) for script, chars in groupby(word, script_of)]


def characters(word: str) -> list[str]:
    """Each letter together with its marks."""
    found: list[str] = []
    for char in word:
        if found and is_mark(char):
            found[-1] += char
        else:
            found.append(char)
    return found


@cache
def word_stem(word: str) -> str:
    """What the forms of a lower-case English word share: `cached` and `caching` give `cach`.

    Baselines store stems in the keys of conflicting rules, so a change here needs a migration.
    """
    if len(word) < 4 or not word.isalpha():
        return word
    root = re.sub(r"(?<=..)ie[sd]$", "y", word)
    root = re.sub(_ENDING, "", root)
    root = re.sub(f"{_SILENT_END}|{_DOUBLED_LAST_LETTER}", "", root)
    return root.replace("is", "iz")  # as in "organise" and "organize"
