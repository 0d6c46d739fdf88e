"""What refers to a heading, so that it still leads somewhere after the text below has moved."""

import posixpath
import re
from urllib.parse import unquote

from scarlog.split.parts import Outline, Part
from scarlog.split.topics import short_title
from scarlog.store.instructions.passages import Heading
from scarlog.vcs.repo import Repo

_ANCHOR_LINK = re.compile(r"\]\(#([^)\s]+)\)")
_REFERS = r"(?i:\b(?:see|under|per|section|described in)\b|§|见|見|参照)"
_SHORTEST_NAME = 4


def anchor_of(heading: str) -> str:
    """As GitHub makes it, but without hyphens at its ends."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-").strip("-")


def links_within_file(part: Part) -> bool:
    """Whether it links to a heading outside itself, which the link would no longer reach."""
    own = {anchor_of(title) for title in re.findall(r"(?m)^#+ +(.*)", part.text)}
    return any(_bare(anchor) not in own for anchor in _ANCHOR_LINK.findall(part.text))


def _bare(anchor: str) -> str:
    return anchor_of(unquote(anchor))


def referred_headings(repo: Repo, names: set[str], outline: Outline) -> set[Heading]:
    """Those that the file itself, or a line that names the file, links to or cites by name."""
    patterns = [word for name in sorted(names) for word in ("-e", posixpath.basename(name))]
    elsewhere = repo.try_git("grep", "-I", "-h", "-F", *patterns) or ""
    own = "".join(line for line in outline.lines if not line.startswith("#"))
    anchors = set(map(_bare, _ANCHOR_LINK.findall(own) + re.findall(r"\.md#([\w%-]+)", elsewhere)))
    text = own + elsewhere
    referred = set()
    for heading in outline.headings:
        title = short_title(heading.text)
        by_name = rf"{_REFERS}[ \"“*_`]+(?:the [\"“*_]*)?{re.escape(title)}(?!\w)"
        by_name += (
            rf"|{re.escape(title)}[\"”*_`]* (?:section|above|below)|\.md\W+{re.escape(title)}\b"
        )
        is_named = len(title) >= _SHORTEST_NAME and title in text and re.search(by_name, text)
        if is_named or anchor_of(heading.text) in anchors:
            referred.add(heading)
    return referred
