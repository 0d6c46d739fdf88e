"""Text as whole words, in any script, so that a tag is found where its words stand in a row."""

import re

# Scripts that put no space between words. Each character counts as one, since only a dictionary could do better.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x3005, 0x309F),
    (0x3400, 0x9FFF),
    (0x20000, 0x3FFFF),
)


def words_of(text: str) -> list[str]:
    if text.isascii():
        return re.findall(r"\w+(?:\+\+|#(?!\w))?", text.lower())
    import unicodedata

    found: list[str] = []
    last = ""
    text = unicodedata.normalize("NFKC", text).casefold().replace("i\u0307", "i")
    for position, char in enumerate(text):
        if (
            char in "+#"
            and last == "spaced"
            and (sign := re.match(r"\+\+|#(?!\w)", text[position : position + 2]))
        ):
            found[-1] += sign.group()
        is_mark = unicodedata.category(char)[0] == "M" and last != "" and char != "\ufe0f"
        script = last if is_mark else _script(char)
        if is_mark or (script == last and script in ("spaced", "katakana")):
            found[-1] += char
        elif script:
            # Korean joins particles to the end of a word, so there a tag has to match only its start.
            found.append("^" + char if script == "hangul" and last != script else char)
        last = script
    return found


def _script(char: str) -> str:
    code = ord(char)
    if not (char.isalnum() or char == "_"):
        return "symbol" if code >= 0x1F300 else ""
    if 0x30A0 <= code <= 0x30FF:
        return "katakana"
    if 0xAC00 <= code <= 0xD7AF:
        return "hangul"
    return (
        "unspaced"
        if code >= 0x0E00 and any(low <= code <= high for low, high in _UNSPACED)
        else "spaced"
    )


def phrase_of(text: str) -> str:
    """The words with a space around each, so that `in` tests for whole words."""
    return f" {' '.join(words_of(text))} "
