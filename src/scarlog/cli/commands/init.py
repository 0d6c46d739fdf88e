import click

from scarlog.cli.printing import say, say_steps
from scarlog.setup.adoption import init
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("init")
@click.option("--nested", is_flag=True, help="Keep scarlog's folders under .scarlog/.")
@click.option(
    "--source",
    metavar="URL",
    help="Where CI installs scarlog from: a git URL, best with @REVISION.",
)
def command(nested: bool, source: str | None) -> None:
    """Adopt scarlog in this repository.

    Sets up the commit gate, the pull-request gate and `make rules` beside what is there, and
    records the findings that exist today in a baseline. Run it again in each new clone, to install
    the git hooks.

    \b
    scarlog init --source https://example.com/team/scarlog.git@v1
    """
    steps = init(open_repo(), nested, source)
    say_steps(steps)
    if any(step.done for step in steps):
        say("\nReview and commit the changes. After your next fix, run `scarlog new`.")
    else:
        say("Nothing to change.")
