import os
from collections import Counter

import click

from scarlog.base.system_text import from_system
from scarlog.base.text import plural, shorten
from scarlog.cli import completion
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import note, say, say_json, say_rendered
from scarlog.credentials.scan import redact
from scarlog.split.choices import RULE, Choice
from scarlog.split.run import Split, split
from scarlog.split.verifying import EDITED, FATES, LOST, MERGED, Account, verify
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"
_TEXT_WIDTH = 100


@click.command("split")
@click.argument("file", required=False, shell_complete=completion.files)
@click.option(
    "--plan",
    metavar="YAML",
    type=SystemPath(),
    help="Follow this plan. If the file does not exist, save the proposal there.",
)
@click.option("--apply", is_flag=True, help="Move the text, word for word, and render.")
@click.option(
    "--verify",
    "revision",
    metavar="REV",
    help="Account for each line that the instruction files had at REV. Exit 1 if one is lost.",
)
@format_option()
def command(
    file: str | None, plan: str | None, apply: bool, revision: str | None, output_format: str
) -> None:
    """Move parts of a large CLAUDE.md to where they load only when needed.

    Rules for some files go into an area, reference into a doc, and a procedure into a skill.

    \b
    scarlog split                            propose; change nothing
    scarlog split --plan plan.yaml           save the proposal, to edit it
    scarlog split --plan plan.yaml --apply
    scarlog split --verify HEAD              show that no line was lost
    """
    if revision is not None and (file or plan or apply):
        raise click.UsageError("--verify only reads, so run it alone")
    if plan and apply and not os.path.exists(plan):
        name = from_system(plan)
        raise click.UsageError(f"there is no plan {name}: save one first, without --apply")
    repo = open_repo()
    if revision is not None:
        _say_account(verify(repo, revision), output_format)
        return
    result = split(repo, from_root(repo, file) if file else None, plan, apply)
    if output_format == "json":
        say_json(_as_data(result))
    else:
        _say_moves(result, has_plan=bool(plan))
    for text in result.notes:
        note(text)


def _as_data(result: Split) -> dict[str, object]:
    sections = []
    for move, path in result.moves.items():
        area = move.name if move.to == RULE else ""
        where = {"area": area, "paths": move.paths, "to": move.to, "destination": path}
        sections.append({**_part_as_data(move), **where})
    return {
        "sections": sections,
        "unsure": [_part_as_data(choice) for choice in result.unsure],
        "launch_bytes_before": result.launch_bytes_before,
        "launch_bytes_after": result.launch_bytes_after,
        "applied": result.done is not None,
    }


def _part_as_data(choice: Choice) -> dict[str, object]:
    part = choice.part
    place = {"line": part.start + 1, "end": part.end, "bytes": part.size}
    return {"heading": part.section, "item": redact(part.item), **place, "why": choice.why}


def _say_moves(result: Split, has_plan: bool) -> None:
    by_path: dict[str, list[Choice]] = {}
    for move, path in result.moves.items():
        by_path.setdefault(path, []).append(move)
    for path, moves in by_path.items():
        scope = f", for {', '.join(moves[0].paths)}" if moves[0].paths else ""
        say(f"{path}{scope}: {moves[0].why}")
        for move in moves:
            name = shorten(redact(move.part.name), _TEXT_WIDTH)
            say(f"  {result.path}:{move.part.start + 1}: {name} ({move.part.size:,} bytes)")
    if result.done:
        say_rendered(result.done)
    if result.moves:
        say(f"\n{plural(len(result.moves), 'move')}. {_sizes(result)}")
    else:
        say("Nothing to move: no part is sure to be needed only sometimes.")
    if result.unsure:
        size = sum(choice.part.size for choice in result.unsure)
        parts = plural(len(result.unsure), "part")
        say(f"Left for you to decide, in a plan: {parts} with {size:,} bytes.")
    if result.moves and not result.done:
        say("Add --apply to move them.")
    if result.path and not has_plan and not result.done:
        say("To change the plan first, use --plan FILE.")


def _sizes(result: Split | Account) -> str:
    before, after = result.launch_bytes_before, result.launch_bytes_after
    return f"At launch: {before:,} bytes before, {after:,} after."


def _say_account(account: Account, output_format: str) -> None:
    counts = Counter(line.fate for line in account.lines)
    listed = [line for line in account.lines if line.fate in (MERGED, EDITED, LOST)]
    listed = [line._replace(text=redact(line.text)) for line in listed]
    if output_format == "json":
        lines = [line._asdict() for line in listed]
        say_json({**account._asdict(), "lines": lines, **{fate: counts[fate] for fate in FATES}})
    else:
        for line in listed:
            now = f" ({line.now})" if line.now else ""
            say(f"{line.fate} {line.path}:{line.line}{now}: {shorten(line.text, _TEXT_WIDTH)}")
        say(_sizes(account))
        fates = ", ".join(f"{counts[fate]:,} {fate}" for fate in FATES)
        say(f"Of {plural(len(account.lines), 'line')}: {fates}.")
    if counts[LOST]:
        raise SystemExit(1)
