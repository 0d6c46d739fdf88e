"""A test that fails shows the bug. One that ends in an error has not run."""

import pytest

from scarlog.prove.outcome import NOT_RUN, outcome_of
from scarlog.prove.reports.cases import FAILED, PASSED
from scarlog.prove.reports.junit import read_cases
from scarlog.store.pins.locate import Pin
from tests.support.lessons import data
from tests.support.scratch import entry

PIN = Pin(("tests/test_total.py",), "test_pdf", "tests/test_total.py")
TESTS = {
    "passes": "def test_pdf():\n    assert True\n",
    "fails": "def test_pdf():\n    assert 1 == 2\n",
    "errs": (
        "import pytest\n\n@pytest.fixture\ndef database():\n    raise OSError('no database')\n\n"
        "def test_pdf(database):\n    assert True\n"
    ),
}


@pytest.mark.parametrize(
    ("test", "status", "verdict"),
    [("passes", PASSED, "passed"), ("fails", FAILED, "failed"), ("errs", NOT_RUN, "failed")],
)
def test_a_report_from_pytest(repo, tmp_path, test, status, verdict):
    report = tmp_path / "report.xml"
    repo.write({"tests/test_total.py": TESTS[test], "defects/a.yaml": entry()})
    done = repo.run("python", "-m", "pytest", f"--junitxml={report}", code=None)
    assert outcome_of(done.returncode, done.output, read_cases(str(report)), PIN).status == status
    answer = data(repo, "prove", "--junit", report, code=done.returncode)
    assert [result["verdict"] for result in answer["results"]] == [verdict]
