import contextlib
import json

import click

from scarlog.base.text import plural, shorten
from scarlog.cli.options import format_option
from scarlog.cli.printing import local_time, say, say_json, say_steps
from scarlog.inbox.hook_log import follow_log, log_lines
from scarlog.local.log import LogLine
from scarlog.vcs.repo import open_repo

SECTION = "Agents"
_DEFAULT_LIMIT = 200
_SESSION_WIDTH = 8
_WHY_WIDTH = 200


@click.group("hooks")
def command() -> None:
    """Wire the rules and guards into Claude Code, and see what they did."""


@command.command("install")
@click.option("--local", is_flag=True, help="For you alone, in .claude/settings.local.json.")
def install(local: bool) -> None:
    """Add the hooks to .claude/settings.json, beside what is there.

    Local hooks also run when Claude Code is launched in a sub-folder. Having both runs each hook
    once.
    """
    from scarlog.setup import agent_hooks

    steps = agent_hooks.install(open_repo(), local)
    say_steps(steps)
    if not any(step.done for step in steps):
        say("Nothing to change.")
        return
    if local:
        commit = "Commit the hooks folder, so that worktrees have it."
    else:
        commit = "Commit these files."
    say(f"\n{commit} Start a new Claude Code conversation; `scarlog doctor` checks the set-up.")


@command.command("uninstall")
@click.option("--local", is_flag=True, help="Only those in .claude/settings.local.json.")
def uninstall(local: bool) -> None:
    """Take the hooks out of Claude Code's settings. The policy stays."""
    from scarlog.setup import agent_hooks

    steps = agent_hooks.uninstall(open_repo(), local)
    say_steps(steps)
    if not steps:
        say("Nothing to remove.")
    if any(step.failed for step in steps):
        raise SystemExit(2)


@command.command("log")
@click.option(
    "--follow", "-f", is_flag=True, help="Keep printing new lines; as JSON, one object a line."
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    help=f"How many of the latest; 0 for all. [default: {_DEFAULT_LIMIT}; as JSON, all]",
)
@click.option(
    "--all", "routine", is_flag=True, help="Also list the calls that no guard objected to."
)
@format_option()
def log(follow: bool, limit: int | None, routine: bool, output_format: str) -> None:
    """Show what the hooks blocked, redacted and injected, why, and at what cost in tokens.

    It covers every worktree of this clone. Tokens are estimated from the length of the text.
    """
    repo = open_repo()
    as_json = output_format == "json"
    if limit is None:
        limit = 0 if as_json and not follow else _DEFAULT_LIMIT
    if follow:
        with contextlib.suppress(KeyboardInterrupt):
            for line in follow_log(repo, limit, routine):
                say(json.dumps(_as_data(line)) if as_json else _as_text(line))
        return
    lines = log_lines(repo, limit, routine)
    if as_json:
        say_json({"records": list(map(_as_data, lines))})
    elif lines:
        say("\n".join(map(_as_text, lines)))
        if tokens := sum(line.tokens or 0 for line in lines):
            say(f"\nThese added about {plural(tokens, 'token')} to the agents' context.")
    else:
        say("The hooks have not stepped in yet. `--all` lists every call.")


def _as_data(line: LogLine) -> dict[str, object]:
    data = {**vars(line), "time": local_time(line.time)}
    del data["id"]
    if line.tokens is None:  # it was stored without them
        del data["why"], data["tokens"]
    return data


def _as_text(line: LogLine) -> str:
    what = ": ".join(filter(None, (line.subject, line.detail)))
    time = local_time(line.time)[: len("2026-11-02T10:00:00")].replace("T", " ")
    session = line.session[:_SESSION_WIDTH].ljust(_SESSION_WIDTH)
    parts = [f"{time}  {session}  {line.action:<8}  {line.guard:<7}  {what}"]
    if line.tokens:
        parts.append(f"[~{plural(line.tokens, 'token')}]")
    if line.why:
        parts.append(f"why: {shorten(line.why, _WHY_WIDTH)}")
    return "  ".join(parts)
