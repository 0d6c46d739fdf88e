"""Reading a user's correction: whether it says what to do, and the reason that it gives."""

import re

from scarlog.base.text import one_line
from scarlog.matching.words import words

# All that a bare complaint or a bare request to remember is made of.
_EMPTY_WORDS_TEXT = """
a about actually again agent all already am an and another any anything are asked at bad be because
better broke broken but can change come correct correctly did didnt different differently do does
doesnt doing done dont else ever file fix for forget forgot from future good have how i idiot in
incorrect instead is isnt it its just keep know last learn lesson like make me mean meant mind
mistake misunderstood my never next no none nope not note nothing now of ok okay on one other please
properly quite redo reference remember revert right said save should shouldnt so something start
stated still stop stuff stupid that thats the thing things this time to told try undo up use want
wanted was way we what whatever why work working works wrong yes you your youre
always as here over
"""
_EMPTY_WORDS = frozenset(_EMPTY_WORDS_TEXT.split())
_REPROACH = r"(?i)\bwhy (?:did|do|would|are) you\b.*?(?:[?.!](?= |$)|$)"
_BECAUSE = r"(?i)[,;]?\s+because\s+"
_OPENING = r"(?i)^(?:(?:no|nope|actually|wrong|stop|wait)\s*[,.!:—–-]+\s*|please\s+|actually\s+)+"
_CLOSING_REQUEST = (
    r"(?i)[\s,]*(?:and |please )?remember (?:this|that|it)"
    r"(?: for (?:next time|the future|later))?(?:,? please)?[.!]*$"
)


def says_what_to_do(text: str) -> bool:
    """As "No, use pnpm" does. "That's wrong" and "Try again" only say that something is amiss."""
    text = re.sub(_REPROACH, "", one_line(text))
    return any(len(word) > 1 and word not in _EMPTY_WORDS for word in words(text))


def instruction_and_reason(text: str) -> tuple[str, str]:
    """Without a "No," before them or a "remember this" after. The reason is often empty."""
    text = re.sub(_CLOSING_REQUEST, "", re.sub(_OPENING, "", one_line(text)))
    instruction, *reason = re.split(_BECAUSE, text, maxsplit=1)
    return instruction, "".join(reason)
