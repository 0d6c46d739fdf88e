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
_ROWS_SHOWN = 5
_WEEKS_SHOWN = 12
_ID_WIDTH = 8
_TITLE_WIDTH = 55
_CORRECTION_WIDTH = 88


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

    Nothing leaves this machine. Counts for each week are kept in git's own folder, since Claude
    Code deletes transcripts after 30 days.
    """
    from scarlog.usage.measure import measure

    try:
        repo = open_repo()
    except ScarlogError:
        if transcripts is None and not all_projects:
            raise
        repo = None
    project = working_project(repo) if repo else None
    data = measure(project, transcripts, all_projects, since)
    for text in data["notes"]:
        note(text)
    if output_format == "json":
        say_json(data)
    else:
        say("\n".join(_as_lines(data)))


def _as_lines(data: dict[str, Any]) -> Iterator[str]:
    if data["messages"]:
        yield from _token_tables(data)
        yield from _largest_conversations(data["by_conversation"])
        yield from _context_and_subagents(data)
    else:
        yield _no_messages(data)
    yield from _command_table("Repeated commands", data["repeated_commands"])
    yield from _command_table("Failing commands", data["failing_commands"])
    yield from _corrections(data["corrections"])
    if data["rules"] and data["messages"]:
        yield from _rule_table(data["rules"])
    # A single week would only repeat the totals, unless its transcripts are gone.
    if len(data["weeks"]) > 1 or (data["weeks"] and not data["messages"]):
        yield from _week_table(data["weeks"])
    yield from _findings(data["findings"])


def _period(data: dict[str, Any]) -> str:
    return f" since {data['since']}" if data["since"] else ""


def _no_messages(data: dict[str, Any]) -> str:
    text = f"No messages{_period(data)}."
    if data["since"] and data["transcripts"]:
        text += " Try `--since all`."
    return text


def _token_tables(data: dict[str, Any]) -> Iterator[str]:
    messages = plural(data["messages"], "message")
    conversations = plural(len(data["by_conversation"]), "conversation")
    yield f"{messages} in {conversations}{_period(data)}\n"
    yield "".join(f"{title:>15}" for title in _COLUMNS.values())
    yield _token_row(data["tokens"], "all tokens")
    yield ""
    for row in data["by_day"]:
        yield _token_row(row, row["day"])
    yield ""
    for row in data["by_model"]:
        yield _token_row(row, row["model"])


def _token_row(tokens: dict[str, Any], label: str) -> str:
    counts = "".join(f"{tokens[kind]:>15,}" for kind in _COLUMNS)
    return f"{counts}  {label}"


def _largest_conversations(rows: list[dict[str, Any]]) -> Iterator[str]:
    yield "\nLargest conversations"
    yield f"{'tokens':>15}{'peak context':>15}"
    for row in rows[:_ROWS_SHOWN]:
        title = shorten(row["title"], _TITLE_WIDTH)
        yield f"{row['total']:>15,}{row['peak_context']:>15,}  {row['id'][:_ID_WIDTH]}  {title}"


def _context_and_subagents(data: dict[str, Any]) -> Iterator[str]:
    from scarlog.usage.tally import LARGE_CONTEXT

    share = data["large_context_share"]
    yield f"\nSpent in conversations whose context passed {LARGE_CONTEXT:,} tokens: {share:.0%}"
    subagents = data["subagents"]
    yield (
        f"Subagents: {subagents['started']:,} started, "
        f"{subagents['without_model']:,} with no model in the call, "
        f"{subagents['inherited']:,} of those on their parent's model"
    )
    if data["compactions"]:
        compactions = plural(data["compactions"], "compaction")
        yield f"Not counted: the tokens of {compactions}, which have no message"


def _command_table(title: str, rows: list[dict[str, Any]]) -> Iterator[str]:
    if not rows:
        return
    yield f"\n{title}"
    yield f"{'runs':>8}{'failed':>8}"
    for row in rows[:_ROWS_SHOWN]:
        yield f"{row['runs']:>8,}{row['failures']:>8,}  {shorten(row['command'])}"


def _corrections(corrections: dict[str, Any]) -> Iterator[str]:
    count = corrections["count"]
    interruptions = corrections["interruptions"]
    if not count and not interruptions:
        return
    yield f"\n{plural(count, 'correction')} and {plural(interruptions, 'interruption')}"
    for row in corrections["examples"][:_ROWS_SHOWN]:
        yield f"{row['times']:>8,}  {shorten(row['text'], _CORRECTION_WIDTH)}"


def _rule_table(rules: list[dict[str, Any]]) -> Iterator[str]:
    breached = [rule for rule in rules if rule["broken"] or rule["blocked"]]
    yield f"\nEnforced rules: {len(breached):,} of {len(rules):,} broken or blocked"
    if breached:
        yield f"{'broken':>8}{'blocked':>8}"
    for rule in breached:
        yield f"{rule['broken']:>8,}{rule['blocked']:>8,}  {rule['id']}"


def _week_table(weeks: list[dict[str, Any]]) -> Iterator[str]:
    yield "\nBy week, deleted transcripts included"
    yield f"{'tokens':>15}{'large context':>15}{'corrections':>15}"
    for week in weeks[-_WEEKS_SHOWN:]:
        share = week["large_context"] / (week["total"] or 1)
        yield f"{week['total']:>15,}{share:>15.0%}{week['corrections']:>15,}  {week['week']}"


def _findings(findings: list[dict[str, Any]]) -> Iterator[str]:
    for finding in findings:
        yield f"\nfinding: {finding['message']}"
        if finding["command"]:
            yield f"  {finding['command']}"
        else:
            yield f"  the rule `{finding['id']}` says so already"
