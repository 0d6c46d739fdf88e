from collections.abc import Iterator

from scarlog.base.text import shell_word, shorten
from scarlog.lint.fixes.classify import fixed_paths
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.waivers import exceptions
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.fix_commits import says_fix
from scarlog.model.findings import ERROR, Finding
from scarlog.store.project import Project, working_project
from scarlog.vcs.history import Commit, commits
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import at_revision

_SHORT_ID = 10  # hex digits


@check("missing-defect", ERROR, reads_commits=True)
def missing_defect(run: Run) -> Iterator[Finding]:
    """A fix with no new entry in the same change, and no `No-Defect: <why>` trailer.

    The moment of the fix is the only one at which somebody knows the cause. A fix is a commit whose
    subject starts with fix, fixes, fixed, bugfix or hotfix, and that changes more than docs.
    Merges, reverts and `fixup!` commits need no entry. In a pull request, any of its commits may
    bring the entry.

    Bad:
        ==> src/total.py <==
        TAX = 0.2
        ==> commit message <==
        Fix the tax rate

    Good:
        ==> src/total.py <==
        TAX = 0.2
        ==> commit message <==
        Fix the tax rate

        No-Defect: the law changed; the old rate was right
    """
    project = run.project
    fixes = [commit for commit in run.change.commits if _is_fix(project, commit)]
    if not fixes or _new_entry_ids(project, run.before):
        return
    for commit in fixes:
        paths = commit.paths
        if amended := _amended_commit(run, commit):
            if _new_entry_ids(project, _parent_of_head(run.change.repo)):
                continue
            paths = paths or amended.paths
        code = fixed_paths(project, commit._replace(paths=paths))
        if not code or _is_excused(commit):
            continue
        existing = [path for path in code if path in project.snapshot]
        path = existing[0] if existing else code[0]
        which = f"the fix {commit.id[:_SHORT_ID]}" if commit.id else "this fix"
        message = f'{which} ("{shorten(commit.subject, 60)}") has no defect entry'
        yield Finding("missing-defect", path, 1, message, _remedy(run, commit))


def _is_fix(project: Project, commit: Commit) -> bool:
    return not commit.is_merge and says_fix(commit.subject, project.settings.fix_pattern)


def _new_entry_ids(project: Project, earlier: Project) -> set[str]:
    return project.entry_ids.keys() - earlier.entry_ids.keys()


def _amended_commit(run: Run, commit: Commit) -> Commit | None:
    """HEAD, if the commit is being made and looks like its replacement.

    Git does not tell the commit-msg hook of `--amend`.
    """
    if commit.id or not run.change.base:
        return None
    for head in commits(run.change.repo, "-1", "HEAD"):
        if commit.subject == head.subject or commit.author_time == head.author_time:
            return head
    return None


def _parent_of_head(repo: Repo) -> Project:
    return Project(at_revision(repo, repo.commit_id("HEAD^")))


def _is_excused(commit: Commit) -> bool:
    if any(reason and not is_placeholder(reason) for reason in commit.trailers("No-Defect")):
        return True
    return "missing-defect" in exceptions(commit)


def _remedy(run: Run, commit: Commit) -> str:
    add_entry = "run `scarlog new` and `git add` the entry"
    if commit.trailers("No-Defect"):
        return f"give `No-Defect:` a real reason; or {add_entry}"
    if not commit.id:
        on_disk = working_project(run.change.repo)
        if unstaged := _new_entry_ids(on_disk, run.project):
            newest = on_disk.entry_ids[max(unstaged)]
            add_entry = f"`git add {shell_word(newest)}` if that is its entry"
    add_trailer = "end the commit message with the line `No-Defect: <why>`"
    return f"{add_entry}; or, if no bug was fixed, {add_trailer}"
