"""Reading Jest's JSON report. Vitest writes the same format."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scarlog.base.errors import ScarlogError
from scarlog.base.text import one_line
from scarlog.matching.error_signature import COLOUR
from scarlog.prove.reports.cases import FAILED, PASSED, SKIPPED, Case

_STATUSES = {"passed": PASSED, "failed": FAILED}  # the rest are kinds of skipping


def read_cases(place: str, root: str) -> list[Case]:
    """Each case's file is a path from `root`. A file that does not load has no case."""
    try:
        cases: list[Case] = []
        for file_result in json.loads(Path(place).read_bytes())["testResults"]:
            cases += _cases_of_file(file_result, root)
        return cases
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        problem = f"{place} cannot be read as a JSON report: {error}"
        raise ScarlogError(problem, "see that the runner works on its own") from None


def _cases_of_file(file_result: dict[str, Any], root: str) -> Iterator[Case]:
    file = Path(os.path.relpath(file_result["name"], root)).as_posix()
    for test in file_result["assertionResults"]:
        yield Case(
            name=one_line(test["title"]),
            status=_STATUSES.get(test["status"], SKIPPED),
            message=COLOUR.sub("", "\n".join(test.get("failureMessages") or [])),
            file=file,
            suites=tuple(one_line(title) for title in test["ancestorTitles"] if title),
        )
