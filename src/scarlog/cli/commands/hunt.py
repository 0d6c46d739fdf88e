import click

from scarlog.base.printable import printable_line
from scarlog.base.text import plural
from scarlog.cli import completion
from scarlog.cli.options import format_option
from scarlog.cli.printing import note, say, say_json
from scarlog.cli.progress import Meter
from scarlog.hunt.run import HuntReport, hunt
from scarlog.hunt.search import Search
from scarlog.vcs.repo import open_repo

SECTION = "Evidence"
_NAMES_SHOWN = 10


@click.command("hunt")
@click.argument("mechanism", required=False, shell_complete=completion.mechanisms)
@format_option()
def command(mechanism: str | None, output_format: str) -> None:
    """Find more places with the shape of a known bug.

    It lists what matches the `hunt` patterns in defects/mechanisms/MECHANISM.yaml and has no entry
    yet. For a mechanism without patterns, or a topic that `scarlog history` shows, it prints a
    brief to hand to an agent.

    \b
    scarlog hunt                       every mechanism that has patterns
    scarlog hunt one-fact-two-places   one mechanism
    """
    report = hunt(open_repo(), mechanism, Meter())
    for path, reason in report.skipped.items():
        note(f"{path} was not searched: {reason}")
    if output_format == "json":
        say_json(_as_data(report))
        return
    for name, search in report.searches.items():
        _say_search(name, search)
    if report.brief:
        say(report.brief)
    elif report.without_patterns:
        _say_without_patterns(report.without_patterns)
    elif not report.searches:
        say("No mechanism is logged yet.")
    if report.repeats:
        say("\nGit's history has these repeats. `scarlog hunt 'TOPIC'` prints a brief for one:")
    for repeat in report.repeats[:_NAMES_SHOWN]:
        say(printable_line(f"  {repeat.topic} ({len(repeat.commits)} fixes in {repeat.files[0]})"))


def _as_data(report: HuntReport) -> dict[str, object]:
    candidates = []
    for search in report.searches.values():
        candidates += [candidate._asdict() for candidate in search.candidates]
    return {
        "candidates": candidates,
        "covered": sum(search.covered for search in report.searches.values()),
        "without_patterns": list(report.without_patterns),
        "brief": report.brief,
        "skipped": list(report.skipped),
        "repeats": [repeat.topic for repeat in report.repeats],
    }


def _say_search(name: str, search: Search) -> None:
    candidates = plural(len(search.candidates), "candidate")
    heading = f"{name}: {candidates} in {plural(search.searched, 'file')} searched"
    if search.covered:
        heading += f", and {search.covered:,} covered already"
    say(heading)
    for candidate in search.candidates:
        say(f"  {candidate.path}:{candidate.line}: {candidate.text}")
    say()


def _say_without_patterns(defect_counts: dict[str, int]) -> None:
    say("These have no patterns. `scarlog hunt MECHANISM` prints a brief for an agent:")
    for name, count in list(defect_counts.items())[:_NAMES_SHOWN]:
        say(f"  {name} ({plural(count, 'defect')})")
    if len(defect_counts) > _NAMES_SHOWN:
        say(f"  and {len(defect_counts) - _NAMES_SHOWN:,} rarer ones")
