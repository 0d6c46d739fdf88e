"""Choosing the area that some text moves into."""

import re
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import AREA_SLUG_LENGTH
from scarlog.base.text import slug
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

_VALID_NAME = r"\w[\w-]{0,99}"
# Our own file names, and Windows device names, which git cannot check out there.
_RESERVED_NAME = r"(?i)facts|readme|con|prn|aux|nul|com\d|lpt\d"


def refuse_bad_name(name: str, what: str = "an area") -> None:
    if not re.fullmatch(_VALID_NAME, name) or re.fullmatch(_RESERVED_NAME, name):
        raise ScarlogError(
            f"`{name}` cannot name {what}", "use a word or two with hyphens, such as `billing`"
        )


class _KnownArea(NamedTuple):
    name: str
    paths: set[str]


class AreaNames:
    """Remembers each name that it hands out, so that one name never stands for two scopes."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._areas = {
            area.name.lower(): _KnownArea(area.name, set(area.globs)) for area in project.own_areas
        }

    def claim(self, name: str, paths: tuple[str, ...]) -> str:
        """Take this name for a new area, or for one that has these paths already.

        Returns the name in the area's own spelling.
        """
        refuse_bad_name(name)
        if name.lower() not in self._areas:
            self._refuse_hand_written_file(name)
            self._areas[name.lower()] = _KnownArea(name, set(paths))
        area = self._areas[name.lower()]
        if area.paths != set(paths):
            raise ScarlogError(
                f"the area `{name}` has other paths", "give the same paths, or choose another name"
            )
        return area.name

    def for_paths(self, hint: str, paths: tuple[str, ...], share: bool = True) -> str:
        """The area that has these paths, if `share`; or else the first free name like the hint."""
        base = slug(hint, AREA_SLUG_LENGTH) or "notes"
        if share and paths and (name := self._name_with_paths(paths)):
            return name
        name = base
        number = 1
        while True:
            try:
                return self.claim(name, paths)
            except ScarlogError:
                number += 1
                name = f"{base}-{number}"

    def _name_with_paths(self, paths: tuple[str, ...]) -> str | None:
        for area in self._areas.values():
            if area.paths == set(paths):
                return area.name
        return None

    def _refuse_hand_written_file(self, name: str) -> None:
        for folder in (RULES_FOLDER, self._project.layout.rules):
            path = f"{folder}/{name}.md"
            if path in self._project.snapshot:
                raise ScarlogError(
                    f"{path} is hand-written, and has the area's name", "choose another name"
                )
