from typing import Any

import click

from scarlog.app.rule_adding import HasAHome, NewRule, add_rule
from scarlog.cli.output import note, say, say_rendered
from scarlog.core.text import printable
from scarlog.vcs.repo import open_repo

SECTION = "Record"


@click.group("rule")
def command() -> None:
    """Add a rule: never X, always Y, because Z."""


@command.command("add")
@click.argument("area")
@click.option("--never", required=True, help="What must not be done.")
@click.option("--always", required=True, help="What to do instead.")
@click.option("--because", required=True, help="What went wrong, or would.")
@click.option("--defect", "defects", metavar="ID", multiple=True, help="The entry that taught it. Repeatable.")
@click.option("--case", default="", help="What happened, where there is no entry.")
@click.option("--paths", metavar="GLOB", multiple=True, help="The files that a new area applies to. Repeatable.")
@click.option("--id", default="", metavar="ID", help="The rule's id. By default it is made from --always.")
@click.option("--tags", "--tag", metavar="WORD", multiple=True, help="A word that brings the rule up. Repeatable.")
def add(**fields: Any) -> None:
    """Add a rule to rules/AREA.yaml unless it has a home already, and render.

    \b
    scarlog rule add billing --paths 'src/billing/**' \\
      --never 'store money as a float' --always 'store integer cents' \\
      --because 'rounding put 17 of 36 invoices out' --defect 2026-11-02-invoice-total-k3f9
    """
    try:
        added = add_rule(open_repo(), NewRule(**fields))
    except HasAHome as refusal:
        homes = ", ".join(f"{path}:{line}" for path, line in refusal.homes)
        text = f"error: this rule has a home already, at {homes}\n  help: edit it there, or remove it there first"
        click.echo(printable(text), err=True)
        raise SystemExit(1) from None
    say(f"added `{added.id}` to {added.path}:\n  {added.sentence}")
    say_rendered(added.rendered)
    for finding in added.findings:
        note(f"{finding.path}:{finding.line}: {finding.message}; {finding.help}")
