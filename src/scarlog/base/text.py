"""Small, pure helpers for comparing and showing text."""

import re
import unicodedata
from collections.abc import Iterable

from scarlog.base.patterns import regex

CODE_SPAN = regex(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)", re.DOTALL)
# Signs that change what a rule says (C++, <= 40, 1.5) count as words; other punctuation does not.
_WORD = regex(r"\d+(?:\.\d+)+|[^\W_]+(?:\+\+|#(?!\w))?|[<>!=]=+|[<>]")
_CONTROL = regex(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
# GitHub obeys `::warning::` at the start of a line. It, Azure and TeamCity obey `##[` and its like anywhere.
_LOG_COMMAND = regex(r"(?m)^[^\S\n]*::(?=[a-zA-Z][\w-]*(?: [^\n]*)?::)|##(?=(?:vso|teamcity)?\[)")


def one_line(text: str) -> str:
    return " ".join(text.split())


def lines_of(text: str) -> list[str]:
    """Lines with their ends, counted as editors and git do. `str.splitlines` also breaks at form feeds and U+2028."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def words(text: str) -> list[str]:
    folded = text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()
    return _WORD.findall(folded.replace("'", "").replace("’", ""))


def normalise(text: str) -> str:
    """The text without its case, spacing, punctuation and emphasis."""
    return " ".join(words(text))


def shape_name(text: str) -> str:
    """The one spelling of a mechanism: `One fact, two places` is `one-fact-two-places`."""
    return "-".join(words(text)) or one_line(text)


def slug(text: str, limit: int = 40) -> str:
    """Whole ASCII words joined by hyphens, for a file name or an id. Empty when the text has none."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    joined = "-".join(re.findall(r"[a-z0-9]+", plain.lower().replace("'", "")))
    return (
        joined if len(joined) <= limit else joined[: limit + 1].rpartition("-")[0] or joined[:limit]
    )


def shorten(text: str, limit: int = 80) -> str:
    text = one_line(text)
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def printable(text: str) -> str:
    """Text from a file, made safe for a terminal and a CI log: control characters and log commands are spelt out."""
    text = _CONTROL.sub(lambda found: ascii(found.group())[1:-1], text)
    return _LOG_COMMAND.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def printable_line(text: str) -> str:
    """For a path or a message that has one line to itself, and could imitate further ones."""
    return printable(text.replace("\n", "\\n"))


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    *first, final = items
    return f"{', '.join(first)} {last} {final}" if first else final


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The known name that `word` most likely misspells."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, sorted(known), n=1, cutoff=cutoff)), None)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    guess = nearest(word, known)
    return f"did you mean `{guess}`?" if guess else otherwise


def shell_word(text: str) -> str:
    """A path or a name as one argument of a command that we suggest."""
    import shlex

    return shlex.quote(f"./{text}" if text.startswith("-") else text)
