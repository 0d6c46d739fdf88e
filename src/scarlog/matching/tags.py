"""Text as a row of words, so that a tag is found where its words stand next to each other."""

from scarlog.matching.words import (
    HANGUL,
    KATAKANA,
    SPACED,
    characters,
    fold,
    script_runs,
    split_words,
)

_SNAKE_CASE = r"[^\W_]*_\w*"
_EMOJI = r"[\U0001f300-\U0001faff]"
_GENERIC_TAGS_TEXT = """
a an the and or of to in is it this add change code bug debug debugging error exception fail failed
failure file fix general issue lesson misc new note other problem project run test testing update
use work
"""
_GENERIC_TAGS = frozenset(_GENERIC_TAGS_TEXT.split())


def is_generic_tag(tag: str) -> bool:
    """Whether prompts about any task have it. Imported lessons often carry such tags."""
    words = phrase_of(tag).split()
    return all(word in _GENERIC_TAGS or word.removesuffix("s") in _GENERIC_TAGS for word in words)


def phrase_of(text: str) -> str:
    """The words with a space around each, so that `in` tests for whole words."""
    # Folding the Turkish İ leaves a dot above the i.
    text = fold(text).replace("i\u0307", "i")
    text = text.replace(".", " ")  # the tag `python 3` is in "Python 3.12"
    units = []
    for word in split_words(text, also=f"{_SNAKE_CASE}|{_EMOJI}"):
        for script, run in script_runs(word):
            units += _units(script, run)
    return f" {' '.join(units)} "


def _units(script: str, run: str) -> list[str]:
    """Only a dictionary could find the words of an unspaced script, so each character is one."""
    if script in (SPACED, KATAKANA):
        return [run]
    units = characters(run)
    if script == HANGUL:
        # Korean joins particles to the end of a word, so a tag has to match only its start.
        units[0] = f"^{units[0]}"
    return units
