"""What an import did, and what it left."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scarlog.importing.input_files import InputFile


class LeftOut(NamedTuple):
    """Something that could not be imported."""

    path: str
    line: int
    reason: str
    text: str


@dataclass
class ImportOutcome:
    imported: list[str] = field(default_factory=list)
    left: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def leave_out(self, source: InputFile, line: int, reason: str, text: str = "") -> None:
        self.left.append(LeftOut(source.shown, line, reason, text))
