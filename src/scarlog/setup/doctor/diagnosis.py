"""What `doctor` says of one thing."""

from typing import NamedTuple

OK = "ok"
NOTE = "note"
INSTALL = "run `scarlog hooks install`"


class Diagnosis(NamedTuple):
    check: str
    severity: str  # error, warning, note or ok
    message: str
    help: str = ""
