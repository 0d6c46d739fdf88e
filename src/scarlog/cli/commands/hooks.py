import contextlib
import json
from typing import TYPE_CHECKING

import click

from scarlog.cli.output import format_option, local_time, say, say_json, say_steps
from scarlog.vcs.repo import open_repo

if TYPE_CHECKING:
    from scarlog.inbox.hook_log import Record

SECTION = "Agents"


@click.group("hooks")
def command() -> None:
    """Wire the rules and guards into Claude Code, and see what they did."""


@command.command("install")
@click.option("--local", is_flag=True, help="For you alone, in .claude/settings.local.json.")
def install(local: bool) -> None:
    """Add the hooks to .claude/settings.json, beside what is there.

    Local hooks also run when Claude Code is launched in a sub-folder. Having both runs each hook once.
    """
    from scarlog.setup import agent_hooks as installing

    steps = installing.install(open_repo(), local)
    say_steps(steps)
    first = (
        "Commit the hooks folder, so that worktrees have it." if local else "Commit these files."
    )
    then = "Start a new Claude Code conversation; `scarlog doctor` checks the set-up."
    say(f"\n{first} {then}" if any(step.done for step in steps) else "Nothing to change.")


@command.command("uninstall")
@click.option("--local", is_flag=True, help="Only those in .claude/settings.local.json.")
def uninstall(local: bool) -> None:
    """Take the hooks out of Claude Code's settings. The policy stays."""
    from scarlog.setup import agent_hooks as installing

    steps = installing.uninstall(open_repo(), local)
    say_steps(steps)
    if not steps:
        say("Nothing to remove.")
    raise SystemExit(2 if any(step.failed for step in steps) else 0)


@command.command("log")
@click.option(
    "--follow", "-f", is_flag=True, help="Keep printing new lines; as JSON, one object a line."
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    help="How many of the latest; 0 for all. [default: 200; as JSON, all]",
)
@click.option(
    "--all", "routine", is_flag=True, help="Also list the calls that no guard objected to."
)
@format_option()
def log(follow: bool, limit: int | None, routine: bool, output_format: str) -> None:
    """Show what the hooks blocked, redacted and injected, in every worktree of this clone."""
    from scarlog.inbox import hook_log as activity

    repo = open_repo()
    if limit is None:
        limit = 0 if output_format == "json" and not follow else 200
    if follow:
        with contextlib.suppress(KeyboardInterrupt):
            for record in activity.follow(repo, limit, routine):
                say(json.dumps(_as_data(record)) if output_format == "json" else _as_text(record))
        return
    records = activity.records(repo, limit, routine)
    if output_format == "json":
        say_json({"records": [_as_data(record) for record in records]})
    else:
        say(
            "\n".join(map(_as_text, records))
            or "The hooks have not stepped in yet. `--all` lists every call."
        )


def _as_data(record: "Record") -> dict[str, object]:
    moment = local_time(record.time)
    return {
        name: moment if name == "time" else value
        for name, value in record._asdict().items()
        if name != "id"
    }


def _as_text(record: "Record") -> str:
    what = ": ".join(filter(None, (record.subject, record.detail)))
    moment = local_time(record.time)[:19].replace("T", " ")
    return f"{moment}  {record.session[:8]:<8}  {record.action:<8}  {record.guard:<7}  {what}"
