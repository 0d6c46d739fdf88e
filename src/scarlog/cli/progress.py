"""Progress on standard error, for work that turns out to be long."""

import sys
import time

import click

_QUIET_SECONDS = 1
_SECONDS_ON_A_TERMINAL = 0.2
_SECONDS_IN_A_LOG = 5


class Meter:
    """On a terminal it keeps one line up to date. Elsewhere it writes a line every few seconds."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._is_showing = False

    def __call__(self, work: str, done: int, total: int) -> None:
        is_finished = done == total
        if time.monotonic() < self._due and not (self._is_showing and is_finished):
            return
        self._is_showing = not is_finished
        text = f"{work}: {done:,} of {total:,}"
        if sys.stderr.isatty():
            click.echo(f"\r{text}", err=True, nl=is_finished)
            self._due = time.monotonic() + _SECONDS_ON_A_TERMINAL
        else:
            click.echo(text, err=True)
            self._due = time.monotonic() + _SECONDS_IN_A_LOG
