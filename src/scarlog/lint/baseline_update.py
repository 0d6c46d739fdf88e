"""Recording the baseline."""

from scarlog.base.errors import ScarlogError
from scarlog.lint.baseline import baseline_of
from scarlog.lint.checking import findings_in
from scarlog.store.project import working_project
from scarlog.store.records.baseline import baseline_text
from scarlog.store.writing import exclusive, save
from scarlog.vcs.repo import Repo


def record_baseline(repo: Repo) -> int:
    """Accept every finding of the work tree, and return how many. The caller holds `exclusive`."""
    project = working_project(repo)
    layout = project.layout
    if not layout.adopted:
        remedy = "run `scarlog init`, which records the first one"
        raise ScarlogError("there is no baseline before adoption", remedy)
    # A fault in the old baseline goes with that file, and one in the settings has to be fixed.
    never_accepted = (layout.baseline, layout.settings)
    findings = [finding for finding in findings_in(project) if finding.path not in never_accepted]
    baseline = baseline_of(findings)
    save(project, layout.baseline, baseline_text(baseline).encode())
    return sum(allowance.times for allowance in baseline.values())


def update_baseline(repo: Repo) -> int:
    with exclusive(repo):
        return record_baseline(repo)
