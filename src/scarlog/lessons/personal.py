"""Personal lessons: one person's own, in their data folder and in no repository."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.files import write_private
from scarlog.base.layout import stem
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.system_text import to_system
from scarlog.lessons.collection import LessonFiles, lesson_id
from scarlog.local.personal import PersonalFolder, personal_folder, personal_folder_in_use
from scarlog.model.lessons import Lesson
from scarlog.model.settings import LessonSettings
from scarlog.store.records.personal_lessons import (
    keep_private,
    load_personal_file,
    personal_path,
    personal_paths,
    read_personal_lessons,
)


class PersonalCollection(LessonFiles):
    """It has the default settings, so that it is judged alike in every repository."""

    def __init__(self, folder: PersonalFolder) -> None:
        super().__init__(personal_paths(folder), read_personal_lessons(folder), LessonSettings())
        self.folder = folder

    def _new_path(self, new: Lesson, day: str, unique: str) -> str:
        # The id has none of the lesson's words, since a repository's hook log shows it.
        return personal_path(self.folder, f"{day}-personal-{unique[:8]}.yaml")

    def _load(self, path: str) -> Decoded | None:
        with naming_file(path):
            return load_personal_file(path) if path in self.paths else None

    def _save(self, path: str, data: bytes) -> None:
        write_private(os.path.realpath(to_system(path)), data)


@contextmanager
def editing_personal_lessons() -> Iterator[PersonalCollection]:
    from filelock import FileLock

    folder = personal_folder()
    if folder is None:
        remedy = "set HOME or XDG_DATA_HOME to an absolute path"
        raise ScarlogError("there is no folder for personal lessons", remedy)
    keep_private(folder)
    make_private_folder(folder.local())
    with FileLock(folder.local("write.lock"), mode=FILE_MODE):
        yield PersonalCollection(folder)


def personal_lesson_paths() -> list[str]:
    folder = personal_folder_in_use()
    return personal_paths(folder) if folder else []


def is_personal(id_or_path: str, project_paths: list[str]) -> bool:
    """An id that both have means the project's lesson, and the other is named by its path."""
    paths = personal_lesson_paths()
    if id_or_path.replace(os.sep, "/") in paths:
        return True
    name = lesson_id(id_or_path)
    return name in map(stem, paths) and name not in map(stem, project_paths)
