from typing import Any

import click

from scarlog.authoring.rules import (
    CONFLICT,
    DUPLICATE,
    SAME_NEVER,
    SIMILAR,
    NewRule,
    Refused,
    add_rule,
)
from scarlog.cli import completion
from scarlog.cli.options import defect_option, paths_option, rule_id_option
from scarlog.cli.printing import note_credentials, refuse, say_added
from scarlog.vcs.repo import open_repo

SECTION = "Record"
_PROBLEMS = {
    DUPLICATE: "this rule has a home already, at",
    SAME_NEVER: 'this "never" has a home already, at',
    SIMILAR: "this rule has a home already, in other words, at",
    CONFLICT: "this rule contradicts",
}


@click.group("rule")
def command() -> None:
    """Add a rule: never X, always Y, because Z.

    To change or remove one, edit rules/AREA.yaml and run `scarlog render`.
    `scarlog search --kind rule` lists them.
    """


@command.command("add")
@click.argument("area", shell_complete=completion.areas)
@click.option("--never", required=True, help="What must not be done.")
@click.option("--always", required=True, help="What to do instead.")
@click.option("--because", required=True, help="What went wrong, or would.")
@defect_option("The entry that taught it. Repeatable.")
@click.option("--case", default="", help="What happened, where there is no entry.")
@paths_option
@rule_id_option
@click.option(
    "--tags",
    "--tag",
    metavar="WORD",
    multiple=True,
    help="A word that brings the rule up. Repeatable.",
)
@click.option(
    "--distinct",
    metavar="WHY",
    help="Add it although it resembles or contradicts a rule, and record why.",
)
def add(**fields: Any) -> None:
    """Add a rule to rules/AREA.yaml unless it has a home already, and render.

    \b
    scarlog rule add billing --paths 'src/billing/**' \\
      --never 'store money as a float' --always 'store integer cents' \\
      --because 'rounding put 17 of 36 invoices out' --defect 2026-11-02-invoice-total-k3f9
    """
    added = add_rule(open_repo(), NewRule(**fields))
    if isinstance(added, Refused):
        refuse(_refusal(added))
    say_added(added)
    note_credentials(fields.values())


def _refusal(refused: Refused) -> str:
    lines = []
    for check, places in refused.homes.items():
        homes = ", ".join(f"{place.path}:{place.line}" for place in places)
        lines.append(f"error: {_PROBLEMS[check]} {homes}")
    remedy = "  help: edit it there, or remove it there first"
    if DUPLICATE not in refused.homes:
        remedy += "; if they are different rules, add `--distinct 'how they differ'`"
    return "\n".join([*lines, remedy])
