"""Reading a project has no side effect, and gives one answer to each question."""

import json

from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo
from tests.support.hook_events import Agent
from tests.support.lessons import data
from tests.support.scratch import area, entry

FAULTY = {
    "defects/a.yaml": entry(cause=None),
    "rules/billing.yaml": area({"because": None}),
    "rules/lessons/b.yaml": "kind: workaround\n",
    "hooks/policy.yaml": "loop: {limt: 3}\n",
}
PARTS = ["policy", "lessons", "areas", "defects", "instructions", "baseline", "settings"]


def test_the_faults_do_not_depend_on_what_was_read_before(adopted):
    repo = open_repo(adopted.write(FAULTY).root)
    faults = working_project(repo).faults
    assert {fault.path for fault in faults} == set(FAULTY)
    for part in PARTS:
        project = working_project(repo)
        getattr(project, part)
        assert project.faults == faults


def test_an_entry_has_the_same_day_everywhere(adopted):
    """The `date` field wins over the date in the file's name."""
    adopted.write(
        {
            "defects/2020-01-02-by-name.yaml": entry(),
            "defects/2019-01-02-by-field.yaml": entry(date="2021-03-04"),
        }
    ).scarlog("render")
    project = working_project(open_repo(adopted.root))
    assert sorted(defect.day for defect in project.defects) == ["2020-01-02", "2021-03-04"]
    context = json.dumps(data(adopted, "context", "src/total.py")["defects"])
    hint = Agent(adopted).opened("src/total.py").context
    for newest_first in (context, hint):
        assert newest_first.index("by-field") < newest_first.index("by-name")
