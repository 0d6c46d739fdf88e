"""The search index of the personal lessons. It lies beside them, and in no repository."""

from contextlib import suppress

from scarlog.base.errors import ScarlogError
from scarlog.base.private_files import make_private_file
from scarlog.base.stamps import path_stamp
from scarlog.local.database import IN_MEMORY
from scarlog.local.opening import uses_of
from scarlog.local.personal import PersonalFolder
from scarlog.local.uses import Uses
from scarlog.search.index import Index, IndexFailure, is_read_only
from scarlog.search.open_index import INDEX_FILE

_SOURCE = "lessons"  # they are few, so a change to one indexes them all


class PersonalIndex:
    def __init__(self, folder: PersonalFolder) -> None:
        self.root = folder.root
        self.cache = folder.local("cache")
        self.uses = Uses()
        try:
            make_private_file(folder.private(INDEX_FILE))
            self._open(folder, folder.private(INDEX_FILE))
        except (OSError, IndexFailure) as error:
            if isinstance(error, IndexFailure) and not is_read_only(error):
                raise
            self._open(folder, IN_MEMORY)  # an agent's sandbox may not write in the home folder
        self.notes: list[str] = self.index.get("faults", [])
        try:
            self.uses = uses_of(folder)
        except ScarlogError as error:
            self.notes.append(f"personal lessons are ranked without their uses: {error.message}")

    def _open(self, folder: PersonalFolder, path: str) -> None:
        self.index = Index(path)
        stamp = [folder.root, path_stamp(folder.lessons)]
        if self.index.get("files") != stamp:
            _fill(self.index, folder, stamp)


def _fill(index: Index, folder: PersonalFolder, stamp: object) -> None:
    # Imported here, since a search in an index that is up to date reads no record.
    from scarlog.credentials.scan import redact
    from scarlog.model.findings import errors_among
    from scarlog.model.settings import Decay
    from scarlog.search.records import lesson_record
    from scarlog.store.records.personal_lessons import keep_private, read_personal_lessons

    with suppress(OSError):
        keep_private(folder)
    lessons, faults = read_personal_lessons(folder)
    messages = [redact(fault.located) for fault in errors_among(faults)]
    with index.writing():
        index.replace(_SOURCE, 0, map(lesson_record, lessons))
        index.put("decay", Decay()._asdict())
        index.put("shapes", {})
        index.put("faults", [f"a personal lesson has a fault: {text}" for text in messages])
        index.put("files", stamp)
