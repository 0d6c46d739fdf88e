import signal
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from scarlog.base.text import shorten
from scarlog.cli import completion
from scarlog.cli.output import format_option, note, say, say_json, say_labelled
from scarlog.credentials.scan import redact
from scarlog.vcs.checkout import with_scratch_objects
from scarlog.vcs.repo import Repo, open_repo

if TYPE_CHECKING:
    from scarlog.prove.results import Result

SECTION = "Evidence"
_COLOURS = {"proven": "green", "passed": "green", "unpinned": "yellow", "inconclusive": "yellow"}


@click.command("prove")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=completion.defects)
@click.option(
    "--base", metavar="REV", help="Take the entries that this branch has added since REV."
)
@click.option(
    "--fix", metavar="REV", help="The commit that fixed the bug, where its entry came later."
)
@click.option(
    "--junit",
    "reports",
    metavar="FILE",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    help="Run nothing: see that each pinning test passed in this JUnit report. Repeatable.",
)
@format_option()
def command(
    ids: tuple[str, ...],
    base: str | None,
    fix: str | None,
    reports: tuple[str, ...],
    output_format: str,
) -> None:
    """Show that an entry's test passes with its fix and fails without it.

    This runs the project's tests, in a temporary copy. It exits 1 if a test does not pin its bug, and 2 if that could
    not be told.

    \b
    scarlog prove                      the entries not yet committed, or else all
    scarlog prove k3f9                 one entry, by any part of its id
    scarlog prove --base origin/main   the entries of this pull request
    scarlog prove --junit report.xml   did every pinning test run in CI, and pass?
    """
    from scarlog.prove.results import exit_code

    if fix is not None and (base is not None or reports):
        raise click.UsageError("--fix goes with neither --base nor --junit")
    signal.signal(
        signal.SIGTERM, lambda *_: sys.exit(143)
    )  # so that the run is ended and its folder removed
    results = []
    with with_scratch_objects(open_repo()) as repo:
        for found in (
            _attendance(repo, ids, base, reports) if reports else _proofs(repo, ids, base, fix)
        ):
            result = found._replace(
                reason=shorten(redact(found.reason), 300), output=redact(found.output)
            )
            results.append(result)
            if output_format == "text" and result.verdict != "passed":
                _show(result)
    if output_format == "json":
        say_json({"results": [result._asdict() for result in results]})
    else:
        counts = Counter(result.verdict for result in results)
        say(
            ", ".join(f"{count:,} {verdict}" for verdict, count in counts.items())
            or "There is no entry to prove."
        )
    raise SystemExit(exit_code(results))


def _proofs(
    repo: Repo, ids: tuple[str, ...], base: str | None, fix: str | None
) -> "Iterator[Result]":
    from scarlog.history.fixes import Selection
    from scarlog.prove.proving import prove

    selection = Selection(repo, ids, base, fix)
    if selection.leaves_out_edits:
        limit = ". For a fix that is committed, only those to its entry and its tests can"
        note(
            f"your latest edits are left out; {'commit' if base else '`git add`'} them to have them count{limit}"
        )
    return prove(selection)


def _attendance(
    repo: Repo, ids: tuple[str, ...], base: str | None, reports: tuple[str, ...]
) -> "Iterator[Result]":
    from scarlog.history.fixes import Selection, claim_of, entry_id
    from scarlog.prove.ci_report import attendance
    from scarlog.store.project import working_project

    project = working_project(repo)
    if base is not None:
        claims = Selection(repo, ids, base, None).claims
    else:
        names = [entry_id(project, typed) for typed in ids] or sorted(project.entry_ids)
        claims = [claim_of(project, name) for name in names]
    yield from attendance(claims, list(reports))
    project.cache.save()


def _show(result: "Result") -> None:
    say_labelled(result.verdict, _COLOURS.get(result.verdict, "red"), result.id)
    lines = [result.test, result.reason, *(f"  | {line}" for line in result.output.splitlines())]
    say("".join(f"  {line}\n" for line in [*lines, result.help and f"help: {result.help}"] if line))
