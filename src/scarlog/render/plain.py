"""Generated text as a plain file holds it after `uninstall`: the team's rules and prose, without what is ours."""

import re

from scarlog.base.marked_blocks import GENERATED

_HEADER = re.compile(rf"\A(---\n(?:.*\n)*?---\n)?\s*<!-- {GENERATED}\b.*\n")
_POINTER = re.compile(r"<!-- The rules are in .* -->\n")
_USAGE_HEADING = "## Defects and rules\n"


def plain_copy(text: str) -> str:
    """Of a whole file or of a block's text. Empty if none of it is the team's."""
    header = _HEADER.match(text)
    frontmatter = header[1] or "" if header else ""
    body = _without_usage(text[header.end() :] if header else text)
    return frontmatter + body if body.strip() and not _POINTER.fullmatch(body) else ""


def _without_usage(text: str) -> str:
    """The section that tells agents to run scarlog. A line that the team has added there stays."""
    before, heading, section = text.rpartition(_USAGE_HEADING)
    if not heading:
        return text
    rest = re.sub(r"(?m)^- .*`scarlog .*\n", "", section)
    if rest.strip():
        return before + heading + rest
    return before.rstrip("\n") + "\n"
