"""Following the code of a bug out of a file that is still there."""

from scarlog.model.defects import Defect
from scarlog.store.following.anchors import Spot, spot_among
from scarlog.store.following.origins import where_at
from scarlog.store.project import Project
from scarlog.vcs.journal import MOST_COMMITS

_MOST_FILES = 30  # to which the code may have gone


def extracted_spot(
    project: Project, defect: Defect, place: str, old_path: str, home: str
) -> Spot | None:
    """Where the code is, if not in `home`, which is the name that its file has today."""
    moves = project.moves
    written = moves.journal.added.get(defect.path)
    if not written and not defect.fixed_in:
        return None
    age = MOST_COMMITS if defect.fixed_in or not written else written[0].age
    files = list(dict.fromkeys([old_path, home]))
    moved_lines: set[str] = set()
    for path in files:  # the list grows
        for commit, receiver, lines in moves.receivers_of(path, age):
            said = where_at(project, f"{commit}^", defect.path)
            if said and not any(place in text for text in said):  # it has been corrected since
                continue
            moved_lines |= lines
            for name in (receiver, *moves.heirs_of(receiver)):
                if name not in files and len(files) < _MOST_FILES:
                    files.append(name)
    if not moved_lines:
        return None
    parts = [path for path in files if path in project.snapshot]
    if parts in ([], [home]):
        return None
    key = (defect.id, defect.fixed_in, place, *parts, *map(project.content_stamp, parts))
    spot = project.cache.get(
        "extractions", key, lambda: spot_among(project, defect, place, parts, moved_lines)
    )
    return spot if spot and spot.path != home else None
