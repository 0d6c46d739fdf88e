"""`enforce` at the commit and the pull request, and the checks on it."""

import pytest

from scarlog.vcs.change import pull_request, to_be_committed, uncommitted
from scarlog.vcs.repo import open_repo
from tests.support.hook_events import FLOATS, RULES
from tests.support.scratch import FRAMEWORK_CONFIG, SENTENCE, area, entry

BAD = "total = float(price)\n"
EXCEPTION = "Import\n\nRule-Exception: money-in-cents: the bank's API takes floats"


@pytest.fixture
def shop(adopted):
    old_code = {"src/old.py": BAD + "x = 1\n" * 9, "vendor/lib.py": "x = 1\n", "uv.lock": ""}
    adopted.write(old_code).commit_unchecked()
    adopted.write(RULES).scarlog("render")
    adopted.commit_unchecked("Add rules")
    adopted.git("switch", "-qc", "topic")
    return adopted


def test_added_lines_are_judged_at_every_gate(shop):
    shop.append("src/old.py", BAD).write({"tests/a.py": BAD}).git("add", "-A")
    expected = ["rule-broken src/old.py:11"]
    assert shop.found() == shop.found("--staged") == expected
    assert SENTENCE in shop.commit(code=1).output
    shop.commit("Work", "--no-verify")
    assert shop.found("--base", "main") == expected and shop.found() == []


def test_the_staged_copy_is_judged(shop):
    shop.write({"src/a.py": BAD}).git("add", "-A")
    shop.write({"src/a.py": "good\n", "src/b.py": BAD})
    assert shop.found("--staged") == ["rule-broken src/a.py:1"]
    shop.git("commit", "-qam", "Work")
    shop.append("src/a.py", BAD).git("commit", "-qam", "Work", code=1)


def test_edit_covers_changing_adding_and_removing(shop):
    (shop / "vendor/lib.py").unlink()
    shop.write({"vendor/new.py": "", "web/Yarn.LOCK": "1"}).git("add", "-A")
    assert shop.found("--staged") == [
        f"rule-broken {p}:1" for p in ("vendor/lib.py", "vendor/new.py", "web/Yarn.LOCK")
    ]
    shop.commit("Update\n\nRule-Exception: leave-vendor: version 2 from upstream")
    assert shop.found("--base", "main") == []


def test_moving_old_code_breaks_nothing(shop):
    (shop / "src/old.py").rename(shop / "src/moved.py")
    assert shop.found() == []
    shop.append("src/moved.py", "y = 2\n").commit()
    assert shop.found("--base", "main") == []


def test_exception_lets_one_commit_through(shop):
    shop.write({"src/a.py": BAD})
    for message in (
        "Import",
        "Import\n\nRule-Exception: money-in-cents",
        "Import\n\nRule-Exception: leave-vendor: no",
    ):
        assert "rule-broken" in shop.commit(message, code=1).output
    shop.commit(EXCEPTION)
    assert shop.found("--base", "main") == []
    shop.append("src/a.py", "tax = float(amount)\n").commit("More", "--no-verify")
    assert shop.found("--base", "main") == ["rule-broken src/a.py:2"]


def test_exception_with_the_pre_commit_framework(repo):
    repo.write({".pre-commit-config.yaml": FRAMEWORK_CONFIG, **RULES}).adopt()
    assert "rule-broken" in repo.write({"src/a.py": BAD}).commit(code=1).output
    assert "rule-broken" in repo.run("pre-commit", "run", code=1).output
    repo.commit(EXCEPTION)


def test_without_the_message_hook_pre_commit_judges(shop):
    (shop / ".git/hooks/commit-msg").unlink()
    assert "rule-broken" in shop.write({"src/a.py": BAD}).commit(code=1).output


def test_merging_an_excepted_commit_needs_no_second_exception(shop):
    shop.write({"src/a.py": BAD}).commit(EXCEPTION)
    shop.git("switch", "-q", "main")
    shop.git("merge", "--no-ff", "-m", "Merge topic", "topic")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "a = float(price)  # scarlog: ignore money-in-cents: display only\nb = float(price)\n",
            [2],
        ),
        (
            "// scarlog: ignore other, money-in-cents: display only\n"
            "a = float(price)\nb = float(price)\n",
            [3],
        ),
        ("a = float(price)  # scarlog: ignore money-in-cents\n", [1]),
        ("a = float(price)  # scarlog: ignore leave-vendor: another rule\n", [1]),
    ],
)
def test_waivers(shop, text, lines):
    assert shop.write({"src/a.py": text}).found() == [
        f"rule-broken src/a.py:{line}" for line in lines
    ]


def test_warn_and_facts(adopted):
    rule = {
        "because": "{{ facts.count }} were out",
        "enforce": [{"content": "float", "action": "warn"}],
    }
    adopted.write(
        {"rules/billing.yaml": area(rule), "rules/facts.yaml": "count: 17\n", "a.py": BAD}
    ).scarlog("render")
    assert adopted.found() == ["rule-broken a.py:1 W"]  # neither the rule's own file nor CLAUDE.md
    assert "17 were out" in adopted.findings()[0]["message"]
    assert "warning[rule-broken]" in adopted.commit().output


