"""Printing, shared by the commands."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from scarlog.base.text import printable
from scarlog.credentials.scan import redact

if TYPE_CHECKING:
    from scarlog.authoring.rules import Added
    from scarlog.render.write import Rendered
    from scarlog.setup.step import Step

F = TypeVar("F", bound=Callable[..., Any])


def format_option(*others: str) -> Callable[[F], F]:
    choices = click.Choice(["text", "json", *others])
    return click.option(
        "--format", "output_format", type=choices, default="text", help="How to print the result."
    )


def flag_of(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def paint(text: str, colour: str) -> str:
    """Click drops the colour again where the output is not a terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=True)


def say(text: str = "") -> None:
    click.echo(printable(text))


def say_labelled(label: str, colour: str, text: str) -> None:
    click.echo(f"{paint(label, colour)}  {printable(text)}")


def say_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def note(text: str) -> None:
    """An aside on standard error, so that standard output stays usable by a script."""
    click.echo(f"{paint('note:', 'yellow')} {printable(redact(text))}", err=True)


def refuse(text: str) -> NoReturn:
    """The command ran, and its answer is no."""
    click.echo(printable(redact(text)), err=True)
    raise SystemExit(1)


def local_time(seconds: float) -> str:
    from datetime import datetime

    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def on_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def say_steps(steps: "Iterable[Step]") -> None:
    for step in sorted(steps, key=lambda step: not step.done):
        say_labelled("done" if step.done else "note", "green" if step.done else "yellow", step.text)


def say_rendered(done: "Rendered") -> None:
    for verb, paths in (("wrote", done.written), ("removed", done.removed)):
        for path in paths:
            say(f"{verb} {path}")
    for backup in done.backups:
        say(backup.text)


def backups_as_data(done: "Rendered") -> dict[str, object]:
    lost = [
        {"path": backup.path, "backup": backup.place, "lines": backup.lines}
        for backup in done.backups
    ]
    return {"backups": [backup.place for backup in done.backups], "lost": lost}


def say_added(added: "Added") -> None:
    say(f"added `{added.id}` to {added.path}:\n  {added.sentence}")
    say_rendered(added.rendered)
    for text in [
        *(f"{finding.located}; {finding.help}" for finding in added.findings),
        *added.notes,
    ]:
        note(text)


def note_credentials(given: object) -> None:
    """Records are written without them. `given` is text, or a command's parameters."""
    from scarlog.credentials.scan import find_likely_credentials

    values = given.values() if isinstance(given, dict) else [given]
    texts = [
        text for value in values for text in (value if isinstance(value, list | tuple) else [value])
    ]
    for kind in {kind: None for text in texts for *_, kind in find_likely_credentials(str(text))}:
        note(f"a credential ({kind}) was left out of the record; if it is real, revoke it")
