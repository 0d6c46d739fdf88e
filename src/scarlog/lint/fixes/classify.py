"""Whether a commit fixes a bug in what is shipped. The gates and `history` both ask here."""

from scarlog.matching.fix_commits import is_made_from_others, says_fix
from scarlog.store.project import Project
from scarlog.vcs.edits import Edits, edits_between
from scarlog.vcs.history import Commit


def fixed_paths(
    project: Project, commit: Commit, edits: Edits | None = None, or_probably: bool = False
) -> list[str]:
    """The shipped files that a fix changes. It is empty for any other commit.

    `or_probably` also takes a commit for which a gate would not be sure enough to refuse.
    """
    edits = edits or edits_between(project.repo, commit.sides)
    if commit.is_merge or not _is_called_a_fix(project, commit, edits, or_probably):
        return []
    from scarlog.lint.fixes.behaviour import paths_with_new_behaviour  # most commits are no fix

    return paths_with_new_behaviour(project, commit, edits)


def _is_called_a_fix(project: Project, commit: Commit, edits: Edits, or_probably: bool) -> bool:
    pattern = project.settings.fix_pattern
    if says_fix(commit.subject, pattern):
        return True
    if pattern or is_made_from_others(commit.subject):
        return False
    # These compile many patterns, which a check of files alone does not need.
    from scarlog.lint.fixes.signs import shows_a_fix

    if shows_a_fix(project, commit, edits):
        return True
    if not or_probably:
        return False
    from scarlog.matching.probable_fixes import is_probably_a_fix

    return is_probably_a_fix(commit.message)
