"""Reading "never X, always Y, because Z" back out of a hand-written sentence."""

import re

from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.rules import CLAUSES, clause

# What stands between two clauses: a punctuation mark or a dash, then perhaps "and" or "but".
_JOINT = r"(?:[,;.:]|\s[—–-]+|[—–])\s*(?:and\s+|but\s+)?"
_EMPHASISED_KEYWORD = re.compile(r"(?i)(\*\*|\*|__|_)(never|always|because):?\1:?")


def read_sentence(text: str) -> dict[str, str] | None:
    """The three clauses by name. None if the text says more, or their starts are unclear."""
    text = _EMPHASISED_KEYWORD.sub(r"\2", text)
    # A keyword inside code starts no clause. The mask has the same length, so positions hold.
    masked = CODE_SPAN.sub(lambda span: "x" * len(span[0]), text)
    for first, second in (("never", "always"), ("always", "never")):
        found = re.fullmatch(_sentence_pattern(first, second), masked)
        if found and all(map(_is_balanced, found.groups())):
            return {
                name: clause(name, text[found.start(name) : found.end(name)]) for name in CLAUSES
            }
    return None


def _sentence_pattern(first: str, second: str) -> str:
    """A regex with one group for each clause, named after it."""
    return (
        rf"(?i){first}:?\s+(?P<{first}>.+?){_JOINT}"
        rf"{second}:?\s+(?P<{second}>.+?)(?:{_JOINT}|\s+)"
        r"because:?\s+(?P<because>.+)"
    )


def _is_balanced(text: str) -> bool:
    """Whether all the bold text and parentheses that open in it also close in it."""
    return text.count("**") % 2 == 0 and text.count("(") == text.count(")")
