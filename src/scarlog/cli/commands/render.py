import click

from scarlog.cli.options import format_option
from scarlog.cli.printing import note, rendered_as_data, say, say_json, say_rendered
from scarlog.lint.checking import unused_sources
from scarlog.render.rendering import render, staleness
from scarlog.vcs.repo import open_repo

SECTION = "Record"


@click.command("render")
@click.option(
    "--check",
    "check_only",
    is_flag=True,
    help="Write nothing, and exit 1 if a generated file is stale.",
)
@click.option(
    "--force", is_flag=True, help="Overwrite hand edits of generated text, keeping a backup."
)
@format_option()
def command(check_only: bool, force: bool, output_format: str) -> None:
    """Write every generated file from the rules and entries."""
    repo = open_repo()
    if check_only:
        paths, notes = staleness(repo)
        for text in notes:
            note(text)
        _say_stale(paths, output_format)
        return
    done = render(repo, force)
    for finding in unused_sources(repo):
        note(f"{finding.located}; {finding.help}")
    if output_format == "json":
        say_json(rendered_as_data(done))
    elif any(done):
        say_rendered(done)
    else:
        say("Everything is up to date.")


def _say_stale(paths: list[str], output_format: str) -> None:
    if output_format == "json":
        say_json({"stale": paths})
    elif paths:
        say("\n".join(f"stale: {path}" for path in paths))
    else:
        say("Everything is up to date.")
    if paths:
        raise SystemExit(1)
