"""An entry that was written later than its fix."""

import pytest

from tests.support.proving import BUG, FIX, PIN, results
from tests.support.scratch import entry

TEST = "from calc import add\n\n\ndef test_strong():\n    assert add(1, 2) == 3\n"


@pytest.fixture
def fixed(repo):
    repo.write({"calc.py": BUG, "conftest.py": ""}).commit("Add")
    repo.write({"calc.py": FIX, "tests/test_calc.py": TEST}).commit("Fix add")
    repo.fix = repo.git("rev-parse", "HEAD").stdout.strip()
    return repo


def backfill(repo, **fields):
    text = entry(where="calc.py:2", pinned_by=PIN, **fields)
    repo.write({"defects/bug.yaml": text, "banner.py": "BANNER = 1\n"}).commit("Log an old bug")
    return repo


def test_a_commit_that_leaves_where_untouched_is_not_the_fix(fixed):
    assert "BANNER" not in backfill(fixed).scarlog("hunt", "one-fact-two-places").stdout
    [result] = results(fixed, code=2)
    assert "changes no file that `where` names" in result["reason"]
    assert "`fixed_in`" in result["help"]


@pytest.mark.parametrize("length", [7, 40])
def test_fixed_in_leads_to_the_fix(fixed, length):
    brief = backfill(fixed, fixed_in=fixed.fix[:length]).scarlog("hunt", "one-fact-two-places")
    assert "+    return a + b" in brief.stdout
    assert "BANNER" not in brief.stdout
    assert [result["verdict"] for result in results(fixed)] == ["proven"]


def test_a_commit_that_the_clone_lacks_is_named(fixed):
    [result] = results(backfill(fixed, fixed_in="abc1234"), code=2)
    assert result["reason"] == "this clone lacks the commit abc1234 of `fixed_in`"
    assert fixed.found() == []


def test_the_fix_is_found_after_its_file_was_renamed(repo):
    repo.write({"calc.py": BUG}).commit("Add")
    repo.write({"calc.py": FIX, "defects/bug.yaml": entry(where="calc.py:2")}).commit("Fix add")
    repo.git("mv", "calc.py", "sums.py")
    repo.replace("defects/bug.yaml", "calc.py", "sums.py").commit("Rename")
    assert "+    return a + b" in repo.scarlog("hunt", "one-fact-two-places").stdout


@pytest.mark.parametrize("is_of_this_fix", [False, True])
def test_an_entry_for_an_older_fix_does_not_cover_a_new_one(fixed, is_of_this_fix):
    fixed.git("checkout", "-qb", "work")
    fixed.append("calc.py", "ZERO = 0\n").commit("Fix a crash on zero")
    backfill(fixed, fixed_in=fixed.git("rev-parse", "HEAD").stdout if is_of_this_fix else fixed.fix)
    checks = [finding["check"] for finding in fixed.findings("--base=main")]
    assert checks == ([] if is_of_this_fix else ["missing-defect"])
