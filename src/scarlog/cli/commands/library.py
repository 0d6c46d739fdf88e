import click

from scarlog.authoring.library_sync import sync
from scarlog.base.text import listing
from scarlog.cli.printing import note, say, say_rendered
from scarlog.render.rendering import render
from scarlog.vcs.repo import open_repo

SECTION = "Record"
_SHORT_COMMIT_LENGTH = 12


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
    at_commit = f" at {done.commit[:_SHORT_COMMIT_LENGTH]}" if done.commit else ""
    say(f"pinned {listing(done.topics)}{at_commit}")
    not_chosen = [name for name, is_chosen in done.topics.items() if not is_chosen]
    if not_chosen:
        note(
            f"not loaded: {listing(not_chosen)}. "
            "Choose a topic under `library.topics`, or one rule with `- use: ID`"
        )
    say_rendered(render(repo))
