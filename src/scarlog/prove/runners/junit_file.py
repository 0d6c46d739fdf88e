"""For the runners that write one JUnit report where they are told to."""

import os

from scarlog.prove.reports.case_lookup import CaseIndex
from scarlog.prove.reports.cases import Case
from scarlog.prove.reports.junit import read_cases
from scarlog.prove.runners.interface import PinnedTest, Workspace


def reported_cases(test: PinnedTest, workspace: Workspace) -> list[Case]:
    """A runner that leaves no report has ended before it ran any test."""
    if not os.path.exists(workspace.report):
        return []
    return cases_of(test, read_cases(workspace.report))


def cases_of(test: PinnedTest, cases: list[Case]) -> list[Case]:
    """A runner that is given a whole file or folder has run nothing else."""
    if test.name and test.pin.files:
        return CaseIndex(test.project, cases).cases_of(test.pin)
    return cases
