"""`uninstall`: take out the gates, the merge driver, the agent hooks and the generated text."""

import os

from scarlog.base.read_only import ReadOnly, is_read_only
from scarlog.base.text import listing
from scarlog.render.output import Output
from scarlog.render.outputs import nested_agents_removals, removal_outputs
from scarlog.render.write import Update
from scarlog.setup import merge_driver
from scarlog.setup.agent_hooks import remove_hooks
from scarlog.setup.gates import commit_gate, makefile, workflow
from scarlog.setup.step import Step
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


def uninstall(repo: Repo, purge: bool = False) -> list[Step]:
    """The team's rules keep loading as plain text, unless `purge`."""
    with exclusive(repo):
        project = working_project(repo)
        outputs = removal_outputs(project, purge)
        _refuse_in_sandbox(repo, outputs)
        update = Update(project, outputs, force=True)
        if update.removes("CLAUDE.md"):
            update = Update(project, outputs + nested_agents_removals(project), force=True)
        steps = commit_gate.uninstall(project)
        steps += workflow.uninstall(project)
        steps += makefile.uninstall(project)
        steps += merge_driver.uninstall(project)
        steps += remove_hooks(project)
        applied = update.apply()
    plain = {output.path for output in outputs if output.stays_plain and output.plain}
    for path in applied.written:
        if path in plain:
            steps.append(Step(f"left your rules in {path}, as plain text"))
        else:
            steps.append(Step(f"took our text out of {path}"))
    steps += [Step(f"removed {path}") for path in applied.removed]
    steps += [Step(backup.text, done=False) for backup in applied.backups]
    if steps:
        steps += _closing_notes(project, purge)
    return steps


def _refuse_in_sandbox(repo: Repo, outputs: list[Output]) -> None:
    """A commit gate that stayed behind would refuse the commit of the rest."""
    places = [os.path.join(repo.common_dir, *names) for names in (["config"], ["hooks", "any"])]
    if any(map(is_read_only, places)):
        raise ReadOnly("nothing was removed, because git's hooks or its config are read-only")
    repo.refuse_read_only(output.path for output in outputs if output.may_wait)


def _closing_notes(project: Project, purge: bool) -> list[Step]:
    text = (
        "other clones still check each commit, "
        f"until they uninstall too or you delete {project.layout.settings}"
    )
    notes = [Step(text, done=False)]
    prose_paths = list(filter(None, map(project.prose_path, project.own_areas)))
    if purge and prose_paths:
        files = listing(prose_paths)
        text = f"agents no longer load your text in {files}, and no other file has it"
        notes.append(Step(text, done=False))
    return notes
