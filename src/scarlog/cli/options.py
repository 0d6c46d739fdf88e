"""Flags that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from scarlog.base.system_text import to_system
from scarlog.cli import completion

F = TypeVar("F", bound=Callable[..., Any])

paths_option = click.option(
    "--paths",
    metavar="GLOB",
    multiple=True,
    shell_complete=completion.files,
    help="The files that a new area applies to. Repeatable.",
)
rule_id_option = click.option(
    "--id", default="", metavar="ID", help="The rule's id. By default it is made from --always."
)


def defect_option(help: str) -> Callable[[F], F]:
    return click.option(
        "--defect",
        "defects",
        metavar="ID",
        multiple=True,
        shell_complete=completion.defects,
        help=help,
    )


def format_option(*others: str) -> Callable[[F], F]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", "json", *others]),
        default="text",
        help="How to print the result.",
    )


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class SystemPath(click.Path):
    """A path that will be opened, and so has to be in the system's spelling."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(to_system(value), param, ctx)
