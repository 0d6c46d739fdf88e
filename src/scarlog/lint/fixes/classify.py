"""Whether a commit fixes a bug in what is shipped."""

from scarlog.matching.fix_commits import is_made_from_others, says_fix
from scarlog.store.project import Project
from scarlog.vcs.history import Commit


def fixed_paths(project: Project, commit: Commit) -> list[str]:
    """The shipped files that a fix changes. It is empty for any other commit."""
    if commit.is_merge or not _is_called_a_fix(project, commit):
        return []
    from scarlog.lint.fixes.behaviour import paths_with_new_behaviour  # most commits are no fix

    return paths_with_new_behaviour(project, commit)


def _is_called_a_fix(project: Project, commit: Commit) -> bool:
    pattern = project.settings.fix_pattern
    if says_fix(commit.subject, pattern):
        return True
    if pattern or is_made_from_others(commit.subject):
        return False
    # It compiles many patterns, which a check of files alone does not need.
    from scarlog.lint.fixes.signs import shows_a_fix

    return shows_a_fix(project, commit)
