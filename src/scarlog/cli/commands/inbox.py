import textwrap
from typing import Any

import click

from scarlog.base.read_only import ReadOnly
from scarlog.base.text import first_line, plural, shorten
from scarlog.cli.options import format_option
from scarlog.cli.printing import local_time, note, say, say_json
from scarlog.inbox.drafting import DEFECT, draft_from
from scarlog.inbox.review import (
    ConversationSummary,
    conversations,
    find_capture,
    list_captures,
    set_capture_status,
)
from scarlog.local.captures import ACCEPTED, DISMISSED, USER_CORRECTION, WAITING, Capture
from scarlog.vcs.repo import open_repo

SECTION = "Recall"
_MOST_SHOWN = 30
_TEXT_WIDTH = 90


@click.group("inbox", invoke_without_command=True)
@click.option(
    "--all",
    "with_settled",
    is_flag=True,
    help="Also list what was accepted, dismissed or archived.",
)
@format_option()
@click.pass_context
def command(context: click.Context, with_settled: bool, output_format: str) -> None:
    """Review the failures, fixes and corrections that the hooks captured.

    They are local and redacted. Nothing reaches a tracked file until it is accepted.
    """
    if context.invoked_subcommand:
        return
    captures = list_captures(open_repo(), with_settled)
    if output_format == "json":
        say_json({"items": list(map(_as_data, captures))})
        return
    if not captures:
        say("The inbox is empty. The hooks fill it: see `scarlog hooks install`.")
        return
    for capture in captures[:_MOST_SHOWN]:
        say(_as_row(capture))
    closing = "Next: `scarlog inbox show ID`, then `accept` or `dismiss`."
    if len(captures) > _MOST_SHOWN:
        closing = f"{len(captures) - _MOST_SHOWN:,} older ones are in `--format json`. {closing}"
    say(f"\n{closing}")


def _as_data(capture: Capture) -> dict[str, Any]:
    return {
        "id": capture.id,
        "error": capture.error,
        "files": capture.files.splitlines(),
        "resolved": bool(capture.resolved),
        "kind": capture.kind,
        "status": capture.status,
        "command": capture.command,
        "signature": capture.signature,
        "fix": capture.fix,
        "failures": capture.failures,
        "steps": capture.steps,
        "output": capture.output,
        "record": capture.record,
        "time": local_time(capture.time),
    }


def _as_row(capture: Capture) -> str:
    day = local_time(capture.time).partition("T")[0]
    text = first_line(capture.error) if capture.command else capture.error
    row = f"{capture.id}  {day}  {_state(capture):<10}  {shorten(text, _TEXT_WIDTH)}"
    if capture.files and capture.resolved:
        files = ", ".join(capture.files.splitlines())
        row += f"\n{'':<12}changed {shorten(files, _TEXT_WIDTH)}"
    return row


def _state(capture: Capture) -> str:
    if capture.status != WAITING:
        return capture.status
    if capture.kind == USER_CORRECTION:
        return capture.kind
    return "resolved" if capture.resolved else "unresolved"


@command.command("show")
@click.argument("name", metavar="ID")
@format_option()
def show(name: str, output_format: str) -> None:
    """Show one item whole."""
    capture = find_capture(open_repo(), name)
    data = _as_data(capture)
    if output_format == "json":
        say_json(data)
        return
    data["files"] = ", ".join(data["files"])
    if capture.command:  # only a command can be resolved
        data["resolved"] = "yes" if capture.resolved else "no"
    for key, value in data.items():
        if "\n" in str(value):
            say(f"{key}:\n{textwrap.indent(value, '    ')}")
        elif value:
            say(f"{key}: {value}")


@command.command("accept", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="ID")
@click.option("--as", "kind", metavar="KIND", help="`defect`, or a kind of lesson.")
@click.argument("options", metavar="[FLAGS]", nargs=-1, type=click.UNPROCESSED)
def accept(name: str, kind: str | None, options: tuple[str, ...]) -> None:
    """Write an item down as a defect entry or a lesson, pre-filled from what was captured.

    An episode becomes an entry and takes the flags of `scarlog new`. A correction becomes a
    user-correction lesson and takes those of `scarlog learn add`. A flag replaces what was
    captured.

    \b
    scarlog inbox accept c-1f0c22ab --mechanism one-fact-two-places \\
      --blast-radius '17 of 36 invoices' --cause 'the PDF worked out its own total'
    """
    from scarlog.cli.commands import learn, new

    repo = open_repo()
    draft = draft_from(find_capture(repo, name), kind, force="--force" in options)
    target = new.command if draft.kind == DEFECT else learn.add
    usage = f"scarlog inbox accept {name}"
    with target.make_context(usage, list(options), default_map=draft.fields) as context:
        path = target.invoke(context)
    try:
        set_capture_status(repo, [name], ACCEPTED, path)
    except ReadOnly:
        note(
            f"the local state is read-only, so {name} stays in the inbox: "
            f"run `scarlog inbox dismiss {name}` outside the sandbox"
        )


@command.command("dismiss")
@click.argument("names", metavar="ID...", nargs=-1, required=True)
def dismiss(names: tuple[str, ...]) -> None:
    """Take items out of the inbox, the search and recall."""
    set_capture_status(open_repo(), names, DISMISSED)
    say(f"dismissed {plural(len(names), 'item')}")


@command.command("summary")
@click.option("--session", metavar="ID", help="This conversation alone.")
@format_option()
def summary(session: str | None, output_format: str) -> None:
    """Show what the latest conversations changed, ran into and were told."""
    found = conversations(open_repo(), session)
    if output_format == "json":
        say_json({"sessions": list(map(_conversation_as_data, found))})
        return
    for conversation in found:
        _say_conversation(conversation)
    if not found:
        say("No conversation has stopped here with the hooks installed.")


def _conversation_as_data(conversation: ConversationSummary) -> dict[str, object]:
    return {
        "session": conversation.session,
        "time": conversation.time and local_time(conversation.time),
        "last_message": conversation.last_message,
        "files": conversation.files,
        "recalled": conversation.recalled,
        "items": list(map(_as_data, conversation.captures)),
    }


def _say_conversation(conversation: ConversationSummary) -> None:
    heading = f"conversation {conversation.session}"
    if conversation.time:
        heading += f", last stopped {local_time(conversation.time)}"
    say(heading)
    rows = {
        "changed": ", ".join(conversation.files),
        "recalled": ", ".join(conversation.recalled),
        "said": conversation.last_message,
    }
    for label, text in rows.items():
        if text:
            say(f"  {label}: {text}")
    for capture in conversation.captures:
        say(textwrap.indent(_as_row(capture), "  "))
