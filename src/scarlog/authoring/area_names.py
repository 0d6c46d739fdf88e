"""Choosing the area that some text moves into."""

import re
from itertools import count

from scarlog.base.errors import ScarlogError
from scarlog.base.text import slug
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

# Ours, and the devices of Windows, where git could not check such a file out.
_TAKEN = r"(?i)facts|readme|con|prn|aux|nul|com\d|lpt\d"


def refuse_bad_name(name: str, what: str = "an area") -> None:
    if not re.fullmatch(r"\w[\w-]{0,99}", name) or re.fullmatch(_TAKEN, name):
        raise ScarlogError(
            f"`{name}` cannot name {what}", "use a word or two with hyphens, such as `billing`"
        )


class AreaNames:
    """Remembers each name that it hands out, so that one name never stands for two scopes."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._areas = {
            area.name.lower(): (area.name, set(area.globs)) for area in project.own_areas
        }

    def exactly(self, name: str, paths: tuple[str, ...]) -> str:
        """This name, as a new area or as one that has these paths already."""
        refuse_bad_name(name)
        snapshot, rules = self._project.snapshot, self._project.layout.rules
        in_the_way = [f"{RULES_FOLDER}/{name}.md", f"{rules}/{name}.md"]
        if name.lower() not in self._areas and (
            taken := [path for path in in_the_way if path in snapshot]
        ):
            raise ScarlogError(
                f"{taken[0]} is hand-written, and has the area's name", "choose another name"
            )
        spelling, scope = self._areas.setdefault(name.lower(), (name, set(paths)))
        if scope != set(paths):
            raise ScarlogError(
                f"the area `{name}` has other paths", "give the same paths, or choose another name"
            )
        return spelling

    def for_paths(self, hint: str, paths: tuple[str, ...], share: bool = True) -> str:
        """The area that has these paths, if areas may be shared; or else the first free name like the hint."""
        same = [
            name for name, scope in self._areas.values() if share and paths and scope == set(paths)
        ]
        base = same[0] if same else slug(hint, 30) or "notes"
        for number in count(1):
            try:
                return self.exactly(base + f"-{number}" * (number > 1), paths)
            except ScarlogError:
                continue
        raise AssertionError
