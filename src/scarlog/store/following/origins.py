"""The commits from which an entry comes, and the files in them that it blames."""

from collections.abc import Iterable

from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.model.defects import Defect
from scarlog.store.project import Project
from scarlog.store.yaml.fields import by_field
from scarlog.store.yaml.read import parse
from scarlog.vcs.origins import commit_that_added, text_in_commit


def origin_commits(project: Project, defect: Defect) -> list[str]:
    """Those of `fixed_in` that this clone has, or else the one that brought the entry."""
    if defect.fixed_in:
        return list(filter(None, map(project.repo.offline.commit_id, defect.fixed_in)))
    added = commit_that_added(project.repo.offline, defect.path)
    return [added[0]] if added else []


def where_at(project: Project, revision: str, record_path: str) -> list[str]:
    """A record's `where` in that revision. Empty if it was not there."""

    def read() -> list[str]:
        try:
            text = text_in_commit(project.repo.offline, revision, record_path)
            where = by_field(parse(text), "the record").get("where")
        except Unreadable:
            return []
        return [str(item.plain) for item in where.items] if where else []

    return project.cache.get("old places", (revision, record_path), read)


def blamed_among(project: Project, defect: Defect, paths: Iterable[str]) -> set[str]:
    """Those of an old change's files that `where` names, by their names then or now."""
    names = set(defect.possible_paths)
    for name in defect.possible_paths:
        names.update(project.moves.heirs_of(name))
        names.add(project.snapshot.find(name) or name)  # it may be a link
    short_names = tuple(f"/{name}" for name in names if project.moves.has_left(name))

    def is_named(path: str) -> bool:
        return not names.isdisjoint([path, *folders_above(path)]) or path.endswith(short_names)

    blamed = set()
    for path in paths:
        if is_named(path) or any(map(is_named, project.moves.heirs_of(path, lambda _: True))):
            blamed.add(path)
    return blamed
