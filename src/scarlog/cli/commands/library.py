import click

from scarlog.authoring.library_sync import sync
from scarlog.base.text import listing
from scarlog.cli.printing import note, say, say_rendered
from scarlog.render.rendering import render
from scarlog.vcs.repo import open_repo

SECTION = "Record"


@click.group("library")
def command() -> None:
    """Share project-neutral rules between repositories."""


@command.command("sync")
@click.option("--force", is_flag=True, help="Overwrite edits of the pinned copy, keeping a backup.")
def sync_command(force: bool) -> None:
    """Copy the library that the settings name into rules/library/, and render.

    \b
    library:
      source: ../team-lessons      # a folder or a git URL
      rev: v3
      topics: {git: [], python: ["**/*.py"]}
    """
    repo = open_repo()
    done = sync(repo, force)
    say_rendered(done.changes)
    at_commit = f" at {done.commit[:12]}" if done.commit else ""
    say(f"pinned {listing(done.topics)}{at_commit}")
    if others := [name for name, chosen in done.topics.items() if not chosen]:
        note(
            f"not loaded: {listing(others)}. "
            "Choose a topic under `library.topics`, or one rule with `- use: ID`"
        )
    say_rendered(render(repo))
