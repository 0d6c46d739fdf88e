"""Bringing the search index up to date with the work tree. Only the sources that have changed are read."""

from collections.abc import Callable, Iterator
from functools import partial

from scarlog.base.layout import stem
from scarlog.search.freshness import Stamps, overall, stamps_of
from scarlog.search.index import Index, SearchRecord
from scarlog.search.records import (
    area_records,
    defect_record,
    lesson_record,
    prose_record,
    raw_record,
)
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import read_defect
from scarlog.store.records.lessons import read_lesson
from scarlog.vcs.repo import Repo

Source = tuple[str, int, Callable[[], list[SearchRecord]]]  # a path, its stamp, and how to read it


def index_files(
    repo: Repo, index: Index, stamps: Stamps, progress: Callable[[int, int], None]
) -> None:
    """`stamps` were taken before anything was read, so an edit made meanwhile leaves the index stale."""
    project = working_project(repo)
    facts = stamps_of(repo, sorted({fact.file for fact in project.facts.values() if fact.file}))
    sources = list(_sources(project, stamps, facts))
    with index.writing():
        known = index.file_stamps()
        for path in known.keys() - {path for path, _, _ in sources}:
            index.drop(path)
        stale = [source for source in sources if known.get(source[0]) != source[1]]
        for done, (path, stamp, read) in enumerate(stale, 1):
            index.replace(path, stamp, read())
            progress(done, len(stale))
        index.put("decay", project.settings.decay._asdict())
        index.put("shapes", {alias: file.name for alias, file in project.mechanisms.items()})
        index.put("facts", list(facts))
        index.put("files", [overall(stamps), overall(facts)])


def _sources(project: Project, stamps: Stamps, facts: Stamps) -> Iterator[Source]:
    layout = project.layout
    for path in project.entry_paths:
        yield path, stamps.get(path, 0), partial(_defect, project, path)
    for path in project.lesson_paths:
        yield path, stamps.get(path, 0), partial(_lesson, project, path)
    # A rule's text also depends on the facts and the library.
    shared = overall(
        facts
        | {
            path: n
            for path, n in stamps.items()
            if layout.in_library(path) or stem(path) == "facts"
        }
    )
    for path in project.area_paths + project.yaml_files(layout.library):
        prose = stamps.get(f"{path.rpartition('.')[0]}.md", 0)
        yield path, hash((stamps.get(path, 0), prose, shared)), partial(_area, project, path)


def _defect(project: Project, path: str) -> list[SearchRecord]:
    defect = project.read(path, read_defect)
    return [defect_record(defect) if defect else raw_record(project, path, "defect")]


def _lesson(project: Project, path: str) -> list[SearchRecord]:
    lesson = project.read(path, read_lesson)
    return [lesson_record(lesson) if lesson else raw_record(project, path, "lesson")]


def _area(project: Project, path: str) -> list[SearchRecord]:
    in_library = project.layout.in_library(path)
    area = next(
        (area for area in (project.library if in_library else project.areas) if area.path == path),
        None,
    )
    if area is None:
        return [raw_record(project, path, "library" if in_library else "rule")]
    prose = project.prose_path(area)
    return area_records(project, area) + ([prose_record(project, area, prose)] if prose else [])
