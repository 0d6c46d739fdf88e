"""Bringing the search index up to date with the work tree. Only changed sources are read."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from scarlog.base.layout import stem
from scarlog.base.stamps import absent_among
from scarlog.model.defects import Defect
from scarlog.model.lessons import Lesson
from scarlog.search.freshness import Stamps, combined_stamp, history_stamp, stamps_of
from scarlog.search.index import Index, SearchRecord
from scarlog.search.records import area_records, defect_record, lesson_record, raw_record, rule_kind
from scarlog.store.following.places import followed, watched_paths, where_now
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import read_defect
from scarlog.store.records.lessons import read_lesson
from scarlog.vcs.repo import Repo


class _SourceFile(NamedTuple):
    path: str
    stamp: int
    read: Callable[[Project, str], list[SearchRecord]]


def index_files(
    repo: Repo, index: Index, stamps: Stamps, progress: Callable[[int, int], None]
) -> None:
    """`stamps` date from before any read, so an edit made meanwhile leaves the index stale."""
    history = history_stamp(repo)
    project = working_project(repo)
    places = watched_paths(project)
    absent = absent_among(repo.root, places)
    fact_files = {fact.file for fact in project.facts.values() if fact.file}
    fact_stamps = stamps_of(repo, sorted(fact_files))
    sources = list(_source_files(project, stamps, fact_stamps))
    with index.writing():
        indexed = index.file_stamps()
        for path in indexed.keys() - {source.path for source in sources}:
            index.drop(path)
        stale = [source for source in sources if indexed.get(source.path) != source.stamp]
        for done, source in enumerate(stale, 1):
            index.replace(source.path, source.stamp, source.read(project, source.path))
            progress(done, len(stale))
        index.put("decay", project.settings.decay._asdict())
        index.put("shapes", {alias: file.name for alias, file in project.mechanisms.items()})
        index.put("facts", list(fact_stamps))
        index.put("places", places)
        index.put("files", [combined_stamp(stamps), combined_stamp(fact_stamps), history, absent])


def _source_files(project: Project, stamps: Stamps, fact_stamps: Stamps) -> Iterator[_SourceFile]:
    stamps = dict(stamps)
    records: list[Defect | Lesson] = [*project.defects, *project.lessons]
    for record in records:  # one whose files have moved is indexed anew
        places = "\n".join(where_now(project, record))
        stamps[record.path] = combined_stamp({places: stamps.get(record.path, 0)})
    for path in project.entry_paths:
        yield _SourceFile(path, stamps.get(path, 0), _defect_file_records)
    for path in project.lesson_paths:
        yield _SourceFile(path, stamps.get(path, 0), _lesson_file_records)

    # A rule's text also depends on the facts and the library.
    shared = dict(fact_stamps)
    for path, stamp in stamps.items():
        if project.layout.in_library(path) or stem(path) == "facts":
            shared[path] = stamp
    shared_stamp = combined_stamp(shared)
    for path in project.area_paths + project.yaml_files(project.layout.library):
        prose_path = path.rpartition(".")[0] + ".md"
        stamp = hash((stamps.get(path, 0), stamps.get(prose_path, 0), shared_stamp))
        yield _SourceFile(path, stamp, _area_file_records)


def _defect_file_records(project: Project, path: str) -> list[SearchRecord]:
    if defect := project.read(path, read_defect):
        return [defect_record(followed(project, defect))]
    return [raw_record(project, path, "defect")]


def _lesson_file_records(project: Project, path: str) -> list[SearchRecord]:
    if lesson := project.read(path, read_lesson):
        return [lesson_record(lesson._replace(where=where_now(project, lesson)))]
    return [raw_record(project, path, "lesson")]


def _area_file_records(project: Project, path: str) -> list[SearchRecord]:
    areas = project.library if project.layout.in_library(path) else project.areas
    for area in areas:
        if area.path == path:
            return area_records(project, area)
    return [raw_record(project, path, rule_kind(project, path))]
