"""What a commit's message says."""

import pytest

from scarlog.matching.chores import fixes_only_chores
from scarlog.matching.fix_commits import says_fix
from scarlog.matching.fix_signs import has_signs_of_a_fix

FIXES = """\
Fix the total
Fix another bug
Fix make lint
Fix
Fixes #12
bugfix/total
Bug fix: the total
fix(api)!: the total
SHOP-12 Fix the total
shop-12 fix the total
SHOP-12: fixed the total
[SHOP-12] fix: the total
[SHOP-12][billing] Fix the total
#12 Fix the total
gh-12: Fix the total
(billing) fix the total
billing: fix the total
unix,win: fix the total
net/http: client: fix the total
Billing page: fix the total
billing - fix the total
[fix] the total
[BUG] the total
BUG: the total is off
🐛 Round the total once
:bug: Round the total once
🔧 fix: the total
✨ Fix the total
Prevent an exception when the basket is empty
🚑️ Round the total once
fix：合计
Prevent a crash when the basket is empty
billing: avoid a deadlock on exit
Don't panic on an empty basket
Correct the tax rate
Handle refunds correctly
Copy the basket to avoid a race
Add sorting and fix the total
Round once to fix the total
build: fix crash on an empty page
Fix lint errors and the total
Fix lint errors being shown twice
Fix the lint rule for unused imports
Fix duplicate lint warnings
Fix false positive in the linter
fix: report unused imports
Fix test discovery
Fix the order of tests
fix: run tests in order
Fix docs search
Fix date formatting
Fix formatting of dates
Fix the warning on the login page
Fix TypeError in the total
Fix a typo that broke the login
fix: update the tax rate to 0.2
""".splitlines()

CHORES = """\
fix: resolve lint errors
Fix lint
fix: fix lint and type errors
SHOP-12 Fix ruff E501
billing: fix clippy warnings
Fix some unused import warnings
fix: correct prettier formatting in the basket
Fix formatting
Fix formatting in total.py
Fix typo
fix: docstring typo
Fix typos in total.py and basket.py
Correct spelling
Fix flaky test
Fix the failing tests on Windows
Fix CI
fix: make the linter happy
Fix lint errors that CI reported
Fix the build
fix: address review feedback
fix: remove unused helper
Implement sorting and fix lint
Sort the imports to fix lint
fix: upgrade pad from 1.0.0 to 1.1.0
""".splitlines()

OTHERS = """\
Add a fixture
prefix ids
Fixed-width digits
Use a fixed size
Add a --fix flag
Add a command to fix links
feat: fix links on save
feat(basket): prevent a crash on exit
docs: fix the guide
chore: fix the release script
✨ Handle refunds correctly
Avoid a needless copy
Prevent guests from ordering
Bump pad for CVE-2026-1234
fixup! Fix the total
Revert "Fix the total"
SHOP-12 Revert "billing: fix the total"
revert: fix the total
Merge branch 'fix/total'
""".splitlines()


@pytest.mark.parametrize("subject", FIXES)
def test_a_fix(subject):
    assert (says_fix(subject, ""), fixes_only_chores(subject)) == (True, False)


@pytest.mark.parametrize("subject", CHORES)
def test_a_chore_that_says_fix(subject):
    assert (says_fix(subject, ""), fixes_only_chores(subject)) == (True, True)


@pytest.mark.parametrize("subject", [*OTHERS, "", ":", "[" * 100_000], ids=lambda text: text[:40])
def test_no_fix(subject):
    assert not says_fix(subject, "")


@pytest.mark.parametrize(
    ("message", "changes_tests", "is_fix"),
    [
        ("Reject a port without a host", True, True),
        ("Reject a port without a host", False, False),
        ("Reject a port without a host\n\nIt crashed the proxy.", False, True),
        ("Round once\n\nFixes #12", True, True),
        ("Round once\n\nFixes #12", False, False),
        ("Round once (fixes #12)", False, True),
        ("Add type checks\n\nThis fixes CVE-2026-1234.", False, True),
        ("Bump pad\n\nThis fixes CVE-2026-1234.", False, False),
        ("Round once", True, False),
        ("Add refunds\n\nFixes #12", True, False),
        ("feat: reject a port without a host", True, False),
        ("Avoid an unnecessary copy", True, False),
    ],
)
def test_a_subject_that_gives_the_new_behaviour(message, changes_tests, is_fix):
    assert has_signs_of_a_fix(message, ("src/a.py",), changes_tests) == is_fix


def test_a_line_in_the_changelog_is_a_second_sign():
    assert has_signs_of_a_fix("Ignore empty variables", ("CHANGES.rst", "a.py"), False)
    assert not has_signs_of_a_fix("Sort by name", ("CHANGES.rst", "a.py"), False)


def test_a_release_note_tells_the_kind():
    assert has_signs_of_a_fix("Round once", ("changelog/12.bugfix.rst",), False)
    assert not has_signs_of_a_fix("Reject guests", ("changelog/12.feature.rst",), True)
    assert not has_signs_of_a_fix("Release 2.0", ("changelog/12.bugfix.rst",), False)
