"""Printing, shared by the commands."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

import click

from scarlog.base.printable import printable
from scarlog.base.text import shorten
from scarlog.credentials.scan import find_likely_credentials, redact

if TYPE_CHECKING:
    from scarlog.authoring.rules import Added
    from scarlog.render.write import Rendered
    from scarlog.setup.step import Step

_SUBJECT_WIDTH = 74


def paint(text: str, colour: str) -> str:
    """Click drops the colour again where the output is not a terminal."""
    if os.environ.get("NO_COLOR"):
        return text
    return click.style(text, fg=colour, bold=True)


def say(text: str = "") -> None:
    click.echo(printable(text))


def say_labelled(label: str, colour: str, text: str) -> None:
    click.echo(f"{paint(label, colour)}  {printable(text)}")


def fix_line(commit: str, day: str, subject: str) -> str:
    return f"{commit[:8]} {day} {shorten(subject, _SUBJECT_WIDTH)}"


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


def say_steps(steps: "list[Step]") -> None:
    for step in steps:
        if step.done:
            say_labelled("done", "green", step.text)
    for step in steps:
        if not step.done:
            say_labelled("note", "yellow", step.text)


def say_rendered(done: "Rendered") -> None:
    for path in done.written:
        say(f"wrote {path}")
    for path in done.removed:
        say(f"removed {path}")
    for backup in done.backups:
        say(backup.text)
    for text in done.notes:
        note(text)


def rendered_as_data(done: "Rendered") -> dict[str, object]:
    return {
        "written": done.written,
        "removed": done.removed,
        "read_only": done.read_only,
        "backups": [backup.place for backup in done.backups],
        "lost": [
            {"path": backup.path, "backup": backup.place, "lines": backup.lines}
            for backup in done.backups
        ],
    }


def say_added(added: "Added") -> None:
    say(f"added `{added.id}` to {added.path}:\n  {added.sentence}")
    if old := added.replaced:
        say(f"in place of {old.where}:\n  {old.passage.text}")
    say_rendered(added.rendered)
    for statement, _ in added.nearest:
        note(f"compare it with {statement.where}: {shorten(statement.text, 100)}")
    for finding in added.findings:
        note(f"{finding.located}; {finding.help}")
    for text in added.notes:
        note(text)


def note_credentials(given: Iterable[object]) -> None:
    """Records are written without them. Each value is a text, or a list of texts."""
    kinds = []
    for value in given:
        texts = value if isinstance(value, list | tuple) else [value]
        for text in texts:
            kinds += [kind for _, _, kind in find_likely_credentials(str(text))]
    for kind in dict.fromkeys(kinds):
        note(f"a credential ({kind}) was left out of the record; if it is real, revoke it")
