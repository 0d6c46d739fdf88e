"""Backing up a file before lines that a person may have written are removed from it."""

from typing import NamedTuple

from scarlog.base.encoding import Decoded
from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.store.instructions.wording import Piece, pieces
from scarlog.vcs.repo import Repo

_LINES_SHOWN = 20
_LINE_WIDTH = 200


class Backup(NamedTuple):
    path: str  # from the root
    place: str  # of the copy, which is absolute
    lines: tuple[str, ...]  # those that the file has lost, without credentials

    @property
    def text(self) -> str:
        rows = [f"kept the earlier text of {self.path} in {self.place}"]
        if self.lines:
            rows.append("These lines are gone, and may have been written by hand:")
        rows += [f"- {shorten(line, _LINE_WIDTH)}" for line in self.lines[:_LINES_SHOWN]]
        if len(self.lines) > _LINES_SHOWN:
            rows.append(f"and {len(self.lines) - _LINES_SHOWN:,} more")
        return "\n  ".join(rows)


def lines_not_in(text: str, *others: str) -> list[str]:
    """The lines of `text` that are not blank, and that none of the others has."""
    known = {""}
    for other in others:
        known.update(line.strip() for line in other.splitlines())
    return [line for line in text.splitlines() if line.strip() not in known]


def passages_not_in(text: str, *others: str) -> list[str]:
    """Like `lines_not_in` for Markdown, in which a formatter may have wrapped or escaped a line."""
    unknown = lines_not_in(text, *others)
    if not unknown:
        return []
    known: set[str] = set()
    for other in others:
        known.update(map(_words_of, pieces(other)))
    accounted_for: set[str] = set()
    for piece in pieces(text):
        if _words_of(piece) in known:
            accounted_for.update(piece.lines)
    return [line for line in unknown if line not in accounted_for]


def _words_of(piece: Piece) -> str:
    return piece.text.replace("`", "").strip()


def back_up(repo: Repo, path: str, file: Decoded, lost: list[str]) -> Backup:
    place = repo.back_up(path, file.encode(file.text))
    redacted = redact("\n".join(lost))
    return Backup(path, place, tuple(redacted.splitlines()))
