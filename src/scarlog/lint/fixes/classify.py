"""Whether a commit fixes a bug in what is shipped."""

from scarlog.matching.fix_commits import code_paths, says_fix
from scarlog.store.project import Project
from scarlog.vcs.history import Commit


def fixed_paths(project: Project, commit: Commit) -> list[str]:
    """The shipped files that a fix changes. It is empty for any other commit."""
    if commit.is_merge or not says_fix(commit.subject, project.settings.fix_pattern):
        return []
    return code_paths(project.layout, commit.paths)
