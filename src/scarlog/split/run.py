"""`split`: propose moves or read a plan, and carry them out if asked."""

import os
from typing import NamedTuple

from scarlog.base.files import write_atomic
from scarlog.base.system_text import from_system
from scarlog.render.write import Rendered
from scarlog.split.choices import UNSURE, Choice
from scarlog.split.destinations import path_of, with_destinations, without_ignored
from scarlog.split.moving import FileToSplit, apply_moves, bytes_saved, file_to_split
from scarlog.split.plan import plan_text, read_plan
from scarlog.split.proposal import Proposer
from scarlog.store.named_files import read_named_file
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


class Split(NamedTuple):
    path: str | None  # of the file to split, if there is one
    moves: dict[Choice, str]  # each with the file that it goes to
    unsure: list[Choice]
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
            return Split(None, {}, [], before, before, None, [])
        choices, notes = _read_or_propose(project, subject, plan)
        moves = {choice: path_of(choice, project) for choice in choices if choice.to != UNSURE}
        unsure = [choice for choice in choices if choice.to == UNSURE]
        if not moves or not apply:
            after = before - bytes_saved(project, subject, list(moves)) if moves else before
            return Split(subject.path, moves, unsure, before, after, None, notes)
        done, more_notes = apply_moves(project, subject, list(moves))
    after = working_project(repo).instructions.launch_bytes
    return Split(subject.path, moves, unsure, before, after, done, notes + more_notes)


def _read_or_propose(
    project: Project, subject: FileToSplit, plan: str | None
) -> tuple[list[Choice], list[str]]:
    if plan and os.path.exists(plan):
        return read_plan(project, subject.outline, from_system(plan), read_named_file(plan)), []
    choices = with_destinations(project, Proposer(project, subject.path, subject.outline).choices())
    choices, notes = without_ignored(project, choices)
    if not plan:
        return choices, notes
    write_atomic(os.path.abspath(plan), plan_text(subject.outline, choices).encode())
    return choices, [*notes, f"saved the plan in {from_system(plan)}"]
