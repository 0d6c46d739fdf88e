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

    Run it in the folder where you launch your agent. It exits 1 if something there would not run.
    """
    from scarlog.setup.doctor.run import diagnose

    diagnoses = diagnose(open_repo(), os.getcwd())
    errors = [diagnosis for diagnosis in diagnoses if diagnosis.severity == "error"]
    if output_format == "json":
        say_json({"checks": [diagnosis._asdict() for diagnosis in diagnoses]})
    else:
        for diagnosis in diagnoses:
            colour = _COLOURS.get(diagnosis.severity, "yellow")
            say_labelled(f"{diagnosis.severity:<7}", colour, diagnosis.message)
            if diagnosis.help:
                say(f"         help: {diagnosis.help}")
        problems = plural(len(errors), "problem") if errors else "no problem"
        say(f"\nFound {problems}.")
    if errors:
        raise SystemExit(1)
