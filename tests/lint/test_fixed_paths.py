"""Which commits are fixes, judged in a real repository."""

import json
import sys

import pytest

from scarlog.base.layout import Layout
from scarlog.lint.fixes.classify import fixed_paths
from scarlog.lint.fixes.shipped import shipped_paths
from scarlog.store.project import Project
from scarlog.vcs.change import pull_request, to_be_committed
from scarlog.vcs.edits import FILE_LIMIT
from scarlog.vcs.repo import open_repo
from tests.support.scratch import ROOT

TOTAL = {"src/total.py": "TAX = 21\n"}
NEW_TEST = {"tests/test_new.py": "def test_new(): ...\n"}


def fixed(repo, message, files):
    """What the commit being made would fix."""
    repo.write(files).git("add", "-A")
    change = to_be_committed(open_repo(repo.root), message)
    return fixed_paths(Project(change.after), change.commits[0])


def test_which_paths_are_shipped():
    shipped = """
        a.py src/docs/render.py src/lint/rules.py src/main/java/com/example/A.java Dockerfile
        package.json scripts/install.sh migrations/1.sql config/app.yaml .htaccess src/latest.py
    """
    others = """
        tests/a.py a_test.go web/a.spec.ts e2e/a.ts Shop.Tests/A.cs conftest.py README.md
        docs/conf.py examples/a.py benches/a.rs man/a.1 .github/workflows/a.yml .gitlab-ci.yml
        Jenkinsfile Makefile tox.ini web/eslint.config.js scripts/release.sh uv.lock go.sum
        web/package-lock.json vendor/a/a.go requirements-dev.txt hooks/policy.yaml
    """
    assert shipped_paths(Layout(), (shipped + others).split()) == shipped.split()


@pytest.mark.parametrize(
    ("message", "files", "expected"),
    [
        ("SHOP-12 Fix the total", TOTAL | NEW_TEST | {"README.md": "a\n"}, ["src/total.py"]),
        ("Fix the total", NEW_TEST, []),
        ("Fix the total", {"src/total.py": "TAX = 20  # per cent\n"}, []),
        ("fix: resolve lint errors", TOTAL, []),
        ("Fix lint errors on empty files", TOTAL | NEW_TEST, ["src/total.py"]),
        ("fix(lint): keep the order", TOTAL, []),
        ("fix(lint): keep the order", {"src/lint/sort.py": "x = 1\n"}, ["src/lint/sort.py"]),
        ("🚨 Fix the order of arguments", TOTAL, []),
        ("fix(test): hang on exit", TOTAL, ["src/total.py"]),
        ("Reject a negative total", TOTAL | NEW_TEST, ["src/total.py"]),
        ("Reject a negative total", TOTAL, []),
        ("fixup! Reject a negative total\n\nFixes #1", TOTAL | NEW_TEST, []),
    ],
)
def test_the_message_and_the_change_decide(repo, message, files, expected):
    assert fixed(repo, message, files) == expected


CASE = {"tests/test_case.py": "def test_case():\n    a = 1\n    b = 2\n    assert a < b\n"}
LARGE = {"src/total.py": "".join(f"RATE_{number} = 1\n" for number in range(21))}


@pytest.mark.parametrize(
    ("message", "files", "is_fix"),
    [
        ("Use the net price for refunds", TOTAL | CASE, True),
        ("Round once when the basket has refunds", TOTAL | CASE, True),
        ("Round once\n\nRefunds were silently dropped.", TOTAL | CASE, True),
        ("Use the net price for refunds", TOTAL, False),
        ("Use the net price for refunds", TOTAL | NEW_TEST, False),
        ("Use the net price for refunds", LARGE | CASE, False),
        ("Use the net price for refunds", {"src/net.py": "NET = 1\n"} | CASE, False),
        ("Make the tax rate configurable", TOTAL | CASE, False),
        ("Show a hint when the basket is empty", TOTAL | CASE, False),
        ("Add a hint when the basket is empty", TOTAL | CASE, False),
        ("Update the total when the rate changes", TOTAL | CASE, False),
        ("feat: use the net price for refunds", TOTAL | CASE, False),
        ("Use decimals", TOTAL | CASE, False),
        ("Work", TOTAL | CASE, False),
        ("wip", TOTAL | CASE, False),
    ],
)
def test_a_small_change_with_a_new_test_case(repo, message, files, is_fix):
    assert bool(fixed(repo, message, files)) == is_fix


