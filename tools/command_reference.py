"""Print docs/commands.md from the commands' own help. `make docs` runs this.

It does not use click's formatter, whose output differs between releases of click.
"""

import inspect
import textwrap
from collections.abc import Iterator

import click

from scarlog.cli.group import scarlog

INTRODUCTION = """\
<!-- Written by `make docs` from the commands' help. -->
# Commands

`scarlog COMMAND --help` prints the same text, and `scarlog --version` prints the version.
For exit codes and JSON, see [scripts](ci.md#scripts).

| Command | Job |
|---|---|
"""
_VERBATIM = "\b\n"  # click's mark for a paragraph that keeps its layout


def subcommands(group: click.Group, prefix: str = "") -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from subcommands(command, f"{prefix}{name} ")


def value_name(parameter: click.Parameter) -> str:
    if parameter.metavar:
        return parameter.metavar
    if isinstance(parameter.type, click.Choice):
        return "|".join(parameter.type.choices)
    if isinstance(parameter, click.Argument):
        return parameter.name.upper()
    if isinstance(parameter.type, click.IntRange):
        return "N"
    return parameter.type.name.upper()


def argument_usage(argument: click.Argument) -> str:
    usage = value_name(argument)
    if argument.metavar:
        return usage
    if not argument.required:
        usage = f"[{usage}]"
    if argument.nargs != 1:
        usage += "..."
    return usage


def heading(name: str, command: click.Command) -> str:
    words = ["scarlog", name]
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            words.append(argument_usage(parameter))
    if isinstance(command, click.Group):
        words.append("[COMMAND]" if command.invoke_without_command else "COMMAND")
    return f"## {name}\n\n`{' '.join(words)}`"


def paragraphs(command: click.Command) -> Iterator[str]:
    for paragraph in inspect.cleandoc(command.help).split("\n\n"):
        if paragraph.startswith(_VERBATIM):
            lines = textwrap.dedent(paragraph.removeprefix(_VERBATIM))
            yield f"```text\n{lines}\n```"
        else:
            yield paragraph


def option_row(option: click.Option) -> str:
    usage = ", ".join(option.opts)
    if not option.is_flag:
        usage += f" {value_name(option)}"
    meaning = option.help
    if option.required:
        meaning += " Required."
    cells = [cell.replace("|", r"\|") for cell in (f"`{usage}`", meaning)]
    return f"| {' | '.join(cells)} |"


def section(name: str, command: click.Command) -> str:
    parts = [heading(name, command), *paragraphs(command)]
    rows = []
    for parameter in command.params:
        if isinstance(parameter, click.Option) and not parameter.hidden:
            rows.append(option_row(parameter))
    if rows:
        parts.append("\n".join(["| Option | Meaning |", "|---|---|", *rows]))
    return "\n\n".join(parts)


def reference() -> str:
    rows = ""
    sections = ""
    for name, command in subcommands(scarlog):
        if " " not in name:
            rows += f"| [{name}](#{name}) | {command.help.strip().splitlines()[0]} |\n"
        sections += f"\n{section(name, command)}\n"
    return INTRODUCTION + rows + sections


if __name__ == "__main__":
    print(reference(), end="")
