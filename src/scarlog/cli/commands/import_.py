import click

from scarlog.base.text import shorten
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.printing import note, rendered_as_data, say, say_json, say_rendered
from scarlog.importing.run import import_path
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"
_TEXT_WIDTH = 110


@click.command("import")
@click.argument("path", type=SystemPath(exists=True))
@format_option()
def command(path: str, output_format: str) -> None:
    """Bring in rules and entries from a file or folder in another format.

    What cannot be imported is listed with what it lacks. Nothing is made up.

    \b
    scarlog import .cursor/rules   Cursor rules become areas
    scarlog import DEFECTS.md      a Markdown log of seven-line entries
    scarlog import CLAUDE.md       bullets that have the form move into YAML
    scarlog import patterns.yaml   pattern files become lessons
    scarlog import context.toml    tables with tags and content become hook triggers
    """
    outcome, done = import_path(open_repo(), path)
    notes = list(dict.fromkeys(outcome.notes))
    if output_format == "json":
        left = [item._asdict() for item in outcome.left]
        say_json(
            {"imported": outcome.imported, "left": left, **rendered_as_data(done), "notes": notes}
        )
        return
    for item in outcome.left:
        say(f"left {item.path}:{item.line}: {item.reason}")
        if item.text:
            say(f"  {shorten(item.text, _TEXT_WIDTH)}")
    for what in outcome.imported:
        say(f"imported {what}")
    if not outcome.imported:
        say("Nothing to import.")
    not_said_yet = [path for path in done.written if path not in outcome.imported]
    say_rendered(done._replace(written=not_said_yet))
    for text in notes:
        note(text)
