"""The ways to run the checks. Every command, the API and the Stop hook come through here."""

from collections.abc import Collection
from typing import BinaryIO, NamedTuple

from scarlog.lint.commit_message import read_commit_message
from scarlog.lint.compare.cached import embedder_for
from scarlog.lint.engine import Report, collect, judge, judge_without_baseline
from scarlog.lint.registry import all_checks
from scarlog.lint.run import Run
from scarlog.model.findings import Finding
from scarlog.model.settings import OBSERVE
from scarlog.store.project import Project, working_project
from scarlog.vcs.change import Change, pull_request, to_be_committed, uncommitted
from scarlog.vcs.history import Commit
from scarlog.vcs.repo import Repo
from scarlog.vcs.work_tree import WorkTree


class Options(NamedTuple):
    semantic: bool = False
    uses_baseline: bool = True


_DEFAULTS = Options()


def check_work_tree(repo: Repo, options: Options = _DEFAULTS) -> Report:
    return _check(uncommitted(repo), options)


def check_staged(repo: Repo, options: Options) -> Report:
    return _as_gate(_check(to_be_committed(repo), options))


def check_commit_message(repo: Repo, file: BinaryIO, options: Options) -> Report:
    """Only the checks that need the message run. The pre-commit hook has run the others."""
    names = [check.name for check in all_checks().values() if check.reads_commits]
    return _as_gate(_check(to_be_committed(repo, read_commit_message(file)), options, names))


def check_pull_request(repo: Repo, base: str, title: str, options: Options) -> Report:
    from scarlog.lint.review.listing import review_of  # no other mode needs these modules

    report = _check(pull_request(repo, base, title), options)
    return _as_gate(report._replace(review=review_of(report.run)))


def gates_only_observe(repo: Repo) -> bool:
    """For a gate that could not run, and so has no settings from the change that it judges."""
    return working_project(repo).settings.gate == OBSERVE


def _as_gate(report: Report) -> Report:
    return report._replace(only_observes=report.run.project.settings.gate == OBSERVE)


def _check(change: Change, options: Options, names: Collection[str] | None = None) -> Report:
    embedder = embedder_for(change.repo) if options.semantic else None
    run = Run(change, embedder=embedder)
    if options.uses_baseline:
        return judge(run, names)
    return judge_without_baseline(run, names)


def findings_in(project: Project, names: Collection[str] | None = None) -> list[Finding]:
    """For a command that is changing a project. What the baseline covers is included."""
    return collect(Run(Change(project.snapshot), project), names)


def new_findings_in(project: Project, names: Collection[str]) -> list[Finding]:
    """Like `findings_in`, without what the baseline covers."""
    return judge(Run(Change(project.snapshot), project), names).findings


def unused_sources(repo: Repo) -> list[Finding]:
    """The sources that reach no agent, unless they are waived."""
    return findings_in(working_project(repo), ["unused-source"])


def unlogged_work(repo: Repo, subject: str) -> list[str]:
    """The shipped files of the uncommitted work, if a commit of it with this subject is refused."""
    from scarlog.lint.fixes.classify import fixed_paths

    change = uncommitted(repo)
    commit = Commit("", subject, tuple(sorted(change.paths)), sides=("HEAD",), parent=change.base)
    change.commits = [commit]
    run = Run(change)
    if change.base is None or not collect(run, ["missing-defect"]):
        return []
    return fixed_paths(run.project, commit)


def fixes_without_entry(repo: Repo, commits: list[Commit]) -> list[Finding]:
    """Among commits that lead up to HEAD. An entry in the work tree counts."""
    change = Change(WorkTree(repo), f"{commits[0].id}^")
    change.commits = commits
    return collect(Run(change), ["missing-defect"])
