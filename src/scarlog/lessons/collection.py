"""The lessons of a folder, while a command changes some of them."""

from abc import ABC, abstractmethod
from datetime import date
from typing import Any

from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.files import refuse_oversize
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS, stem
from scarlog.base.text import did_you_mean, slug
from scarlog.credentials.scan import mask, redact
from scarlog.lessons.merging import find_duplicate, merged
from scarlog.model.findings import Finding, errors_among, stop_at_error
from scarlog.model.lessons import CONTEXT, Lesson, known_kind
from scarlog.model.settings import LessonSettings
from scarlog.store.project import Project
from scarlog.store.reading import Loaded
from scarlog.store.records.lesson_edit import as_fields, changed_text
from scarlog.store.records.lessons import read_lesson
from scarlog.store.writing import load, save
from scarlog.store.yaml.write import document, dump


def validated(text: str, shown: str) -> Lesson:
    """Parse a lesson that is not saved yet.

    Any fault is refused, even an unknown field, since saving would lose that field.
    """
    faults: list[Finding] = []
    with naming_file(shown):
        lesson = read_lesson(shown, mask(text), faults)
    if faults:
        problems = "; ".join(fault.message for fault in faults)
        remedies = "; ".join(fault.help for fault in faults)
        raise ScarlogError(problems, remedies)
    # A YAML escape or a folded line can hide a credential from `mask`, so redact the values too.
    texts = {name: tuple(map(redact, values)) for name, values in lesson.texts.items()}
    return lesson._replace(title=redact(lesson.title), texts=texts)


def lesson_from_fields(kind: str, fields: dict[str, Any]) -> Lesson:
    """`fields` holds those of the context beside the others, as the flags give them."""
    record = {"kind": known_kind(kind), **fields}
    record["context"] = {name: record.pop(name) for name in CONTEXT if name in fields}
    return validated(dump(record), "the lesson")


class LessonFiles(ABC):
    """The lessons of one folder. A lesson is only ever merged with another of that folder."""

    def __init__(
        self, paths: list[str], loaded: Loaded[list[Lesson]], settings: LessonSettings
    ) -> None:
        self.paths = paths
        self.settings = settings
        self._faults = loaded.faults
        faulty = {fault.path for fault in errors_among(loaded.faults)}
        self._saved = {lesson.path: lesson for lesson in loaded.value}
        # One with a fault is never rewritten: what could not be read would be lost.
        self._edited = {path: lesson for path, lesson in self._saved.items() if path not in faulty}

    @abstractmethod
    def _new_path(self, new: Lesson, day: str, unique: str) -> str:
        """`unique` is a digest, so that two branches do not give one id to different lessons."""

    @abstractmethod
    def _load(self, path: str) -> Decoded | None: ...

    @abstractmethod
    def _save(self, path: str, data: bytes) -> None: ...

    @property
    def lessons(self) -> list[Lesson]:
        return list(self._edited.values())

    def find(self, name: str) -> Lesson:
        """By its id or its path."""
        paths = {stem(path): path for path in self.paths}
        name = lesson_id(name)
        if name not in paths:
            remedy = did_you_mean(name, paths, "`scarlog search --kind lesson` lists them")
            raise ScarlogError(f"there is no lesson `{name}`", remedy)
        stop_at_error(fault for fault in self._faults if fault.path == paths[name])
        return self._edited[paths[name]]

    def duplicate_of(self, new: Lesson) -> Lesson | None:
        return find_duplicate(new, self.lessons, self.settings.merge_above)

    def add(self, new: Lesson, duplicate: Lesson | None) -> Lesson:
        """Merge the lesson into its duplicate, or else give it a file."""
        if duplicate:
            return self.put(merged(duplicate, new))
        day = new.date or date.today().isoformat()
        path = self._free_path(new, day)
        return self.put(new._replace(id=stem(path), path=path, date=day))

    def _free_path(self, new: Lesson, day: str) -> str:
        taken = {stem(path) for path in [*self.paths, *self._edited]}
        attempt = 0
        while True:
            path = self._new_path(new, day, digest(repr(new), str(attempt)))
            if stem(path) not in taken:
                return path
            attempt += 1

    def put(self, lesson: Lesson) -> Lesson:
        self._edited[lesson.path] = lesson
        return lesson

    def changes(self) -> dict[str, Decoded]:
        """The new contents of each file that differs."""
        files = {}
        for path, lesson in self._edited.items():
            old = self._saved.get(path)
            if lesson == old:
                continue
            file = self._load(path) or Decoded()
            with naming_file(path):
                text = changed_text(file, old, lesson) if old else document(as_fields(lesson))
                refuse_oversize(file.encode(text), RECORD_LIMIT)
            files[path] = file._replace(text=text)
        return files

    def write(self) -> None:
        for path, file in self.changes().items():
            self._save(path, file.encode(file.text))


class Collection(LessonFiles):
    """The lessons of a project."""

    def __init__(self, project: Project) -> None:
        project.require_adoption()
        stop_at_error(project.settings_faults)
        loaded = Loaded(project.lessons, project.lesson_faults)
        super().__init__(project.lesson_paths, loaded, project.settings.lessons)
        self.project = project

    def _new_path(self, new: Lesson, day: str, unique: str) -> str:
        words = slug(new.summary) or new.kind
        return f"{self.project.layout.lessons}/{day}-{words}-{unique[:4]}.yaml"

    def _load(self, path: str) -> Decoded | None:
        return load(self.project, path)

    def _save(self, path: str, data: bytes) -> None:
        save(self.project, path, data)


def lesson_id(id_or_path: str) -> str:
    return stem(id_or_path) if id_or_path.endswith(YAML_ENDINGS) else id_or_path
