"""`uninstall`."""

from scarlog.base.text import listing
from scarlog.render.outputs import nested_agents_removals, removal_outputs
from scarlog.render.write import Update
from scarlog.setup.agent_hooks import remove_hooks
from scarlog.setup.gates import git_hooks, makefile, pre_commit, workflow
from scarlog.setup.step import Step
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.commit_hooks import other_gated_trees
from scarlog.vcs.repo import Repo


def uninstall(repo: Repo, purge: bool = False) -> list[Step]:
    """Take out the gates and all that is ours. The team's rules keep loading as plain text, unless `purge`."""
    with exclusive(repo):
        project = working_project(repo)
        outputs = removal_outputs(project, purge)
        update = Update(project, outputs, force=True)
        if update.removes("CLAUDE.md"):
            update = Update(project, outputs + nested_agents_removals(project), force=True)
        others = other_gated_trees(repo)
        steps = pre_commit.uninstall(project, is_shared=bool(others))
        steps += git_hooks.uninstall(project, others)
        steps += workflow.uninstall(project)
        steps += makefile.uninstall(project)
        steps += remove_hooks(project)
        done = update.apply()
    plain = {output.path for output in outputs if output.stays_plain and output.plain}
    for path in done.written:
        steps.append(
            Step(
                f"left your rules in {path}, as plain text"
                if path in plain
                else f"took our text out of {path}"
            )
        )
    steps += [Step(f"removed {path}") for path in done.removed]
    steps += [Step(backup.text, False) for backup in done.backups]
    return steps + _notes(project, purge) if steps else []


def _notes(project: Project, purge: bool) -> list[Step]:
    texts = [
        f"other clones still check each commit, until they uninstall too or you delete {project.layout.settings}"
    ]
    prose = [path for area in project.own_areas if (path := project.prose_path(area))]
    if purge and prose:
        texts.append(
            f"agents no longer load your text in {listing(prose)}, and no other file has it"
        )
    return [Step(text, False) for text in texts]
