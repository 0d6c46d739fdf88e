"""One run of `prove`: what it selects, and its results as they come."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.prove.ci_report import look_up_in_reports
from scarlog.prove.proving import prove
from scarlog.prove.results import Result
from scarlog.prove.selection import Selection, named_claims
from scarlog.store.project import working_project
from scarlog.vcs.checkout import with_scratch_objects
from scarlog.vcs.repo import Repo

_REASON_LENGTH = 300


class Session(NamedTuple):
    results: Iterator[Result]
    leaves_out_edits: bool = False


@contextlib.contextmanager
def proof_session(
    repo: Repo, ids: tuple[str, ...], base: str | None, fix: str | None
) -> Iterator[Session]:
    # So that a cancelled CI job still ends the test run and removes its folder.
    earlier_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    try:
        with with_scratch_objects(repo) as scratch_repo:
            selection = Selection(scratch_repo, ids, base, fix)
            yield Session(map(_redacted, prove(selection)), selection.leaves_out_edits)
    finally:
        signal.signal(signal.SIGTERM, earlier_handler)


def results_in_reports(
    repo: Repo, ids: tuple[str, ...], base: str | None, reports: list[str]
) -> list[Result]:
    """Run nothing, and look each pinning test up in CI's JUnit reports."""
    if base is None:
        project = working_project(repo)
        claims = named_claims(project, ids, otherwise=project.entry_ids)
    else:
        claims = Selection(repo, ids, base, None).claims
    return list(map(_redacted, look_up_in_reports(claims, reports)))


def _redacted(result: Result) -> Result:
    reason = shorten(redact(result.reason), _REASON_LENGTH)
    return result._replace(reason=reason, output=redact(result.output))
