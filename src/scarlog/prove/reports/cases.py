"""One test's result, as every reader of reports returns it."""

from typing import NamedTuple

from scarlog.base.text import first_line

PASSED = "passed"
FAILED = "failed"
ERRORED = "errored"  # its own body did not get to fail, as when a fixture raises
SKIPPED = "skipped"


class Case(NamedTuple):
    name: str
    status: str
    message: str = ""
    classname: str = ""
    file: str = ""
    suites: tuple[str, ...] = ()  # from the outermost inwards
    trace: str = ""

    @property
    def summary(self) -> str:
        return first_line(self.message.strip())

    @property
    def identity(self) -> tuple[str, ...]:
        """What stays the same from one run to the next."""
        return (*self.suites, self.classname, self.name)
