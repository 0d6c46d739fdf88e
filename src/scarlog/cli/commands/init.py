from collections.abc import Iterator

import click

from scarlog.base.errors import ScarlogError
from scarlog.bundling.history_bundle import refresh_history_bundle
from scarlog.cli.history_text import repeat_heading
from scarlog.cli.printing import note, say, say_steps
from scarlog.cli.progress import Meter
from scarlog.history.index import history_of
from scarlog.history.overview import Overview
from scarlog.history.records import History
from scarlog.model.settings import ENFORCE, OBSERVE
from scarlog.setup.adoption import init
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"
_REPEATS_SHOWN = 3


@click.command("init")
@click.option("--nested", is_flag=True, help="Keep scarlog's folders under .scarlog/.")
@click.option(
    "--source",
    metavar="URL",
    help="Where CI installs scarlog from: a git URL, best with @REVISION.",
)
@click.option("--observe", is_flag=True, help="Let the gates report, and never refuse.")
@click.option(
    "--hooks", is_flag=True, help="Also wire each agent that the repository shows signs of."
)
def command(nested: bool, source: str | None, observe: bool, hooks: bool) -> None:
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
    if hooks:
        from scarlog.setup.agent_hooks import install
        from scarlog.setup.agent_signs import agents_in_use

        hook_steps = install(repo, agents_in_use(working_project(repo)))
        say_steps(hook_steps)
        steps += hook_steps
    if any(step.done for step in steps):
        say("\nReview and commit the changes.")
    else:
        say("Nothing to change.")
    project = working_project(repo)
    if project.settings.gate == OBSERVE:
        say(
            "The gates only report, and never refuse. "
            f"To make them refuse, set `gate: {ENFORCE}` in {project.layout.settings}."
        )
    if any(step.done for step in steps):
        say("\n".join(_first_findings(project)))


def _first_findings(project: Project) -> Iterator[str]:
    """The top repeats, and one next step."""
    try:
        overview = Overview(project, history_of(project, Meter()))
    except ScarlogError as error:  # the adoption has succeeded
        note(f"the history was not read: {error}")
        overview = Overview(project, History())
    else:
        refresh_history_bundle(project, overview.history)
    repeats = overview.history.repeats[:_REPEATS_SHOWN]
    if repeats:
        yield "\nThis repository keeps fixing (`scarlog history` has more):"
        yield from (f"  {repeat_heading(overview, repeat)}" for repeat in repeats)
    step = next((step for step in map(overview.next_step, repeats) if step.command), None)
    yield (
        f"Next, {step.text}: {step.command}" if step else "After your next fix, run `scarlog new`."
    )
