"""The fixes among a change's commits that still need an entry."""

from scarlog.lint.fixes.branch import Branch
from scarlog.lint.fixes.classify import fixed_paths
from scarlog.lint.fixes.coverage import Coverage
from scarlog.lint.fixes.excuses import reasons, without_excused
from scarlog.lint.fixes.exemptions import Exemptions
from scarlog.lint.fixes.refusal import refusal
from scarlog.lint.run import Run
from scarlog.model.findings import Finding
from scarlog.vcs.history import Commit
from scarlog.vcs.pending_commit import with_amended


def fixes_without_entry(run: Run) -> list[Finding]:
    change = run.change
    judged = [
        commit if commit.id else with_amended(change.repo, commit) for commit in change.commits
    ]
    shipped = {commit.id: fixed_paths(run.project, commit) for commit in judged}
    fixes = [commit for commit in judged if shipped[commit.id]]
    if not fixes and not change.title:
        return []

    branch = Branch(run, judged)
    coverage = Coverage(branch)
    exemptions = Exemptions(branch)
    uncovered = []
    for fix in fixes:
        paths = shipped[fix.id]
        if not coverage.covers(fix, paths) and not exemptions.is_exempt(fix, paths):
            uncovered.append(fix)
    waiting = without_excused(uncovered, branch.commits, run.project.settings.fix_pattern)
    findings = [refusal(run, fix, shipped[fix.id], coverage.written) for fix in waiting]
    if change.title and not findings:
        findings += _judge_title(run, branch, coverage)
    return findings


def _judge_title(run: Run, branch: Branch, coverage: Coverage) -> list[Finding]:
    """A squash makes one commit of the branch, with the title and all its commits' trailers."""
    change = run.change
    paths = tuple(sorted(change.paths))
    squash = Commit("", change.title, paths, sides=(str(change.base), "HEAD"), parent=change.base)
    shipped = fixed_paths(run.project, squash)
    if not shipped or coverage.covers(squash, shipped) or any(map(reasons, branch.commits)):
        return []
    if run.project.layout.adopted and not run.before.layout.adopted:  # it brings the adoption
        return []
    return [refusal(run, squash, shipped, coverage.written)]
