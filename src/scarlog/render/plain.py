"""The plain copy that `uninstall` leaves: the team's rules and prose, without what is ours."""

import re

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import GENERATED
from scarlog.render.frame import without_frame

_FRONTMATTER = r"---\n(?:.*\n)*?---\n"
_HEADER = LazyRegex(rf"\A(?P<frontmatter>{_FRONTMATTER})?\s*<!-- {GENERATED}\b.*\n")
_POINTER = LazyRegex(r"<!-- The rules are in .* -->\n")
_USAGE_HEADING = "## Defects and rules\n"
_USAGE_LINE = r"(?m)^- .*`scarlog .*\n"


def plain_copy(text: str) -> str:
    """Of a whole file or of a block's text. Empty if none of it is the team's."""
    frontmatter = ""
    if header := _HEADER.match(text):
        frontmatter = header["frontmatter"] or ""
        text = text[header.end() :]
    body = _without_usage(without_frame(text))
    if not body.strip() or _POINTER.fullmatch(body):
        return ""
    return f"{frontmatter}\n{body}" if frontmatter else body


def _without_usage(text: str) -> str:
    """Drop the section on running scarlog. A line that the team has added there stays."""
    before, heading, section = text.rpartition(_USAGE_HEADING)
    if not heading:
        return text
    rest = re.sub(_USAGE_LINE, "", section)
    if rest.strip():
        return before + heading + rest
    return before.rstrip("\n") + "\n"
