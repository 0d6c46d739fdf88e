"""Reading "never X, always Y, because Z" back out of a hand-written sentence."""

import re

from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.rules import CLAUSES, clause

_JOINT = r"(?:[,;.:]|\s[—–-]+|[—–])\s*(?:and\s+|but\s+)?"
_PLAIN = re.compile(r"(?i)(\*\*|\*|__|_)(never|always|because):?\1:?")


def read_sentence(text: str) -> dict[str, str] | None:
    """The three clauses, if they are all that the text says and it can be told where each starts."""
    text = _PLAIN.sub(r"\2", text)
    masked = CODE_SPAN.sub(lambda span: "x" * len(span[0]), text)
    for first, second in (("never", "always"), ("always", "never")):
        found = re.fullmatch(
            rf"(?i){first}:?\s+(.+?){_JOINT}{second}:?\s+(.+?)(?:{_JOINT}|\s+)because:?\s+(.+)",
            masked,
        )
        if found and all(
            part.count("**") % 2 == 0 and part.count("(") == part.count(")")
            for part in found.groups()
        ):
            parts = {
                name: text[slice(*found.span(n))]
                for n, name in enumerate((first, second, "because"), 1)
            }
            return {name: clause(name, parts[name]) for name in CLAUSES}
    return None
