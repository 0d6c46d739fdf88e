"""Flags that several commands take."""

from collections.abc import Callable

import click

from scarlog.cli import completion
from scarlog.cli.output import F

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


def defect_option(text: str) -> Callable[[F], F]:
    return click.option(
        "--defect",
        "defects",
        metavar="ID",
        multiple=True,
        shell_complete=completion.defects,
        help=text,
    )
