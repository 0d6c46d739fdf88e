"""Small, pure helpers for showing text."""

import re
from collections.abc import Iterable


def one_line(text: str) -> str:
    return " ".join(text.split())


def lines_of(text: str) -> list[str]:
    """Lines with their ends, counted as git does. `str.splitlines` also breaks at form feeds."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def first_line(text: str) -> str:
    return text.partition("\n")[0]


def shorten(text: str, limit: int = 80) -> str:
    text = one_line(text)
    if len(text) <= limit:
        return text
    return text[: limit - 3].rstrip() + "..."


def plural(count: int, noun: str, many: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {many or noun + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = items
    if not others:
        return final
    return f"{', '.join(others)} {last} {final}"


def slug(text: str, limit: int = 40) -> str:
    """Whole ASCII words joined by hyphens, for a file name or an id. Empty if the text has none."""
    import unicodedata

    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    joined = "-".join(re.findall(r"[a-z0-9]+", plain.lower().replace("'", "")))
    if len(joined) <= limit:
        return joined
    whole_words = joined[: limit + 1].rpartition("-")[0]
    return whole_words or joined[:limit]


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The known name that `word` most likely misspells."""
    from difflib import get_close_matches

    matches = get_close_matches(word, sorted(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    if guess := nearest(word, known):
        return f"did you mean `{guess}`?"
    return otherwise


def without_lines(text: str, numbers: set[int]) -> str:
    """`numbers` count from 0."""
    return "".join(line for number, line in enumerate(lines_of(text)) if number not in numbers)


def edited_lines(text: str, removed: set[int], inserted: dict[int, str]) -> str:
    """Lines count from 0, and each insertion goes above its line."""
    edited = []
    for number, line in enumerate([*lines_of(text), ""]):
        edited += [inserted.get(number, ""), "" if number in removed else line]
    return "".join(edited)


def flag_of(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def shell_word(text: str) -> str:
    """A path or a name as one argument of a command that we suggest."""
    import shlex

    if text.startswith("-"):  # it would pass for a flag
        text = f"./{text}"
    return shlex.quote(text)
