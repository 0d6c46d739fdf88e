"""Progress on standard error, for work that turns out to be long."""

import sys
import time

import click

_QUIET_SECONDS = 1


class Meter:
    """On a terminal it keeps one line up to date. Elsewhere it writes a line every few seconds."""

    def __init__(self) -> None:
        self._due, self._shown = time.monotonic() + _QUIET_SECONDS, False

    def __call__(self, work: str, done: int, total: int) -> None:
        if time.monotonic() < self._due and not (self._shown and done == total):
            return
        in_place = sys.stderr.isatty()
        self._due, self._shown = time.monotonic() + (0.2 if in_place else 5), done < total
        click.echo(
            "\r" * in_place + f"{work}: {done:,} of {total:,}",
            err=True,
            nl=done == total or not in_place,
        )