def test_slow_regex_is_an_error_and_not_a_hang(adopted):
    rule = {"enforce": [{"content": "(a+)+$", "allows": ["a" * 50 + "!"]}]}
    adopted.write({"rules/billing.yaml": area(rule), "a.py": "a" * 50 + "!"}).scarlog("render")
    assert adopted.found() == [
        "enforce-example rules/billing.yaml:7",
        "rule-broken rules/billing.yaml:7",
    ]


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ({"content": "("}, "not a valid regex"),
        ({"content": "\bfloat"}, "is a backspace"),
        ({"content": "a", "command": "b"}, "more than one pattern"),
        ({"contnet": "a"}, "`contnet` is not a field"),
        ({"command": "a|"}, "matches anything"),
        ({"edit": []}, "is empty"),
        ({"content": "a", "action": "stop"}, "cannot be `stop`"),
        ("float", "has no fields"),
        ({"edit": "tests/**", "blocks": ["src/a.py"]}, "does not block `src/a.py`"),
        ({"command": "rm -rf", "allows": ["cd x && rm -rf y"]}, "which is under `allows`"),
    ],
)
def test_faults_in_enforce(adopted, item, words):
    adopted.write({"rules/billing.yaml": area({"enforce": [item]})}).scarlog("render", code=None)
    [finding] = adopted.findings()
    assert words in finding["message"] and (finding["line"], finding["severity"]) == (7, "error")


def test_needs_enforcement_counts_entries(adopted):
    adopted.write(
        {
            "rules/billing.yaml": area(),
            "defects/a.yaml": entry(broke="[money-in-cents, money-in-cents]"),
        }
    )
    adopted.scarlog("render")
    assert adopted.found() == []
    assert adopted.write({"defects/b.yaml": entry(broke="money-in-cents")}).found() == [
        "needs-enforcement rules/billing.yaml:2 W"
    ]
    assert adopted.write({"rules/billing.yaml": area(FLOATS)}).found() == []


def test_added_lines_of_awkward_files(repo):
    names = ['sp ace "q"\t.py', "日本.py", "b/a.py", "hidden.py"]
    repo.write(
        {
            **dict.fromkeys(names, "one\n"),
            ".gitattributes": "hidden.py -diff\n",
            "wide": "one\n".encode("utf-16"),
        }
    )
    repo.commit()
    repo.git("config", "diff.noprefix", "true")
    repo.git("switch", "-qc", "topic")
    repo.write(
        {**dict.fromkeys([*names, "new"], "one\n++ b/x\r\n@@ -1 +9 @@"), "image": b"\x89\0\0\xff"}
    )
    repo.write({"wide": "one\n++ b/x\r\n@@ -1 +9 @@".encode("utf-16")})

    def check(change):
        for name in [*names, "wide"]:
            assert change.patch.change(name).added == {2: "++ b/x", 3: "@@ -1 +9 @@"}, name
        assert list(change.patch.change("new").added) == [1, 2, 3]
        assert change.patch.change("image").added == change.patch.change("src/total.py").added == {}

    check(uncommitted(open_repo(repo.root)))
    repo.git("add", "-A")
    check(to_be_committed(open_repo(repo.root)))
    repo.commit()
    check(pull_request(open_repo(repo.root), "main"))


@pytest.mark.parametrize(
    ("code", "message", "words"),
    [
        (
            BAD,
            "Add\n\nRule-Exception: money-in-cent: the bank's API",
            "names `money-in-cent`, and this rule is",
        ),
        (
            BAD,
            "Add\n\nRule-Exception: money-in-cents",
            "`Rule-Exception: money-in-cents` needs a reason",
        ),
        (
            "# scarlog: ignore money-in-cents\n" + BAD,
            "Add",
            "`scarlog: ignore money-in-cents` needs a reason",
        ),
        ("x = 1\n", "Fix x\n\nNo-Defect: TODO", "give `No-Defect:` a real reason"),
    ],
)
def test_a_refusal_names_the_near_miss(shop, code, message, words):
    assert words in shop.write({"src/a.py": code}).commit(message, code=1).output


def test_a_refusal_names_the_entry_that_was_not_added(shop):
    path = shop.append("src/total.py", "x = 1\n").new().stdout.strip()
    assert f"`git add {path}`" in shop.git("commit", "-am", "Fix x", code=1).output


def test_a_huge_diff_below_the_message_is_not_read(shop):
    shop.write({"data.txt": "Größe\n" * 700_000})
    assert (
        "missing-defect"
        in shop.commit("Fix the data", "-v", "-e", env={"GIT_EDITOR": "true"}, code=1).output
    )
    shop.commit("Fix the data\n\nNo-Defect: an import", "-v", "-e", env={"GIT_EDITOR": "true"})
