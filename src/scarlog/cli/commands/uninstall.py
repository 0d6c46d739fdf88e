import click

from scarlog.cli.printing import say, say_steps
from scarlog.setup.removal import uninstall
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("uninstall")
@click.option(
    "--purge",
    is_flag=True,
    help="Also take your rules and moved text out of the files that agents load.",
)
def command(purge: bool) -> None:
    """Take scarlog's wiring out again, and leave the records.

    Removes the gates, the merge driver, the hooks and the skills. Your rules and moved text keep
    loading, as plain files. Entries, rules, settings and the baseline stay, so `scarlog init` and
    `scarlog hooks install` bring everything back.
    """
    steps = uninstall(open_repo(), purge)
    say_steps(steps)
    if steps:
        say("\nThe entries, rules and settings are still there.")
    else:
        say("Nothing to remove.")
    if any(step.failed for step in steps):
        raise SystemExit(2)
