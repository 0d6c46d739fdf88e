import click

from scarlog.cli.printing import say, say_steps
from scarlog.model.settings import ENFORCE, OBSERVE
from scarlog.setup.adoption import init
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("init")
@click.option("--nested", is_flag=True, help="Keep scarlog's folders under .scarlog/.")
@click.option(
    "--source",
    metavar="URL",
    help="Where CI installs scarlog from: a git URL, best with @REVISION.",
)
@click.option("--observe", is_flag=True, help="Let the gates report, and never refuse.")
def command(nested: bool, source: str | None, observe: bool) -> None:
    """Adopt scarlog in this repository.

    Sets up the commit gate, the pull-request gate, a merge driver for rules and `make rules`
    beside what is there, and records the findings that exist today in a baseline. Run it again in
    each new clone, to install the git hooks and the merge driver.

    \b
    scarlog init --observe
    scarlog init --source https://example.com/team/scarlog.git@v1
    """
    repo = open_repo()
    steps = init(repo, nested, source, observe)
    say_steps(steps)
    if any(step.done for step in steps):
        say("\nReview and commit the changes. After your next fix, run `scarlog new`.")
    else:
        say("Nothing to change.")
    project = working_project(repo)
    if project.settings.gate == OBSERVE:
        say(
            "The gates only report, and never refuse. "
            f"To make them refuse, set `gate: {ENFORCE}` in {project.layout.settings}."
        )
