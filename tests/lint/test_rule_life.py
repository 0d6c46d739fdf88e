"""A rule has one "never", loads where its bug was, and can be retired."""

import pytest

from tests.support.hook_events import Agent
from tests.support.scratch import RULE, Scratch, area, entry

ID = RULE["id"]
MOCKS = {"id": "real-db", "never": "mock the database", "always": "start a real one in a container"}


@pytest.mark.parametrize(
    ("item", "is_same"),
    [
        ("Never mock the database", True),
        ("**NEVER** mock the database.", True),
        ("Don't mock the database — it hides bad queries and slow joins", True),
        ("Do not mock the database; prefer the shared staging cluster", True),
        ("Never mock the database driver's clock", False),
        ("Never mock the payment gateway", False),
    ],
)
def test_the_same_never_has_one_home(adopted, item, is_same):
    adopted.write({".claude/rules/own.md": f"- {item}\n"})
    said = adopted.add_rule("tests", "--paths=tests/**", code=int(is_same), **MOCKS)
    assert ("at .claude/rules/own.md:1" in said.stderr) == is_same
    adopted.write({"rules/tests.yaml": area(MOCKS, paths=["tests/**"])}).scarlog("render")
    checks = {finding["check"] for finding in adopted.findings()}
    assert bool(checks & {"duplicate-rule", "similar-rule"}) == is_same


@pytest.mark.parametrize(
    "pair",
    [("compare with `==`", "compare with `!=`"), ("run `a; b`", "run `a; c`"), ("do it", "do it")],
)
def test_these_are_not_one_never(repo, pair):
    text = "- Never {}, always ask the owner first\n- Never {}, always write a migration\n"
    findings = repo.write({"CLAUDE.md": text.format(*pair)}).findings()
    assert {finding["check"] for finding in findings} == {"rule-form"}


def test_one_never_may_have_two_remedies_if_a_person_says_why(adopted):
    adopted.add_rule("tests", "--paths=tests/**", **MOCKS)
    other = {**MOCKS, "id": "fakes", "always": "pass the in-memory repository"}
    assert "--distinct" in adopted.add_rule("src", "--paths=src/**", code=1, **other).stderr
    adopted.add_rule("src", "--paths=src/**", "--distinct=the demo has no server", **other)
    assert adopted.found() == []


def test_a_rule_that_misses_its_own_case(adopted):
    adopted.write({"defects/bug.yaml": entry(), "defects/gone.yaml": entry(where="old/sum.py")})
    said = adopted.add_rule("web", "--paths=tests/**", "--defect=bug", "--defect=gone").stderr
    assert f"the rule `{ID}` does not load for src/total.py, where its bug was" in said
    assert [finding["check"] for finding in adopted.findings()] == ["rule-scope"]
    adopted.replace("rules/web.yaml", "tests/**", "src/**").scarlog("render")
    assert adopted.found() == []


@pytest.fixture
def broken_twice(adopted):
    adopted.write({"rules/billing.yaml": area()}).scarlog("render")
    adopted.write({f"defects/{name}.yaml": entry(broke=f"[{ID}]") for name in ("first", "second")})
    adopted.commit_unchecked()
    return adopted


def test_a_retired_rule_leaves_old_entries_true(broken_twice, tmp_path):
    repo = broken_twice
    repo.git("rm", "-q", "rules/billing.yaml")
    repo.scarlog("render")
    assert repo.found() == []
    repo.commit("Retire a rule")
    assert repo.found() == []
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), tmp_path / "shallow")
    for clone in (repo, Scratch(tmp_path / "shallow")):
        clone.write({"defects/typo.yaml": entry(broke="[money-in-cent]", mechanism="typo")})
        assert clone.found() == ["rule-case defects/typo.yaml:8"]


def test_a_renamed_rule_keeps_its_breaches(broken_twice):
    broken_twice.replace("rules/billing.yaml", ID, "cents").scarlog("render")
    broken_twice.commit("Rename a rule")
    [finding] = broken_twice.findings()
    assert finding["message"] == "the rule `cents` was broken 2 times, and no program checks it"


@pytest.mark.parametrize("guard", [{"content": "float"}, {"edit": ["src/**"]}])
def test_a_guard_leaves_out_the_file_that_may_do_it(adopted, guard):
    rule = {"enforce": [{**guard, "except": ["src/total.py"]}]}
    adopted.write({"rules/billing.yaml": area(rule, paths=["src/**"])}).scarlog("render")
    assert not Agent(adopted).write("src/total.py", "float(1)\n").denied
    assert Agent(adopted).write("src/other.py", "float(1)\n").denied
    adopted.write({"src/total.py": "float(1)\n", "src/other.py": "float(1)\n"})
    assert adopted.found() == ["rule-broken src/other.py:1"]


@pytest.mark.parametrize(
    ("guard", "message"),
    [
        ({"command": "rm -rf", "except": "a.sh"}, "`except` names files"),
        ({"content": "float", "except": "**"}, "`except` leaves out every file"),
        ({"content": "float", "except": "./src/total.py"}, "it leaves nothing out"),
    ],
)
def test_an_except_that_cannot_work_is_reported(adopted, guard, message):
    adopted.write({"rules/billing.yaml": area({"enforce": [guard]})})
    assert any(message in finding["message"] for finding in adopted.findings())


def test_the_same_new_twice_writes_one_entry(adopted):
    first = adopted.new("--title=Totals differ")
    second = adopted.new("--title=Totals differ")
    assert (second.stdout, "logged already" in second.stderr) == (first.stdout, True)
    assert "`trigger`" in adopted.new("--title=Totals differ", "--trigger=KeyError", code=2).stderr
    assert adopted.new("--title=Totals differ", "--date=2025-01-01").stdout != first.stdout
    assert len(list((adopted / "defects").glob("*.yaml"))) == 2


@pytest.mark.parametrize("cited", ["aaaa", "bbbb"])
def test_of_two_equal_entries_the_cited_one_stays(adopted, cited):
    adopted.write({f"defects/2026-11-02-sum-{end}.yaml": entry() for end in ("aaaa", "bbbb")})
    adopted.add_rule("billing", f"--defect=2026-11-02-sum-{cited}")
    assert [finding["check"] for finding in adopted.findings()] == ["duplicate-entry"]
    adopted.scarlog("check", "--fix", "--strict")
    assert [path.stem[-4:] for path in (adopted / "defects").glob("*.yaml")] == [cited]
