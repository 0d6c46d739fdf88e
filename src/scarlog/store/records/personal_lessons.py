"""Reading the personal lessons. `Project` does not, so no check or generated file can see them."""

import os

from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import NewerFormat, Unreadable
from scarlog.base.files import read_limited, write_private
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS, is_litter
from scarlog.base.private_files import close_to_others
from scarlog.base.system_text import from_system, to_system
from scarlog.credentials.scan import mask_certain
from scarlog.local.personal import PersonalFolder
from scarlog.model.findings import Finding, unreadable
from scarlog.model.lessons import Lesson
from scarlog.store.reading import Loaded
from scarlog.store.records.lessons import read_lesson


def keep_private(folder: PersonalFolder) -> None:
    """Close the folder to other users, and to git, since a home folder may be a repository."""
    ignore_file = os.path.join(folder.root, ".gitignore")
    if not os.path.exists(ignore_file):
        write_private(ignore_file, b"# Personal lessons stay out of every repository.\n*\n")
    close_to_others(folder.root)


def personal_path(folder: PersonalFolder, file_name: str) -> str:
    """Absolute, and with `/` as in every record's path."""
    return from_system(os.path.join(folder.lessons, file_name)).replace(os.sep, "/")


def personal_paths(folder: PersonalFolder) -> list[str]:
    if not os.path.isdir(folder.lessons):
        return []
    paths = [personal_path(folder, name) for name in os.listdir(folder.lessons)]
    return sorted(path for path in paths if path.endswith(YAML_ENDINGS) and not is_litter(path))


def load_personal_file(path: str) -> Decoded:
    try:
        return decode(read_limited(to_system(path), RECORD_LIMIT), path)
    except OSError as error:
        message = f"the file cannot be read: {error.strerror}"
        raise Unreadable(message, "repair or remove it") from None


def read_personal_lessons(folder: PersonalFolder) -> Loaded[list[Lesson]]:
    lessons = []
    faults: list[Finding] = []
    for path in personal_paths(folder):
        try:
            lesson = read_lesson(path, mask_certain(load_personal_file(path).plain), faults)
        except Unreadable as error:
            faults.append(unreadable(path, error))
        except NewerFormat as error:  # another repository's scarlog may be newer than this one's
            faults.append(unreadable(path, Unreadable(error.message, error.remedy)))
        else:
            lessons.append(lesson)
    return Loaded(lessons, faults)
