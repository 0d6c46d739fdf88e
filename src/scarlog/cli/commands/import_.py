import os

import click

from scarlog.base.layout import is_litter
from scarlog.base.text import shorten
from scarlog.cli.output import backups_as_data, format_option, note, say, say_json, say_rendered
from scarlog.cli.paths import read_text
from scarlog.importing.outcome import Source
from scarlog.importing.run import ENDINGS, import_sources
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("import")
@click.argument("path", type=click.Path(exists=True))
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
    repo = open_repo()
    with exclusive(repo):
        project = working_project(repo)
        outcome, done = import_sources(project, _sources(project, path))
    if output_format == "json":
        left = [item._asdict() for item in outcome.left]
        files = {"written": done.written, "removed": done.removed, **backups_as_data(done)}
        say_json(
            {
                "imported": outcome.imported,
                "left": left,
                **files,
                "notes": list(dict.fromkeys(outcome.notes)),
            }
        )
        return
    for item in outcome.left:
        say(
            f"left {item.path}:{item.line}: {item.reason}"
            + f"\n  {shorten(item.text, 110)}" * bool(item.text)
        )
    say("\n".join(f"imported {what}" for what in outcome.imported) or "Nothing to import.")
    say_rendered(
        done._replace(written=[path for path in done.written if path not in outcome.imported])
    )
    for text in dict.fromkeys(outcome.notes):
        note(text)


def _sources(project: Project, typed: str) -> list[Source]:
    places = [typed]
    if os.path.isdir(typed):
        found = [(base, name) for base, _, names in os.walk(typed) for name in names]
        places = sorted(
            os.path.join(base, name)
            for base, name in found
            if name.endswith(ENDINGS) and not is_litter(name)
        )
    sources: dict[str, Source] = {}
    for place in places:
        name = project.repo.inside(place)
        real = project.snapshot.find(name) if name else None
        # In a folder of ours, git-ignored files are passed over.
        if real or place == typed or (not name and os.path.isfile(place)):
            shown = name or place.replace(os.sep, "/")
            sources.setdefault(
                real or place, Source(shown, real, read_text(place), named=place == typed)
            )
    return list(sources.values())
