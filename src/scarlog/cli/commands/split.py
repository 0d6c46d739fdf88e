import os

import click

from scarlog.base.files import write_atomic
from scarlog.base.text import plural
from scarlog.cli import completion
from scarlog.cli.output import format_option, note, say, say_json, say_rendered
from scarlog.cli.paths import from_root, read_text
from scarlog.split.moving import Subject, carry_out, subject_of
from scarlog.split.plan import Move, plan_text, propose, read_plan
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import open_repo

SECTION = "Adopt"


@click.command("split")
@click.argument("file", required=False, shell_complete=completion.files)
@click.option(
    "--plan",
    metavar="YAML",
    shell_complete=completion.files,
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
        raise click.UsageError(f"there is no plan {plan}: save one first, without --apply")
    repo = open_repo()
    with exclusive(repo):
        project = working_project(repo)
        subject = subject_of(project, from_root(repo, file) if file else None)
        moves = _moves(project, subject, plan) if subject else []
        before = project.instructions.launch_bytes
        done = carry_out(project, subject, moves) if subject and moves and apply else None
    later = working_project(repo) if done else project
    after = later.instructions.launch_bytes if done else before - sum(move.bytes for move in moves)
    if output_format == "json":
        rows = [
            {"heading": m.section.name, "area": m.area, "paths": m.paths, "bytes": m.bytes}
            for m in moves
        ]
        say_json(
            {
                "sections": rows,
                "launch_bytes_before": before,
                "launch_bytes_after": after,
                "applied": bool(done),
            }
        )
    elif not subject or not moves:
        say(
            "Nothing to move: no section shows a scope."
            + " To choose scopes, use --plan." * bool(subject and not plan)
        )
    else:
        for move in moves:
            say(
                f"{subject.path}:{move.section.start + 1}: {move.section.name} ({move.bytes:,} bytes)"
            )
            say(f"  -> {move.area}, for {', '.join(move.paths)}: {move.evidence}")
        if done:
            say_rendered(done)
        say(
            f"\n{plural(len(moves), 'section')}. At launch: {before:,} bytes before, {after:,} after."
        )
        if not done:
            say(
                "Add --apply to move them."
                + " To change the plan first, use --plan FILE." * (not plan)
            )
    if subject and done:
        for target in [
            name for name in later.settings.targets if name not in project.settings.targets
        ]:
            note(
                f"added `{target}` to `targets`, so that the readers of {subject.path} find the moved text"
            )


def _moves(project: Project, subject: Subject, plan: str | None) -> list[Move]:
    if plan and os.path.exists(plan):
        return read_plan(project, subject.sections, plan, read_text(plan))
    moves = propose(project, subject.sections)
    if plan:
        write_atomic(os.path.abspath(plan), plan_text(subject.sections, moves).encode())
        note(f"saved the plan in {plan}")
    return moves
