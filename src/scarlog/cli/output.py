"""Printing, shared by the commands."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from scarlog.core.text import printable

if TYPE_CHECKING:
    from scarlog.app.gates.step import Step
    from scarlog.render.write import Rendered

F = TypeVar("F", bound=Callable[..., Any])


def format_option(*others: str) -> Callable[[F], F]:
    choices = click.Choice(["text", "json", *others])
    return click.option("--format", "output_format", type=choices, default="text", help="How to print the result.")


def paint(text: str, colour: str) -> str:
    """Click drops the colour again where the output is not a terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=True)


def say(text: str = "") -> None:
    click.echo(printable(text))


def say_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def note(text: str) -> None:
    """An aside on standard error, so that standard output stays usable by a script."""
    click.echo(f"{paint('note:', 'yellow')} {printable(text)}", err=True)


def on_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def say_steps(steps: "Iterable[Step]") -> None:
    for step in sorted(steps, key=lambda step: not step.done):
        click.echo(f"{paint('done', 'green') if step.done else paint('note', 'yellow')}  {printable(step.text)}")


def say_rendered(done: "Rendered") -> None:
    for verb, paths in (("wrote", done.written), ("removed", done.removed), ("kept the edited text in", done.backups)):
        for path in paths:
            say(f"{verb} {path}")
