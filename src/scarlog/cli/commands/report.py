from datetime import date

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.cli.output import format_option, note, say, say_json
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo

SECTION = "Evidence"


@click.command("report")
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True),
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
    type=click.Path(exists=True),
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
    from scarlog.report.build import report_html
    from scarlog.report.page_file import refuse_foreign_file, save_page

    project, spent = working_project(open_repo()), None
    if out != "-":
        refuse_foreign_file(out)
    elif output_format == "json":
        raise ScarlogError(
            "the page and the JSON cannot share standard output", "name a file with `--out`"
        )
    if usage or prompts or transcripts is not None or since is not None:
        from scarlog.usage.measure import measure

        spent = measure(project, transcripts, False, since or "7d", quote_prompts=prompts)
    page, gaps = report_html(project, date.today(), spent)
    project.cache.save()
    for text in [*(f"left out: {gap}" for gap in gaps), *(spent["notes"] if spent else ())]:
        note(text)
    if out == "-":
        click.echo(page.encode(), nl=False)
        return
    if backup := save_page(project.repo, out, page, is_private=prompts):
        note(f"{out} may have been edited by hand, so its earlier text is kept in {backup}")
    entries, rules = len(project.defects), len(project.rules)
    if output_format == "json":
        say_json({"path": out, "entries": entries, "rules": rules, "left_out": gaps})
    else:
        say(f"wrote {out}: {plural(entries, 'entry', 'entries')} and {plural(rules, 'rule')}")
