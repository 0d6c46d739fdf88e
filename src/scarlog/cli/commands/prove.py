from collections import Counter
from collections.abc import Iterable

import click

from scarlog.cli import completion
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.printing import note, say, say_json, say_labelled
from scarlog.prove.results import Result, exit_code
from scarlog.prove.session import proof_session, results_in_reports
from scarlog.vcs.repo import open_repo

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
    type=SystemPath(exists=True, dir_okay=False),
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

    This runs the project's tests, in a temporary copy. It exits 1 if a test does not pin its bug,
    and 2 if that could not be told.

    \b
    scarlog prove                      the entries not yet committed, or else all
    scarlog prove k3f9                 one entry, by any part of its id
    scarlog prove --base origin/main   the entries of this pull request
    scarlog prove --junit report.xml   did every pinning test run in CI, and pass?
    """
    if fix is not None and (base is not None or reports):
        raise click.UsageError("--fix goes with neither --base nor --junit")
    if reports:
        reported = results_in_reports(open_repo(), ids, base, list(reports))
        results = _say_results(reported, output_format)
    else:
        with proof_session(open_repo(), ids, base, fix) as session:
            if session.leaves_out_edits:
                _note_edits_left_out("commit" if base else "`git add`")
            results = _say_results(session.results, output_format)
    raise SystemExit(exit_code(results))


def _note_edits_left_out(verb: str) -> None:
    note(
        f"your latest edits are left out; {verb} them to have them count. "
        "For a fix that is committed, only those to its entry and its tests can"
    )


def _say_results(pending: Iterable[Result], output_format: str) -> list[Result]:
    """Print the results, and return them.

    As text, each is shown as soon as it is known, since a proof takes a while.
    """
    if output_format == "json":
        results = list(pending)
        say_json({"results": [result._asdict() for result in results]})
        return results
    results = []
    for result in pending:
        results.append(result)
        if result.verdict != "passed":
            _say_result(result)
    counts = Counter(result.verdict for result in results)
    totals = [f"{count:,} {verdict}" for verdict, count in counts.items()]
    say(", ".join(totals) or "There is no entry to prove.")
    return results


def _say_result(result: Result) -> None:
    say_labelled(result.verdict, _COLOURS.get(result.verdict, "red"), result.id)
    for text in filter(None, (result.test, result.reason)):
        say(f"  {text}")
    for line in result.output.splitlines():
        say(f"    | {line}")
    if result.help:
        say(f"  help: {result.help}")
    say()
