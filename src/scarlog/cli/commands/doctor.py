import os

import click

from scarlog.cli.output import format_option, paint, say, say_json
from scarlog.core.text import plural, printable
from scarlog.vcs.repo import open_repo

SECTION = "Agents"
_COLOURS = {"ok": "green", "error": "red"}


@click.command("doctor")
@format_option()
def command(output_format: str) -> None:
    """Find out why a hook or a gate does not run.

    Run it in the folder where you launch Claude Code. It exits 1 if something there would not run.
    """
    from scarlog.app.hooks.doctor import diagnose

    found = diagnose(open_repo(), os.getcwd())
    errors = sum(item.severity == "error" for item in found)
    if output_format == "json":
        say_json({"checks": [item._asdict() for item in found]})
    else:
        for item in found:
            click.echo(
                f"{paint(f'{item.severity:<7}', _COLOURS.get(item.severity, 'yellow'))} {printable(item.message)}"
            )
            if item.help:
                say(f"        help: {item.help}")
        say(f"\nFound {plural(errors, 'problem')}." if errors else "\nEverything is in place.")
    raise SystemExit(1 if errors else 0)
