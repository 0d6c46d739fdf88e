from collections.abc import Iterator
from typing import Any

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural, shorten
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.printing import note, say, say_json
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo

SECTION = "Evidence"
_COLUMNS = {
    "input": "input",
    "output": "output",
    "cache_creation": "cache write",
    "cache_read": "cache read",
}
_SHOWN, _WEEKS_SHOWN = 5, 12


@click.command("usage")
@click.option(
    "--transcripts",
    metavar="DIR",
    type=SystemPath(exists=True),
    help="Read all the transcripts below DIR.",
)
@click.option(
    "--all-projects",
    is_flag=True,
    help="Read every project's transcripts, not only this repository's.",
)
@click.option(
    "--since",
    metavar="7d|all",
    default="7d",
    help="Days (7d), weeks (4w), a date, or all. Default: 7d.",
)
@format_option()
def command(transcripts: str | None, all_projects: bool, since: str, output_format: str) -> None:
    """Show where agents' effort went, from Claude Code's transcripts.

    Nothing leaves this machine. Counts for each week are kept in git's own folder, since Claude Code deletes
    transcripts after 30 days.
    """
    from scarlog.usage.measure import measure

    try:
        repo = open_repo()
    except ScarlogError:
        if transcripts is None and not all_projects:
            raise
        repo = None
    data = measure(working_project(repo) if repo else None, transcripts, all_projects, since)
    for text in data["notes"]:
        note(text)
    if output_format == "json":
        say_json(data)
    else:
        say("\n".join([*_tokens(data), *_habits(data), *_history(data), *_findings(data)]))


def _tokens(data: dict[str, Any]) -> Iterator[str]:
    period = f" since {data['since']}" if data["since"] else ""
    if not data["messages"]:
        yield f"No messages{period}." + (
            " Try `--since all`." if period and data["transcripts"] else ""
        )
        return
    conversations = data["by_conversation"]
    yield f"{plural(data['messages'], 'message')} in {plural(len(conversations), 'conversation')}{period}\n"
    yield "".join(f"{title:>15}" for title in _COLUMNS.values())
    yield _row(data["tokens"], "all tokens")
    for rows, name in ((data["by_day"], "day"), (data["by_model"], "model")):
        yield ""
        yield from (_row(row, row[name]) for row in rows)
    yield f"\nLargest conversations\n{'tokens':>15}{'peak context':>15}"
    for row in conversations[:_SHOWN]:
        yield f"{row['total']:>15,}{row['peak_context']:>15,}  {row['id'][:8]}  {shorten(row['title'], 55)}"
    agents = data["subagents"]
    yield f"\nSpent in conversations whose context passed 300,000 tokens: {data['large_context_share']:.0%}"
    yield (
        f"Subagents: {agents['started']:,} started, {agents['without_model']:,} with no model in the call, "
        f"{agents['inherited']:,} of those on their parent's model"
    )
    if data["compactions"]:
        yield f"Not counted: the tokens of {plural(data['compactions'], 'compaction')}, which have no message"


def _row(tokens: dict[str, Any], label: str) -> str:
    return "".join(f"{tokens[kind]:>15,}" for kind in _COLUMNS) + f"  {label}"


def _habits(data: dict[str, Any]) -> Iterator[str]:
    for title, key in (
        ("Repeated commands", "repeated_commands"),
        ("Failing commands", "failing_commands"),
    ):
        if data[key]:
            yield f"\n{title}\n{'runs':>8}{'failed':>8}"
            yield from (
                f"{r['runs']:>8,}{r['failures']:>8,}  {shorten(r['command'])}"
                for r in data[key][:_SHOWN]
            )
    told = data["corrections"]
    if told["count"] or told["interruptions"]:
        yield f"\n{plural(told['count'], 'correction')} and {plural(told['interruptions'], 'interruption')}"
        yield from (
            f"{row['times']:>8,}  {shorten(row['text'], 88)}" for row in told["examples"][:_SHOWN]
        )
    if data["rules"] and data["messages"]:
        hit = [row for row in data["rules"] if row["broken"] or row["blocked"]]
        yield f"\nEnforced rules: {len(hit):,} of {len(data['rules']):,} broken or blocked"
        yield from [f"{'broken':>8}{'blocked':>8}"] * bool(hit)
        yield from (f"{row['broken']:>8,}{row['blocked']:>8,}  {row['id']}" for row in hit)


def _history(data: dict[str, Any]) -> Iterator[str]:
    if len(data["weeks"]) > 1 or (data["weeks"] and not data["messages"]):
        yield f"\nBy week, deleted transcripts included\n{'tokens':>15}{'large context':>15}{'corrections':>15}"
        for week in data["weeks"][-_WEEKS_SHOWN:]:
            share = week["large_context"] / (week["total"] or 1)
            yield f"{week['total']:>15,}{share:>15.0%}{week['corrections']:>15,}  {week['week']}"


def _findings(data: dict[str, Any]) -> Iterator[str]:
    for finding in data["findings"]:
        yield f"\nfinding: {finding['message']}"
        yield f"  {finding['command'] or 'the rule `' + finding['id'] + '` says so already'}"
