from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, Finding


@check("lesson-fields", ERROR)
def lesson_fields(run: Run) -> Iterator[Finding]:
    """A missing, misspelt or placeholder field in a lesson, or two lessons with one id.

    Each kind of lesson has the fields that an agent needs to act on it. Without them it is recalled
    and helps nobody.

    Bad:
        ==> lint/scarlog.yaml <==
        version: 1
        ==> rules/lessons/backfill.yaml <==
        kind: error-resolution
        trigger: "KeyError: the order has no customer field"
        root_cause: old orders lack it

    Good:
        ==> lint/scarlog.yaml <==
        version: 1
        ==> rules/lessons/backfill.yaml <==
        kind: error-resolution
        trigger: "KeyError: the order has no customer field"
        root_cause: old orders lack it
        fix: run the backfill first
    """
    yield from run.faults("lesson-fields")
