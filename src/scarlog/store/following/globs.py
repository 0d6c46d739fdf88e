"""Following a glob whose files have moved."""

import re

from scarlog.matching.globs import Globs
from scarlog.store.project import Project

_PARTS = re.compile(
    r"(?P<sign>!?)(?P<lead>/|\*\*/|)"
    r"(?P<literal>(?:\\.|[^\\*?\[{])+?)"  # whole names without a wildcard
    r"(?P<rest>/?$|/[^/]*?(?<!\\)[*?\[{].*)"
)
_UNSAFE = r"[,{}*?\\]|^[!#]"


def followed_glob(project: Project, glob: str, base: str = "") -> str | None:
    """For a glob that matches nothing any more. `base` is the folder at which it starts."""
    parts = _PARTS.fullmatch(glob)
    if not parts:
        return None
    prefix = f"{base}/" if base else ""
    literal = re.sub(r"\\(.)", r"\1", parts["literal"])
    scope = Globs([glob.removeprefix("!")])
    files = []
    for path in project.moves.left_paths():
        if path.startswith(prefix) and scope.matches(path.removeprefix(prefix)):
            files.append(path)
    # `billing/**` stands for a `billing` at any depth.
    old_names = {_up_to(literal, path) for path in files}
    if len(old_names) != 1 or not (old := old_names.pop()):
        return None
    home = project.moves.home_of(old) if old in files else project.moves.folder_of(old, files)
    if not home or not home.startswith(prefix) or re.search(_UNSAFE, home):
        return None

    new_literal = re.sub(r"[\[\]]", r"\\\g<0>", home.removeprefix(prefix))
    spellings = [parts["lead"] + new_literal, f"/{new_literal}"]
    if "/" not in literal and old != prefix + literal:
        spellings.insert(0, parts["lead"] + new_literal.rpartition("/")[2])
    for spelling in spellings:
        if _matches_only(project, spelling + parts["rest"], prefix, home):
            return parts["sign"] + spelling + parts["rest"]
    return None


def _up_to(literal: str, path: str) -> str:
    """The start of the path that ends in these names."""
    found = re.search(rf"(?i)(?:^|/){re.escape(literal)}(?=/|$)", path)
    return path[: found.end()] if found else ""


def _matches_only(project: Project, glob: str, prefix: str, home: str) -> bool:
    scope = Globs([glob])
    matching = []
    for path in project.snapshot.under(prefix.rstrip("/")):
        if scope.matches(path.removeprefix(prefix)):
            matching.append(path)
    return bool(matching) and all(f"{path}/".startswith(f"{home}/") for path in matching)
