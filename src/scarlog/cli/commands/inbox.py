import textwrap
from typing import Any

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural, shorten
from scarlog.cli.output import format_option, local_time, say, say_json
from scarlog.inbox import review as inbox
from scarlog.local.captures import ACCEPTED, CORRECTION, DISMISSED, WAITING, Capture
from scarlog.model import lessons
from scarlog.vcs.repo import open_repo

SECTION = "Recall"
_MOST_SHOWN = 30


@click.group("inbox", invoke_without_command=True)
@click.option(
    "--all", "every", is_flag=True, help="Also list what was accepted, dismissed or archived."
)
@format_option()
@click.pass_context
def command(context: click.Context, every: bool, output_format: str) -> None:
    """Review the failures, fixes and corrections that the hooks captured.

    They are local and redacted. Nothing reaches a tracked file until it is accepted.
    """
    if context.invoked_subcommand:
        return
    items = inbox.items(open_repo(), every)
    if output_format == "json":
        say_json({"items": [_as_data(item) for item in items]})
    elif items:
        say("\n".join(map(_as_row, items[:_MOST_SHOWN])))
        more = f"{len(items) - _MOST_SHOWN:,} older ones are in `--format json`. " * (
            len(items) > _MOST_SHOWN
        )
        say(f"\n{more}Next: `scarlog inbox show ID`, then `accept` or `dismiss`.")
    else:
        say("The inbox is empty. The hooks fill it: see `scarlog hooks install`.")


def _as_data(item: Capture) -> dict[str, Any]:
    names = (
        "kind",
        "status",
        "command",
        "signature",
        "fix",
        "failures",
        "steps",
        "output",
        "record",
    )
    return {
        "id": item.id,
        "error": item.error,
        "files": item.files.splitlines(),
        "resolved": bool(item.resolved),
        **{name: getattr(item, name) for name in names},
        "time": local_time(item.time),
    }


def _as_row(item: Capture) -> str:
    state = item.kind if item.kind == CORRECTION else "resolved" if item.resolved else "unresolved"
    row = f"{item.id}  {local_time(item.time)[:10]}  {state if item.status == WAITING else item.status:<10}  "
    files = (
        f"\n{'':<12}changed {shorten(', '.join(item.files.splitlines()), 90)}"
        if item.files and item.resolved
        else ""
    )
    return row + shorten(item.error.partition("\n")[0] if item.command else item.error, 90) + files


@command.command("show")
@click.argument("name", metavar="ID")
@format_option()
def show(name: str, output_format: str) -> None:
    """Show one item whole."""
    data = _as_data(inbox.find(open_repo(), name))
    if output_format == "json":
        return say_json(data)
    data |= {
        "files": ", ".join(data["files"]),
        "resolved": "yes" if data["resolved"] else "no" * bool(data["command"]),
    }
    for key, text in [(key, str(value)) for key, value in data.items() if value]:
        say(f"{key}:\n{textwrap.indent(text, '    ')}" if "\n" in text else f"{key}: {text}")
    return None


@command.command("accept", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="ID")
@click.option("--as", "kind", metavar="KIND", help="`defect`, or a kind of lesson.")
@click.argument("options", metavar="[FLAGS]", nargs=-1, type=click.UNPROCESSED)
def accept(name: str, kind: str | None, options: tuple[str, ...]) -> None:
    """Write an item down as a defect entry or a lesson, pre-filled from what was captured.

    An episode becomes an entry and takes the flags of `scarlog new`. A correction becomes a user-correction lesson and
    takes those of `scarlog learn add`. A flag replaces what was captured.

    \b
    scarlog inbox accept c-1f0c22ab --mechanism one-fact-two-places \\
      --blast-radius '17 of 36 invoices' --cause 'the PDF worked out its own total'
    """
    from scarlog.cli.commands import learn, new

    repo = open_repo()
    item = inbox.find(repo, name)
    if item.record:
        raise ScarlogError(f"{name} was accepted already, as {item.record}", "edit that file")
    kind = kind or (lessons.CORRECTION if item.kind == CORRECTION else "defect")
    if kind == "defect":
        target, filled = new.command, inbox.as_entry(item)
    else:
        kind = learn.known_kind(kind)
        if kind == lessons.ERROR_RESOLUTION and item.files and "--force" not in options:
            remedy = (
                "accept it without `--as`; if the cause lay outside the repository, add `--force`"
            )
            raise ScarlogError(
                "this error was fixed in the repository's own files, so it is a defect entry",
                remedy,
            )
        target, filled = learn.add, {"kind": kind, **inbox.as_lesson(item, kind)}
    defaults = {key: value for key, value in filled.items() if value}
    with target.make_context(
        f"scarlog inbox accept {name}", list(options), default_map=defaults
    ) as inner:
        inbox.settle(repo, (name,), ACCEPTED, target.invoke(inner))


@command.command("dismiss")
@click.argument("names", metavar="ID...", nargs=-1, required=True)
def dismiss(names: tuple[str, ...]) -> None:
    """Take items out of the inbox, the search and recall."""
    inbox.settle(open_repo(), names, DISMISSED)
    say(f"dismissed {plural(len(names), 'item')}")


@command.command("summary")
@click.option("--session", metavar="ID", help="This conversation alone.")
@format_option()
def summary(session: str | None, output_format: str) -> None:
    """Show what the latest conversations changed, ran into and were told."""
    found = inbox.summaries(open_repo(), session)
    if output_format == "json":
        rows = [
            {
                **s,
                "time": s["time"] and local_time(s["time"]),
                "items": list(map(_as_data, s["items"])),
            }
            for s in found
        ]
        return say_json({"sessions": rows})
    for one in found:
        say(
            f"conversation {one['session']}"
            + (f", last stopped {local_time(one['time'])}" if one["time"] else "")
        )
        rows_ = {
            "changed": ", ".join(one["files"]),
            "recalled": ", ".join(one["recalled"]),
            "said": one["last_message"],
        }
        for line in [
            *(f"{key}: {text}" for key, text in rows_.items() if text),
            *map(_as_row, one["items"]),
        ]:
            say(textwrap.indent(line, "  "))
    return None if found else say("No conversation has stopped here with the hooks installed.")
