"""`check --base` lists what a pull request takes out, and nothing that it only moves or adds."""

import json

import pytest

from tests.support.moving import fix, module, move
from tests.support.scratch import RULE, area, entry

AREA = "rules/billing.yaml"
BUG = "defects/bug.yaml"
OWN = ".claude/rules/own.md"
SETTINGS = "lint/scarlog.yaml"
TEST = "tests/test_total.py"
WORKFLOW = ".github/workflows/gate.yml"
ID = RULE["id"]
GUARDS = [{"content": "float", "except": ["src/billing/fee.py"]}, {"edit": [".env", "src/gen/**"]}]
OWN_RULE = "- Never sleep in `src/billing/tax.py`, always queue the job, because workers starved.\n"


@pytest.fixture
def branch(adopted):
    rule = {"always": "call `src/billing/tax.py`", "enforce": GUARDS}
    files = {
        "src/billing/tax.py": module("tax") + "x = 1  # scarlog: ignore secret: a sample\n",
        "src/billing/fee.py": module("fee"),
        "src/gen/api.py": module("api"),
        "tests/test_fee.py": "def test_fee(): ...\n",
        ".gitignore": ".env\n",
        TEST: "def test_pdf():\n    assert pdf_total(order_with(lines=3)) == screen_total(order)\n",
        AREA: area(rule, paths=["src/billing/**", "src/total.py"]),
        BUG: entry(where="src/billing/tax.py:4", broke=f"[{ID}]"),
        OWN: f'---\npaths: ["src/billing/**", "tests/**"]\n---\n{OWN_RULE}',
        WORKFLOW: "jobs:\n  gate:\n    steps:\n      - run: scarlog check --base main --strict\n",
    }
    adopted.write(files).scarlog("render")
    adopted.commit_unchecked()
    adopted.git("checkout", "-qb", "work")
    return adopted


def review(repo, message="Work"):
    repo.scarlog("render")
    repo.commit_unchecked(message)
    done = repo.scarlog("check", "--base=main", "--format=json", code=None)
    return json.loads(done.stdout)["review"]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected", "detail"),
    [
        (
            AREA,
            "as a float",
            "as a double",
            f"reworded {ID}",
            'now "never store money as a double"',
        ),
        (AREA, ', "src/total.py"', "", f"weakened {ID}", "no longer loads for src/total.py"),
        (AREA, '"float"', '"float", "action": "warn"', f"weakened {ID}", "only warns now"),
        (AREA, '"float"', '"float64"', f"weakened {ID}", "is now `float64`"),
        (AREA, "billing/fee.py", "billing/*", f"weakened {ID}", "holds for src/billing/tax.py"),
        (AREA, '".env", ', "", f"weakened {ID}", "no longer holds for .env"),
        (AREA, f"enforce: {json.dumps(GUARDS)}", "", f"weakened {ID}", "`content: float` is gone"),
        (OWN, OWN_RULE, "Hello.\n", f"removed {OWN}:4", "Never sleep"),
        (OWN, "queue the job", "hope", f"reworded {OWN}:4", "always hope"),
        (OWN, ', "tests/**"', "", f"weakened {OWN}", f"and {TEST}"),
        (BUG, "one-fact-two-places", "typo", "reworded bug", "`mechanism`"),
        (BUG, f"broke: [{ID}]", "", "reworded bug", "`broke`"),
        (BUG, "billing/tax.py", "billing/fee.py", "reworded bug", "`where`"),
        (BUG, f"{TEST}::test_pdf", "'none: slow'", "weakened bug", "is now `none: slow`"),
        (TEST, "def", "@pytest.mark.skip\ndef", "weakened bug", "switched off"),
        (TEST, "assert", "pass  # assert", "weakened bug", "checks nothing"),
        (WORKFLOW, " --strict", "", f"weakened {WORKFLOW}", "--strict"),
        (WORKFLOW, " --strict", " --strict || true", f"weakened {WORKFLOW}", "|| true"),
        (WORKFLOW, "- run", "# - run", f"removed {WORKFLOW}", "no longer runs"),
    ],
)
def test_an_edit(branch, path, old, new, expected, detail):
    [item] = review(branch.replace(path, old, new))
    assert f"{item['change']} {item['subject']}" == expected
    assert detail in item["detail"]


