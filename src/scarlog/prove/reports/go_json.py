"""Reading the events of `go test -json`. See `go doc test2json`."""

import json
import re
from collections import defaultdict

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports.cases import ERRORED, FAILED, PASSED, SKIPPED, Case

# A test that starts and never ends was cut off by `os.Exit`, or by a crash somewhere else.
_STATUS_AFTER = {"run": ERRORED, "pass": PASSED, "fail": FAILED, "skip": SKIPPED}
_PROGRESS_LINE = re.compile(r"(?m)^[ \t]*(?:===|---) [A-Z]+.*\n?")


def read_cases(output: str) -> list[Case]:
    statuses = {}
    printed = defaultdict(list)
    for line in output.split("\n"):
        event = _event(line)
        if event is None and line.startswith('{"Time"'):
            raise ScarlogError("an event of `go test -json` is cut off", "run it again")
        if not event or "Test" not in event:
            continue
        key = (event.get("Package", ""), event["Test"])
        printed[key].append(event.get("Output", ""))
        if event["Action"] in _STATUS_AFTER:
            statuses[key] = _STATUS_AFTER[event["Action"]]
    cases = []
    for (package, name), status in statuses.items():
        message = _PROGRESS_LINE.sub("", "".join(printed[package, name]))
        cases.append(Case(name, status, message, classname=package))
    return cases


def as_text(output: str) -> str:
    """What `go test -v` would have printed."""
    parts = []
    for line in output.split("\n"):
        event = _event(line)
        parts.append(f"{line}\n" if event is None else event.get("Output", ""))
    return "".join(parts)


def _event(line: str) -> dict[str, str] | None:
    """None for any other line, such as a compiler's error before Go 1.24."""
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(event, dict):
        return None
    # A program under test may print JSON of its own, with the same keys and other types.
    texts = {key: value for key, value in event.items() if isinstance(value, str)}
    return texts if "Action" in texts else None