@pytest.mark.parametrize(
    ("message", "notes", "is_fix"),
    [
        ("Round once", "### Fixed\n- Old\n- Totals\n", True),
        ("Round once", "Bug fixes\n---------\n\n* Totals\n", True),
        ("Add a size check", "**Security**\n- Totals\n", True),
        ("Round once", "- **fixed:** Totals\n", True),
        ("Round once", "- billing: Fix totals\n", True),
        ("Round once", "- Fixed-width totals\n", False),
        ("Round once", "### Fixed\n- Old\n### Changed\n- Totals\n", False),
        ("Round once", "### Added\n- Refunds\n### Fixed\n- Totals\n", False),
        ("Round once", "## 2.0\n### Fixed\n- Old\n", False),
        ("Round once", "### Fixed\n- A\n- B\n- C\n- D\n", False),
        ("Release 2.0", "### Fixed\n- Totals\n", False),
        ("feat: round once", "### Fixed\n- Totals\n", False),
        ("Reject guests", "### Changed\n- Guests\n", True),
        ("Reject guests", "### Added\n- Guests\n", False),
    ],
)
def test_new_entries_in_the_changelog_tell_the_kind(repo, message, notes, is_fix):
    repo.write({"CHANGELOG.md": "### Fixed\n- Old\n"}).commit()
    assert bool(fixed(repo, message, TOTAL | {"CHANGELOG.md": notes})) == is_fix


def test_a_rust_test_in_the_source_file_is_a_second_sign(repo):
    repo.write({"src/lib.rs": "const TAX: u8 = 20;\n"}).commit()
    code = "const TAX: u8 = 21;\n"
    assert fixed(repo, "Reject guests", {"src/lib.rs": code}) == []
    tested = {"src/lib.rs": code + "#[test]\nfn guests() {}\n"}
    assert fixed(repo, "Reject guests", tested) == ["src/lib.rs"]
    assert fixed(repo, "Add guests", tested) == []


def test_a_branchs_commits(repo):
    repo.write({"package.json": '{"dependencies":{"pad":"1.0.0"}}'}).commit()
    repo.git("switch", "-qc", "topic")
    repo.replace("package.json", "1.0.0", "1.1.0").commit("fix: close a hole in pad")
    repo.write(TOTAL).commit("fix: the total", "--author", "agent[bot] <a@example.com>")
    change = pull_request(open_repo(repo.root), "main")
    found = [fixed_paths(Project(change.after), commit) for commit in change.commits]
    assert found == [[], ["src/total.py"]]


def test_a_new_mode_counts_and_a_submodules_version_does_not(repo):
    head = repo.git("rev-parse", "HEAD").stdout.strip()
    repo.git("update-index", "--chmod=+x", "src/total.py")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{head},library")
    change = to_be_committed(open_repo(repo.root), "Fix the start")
    assert fixed_paths(Project(change.after), change.commits[0]) == ["src/total.py"]


def test_a_file_too_large_to_read_counts_as_changed(repo):
    large = {"src/total.py": "TAX = 20\n" + "#\n" * FILE_LIMIT}
    assert fixed(repo, "Fix the total", large) == ["src/total.py"]


@pytest.mark.parametrize(
    ("pattern", "says_fix", "does_not"),
    [
        (r"^\[defect\]", "[DEFECT]", "Fix"),
        ("^refactor", "refactor:", "Reject"),
        (r"^\s*(?:fix|fixes|fixed|bugfix|hotfix)\b(?!-[a-z])", "Fix", "billing: fix"),
    ],
)
def test_a_teams_pattern_decides_what_says_fix(repo, pattern, says_fix, does_not):
    repo.write({"lint/scarlog.yaml": f"fix_pattern: '{pattern}'\n"}).commit()
    assert fixed(repo, f"{says_fix} the total", NEW_TEST) == []
    repo.commit()
    assert fixed(repo, f"{says_fix} the total", TOTAL) == ["src/total.py"]
    assert fixed(repo, f"{says_fix} lint errors", TOTAL) == []
    assert fixed(repo, f"{does_not} the total", {"tests/test_more.py": ""}) == []


def test_the_benchmark_replays_commits_through_the_hook(repo, tmp_path):
    repo.write(TOTAL).commit("Fix the total")
    repo.write({"src/total.py": "TAX = 22\n"}).commit("Round once")
    commits = repo.git("rev-list", "-2", "HEAD").stdout.split()
    labels = tmp_path / "labels.json"
    labels.write_text(json.dumps({"labels": [{"commit": one, "fix": True} for one in commits]}))
    command = (sys.executable, "-m", "bench.gate", repo.root, "--last=2", "--labels", labels)
    missed, refused, totals = repo.run(*command, cwd=ROOT).stdout.splitlines()
    assert missed.startswith("missed") and missed.endswith("Round once")
    assert refused.startswith("refused") and refused.endswith("Fix the total")
    assert json.loads(totals).items() >= {"precision": 1, "recall": 0.5}.items()
