"""Before text goes that a person may have written: a copy of its file, and the lines to show."""

from typing import NamedTuple

from scarlog.base.encoding import Decoded
from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.vcs.repo import Repo

_LINES_SHOWN = 20
_WIDTH = 200


class Backup(NamedTuple):
    path: str  # from the root
    place: str  # of the copy, which is absolute
    lines: tuple[str, ...]  # those that the file has lost, without credentials

    @property
    def text(self) -> str:
        rows = [f"kept the earlier text of {self.path} in {self.place}"]
        if self.lines:
            rows.append("These lines are gone, and may have been written by hand:")
        rows += [f"- {shorten(line, _WIDTH)}" for line in self.lines[:_LINES_SHOWN]]
        if len(self.lines) > _LINES_SHOWN:
            rows.append(f"and {len(self.lines) - _LINES_SHOWN:,} more")
        return "\n  ".join(rows)


def lines_not_in(text: str, *others: str) -> list[str]:
    """The lines of `text` that say something, and that none of the others has."""
    known = {line.strip() for other in others for line in other.splitlines()}
    return [line for line in text.splitlines() if line.strip() and line.strip() not in known]


def back_up(repo: Repo, path: str, file: Decoded, lost: list[str]) -> Backup:
    place = repo.back_up(path, file.encode(file.text))
    return Backup(path, place, tuple(redact("\n".join(lost)).splitlines()))
