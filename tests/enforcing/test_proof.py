"""`rule enforce` with a pattern: what it accepts, what it refuses, and what it reports."""

import pytest

from tests.support.guarding import (
    AREA,
    BUGGY,
    FIXED,
    RULE_ID,
    enforce,
    needs_ast_grep,
    with_fixed_bug,
)
from tests.support.hook_events import Agent, token
from tests.support.scratch import Scratch, area, entry

FLOAT = r"--content=float\("


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize("flag", [FLOAT, pytest.param("--ast=float($X)", marks=needs_ast_grep)])
def test_a_proven_guard_is_written_with_examples_from_the_fix(adopted, flag, is_committed):
    adopted.write({"src/refund.py": "\nback = float(amount)\n"}).commit_unchecked("Add refunds")
    repo = with_fixed_bug(adopted, commits=is_committed)
    result = enforce(repo, flag)
    assert result["accepted"] and result["proposals"] == []
    assert result["matches"] == [{"path": "src/refund.py", "line": 2}]
    commits = int(repo.git("rev-list", "--count", "HEAD").stdout)
    assert result["replay"] == {"commits": commits, "blocked": 2}
    assert "blocks: [return float(price) * 100]" in repo.read(AREA)
    assert "allows: [return to_cents(price)]" in repo.read(AREA)
    assert repo.found() == []
    refusal = Agent(repo).write("src/tax.py", "tax = float(rate)\n").denied
    assert "Never store money as a float" in refusal
    assert "Its case: Totals were a cent out (defects/cents.yaml)" in refusal


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("round", "does not fire on the code before the fix: nothing matches in src/total.py"),
        (
            "import math",
            "before the fix: it matches only what the fix kept, such as src/total.py:1",
        ),
        ("price", "not silent after the fix: it fires on `return to_cents(price)`"),
        ("to_cents", "does not fire on the code before the fix"),
        (".*", "matches anything"),
    ],
)
def test_a_refusal_names_the_side_and_writes_nothing(adopted, pattern, reason):
    repo = with_fixed_bug(adopted)
    files = repo.files()
    result = enforce(repo, "--content", pattern, code=1)
    assert not result["accepted"] and reason in result["reason"]
    assert repo.files() == files


def test_a_dry_run_and_a_second_run_write_nothing(adopted):
    repo = with_fixed_bug(adopted)
    files = repo.files()
    assert enforce(repo, FLOAT, "--dry-run")["accepted"] and repo.files() == files
    assert enforce(repo, FLOAT)["written"] == [AREA]
    files = repo.files()
    assert "has this guard already" in repo.scarlog("rule", "enforce", RULE_ID, FLOAT).stdout
    assert repo.files() == files


def test_a_line_that_the_fix_only_moved_proves_nothing(adopted):
    wrapped = "def total(price):\n    if price:\n        return float(price) * 100\n"
    repo = with_fixed_bug(adopted, after=wrapped)
    assert "only what the fix kept" in enforce(repo, FLOAT, code=1)["reason"]


def test_a_fix_that_renames_its_file_is_compared_with_the_old_one(adopted):
    filler = "".join(f"line_{number} = {number}\n" for number in range(20))
    adopted.write({"src/sum.py": filler + BUGGY}).commit_unchecked()
    adopted.git("rm", "-q", "src/total.py")
    adopted.commit_unchecked()
    adopted.git("mv", "src/sum.py", "src/total.py")
    rule = area({"defects": ["cents"]}, paths=["src/**"])
    adopted.write({"src/total.py": filler + FIXED, "defects/cents.yaml": entry(), AREA: rule})
    adopted.commit_unchecked("Fix the total")
    assert not enforce(adopted, "--content=line_3", code=1)["accepted"]
    assert enforce(adopted, FLOAT)["accepted"]


def test_the_fixs_own_test_may_be_left_out(adopted):
    repo = with_fixed_bug(adopted, commits=False)
    repo.write({"src/test_total.py": "assert total(1) != float(1)\n"})
    assert "--except" in enforce(repo, FLOAT, code=1)["help"]
    assert enforce(repo, FLOAT, "--except=**/test_*.py")["matches"] == []
    assert "rule-broken" not in str(repo.found())


def test_a_fix_outside_the_rules_paths_proves_nothing(adopted):
    repo = with_fixed_bug(adopted, path="lib/total.py")
    assert "does not cover lib/total.py" in enforce(repo, FLOAT, code=1)["reason"]


