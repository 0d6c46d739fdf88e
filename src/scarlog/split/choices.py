"""What becomes of one part of the file."""

from typing import NamedTuple

from scarlog.split.parts import Part

RULE = "rule"  # an area's prose, which loads for its paths
DOC = "doc"  # a page that is read on demand
SKILL = "skill"
UNSURE = "unsure"  # it stays, and the plan lists it


class Choice(NamedTuple):
    part: Part
    to: str
    why: str
    name: str = ""  # of the area, the doc or the skill
    paths: tuple[str, ...] = ()