@pytest.mark.parametrize(
    ("line", "subject"),
    [
        ("checks: {rule-broken: off}", "checks.rule-broken"),
        ("checks: {missing-defect: warning}", "checks.missing-defect"),
        ("budget: {lines: 900}", "budget.lines"),
        ("gate: observe", "gate"),
        ("fix_pattern: '^never$'", "fix_pattern"),
        ("targets: [cursor]", "targets"),
        ("budget: {lines: 100}", None),
        ("checks: {stale-path: error}", None),
    ],
)
def test_a_setting(branch, line, subject):
    items = review(branch.write({SETTINGS: f"version: 1\n{line}\n"}))
    assert [(item["change"], item["subject"]) for item in items] == [("weakened", subject)] * bool(
        subject
    )


def test_the_hooks_policy_and_the_baseline(branch):
    branch.write({"hooks/policy.yaml": "enforce: off\n"}).append(OWN, "- Never retry\n")
    branch.scarlog("check", "--update-baseline")
    assert [(item["subject"], item["detail"]) for item in review(branch)] == [
        ("enforce.enabled", "the hooks' policy switches it off"),
        ("baseline", "it covers 1 more finding of `rule-form`"),
    ]


def test_each_excuse_has_its_reason(branch):
    branch.append("src/total.py", "y = float(2)  # scarlog: ignore money-in-cents: a ratio\n")
    items = review(branch, f"Fix it\n\nNo-Defect: trivial\nRule-Exception: {ID}: a migration")
    commit = branch.git("rev-parse", "HEAD").stdout.strip()
    assert [(item["change"], item["subject"], item["detail"]) for item in items] == [
        ("excused", commit, 'No-Defect: trivial (on "Fix it")'),
        ("excused", commit, f'Rule-Exception: {ID}: a migration (on "Fix it")'),
        ("excused", ID, "a ratio (src/total.py:2)"),
    ]


def test_moves_and_additions_are_not_listed(branch):
    move(branch, "src/billing", "src/money")
    move(branch, TEST, "tests/unit/test_sum.py")
    move(branch, WORKFLOW, ".github/workflows/checks.yml")
    branch.commit_unchecked("Move the code")
    fix(branch)
    move(branch, AREA, "rules/money.yaml").replace("rules/money.yaml", ID, "cents")
    branch.replace("rules/money.yaml", '"float"', '"float|double"')
    move(branch, BUG, "src/money/tax-bug.defect.yaml")
    move(branch, OWN, ".claude/rules/jobs.md")
    branch.append("src/money/tax-bug.defect.yaml", "tags: [tax]\n")
    assert review(branch) == []
    assert branch.scarlog("check", "--base=main").stdout == "All checks passed.\n"


def test_it_shows_in_every_format_and_changes_no_verdict(branch, tmp_path):
    branch.git("rm", "-q", AREA, BUG, TEST)
    assert [(item["change"], item["subject"]) for item in review(branch)] == [
        ("removed", ID),
        ("removed", "bug"),
    ]
    summary = {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    said = branch.scarlog("check", "--base=main", "--strict", env=summary).stdout
    assert said.startswith(f"For the reviewer:\n  removed  rule {ID}: Never store money")
    assert f"| removed | rule {ID} | Never store money" in (tmp_path / "summary").read_text()
    github = branch.scarlog("check", "--base=main", "--format=github").stdout
    assert github.startswith(f"::notice title=scarlog (for the reviewer)::removed  rule {ID}")


def test_a_long_run_of_one_kind_does_not_bury_another(branch):
    waivers = "".join(f"x = 1  # scarlog: ignore secret: sample {n}\n" for n in range(50))
    review(branch.write({"src/samples.py": waivers}), "Work\n\nNo-Defect: trivial")
    lines = branch.scarlog("check", "--base=main").stdout.splitlines()
    assert "No-Defect: trivial" in lines[1]
    assert lines[-3] == "  excused  30 more of the kind `waiver`, which `--all` lists"
    assert "sample 49" in branch.scarlog("check", "--base=main", "--all").stdout


def test_the_report_counts_the_excuses(branch):
    for _ in range(2):
        branch.commit_unchecked("Fix it\n\nNo-Defect: trivial")
    page = branch.scarlog("report", "--out", "-").stdout
    assert "2 in 7 days, 2 in 30 days, 1 standing waiver" in page
    assert "<b>2 ×</b> No-Defect: trivial" in page
