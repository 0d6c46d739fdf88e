"""Adding imported lessons. Similar ones become one lesson, whichever files they come from."""

from functools import cached_property

from scarlog.authoring.drafts import Drafts
from scarlog.importing.input_files import InputFile
from scarlog.importing.outcome import ImportOutcome
from scarlog.lessons.collection import Collection
from scarlog.lessons.learning import why_redundant
from scarlog.model.lessons import Lesson


class LessonWriter:
    def __init__(self, drafts: Drafts, outcome: ImportOutcome) -> None:
        self._drafts = drafts
        self._outcome = outcome
        self._has_added = False
        self.is_possible = drafts.project.layout.adopted

    @cached_property
    def _lessons(self) -> Collection:
        return Collection(self._drafts.project)

    def add(self, source: InputFile, line: int, lesson: Lesson) -> None:
        duplicate = self._lessons.duplicate_of(lesson)
        if reason := why_redundant(self._drafts.project, lesson, duplicate):
            self._outcome.leave_out(source, line, reason, lesson.summary)
            return
        saved = self._lessons.add(lesson, duplicate)
        self._has_added = True
        if duplicate:
            # A merge makes an archived lesson active, but importing a file again must not.
            self._lessons.put(saved._replace(status=duplicate.status, reason=duplicate.reason))

    def flush(self) -> None:
        if not self._has_added:
            return
        for path, file in self._lessons.changes().items():
            if not self._drafts.touches(path):
                self._outcome.imported.append(path)
            self._drafts.put(path, file.text)
