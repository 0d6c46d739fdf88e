"""The `scarlog` command, and how it finds the others."""

import importlib
import keyword
import os
from types import ModuleType

import click

from scarlog import __version__

_SECTIONS = ("Adopt", "Record", "Check", "Agents", "Recall", "Evidence")


class Commands(click.Group):
    """Each module of `scarlog.cli.commands` has a `command` and its `SECTION`, and is imported only when needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
        return sorted(
            name[:-3].rstrip("_") for name in files if name.endswith(".py") and name[0].isalpha()
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _module(cmd_name).command if cmd_name in self.list_commands(ctx) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from scarlog.base.text import did_you_mean

            ctx.fail(
                f"no command is named `{args[0]}`; {did_you_mean(args[0], names, '`--help` lists them')}"
            )
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        modules = {name: _module(name) for name in self.list_commands(ctx)}
        for title in _SECTIONS:
            rows = [
                (f"{n:<10}", m.command.get_short_help_str(80))
                for n, m in modules.items()
                if title == m.SECTION
            ]
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"scarlog.cli.commands.{name}{'_' * keyword.iskeyword(name)}")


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
