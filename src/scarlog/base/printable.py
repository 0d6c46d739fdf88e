"""Making text from a file safe for a terminal and for a CI log."""

import re

_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]"
_LOG_COMMAND = (
    # GitHub obeys `::warning::` at the start of a line.
    r"(?m)^[^\S\n]*::(?=[a-zA-Z][\w-]*(?: [^\n]*)?::)"
    # GitHub, Azure and TeamCity obey `##[` and its like anywhere.
    r"|##(?=(?:vso|teamcity)?\[)"
)


def printable(text: str) -> str:
    """Spell out control characters, and break up commands to a CI runner."""
    text = re.sub(_CONTROL, _spelt_out, text)
    return re.sub(_LOG_COMMAND, _broken_up, text)


def printable_line(text: str) -> str:
    """For a path or a message that has one line to itself, and could imitate further lines."""
    return printable(text.replace("\n", "\\n"))


def _spelt_out(control: re.Match[str]) -> str:
    return ascii(control[0]).strip("'")


def _broken_up(command: re.Match[str]) -> str:
    return f"{command[0][:-1]}\\{command[0][-1]}"
