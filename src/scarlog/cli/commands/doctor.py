import os

import click

from scarlog.base.text import plural
from scarlog.cli.options import format_option
from scarlog.cli.printing import say, say_json, say_labelled
from scarlog.vcs.repo import open_repo

SECTION = "Agents"
_COLOURS = {"ok": "green", "error": "red"}


@click.command("doctor")
@format_option()
def command(output_format: str) -> None:
    """Find out why a hook or a gate does not run.

    Run it in the folder where you launch Claude Code. It exits 1 if something there would not run.
    """
    from scarlog.setup.doctor.run import diagnose

    found = diagnose(open_repo(), os.getcwd())
    errors = sum(item.severity == "error" for item in found)
    if output_format == "json":
        say_json({"checks": [item._asdict() for item in found]})
    else:
        for item in found:
            say_labelled(f"{item.severity:<7}", _COLOURS.get(item.severity, "yellow"), item.message)
            if item.help:
                say(f"         help: {item.help}")
        say(f"\nFound {plural(errors, 'problem')}." if errors else "\nFound no problem.")
    raise SystemExit(1 if errors else 0)
