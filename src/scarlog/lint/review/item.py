"""One line of the reviewer's list."""

from typing import NamedTuple

REMOVED = "removed"
REWORDED = "reworded"
WEAKENED = "weakened"
EXCUSED = "excused"


class ReviewItem(NamedTuple):
    change: str
    kind: str  # setting, gate, rule, entry, commit or waiver
    subject: str
    detail: str

    @property
    def label(self) -> str:
        return f"{self.kind} {self.subject[:8] if self.kind == 'commit' else self.subject}"
