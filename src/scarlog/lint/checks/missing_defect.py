from collections.abc import Iterator

from scarlog.base.text import shell_word, shorten
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.waivers import exceptions
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.fix_commits import code_paths, says_fix
from scarlog.model.findings import ERROR, Finding
from scarlog.store.project import Project, working_project
from scarlog.vcs.history import Commit, commits
from scarlog.vcs.snapshot import at_revision


@check("missing-defect", ERROR, reads_commits=True)
def missing_defect(run: Run) -> Iterator[Finding]:
    """A fix with no new entry in the same change, and no `No-Defect: <why>` trailer.

    The moment of the fix is the only one at which somebody knows the cause. A fix is a commit whose subject
    starts with fix, fixes, fixed, bugfix or hotfix, and that changes more than docs. Merges, reverts and `fixup!`
    commits need no entry. In a pull request, any of its commits may bring the entry.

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
    fixes = [
        c
        for c in run.change.commits
        if not c.is_merge and says_fix(c.subject, project.settings.fix_pattern)
    ]
    if not fixes or project.entry_ids.keys() - run.before.entry_ids.keys():
        return
    for commit in fixes:
        paths = commit.paths
        if not commit.id and (amended := _amended(run, commit)):
            if _brought_entry(run):
                continue
            paths = paths or amended.paths
        code = code_paths(project.layout, paths)
        if code and not _excused(commit):
            which = f"the fix {commit.id[:10]}" if commit.id else "this fix"
            yield Finding(
                "missing-defect",
                next((path for path in code if path in project.snapshot), code[0]),
                1,
                f'{which} ("{shorten(commit.subject, 60)}") has no defect entry',
                _remedy(run, commit),
            )


def _remedy(run: Run, commit: Commit) -> str:
    if commit.trailers("No-Defect"):
        return "give `No-Defect:` a real reason; or run `scarlog new` and `git add` the entry"
    on_disk = {} if commit.id else working_project(run.change.repo).entry_ids
    unstaged = [on_disk[name] for name in sorted(on_disk.keys() - run.project.entry_ids.keys())]
    first = (
        f"`git add {shell_word(unstaged[-1])}` if that is its entry"
        if unstaged
        else "run `scarlog new` and `git add` the entry"
    )
    return (
        f"{first}; or, if no bug was fixed, end the commit message with the line `No-Defect: <why>`"
    )


def _excused(commit: Commit) -> bool:
    reasons = commit.trailers("No-Defect")
    return any(
        reason and not is_placeholder(reason) for reason in reasons
    ) or "missing-defect" in exceptions(commit)


def _amended(run: Run, commit: Commit) -> Commit | None:
    """HEAD, if the commit being made looks like its replacement. Git does not tell commit-msg of `--amend`."""
    heads = commits(run.change.repo, "-1", "HEAD") if run.change.base else []
    return next(
        (
            head
            for head in heads
            if commit.subject == head.subject or commit.author_time == head.author_time
        ),
        None,
    )


def _brought_entry(run: Run) -> bool:
    repo = run.change.repo
    parent = Project(at_revision(repo, repo.commit_id("HEAD^")))
    return bool(run.project.entry_ids.keys() - parent.entry_ids.keys())
