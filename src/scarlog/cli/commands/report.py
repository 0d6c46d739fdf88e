from datetime import date

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system
from scarlog.base.text import plural
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.printing import note, say, say_json
from scarlog.cli.progress import Meter
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import open_repo

SECTION = "Evidence"


@click.command("report")
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=SystemPath(dir_okay=False, allow_dash=True),
    help="The HTML file to write, or `-` for standard output.",
)
@click.option(
    "--usage",
    is_flag=True,
    help="Add this repository's usage, from the transcripts on this machine.",
)
@click.option(
    "--transcripts",
    metavar="DIR",
    type=SystemPath(exists=True),
    help="Add usage from those below DIR.",
)
@click.option("--since", metavar="7d|all", help="Add usage for this period. Default: 7d.")
@click.option("--prompts", is_flag=True, help="Add usage, and quote your prompts in it.")
@format_option()
def command(
    out: str,
    usage: bool,
    transcripts: str | None,
    since: str | None,
    prompts: bool,
    output_format: str,
) -> None:
    """Write one HTML page for the weekly review. It opens offline.

    \b
    scarlog report --out review.html
    scarlog report --out review.html --usage
    """
    # Imported here, so that `scarlog --help` does not wait for Jinja and msgspec.
    from scarlog.report.build import report_html
    from scarlog.report.page_file import refuse_foreign_file, save_page
    from scarlog.usage.measure import measure

    project = working_project(open_repo())
    if out != "-":
        refuse_foreign_file(out)
    elif output_format == "json":
        remedy = "name a file with `--out`"
        raise ScarlogError("the page and the JSON cannot share standard output", remedy)
    figures = None
    if usage or prompts or transcripts is not None or since is not None:
        figures = measure(project, transcripts, False, since or "7d", quote_prompts=prompts)

    page, gaps = report_html(project, date.today(), figures, Meter())
    for gap in gaps:
        note(f"left out: {gap}")
    if figures:
        for text in figures["notes"]:
            note(text)
    if out == "-":
        click.echo(page.encode(), nl=False)
        return
    backup = save_page(project.repo, out, page, is_private=prompts)
    _say_saved(project, from_system(out), backup, gaps, output_format)


def _say_saved(
    project: Project, name: str, backup: str | None, gaps: list[str], output_format: str
) -> None:
    if backup:
        note(f"{name} may have been edited by hand, so its earlier text is kept in {backup}")
    entries = len(project.defects)
    rules = len(project.rules)
    if output_format == "json":
        say_json({"path": name, "entries": entries, "rules": rules, "left_out": gaps})
    else:
        say(f"wrote {name}: {plural(entries, 'entry', 'entries')} and {plural(rules, 'rule')}")
