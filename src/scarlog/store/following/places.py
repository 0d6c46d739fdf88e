"""Following the places in a `where`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scarlog.matching.field_text import LINE_RANGE, file_of, files_in, places_in
from scarlog.matching.renaming import renamed
from scarlog.model.defects import Defect
from scarlog.model.fields import Value, texts_of
from scarlog.model.lessons import Lesson
from scarlog.store.project import Project
from scarlog.vcs.moves import main_heir


class MovedPlace(NamedTuple):
    text: str  # the item of `where` that holds it
    old: str  # as it is typed there
    new: tuple[str, ...]  # several, for a file that was split up where nothing says which part

    @property
    def is_certain(self) -> bool:
        return len(self.new) == 1


def moved_places(project: Project, record: Defect | Lesson) -> Iterator[MovedPlace]:
    for text in _where_of(record):
        if _plainly_stays(project, text):
            continue
        # A file's name may hold a comma.
        is_one_path = file_of(text) in project.snapshot or file_of(text) in project.moves.departed
        for place in [text] if is_one_path and ", " in file_of(text) else places_in([text]):
            if moved := _follow(project, record, place.strip()):
                yield MovedPlace(text, *moved)


def _where_of(record: Defect | Lesson) -> tuple[str, ...]:
    return texts_of(record.where) if isinstance(record, Defect) else record.where


def _plainly_stays(project: Project, text: str) -> bool:
    """The quick path for the usual case: `path:line`, in a file that has never moved."""
    path = text.partition(":")[0]
    departed, shrunk, _ = project.moves.journal
    is_settled = path not in departed and path not in shrunk
    return path in project.snapshot and is_settled and ", " not in text


def _follow(
    project: Project, record: Defect | Lesson, place: str
) -> tuple[str, tuple[str, ...]] | None:
    # Imported here, since most runs meet no file that has moved.
    from scarlog.store.following.anchors import spot_among
    from scarlog.store.following.extractions import extracted_spot

    path = file_of(place).rstrip("/")
    if not path or project.snapshot.is_in_submodule(path):
        return None
    end = place.replace("\\", "/").find(path) + len(path)
    typed = place[:end].removeprefix("./")
    heirs = project.moves.heirs_of(path, partial(_said_the_same, project, record))
    if not heirs and (folder := project.moves.folder_home(path)):
        return typed, (folder,)
    home = main_heir(heirs) if heirs else path
    defect = record if isinstance(record, Defect) else None
    spot = spot_among(project, defect, place, list(heirs)) if len(heirs) > 1 else None
    if defect:
        spot = (
            extracted_spot(project, defect, place, path, spot.path if spot else home or path)
            or spot
        )
    if spot:
        home = spot.path
        if home != path and (lines := re.match(LINE_RANGE, place[end:])):
            return typed + lines[0], (f"{home}:{spot.line}",)
        if home != path:  # another place in the same file may have gone elsewhere
            return typed + place[end:], (home + place[end:],)
    if home == path or (home is None and path in heirs):
        return None
    return typed, ((home,) if home else tuple(heirs))


def _said_the_same(project: Project, record: Defect | Lesson, revision: str) -> bool:
    """Whether the record had today's `where` in that revision."""
    from scarlog.store.following.origins import where_at

    return where_at(project, revision, record.path) == list(_where_of(record))


def where_now(project: Project, record: Defect | Lesson) -> tuple[str, ...]:
    """Each item with today's names. A place that may be in several files is given in each."""
    renames: dict[str, dict[str, str]] = {}
    for moved in moved_places(project, record):
        renames.setdefault(moved.text, {})[moved.old] = ", ".join(moved.new)
    return tuple(renamed(text, renames.get(text, {})) for text in _where_of(record))


def followed(project: Project, defect: Defect) -> Defect:
    """The entry, with the names that its files have now."""
    if all(_plainly_stays(project, value.text) for value in defect.where):
        return defect
    texts = where_now(project, defect)
    if texts == texts_of(defect.where):
        return defect
    lines = [value.line for value in defect.where]
    return defect._replace(where=tuple(map(Value, texts, lines)))


def files_now(project: Project, path: str) -> set[str]:
    """Every name under which what an old file or folder held may be today."""
    moves = project.moves
    return {path, *moves.heirs_of(path, lambda _: True), moves.folder_home(path) or path}


def watched_paths(project: Project) -> list[str]:
    """Where the records lead can change only with a commit, or as one of these comes or goes."""
    paths = set()
    records: list[Defect | Lesson] = [*project.defects, *project.lessons]
    for record in records:
        paths.update(files_in({*_where_of(record), *where_now(project, record)}))
    return sorted(paths)


def followed_defects(project: Project) -> list[Defect]:
    return [followed(project, defect) for defect in project.defects]
