"""A repeat despite a rule is inferred from its mechanism, its paths and its date."""

from datetime import date

import pytest

from tests.support.scratch import area, entry


def with_rule(repo, added="2026-03-10"):
    rule = area({"defects": ["first"], "added": added}, paths=["src/**"])
    repo.write({"defects/first.yaml": entry(date="2026-03-01"), "rules/billing.yaml": rule})
    return repo


def is_raised(repo, **fields):
    for name in ("second", "third"):
        repo.write({f"defects/{name}.yaml": entry(cause=f"the {name} one", **fields)})
    return "needs-enforcement" in str(repo.found())


@pytest.mark.parametrize(
    ("fields", "is_repeat"),
    [
        ({"date": "2026-03-11"}, True),
        ({"date": "2026-03-10"}, True),
        ({"date": "2026-03-09"}, False),
        ({"date": "2026-03-11", "where": "tests/test_total.py"}, False),
        ({"date": "2026-03-11", "where": "src"}, True),
        ({"date": "2026-03-11", "mechanism": "off-by-one"}, False),
        ({"date": "2026-03-11", "mechanism": "One fact, two places"}, True),
        ({"date": "2026-03-01", "mechanism": "other", "broke": "money-in-cents"}, True),
        ({}, True),
    ],
)
def test_two_repeats_ask_for_a_guard(adopted, fields, is_repeat):
    assert is_raised(with_rule(adopted), **fields) == is_repeat


def test_entries_that_the_rule_cites_are_no_repeats(adopted):
    repo = with_rule(adopted).replace("rules/billing.yaml", '"first"', "first, second")
    assert not is_raised(repo, date="2026-03-11")


def test_a_rule_without_a_date_has_that_of_its_commit(adopted):
    repo = with_rule(adopted, added=None)
    assert not is_raised(repo, date="2026-12-01")
    repo.commit_unchecked()  # in September 2026
    assert is_raised(repo, date="2026-12-01")
    assert not is_raised(repo, date="2026-08-01")


def test_new_says_so_at_once_and_the_report_counts_the_same_day(adopted, tmp_path):
    repo = with_rule(adopted, added=str(date.today()))
    said = repo.new(cause="the second one").stderr
    assert "this is a repeat despite the rule `money-in-cents`" in said
    assert "scarlog rule enforce money-in-cents" in said
    assert "repeat number 2" in repo.new(cause="the third one").stderr
    assert "despite" not in repo.new(cause="another", mechanism="off-by-one").stderr
    repo.scarlog("report", "--out", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "did not stop 2 defects" in page and "broken 2 times" in page
