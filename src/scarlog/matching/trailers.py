"""The trailers of a commit message: lines such as `No-Defect: why` that end a paragraph.

Git reads only the last paragraph. We read each one below the subject, because a squash strings
messages together, and agents put their signature after what they were told to end with.
"""

import re

_TRAILER = r"[A-Za-z0-9-]+[ \t]*:"


def trailer_values(message: str, name: str) -> list[str]:
    """As in git, a name has any case, and a value goes on in lines that are indented."""
    values = []
    for paragraph in _paragraphs(message):
        lines = _unfolded(paragraph)
        for index, line in enumerate(lines):
            key, colon, value = line.partition(":")
            if colon and key.rstrip().lower() == name.lower() and not _is_in_prose(lines, index):
                values.append(value.strip())
    return values


def first_prose(message: str) -> str:
    """The first paragraph below the subject, on one line and without trailers."""
    for paragraph in _paragraphs(message)[:1]:
        lines = [line for line in _unfolded(paragraph) if not re.match(_TRAILER, line)]
        return " ".join(lines)
    return ""


def _paragraphs(message: str) -> list[str]:
    body = message.strip().partition("\n")[2]
    return re.split(r"\n\s*\n", body.strip("\r\n"))


def _unfolded(paragraph: str) -> list[str]:
    lines: list[str] = []
    for line in paragraph.split("\n"):
        if lines and line.startswith((" ", "\t")):
            lines[-1] += f" {line.strip()}"
        else:
            lines.append(line.rstrip())
    return lines


def _is_in_prose(lines: list[str], index: int) -> bool:
    """Whether a sentence only happens to be wrapped so that a line starts like a trailer."""
    if index in (0, len(lines) - 1):
        return False
    return not re.match(_TRAILER, lines[index - 1]) and not re.match(_TRAILER, lines[index + 1])
