"""`split`: propose moves or read a plan, and carry them out if asked."""

import os
from typing import NamedTuple

from scarlog.base.files import write_atomic
from scarlog.base.system_text import from_system
from scarlog.render.write import Rendered
from scarlog.split.moving import FileToSplit, apply_moves, file_to_split
from scarlog.split.plan import Move, plan_text, propose, read_plan
from scarlog.store.named_files import read_named_file
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


class Split(NamedTuple):
    path: str | None  # of the file to split, if there is one
    moves: list[Move]
    launch_bytes_before: int
    launch_bytes_after: int
    done: Rendered | None  # None unless the moves were made
    notes: list[str]


def split(repo: Repo, path: str | None, plan: str | None, apply: bool) -> Split:
    """`plan` is in the system's spelling. If there is no such file, the proposal is saved there."""
    with exclusive(repo):
        project = working_project(repo)
        before = project.instructions.launch_bytes
        subject = file_to_split(project, path)
        if subject is None:
            return Split(None, [], before, before, None, [])
        moves, notes = _read_or_propose(project, subject, plan)
        if not moves or not apply:
            saved = sum(move.bytes for move in moves)
            return Split(subject.path, moves, before, before - saved, None, notes)
        done = apply_moves(project, subject, moves)
    later = working_project(repo)
    for target in later.settings.targets:
        if target not in project.settings.targets:
            notes.append(
                f"added `{target}` to `targets`, "
                f"so that the readers of {subject.path} find the moved text"
            )
    return Split(subject.path, moves, before, later.instructions.launch_bytes, done, notes)


def _read_or_propose(
    project: Project, subject: FileToSplit, plan: str | None
) -> tuple[list[Move], list[str]]:
    if plan and os.path.exists(plan):
        return read_plan(project, subject.sections, from_system(plan), read_named_file(plan)), []
    moves = propose(project, subject.sections)
    if not plan:
        return moves, []
    write_atomic(os.path.abspath(plan), plan_text(subject.sections, moves).encode())
    return moves, [f"saved the plan in {from_system(plan)}"]
