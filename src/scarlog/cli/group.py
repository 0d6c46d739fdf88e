"""The `scarlog` command, and how it finds the others."""

import importlib
import keyword
import os
from types import ModuleType

import click

from scarlog import __version__
from scarlog.base.text import did_you_mean

_SECTIONS = ("Adopt", "Record", "Check", "Agents", "Recall", "Evidence")
_SUMMARY_WIDTH = 80
_PLUMBING = ("premerge",)  # git runs these, so no help or completion lists them


class Commands(click.Group):
    """Each module of `cli/commands/` has a `command` and a `SECTION`, and is imported on demand."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = []
        for file in os.listdir(os.path.join(os.path.dirname(__file__), "commands")):
            if file.endswith(".py") and file[0].isalpha():
                names.append(file.removesuffix(".py").rstrip("_"))
        return sorted(name for name in names if name not in _PLUMBING)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (*self.list_commands(ctx), *_PLUMBING):
            return None
        command: click.Command = _module(cmd_name).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        typed = args[0]
        is_known = typed in (*names, *_PLUMBING)
        if not is_known and not typed.startswith("-") and not ctx.resilient_parsing:
            remedy = did_you_mean(typed, names, "`--help` lists them")
            ctx.fail(f"no command is named `{typed}`; {remedy}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {title: [] for title in _SECTIONS}
        for name in self.list_commands(ctx):
            module = _module(name)
            summary = module.command.get_short_help_str(_SUMMARY_WIDTH)
            rows[module.SECTION].append((f"{name:<10}", summary))
        for title in _SECTIONS:
            with formatter.section(title):
                formatter.write_dl(rows[title])


def _module(name: str) -> ModuleType:
    if keyword.iskeyword(name):
        name += "_"
    return importlib.import_module(f"scarlog.cli.commands.{name}")


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="scarlog")
def scarlog() -> None:
    """Turn each bug into a rule that the next coding agent loads.

    \b
    scarlog check    see what is wrong in any repository; it changes nothing
    scarlog init     adopt scarlog here
    scarlog new      log the bug that you have just fixed

    Exit codes: 0 for clean or warnings only, 1 for errors found, 2 for could not run.
    """
