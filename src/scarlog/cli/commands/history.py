import json
from datetime import date

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import listing, plural
from scarlog.bundling.history_bundle import refresh_history_bundle
from scarlog.cli import completion
from scarlog.cli.history_text import history_lines
from scarlog.cli.options import format_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import note, say
from scarlog.cli.progress import Meter
from scarlog.history.index import history_of
from scarlog.history.overview import Overview
from scarlog.history.records import MOST_FIXES, MOST_REPEATS, History, Meaning
from scarlog.history.selection import about, first_day, since_day, with_repeats_anew
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import open_repo

SECTION = "Recall"


@click.command("history")
@click.argument("paths", metavar="[PATH]...", nargs=-1, shell_complete=completion.files)
@click.option("--since", metavar="WHEN", help="A date, or a period such as 90d, 6m or 2y.")
@click.option("--all", "show_all", is_flag=True, help="List everything, and not only the best.")
@click.option(
    "--semantic", is_flag=True, help="Also group by meaning. It needs the extra scarlog[semantic]."
)
@format_option()
def command(
    paths: tuple[str, ...], since: str | None, show_all: bool, semantic: bool, output_format: str
) -> None:
    """Show which bugs git's history keeps fixing. Works before `init`.

    It changes no file of yours, and fetches nothing.

    \b
    scarlog history                          repeats, fixes of fixes and reverted fixes
    scarlog history src/billing --since 1y   in one folder, lately
    """
    project = working_project(open_repo())
    day = first_day(since, date.today()) if since is not None else ""
    wanted = [from_root(project.repo, path) for path in paths]
    whole = history_of(project, Meter())
    refresh_history_bundle(project, whole)
    history = about(project, since_day(whole, day) if day else whole, wanted)
    # One package of a large repository may have repeats that the limits leave out of the whole.
    is_cut_short = len(whole.fixes) > MOST_FIXES or len(whole.repeats) >= MOST_REPEATS
    if day or semantic or (wanted and is_cut_short):
        history = with_repeats_anew(project, history, _meaning(project) if semantic else None)
        history = about(project, history, wanted)
    _refuse_unknown(project, history, wanted)
    overview = Overview(project, history, whole)
    if output_format == "json":
        click.echo(json.dumps(_as_data(overview)))  # an indent would take ten times as long
    else:
        say("\n".join(history_lines(overview, _scope(history, wanted, day), show_all)))
    for gap in history.gaps:
        note(gap)


def _meaning(project: Project) -> Meaning:
    from scarlog.semantic.embedder import Embedder

    return Embedder(project.repo.local("cache")).cosines_among


def _refuse_unknown(project: Project, history: History, paths: list[str]) -> None:
    """A misspelt path would pass for one without fixes."""
    for path in filter(None, paths):
        has_fixes = any(
            f"{file}/".startswith(f"{path}/") for fix in history.fixes for file in fix.files
        )
        if project.moves.has_left(path) and not has_fixes:
            home = project.moves.home_of(path)
            remedy = f"it has moved to {home}" if home else "name a file or a folder"
            raise ScarlogError(f"{path} is not in the repository", remedy)


def _scope(history: History, paths: list[str], day: str) -> str:
    parts = [f"in {listing(paths)}"] if any(paths) else []
    parts += [f"since {day}"] if day else []
    return " ".join(parts) or f"in {plural(history.commits, 'commit')}"


def _as_data(overview: Overview) -> dict[str, object]:
    history = overview.history
    fixes = [
        {
            "commit": fix.commit,
            "date": fix.day,
            "subject": fix.subject,
            "files": fix.files,
            "tests": fix.tests,
            "logged": fix.commit in overview.entries,
        }
        for fix in history.fixes
    ]
    repeats = [
        {**repeat._asdict(), "next": overview.next_step(repeat).command}
        for repeat in history.repeats
    ]
    return {
        "commits": history.commits,
        "fixes": fixes,
        "repeats": repeats,
        "refixes": [{"commit": link.commit, "of": link.of} for link in history.refixes],
        "reverts": [{"commit": link.commit, "of": link.of} for link in history.reverts],
        "missing": history.gaps,
    }