def test_an_entry_that_came_later_needs_fixed_in(adopted):
    adopted.write({"src/total.py": BUGGY}).commit_unchecked()
    adopted.write({"src/total.py": FIXED, "src/other.py": "a = float(b)\n"}).commit_unchecked()
    fix = adopted.git("rev-parse", "HEAD").stdout.strip()
    adopted.write({"src/other.py": "a = b\n", "defects/cents.yaml": entry()})
    adopted.write({AREA: area({"defects": ["cents"]})}).commit_unchecked()
    assert "`fixed_in`" in enforce(adopted, r"--content=float\(b", code=1)["help"]
    adopted.append("defects/cents.yaml", f"fixed_in: '{fix}'\n")
    assert enforce(adopted, r"--content=float\(price")["accepted"]


def test_a_rule_with_only_a_case_gets_no_guard_on_code(adopted):
    adopted.add_rule()
    assert "cites no fix" in enforce(adopted, FLOAT, code=1)["reason"]


def test_a_fix_of_a_fix_proves_a_guard_against_the_first_attempt(adopted):
    repo = with_fixed_bug(adopted, after=BUGGY.replace("float", "round"))
    repo.write({"src/total.py": FIXED, "defects/again.yaml": entry(cause="it was rounded")})
    repo.replace(AREA, '["cents"]', "[cents, again]").commit_unchecked("Fix it properly")
    assert enforce(repo, r"--content=round\(")["missed"] == ["cents"]


def test_a_credential_in_the_fixed_line_reaches_no_file_or_output(adopted):
    repo = with_fixed_bug(adopted, before=f'login(float(1), "{token()}")\n', after="login(1)\n")
    done = repo.scarlog("rule", "enforce", RULE_ID, FLOAT)
    assert "blocks:" in repo.read(AREA) and token() not in done.output + repo.read(AREA)


def test_a_shallow_clone_says_what_it_lacks(adopted, tmp_path):
    with_fixed_bug(adopted).git("clone", "-q", "--depth=1", adopted.root.as_uri(), tmp_path / "c")
    assert "--unshallow" in enforce(Scratch(tmp_path / "c"), FLOAT, code=1)["help"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("money-in-cent", FLOAT), "did you mean `money-in-cents`"),
        ((RULE_ID, "--content=("), "is not a valid regex"),
        pytest.param(
            (RULE_ID, "--ast=a; b"),
            "is no pattern in the language of the fix",
            marks=needs_ast_grep,
        ),
        ((RULE_ID, FLOAT, "--edit=a"), "give one of"),
        ((RULE_ID, "--command=a", "--except=b"), "drop `--except`"),
    ],
)
def test_bad_input(adopted, arguments, message):
    assert message in with_fixed_bug(adopted).scarlog("rule", "enforce", *arguments, code=2).stderr


FIELDS = (
    "id: money-in-cents\n    never: a b\n    always: c d\n    because: e f\n    defects: [cents]"
)
FLOW = "{id: money-in-cents, never: a b, always: c d,\n     because: e f, defects: [cents]}"
OTHER = "  # the next one\n  - {id: other, never: g h, always: i j, because: k l, case: m n}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "rule",
    [
        FIELDS,
        FLOW,
        FLOW.replace("}", ", enforce: [{command: old}]}"),
        f"{FIELDS}\n    enforce: []",
        f"{FIELDS}\n    enforce:\n    - command: old  # kept\n    tags: [money]",
        f"{FIELDS}\n    enforce:\n      command: old  # kept\n      action: warn",
        f"{FIELDS}\n    enforce: [{{command: old}}]",
        f"{FIELDS}\n    case: |\n      two\n      lines",
    ],
)
def test_the_rules_layout_and_comments_stay(adopted, rule, newline):
    text = f"# Billing\nrules:\n  - {rule}\n{OTHER}"
    repo = with_fixed_bug(adopted).write({AREA: text.replace("\n", newline).encode()})
    enforce(repo, FLOAT)
    written = repo.read(AREA)
    assert written.endswith(OTHER.replace("\n", newline))
    assert written.count("#") == text.count("#") and written.count("old") == text.count("old")
    assert written.count("\n") == written.count(newline)
    assert Agent(repo).write("src/tax.py", "tax = float(rate)\n").denied
