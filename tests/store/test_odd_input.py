"""Large files, runaway templates, and text that a log or a shell would obey."""

import os
import shlex

import pytest

from scarlog.base.printable import printable
from tests.support.scratch import area, entry


def enforcing(repo, pattern):
    repo.write({"rules/billing.yaml": area({"enforce": [{"content": pattern}]})}).scarlog("render")
    repo.commit("Add a rule")
    return repo


def test_a_huge_data_file_is_named_and_the_code_beside_it_is_judged(adopted):
    enforcing(adopted, r"float\(").write(
        {"src/data.csv": "a,b,1234567890\n" * 7_000_000, "src/a.py": "float(price)\n"}
    )
    adopted.git("add", "-A")
    done = adopted.run("sh", "-c", "ulimit -v 1000000; scarlog check --staged", code=1)
    assert "Found 1 error and 1 warning" in done.stdout
    assert adopted.found("--staged") == ["rule-broken src/a.py:1", "rule-broken src/data.csv:1 W"]
    advice = adopted.findings("--staged")[1]["help"].split("`")[1]
    adopted.append("rules/billing.yaml", f"{advice}\n").scarlog("render")
    assert adopted.found() == ["rule-broken src/a.py:1"]


def test_a_minified_line_blocks_no_commit_and_hides_no_other_file(adopted):
    enforcing(adopted, ".*password.*!=").write({"vendor.min.js": "!=;" + "var password;" * 20_000})
    assert "long lines" in adopted.commit("Vendor a library").output
    adopted.write(
        {"other.min.js": "!=;" + "var password;" * 20_001, "src/a.py": "password != other\n"}
    )
    assert adopted.found() == ["rule-broken other.min.js:1 W", "rule-broken src/a.py:1"]


def test_a_long_line_is_still_judged_by_a_quick_regex(adopted):
    enforcing(adopted, r"float\(").write({"src/a.js": "var a=1;" * 9000 + "float(price)"})
    assert adopted.found() == ["rule-broken src/a.js:1"]


@pytest.mark.parametrize("command", ["render", "report --out CLAUDE.md"])
def test_a_huge_file_is_refused_without_being_read(adopted, command):
    os.truncate(adopted / "CLAUDE.md", 4 * 1024**3)
    done = adopted.run("sh", "-c", f"ulimit -v 1000000; scarlog {command}", code=2)
    assert "CLAUDE.md" in done.stderr


@pytest.mark.parametrize(
    ("template", "reason"),
    [
        (
            '{% set n=namespace(s="ab") %}'
            "{% for a in range(40) %}{% set n.s=n.s~n.s %}{% endfor %}",
            "memory",
        ),
        (
            "{% set n=namespace(s=[1]) %}{% for a in range(40) %}{% set n.s=n.s+n.s %}{% endfor %}",
            "memory",
        ),
        ('{{ "x"|center(99999999999) }}', "memory"),
        ("{{ [1]|slice(999999999)|max }}", "too long"),
        ("{{ (range(99999)|map('string')|map('list')|list * 9)|sum(start=[]) }}", "time"),
    ],
)
def test_a_template_that_grows_without_bound_is_refused(adopted, template, reason):
    adopted.write({"rules/billing.yaml": area(), "rules/templates/rule.md.j2": template})
    (finding,) = adopted.findings()
    assert (finding["check"], finding["path"]) == ("unreadable", "rules/templates/rule.md.j2")
    assert reason in finding["message"]


def test_a_module_in_the_repository_does_not_run_with_a_template(adopted):
    files = {
        "jinja2.py": "open('ran', 'w')\n",
        "rules/templates/rule.md.j2": "* {{ rule.sentence }}\n",
    }
    adopted.write({"rules/billing.yaml": area(), **files}).scarlog("render")
    assert "* Never store" in adopted.read("CLAUDE.md") and not (adopted / "ran").exists()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\n  ::warning::b", "a\n  :\\:warning::b"),
        ("::error file=a::b", ":\\:error file=a::b"),
        ("a ##[error]b ##vso[task.complete]", "a #\\#[error]b #\\#vso[task.complete]"),
        ("tests/a.py::Cart::test_add\n## A heading", "tests/a.py::Cart::test_add\n## A heading"),
    ],
)
def test_log_commands_are_spelt_out(text, shown):
    assert printable(text) == shown


def test_a_records_text_starts_no_line_of_the_log(adopted):
    adopted.write({"defects/a.yaml": entry(date='"x\\n::warning::made up\\nAll checks passed."')})
    lines = adopted.scarlog("check", code=1).stdout.splitlines()
    assert [line for line in lines if line.lstrip().startswith(("::w", "All checks"))] == []


def test_a_suggested_command_takes_an_odd_name_as_one_word(adopted, tmp_path):
    name = "defects/total (PDF); it's off.yaml"
    adopted.write({name: entry(), "../message": "Fix the total"})
    adopted.append("src/total.py", "X = 1\n").git("add", "src")
    (finding,) = adopted.findings("--commit-msg", tmp_path / "message")
    assert shlex.split(finding["help"].split("`")[1]) == ["git", "add", name]
