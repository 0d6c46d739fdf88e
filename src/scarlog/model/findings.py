"""The one finding type that readers, checks and formatters share."""

from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, Unreadable

ERROR = "error"
WARNING = "warning"
OFF = "off"

# Baselines and waivers of format version 1 know these checks' findings by another check's name.
_STORED_AS = {"lesson-fields": "defect-fields"}

Span = tuple[int, int]  # the first and the last line
WHOLE_FILE: Span = (1, 2**31)


class Place(NamedTuple):
    """A second location that a finding is about."""

    path: str
    line: int
    note: str = ""
    span: Span | None = None


class Rename(NamedTuple):
    """An edit: on these lines of a file, a path or a test's name gives way to its new one."""

    path: str
    span: Span
    old: str
    new: str
    value: str = ""  # in YAML, the one value that is meant


class Removal(NamedTuple):
    """An edit: these lines of a file go. With `WHOLE_FILE`, so does the file."""

    path: str
    span: Span
    why: str


TextEdit = Rename | Removal


class Finding(NamedTuple):
    """Where something is wrong, what it is, and how to repair it."""

    check: str
    path: str
    line: int
    message: str
    help: str
    severity: str = ERROR
    related: tuple[Place, ...] = ()
    # Identifies it in the baseline, so it has no line numbers. Without one it cannot be baselined.
    key: str = ""
    # For a limit: the amount measured, which a baselined finding may not exceed.
    size: int = 0
    # The lines on which a waiver counts, where that is more than `line`.
    span: Span | None = None
    # The keys that it would have if its places came in another order.
    other_keys: tuple[str, ...] = ()
    # The repair, where it is certain. `check --fix` applies it.
    edits: tuple[TextEdit, ...] = ()
    # From 0 to 1. Of one check's findings, the surest are shown first.
    doubt: float = 0

    @property
    def places(self) -> tuple[Place, ...]:
        return (Place(self.path, self.line, span=self.span), *self.related)

    @property
    def names(self) -> tuple[str, ...]:
        """The checks under which a baseline or a waiver can list it."""
        if self.check in _STORED_AS:
            return (self.check, _STORED_AS[self.check])
        return (self.check,)

    @property
    def located(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"

    def repaired_by(self, advice: str, *edits: TextEdit) -> "Finding":
        return self._replace(edits=edits, help=f"{advice}; `scarlog check --fix` does that")

    def as_error(self) -> ScarlogError:
        """For a command that cannot go on past it."""
        return ScarlogError(self.located, self.help)


def unreadable(path: str, error: Unreadable) -> Finding:
    key = f"{path}: {error.message}"
    return Finding(
        "unreadable", path, error.line, error.message, error.remedy, key=key, span=WHOLE_FILE
    )


def errors_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == ERROR]


def stop_at_error(findings: Iterable[Finding]) -> None:
    """Raise the first error, for a command that cannot go on with a faulty file."""
    errors = errors_among(findings)
    if errors:
        raise errors[0].as_error()


def unreadable_paths(findings: Iterable[Finding]) -> list[str]:
    return sorted({finding.path for finding in findings if finding.check == "unreadable"})
