"""The lessons of a project, while a command changes some of them."""

from datetime import date
from itertools import count
from typing import Any

from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.files import refuse_oversize
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS, stem
from scarlog.base.text import did_you_mean, slug
from scarlog.credentials.scan import mask, redact
from scarlog.lessons.merging import merged, twin_of
from scarlog.model.findings import Finding, errors_among, stop_at_error
from scarlog.model.lessons import CONTEXT, Lesson, known_kind
from scarlog.store.project import Project
from scarlog.store.records.lesson_edit import as_fields, changed_text
from scarlog.store.records.lessons import read_lesson
from scarlog.store.writing import load, save
from scarlog.store.yaml.write import dump


def validated(text: str, shown: str) -> Lesson:
    """A lesson that is not saved yet. Any fault is refused, a strange field included, since that would be lost."""
    faults: list[Finding] = []
    with blaming(shown):
        lesson = read_lesson(shown, mask(text), faults)
    if faults:
        raise ScarlogError(
            "; ".join(fault.message for fault in faults), "; ".join(fault.help for fault in faults)
        )
    # The text was masked as YAML, in which an escape or a folded line can hide where a value stands.
    texts = {name: tuple(map(redact, values)) for name, values in lesson.texts.items()}
    return lesson._replace(title=redact(lesson.title), texts=texts)


def lesson_from_fields(kind: str, fields: dict[str, Any]) -> Lesson:
    """`fields` holds those of the context beside the others, as the flags give them."""
    record = {"kind": known_kind(kind), **fields}
    record["context"] = {name: record.pop(name) for name in CONTEXT if name in fields}
    return validated(dump(record), "the lesson")


class Collection:
    def __init__(self, project: Project) -> None:
        project.require_adoption()
        self.project, self.settings = project, project.settings.lessons
        stop_at_error(project.settings_faults)
        faulty = {fault.path for fault in errors_among(project.lesson_faults)}
        self._saved = {lesson.path: lesson for lesson in project.lessons}
        # One with a fault is never rewritten: what could not be read would be lost.
        self._now = {path: lesson for path, lesson in self._saved.items() if path not in faulty}

    @property
    def lessons(self) -> list[Lesson]:
        return list(self._now.values())

    def find(self, name: str) -> Lesson:
        """By its id or its path."""
        paths = {stem(path): path for path in self.project.lesson_paths}
        name = stem(name) if name.endswith(YAML_ENDINGS) else name
        if name not in paths:
            remedy = did_you_mean(name, paths, "`scarlog search --kind lesson` lists them")
            raise ScarlogError(f"there is no lesson `{name}`", remedy)
        stop_at_error(fault for fault in self.project.lesson_faults if fault.path == paths[name])
        return self._now[paths[name]]

    def twin(self, new: Lesson) -> Lesson | None:
        return twin_of(new, self.lessons, self.settings.merge_above)

    def add(self, new: Lesson, twin: Lesson | None) -> Lesson:
        """Merge it into its twin, or else give it a file. The digest in its name keeps branches apart."""
        if twin:
            return self.put(merged(twin, new))
        day, taken = (
            new.date or date.today().isoformat(),
            {*map(stem, [*self.project.lesson_paths, *self._now])},
        )
        names = (
            f"{day}-{slug(new.summary) or new.kind}-{digest(repr(new), str(n))[:4]}"
            for n in count()
        )
        name = next(name for name in names if name not in taken)
        return self.put(
            new._replace(id=name, path=f"{self.project.layout.lessons}/{name}.yaml", date=day)
        )

    def put(self, lesson: Lesson) -> Lesson:
        self._now[lesson.path] = lesson
        return lesson

    def changes(self) -> dict[str, Decoded]:
        """The new contents of each file that differs."""
        files = {}
        for path, lesson in self._now.items():
            if lesson != (old := self._saved.get(path)):
                file = load(self.project, path) or Decoded()
                with blaming(path):
                    text = changed_text(file, old, lesson) if old else dump(as_fields(lesson))
                    refuse_oversize(file.encode(text), RECORD_LIMIT)
                files[path] = file._replace(text=text)
        return files

    def write(self) -> list[str]:
        return [
            path
            for path, file in self.changes().items()
            if save(self.project, path, file.encode(file.text))
        ]
