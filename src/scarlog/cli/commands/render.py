import click

from scarlog.cli.output import backups_as_data, format_option, note, say, say_json, say_rendered
from scarlog.render.rendering import not_rendered, render, stale_paths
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
    if check_only:
        stale = stale_paths(open_repo())
        if output_format == "json":
            say_json({"stale": stale})
        else:
            say("\n".join(f"stale: {path}" for path in stale) or "Everything is up to date.")
        raise SystemExit(1 if stale else 0)
    repo = open_repo()
    done = render(repo, force)
    for finding in not_rendered(repo):
        note(f"{finding.located}; {finding.help}")
    if output_format == "json":
        say_json({"written": done.written, "removed": done.removed, **backups_as_data(done)})
    elif any(done):
        say_rendered(done)
    else:
        say("Everything is up to date.")
