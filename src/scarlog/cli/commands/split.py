import os

import click

from scarlog.base.system_text import from_system
from scarlog.base.text import plural
from scarlog.cli import completion
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import note, say, say_json, say_rendered
from scarlog.split.run import Split, split
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("split")
@click.argument("file", required=False, shell_complete=completion.files)
@click.option(
    "--plan",
    metavar="YAML",
    type=SystemPath(),
    help="Follow this plan. If the file does not exist, save the proposal there.",
)
@click.option("--apply", is_flag=True, help="Move the sections, word for word, and render.")
@format_option()
def command(file: str | None, plan: str | None, apply: bool, output_format: str) -> None:
    """Move sections of a large CLAUDE.md into areas that load only for their files.

    \b
    scarlog split                            propose; change nothing
    scarlog split --plan plan.yaml           save the proposal, to edit it
    scarlog split --plan plan.yaml --apply
    """
    if plan and apply and not os.path.exists(plan):
        name = from_system(plan)
        raise click.UsageError(f"there is no plan {name}: save one first, without --apply")
    repo = open_repo()
    result = split(repo, from_root(repo, file) if file else None, plan, apply)
    if output_format == "json":
        say_json(_as_data(result))
    elif result.moves:
        _say_moves(result, has_plan=bool(plan))
    elif result.path and not plan:
        say("Nothing to move: no section shows a scope. To choose scopes, use --plan.")
    else:
        say("Nothing to move: no section shows a scope.")
    for text in result.notes:
        note(text)


def _as_data(result: Split) -> dict[str, object]:
    sections = [
        {"heading": move.section.name, "area": move.area, "paths": move.paths, "bytes": move.bytes}
        for move in result.moves
    ]
    return {
        "sections": sections,
        "launch_bytes_before": result.launch_bytes_before,
        "launch_bytes_after": result.launch_bytes_after,
        "applied": result.done is not None,
    }


def _say_moves(result: Split, has_plan: bool) -> None:
    for move in result.moves:
        say(f"{result.path}:{move.section.start + 1}: {move.section.name} ({move.bytes:,} bytes)")
        say(f"  -> {move.area}, for {', '.join(move.paths)}: {move.evidence}")
    if result.done:
        say_rendered(result.done)
    say(
        f"\n{plural(len(result.moves), 'section')}. At launch: "
        f"{result.launch_bytes_before:,} bytes before, {result.launch_bytes_after:,} after."
    )
    if result.done:
        return
    if has_plan:
        say("Add --apply to move them.")
    else:
        say("Add --apply to move them. To change the plan first, use --plan FILE.")
