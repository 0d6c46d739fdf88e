import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean
from scarlog.cli.options import format_option
from scarlog.cli.printing import say, say_json
from scarlog.lint.registry import all_checks

SECTION = "Check"


def _complete(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [name for name in all_checks() if name.startswith(start)]


@click.command("explain")
@click.argument("name", metavar="[CHECK]", required=False, shell_complete=_complete)
@format_option()
def command(name: str | None, output_format: str) -> None:
    """Say what a check finds and why, or list the checks.

    \b
    scarlog explain rule-form
    """
    checks = all_checks()
    if name is not None and name not in checks:
        remedy = did_you_mean(name, checks, "`scarlog explain` lists them")
        raise ScarlogError(f"no check is named `{name}`", remedy)
    if output_format == "json":
        chosen = [checks[name]] if name else checks.values()
        rows = [
            {"name": check.name, "severity": check.severity, "manual": check.manual}
            for check in chosen
        ]
        say_json({"checks": rows})
    elif name:
        say(f"{name} ({checks[name].severity})\n\n{checks[name].manual}")
    else:
        say("\n".join(f"{check.name:<20}{check.summary}" for check in checks.values()))
