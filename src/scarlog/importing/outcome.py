"""What an import did, and what it left."""

from dataclasses import dataclass, field
from typing import NamedTuple


class InputFile(NamedTuple):
    shown: str  # as the user knows it
    path: str | None  # from the root, if it is a file of this repository
    text: str
    named: bool = True  # False for one that was found in a folder


class Left(NamedTuple):
    path: str
    line: int
    reason: str
    text: str = ""


@dataclass
class Outcome:
    imported: list[str] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
